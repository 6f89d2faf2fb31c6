#include "asset/supplies.h"

#include "asset/image_file.h"
#include "base/color.h"
#include "base/random.h"
#include "base/text.h"
#include "scene/scene.h"

#include <string.h>

enum { MESH_BYTES_PER_CORNER = 200 }; // with all the working copies that it goes through

static Supplied *create_supply(const char *name) {
    Supplied *supply = NEW(Supplied, 1);
    supply->name = arena_copy_text(&supply->arena, name);
    supply->owners = 1;
    return supply;
}

void supply_release(Supplied *supply) {
    if (!supply || --supply->owners > 0)
        return;
    arena_free(&supply->arena);
    free(supply);
}

static bool are_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; numbers && i < count; i++)
        finite &= isfinite(numbers[i]) != 0;
    return finite;
}

static const char *fault_of(const DioramaMesh *mesh) {
    size_t vertices = mesh->vertex_count, corners = mesh->indices ? mesh->index_count : vertices;
    if (!mesh->positions || vertices == 0)
        return "has no positions";
    if (corners == 0 || corners % 3 != 0)
        return "needs three indices for each triangle, or with no indices, three vertices";
    if (MAX(corners, vertices) > MIN(memory_available() / MESH_BYTES_PER_CORNER, INT32_MAX))
        return "needs more memory than is left";
    for (size_t i = 0; mesh->indices && i < corners; i++)
        if (mesh->indices[i] >= vertices)
            return "has an index past its last vertex";
    bool finite = are_finite(mesh->positions, 3 * vertices) &&
                  are_finite(mesh->normals, 3 * vertices) &&
                  are_finite(mesh->colors, 3 * vertices) && are_finite(mesh->uvs, 2 * vertices);
    return finite ? NULL : "has a number that is not finite";
}

#define COPY_LIST(list, from, length)                                                              \
    ((list).count = (from) ? (length) : 0,                                                         \
     (list).items = (from) ? arena_copy(arena, from, (length) * sizeof *(list).items) : NULL)

Supplied *supply_of_mesh(const DioramaMesh *mesh, Diagnostics *diagnostics) {
    const char *fault = mesh->name ? fault_of(mesh) : "needs a name";
    if (fault) {
        report_error(diagnostics, NOWHERE, "the mesh \"%.80s\" %s", mesh->name ? mesh->name : "",
                     fault);
        return NULL;
    }
    Supplied *supply = create_supply(mesh->name);
    Arena *arena = &supply->arena;
    Triangles *triangles = &supply->triangles;
    COPY_LIST(triangles->positions, mesh->positions, mesh->vertex_count);
    COPY_LIST(triangles->normals, mesh->normals, mesh->vertex_count);
    COPY_LIST(triangles->uvs, mesh->uvs, mesh->vertex_count);
    COPY_LIST(triangles->colors, mesh->colors, mesh->vertex_count);
    COPY_LIST(triangles->indices, mesh->indices, mesh->index_count);
    float *colors = (float *)triangles->colors.items;
    for (size_t i = 0; colors && i < 3 * mesh->vertex_count; i++)
        colors[i] = srgb_to_linear(clamp(colors[i], 0, 1));
    return supply;
}

Supplied *supply_of_image(const DioramaImage *image, Diagnostics *diagnostics) {
    if (!image->name || !image->pixels) {
        report_error(diagnostics, NOWHERE, "an image needs a name and pixels");
        return NULL;
    }
    if (!raster_size_is_allowed((FileName){.path = image->name}, image->width, image->height,
                                LARGEST_IMAGE, 8, diagnostics))
        return NULL;
    Supplied *supply = create_supply(image->name);
    supply->width = image->width;
    supply->height = image->height;
    size_t size = (size_t)4 * image->width * image->height;
    supply->pixels = arena_copy(&supply->arena, image->pixels, size);
    supply->hash = hash_bytes(image->pixels, size) + (uint64_t)image->width;
    return supply;
}

Supplied *supplies_put(Supplies *supplies, Supplied *supply) {
    FOR_EACH (item, supplies->items) {
        Supplied *earlier = *item;
        if (strcmp(earlier->name, supply->name) == 0) {
            *item = supply;
            return earlier;
        }
    }
    ARRAY_PUSH(supplies->items, supply);
    return NULL;
}

Supplies supplies_share(const Supplies *supplies) {
    Supplies shared = {0};
    FOR_EACH (item, supplies->items) {
        (*item)->owners++;
        ARRAY_PUSH(shared.items, *item);
    }
    return shared;
}

void supplies_free(Supplies *supplies) {
    FOR_EACH (item, supplies->items)
        supply_release(*item);
    ARRAY_FREE(supplies->items);
}

const Supplied *supplies_find(const Supplies *supplies, FileName name, SupplyKind kind,
                              Diagnostics *diagnostics) {
    Suggestion suggestion = {.typed = path_supplied_name(name.path)};
    for (size_t i = 0; supplies && i < supplies->items.count; i++) {
        const Supplied *supply = supplies->items.items[i];
        if ((supply->pixels ? SUPPLIED_IMAGE : SUPPLIED_MESH) != kind)
            continue;
        if (strcmp(supply->name, suggestion.typed) == 0)
            return supply;
        suggestion_consider(&suggestion, supply->name);
    }
    report_error(diagnostics, name.where, "the program has supplied no %s \"%.80s\"%s",
                 kind == SUPPLIED_IMAGE ? "image" : "mesh", suggestion.typed,
                 did_you_mean(suggestion.best).text);
    return NULL;
}
