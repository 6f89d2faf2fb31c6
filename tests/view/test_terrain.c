#include "support/check.h"

#include "base/random.h"
#include "view/terrain_mesh.h"

// A rough terrain of any shape, placed at random, and a camera just above it.
typedef struct {
    Heightmap map;
    Material material;
    PlacedTerrain placed;
    Scene scene;
    World world;
    View view;
} Trial;

typedef struct {
    vec3s corners[3]; // in samples from the north-west corner
} Triangle;

typedef ARRAY(Triangle) Surface;

static Heightmap rough_map(Random *random, int width, int depth) {
    Loader loader = {assets_create(), NULL, .diagnostics = diagnostics_create()};
    HeightSource source = {.type = HEIGHTS_PERLIN + random_bits(random) % 3,
                           .resolution = MAX(width, depth)};
    const Heightmap *square = heightmap_load(&loader, &source, random_bits(random));
    Heightmap map = {.width = width, .depth = depth, .samples = NEW(uint16_t, width * depth)};
    for (int z = 0; z < depth; z++)
        memcpy(map.samples + z * width, heightmap_row(square, z), width * sizeof(uint16_t));
    map.tree = height_tree_build(&map, NULL);
    assets_destroy(loader.assets);
    diagnostics_destroy(loader.diagnostics);
    return map;
}

static mat3s random_turn(Random *random, float most_tilt) {
    mat3s turn = {GLM_MAT3_IDENTITY_INIT};
    float angles[2] = {random_between(random, -most_tilt, most_tilt), random_between(random, 0, 7)};
    for (int i = 0; i < 6; i++)
        glm_vec3_rotate(turn.raw[i % 3], angles[i / 3], i / 3 ? GLM_YUP : GLM_XUP);
    return turn;
}

static dvec3 world_point(const Trial *trial, vec3s sample) {
    vec3s size = trial->placed.size;
    return transform_point(&trial->placed.placement.transform,
                           (dvec3){(sample.x / (trial->map.width - 1.0) - 0.5) * size.x,
                                   sample.y / (double)FULL_HEIGHT * size.y,
                                   (sample.z / (trial->map.depth - 1.0) - 0.5) * size.z});
}

static vec3s surface_at(const Heightmap *map, float x, float z) {
    float height =
        heightmap_height(map, x / (map->width - 1.0) - 0.5, z / (map->depth - 1.0) - 0.5);
    return VEC3(x, height * FULL_HEIGHT, z);
}

static vec3s random_surface_point(const Heightmap *map, Random *random) {
    float x = random_between(random, 0, map->width - 1);
    return surface_at(map, x, random_between(random, 0, map->depth - 1));
}

static void start_trial(Trial *trial, uint64_t seed) {
    static const int shapes[][2] = {{257, 257}, {2, 2}, {200, 131}, {3, 300}, {66, 65}, {129, 40}};
    Random random = {seed};
    const int *shape = shapes[seed % COUNT_OF(shapes)];
    *trial = (Trial){.map = rough_map(&random, shape[0], shape[1]), .material = material_default()};
    Transform stretch = {.origin = {1e5, -300, 2e4}}, turn = {.basis = random_turn(&random, 0.5f)};
    for (int axis = 0; axis < 3; axis++)
        stretch.basis.raw[axis][axis] =
            random_between(&random, 0.5f, 2) * (random_bits(&random) % 4 ? 1 : -1);
    trial->placed = (PlacedTerrain){.placement = {transform_compose(&stretch, &turn), NO_INDEX},
                                    .heightmap = &trial->map,
                                    .size = VEC3(shape[0], 40, shape[1]),
                                    .detail = 1,
                                    .material = &trial->material};
    trial->world.scene = &trial->scene;
    trial->world.terrains.items = &trial->placed, trial->world.terrains.count = 1;
    vec3s eye = random_surface_point(&trial->map, &random);
    eye.y += random_between(&random, 2000, 40000);
    Viewpoint viewpoint = {.transform = {random_turn(&random, 0.6f), world_point(trial, eye)},
                           .fov = 60,
                           .orthographic = seed % 5 == 4 ? 150 : NAN};
    trial->view = view_from(&viewpoint, 320, 180);
    view_set_depth_range(&trial->view, 0.1f, 1e4f, INFINITY);
    trial->view.allowed_error = 0.5f;
}

static void end_trial(Trial *trial) {
    free(trial->map.samples);
    height_tree_free(&trial->map.tree);
}

// Nothing is outside the view, and with holes in it the terrain hides none of itself.
static View seeing_everything(Trial *trial) {
    trial->material.cutoff = 0.5f;
    View view = trial->view;
    for (int i = 0; i < FRUSTUM_PLANES; i++)
        view.planes[i] = VEC4(0, 0, 0, 1);
    return view;
}

static void add_triangles(Surface *surface, const TerrainBatch *batch, const TerrainSight *sight) {
    for (int kind = 0; kind < TRIANGLE_KINDS; kind++)
        for (size_t i = 0; i < batch->indices[kind].count; i++) {
            ARRAY_RESIZE(*surface, surface->count + (i % 3 == 0));
            surface->items[surface->count - 1].corners[i % 3] =
                glms_vec3_add(batch->vertices.items[batch->indices[kind].items[i]],
                              VEC3(sight->anchor_x, 0, sight->anchor_z));
        }
}

static Surface triangulate(const Trial *trial, View view) {
    TerrainSelection selection = {0};
    TerrainMesh mesh = {0};
    Surface surface = {0};
    terrain_select(&selection, &(Pose){.world = &trial->world}, &view, false);
    terrain_mesh_build(&mesh, &selection, NULL);
    for (int strand = 0; strand < TERRAIN_STRANDS; strand++)
        do
            add_triangles(&surface, &mesh.batches[strand], selection.sights.items);
        while (terrain_mesh_next(&mesh, &selection, strand));
    terrain_mesh_free(&mesh);
    terrain_selection_free(&selection);
    return surface;
}

// Positive where the three are anticlockwise from above.
static double area(vec3s a, vec3s b, vec3s c) {
    return ((double)(b.z - a.z) * (c.x - a.x) - (double)(b.x - a.x) * (c.z - a.z)) / 2;
}

static double drawn_height(Surface surface, vec3s point) {
    FOR_EACH (triangle, surface) {
        const vec3s *p = triangle->corners;
        double a = area(point, p[1], p[2]), b = area(p[0], point, p[2]),
               c = area(p[0], p[1], point);
        if (a >= 0 && b >= 0 && c >= 0 && a + b + c > 0)
            return (a * p[0].y + b * p[1].y + c * p[2].y) / (a + b + c);
    }
    return NAN;
}

// The size on screen of a difference in height at a point.
static double in_pixels(const Trial *trial, vec3s point, double other_height) {
    dvec3 here = world_point(trial, point);
    dvec3 there = world_point(trial, VEC3(point.x, (float)other_height, point.z));
    float distance = glms_vec3_norm(offset_between(trial->view.eye, here));
    return glms_vec3_norm(offset_between(here, there)) *
           view_pixels_per_metre(&trial->view, distance);
}

static bool is_outer_edge(const Heightmap *map, vec3s a, vec3s b) {
    return (a.x == b.x && (a.x == 0 || a.x == map->width - 1)) ||
           (a.z == b.z && (a.z == 0 || a.z == map->depth - 1));
}

TEST(triangles_cover_the_map_once_and_share_every_inner_edge) {
    for (uint64_t seed = 0; seed < 18; seed++) {
        Trial trial;
        start_trial(&trial, seed);
        Surface surface = triangulate(&trial, seeing_everything(&trial));
        uint64_t unmatched = 0; // each edge cancels the same one walked the other way
        double covered = 0;
        FOR_EACH (triangle, surface) {
            const vec3s *p = triangle->corners;
            assert_true(area(p[0], p[1], p[2]) >= 0);
            covered += area(p[0], p[1], p[2]);
            for (int i = 0; i < 3; i++) {
                vec3s a = p[i], b = p[(i + 1) % 3];
                uint64_t from = hash_bytes(&a, sizeof a), to = hash_bytes(&b, sizeof b);
                if (!is_outer_edge(&trial.map, a, b))
                    unmatched += hash_pair(from, to) - hash_pair(to, from);
            }
        }
        assert_int_equal(unmatched, 0);
        assert_near(covered, (trial.map.width - 1) * (trial.map.depth - 1), 0.01);
        ARRAY_FREE(surface);
        end_trial(&trial);
    }
}

TEST(what_is_in_view_is_drawn_close_to_its_true_height) {
    double squares = 0, count = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        Trial trial;
        start_trial(&trial, seed);
        trial.material.cutoff = 0.5f;
        Surface surface = triangulate(&trial, trial.view);
        Random random = {seed};
        for (int i = 0; i < 600; i++) {
            vec3s point = random_surface_point(&trial.map, &random);
            vec3s from_eye = offset_between(trial.view.eye, world_point(&trial, point));
            float pixel = 1 / view_pixels_per_metre(&trial.view, glms_vec3_norm(from_eye));
            if (!view_sees_sphere(&trial.view, from_eye, -3 * pixel))
                continue;
            double error = in_pixels(&trial, point, drawn_height(surface, point));
            assert_near(error, 0, 3);
            squares += error * error, count++;
        }
        ARRAY_FREE(surface);
        end_trial(&trial);
    }
    assert_true(count > 1000);
    assert_near(sqrt(squares / count), 0, 0.6);
}

TEST(the_finest_detail_is_the_surface_that_objects_stand_on) {
    for (uint64_t seed = 1; seed < 6; seed++)
        for (int reference = 0; reference < 2; reference++) {
            Trial trial;
            start_trial(&trial, seed);
            View view = reference ? trial.view : seeing_everything(&trial);
            view.reference = reference;
            view.height *= 1000000;
            Surface surface = triangulate(&trial, view);
            if (reference)
                assert_int_equal(surface.count, 2 * (trial.map.width - 1) * (trial.map.depth - 1));
            Random random = {seed};
            for (int i = 0; i < 40; i++) {
                vec3s point = random_surface_point(&trial.map, &random);
                assert_near(drawn_height(surface, point), point.y, 0.1);
            }
            ARRAY_FREE(surface);
            end_trial(&trial);
        }
}

TEST(the_surface_never_jumps_as_the_eye_moves) {
    Trial trial;
    start_trial(&trial, 2);
    Surface before = triangulate(&trial, seeing_everything(&trial));
    size_t changes = 0;
    for (int step = 0; step < 20; step++) {
        trial.view.eye.x += 0.02;
        Surface after = triangulate(&trial, seeing_everything(&trial));
        Map known = {0};
        FOR_EACH (triangle, before)
            for (int i = 0; i < 3; i++)
                map_intern(&known, &VEC2(triangle->corners[i].x, triangle->corners[i].z),
                           sizeof(vec2s), 0);
        FOR_EACH (triangle, after) {
            vec3s point = triangle->corners[2];
            if (map_intern(&known, &VEC2(point.x, point.z), sizeof(vec2s), 1) == 1) {
                assert_near(in_pixels(&trial, point, drawn_height(before, point)), 0, 0.1);
                changes++;
            }
        }
        map_free(&known);
        ARRAY_FREE(before);
        before = after;
    }
    assert_true(changes > 10);
    ARRAY_FREE(before);
    end_trial(&trial);
}

TEST(an_even_slope_needs_two_triangles_a_chunk) {
    Trial trial;
    start_trial(&trial, 0);
    for (int i = 0; i < 257 * 257; i++)
        trial.map.samples[i] = (uint16_t)(100 * (i % 257) + 30 * (i / 257));
    height_tree_free(&trial.map.tree);
    trial.map.tree = height_tree_build(&trial.map, NULL);
    Surface surface = triangulate(&trial, seeing_everything(&trial));
    assert_int_equal(surface.count, 2 * trial.map.tree.columns * trial.map.tree.rows);
    ARRAY_FREE(surface);
    end_trial(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_cover_the_map_once_and_share_every_inner_edge),
        cmocka_unit_test(what_is_in_view_is_drawn_close_to_its_true_height),
        cmocka_unit_test(the_finest_detail_is_the_surface_that_objects_stand_on),
        cmocka_unit_test(the_surface_never_jumps_as_the_eye_moves),
        cmocka_unit_test(an_even_slope_needs_two_triangles_a_chunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
