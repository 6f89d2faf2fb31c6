#include "format/address.h"

#include <string.h>

typedef LIST(char) AnyList;

void directory_free(Directory *directory) {
    map_free(&directory->unshared);
    ARRAY_FREE(directory->collected);
    map_free(&directory->item_of_name);
}

static bool is_catalog(const Address *address) {
    return address->field->kind == &catalog_kind && !address->is_element;
}

bool address_is_collection(const Address *address) {
    if (address->field->kind->children)
        return address->field->kind->children->is_list;
    return is_catalog(address) || (address->field->most && !address->is_element);
}

static bool holds_pointer(const Address *address) {
    const Kind *kind = address->field->kind;
    return kind == &table_kind || kind == &shared_kind;
}

Node *address_thing(const Address *address) {
    const Kind *kind = address->field->kind;
    if (address_is_collection(address))
        return NULL;
    if (holds_pointer(address))
        return *(Node **)address->member;
    return kind == &item_kind || kind == &catalog_kind ? address->member : NULL;
}

static int type_of(const Table *table, const Node *thing) {
    return table_types(table) ? *(const int *)((const char *)thing + table->fields[0].offset) : 0;
}

static const Table *details_table(const Table *table, const Node *thing) {
    return table_types(table) ? table_types(table)[type_of(table, thing)].details : NULL;
}

static Node **details_of(const Table *table, Node *thing) {
    return (Node **)((char *)thing + table->details_offset);
}

// Counts `*index` down through the keys, and gives the one at which it reaches 0.
static Address nth_key(const Address *address, size_t *index) {
    const Table *table = address->field->table;
    Node *thing = address_thing(address);
    const Table *tables[] = {table, thing ? details_table(table, thing) : NULL};
    for (int i = 0; thing && i < 2 && tables[i]; i++) {
        Node *owner = i == 0 ? thing : *details_of(table, thing);
        for (const Field *field = tables[i]->fields; field->key; field++) {
            bool is_held = field->size > 0 || field->kind == &catalog_kind;
            if (is_held && field_applies(field, type_of(table, thing)) && (*index)-- == 0)
                return (Address){owner, field, (char *)owner + field->offset, field->key,
                                 .is_fixed = address->is_fixed};
        }
    }
    return (Address){0};
}

bool thing_is_complete(const Table *table, const Node *thing) {
    const Address whole = {.field = &(Field){.kind = &item_kind, .table = table},
                           .member = (Node *)thing};
    Address key;
    for (size_t i = 0, left = 0; (key = nth_key(&whole, &left)).field; left = ++i)
        if (key.field->required && !*(void **)key.member) // every such kind holds a pointer first
            return false;
    return true;
}

// How many of the named things belong to earlier tables, or with `inclusive` to this one too.
static size_t named_before(const Directory *directory, const Table *table, bool inclusive) {
    size_t low = 0, high = directory->named.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)directory->named.items[middle].table < (uintptr_t)table + inclusive)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t address_child_count(const Directory *directory, const Address *address) {
    const Table *table = address->field->table;
    if (address->field->kind->children)
        return address->field->kind->children->count(address);
    if (is_catalog(address))
        return named_before(directory, table, true) - named_before(directory, table, false);
    if (address_is_collection(address))
        return ((const AnyList *)address->member)->count;
    size_t left = SIZE_MAX;
    nth_key(address, &left);
    return SIZE_MAX - left;
}

Address address_child(const Directory *directory, const Address *address, size_t index) {
    const Children *children = address->field->kind->children;
    if (children)
        return index < children->count(address) ? children->get(address, index) : (Address){0};
    if (!address_is_collection(address))
        return nth_key(address, &index);
    if (index >= address_child_count(directory, address))
        return (Address){0};
    const Field *field = address->field;
    Address child = *address;
    child.is_element = true;
    if (is_catalog(address)) {
        const Named *named =
            &directory->named.items[named_before(directory, field->table, false) + index];
        child.member = named->thing;
        child.label = named->name;
        child.is_fixed |= table_base_field(field->table) != NULL;
    } else {
        child.member =
            (char *)((const AnyList *)address->member)->items + index * field_value_size(field);
        child.label = address_thing(&child) ? address_thing(&child)->name : NULL;
    }
    return child;
}

static uint32_t intern_name(Directory *directory, const Address *list, const char *name,
                            uint32_t index) {
    Text key = {0};
    text_append(&key, "%p %p %s", list->member, (const void *)list->field, name);
    index = index == NO_INDEX ? map_find(&directory->item_of_name, key.items, key.count)
                              : map_intern(&directory->item_of_name, key.items, key.count, index);
    ARRAY_FREE(key);
    return index;
}

// The first search of a collection indexes it, so that finding every item takes linear time.
static uint32_t find_by_name(Directory *directory, const Address *list, const char *name) {
    if (intern_name(directory, list, "", NO_INDEX) == NO_INDEX) {
        intern_name(directory, list, "", 0);
        for (uint32_t i = 0; i < address_child_count(directory, list); i++) {
            const char *label = address_child(directory, list, i).label;
            if (label)
                intern_name(directory, list, label, i);
        }
    }
    return intern_name(directory, list, name, NO_INDEX);
}

// As in a setting, an item without a name goes by its type.
static bool goes_by(const Address *child, const char *step) {
    const Node *thing = address_thing(child);
    const Word *types = thing && child->is_element ? table_types(child->field->table) : NULL;
    bool ignores_case = !child->is_element || child->field->kind == &catalog_kind;
    return (ignores_case && child->label && text_matches(child->label, step)) ||
           (types && text_matches(types[type_of(child->field->table, thing)].word, step));
}

static Address step_into(Directory *directory, const Address *address, const char *step,
                         Suggestion *suggestion) {
    if (address_is_collection(address) && *step) {
        bool is_index = !is_catalog(address) && !step[strspn(step, "0123456789")];
        size_t index = is_index ? strtoull(step, NULL, 10) : find_by_name(directory, address, step);
        if (is_index || index != NO_INDEX)
            return address_child(directory, address, index);
    }
    Address child;
    for (size_t i = 0; (child = address_child(directory, address, i)).field; i++)
        if (goes_by(&child, step))
            return child;
    for (size_t i = 0; (child = address_child(directory, address, i)).field; i++)
        if (child.label)
            suggestion_consider(suggestion, child.label);
    return child;
}

void directory_unshare(Directory *directory, void *pointer, size_t size) {
    void **place = pointer;
    if (!*place || map_find(&directory->unshared, place, sizeof *place) != NO_INDEX)
        return;
    *place = arena_copy(directory->arena, *place, size);
    map_intern(&directory->unshared, place, sizeof *place, 0);
}

static void own_thing(Directory *directory, const Address *address) {
    const Node *shared = address_thing(address);
    directory_unshare(directory, address->member, address->field->table->size);
    if (address->field->table->collected && address_thing(address) != shared)
        ARRAY_PUSH(directory->collected, address_thing(address));
}

// Makes what the address leads on to its own. Nothing shares the lists of the top level.
static void own_contents(Directory *directory, const Address *address) {
    const Field *field = address->field;
    if (field->kind->children && field->kind->children->own)
        field->kind->children->own(directory, address);
    else if (field->most && address_is_collection(address) && !is_catalog(address) &&
             address->owner != directory->root)
        directory_unshare(directory, address->member,
                          address_child_count(directory, address) * field_value_size(field));
    else if (!address_is_collection(address) && holds_pointer(address))
        own_thing(directory, address);
}

static Address enter(Directory *directory, const Address *address, const char *step, Access access,
                     Suggestion *suggestion) {
    if (access == TO_READ || address->is_fixed)
        return step_into(directory, address, step, suggestion);
    own_contents(directory, address);
    Address child = step_into(directory, address, step, suggestion);
    Node *thing = address_thing(address);
    if (thing && child.field && child.owner != thing) {
        const Table *table = address->field->table;
        directory_unshare(directory, details_of(table, thing), details_table(table, thing)->size);
        child.owner = *details_of(table, thing);
        child.member = (char *)child.owner + child.field->offset;
    }
    return child;
}

Address address_find(Directory *directory, Reference path, Access access,
                     Diagnostics *diagnostics) {
    directory->top = (Field){
        .key = "", .kind = &item_kind, .table = directory->table, .doc = directory->table->doc};
    Address address = {.field = &directory->top, .member = directory->root, .label = ""};
    Text steps = {0};
    text_append(&steps, "%s", path.name);
    for (char *step = steps.items;
         address.field && steps.count && step <= steps.items + steps.count;
         step += strlen(step) + 1) {
        step[strcspn(step, ".")] = '\0';
        Suggestion suggestion = {.typed = step};
        address = enter(directory, &address, step, access, &suggestion);
        if (!address.field && diagnostics)
            report_error(diagnostics, path.where, "there is no \"%.80s\" in the path \"%.200s\"%s",
                         step, path.name, did_you_mean(suggestion.best).text);
    }
    ARRAY_FREE(steps);
    return address;
}
