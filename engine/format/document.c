#include "format/document.h"

#include "base/text.h"
#include "base/workers.h"
#include "format/syntax.h"

#include <string.h>

// Generous sizes, in bytes: a cJSON node with its key; and what a value and a table are read into.
enum { NODE_SIZE = 112, VALUE_SIZE = 24, TABLE_SIZE = 400 };

void document_free(Document *document) {
    FOR_EACH (source, document->sources)
        free(source->copy);
    ARRAY_FREE(document->sources);
    arena_free(&document->arena);
}

const Source *document_source(const Document *document, Location where) {
    size_t low = 0, high = document->sources.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (document->sources.items[middle].start <= where)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &document->sources.items[low - 1] : NULL;
}

Location document_key_place(const Document *document, const cJSON *member) {
    const Source *source = document_source(document, json_place(member));
    if (!source)
        return NOWHERE;
    size_t at = json_place(member) - source->start;
    while (at > 0 && strchr(" \t\r\n:", source->text[at - 1]))
        at--;
    if (at < 2 || source->text[at - 1] != '"') { // a step of a setting's path
        while (at > 0 && source->text[at - 1] != '.')
            at--;
        return source->start + (Location)at;
    }
    at -= 2;
    while (at > 0 && (source->text[at] != '"' || source->text[at - 1] == '\\'))
        at--;
    return source->start + (Location)at;
}

// What can stand between the end of one key or value and the start of the next.
static inline bool is_between(char byte) {
    static const bool between[256] = {[' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true,
                                      [','] = true, [':'] = true,  [']'] = true,  ['}'] = true};
    return between[(unsigned char)byte];
}

static const char *next_token(const char *at) {
    while (is_between(*at))
        at++;
    return at;
}

static const char *after_string(const char *at) {
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

// Walks the text in step with its tree, and returns the token after the value.
static const char *stamp(cJSON *json, const Source *source, const char *at) {
    json->valueint = (int)(source->start + (Location)(at - source->text));
    if (*at == '"')
        return next_token(after_string(at));
    if (*at != '{' && *at != '[') {
        while (*at && !is_between(*at))
            at++;
        return next_token(at);
    }
    at = next_token(at + 1);
    for (cJSON *child = json->child; child; child = child->next)
        at = stamp(child, source, child->string ? next_token(after_string(at)) : at);
    return at;
}

static cJSON *parse_value(const Source *source, const char **at) {
    cJSON *json = cJSON_ParseWithLength(*at, source->size - (size_t)(*at - source->text));
    if (!json) // the syntax is checked, so memory ran out
        abort();
    *at = stamp(json, source, *at);
    return json;
}

cJSON *document_parse_item(const Document *document, Location *where) {
    const Source *source = document_source(document, *where);
    const char *at = source->text + (*where - source->start);
    cJSON *item = parse_value(source, &at);
    *where = source->start + (Location)(at - source->text);
    return item;
}

static bool fits_in_memory(const Document *document, size_t needed, Location where) {
    return needed <= 16 << 20 || needed <= memory_available() ||
           report_error(document->diagnostics, where,
                        "reading this needs %zu MB, more memory than the process may have",
                        needed >> 20);
}

bool document_expand_runs(const Document *document, cJSON *list) {
    cJSON *item = list->child;
    while (item && !json_is_run(item))
        item = item->next;
    if (item && !fits_in_memory(document, document->memory + document->values_in_runs * NODE_SIZE,
                                json_place(list)))
        return false;
    item = list->child;
    list->child = NULL;
    for (cJSON *next; item; item = next) {
        next = item->next;
        item->next = item->prev = NULL;
        if (!json_is_run(item)) {
            cJSON_AddItemToArray(list, item);
            continue;
        }
        Location where = json_place(item);
        for (size_t i = 0; i < json_items_in(item); i++)
            cJSON_AddItemToArray(list, document_parse_item(document, &where));
        cJSON_Delete(item);
    }
    return true;
}

static cJSON *parse_around_runs(const Source *source, const char *at, const Outline *outline) {
    const ItemRun *run = outline->runs.items, *runs_end = run + outline->runs.count;
    cJSON *root = json_placed(cJSON_CreateObject(), source->start + (Location)(at - source->text));
    for (at = next_token(at + 1); *at;) {
        cJSON *key = parse_value(source, &at), *value;
        size_t offset = (size_t)(at - source->text);
        if (run < runs_end && run->list == offset) {
            value = json_placed(cJSON_CreateArray(), source->start + (Location)offset);
            for (; run < runs_end && run->list == offset; run++) {
                cJSON *item = json_placed(cJSON_CreateRaw(""), source->start + run->start);
                item->valuedouble = (double)run->count;
                cJSON_AddItemToArray(value, item);
                at = next_token(source->text + run->end);
            }
        } else {
            value = parse_value(source, &at);
        }
        cJSON_AddItemToObject(root, key->valuestring, value);
        cJSON_Delete(key);
    }
    return root;
}

// Of the values in runs, only those that threads are working on are nodes at any one time.
static size_t estimate_memory(const Outline *outline, size_t values) {
    size_t in_runs = 0, largest_run = 0;
    FOR_EACH (run, outline->runs) {
        in_runs += run->values;
        largest_run = MAX(largest_run, run->values);
    }
    size_t nodes = values - in_runs + MIN(in_runs, largest_run * MOST_WORKERS);
    return nodes * NODE_SIZE + values * VALUE_SIZE + outline->tables * TABLE_SIZE;
}

static cJSON *parse_newest_source(Document *document, size_t offset) {
    Source *source = &document->sources.items[document->sources.count - 1];
    Outline outline = {.values = document->values};
    bool valid = syntax_check(source->text, offset, source->size, source->start, &outline,
                              document->diagnostics);
    const char *at = next_token((outline.strict ? outline.strict : source->text) + offset);
    if (!*source->path || *at != '{') // only the top-level table of a file is read in runs
        outline.runs.count = 0;
    size_t needed = document->memory +=
        estimate_memory(&outline, outline.values - document->values);
    document->values = outline.values;
    if (outline.strict)
        source->text = source->copy = outline.strict;
    FOR_EACH (run, outline.runs)
        document->values_in_runs += run->values;
    valid = valid && fits_in_memory(document, needed, source->start);
    cJSON *json = NULL;
    if (valid)
        json =
            outline.runs.count ? parse_around_runs(source, at, &outline) : parse_value(source, &at);
    ARRAY_FREE(outline.runs);
    return json;
}

static Location add_source(Document *document, const char *name, const char *path, char *text,
                           size_t size) {
    Location start = diagnostics_add_source(document->diagnostics, name, text, size);
    ARRAY_PUSH(document->sources, (Source){arena_copy_text(&document->arena, path), start, text,
                                           size, .written = text});
    return start;
}

cJSON *document_parse_file(Document *document, const char *path, FileContents contents) {
    char *text = (char *)contents.bytes;
    document->bytes += contents.size;
    if (document->bytes > LARGEST_SCENE_FILE) {
        free(text);
        report_error(document->diagnostics, NOWHERE,
                     "with \"%s\", the scene's text passes the limit of 256 MB", path);
        return NULL;
    }
    bool has_order_mark = strncmp(text, "\xef\xbb\xbf", 3) == 0;
    if (has_order_mark) { // editors do not count it as a column
        contents.size -= 3;
        memmove(text, text + 3, contents.size + 1);
    }
    add_source(document, path, path, text, contents.size);
    Source *source = &document->sources.items[document->sources.count - 1];
    source->has_order_mark = has_order_mark;
    source->stamp = file_stamp(path);
    return parse_newest_source(document, 0);
}

Location document_add_option(Document *document, const char *option, const char *text) {
    size_t size = strlen(text);
    return add_source(document, option, "", memory_copy(text, size), size);
}

cJSON *document_parse_option(Document *document, Location where) {
    return parse_newest_source(document, where - document_source(document, where)->start);
}

cJSON *json_placed(cJSON *json, Location where) {
    json->valueint = (int)where;
    for (cJSON *child = json->child; child; child = child->next)
        json_placed(child, where);
    return json;
}

cJSON *json_from_constant(const char *text, Location where) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    return json_placed(json ? json : cJSON_CreateString(text), where);
}

static cJSON *find_member(const cJSON *table, const char *key) {
    if (table->type != cJSON_Object)
        return NULL;
    cJSON *member = table->child;
    while (member && ((*member->string ^ *key) & ~32 || !text_matches(member->string, key)))
        member = member->next;
    return member;
}

cJSON *json_member(const cJSON *table, const char *key) {
    cJSON *member = find_member(table, key);
    return member && member->type != cJSON_NULL ? member : NULL;
}

cJSON *json_put(cJSON *table, const char *key, cJSON *value) {
    cJSON *old = find_member(table, key);
    cJSON_AddItemToObject(table, key, value);
    cJSON_Delete(cJSON_DetachItemViaPointer(table, old));
    return value;
}
