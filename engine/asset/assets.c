#include "asset/assets.h"

#include "base/array.h"
#include "base/map.h"

#include <pthread.h>
#include <string.h>

typedef struct {
    void *asset;
    void (*destroy)(void *asset);
    bool finished;
} Entry;

struct Assets {
    pthread_mutex_t lock;
    pthread_cond_t entry_finished;
    Map entry_of_key;
    ARRAY(Entry) entries;
    ARRAY(uint8_t) full_key;
};

Assets *assets_create(void) {
    Assets *assets = NEW(Assets, 1);
    pthread_mutex_init(&assets->lock, NULL);
    pthread_cond_init(&assets->entry_finished, NULL);
    return assets;
}

void assets_destroy(Assets *assets) {
    if (!assets)
        return;
    FOR_EACH (entry, assets->entries)
        if (entry->asset)
            entry->destroy(entry->asset);
    ARRAY_FREE(assets->entries);
    ARRAY_FREE(assets->full_key);
    map_free(&assets->entry_of_key);
    pthread_cond_destroy(&assets->entry_finished);
    pthread_mutex_destroy(&assets->lock);
    free(assets);
}

static uint32_t intern_key(Assets *assets, const Recipe *recipe) {
    ARRAY_RESIZE(assets->full_key, sizeof recipe->make + recipe->key_size);
    memcpy(assets->full_key.items, &recipe->make, sizeof recipe->make);
    memcpy(assets->full_key.items + sizeof recipe->make, recipe->key, recipe->key_size);
    return map_intern(&assets->entry_of_key, assets->full_key.items, assets->full_key.count,
                      (uint32_t)assets->entries.count);
}

const void *assets_get(const Loader *loader, const Recipe *recipe) {
    Assets *assets = loader->assets;
    pthread_mutex_lock(&assets->lock);
    uint32_t index = intern_key(assets, recipe);
    if (index == assets->entries.count) {
        ARRAY_PUSH(assets->entries, (Entry){0});
        pthread_mutex_unlock(&assets->lock);
        void *made = recipe->make(loader, recipe->request);
        pthread_mutex_lock(&assets->lock);
        assets->entries.items[index] = (Entry){made, recipe->destroy, .finished = true};
        pthread_cond_broadcast(&assets->entry_finished);
    }
    while (!assets->entries.items[index].finished)
        pthread_cond_wait(&assets->entry_finished, &assets->lock);
    const void *asset = assets->entries.items[index].asset;
    pthread_mutex_unlock(&assets->lock);
    return asset;
}
