// Lists. Those long enough to have been left as runs of text are parsed and read across threads.
#include "format/reader.h"

#include "base/random.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    const cJSON *run;
    size_t first; // the index of its first item
} Batch;

typedef struct {
    const Field *field;
    char *items;
    ARRAY(Batch) batches;
    atomic_bool failed;
    struct {
        alignas(64) Reader reader; // on cache lines of its own
    } threads[MOST_WORKERS];
} Batches;

static bool read_item_at(Reader *reader, const Field *field, const cJSON *json, char *items,
                         size_t index) {
    Owner outer = reader->owner;
    reader->owner = (Owner){json, hash_pair(outer.place + 1, index)};
    bool valid = field->kind->read(reader, field, json, items + index * field_value_size(field));
    reader->owner = outer;
    return valid;
}

static void read_batch(void *context, size_t index, size_t worker) {
    Batches *work = context;
    Reader *reader = &work->threads[worker].reader;
    const Batch *batch = &work->batches.items[index];
    Location where = json_place(batch->run);
    for (size_t i = 0; i < json_items_in(batch->run); i++) {
        cJSON *item = document_parse_item(reader->document, &where);
        if (!read_item_at(reader, work->field, item, work->items, batch->first + i))
            work->failed = true;
        cJSON_Delete(item);
    }
}

static bool read_runs(Reader *reader, const Field *field, const cJSON *json, char *items) {
    Batches work = {.field = field, .items = items};
    size_t index = 0;
    for (const cJSON *item = json->child; item; item = item->next) {
        if (json_is_run(item))
            ARRAY_PUSH(work.batches, (Batch){item, index});
        index += json_items_in(item);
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
    size_t count = 0, index = 0;
    bool has_runs = false, valid = true;
    for (const cJSON *item = json->child; item; item = item->next) {
        count += json_items_in(item);
        has_runs |= json_is_run(item);
    }
    if (count > field->most)
        return report_error(reader->diagnostics, json_place(json),
                            "\"%s\" has %zu items; the limit is %zu", field->key, count,
                            field->most);
    char *items = arena_allocate(&reader->arena, count * field_value_size(field));
    for (const cJSON *item = json->child; item; item = item->next) {
        valid &= json_is_run(item) || read_item_at(reader, field, item, items, index);
        index += json_items_in(item);
    }
    LIST(char) list = {items, count};
    memcpy(member, &list, sizeof list);
    return (!has_runs || read_runs(reader, field, json, items)) && valid;
}
