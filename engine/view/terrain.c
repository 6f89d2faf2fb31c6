#include "view/terrain.h"

#include "view/material_state.h"

// The view's allowed error is a typical one, but a split is judged by the worst error beneath it,
// and shading does not depend on the triangles. A pattern on the ground shows errors more plainly.
static const float PLAIN_TOLERANCE = 3.0f, PATTERNED_TOLERANCE = 1.0f;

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

static double dot(dvec3 a, vec3s b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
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
    plan.xx = dot(dvec3_from(plan.east), plan.east);
    plan.xz = dot(dvec3_from(plan.east), plan.south);
    plan.zz = dot(dvec3_from(plan.south), plan.south);
    plan.determinant = plan.xx * plan.zz - plan.xz * plan.xz;
    return plan;
}

// The X and Z of the grid under a point of the world.
static dvec3 grid_under(const Transform *grid, const GroundPlan *plan, dvec3 point) {
    dvec3 offset = dvec3_sub(point, grid->origin);
    double east = dot(offset, plan->east), south = dot(offset, plan->south);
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

static TerrainDetail choose_detail(const TerrainSight *sight, const GroundPlan *plan, dvec3 eye,
                                   const View *view) {
    const Material *material = sight->placed->material;
    bool patterned = material->texture || material->layers.count > 0;
    float tolerance = view->allowed_error * (patterned ? PATTERNED_TOLERANCE : PLAIN_TOLERANCE);
    float pixels = 0.5f * (float)view->height / view->half_extent.y;
    float cell_size = (float)sqrt(fmax(plan->xx, plan->zz) + fabs(plan->xz));
    float rise = glms_vec3_norm(sight->axes.col[1]);
    float spread = view->orthographic ? 0 : 1; // in parallel projection, all is at distance 1
    return (TerrainDetail){
        .eye = VEC2((float)(eye.x - sight->anchor_x), (float)(eye.z - sight->anchor_z)),
        .xx = spread * (float)plan->xx,
        .xz = spread * (float)plan->xz * 2,
        .zz = spread * (float)plan->zz,
        .cell_size = cell_size,
        .reach_of_error = tolerance > 0 && !view->reference ? rise * pixels / tolerance : INFINITY,
        .reach_of_cell = cell_size * pixels / SMALLEST_HALF_SIDE_PIXELS,
    };
}

static TerrainSight look_at_terrain(const PosedTerrain *terrain, const GroundPlan *plan,
                                    const View *view) {
    const Heightmap *map = terrain->placed->heightmap;
    dvec3 eye = grid_under(&terrain->grid, plan, view->eye);
    TerrainSight sight = {.placed = terrain->placed,
                          .anchor_x = (int)fmin(fmax(eye.x, 0), map->width - 1),
                          .anchor_z = (int)fmin(fmax(eye.z, 0), map->depth - 1),
                          .axes = terrain->grid.basis};
    sight.origin = offset_between(
        view->eye, transform_point(&terrain->grid, (dvec3){sight.anchor_x, 0, sight.anchor_z}));
    const vec3s *axes = sight.axes.col;
    sight.mirrored = dot(dvec3_from(glms_vec3_cross(axes[2], axes[0])), axes[1]) < 0;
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
    HeightRange range = map->tree.ranges[row * map->tree.columns + column];
    Box on_grid = {
        VEC3(west, range.lowest, north),
        VEC3(MIN(west + size, map->width - 1), range.highest, MIN(north + size, map->depth - 1))};
    return box_transformed(on_grid, &terrain->grid, eye);
}

static int compare_chunks(const void *a, const void *b) {
    float first = ((const TerrainChunk *)a)->distance, second = ((const TerrainChunk *)b)->distance;
    return (first > second) - (first < second);
}

static int compare_sights(const void *a, const void *b) {
    const TerrainSight *first = a, *second = b;
    int order = (first->distance > second->distance) - (first->distance < second->distance);
    return order ? order : (first->placed > second->placed) - (first->placed < second->placed);
}

static void select_chunks(TerrainSelection *selection, const PosedTerrain *terrain,
                          TerrainSight *sight, const View *view) {
    const HeightTree *tree = &terrain->placed->heightmap->tree;
    float clearance = INFINITY;
    sight->first_chunk = selection->chunks.count;
    for (int row = 0; row < tree->rows; row++)
        for (int column = 0; column < tree->columns; column++) {
            Box bounds = chunk_bounds(terrain, column, row, view->eye);
            clearance = smaller(clearance, box_distance(bounds, VEC3(0, 0, 0)));
            vec3s center = box_center(bounds);
            float distance =
                view->orthographic ? glms_vec3_dot(center, view->forward) : glms_vec3_norm(center);
            if (view->reference || view_sees_box(view, bounds))
                ARRAY_PUSH(selection->chunks,
                           (TerrainChunk){column, row, sight->transparent ? -distance : distance});
        }
    sight->chunk_count = selection->chunks.count - sight->first_chunk;
    sight->detail.clearance = view->orthographic ? 1 : larger(clearance, view->near);
}

static void select_terrain(TerrainSelection *selection, const PosedTerrain *terrain,
                           const View *view, bool transparent) {
    GroundPlan plan = ground_plan(&terrain->grid);
    if (!(plan.determinant > 0) || !(view->reference || view_sees_box(view, terrain->bounds)))
        return;
    TerrainSight sight = look_at_terrain(terrain, &plan, view);
    sight.transparent = transparent;
    select_chunks(selection, terrain, &sight, view);
    if (sight.chunk_count == 0)
        return;
    TerrainChunk *chunks = selection->chunks.items + sight.first_chunk;
    qsort(chunks, sight.chunk_count, sizeof *chunks, compare_chunks);
    sight.distance = chunks[0].distance;
    sight.joined_sides = find_joined_sides(selection, terrain, view->eye);
    ARRAY_PUSH(selection->sights, sight);
}

void terrain_select(TerrainSelection *selection, Pose *pose, const View *view, bool transparent) {
    selection->sights.count = selection->chunks.count = selection->posed.count = 0;
    FOR_EACH (placed, pose->world->terrains) {
        Material material = material_at(placed->material, pose->time);
        PosedTerrain posed;
        if (material_is_transparent(&material, 1) == transparent &&
            pose_terrain(pose, placed, view->eye, &posed))
            ARRAY_PUSH(selection->posed, posed);
    }
    FOR_EACH (terrain, selection->posed)
        select_terrain(selection, terrain, view, transparent);
    if (selection->sights.count > 1)
        qsort(selection->sights.items, selection->sights.count, sizeof(TerrainSight),
              compare_sights);
}

void terrain_selection_free(TerrainSelection *selection) {
    ARRAY_FREE(selection->sights);
    ARRAY_FREE(selection->chunks);
    ARRAY_FREE(selection->posed);
}
