#include "view/terrain.h"

#include "base/random.h"
#include "view/material_state.h"
#include "view/terrain_tolerance.h"

// Triangles are not split once half of their longest side is this small.
static const float SMALLEST_HALF_SIDE_PIXELS = 0.4f;

typedef struct PosedTerrain {
    const PlacedTerrain *placed;
    Transform grid; // from the samples, counted from the north-west corner, to the world
    Box bounds;     // from the eye
} PosedTerrain;

static bool pose_terrain(Pose *pose, const PlacedTerrain *placed, dvec3 eye, PosedTerrain *posed) {
    Transform placement;
    if (!pose_placement(pose, &placed->placement, &placement))
        return false;
    vec3s size = placed->size;
    vec3s last = VEC3(placed->heightmap->width - 1, FULL_HEIGHT, placed->heightmap->depth - 1);
    Transform stretch = {.origin = {-size.x / 2, 0, -size.z / 2}};
    for (int axis = 0; axis < 3; axis++)
        stretch.basis.raw[axis][axis] = size.raw[axis] / last.raw[axis];
    *posed = (PosedTerrain){.placed = placed, .grid = transform_compose(&placement, &stretch)};
    posed->bounds = box_transformed((Box){.max = last}, &posed->grid, eye);
    return true;
}

// A grid's X and Z axes, seen along its Y axis.
typedef struct {
    vec3s east, south;
    double xx, xz, zz, determinant; // of their dot products
} GroundPlan;

static GroundPlan ground_plan(const Transform *grid) {
    const vec3s *axes = grid->basis.col;
    float length = glms_vec3_norm(axes[1]);
    vec3s up = glms_vec3_scale(axes[1], length > 0 ? 1 / length : 0);
    GroundPlan plan = {.east = glms_vec3_muladds(up, -glms_vec3_dot(up, axes[0]), axes[0]),
                       .south = glms_vec3_muladds(up, -glms_vec3_dot(up, axes[2]), axes[2])};
    plan.xx = dvec3_along(dvec3_from(plan.east), plan.east);
    plan.xz = dvec3_along(dvec3_from(plan.east), plan.south);
    plan.zz = dvec3_along(dvec3_from(plan.south), plan.south);
    plan.determinant = plan.xx * plan.zz - plan.xz * plan.xz;
    return plan;
}

// The X and Z of the grid under a point of the world.
static dvec3 grid_under(const Transform *grid, const GroundPlan *plan, dvec3 point) {
    dvec3 offset = dvec3_sub(point, grid->origin);
    double east = dvec3_along(offset, plan->east), south = dvec3_along(offset, plan->south);
    return (dvec3){(east * plan->zz - south * plan->xz) / plan->determinant, 0,
                   (south * plan->xx - east * plan->xz) / plan->determinant};
}

static dvec3 surface_point(const PosedTerrain *terrain, double x, double z) {
    const Heightmap *map = terrain->placed->heightmap;
    x = fmin(fmax(x, 0), map->width - 1), z = fmin(fmax(z, 0), map->depth - 1);
    double y = heightmap_height(map, x / (map->width - 1) - 0.5, z / (map->depth - 1) - 0.5);
    return transform_point(&terrain->grid, (dvec3){x, y * FULL_HEIGHT, z});
}

static bool is_on_surface(const PosedTerrain *terrain, dvec3 point, float slack) {
    GroundPlan plan = ground_plan(&terrain->grid);
    dvec3 under = grid_under(&terrain->grid, &plan, point);
    return glms_vec3_norm(offset_between(point, surface_point(terrain, under.x, under.z))) <= slack;
}

static unsigned find_joined_sides(const TerrainSelection *selection, const PosedTerrain *terrain,
                                  dvec3 eye) {
    const Heightmap *map = terrain->placed->heightmap;
    float slack = 1e-3f * glms_vec3_max(box_half_size(terrain->bounds));
    unsigned sides = 0;
    FOR_EACH (other, selection->posed) {
        Box near_other = {glms_vec3_subs(other->bounds.min, slack),
                          glms_vec3_adds(other->bounds.max, slack)};
        vec3s gap = glms_vec3_maxv(glms_vec3_sub(near_other.min, terrain->bounds.max),
                                   glms_vec3_sub(terrain->bounds.min, near_other.max));
        if (other == terrain || glms_vec3_max(gap) > 0)
            continue;
        // A quarter and three quarters of the way along each side.
        for (int probe = 0; probe < 8; probe++) {
            int side = probe / 2;
            double along = probe % 2 ? 0.75 : 0.25, across = side % 2;
            dvec3 point = surface_point(terrain, (side < 2 ? across : along) * (map->width - 1),
                                        (side < 2 ? along : across) * (map->depth - 1));
            if (box_distance(near_other, offset_between(eye, point)) == 0 &&
                is_on_surface(other, point, slack))
                sides |= 1U << side;
        }
    }
    return sides;
}

// Perspective enlarges the sides of the picture, so distance across the view counts for less.
static vec3s narrowed(vec3s step, const View *view) {
    return glms_vec3_muladds(view->right, -0.55f * glms_vec3_dot(view->right, step), step);
}

// All but what depends on its chunks.
static TerrainDetail choose_detail(const TerrainSight *sight, const GroundPlan *plan, dvec3 eye,
                                   const View *view) {
    float cell_size = (float)sqrt(fmax(plan->xx, plan->zz) + fabs(plan->xz));
    float spread = view->orthographic ? 0 : 1; // in parallel projection, all is at distance 1
    vec3s east = narrowed(plan->east, view), south = narrowed(plan->south, view);
    return (TerrainDetail){
        .eye = VEC2((float)(eye.x - sight->anchor_x), (float)(eye.z - sight->anchor_z)),
        .xx = spread * glms_vec3_norm2(east),
        .xz = spread * 2 * glms_vec3_dot(east, south),
        .zz = spread * glms_vec3_norm2(south),
        .cell_size = cell_size,
        .reach_of_cell = cell_size * view_pixels_at_one_metre(view) / SMALLEST_HALF_SIDE_PIXELS,
    };
}

static bool hides_from_above(const PosedTerrain *terrain, const GroundPlan *plan, dvec3 eye,
                             const View *view) {
    const Heightmap *map = terrain->placed->heightmap;
    const vec3s *axes = terrain->grid.basis.col;
    float rise = glms_vec3_norm(axes[1]);
    if (view->reference || view->orthographic || view->of_mirror ||
        material_has_holes(terrain->placed->material) || !(rise > 0) ||
        !(eye.x > 0 && eye.x < map->width - 1 && eye.z > 0 && eye.z < map->depth - 1))
        return false;
    vec3s up = glms_vec3_divs(axes[1], rise);
    float altitude =
        glms_vec3_dot(up, offset_between(surface_point(terrain, eye.x, eye.z), view->eye));
    // No ground is higher over the point under the eye than this, for each metre from it.
    double step_x = (float)map->tree.steepest_step[0] * rise + fabsf(glms_vec3_dot(up, axes[0]));
    double step_z = (float)map->tree.steepest_step[1] * rise + fabsf(glms_vec3_dot(up, axes[2]));
    double steepest = (step_x * sqrt(plan->zz) + step_z * sqrt(plan->xx)) / sqrt(plan->determinant);
    float near_corner = view->near * sqrtf(1 + glms_vec2_norm2(view->half_extent));
    return altitude > near_corner * hypot(1, steepest) &&
           fabsf(glms_vec3_dot(up, view->forward)) < 0.9f;
}

static TerrainSight look_at_terrain(const PosedTerrain *terrain, const GroundPlan *plan,
                                    const View *view, bool transparent) {
    const Heightmap *map = terrain->placed->heightmap;
    dvec3 eye = grid_under(&terrain->grid, plan, view->eye);
    TerrainSight sight = {.placed = terrain->placed,
                          .anchor_x = (int)fmin(fmax(eye.x, 0), map->width - 1),
                          .anchor_z = (int)fmin(fmax(eye.z, 0), map->depth - 1),
                          .axes = terrain->grid.basis,
                          .transparent = transparent,
                          .hides_from_above =
                              !transparent && hides_from_above(terrain, plan, eye, view)};
    sight.origin = offset_between(
        view->eye, transform_point(&terrain->grid, (dvec3){sight.anchor_x, 0, sight.anchor_z}));
    const vec3s *axes = sight.axes.col;
    sight.mirrored = dvec3_along(dvec3_from(glms_vec3_cross(axes[2], axes[0])), axes[1]) < 0;
    for (int plane = 0; plane < 4; plane++) {
        vec3s normal = glms_vec3(view->planes[plane]);
        for (int axis = 0; axis < 3; axis++)
            sight.frustum[axis][plane] = glms_vec3_dot(normal, axes[axis]);
        sight.frustum[3][plane] = glms_vec3_dot(normal, sight.origin) + view->planes[plane].w;
    }
    sight.detail = choose_detail(&sight, plan, eye, view);
    return sight;
}

static Box chunk_bounds(const PosedTerrain *terrain, int column, int row, dvec3 eye) {
    const Heightmap *map = terrain->placed->heightmap;
    int size = map->tree.chunk_size, west = column * size, north = row * size;
    ChunkSummary summary = map->tree.chunks[row * map->tree.columns + column];
    Box on_grid = {
        VEC3(west, summary.lowest, north),
        VEC3(MIN(west + size, map->width - 1), summary.highest, MIN(north + size, map->depth - 1))};
    return box_transformed(on_grid, &terrain->grid, eye);
}

static int compare_chunks(const void *a, const void *b) {
    float first = ((const TerrainChunk *)a)->order, second = ((const TerrainChunk *)b)->order;
    return (first > second) - (first < second);
}

static int compare_sights(const void *a, const void *b) {
    const TerrainSight *first = a, *second = b;
    int order = (first->order > second->order) - (first->order < second->order);
    return order ? order : (first->placed > second->placed) - (first->placed < second->placed);
}

static int choose_strand(const TerrainSight *sight, vec3s center, float order, const View *view) {
    if (sight->transparent || (sight->hides_from_above && order < 2))
        return 0;
    float depth = view->orthographic ? 1 : larger(glms_vec3_dot(center, view->forward), view->near);
    float across = 0.5f + 0.5f * glms_vec3_dot(center, view->right) / (depth * view->half_extent.x);
    return 1 + (int)(clamp(across, 0, 0.999f) * (TERRAIN_STRANDS - 1));
}

static void select_chunks(TerrainSelection *selection, const PosedTerrain *terrain,
                          TerrainSight *sight, TerrainCover *cover) {
    const HeightTree *tree = &terrain->placed->heightmap->tree;
    const View *view = &selection->view;
    float clearance = INFINITY;
    float eye_column =
        (sight->detail.eye.x + (float)sight->anchor_x) / (float)tree->chunk_size - 0.5f;
    float eye_row = (sight->detail.eye.y + (float)sight->anchor_z) / (float)tree->chunk_size - 0.5f;
    sight->first_chunk = selection->chunks.count;
    for (int row = 0; row < tree->rows; row++)
        for (int column = 0; column < tree->columns; column++) {
            Box bounds = chunk_bounds(terrain, column, row, view->eye);
            clearance = smaller(clearance, box_distance(bounds, VEC3(0, 0, 0)));
            terrain_cover_add(cover, sight, &tree->chunks[row * tree->columns + column],
                              box_center(bounds), view);
            // A ray from the eye crosses chunks in the order of their city-block distance.
            float order = view->orthographic
                              ? glms_vec3_dot(box_center(bounds), view->forward)
                              : fabsf((float)column - eye_column) + fabsf((float)row - eye_row);
            if (view->reference || view_sees_box(view, bounds))
                ARRAY_PUSH(selection->chunks,
                           (TerrainChunk){column, row,
                                          choose_strand(sight, box_center(bounds), order, view),
                                          sight->transparent ? -order : order});
        }
    sight->chunk_count = selection->chunks.count - sight->first_chunk;
    sight->detail.clearance = view->orthographic ? 1 : larger(clearance, view->near);
}

static void select_terrain(TerrainSelection *selection, const PosedTerrain *terrain,
                           bool transparent, TerrainCover *cover) {
    const View *view = &selection->view;
    GroundPlan plan = ground_plan(&terrain->grid);
    if (!(plan.determinant > 0) || !(view->reference || view_sees_box(view, terrain->bounds)))
        return;
    TerrainSight sight = look_at_terrain(terrain, &plan, view, transparent);
    select_chunks(selection, terrain, &sight, cover);
    if (sight.chunk_count == 0)
        return;

    TerrainChunk *chunks = selection->chunks.items + sight.first_chunk;
    qsort(chunks, sight.chunk_count, sizeof *chunks, compare_chunks);
    sight.order = glms_vec3_norm(box_center(terrain->bounds)) * (transparent ? -1.0f : 1.0f);
    sight.joined_sides = find_joined_sides(selection, terrain, view->eye);
    ARRAY_PUSH(selection->sights, sight);
}

static uint64_t sight_fingerprint(const TerrainSight *sight, const TerrainChunk *chunks) {
    const uint64_t parts[] = {
        (uintptr_t)sight->placed,
        (uint64_t)sight->anchor_x,
        (uint64_t)sight->anchor_z,
        sight->joined_sides,
        sight->hides_from_above,
        hash_bytes(&sight->axes, sizeof sight->axes),
        hash_bytes(&sight->origin, sizeof sight->origin),
        hash_bytes(sight->frustum, sizeof sight->frustum),
        hash_bytes(&sight->detail, sizeof sight->detail),
        hash_bytes(chunks + sight->first_chunk, sight->chunk_count * sizeof *chunks)};
    return hash_bytes(parts, sizeof parts);
}

void terrain_select(TerrainSelection *selection, Pose *pose, const View *view, bool transparent) {
    selection->view = *view;
    selection->fingerprint = 1;
    selection->sights.count = selection->chunks.count = selection->posed.count = 0;
    FOR_EACH (placed, pose->world->terrains) {
        Material now = material_at(placed->material, pose->time);
        PosedTerrain posed;
        if (material_is_transparent(&now, 1) == transparent &&
            (!view->of_light || material_casts_shadows(&now)) &&
            pose_terrain(pose, placed, view->eye, &posed))
            ARRAY_PUSH(selection->posed, posed);
    }
    TerrainCover cover = {0};
    FOR_EACH (terrain, selection->posed)
        select_terrain(selection, terrain, transparent, &cover);
    if (selection->sights.count == 0)
        return;
    qsort(selection->sights.items, selection->sights.count, sizeof(TerrainSight), compare_sights);
    GroundLight light = ground_light(pose, view);
    FOR_EACH (sight, selection->sights) {
        Material now = material_at(sight->placed->material, pose->time);
        bool every_sample = view->reference || material_shows_triangles(&now);
        float tolerance =
            every_sample ? 0 : sight->placed->detail * terrain_tolerance(cover, &now, light, view);
        float rise = glms_vec3_norm(sight->axes.col[1]) * view_pixels_at_one_metre(view);
        sight->detail.reach_of_error = tolerance > 0 ? rise / tolerance : INFINITY;
        selection->fingerprint =
            hash_pair(selection->fingerprint, sight_fingerprint(sight, selection->chunks.items));
    }
}

void terrain_selection_free(TerrainSelection *selection) {
    ARRAY_FREE(selection->sights);
    ARRAY_FREE(selection->chunks);
    ARRAY_FREE(selection->posed);
}
