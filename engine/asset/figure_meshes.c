#include "asset/figure_meshes.h"

#include "asset/model_store.h"
#include "asset/primitives.h"
#include "asset/typesetting.h"
#include "base/color.h"
#include "base/random.h"

#include <string.h>

// As sRGB bytes, which a float holds exactly.
static float packed_color(vec3s color) {
    float packed = 0;
    for (int channel = 0; channel < 3; channel++)
        packed = 256 * packed + roundf(255 * linear_to_srgb(clamp(color.raw[channel], 0, 1)));
    return packed;
}

static vec3s point_color(const Lines *lines, size_t point) {
    return lines->colors.count ? glms_vec3_mul(lines->color, lines->colors.items[point])
                               : lines->color;
}

// Each corner carries all that shaders/figures/lines.vert needs of its segment: its own end as its
// position, the other as its normal, and the point before and the last colour in its uvs.
static void add_segment(Mesh *mesh, const Lines *lines, size_t from, size_t to) {
    const vec3s ends[] = {lines->points.items[from], lines->points.items[to]};
    vec3s before = lines->points.items[from - (from > 0 && lines->style != LINES_SEGMENTS)];
    vec4s first_color = glms_vec4(point_color(lines, from), 1);
    float last_color = packed_color(point_color(lines, to));
    for (int corner = 0; corner < 4; corner++) {
        ARRAY_PUSH(mesh->positions, ends[corner / 2]);
        ARRAY_PUSH(mesh->normals, ends[1 - corner / 2]);
        ARRAY_PUSH(mesh->uvs, VEC2(before.x, before.y));
        ARRAY_PUSH(mesh->second_uvs, VEC2(before.z, last_color));
        ARRAY_PUSH(mesh->colors, first_color);
    }
}

Mesh *lines_mesh(const Lines *lines) {
    Mesh *mesh = mesh_create("lines");
    size_t count = lines->points.count, step = lines->style == LINES_SEGMENTS ? 2 : 1;
    for (size_t i = 0; i + (lines->style != LINES_LOOP) < count; i += step)
        add_segment(mesh, lines, i, (i + 1) % count);
    mesh_join_quads(mesh);
    float thickness = is_given(lines->thickness) ? lines->thickness : 0;
    mesh->figure = (Figure){FIGURE_LINES, .width = lines->width, .thickness = thickness};
    mesh->bounds = box_around(box_center(mesh->bounds),
                              glms_vec3_adds(box_half_size(mesh->bounds), thickness / 2));
    mesh->radius += thickness / 2;
    return mesh;
}

Mesh *grid_mesh(const Grid *grid) {
    Mesh *mesh = plane_mesh();
    FOR_EACH (position, mesh->positions)
        ARRAY_PUSH(mesh->colors, glms_vec4(grid->color, 1));
    mesh->figure = (Figure){FIGURE_GRID, .width = grid->width, .cells = grid->size / grid->spacing,
                            .major = grid->major, .axes = grid->axes};
    return mesh;
}

Material figure_material(void) {
    Material material = material_default();
    material.shading = SHADING_UNLIT;
    return material;
}

static void add_piece(ModelStore *store, TextPiece piece, const Material *material) {
    ARRAY_PUSH(store->meshes, piece.mesh);
    ModelPart part = {piece.mesh, material, .transform = IDENTITY_TRANSFORM};
    for (int place = 0; place < (piece.numeral.shows ? MOST_DIGITS + 1 : 1); place++) {
        piece.numeral.place = (int8_t)place;
        if (piece.numeral.shows || piece.numeral.shift != 0)
            part.numeral = arena_copy(&store->arena, &piece.numeral, sizeof piece.numeral);
        model_store_add_part(store, part);
    }
}

static void *make_figure(const Loader *loader, const void *request) {
    const Object *object = request;
    TextPieces pieces = {0};
    if (object->type != OBJECT_TEXT)
        ARRAY_PUSH(pieces,
                   (TextPiece){.mesh = object->type == OBJECT_GRID ? grid_mesh(object->grid)
                                                                   : lines_mesh(object->lines)});
    else if (!typeset(loader, object->lettering, &pieces))
        return NULL;
    ModelStore *store = model_store_create();
    Material *material = ARENA_NEW(&store->arena, Material, 1);
    *material = figure_material();
    material->two_sided = object->type == OBJECT_TEXT;
    FOR_EACH (piece, pieces)
        add_piece(store, *piece, material);
    if (pieces.count == 0)
        store->model.bounds = (Box){0};
    ARRAY_FREE(pieces);
    return store;
}

static uint64_t hash_text(const char *text) {
    return text ? hash_bytes(text, strlen(text)) : 0;
}

// The members from `first` to the end of the struct, none of them a pointer.
#define HASH_FROM(thing, first)                                                                    \
    hash_bytes(&(thing)->first,                                                                    \
               (size_t)((const char *)((thing) + 1) - (const char *)&(thing)->first))

ScaledModel figure_model(const Loader *loader, const Object *object) {
    uint64_t key[4] = {object->type};
    float size = 1;
    if (object->type == OBJECT_LINES) {
        const Lines *lines = object->lines;
        key[1] = hash_bytes(lines->points.items, lines->points.count * sizeof(vec3s));
        key[2] = hash_bytes(lines->colors.items, lines->colors.count * sizeof(vec3s));
        key[3] = HASH_FROM(lines, style);
    } else if (object->type == OBJECT_GRID) {
        key[1] = HASH_FROM(object->grid, size);
        size = object->grid->size;
    } else {
        key[1] = hash_text(object->lettering->text);
        key[2] = hash_text(object->lettering->font.path);
        key[3] = hash_pair(HASH_FROM(object->lettering, line_height),
                           lettering_placeholder(object->lettering) != NULL);
        size = object->lettering->size;
    }
    const Recipe recipe = {key,
                           sizeof key,
                           make_figure,
                           object,
                           .destroy = model_store_destroy,
                           .name = "make figure"};
    return (ScaledModel){assets_get(loader, &recipe), glms_vec3_broadcast(size)};
}
