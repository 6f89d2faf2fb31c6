// Meshes and pixels that a host program gives, which a scene names by the path "host:NAME".
#pragma once

#include "diorama.h"
#include "scene/shape.h"

typedef struct {
    const char *name;
    Triangles triangles; // no positions, for an image
    int width, height;
    const uint8_t *pixels; // NULL for a mesh
    uint64_t hash;         // of the pixels and their size
    bool was_replaced;     // and so is likely to be again
    Arena arena;
    _Atomic size_t owners;
} Supplied;

// A zeroed one is empty.
typedef struct Supplies {
    ARRAY(Supplied *) items;
} Supplies;

// These check and copy what is given. NULL after reporting why.
Supplied *supply_of_mesh(const DioramaMesh *mesh, Diagnostics *diagnostics);
Supplied *supply_of_image(const DioramaImage *image, Diagnostics *diagnostics);
// NULL does nothing.
void supply_release(Supplied *supply);

// Takes it over, and gives up the one that had its name, or NULL.
Supplied *supplies_put(Supplies *supplies, Supplied *supply);
Supplies supplies_share(const Supplies *supplies);
void supplies_free(Supplies *supplies);

typedef enum { SUPPLIED_MESH, SUPPLIED_IMAGE } SupplyKind;

// NULL after reporting why. `supplies` may be NULL.
const Supplied *supplies_find(const Supplies *supplies, FileName name, SupplyKind kind,
                              Diagnostics *diagnostics);
