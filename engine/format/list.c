// Lists. Those long enough to have been left as runs of text are parsed and read across threads.
#include "format/reader.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    const cJSON *run;
    char *items;
} Batch;

typedef struct {
    const Field *field;
    size_t item_size;
    ARRAY(Batch) batches;
    atomic_bool failed;
    struct {
        alignas(64) Reader reader; // on cache lines of its own
    } threads[MOST_WORKERS];
} Batches;

static void read_batch(void *context, size_t index, size_t worker) {
    Batches *work = context;
    Reader *reader = &work->threads[worker].reader;
    const Batch *batch = &work->batches.items[index];
    Location where = json_place(batch->run);
    for (size_t i = 0; i < json_items_in(batch->run); i++) {
        cJSON *item = document_parse_item(reader->document, &where);
        if (!work->field->kind->read(reader, work->field, item, batch->items + i * work->item_size))
            work->failed = true;
        cJSON_Delete(item);
    }
}

static bool read_runs(Reader *reader, const Field *field, const cJSON *json, char *items,
                      size_t item_size) {
    Batches work = {.field = field, .item_size = item_size};
    for (const cJSON *item = json->child; item; item = item->next) {
        if (json_is_run(item))
            ARRAY_PUSH(work.batches, (Batch){item, items});
        items += json_items_in(item) * item_size;
    }
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        Reader *own = &work.threads[i].reader;
        *own = *reader;
        own->arena = (Arena){0};
        memset(&own->collected, 0, sizeof own->collected);
    }
    workers_run(reader->workers, work.batches.count, read_batch, &work);
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        Reader *own = &work.threads[i].reader;
        arena_adopt(&reader->arena, &own->arena);
        FOR_EACH (thing, own->collected)
            ARRAY_PUSH(reader->collected, *thing);
        ARRAY_FREE(own->collected);
    }
    ARRAY_FREE(work.batches);
    return !work.failed;
}

bool read_list(Reader *reader, const Field *field, const cJSON *json, void *member) {
    if (json->type != cJSON_Array)
        return report_wrong_kind(reader, field, "a list [...]", json);
    size_t count = 0, item_size = field->kind->size ? field->kind->size : field->table->size;
    bool has_runs = false, valid = true;
    for (const cJSON *item = json->child; item; item = item->next) {
        count += json_items_in(item);
        has_runs |= json_is_run(item);
    }
    if (count > field->most)
        return report_error(reader->diagnostics, json_place(json),
                            "\"%s\" has %zu items; the limit is %zu", field->key, count,
                            field->most);
    char *items = arena_allocate(&reader->arena, count * item_size), *next = items;
    for (const cJSON *item = json->child; item; item = item->next) {
        valid &= json_is_run(item) || field->kind->read(reader, field, item, next);
        next += json_items_in(item) * item_size;
    }
    LIST(char) list = {items, count};
    memcpy(member, &list, sizeof list);
    return (!has_runs || read_runs(reader, field, json, items, item_size)) && valid;
}
