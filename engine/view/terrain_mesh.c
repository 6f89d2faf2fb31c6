// Walks each chunk's tree of right triangles (asset/height_tree.h), splitting those whose error
// would show. Whether a point is split depends on that point alone, and on a distance that is never
// greater for a parent than for its children, so neighbours always agree (Lindstrom and Pascucci,
// "Terrain simplification simplified", 2002).
#include "view/terrain_mesh.h"

enum { VERTICES_IN_A_BATCH = 1 << 16 };

// A new vertex starts on the edge that it splits, and has reached its true height by the time its
// error has grown by this share.
static const float MORPH_SPAN = 0.35f;
// All that depends on a split lies within this many half hypotenuses of it: a little over 1 + √2.
static const float DESCENDANT_RADIUS = 2.45f;
// A triangle with this many times the allowed error has enough descendants to repay the test.
static const float WORTH_A_HORIZON_TEST = 2;
// In allowed errors. Enough to cover the difference between two terrains along a shared edge.
static const float SKIRT_DEPTH = 4;

typedef struct {
    vec3s point;
    int x, z; // in half cells from the north-west corner, since the middles of cells are used too
    uint32_t vertex;
    unsigned outside; // a bit for each side of the frustum that it is beyond
    Elevation elevation;
} Corner;

typedef struct {
    TerrainBatch *batch;
    const TerrainSight *sight;
    const Heightmap *map;
    Horizon *horizon; // NULL if this terrain has none
    TerrainDetail detail;
    Box extent;      // of the map, on the grid
    bool has_border; // the chunk overhangs the map, or may need a skirt
    float highest;   // in the chunk
    // What the chunk's heights can add to the distance inside each side of the frustum.
    float4 least_lift, greatest_lift;
} Mesher;

static inline uint32_t add_vertex(TerrainBatch *batch, vec3s point) {
    ARRAY_PUSH(batch->vertices, point);
    return (uint32_t)batch->vertices.count - 1;
}

static inline void add_triangle(TerrainBatch *batch, TriangleKind kind, uint32_t a, uint32_t b,
                                uint32_t c) {
    ARRAY_RESIZE(batch->indices[kind], batch->indices[kind].count + 3);
    uint32_t *end = batch->indices[kind].items + batch->indices[kind].count;
    end[-3] = a, end[-2] = b, end[-1] = c;
}

// How far inside each side of the frustum a point would be at height 0.
static inline float4 inset_at_base(const Mesher *mesher, vec3s point) {
    const float4 *frustum = mesher->sight->frustum;
    return frustum[0] * point.x + frustum[2] * point.z + frustum[3];
}

static inline vec3s grid_point(const Mesher *mesher, int x, float y, int z) {
    return VEC3(0.5f * (float)x + mesher->extent.min.x, y, 0.5f * (float)z + mesher->extent.min.z);
}

// The triangles on both sides of an edge reach its middle. The second usually finds the vertex that
// the first made; if not, it makes one in the very same place.
static inline void place_corner(Mesher *mesher, Corner *corner, bool may_be_outside) {
    TerrainBatch *batch = mesher->batch;
    uint32_t hash = (uint32_t)(corner->x | corner->z << 16) * 0x9e3779b1U;
    uint32_t *recent = &batch->recent_vertices[hash / (UINT32_MAX / TERRAIN_RECENT_VERTICES + 1)];
    if (*recent >= batch->vertices.count ||
        !glms_vec3_eqv(batch->vertices.items[*recent], corner->point))
        *recent = add_vertex(batch, corner->point);
    corner->vertex = *recent;
    if (mesher->horizon)
        corner->elevation = horizon_elevation(mesher->horizon, corner->point);
    if (may_be_outside)
        corner->outside = int4_bits(
            inset_at_base(mesher, corner->point) + mesher->sight->frustum[1] * corner->point.y < 0);
}

// At most the distance from the eye to any ground within `radius` metres of a point.
static inline float least_distance(const TerrainDetail *detail, vec3s point, float radius) {
    float x = point.x - detail->eye.x, z = point.z - detail->eye.y;
    float along_ground = sqrtf(fabsf(x * (detail->xx * x + detail->xz * z) + detail->zz * z * z));
    return larger(along_ground - radius, detail->clearance);
}

// Keeps the part of a polygon where one coordinate is at most `limit`.
static int clip_polygon(vec3s *points, int count, int axis, float limit) {
    vec3s kept[5];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        vec3s from = points[i], to = points[(i + 1) % count];
        if (from.raw[axis] <= limit)
            kept[kept_count++] = from;
        // Measured from the inner end, so that both triangles along an edge find the same point.
        vec3s inner = from.raw[axis] < limit ? from : to,
              outer = from.raw[axis] < limit ? to : from;
        if (inner.raw[axis] < limit && outer.raw[axis] > limit) {
            float share = (limit - inner.raw[axis]) / (outer.raw[axis] - inner.raw[axis]);
            kept[kept_count] = glms_vec3_lerp(inner, outer, share);
            kept[kept_count++].raw[axis] = limit;
        }
    }
    memcpy(points, kept, kept_count * sizeof *kept);
    return kept_count;
}

static unsigned sides_touched(const Mesher *mesher, vec3s point) {
    const Box *extent = &mesher->extent;
    return (point.x <= extent->min.x) * SIDE_WEST | (point.x >= extent->max.x) * SIDE_EAST |
           (point.z <= extent->min.z) * SIDE_NORTH | (point.z >= extent->max.z) * SIDE_SOUTH;
}

// A skirt ends in a point at a side that nothing joins, where it would otherwise hang in view.
static uint32_t add_hem(Mesher *mesher, vec3s point) {
    if (!(sides_touched(mesher, point) & ~mesher->sight->joined_sides) &&
        mesher->detail.reach_of_error > 0)
        point.y -=
            SKIRT_DEPTH * least_distance(&mesher->detail, point, 0) / mesher->detail.reach_of_error;
    return add_vertex(mesher->batch, point);
}

// Cuts off what overhangs the map. Where the map meets another, whose edge is simplified in its own
// way, a skirt hangs down to close the gap.
static void add_border_triangle(Mesher *mesher, vec3s a, vec3s b, vec3s c) {
    TerrainBatch *batch = mesher->batch;
    vec3s points[5] = {a, b, c};
    int count = clip_polygon(points, 3, 0, mesher->extent.max.x);
    count = clip_polygon(points, count, 2, mesher->extent.max.z);
    if (count < 3)
        return;
    uint32_t first = (uint32_t)batch->vertices.count;
    for (int i = 0; i < count; i++)
        add_vertex(batch, points[i]);
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        if (i > 0 && next > 0)
            add_triangle(batch, TRIANGLES_CLIPPED, first, first + i, first + next);
        if (sides_touched(mesher, points[i]) & sides_touched(mesher, points[next]) &
            mesher->sight->joined_sides) {
            uint32_t hem = add_hem(mesher, points[i]), next_hem = add_hem(mesher, points[next]);
            add_triangle(batch, TRIANGLES_CLIPPED, first + i, hem, next_hem);
            add_triangle(batch, TRIANGLES_CLIPPED, first + i, next_hem, first + next);
        }
    }
}

static inline void add_leaf(Mesher *mesher, const Corner *a, const Corner *b, const Corner *c) {
    if (mesher->has_border && (sides_touched(mesher, a->point) | sides_touched(mesher, b->point) |
                               sides_touched(mesher, c->point))) {
        add_border_triangle(mesher, a->point, b->point, c->point);
        return;
    }
    if (a->outside & b->outside & c->outside)
        return;
    if (mesher->horizon) {
        if (horizon_hides(mesher->horizon, a->elevation, b->elevation, c->elevation))
            return;
        horizon_add(mesher->horizon, a->elevation, b->elevation, c->elevation);
    }
    // Blended triangles stay in one list, to keep their order.
    bool clipped = (a->outside | b->outside | c->outside) || mesher->sight->transparent;
    add_triangle(mesher->batch, clipped ? TRIANGLES_CLIPPED : TRIANGLES_WHOLE, a->vertex, b->vertex,
                 c->vertex);
}

// Whether the hills so far would hide the triangle even at the chunk's greatest height.
static bool is_behind_hills(const Mesher *mesher, const Corner *a, const Corner *b,
                            const Corner *c) {
    Elevation lid[3] = {a->elevation, b->elevation, c->elevation};
    const float heights[3] = {a->point.y, b->point.y, c->point.y};
    for (int i = 0; i < 3; i++)
        lid[i].slope +=
            (mesher->highest - heights[i]) * mesher->horizon->from_grid[1][1] / lid[i].depth;
    return horizon_hides(mesher->horizon, lid[0], lid[1], lid[2]);
}

// Of the two halves of a shape that is symmetric between `a` and `b`, whether to draw `a`'s first.
static inline bool comes_first(const Mesher *mesher, vec3s a, vec3s b) {
    vec2s eye = mesher->detail.eye;
    float towards_a = (2 * eye.x - a.x - b.x) * (a.x - b.x) + (2 * eye.y - a.z - b.z) * (a.z - b.z);
    return (towards_a >= 0) != mesher->sight->transparent;
}

// The middle of a cell lies on its north-west to south-east diagonal.
static inline float true_height(const Heightmap *map, int x, int z) {
    int height = heightmap_sample(map, x >> 1, z >> 1);
    return x & 1 ? 0.5f * (float)(height + heightmap_sample(map, (x >> 1) + 1, (z >> 1) + 1))
                 : (float)height;
}

static inline float split_error(const Heightmap *map, int x, int z) {
    if (x % 2 == 0)
        return height_tree_error(&map->tree, x >> 1, z >> 1);
    if (is_cut_north_west_to_south_east(x >> 1, z >> 1))
        return 0;
    int other_diagonal =
        heightmap_sample(map, (x >> 1) + 1, z >> 1) + heightmap_sample(map, x >> 1, (z >> 1) + 1);
    return fabsf(true_height(map, x, z) - 0.5f * (float)other_diagonal);
}

// A triangle whose hypotenuse runs from `a` to `b`. It is split if `reach` exceeds `distance`.
typedef struct {
    const Corner *a, *b, *apex;
    int x, z; // the middle of the hypotenuse
    float reach, distance;
} Triangle;

// The hypotenuse is twice `half_side` cells long.
static inline Triangle weigh(const Mesher *mesher, const Corner *a, const Corner *b,
                             const Corner *apex, float half_side) {
    const TerrainDetail *detail = &mesher->detail;
    int x = (a->x + b->x) >> 1, z = (a->z + b->z) >> 1;
    float error = half_side > 0.6f ? split_error(mesher->map, x, z) : 0;
    float reach = smaller(error * detail->reach_of_error, half_side * detail->reach_of_cell);
    float radius = DESCENDANT_RADIUS * half_side * detail->cell_size;
    return (Triangle){
        a, b, apex, x, z, reach, least_distance(detail, grid_point(mesher, x, 0, z), radius)};
}

static void split(Mesher *mesher, const Triangle *triangle, float half_side, bool may_be_outside);

static inline void refine(Mesher *mesher, const Triangle *triangle, float half_side,
                          bool may_be_outside) {
    if (triangle->reach > triangle->distance)
        split(mesher, triangle, half_side, may_be_outside);
    else
        add_leaf(mesher, triangle->a, triangle->b, triangle->apex);
}

static void split(Mesher *mesher, const Triangle *triangle, float half_side, bool may_be_outside) {
    const Corner *a = triangle->a, *b = triangle->b, *apex = triangle->apex;
    if (may_be_outside) {
        float4 at_a = inset_at_base(mesher, a->point), at_b = inset_at_base(mesher, b->point);
        float4 at_apex = inset_at_base(mesher, apex->point);
        if (int4_bits(float4_max(float4_max(at_a, at_b), at_apex) + mesher->greatest_lift < 0))
            return;
        may_be_outside =
            int4_bits(float4_min(float4_min(at_a, at_b), at_apex) + mesher->least_lift < 0);
    }
    if (mesher->horizon && triangle->reach > WORTH_A_HORIZON_TEST * triangle->distance &&
        is_behind_hills(mesher, a, b, apex))
        return;
    // Both halves are weighed first, so that their errors are on their way from memory meanwhile.
    Corner middle = {.x = triangle->x, .z = triangle->z};
    half_side *= (float)M_SQRT1_2;
    Triangle halves[2] = {weigh(mesher, apex, a, &middle, half_side),
                          weigh(mesher, b, apex, &middle, half_side)};

    float growth = triangle->reach / triangle->distance - 1;
    float unfinished = larger(1 - growth * (1 / MORPH_SPAN), 0);
    float height = true_height(mesher->map, middle.x, middle.z);
    height += (0.5f * (a->point.y + b->point.y) - height) * unfinished;
    middle.point = grid_point(mesher, middle.x, height, middle.z);
    place_corner(mesher, &middle, may_be_outside);

    int first = !comes_first(mesher, a->point, b->point);
    refine(mesher, &halves[first], half_side, may_be_outside);
    refine(mesher, &halves[!first], half_side, may_be_outside);
}

static void add_refined_chunk(Mesher *mesher, TerrainChunk chunk) {
    const HeightTree *tree = &mesher->map->tree;
    ChunkSummary summary = tree->chunks[chunk.row * tree->columns + chunk.column];
    float4 low = mesher->sight->frustum[1] * (float)summary.lowest;
    float4 high = mesher->sight->frustum[1] * (float)summary.highest;
    mesher->least_lift = float4_min(low, high), mesher->greatest_lift = float4_max(low, high);
    mesher->highest = summary.highest;
    mesher->has_border = false;
    Corner corners[4]; // anticlockwise from above, from the north-west
    for (int i = 0; i < 4; i++) {
        int x = 2 * tree->chunk_size * (chunk.column + (i >= 2));
        int z = 2 * tree->chunk_size * (chunk.row + (i == 1 || i == 2));
        vec3s point = grid_point(mesher, x, true_height(mesher->map, x, z), z);
        corners[i] = (Corner){.point = point, .x = x, .z = z};
        place_corner(mesher, &corners[i], true);
        mesher->has_border |= point.x > mesher->extent.max.x || point.z > mesher->extent.max.z ||
                              (sides_touched(mesher, point) & mesher->sight->joined_sides);
    }
    int first = !is_cut_north_west_to_south_east(chunk.column, chunk.row);
    if (!comes_first(mesher, corners[first + 1].point, corners[(first + 3) % 4].point))
        first += 2;
    float half_side = (float)tree->chunk_size * (float)M_SQRT1_2;
    for (int i = first; i < first + 4; i += 2) {
        Triangle half =
            weigh(mesher, &corners[(i + 2) % 4], &corners[i % 4], &corners[(i + 1) % 4], half_side);
        refine(mesher, &half, half_side, true);
    }
}

static void add_full_chunk(Mesher *mesher, TerrainChunk chunk) {
    const Heightmap *map = mesher->map;
    int size = map->tree.chunk_size, west = chunk.column * size, north = chunk.row * size;
    int east = MIN(west + size, map->width - 1), south = MIN(north + size, map->depth - 1);
    for (int z = north; z <= south; z++)
        for (int x = west; x <= east; x++) {
            vec3s point = grid_point(mesher, 2 * x, (float)heightmap_sample(map, x, z), 2 * z);
            uint32_t here = add_vertex(mesher->batch, point), above = here - (east - west + 1);
            if (x > west && z > north) {
                add_triangle(mesher->batch, TRIANGLES_CLIPPED, above - 1, here - 1, here);
                add_triangle(mesher->batch, TRIANGLES_CLIPPED, above - 1, here, above);
            }
        }
}

// Adds the sight's chunks in this strand, from `batch->next_chunk` until the batch is full.
static void add_part(TerrainBatch *batch, const TerrainSight *sight, const TerrainChunk *chunks,
                     int strand) {
    const Heightmap *map = sight->placed->heightmap;
    vec3s north_west = VEC3(-sight->anchor_x, 0, -sight->anchor_z);
    Mesher mesher = {
        .batch = batch,
        .sight = sight,
        .map = map,
        .horizon = sight == batch->horizon.sight ? &batch->horizon : NULL,
        .detail = sight->detail,
        .extent = {north_west, glms_vec3_add(north_west, VEC3(map->width - 1, 0, map->depth - 1))}};
    TerrainPart part = {.sight = sight};
    size_t first_vertex = batch->vertices.count;
    for (int kind = 0; kind < TRIANGLE_KINDS; kind++)
        part.first_index[kind] = batch->indices[kind].count;
    while (batch->next_chunk < sight->chunk_count && batch->vertices.count < VERTICES_IN_A_BATCH) {
        TerrainChunk chunk = chunks[batch->next_chunk++];
        if (chunk.strand == strand)
            (isinf(sight->detail.reach_of_error) ? add_full_chunk : add_refined_chunk)(&mesher,
                                                                                       chunk);
    }
    for (int kind = 0; kind < TRIANGLE_KINDS; kind++)
        part.index_count[kind] = batch->indices[kind].count - part.first_index[kind];
    part.vertex_count = batch->vertices.count - first_vertex;
    if (part.index_count[TRIANGLES_CLIPPED] + part.index_count[TRIANGLES_WHOLE] > 0)
        ARRAY_PUSH(batch->parts, part);
}

static void fill_batch(TerrainBatch *batch, const TerrainSelection *selection, int strand) {
    batch->vertices.count = batch->parts.count = 0;
    for (int kind = 0; kind < TRIANGLE_KINDS; kind++)
        batch->indices[kind].count = 0;
    while (batch->next_sight < selection->sights.count &&
           batch->vertices.count < VERTICES_IN_A_BATCH) {
        const TerrainSight *sight = &selection->sights.items[batch->next_sight];
        add_part(batch, sight, selection->chunks.items + sight->first_chunk, strand);
        if (batch->next_chunk == sight->chunk_count)
            batch->next_sight++, batch->next_chunk = 0;
    }
}

typedef struct {
    TerrainMesh *mesh;
    const TerrainSelection *selection;
} Build;

static void start_far_strand(void *context, size_t index, size_t worker) {
    (void)worker;
    const Build *build = context;
    TerrainBatch *batch = &build->mesh->batches[index + 1];
    const Horizon *near = &build->mesh->batches[0].horizon;
    batch->horizon.sight = NULL;
    if (near->sight)
        batch->horizon = *near;
    fill_batch(batch, build->selection, (int)index + 1);
}

void terrain_mesh_build(TerrainMesh *mesh, const TerrainSelection *selection, Workers *workers) {
    if (mesh->fingerprint == selection->fingerprint)
        return;
    mesh->fingerprint = selection->fingerprint;
    for (int strand = 0; strand < TERRAIN_STRANDS; strand++)
        mesh->batches[strand].next_sight = mesh->batches[strand].next_chunk = 0;
    Horizon *horizon = &mesh->batches[0].horizon;
    horizon->sight = NULL;
    FOR_EACH (sight, selection->sights)
        if (sight->hides_from_above && !horizon->sight)
            horizon_start(horizon, sight, &selection->view);
    fill_batch(&mesh->batches[0], selection, 0);
    workers_run(workers, TERRAIN_STRANDS - 1, start_far_strand, &(Build){mesh, selection});
}

bool terrain_mesh_next(TerrainMesh *mesh, const TerrainSelection *selection, int strand) {
    if (mesh->batches[strand].next_sight == selection->sights.count)
        return false;
    mesh->fingerprint = 0;
    fill_batch(&mesh->batches[strand], selection, strand);
    return true;
}

void terrain_mesh_occlude(TerrainMesh *mesh, Occlusion *occlusion, const View *view) {
    Horizon *horizon = &mesh->batches[0].horizon;
    if (!horizon->sight)
        return;
    for (int strand = 1; strand < TERRAIN_STRANDS; strand++)
        horizon_merge_bands(horizon, &mesh->batches[strand].horizon);
    if (!mesh->fence)
        mesh->fence = horizon_create_fence();
    horizon_occlude(horizon, mesh->fence, occlusion, view);
}

void terrain_mesh_free(TerrainMesh *mesh) {
    for (TerrainBatch *batch = mesh->batches; batch < mesh->batches + TERRAIN_STRANDS; batch++) {
        ARRAY_FREE(batch->vertices);
        ARRAY_FREE(batch->parts);
        for (int kind = 0; kind < TRIANGLE_KINDS; kind++)
            ARRAY_FREE(batch->indices[kind]);
    }
    occluder_destroy(mesh->fence);
}
