// Directional, point and spot lights against their equations, by each way that they reach a pixel.
#include "support/picture.h"

#include "base/random.h"
#include "base/text.h"

// A white floor, seen from above at four pixels a metre. The middle pixel is over the origin.
#define SQUARE ((Shot){.width = 65, .height = 65})
#define DARK_ROOM "'ambient': 'black', 'cameras': [{'position': [0, 9, 0], 'orthographic': 16.25}]"
#define FLOOR "{'type': 'plane', 'size': [20, 20], 'material': {'color': 'white'}}"
#define PLAIN_COLORS ((const char *const[]){"red", "lime", "blue"})

typedef enum { SUN, POINT, SPOT } Kind;

typedef struct {
    Kind kind;
    int channel; // each light is red, green or blue
    vec3s position, direction;
    float intensity, range, angle, softness;
} TestLight;

static void append_light(Text *text, const TestLight *light) {
    static const char *const types[] = {"directional", "point", "spot"};
    text_append(text, "{'type': '%s', 'color': '%s', 'intensity': %.9g,", types[light->kind],
                PLAIN_COLORS[light->channel], light->intensity);
    if (light->kind != POINT)
        text_append(text, "'direction': [%.9g, %.9g, %.9g],", light->direction.x,
                    light->direction.y, light->direction.z);
    if (light->kind != SUN)
        text_append(text, "'position': [%.9g, %.9g, %.9g], 'range': %.9g,", light->position.x,
                    light->position.y, light->position.z, light->range);
    if (light->kind == SPOT)
        text_append(text, "'angle': %.9g, 'softness': %.9g", light->angle, light->softness);
    text_append(text, "},");
}

static TestLight random_light(Random *random, Kind kind) {
    TestLight light = {.kind = kind, .channel = (int)(random_bits(random) % 3)};
    for (int axis = 0; axis < 3; axis++) {
        light.position.raw[axis] = random_between(random, axis == 1 ? 0.1f : -7, axis == 1 ? 3 : 7);
        light.direction.raw[axis] = random_between(random, -1, axis == 1 ? -0.2f : 1);
    }
    light.intensity = random_between(random, 0.1f, kind == SUN ? 0.2f : 1);
    light.range = random_between(random, 2, 7);
    light.angle = random_between(random, 10, 110);
    light.softness = random_between(random, 0.1f, 1);
    return light;
}

// What one light adds to a point of a white floor with a white highlight of shininess 8.
static float by_equation(const TestLight *light, vec3s point) {
    vec3s axis = glms_vec3_normalize(light->direction), travel = axis;
    float falloff = 1;
    if (light->kind != SUN) {
        float share = glms_vec3_distance(point, light->position) / light->range;
        falloff = powf(larger(1 - share * share, 0), 2);
        travel = glms_vec3_normalize(glms_vec3_sub(point, light->position));
    }
    if (light->kind == SPOT)
        falloff *= glm_smoothstep(cosf(glm_rad(light->angle)),
                                  cosf(glm_rad(light->angle * (1 - light->softness))),
                                  glms_vec3_dot(travel, axis));
    return light->intensity * falloff * (-travel.y + powf(-travel.y, 8)); // from above, R.V = N.L
}

static void check_equations(const char *surface, float opacity, const int counts[3]) {
    Random random = {7};
    ARRAY(TestLight) lights = {0};
    Text text = {0};
    for (int kind = SPOT; kind >= SUN; kind--)
        for (int i = 0; i < counts[kind]; i++)
            ARRAY_PUSH(lights, random_light(&random, kind));
    FOR_EACH (light, lights)
        append_light(&text, light);
    Picture picture = render_scene(SQUARE,
                                   "{" DARK_ROOM ", 'lights': [%s], 'objects': [{%s, 'material': "
                                   "{'color': 'white', 'specular': 'white', 'shininess': 8,"
                                   "'opacity': %g}}]}",
                                   text.items, surface, opacity);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            vec3s point = VEC3((float)(x - 32) / 4, 0, (float)(y - 32) / 4), sum = {0};
            FOR_EACH (light, lights)
                sum.raw[light->channel] += opacity * by_equation(light, point);
            if (opacity == 1 || glms_vec3_max(sum) <= opacity) // else clamped before blending
                assert_color(picture_at(&picture, x, y), encoded(sum), 1);
        }
    ARRAY_FREE(lights);
    ARRAY_FREE(text);
}

#define PLANE "'type': 'plane', 'size': [20, 20]"

TEST(a_few_lights_follow_their_equations) {
    check_equations(PLANE, 1, (int[]){[SUN] = 2, [POINT] = 2, [SPOT] = 2});
}

TEST(many_lights_follow_their_equations) {
    check_equations(PLANE, 1, (int[]){[SUN] = 12, [POINT] = 0, [SPOT] = 0});
    check_equations(PLANE, 1, (int[]){[SUN] = 0, [POINT] = 20, [SPOT] = 0});
    check_equations(PLANE, 1, (int[]){[SUN] = 10, [POINT] = 10, [SPOT] = 20});
}

TEST(glass_and_terrain_are_lit_alike) {
    const int counts[] = {[SUN] = 0, [POINT] = 8, [SPOT] = 8};
    check_equations(PLANE, 0.5f, counts);
    scratch_png("level.png", 2, 2, 1, (uint8_t[4]){0});
    check_equations("'type': 'terrain', 'heightmap': 'level.png', 'size': [20, 1, 20]", 1, counts);
}

TEST(every_pool_of_light_is_lit) {
    const int grids[][2] = {{3, 3}, {20, 10}};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        Picture picture = render_scene(
            SQUARE,
            "{" DARK_ROOM ", 'lights': [], 'objects': [" FLOOR
            ", {'position': [-7, 0.1, -7], 'repeat': "
            "{'count': [%d, 1, %d], 'step': [0.75, 0, 0.75]}, 'lights': [{'type': 'point', "
            "'range': 0.2}]}]}",
            grids[i][0], grids[i][1]);
        for (int x = 0; x < 3 * grids[i][0]; x++)
            for (int y = 0; y < 3 * grids[i][1]; y++) {
                float lit = x % 3 == 0 && y % 3 == 0 ? 0.75f * 0.75f : 0;
                assert_color(picture_at(&picture, 4 + x, 4 + y), encoded(VEC3(lit, lit, lit)), 1);
            }
    }
}

// `count` lights of one kind above the origin, which share an intensity of `total`.
static vec3s under_lights(const char *keys, int count, double total, const char *material) {
    Picture picture = render_scene(
        (Shot){.width = 1, .height = 1},
        "{" DARK_ROOM ", 'lights': [], 'objects': [{" PLANE ", 'material': {%s}}, {'position': "
        "[0, 1, 0], 'repeat': {'ring': %d}, 'lights': [{%s, 'intensity': %g}]}]}",
        material, count, keys, total / count);
    return picture_at(&picture, 0, 0);
}

TEST(emission_is_added_once) {
    for (int count = 1; count <= 10; count += 9)
        assert_color(under_lights("'type': 'point', 'range': 2", count, 1,
                                  "'color': 'red', 'emissive': 'lime', 'emissive_intensity': 0.1"),
                     encoded(VEC3(0.75f * 0.75f, 0.1f, 0)), 1);
}

// Lamps are summed after suns, so the last lamp is the one that a cut-off loop would lose.
TEST(the_most_lights_allowed_all_reach_one_surface) {
    Picture picture = render_scene(
        (Shot){.width = 1, .height = 1},
        "{" DARK_ROOM ", 'lights': [], 'objects': [" FLOOR ", {'position': [0, 1, 0], 'repeat': "
        "{'count': [65535, 1, 1], 'step': [0, 0, 0]}, 'lights': [{'type': 'point', 'range': 2, "
        "'color': 'red', 'intensity': 1e-5}]}, {'position': [0, 1, 0], 'lights': [{'type': "
        "'point', 'range': 2, 'color': 'lime'}]}]}");
    assert_color(picture_at(&picture, 0, 0), encoded(VEC3(0.65535f * 0.5625f, 0.5625f, 0)), 1);
}

// NaN would come out black, or spoil the ambient light.
TEST(extreme_lights_leave_a_number_in_every_pixel) {
    const struct {
        const char *keys;
        float green;
    } cases[] = {
        {"'type': 'point', 'position': [0, -1, 0], 'range': 0.1", 0},
        {"'type': 'spot', 'position': [0, -1, 0], 'direction': [1, 0, 0], 'range': 0.1", 0},
        {"'type': 'point', 'range': 1e-30", 0},
        {"'type': 'point', 'range': {'keys': [[0, 1e-37], [1, 5]]}", 0},
        {"'type': 'point', 'range': 1e9", 1},
        {"'type': 'spot', 'softness': 0, 'angle': 1", 1},
        {"'type': 'spot', 'softness': 0, 'direction': [1, 0, 0]", 0},
        {"'type': 'spot', 'angle': 180, 'direction': [1, 0, 0]", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (int count = 1; count <= 5; count += 4) {
            vec3s color =
                under_lights(cases[i].keys, count, 1e9, "'color': 'lime', 'emissive': 'red'");
            assert_color(color, VEC3(255, color.y, 0), 0);
            if (i >= 2) // a light on the surface has no direction, so any brightness will do
                assert_near(color.y, 255 * cases[i].green, 0);
        }
}

TEST(a_light_that_is_off_adds_nothing) {
    for (int count = 1; count <= 9; count += 8) {
        const char *white = "'color': 'white'";
        const vec3s black = {0};
        assert_color(under_lights("'type': 'spot', 'during': [1, 2]", count, 1, white), black, 0);
        assert_color(under_lights("'type': 'directional', 'during': [1, 2]", count, 1, white),
                     black, 0);
    }
}

// The objects never meet, so the order of drawing cannot matter.
TEST(lists_give_the_picture_that_testing_every_light_gives) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = {seed};
        Text lights = {0};
        for (int i = 0; i < 60; i++) {
            TestLight light = random_light(&random, i % 2 ? POINT : SPOT);
            light.range *= i % 30 ? 0.5f : 20;
            light.intensity *= i % 30 ? 4 : 0.1f;
            append_light(&lights, &light);
        }
        float x = random_between(&random, -9, 9), y = random_between(&random, 0.2f, 5);
        Picture pictures[2];
        for (int reference = 0; reference < 2; reference++)
            pictures[reference] = render_scene(
                (Shot){.width = 150, .height = 100, .reference = reference},
                "{'ambient': 'black', 'quality': {'antialias': 'none'}, 'lights': [%s], 'cameras': "
                "[{'position': [%g, %g, 6], '%s': %d}], 'objects': [" FLOOR ", {'type': 'box', "
                "'position': [-6, 1, -6], 'repeat': {'count': [4, 1, 4], 'step': [4, 0, 3]}}]}",
                lights.items, x, y, seed % 3 ? "fov" : "orthographic",
                10 + 9 * (int)(seed % 3 ? seed : 0));
        assert_int_equal(count_differing_pixels(&pictures[0], &pictures[1], 0), 0);
        Picture unlit = render_scene((Shot){.width = 150, .height = 100}, "{}");
        assert_true(count_differing_pixels(&pictures[0], &unlit, 20) > 500);
        ARRAY_FREE(lights);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_lights_follow_their_equations),
        cmocka_unit_test(many_lights_follow_their_equations),
        cmocka_unit_test(glass_and_terrain_are_lit_alike),
        cmocka_unit_test(every_pool_of_light_is_lit),
        cmocka_unit_test(emission_is_added_once),
        cmocka_unit_test(the_most_lights_allowed_all_reach_one_surface),
        cmocka_unit_test(extreme_lights_leave_a_number_in_every_pixel),
        cmocka_unit_test(a_light_that_is_off_adds_nothing),
        cmocka_unit_test(lists_give_the_picture_that_testing_every_light_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
