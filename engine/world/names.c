#include "world/names.h"

#include "world/world.h"

// An entry's owner is its nearest named ancestor: unnamed groups do not appear in paths.
#define NO_OWNER NO_INDEX
#define ANY_OWNER (NO_INDEX - 1)

// A named item, or an unnamed one on the way down to it.
typedef struct NameEntry {
    Item item;
    uint32_t parent, owner;
    uint32_t namesake, sibling; // the previous entry of this name: anywhere, and with this owner
} NameEntry;

enum { MOST_CANDIDATES = 20000 }; // for a suggestion

typedef ARRAY(uint32_t) Matches;

// One part of a path. A number after it picks a copy.
typedef struct {
    uint32_t named_depth; // how many parts of the path are names, up to and including this one
    double copy;
} Pick;

typedef struct {
    Matches matches;
    Pick picks[DEEPEST_NESTING + 1];
    uint32_t pick_count, named_depth;
} Search;

static void set_key(Names *names, uint32_t owner, const char *name, size_t length) {
    ARRAY_RESIZE(names->key, sizeof owner + length);
    memcpy(names->key.items, &owner, sizeof owner);
    memcpy(names->key.items + sizeof owner, name, length);
}

// Puts the entry at the head of a chain, and gives the one that was there.
static uint32_t chain(Names *names, uint32_t owner, const char *name, uint32_t entry) {
    set_key(names, owner, name, strlen(name));
    uint32_t index = map_intern(&names->chain_of_key, names->key.items, names->key.count,
                                (uint32_t)names->chains.count);
    if (index == names->chains.count)
        ARRAY_PUSH(names->chains, NO_INDEX);
    uint32_t previous = names->chains.items[index];
    names->chains.items[index] = entry;
    return previous;
}

static void index_family(Names *names, Family family, uint32_t parent, uint32_t owner) {
    family.pools.count = 0; // nothing can stand on, follow or look at what may be idle
    for (size_t i = 0; i < family_size(&family); i++) {
        NameEntry entry = {.item = family_member(&family, i), .parent = parent, .owner = owner};
        uint32_t index = (uint32_t)names->entries.count;
        const char *name = entry.item.node->name;
        if (name) {
            entry.namesake = chain(names, ANY_OWNER, name, index);
            entry.sibling = chain(names, owner, name, index);
        }
        ARRAY_PUSH(names->entries, entry);
        index_family(names, item_family(entry.item), index, name ? index : owner);
        if (!name && names->entries.count == index + 1)
            names->entries.count--;
    }
}

static void gather(Names *names, uint32_t owner, const char *name, size_t length, Matches *found) {
    set_key(names, owner, name, length);
    uint32_t index = map_find(&names->chain_of_key, names->key.items, names->key.count);
    uint32_t entry = index == NO_INDEX ? NO_INDEX : names->chains.items[index];
    while (entry != NO_INDEX) {
        ARRAY_PUSH(*found, entry);
        const NameEntry *at = &names->entries.items[entry];
        entry = owner == ANY_OWNER ? at->namesake : at->sibling;
    }
}

// Goes from the matches so far to their children of that name, else to one of their copies.
static void follow_part(Names *names, Search *search, const char *part, size_t length) {
    Matches found = {0};
    FOR_EACH (owner, search->matches)
        gather(names, *owner, part, length, &found);
    bool is_number = length > 0 && strspn(part, "0123456789") >= length;
    if (found.count == 0 && is_number && search->named_depth > 0 &&
        search->pick_count < COUNT_OF(search->picks)) {
        search->picks[search->pick_count++] =
            (Pick){search->named_depth, (double)strtoull(part, NULL, 10)};
        return;
    }
    ARRAY_FREE(search->matches);
    search->matches = found;
    search->named_depth++;
}

static void keep_wanted(const Names *names, Matches *matches, Wanted wanted) {
    size_t kept = 0;
    FOR_EACH (match, *matches) {
        Item item = names->entries.items[*match].item;
        if (wanted == WANT_TERRAIN ? item_is(item, OBJECT_TERRAIN)
                                   : wanted == WANT_ANYTHING || item.kind == ITEM_OBJECT)
            matches->items[kept++] = *match;
    }
    matches->count = kept;
}

static void search_from(Names *names, Search *search, uint32_t owner, const char *path,
                        const char *separators) {
    search->matches.count = search->pick_count = search->named_depth = 0;
    ARRAY_PUSH(search->matches, owner);
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, separators);
        follow_part(names, search, part, length);
        part += length;
        if (!*part)
            return;
    }
}

// A whole path wins over the end of one, and that over a name with a slash in it.
static bool search_for(Names *names, Search *search, const char *path, Wanted wanted) {
    for (int attempt = 0; attempt < 3; attempt++) {
        search_from(names, search, attempt == 0 ? NO_OWNER : ANY_OWNER, path,
                    attempt < 2 ? "/" : "");
        keep_wanted(names, &search->matches, wanted);
        if (search->matches.count > 0)
            return true;
    }
    return false;
}

static void append_path(const Names *names, uint32_t index, Text *path) {
    const NameEntry *entry = &names->entries.items[index];
    if (entry->owner != NO_OWNER)
        append_path(names, entry->owner, path);
    text_append(path, "%s%s", entry->owner != NO_OWNER ? "/" : "", entry->item.node->name);
}

static bool report_unknown(const Names *names, Reference reference, Diagnostics *diagnostics) {
    const char *slash = strrchr(reference.name, '/');
    Suggestion by_name = {.typed = slash ? slash + 1 : reference.name};
    Suggestion by_path = {.typed = reference.name};
    Arena paths = {0};
    Text path = {0};
    const char *of_name = NULL;
    for (uint32_t i = 0; i < MIN(names->entries.count, MOST_CANDIDATES); i++) {
        const char *name = names->entries.items[i].item.node->name, *best = by_name.best;
        if (!name)
            continue;
        path.count = 0;
        append_path(names, i, &path);
        const char *kept = arena_copy_text(&paths, path.items);
        suggestion_consider(&by_path, kept);
        suggestion_consider(&by_name, name);
        of_name = by_name.best != best ? kept : of_name;
    }
    report_error(diagnostics, reference.where, "nothing is named \"%s\"%s", reference.name,
                 did_you_mean(by_path.best ? by_path.best : of_name).text);
    ARRAY_FREE(path);
    arena_free(&paths);
    return false;
}

static bool report_ambiguous(const Names *names, Reference reference, const Matches *matches,
                             Diagnostics *diagnostics) {
    Text first = {0}, last = {0};
    append_path(names, matches->items[matches->count - 1], &first);
    append_path(names, matches->items[0], &last);
    if (strcmp(first.items, last.items) == 0)
        report_error(diagnostics, reference.where,
                     "\"%s\" is ambiguous: %zu things have that name; rename one, or name its "
                     "parent and write \"parent/child\"",
                     reference.name, matches->count);
    else
        report_error(diagnostics, reference.where,
                     "\"%s\" is ambiguous: %zu things have that name; write a path, such as "
                     "\"%s\" or \"%s\"",
                     reference.name, matches->count, first.items, last.items);
    ARRAY_FREE(first);
    ARRAY_FREE(last);
    return false;
}

static void trace_route(const Names *names, uint32_t index, Route *route) {
    const NameEntry *entry = &names->entries.items[index];
    if (entry->parent != NO_INDEX)
        trace_route(names, entry->parent, route);
    route->steps[route->length].item = entry->item;
    route->steps[route->length++].copy = 0;
}

// A number counts through the copies of its item, and of the ancestors that have no number.
static bool pick_copies(Route *route, const Search *search, Reference reference,
                        Diagnostics *diagnostics) {
    uint32_t picks_left = search->pick_count, named_depth = search->named_depth;
    double asked = NAN, rest = 0, copies = 1;
    for (int i = route->length - 1;; i--) {
        bool picked = i >= 0 && route->steps[i].item.node->name && picks_left > 0 &&
                      search->picks[picks_left - 1].named_depth == named_depth;
        if (picked || i < 0) {
            if (is_given(asked) ? asked >= copies : copies != 1)
                break;
            if (i < 0 && picks_left == 0)
                return true;
            if (i < 0)
                return report_error(diagnostics, reference.where,
                                    "\"%s\" has two copy numbers in a row", reference.name);
            asked = rest = search->picks[--picks_left].copy;
            copies = 1;
        }
        named_depth -= route->steps[i].item.node->name && named_depth > 0;
        double own = item_copies(route->steps[i].item);
        if (own > MOST_OBJECTS)
            return report_error(diagnostics, reference.where, "\"%s\" has more than %d copies",
                                reference.name, MOST_OBJECTS);
        route->steps[i].copy = (size_t)fmod(rest, fmax(own, 1));
        rest = floor(rest / fmax(own, 1));
        copies *= own;
    }
    if (is_given(asked) || copies == 0)
        return report_error(diagnostics, reference.where,
                            "there is no \"%s\": the %.0f copies are counted from 0",
                            reference.name, copies);
    return report_error(diagnostics, reference.where,
                        "\"%s\" is ambiguous: it has %.0f copies; pick one, such as \"%s/0\"",
                        reference.name, copies, reference.name);
}

// At the top level, a file's name wins over the same name in the files that it includes.
static void drop_included(const Names *names, Matches *matches, Diagnostics *diagnostics) {
    const NameEntry *first = &names->entries.items[matches->items[matches->count - 1]];
    size_t kept = 0;
    FOR_EACH (match, *matches) {
        const NameEntry *entry = &names->entries.items[*match];
        if (first->parent != NO_INDEX || entry->parent != NO_INDEX ||
            diagnostics_same_source(diagnostics, first->item.node->where, entry->item.node->where))
            matches->items[kept++] = *match;
    }
    matches->count = kept;
}

static bool find_one(Names *names, Search *search, Reference reference, Wanted wanted,
                     Diagnostics *diagnostics) {
    // An object wins over a light or a camera of the same name.
    Wanted preferred = wanted == WANT_ANYTHING ? WANT_OBJECT : wanted;
    if (!search_for(names, search, reference.name, preferred)) {
        if (!search_for(names, search, reference.name, WANT_ANYTHING))
            return report_unknown(names, reference, diagnostics);
        if (wanted != WANT_ANYTHING)
            return report_error(diagnostics, reference.where, "\"%s\" is not %s", reference.name,
                                wanted == WANT_TERRAIN ? "a terrain" : "an object");
    }
    if (search->matches.count > 1)
        drop_included(names, &search->matches, diagnostics);
    return search->matches.count == 1 ||
           report_ambiguous(names, reference, &search->matches, diagnostics);
}

bool names_resolve(Names *names, Reference reference, Wanted wanted, Route *route,
                   Diagnostics *diagnostics) {
    // No more problems would be kept, and a failed search is the slowest kind.
    if (names->failures == MOST_PROBLEMS)
        return false;
    if (!names->is_indexed)
        index_family(names, scene_family(names->scene), NO_INDEX, NO_OWNER);
    names->is_indexed = true;
    Search search = {0};
    bool found = find_one(names, &search, reference, wanted, diagnostics);
    if (found) {
        route->length = 0;
        trace_route(names, search.matches.items[0], route);
        found = pick_copies(route, &search, reference, diagnostics);
    }
    ARRAY_FREE(search.matches);
    names->failures += !found;
    return found;
}

void names_free(Names *names) {
    ARRAY_FREE(names->entries);
    ARRAY_FREE(names->chains);
    ARRAY_FREE(names->key);
    map_free(&names->chain_of_key);
}

Lineage route_lineage(const Route *route) {
    Lineage lineage = {0};
    for (int i = 0; i < route->length; i++)
        lineage =
            lineage_of_copy(lineage_of_item(lineage, route->steps[i].item), route->steps[i].copy);
    return lineage;
}

bool world_report_unknown_name(const World *world, Reference name, Diagnostics *diagnostics) {
    Names names = {.scene = world->scene};
    index_family(&names, scene_family(world->scene), NO_INDEX, NO_OWNER);
    report_unknown(&names, name, diagnostics);
    names_free(&names);
    return false;
}
