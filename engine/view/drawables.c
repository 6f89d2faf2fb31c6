#include "view/drawables.h"

#include "asset/motion/performance.h"
#include "base/sort.h"
#include "format/track.h"
#include "view/material_state.h"

// Splitting a mesh by facing costs memory and draws, which only many copies of a small one repay.
enum { LEAST_INSTANCES_TO_SPLIT = 32, MOST_TRIANGLES_TO_SPLIT = 4096 };

// Corners on a long, perfect curve catch the eye well before their error reaches a pixel. Levels of
// less error than this are the ones drawn more than about a dozen pixels across.
#define OBVIOUS_CURVE_ERROR 0.06f

// Any more outline than this is mostly inside the mesh, where it hides itself.
#define MOST_WINDING 8.0f

static float noticed_error(const Mesh *mesh, int level) {
    float error = mesh->levels[level].error;
    // Facets share few vertices, however shallow the edges between them, and one that takes its
    // neighbour's shade is plain to see.
    bool is_faceted = 2 * mesh->levels[0].vertex_count > mesh->levels[0].index_count;
    if (!mesh->is_round)
        return is_faceted ? 1.5f * error : error;
    return clamp(cbrtf(error * error * OBVIOUS_CURVE_ERROR * mesh->radius), error, 3 * error);
}

// Motion blur draws moving things again, as the meshes that they are.
static bool allows_outlines(const Scene *scene) {
    FOR_EACH (effect, scene->effects)
        if (effect->type == EFFECT_MOTION_BLUR && effect->schedule.enabled)
            return false;
    return true;
}

static uint32_t intern_mesh(Drawables *drawables, Map *index_of_mesh, const Mesh *mesh) {
    uint32_t index =
        map_intern(index_of_mesh, &mesh, sizeof mesh, (uint32_t)drawables->meshes.count);
    if (index == drawables->meshes.count) {
        SharedMesh shared = {
            .mesh = mesh, .outline = NO_INDEX, .lowest_alpha = mesh->figure.kind ? 0 : 1};
        FOR_EACH (color, mesh->colors)
            shared.lowest_alpha = smaller(shared.lowest_alpha, color->a);
        for (int level = 0; level < mesh->level_count; level++)
            shared.noticed_errors[level] = noticed_error(mesh, level);
        ARRAY_PUSH(drawables->meshes, shared);
        uint32_t outline = mesh->outline && allows_outlines(drawables->world->scene)
                               ? intern_mesh(drawables, index_of_mesh, mesh->outline)
                               : NO_INDEX;
        drawables->meshes.items[index].outline = outline;
    }
    return index;
}

// Materials that differ only in their name, colour or opacity get the same number.
static uint32_t intern_style(Map *index_of_style, const Look *look) {
    const Material *material = look->material;
    struct {
        Material material;
        Texture texture;
        Figure figure;
        bool has_vertex_colors;
        int deformation;
    } style;
    memset(&style, 0, sizeof style);
    style.figure = look->mesh->figure;
    style.has_vertex_colors = look->mesh->colors.count > 0;
    style.deformation = deformation_variant(look->mesh->deformation);
    memcpy(&style.material, material, sizeof *material);
    style.material.node.name = NULL;
    style.material.node.where = NOWHERE;
    if (!material_changes_beyond_color(material))
        style.material.node.tracks = NULL;
    style.material.color = VEC3(0, 0, 0);
    style.material.opacity = 0;
    style.material.texture = NULL;
    if (material->texture) {
        memcpy(&style.texture, material->texture, sizeof style.texture);
        style.texture.node.where = NOWHERE;
        memset(&style.texture.file, 0, sizeof style.texture.file);
    }
    return map_intern(index_of_style, &style, sizeof style, (uint32_t)index_of_style->count);
}

static void apply_material(Drawable *drawable, const Material *now, const SharedMesh *shared) {
    drawable->color = material_color(now, shared->mesh->colors.count > 0);
    drawable->transparent = material_is_transparent(now, shared->lowest_alpha);
    drawable->two_sided = now->two_sided;
    drawable->solid =
        !drawable->transparent && !material_has_holes(now) && !shared->mesh->deformation;
    drawable->keeps_detail = material_shows_triangles(now);
    drawable->needs_fine_normals = material_mirrors_clearly(now) && !shared->mesh->is_round;
    drawable->may_be_outline = shared->outline != NO_INDEX && !drawable->keeps_detail &&
                               !drawable->transparent && !material_uses_uv(now);
    drawable->animated = now->node.tracks;
}

// Groups are numbered style by style, so that sorting by group changes shaders least often.
// Flat meshes come last: they are mostly floors, and what stands on them hides part of them.
static void describe_looks(Drawables *drawables) {
    Map index_of_mesh = {0}, index_of_style = {0};
    SortItems order = {0}, scratch = {0};
    FOR_EACH (look, drawables->world->looks) {
        Drawable drawable = {.mesh = intern_mesh(drawables, &index_of_mesh, look->mesh)};
        apply_material(&drawable, look->material, &drawables->meshes.items[drawable.mesh]);
        if (drawables->world->pooled.objects > 0 && !material_is_set_live(look->material)) {
            drawable.needs_own_draw = material_inputs_change(look->material);
            drawable.follows_spawning = drawable.needs_own_draw || drawable.animated;
        }
        drawable.style = intern_style(&index_of_style, look);
        uint64_t flat = glms_vec3_min(box_half_size(look->mesh->bounds)) == 0;
        ARRAY_PUSH(order, (SortItem){flat << 63 | (uint64_t)drawable.style << 32 | drawable.mesh,
                                     (uint32_t)order.count});
        ARRAY_PUSH(drawables->of_look, drawable);
        drawables->adds_light |= look->material->blend == BLEND_ADD;
    }
    sort_items(&order, &scratch);
    for (uint32_t i = 1, group = 0; i < order.count; i++) {
        group += order.items[i].key != order.items[i - 1].key;
        drawables->of_look.items[order.items[i].value].group = group;
    }
    ARRAY_FREE(order);
    ARRAY_FREE(scratch);
    map_free(&index_of_mesh);
    map_free(&index_of_style);
}

// Measured on the level that it has when it is a few dozen pixels across.
static float measure_winding(SharedMesh *shared) {
    const Mesh *mesh = shared->mesh;
    int level = 0;
    while (level + 1 < mesh->level_count &&
           (mesh->levels[level + 1].error < 0.015f * mesh->radius ||
            mesh->levels[level].index_count / 3 > MOST_TRIANGLES_TO_SPLIT))
        level++;
    vec3s half_size = box_half_size(mesh->bounds);
    float of_ball = 2 * GLM_PIf * (half_size.x + half_size.y + half_size.z) / 3;
    return clamp(occluder_mean_outline(shared_mesh_occluder(shared, level)) / of_ball, 1,
                 MOST_WINDING);
}

static vec3s find_ground_color(const Drawables *drawables) {
    const World *world = drawables->world;
    if (world->terrains.count > 0)
        return glms_vec3(material_color(world->terrains.items[0].material, false));
    vec3s all = box_half_size(world->bounds);
    FOR_EACH (instance, world->instances) {
        vec3s size = box_half_size(box_transformed(world->looks.items[instance->look].mesh->bounds,
                                                   &instance->placement.transform, world->anchor));
        if (size.x * size.z > all.x * all.z / 2 &&
            !world->looks.items[instance->look].material->texture)
            return glms_vec3(drawables->of_look.items[instance->look].color);
    }
    return VEC3(NAN, NAN, NAN);
}

Drawables *drawables_create(const World *world) {
    Drawables *drawables = NEW(Drawables, 1);
    drawables->world = world;
    drawables->bvh = bvh_build(world);
    describe_looks(drawables);
    FOR_EACH (instance, world->instances)
        drawables->meshes.items[drawables->of_look.items[instance->look].mesh].instance_count++;
    FOR_EACH (shared, drawables->meshes) {
        bool common = shared->instance_count >= LEAST_INSTANCES_TO_SPLIT;
        shared->winding = shared->mesh->is_round ? 1 : 3;
        if (common && !shared->mesh->is_convex && shared->mesh->level_count > 1)
            shared->winding = measure_winding(shared);
        shared->facings = facings_build(
            shared->mesh, common && !shared->mesh->deformation ? MOST_TRIANGLES_TO_SPLIT : 0);
    }
    drawables->ground_color = find_ground_color(drawables);
    return drawables;
}

void drawables_destroy(Drawables *drawables) {
    FOR_EACH (shared, drawables->meshes) {
        facings_free(&shared->facings);
        for (int level = 0; level < MOST_MESH_LEVELS; level++)
            occluder_destroy(shared->occluders[level]);
    }
    ARRAY_FREE(drawables->meshes);
    ARRAY_FREE(drawables->of_look);
    bvh_free(&drawables->bvh);
    free(drawables);
}

Drawable drawable_at(const Drawables *drawables, uint32_t look, double time) {
    Drawable drawable = drawables->of_look.items[look];
    if (drawable.animated) {
        Material now = material_at(drawables->world->looks.items[look].material, time);
        apply_material(&drawable, &now, &drawables->meshes.items[drawable.mesh]);
    }
    return drawable;
}

const Occluder *shared_mesh_occluder(SharedMesh *shared, int level) {
    const Mesh *mesh = shared->mesh;
    const MeshLevel *range = &mesh->levels[level];
    if (!shared->occluders[level])
        shared->occluders[level] =
            occluder_create(mesh->positions.items + range->first_vertex, range->vertex_count,
                            mesh->indices.items + range->first_index, range->index_count);
    return shared->occluders[level];
}
