#include "tree.h"

#include "../messages.h"
#include "widgets.h"

#include <stdlib.h>
#include <string.h>

// The rows under an item are those of these lists, one after another.
static const char *const INNER_LISTS[] = {"children", "lights", "cameras"};

char *path_join(const char *path, const char *step) {
    return format_text("%s%s%s", path, *path ? "." : "", step);
}

static DioramaValue get_key(DioramaScene *scene, const char *path, const char *key) {
    char *inner = path_join(path, key);
    DioramaValue value = diorama_get(scene, inner, 0, NULL);
    free(inner);
    return value;
}

const char *type_at(DioramaScene *scene, const char *path) {
    DioramaValue type = get_key(scene, path, "type");
    return type.kind == DIORAMA_WORD ? type.text : NULL;
}

bool tree_shows(const char *path, const DioramaValue *key) {
    bool shows = !*path && (key->kind == DIORAMA_TABLE || key->kind == DIORAMA_LIST);
    for (size_t i = 0; i < COUNT_OF(INNER_LISTS); i++)
        shows |= key->kind == DIORAMA_LIST && key->key && strcmp(key->key, INNER_LISTS[i]) == 0;
    return shows;
}

// ---- The rows under a path ---------------------------------------------------------------------

// Counts `*index` down through the rows of the top level, of which the first is the scene itself.
static const char *nth_top_key(DioramaScene *scene, size_t *index) {
    if ((*index)-- == 0)
        return "";
    DioramaValue key;
    for (size_t i = 0; (key = diorama_get_child(scene, "", i, 0)).kind != DIORAMA_NOTHING; i++)
        if (tree_shows("", &key) && (key.kind == DIORAMA_TABLE || key.count > 0) && (*index)-- == 0)
            return key.key;
    return NULL;
}

// A NULL path is above the top level.
static size_t count_rows(DioramaScene *scene, const char *path) {
    size_t count = 0, left = SIZE_MAX;
    if (!path) {
        nth_top_key(scene, &left);
        return SIZE_MAX - left;
    }
    DioramaValue value = diorama_get(scene, path, 0, NULL);
    if (value.kind == DIORAMA_LIST)
        return value.count;
    for (size_t i = 0; *path && i < COUNT_OF(INNER_LISTS); i++)
        count += get_key(scene, path, INNER_LISTS[i]).count;
    return count;
}

static char *path_of_row(DioramaScene *scene, const char *path, size_t index) {
    if (!path)
        return format_text("%s", nth_top_key(scene, &index));
    DioramaValue value = diorama_get(scene, path, 0, NULL);
    if (value.is_catalog)
        return path_join(path, diorama_get_child(scene, path, index, 0).key);
    if (value.kind == DIORAMA_LIST)
        return format_text("%s.%zu", path, index);
    size_t list = 0, count;
    while (list + 1 < COUNT_OF(INNER_LISTS) &&
           index >= (count = get_key(scene, path, INNER_LISTS[list]).count))
        index -= count, list++;
    return format_text("%s.%s.%zu", path, INNER_LISTS[list], index);
}

// ---- Opening and selecting ---------------------------------------------------------------------

static void close_branch(Branch **link) {
    Branch *branch = *link;
    while (branch->first)
        close_branch(&branch->first);
    *link = branch->next;
    free(branch);
}

static Branch *open_branch(Branch *parent, size_t index) {
    Branch **link = &parent->first;
    while (*link && (*link)->index < index)
        link = &(*link)->next;
    if (!*link || (*link)->index != index) {
        Branch *branch = allocate(1, sizeof *branch);
        *branch = (Branch){.index = index, .next = *link};
        *link = branch;
    }
    return *link;
}

void tree_free(Tree *tree) {
    while (tree->root.first)
        close_branch(&tree->root.first);
    free(tree->selected);
}

const char *tree_selection(const Tree *tree) {
    return tree->selected ? tree->selected : "";
}

// `children` come first under an item, so their indices are those of their rows.
void tree_reveal(Tree *tree, DioramaScene *scene, const char *path) {
    replace_text(&tree->selected, path);
    size_t length = strcspn(path, ".");
    Branch *branch = NULL;
    for (size_t row = 0, count = count_rows(scene, NULL); row < count; row++) {
        const char *key = nth_top_key(scene, &(size_t){row});
        if (strlen(key) == length && strncmp(key, path, length) == 0)
            branch = open_branch(&tree->root, row);
    }
    static const char CHILD[] = ".children.";
    char *rest = (char *)path + length + (path[length] == '.');
    for (size_t index = strtoull(rest, &rest, 10); branch && strstr(rest, CHILD) == rest;
         index = strtoull(rest + strlen(CHILD), &rest, 10))
        branch = open_branch(branch, index);
    tree->scrolls_to_selection = true;
}

// ---- Laying out --------------------------------------------------------------------------------

typedef struct {
    Tree *tree;
    DioramaScene *scene;
    RowRange in_sight;
    size_t row;          // the next
    size_t selected_row; // SIZE_MAX until it is passed
} Walk;

// Returns whether it was opened or closed.
static bool lay_out_row(Walk *walk, const char *path, TreeRow row) {
    DioramaValue value = diorama_get(walk->scene, path, 0, NULL);
    const char *type = type_at(walk->scene, path), *step = strrchr(path, '.');
    bool is_list = value.kind == DIORAMA_LIST;
    char *note = is_list              ? format_text("%zu", value.count)
                 : !value.is_given    ? format_text("none")
                 : !value.key && step ? format_text("%s", step + 1)
                                      : format_text("%s", type ? type : "");
    row.label = !*path ? "scene" : value.key ? value.key : type ? type : path;
    row.note = note;
    row.can_open = count_rows(walk->scene, path) > 0;
    row.is_selected = strcmp(path, tree_selection(walk->tree)) == 0;
    RowTouch touch = widgets_tree_row(&row);
    free(note);
    if (touch == ROW_CHOSEN && !is_list)
        replace_text(&walk->tree->selected, path);
    return touch == ROW_TOGGLED || (touch == ROW_CHOSEN && is_list);
}

// Notes the row of the selection if it is an item of this branch, `passed` of which are behind.
static void find_selection(Walk *walk, const char *path, size_t passed, size_t upto) {
    const char *selected = tree_selection(walk->tree), *step = strrchr(selected, '.');
    size_t index = step ? strtoull(step + 1, NULL, 10) : SIZE_MAX;
    if (!walk->tree->scrolls_to_selection || index < passed || index >= upto)
        return;
    char *candidate = path_of_row(walk->scene, path, index);
    if (strcmp(candidate, selected) == 0)
        walk->selected_row = walk->row + index - passed;
    free(candidate);
}

static void walk_branch(Walk *walk, Branch *branch, const char *path, int depth) {
    size_t count = count_rows(walk->scene, path);
    Branch **link = &branch->first;
    for (size_t index = 0; index < count; index++, walk->row++) {
        // Jump over the closed rows that are out of sight.
        size_t stop = *link && (*link)->index < count ? (*link)->index : count - 1;
        find_selection(walk, path, index, stop + 1);
        size_t unseen = walk->row < walk->in_sight.first ? walk->in_sight.first - walk->row
                        : walk->row < walk->in_sight.end ? 0
                                                         : SIZE_MAX;
        size_t jump = unseen < stop - index ? unseen : stop - index;
        index += jump;
        walk->row += jump;

        char *inner = path_of_row(walk->scene, path, index);
        bool is_open = *link && (*link)->index == index;
        bool toggles =
            walk->row >= walk->in_sight.first && walk->row < walk->in_sight.end &&
            lay_out_row(walk, inner,
                        (TreeRow){.index = walk->row, .depth = depth, .is_open = is_open});
        if (toggles && is_open)
            close_branch(link);
        else if (toggles)
            open_branch(branch, index);
        if (is_open != toggles) {
            walk->row++;
            walk_branch(walk, *link, inner, depth + 1);
            walk->row--;
            link = &(*link)->next;
        }
        free(inner);
    }
}

void tree_lay_out(Tree *tree, DioramaScene *scene, float height) {
    Walk counting = {.tree = tree, .scene = scene, .selected_row = SIZE_MAX};
    walk_branch(&counting, &tree->root, NULL, 0);
    tree->scrolls_to_selection = false;
    widgets_begin_region("tree", height);
    RowRange in_sight = widgets_rows(counting.row, counting.selected_row);
    walk_branch(&(Walk){.tree = tree, .scene = scene, .in_sight = in_sight}, &tree->root, NULL, 0);
    widgets_end_region();
}
