#include "support/check.h"

#include "base/random.h"
#include "view/light_clusters.h"

enum { LIGHT_COUNT = 24, ROOM = 1 << 19 };

static vec3s random_direction(Random *random) {
    return glms_vec3_normalize(VEC3(random_between(random, -1, 1), random_between(random, -1, 1),
                                    random_between(random, -1, 1)));
}

static View view_along(vec3s forward, int width, int height, float fov, float orthographic) {
    vec3s right = glms_vec3_normalize(glms_vec3_cross(forward, VEC3(0, 1, 0)));
    Viewpoint viewpoint = {
        .transform.basis.col = {right, glms_vec3_cross(right, forward), glms_vec3_negate(forward)},
        .fov = fov,
        .orthographic = orthographic,
    };
    View view = view_from(&viewpoint, width, height);
    view_set_depth_range(&view, view.orthographic ? 0 : 0.01f, 1e5f, INFINITY);
    return view;
}

static PosedLight lamp(vec3s position, float range, vec3s direction, float angle) {
    return (PosedLight){.type = angle < 180 ? LIGHT_SPOT : LIGHT_POINT,
                        .position = dvec3_from(position),
                        .direction = direction,
                        .range = range,
                        .cos_outer = angle < 180 ? cosf(glm_rad(angle)) : -2};
}

static bool reaches(const PosedLight *light, vec3s point) {
    vec3s offset = offset_between(light->position, dvec3_from(point));
    float distance = glms_vec3_norm(offset);
    return distance < light->range &&
           glms_vec3_dot(offset, light->direction) > distance * light->cos_outer;
}

// The list for a point, or NULL if it is out of view.
static const uint32_t *list_at(const LightClusters *clusters, const View *view, vec3s point) {
    float depth = glms_vec3_dot(point, view->forward);
    float scale = view_pixels_per_metre(view, depth);
    float x = glms_vec3_dot(point, view->right) * scale + (float)view->width / 2;
    float y = glms_vec3_dot(point, view->up) * scale + (float)view->height / 2;
    if (depth < view->near || x < 0 || y < 0 || x >= (float)view->width || y >= (float)view->height)
        return NULL;
    const ClusterGrid *grid = &clusters->grid;
    int tile = (int)y / grid->tile_size * grid->columns + (int)x / grid->tile_size;
    int cluster = tile * CLUSTER_SLICES + cluster_slice(grid, depth);
    return &clusters->entries.items[clusters->firsts.items[cluster]];
}

static bool is_listed(const LightClusters *clusters, const uint32_t *list, uint32_t light) {
    if (list == &clusters->entries.items[EMPTY_LIST])
        return false;
    while ((*list & ~LAST_IN_LIST) != light)
        if (*list++ & LAST_IN_LIST)
            return false;
    return true;
}

// Mostly near the edge of the range and of the cone, where a list is most likely to lose a light.
static vec3s point_near_edge(Random *random, const PosedLight *light) {
    vec3s aside = glms_vec3_normalize(glms_vec3_cross(random_direction(random), light->direction));
    float angle = acosf(larger(light->cos_outer, -1)) * smaller(random_between(random, 0, 2), 1);
    vec3s way = glms_vec3_muladds(aside, sinf(angle * 0.999f),
                                  glms_vec3_scale(light->direction, cosf(angle * 0.999f)));
    float distance = light->range * smaller(random_between(random, 0, 2), 0.999f);
    return glms_vec3_muladds(way, distance, offset_between((dvec3){0}, light->position));
}

TEST(no_list_loses_a_light) {
    LightClusters clusters = {.room = ROOM};
    size_t checked = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = {seed};
        float size = powf(10, random_between(&random, -1, 3));
        int width = (int)random_between(&random, 1, 500);
        int height = (int)random_between(&random, 1, 300);
        vec3s forward = random_direction(&random);
        View view = view_along(forward, width, height, random_between(&random, 5, 175),
                               seed % 3 ? NAN : size);
        PosedLight lights[LIGHT_COUNT];
        for (size_t i = 0; i < LIGHT_COUNT; i++) {
            vec3s place = glms_vec3_add(forward, random_direction(&random));
            place = glms_vec3_scale(place, size * random_between(&random, 0, 1));
            float range = size * powf(10, random_between(&random, -2, 0.3f));
            vec3s direction = i % 4 ? random_direction(&random) : forward;
            lights[i] =
                lamp(place, range, direction, i % 3 ? random_between(&random, 1, 120) : 180);
        }
        clusters.room = seed % 4 ? ROOM : 2000;
        light_clusters_build(&clusters, &view, lights, LIGHT_COUNT, NULL);
        assert_true(MAX(clusters.entries.count, clusters.firsts.count) <= clusters.room);
        for (uint32_t i = 0; i < 100 * LIGHT_COUNT; i++) {
            const PosedLight *light = &lights[i % LIGHT_COUNT];
            vec3s point = point_near_edge(&random, light);
            const uint32_t *list = list_at(&clusters, &view, point);
            if (!list || !reaches(light, point))
                continue;
            checked++;
            if (!is_listed(&clusters, list, i % LIGHT_COUNT))
                fail_msg("seed %d loses light %u", (int)seed, i % LIGHT_COUNT);
        }
    }
    assert_true(checked > 100000);
    light_clusters_free(&clusters);
}

// How many points list the light, for each that it reaches.
static double looseness(PosedLight light, float orthographic) {
    View view = view_along(VEC3(0, 0, -1), 1280, 720, 60, orthographic);
    LightClusters clusters = {.room = ROOM};
    light_clusters_build(&clusters, &view, &light, 1, NULL);
    Random random = {1};
    double listed = 0, reached = 0;
    for (int i = 0; i < 100000; i++) {
        vec3s point = offset_between((dvec3){0}, light.position);
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] += random_between(&random, -2, 2) * light.range;
        const uint32_t *list = list_at(&clusters, &view, point);
        listed += list && is_listed(&clusters, list, 0);
        reached += list && reaches(&light, point);
    }
    light_clusters_free(&clusters);
    return listed / reached;
}

TEST(clusters_fit_spheres_and_cones_closely) {
    const vec3s place = VEC3(6, 2, -20), slant = glms_vec3_normalize(VEC3(1, -2, 1));
    // A box around a sphere would give 1.9, and that sphere around this cone 15.
    assert_true(looseness(lamp(place, 5, slant, 180), NAN) < 1.45);
    assert_true(looseness(lamp(place, 5, slant, 180), 24) < 1.45);
    assert_true(looseness(lamp(place, 5, slant, 30), NAN) < 2.5);
    assert_true(looseness(lamp(place, 5, slant, 30), 24) < 2.5);
}

TEST(only_a_reference_view_lists_lights_out_of_sight) {
    View view = view_along(VEC3(0, 0, -1), 640, 360, 60, NAN);
    const PosedLight lights[] = {lamp(VEC3(0, 0, 9), 5, VEC3(0, 0, 1), 180),
                                 lamp(VEC3(0, 0, 1), 50, VEC3(0, 0, 1), 40)};
    LightClusters clusters = {.room = ROOM};
    light_clusters_build(&clusters, &view, lights, 2, NULL);
    assert_int_equal(clusters.entries.count, 1);
    view.reference = true;
    light_clusters_build(&clusters, &view, lights, 2, NULL);
    const uint32_t *list = list_at(&clusters, &view, VEC3(100, 100, -500));
    assert_true(is_listed(&clusters, list, 0) && is_listed(&clusters, list, 1));
    light_clusters_free(&clusters);
}

TEST(overlapping_lights_take_bounded_memory) {
    View view = view_along(VEC3(0, 0, -1), 3840, 2160, 60, NAN);
    PosedLight *lights = NEW(PosedLight, MOST_LIGHTS);
    Random random = {1};
    for (size_t i = 0; i < MOST_LIGHTS; i++)
        lights[i] = lamp(random_direction(&random), random_between(&random, 5, 90), view.up, 180);
    LightClusters clusters = {.room = ROOM};
    for (uint32_t count = 256; count <= MOST_LIGHTS; count *= 16) {
        light_clusters_build(&clusters, &view, lights, count, NULL);
        assert_true(clusters.entries.count <= ROOM);
        const uint32_t *list = list_at(&clusters, &view, VEC3(1, 1, -2));
        for (uint32_t i = 0; i < count; i++)
            assert_int_equal(list[i], i + 1 < count ? i : i | LAST_IN_LIST);
    }
    light_clusters_free(&clusters);
    free(lights);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_list_loses_a_light),
        cmocka_unit_test(clusters_fit_spheres_and_cones_closely),
        cmocka_unit_test(only_a_reference_view_lists_lights_out_of_sight),
        cmocka_unit_test(overlapping_lights_take_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
