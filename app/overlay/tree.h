// The inspector's outline of the scene. It holds only the branches that are open, and reads only
// the rows that are in sight, so the size of the scene does not matter.
#pragma once

#include <diorama.h>

typedef struct Branch {
    size_t index;                // among its parent's children
    struct Branch *first, *next; // its open children, and its next open sibling, in order
} Branch;

// A zeroed one has all closed and the scene itself selected.
typedef struct {
    Branch root;
    char *selected; // a path
    bool scrolls_to_selection;
} Tree;

void tree_free(Tree *tree);
const char *tree_selection(const Tree *tree);
// Selects a path such as "objects.3.children.0", and brings it into sight.
void tree_reveal(Tree *tree, DioramaScene *scene, const char *path);
void tree_lay_out(Tree *tree, DioramaScene *scene, float height);

// Whether the tree, and not the panel of keys, shows that key of the table at `path`.
bool tree_shows(const char *path, const DioramaValue *key);

// From malloc.
char *path_join(const char *path, const char *step);
// What its `type` key says, or NULL.
const char *type_at(DioramaScene *scene, const char *path);
