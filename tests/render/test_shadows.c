#include "support/picture.h"

#include "base/color.h"
#include "support/scene_text.h"

#include <string.h>

// From above, 8 metres across at 16 pixels a metre. White ground gives ambient plus sun.
#define ABOVE "'cameras': [{'position': [0, 30, 0], 'orthographic': 8}], 'ambient': 'black', "
#define GROUND "{'type': 'plane', 'size': [40, 40], 'material': {'color': 'white'}}"
// It falls at 45 degrees towards +X, so a shadow lies as far east as its caster is high.
#define SLANTED "{'type': 'directional', 'direction': [1, -1, 0], 'shadows': true"

enum { SIDE = 128, PIXELS_PER_METRE = 16 };
static const Shot SQUARE = {.width = SIDE, .height = SIDE};

static vec3s ground_at(const Picture *picture, float x, float z) {
    float scale = (float)picture->height / 8;
    return picture_at(picture, (int)((x + 4) * scale), (int)((z + 4) * scale));
}

static vec3s grey(float linear) {
    return encoded(VEC3(linear, linear, linear));
}

static float linear_at(const Picture *picture, int x, int y) {
    return srgb_to_linear(picture_at(picture, x, y).r / 255);
}

// How many metres of the middle row, from `from` to `to`, the slanted sun does not reach.
static float shaded_length(const Picture *picture, float from, float to) {
    float scale = (float)picture->height / 8, pixels = 0;
    for (int x = (int)((from + 4) * scale); x < (int)((to + 4) * scale); x++)
        pixels += 1 - linear_at(picture, x, picture->height / 2) / sqrtf(0.5f);
    return pixels / scale;
}

TEST(a_sun_shadow_starts_at_its_caster_and_ends_where_the_rays_say) {
    Picture picture =
        render_scene(SQUARE, "{" ABOVE "'lights': [" SLANTED "}], 'objects': [" GROUND
                             ", {'type': 'box', 'size': [1, 2, 1], 'position': [-0.5, 1, 0]}]}");
    assert_color(ground_at(&picture, 0.01f, 0), grey(0), 0);
    assert_near(shaded_length(&picture, 0, 4), 2, 0.04);
    assert_color(ground_at(&picture, 1, 0.4f), grey(0), 0);
    assert_color(ground_at(&picture, 1, 0.6f), grey(sqrtf(0.5f)), 1);
}

TEST(a_shadow_keeps_the_ambient_and_the_other_lights) {
    Picture picture = render_scene(
        (Shot){.width = SIDE, .height = SIDE, .setting = "ambient=[0, 0, 0.5]"},
        "{" ABOVE "'lights': [{'type': 'directional', 'color': 'lime', 'intensity': 0.25}, " SLANTED
        ", 'color': 'red'}], 'objects': [" GROUND ", {'type': 'box', 'position': [0, 2, 0]}]}");
    assert_color(ground_at(&picture, 2, 0), encoded(VEC3(0, 0.25f, srgb_to_linear(0.5f))), 1);
    assert_color(ground_at(&picture, -2, 0),
                 encoded(VEC3(sqrtf(0.5f), 0.25f, srgb_to_linear(0.5f))), 1);
}

// A lamp 4 up and a plate 2 up: the shadow is the plate at twice the size, about the lamp's foot.
TEST(lamps_cast_enlarged_shadows_however_many_there_are) {
    static const char *const kinds[] = {"'type': 'point'",
                                        "'type': 'spot', 'angle': 54, 'softness': 0",
                                        "'type': 'spot', 'angle': 80, 'softness': 0"};
    static const char *const others[] = {
        "", "",
        ", {'position': [99, 1, 0], 'repeat': {'ring': 15}, 'lights': [{'type': 'spot', "
        "'shadows': true}, {'type': 'point'}]}"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Picture picture =
            render_scene(SQUARE,
                         "{" ABOVE "'lights': [{%s, 'position': [0, 4, 0], 'range': 20, 'shadows': "
                         "true}], 'objects': [" GROUND
                         ", {'type': 'plane', 'size': [0.5, 0.5], 'position': [1.25, 2, -0.5]}%s]}",
                         kinds[i], others[i]);
        assert_color(ground_at(&picture, 2.1f, -0.6f), grey(0), 0);
        assert_color(ground_at(&picture, 2.9f, -1.4f), grey(0), 0);
        const vec2s lit[] = {VEC2(1.9f, -1), VEC2(3.1f, -1), VEC2(2.5f, -0.4f), VEC2(2.5f, -1.6f)};
        for (size_t j = 0; j < COUNT_OF(lit); j++) {
            float squared = glms_vec2_norm2(lit[j]) + 16;
            assert_color(ground_at(&picture, lit[j].x, lit[j].y),
                         grey(powf(1 - squared / 400, 2) * 4 / sqrtf(squared)), 2);
        }
    }
}

// Balls all around a lamp in a room; each wall's shadow lies on the line through lamp and ball.
TEST(a_point_light_casts_in_every_direction) {
    for (int face = 0; face < 6; face++) {
        vec3s ray = VEC3(0.3f, 0.45f, 0.15f), eye;
        ray.raw[face % 3] = face < 3 ? 1 : -1;
        eye = glms_vec3_scale(ray, 1.5f);
        Picture picture = render_scene(
            (Shot){0},
            "{'ambient': 'black', 'lights': [{'type': 'point', 'range': 99, 'shadows': true}], "
            "'cameras': [{'position': [%f, %f, %f], 'target': [%f, %f, %f], 'fov': 90}], "
            "'objects': ["
            "{'type': 'box', 'size': [6, 6, 6], 'material': {'two_sided': true}}, "
            "{'type': 'sphere', 'radius': 0.1, 'position': [%f, %f, %f]}]}",
            eye.x, eye.y, eye.z, 3 * ray.x, 3 * ray.y, 3 * ray.z, ray.x, ray.y, ray.z);
        assert_color(picture_at(&picture, 32, 32), grey(0), 0);
        assert_true(picture_at(&picture, 44, 32).r > 100 && picture_at(&picture, 32, 20).r > 100);
    }
}

// The share of a disk that shows past a straight edge, `offset` radii from its middle.
static float disk_share(float offset) {
    float x = clamp(offset, -1, 1);
    return 0.5f + (asinf(x) + x * sqrtf(1 - x * x)) / GLM_PIf;
}

TEST(a_penumbra_is_the_sun_seen_past_an_edge) {
    for (int height = 1; height <= 3; height += 2) {
        // The plate's eastern edge throws its shadow at X = 0.
        Picture picture = render_scene(
            (Shot){.width = 256, .height = 256},
            "{" ABOVE "'lights': [" SLANTED ", 'shadow_softness': 2.5}], 'objects': [" GROUND
            ", {'type': 'plane', 'size': [8, 8], 'position': [%d, %d, 0]}]}",
            -4 - height, height);
        float radius = 2 * (float)height * tanf(glm_rad(2.5f)); // each slant stretches by root 2
        // The sum of share * (1 - share) measures a penumbra's width wherever it lies.
        float width = 0, expected = 0;
        for (int x = 112; x < 144; x++) {
            float share = linear_at(&picture, x, 128) / sqrtf(0.5f);
            float ideal = disk_share(((float)x - 127.5f) / 32 / radius);
            width += share * (1 - share);
            expected += ideal * (1 - ideal);
        }
        assert_near(width / expected, 1, 0.15);
        assert_near(shaded_length(&picture, -0.5f, 1), 0.5, 0.06);
    }
}

TEST(a_lamps_penumbra_follows_its_radius) {
    Picture picture = render_scene(
        SQUARE, "{" ABOVE
                "'lights': [{'type': 'point', 'position': [0, 4, 0], 'range': 999, 'shadows': true,"
                "'shadow_softness': 0.25}], 'objects': [" GROUND
                ", {'type': 'plane', 'size': [8, 8], 'position': [-4, 2, 0]}]}");
    // Halfway to the lamp, an edge makes a penumbra as wide as the lamp.
    for (int x = 64; x < 72; x++)
        assert_near(linear_at(&picture, x, 64),
                    disk_share(((float)x - 63.5f) / PIXELS_PER_METRE / 0.25f), 0.06);
}

TEST(lone_shapes_do_not_shade_themselves) {
    static const char *const shapes[] = {
        "'type': 'sphere', 'radius': 2",
        "'type': 'box', 'size': [3, 3, 3], 'rotation': [20, 30, 10]",
        "'type': 'plane', 'size': [30, 30], 'rotation': [0, 0, -35]"};
    static const char *const lights[] = {
        "'type': 'directional', 'direction': [1, -1, -0.2]",
        "'type': 'point', 'position': [-5, 5, 1], 'range': 50, 'shadow_softness': 0.3"};
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(lights); i++) {
        Picture pictures[2];
        for (int on = 0; on < 2; on++)
            pictures[on] = render_scene(SQUARE,
                                        "{'cameras': [{'position': [0, 3, 5]}], 'objects': [{%s}], "
                                        "'lights': [{%s, 'shadows': %s}]}",
                                        shapes[i / 2], lights[i % 2], on ? "true" : "false");
        assert_int_equal(count_differing_pixels(&pictures[0], &pictures[1], 3), 0);
    }
}

TEST(a_pillar_behind_the_camera_casts_into_view) {
    for (int power = -2; power <= 4; power += 3) {
        double scale = pow(10, power);
        Picture picture = render_scene(
            SQUARE,
            "{'ambient': 'black', 'lights': [{'type': 'directional', 'direction': [0, -1, -2], "
            "'shadows': true}],"
            "'cameras': [{'position': [0, %f, %f]}], 'objects': [{'scale': %f, 'children': [" GROUND
            ", {'type': 'box', 'size': [1, 10, 1], 'position': [0, 5, 8]}]}]}",
            3 * scale, 4 * scale, scale);
        assert_int_equal(picture.counters.objects_drawn, 1);
        assert_color(picture_at(&picture, 64, 64), grey(0), 0);
        assert_color(picture_at(&picture, 84, 64), grey(1 / sqrtf(5)), 1);
    }
}

TEST(what_casts_depends_on_the_material) {
    static const struct {
        const char *material;
        bool casts;
    } cases[] = {
        {"'opacity': 0.7", true},          {"'opacity': 0.3", false},
        {"'shading': 'unlit'", true},      {"'blend': 'add'", false},
        {"'casts_shadows': false", false}, {"'opacity': 0.6, 'cutoff': 0.7", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        // The plane faces away from the sun.
        Picture picture = render_scene(SQUARE,
                                       "{" ABOVE "'lights': [" SLANTED "}], 'objects': [" GROUND
                                       ", {'type': 'plane', 'position': [0, 2, 0], 'rotation': "
                                       "[180, 0, 0], 'material': {%s}}]}",
                                       cases[i].material);
        assert_color(ground_at(&picture, 2, 0), grey(cases[i].casts ? 0 : sqrtf(0.5f)), 1);
    }
}

TEST(a_cut_out_casts_its_holes) {
    static const uint8_t solid_then_clear[] = {255, 255, 255, 255, 255, 255, 255, 0};
    scratch_png("half.png", 2, 1, 4, solid_then_clear);
    Picture picture = render_scene(
        SQUARE,
        "{" ABOVE "'lights': [" SLANTED "}], 'objects': [" GROUND
        ", {'type': 'plane', 'size': [2, 2], 'position': [-1, 3, 0], 'material': {'cutoff': 0.5, "
        "'texture': {'file': 'half.png', 'filter': 'nearest'}}}]}");
    assert_near(shaded_length(&picture, 0.5f, 2), 1, 0.05);
    assert_near(shaded_length(&picture, 2, 3.5f), 0, 0.05);
}

TEST(gouraud_ground_shows_a_shadow_between_its_vertices) {
    Picture picture = render_scene((Shot){.setting = "objects.0.material.shading=gouraud"},
                                   "{" ABOVE "'lights': [" SLANTED "}], 'objects': [" GROUND
                                   ", {'type': 'box', 'position': [0, 2, 0]}]}");
    assert_color(ground_at(&picture, 2, 0), grey(0), 0);
    assert_color(ground_at(&picture, -2, 0), grey(sqrtf(0.5f)), 1);
}

TEST(a_bulb_or_a_painted_sky_does_not_put_out_the_light) {
    static const char *const materials[] = {"'shading': 'unlit'", "'emissive': 'white'",
                                            "'color': 'white'"};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        Picture picture = render_scene(
            SQUARE,
            "{" ABOVE "'lights': [], 'objects': [" GROUND
            ", {'type': 'sphere', 'radius': 0.2, 'position': [0, 2, 0], 'material': {%s}, "
            "'lights': [{'type': 'point', 'range': 999, 'shadows': true}]}]}",
            materials[i]);
        assert_color(ground_at(&picture, 2, 0), grey(i < 2 ? sqrtf(0.5f) : 0), 2);
    }
    Picture picture = render_scene(SQUARE, "{" ABOVE "'lights': [" SLANTED "}], 'objects': [" GROUND
                                           ", {'type': 'sphere', 'radius': 99, 'material': "
                                           "{'shading': 'unlit', 'two_sided': true}}]}");
    assert_color(ground_at(&picture, 2, 0), grey(sqrtf(0.5f)), 1);
}

// The camera slides by whole pixels, far enough for its cascade to move, over a large world.
TEST(edges_stay_as_they_are_while_the_camera_moves) {
    Picture pictures[2];
    const int shift = 29;
    for (int i = 0; i < 2; i++) {
        double x = (double)(i * shift) / PIXELS_PER_METRE;
        pictures[i] = render_scene(
            SQUARE,
            "{'cameras': [{'position': [%f, 30, 0], 'target': [%f, 0, 0], 'orthographic': 8}], "
            "'lights': [{'type': "
            "'directional', 'direction': [1, -1, 0.3], 'shadows': true}], 'objects': [" GROUND
            ", {'type': 'torus', 'scale': 4, 'position': [-9, 10, -3]}, {'type': 'box', "
            "'position': [300, 9, 200]}]}",
            x, x);
    }
    int on_edges = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE - shift; x++) {
            vec3s first = picture_at(&pictures[0], x + shift, y);
            assert_color(picture_at(&pictures[1], x, y), first, 2);
            on_edges += first.r > 100 && first.r < 200;
        }
    assert_true(on_edges > 50);
}

// A wall's shadow runs from the camera's feet to the horizon, through every cascade.
TEST(cascades_leave_no_gap) {
    Picture picture = render_scene((Shot){.width = 64, .height = 256},
                                   "{'ambient': 'black', 'background': 'black', 'lights': [" SLANTED
                                   "}], 'cameras': [{'position': [0, 1, 0], 'target': [0, 0, -3]}],"
                                   "'objects': [{'type': 'plane', 'size': [900, 900]}, {'type': "
                                   "'box', 'size': [1, 200, 2000], 'position': [-100, 100, 0]}]}");
    for (int y = 0; y < 256; y++)
        assert_color(picture_at(&picture, 32, y), grey(0), 0);
}

static const char LIVELY[] =
    "{`cameras`: [{`position`: {`keys`: [[1, [0, 3, 9]], [2, [9, 2, 1]]]}}], `lights`: ["
    "{`type`: `directional`, `direction`: [1, -1, 0], `shadows`: true, `shadow_softness`: 1}, "
    "{`type`: `spot`, `position`: [0, 6, 0], `shadows`: true, `during`: [0, 0.7], `every`: 1}], "
    "`objects`: [{`type`: `plane`, `size`: [40, 40]}, {`type`: `sphere`, `position`: [-9, 0.5, "
    "-9], "
    "`repeat`: {`count`: [7, 1, 7], `step`: [3, 0, 3]}}, {`type`: `box`, `during`: [0.2, 2.2], "
    "`position`: {`keys`: [[0, [-3, 2, 0]], [2, [3, 2, 0]]]}}]}";

static size_t shadow_draws(const Picture *picture) {
    assert_string_equal(picture->counters.passes[0].name, "shadows");
    return picture->counters.passes[0].draw_calls;
}

TEST(a_frame_is_the_same_played_or_reached_directly) {
    static const double times[] = {0, 0.3, 0.5, 0.8, 1.1, 1.5, 2.1, 2.3, 2.4};
    Picture played[COUNT_OF(times)];
    OpenScene open = open_scene_file(scratch_scene("lively.json", LIVELY), NULL);
    for (size_t i = 0; i < COUNT_OF(times); i++)
        played[i] =
            render_open_scene((Shot){.time = times[i], .width = SIDE, .height = SIDE}, open);
    close_scene(open);
    for (size_t i = 2; i < COUNT_OF(times); i++) {
        Picture direct = render_file((Shot){.time = times[i], .width = SIDE, .height = SIDE},
                                     scratch_path("lively.json"));
        assert_int_equal(count_differing_pixels(&played[i], &direct, 0), 0);
    }
    // With the camera still, only the box is drawn again; once that has gone, nothing is.
    assert_true(played[2].counters.passes[0].triangles <= 12 * 9);
    assert_true(shadow_draws(&played[2]) > 0);
    assert_int_equal(shadow_draws(&played[COUNT_OF(times) - 1]), 0);
}

TEST(a_forest_on_hills_stays_within_the_picture_gate) {
    Picture pictures[2];
    for (int i = 0; i < 2; i++)
        pictures[i] = render_scene((Shot){.width = 480, .height = 270, .reference = i},
                                   "{'lights': [{'type': 'directional', 'direction': [1, -0.5, "
                                   "0.3], 'shadows': true}], 'cameras': [{'on': 'hills', "
                                   "'position': [0, 12, 60]}], 'objects': [{'name': 'hills', "
                                   "'type': 'terrain', 'size': [200, 25, 200], "
                                   "'heightmap': {'type': 'perlin', 'resolution': 129}}, {'type': "
                                   "'cone', 'height': 5, 'radius': 1, "
                                   "'on': 'hills', 'position': [0, 2, 0], 'scatter': {'count': "
                                   "200, 'area': [150, 150]}}]}");
    assert_same_picture(&pictures[0], &pictures[1]);
}

// A cliff 2 high along X = -1, between level ground on both sides.
static void write_cliff(void) {
    uint8_t heights[2][161];
    for (int x = 0; x <= 160; x++)
        heights[0][x] = heights[1][x] = x <= 60 ? 255 : 0;
    scratch_png("cliff.png", 161, 2, 1, heights[0]);
}

TEST(terrain_casts_the_same_shadow_live_or_baked) {
    write_cliff();
    for (int i = 0; i < 3; i++) {
        Picture picture =
            render_scene(SQUARE,
                         "{" ABOVE "'lights': [{'type': 'directional', 'direction': [1, -1, 0], "
                         "'shadows': %s}], 'objects': [{'type': 'terrain', "
                         "'heightmap': 'cliff.png', 'size': [8, 2, 8], 'baked': %s, 'material': "
                         "{'color': 'white'}}]}",
                         i == 1 ? "false" : "true", i == 0 ? "false" : "true");
        assert_near(shaded_length(&picture, -0.5f, 4), 1.5, 1.5 / PIXELS_PER_METRE);
        assert_color(ground_at(&picture, -2, 0), grey(sqrtf(0.5f)), 1);
    }
}

TEST(baking_dims_the_ambient_light_beside_a_cliff) {
    write_cliff();
    Picture picture = render_scene(
        (Shot){.width = SIDE, .height = SIDE, .setting = "ambient=white"},
        "{" ABOVE "'lights': [], 'objects': [{'type': 'terrain', 'heightmap': 'cliff.png', "
        "'size': [8, 2, 8], 'baked': true, 'material': {'color': 'white'}}]}");
    assert_color(ground_at(&picture, -2, 0), grey(1), 1);
    // The view factor of an endless wall whose top is at 45 degrees: (1 + cos 45) / 2.
    assert_color(ground_at(&picture, 1, 0), grey(0.5f + sqrtf(0.125f)), 3);
}

// A wall stands in the water, with a plate that shades its upper half.
TEST(water_mirrors_a_shadow) {
    Picture pictures[2];
    for (int on = 0; on < 2; on++)
        pictures[on] =
            render_scene(SQUARE,
                         "{'ambient': 'black', 'cameras': [{'position': [0, 0.5, 12], 'target': "
                         "[0, 0.5, 0]}], 'lights': [{'type': 'directional', "
                         "'direction': [0, -1, -1], 'shadows': %s}], 'objects': [{'type': 'water', "
                         "'size': [40, 40]}, "
                         "{'type': 'box', 'size': [20, 6, 1], 'position': [0, 3, -0.5]}, "
                         "{'type': 'plane', 'size': [10, 3], 'position': [5, 6, 1.5]}]}",
                         on ? "true" : "false");
    // Mirrored, a height of 4.5 is 5 below the eye and 12 away: 46 pixels under the middle.
    assert_true(linear_at(&pictures[1], 96, 110) < 0.5f * linear_at(&pictures[0], 96, 110));
    assert_color(picture_at(&pictures[1], 32, 110), picture_at(&pictures[0], 32, 110), 1);
}

TEST(odd_lights_leave_open_ground_lit) {
    static const char *const lights[] = {
        "'type': 'directional'",
        "'type': 'directional', 'shadow_softness': 1e9",
        "'type': 'point', 'position': [-3, 9, 0], 'range': 1e9",
        "'type': 'point', 'position': [-3, 9, 0], 'range': 1e9, 'shadow_softness': 1e9",
        "'type': 'spot', 'position': [-3, 9e3, 0], 'range': 1e9, 'angle': 0.5",
    };
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        Picture picture =
            render_scene((Shot){0},
                         "{" ABOVE "'lights': [{'type': 'directional', 'shadows': true, 'during': "
                         "[5, 6]}, {%s, 'shadows': true}], "
                         "'objects': [" GROUND ", {'type': 'box', 'position': [3, 1, 0]}]}",
                         lights[i]);
        assert_color(ground_at(&picture, -3, 0), grey(1), 1);
    }
}

TEST(too_many_lights_with_shadows_are_refused) {
    DioramaReport *report = diorama_report_create();
    DioramaSource source = {.path = scratch_scene("many.json",
                                                  "{`objects`: [{`repeat`: {`ring`: 17}, `lights`: "
                                                  "[{`type`: `point`, `shadows`: true}]}]}")};
    assert_null(diorama_scene_load(&source, report));
    assert_non_null(strstr(diorama_report_problem(report, 0).text,
                           "many.json:1:50: error: more than 16 point and spot lights"));
    diorama_report_destroy(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sun_shadow_starts_at_its_caster_and_ends_where_the_rays_say),
        cmocka_unit_test(a_shadow_keeps_the_ambient_and_the_other_lights),
        cmocka_unit_test(lamps_cast_enlarged_shadows_however_many_there_are),
        cmocka_unit_test(a_point_light_casts_in_every_direction),
        cmocka_unit_test(a_penumbra_is_the_sun_seen_past_an_edge),
        cmocka_unit_test(a_lamps_penumbra_follows_its_radius),
        cmocka_unit_test(lone_shapes_do_not_shade_themselves),
        cmocka_unit_test(a_pillar_behind_the_camera_casts_into_view),
        cmocka_unit_test(what_casts_depends_on_the_material),
        cmocka_unit_test(a_cut_out_casts_its_holes),
        cmocka_unit_test(gouraud_ground_shows_a_shadow_between_its_vertices),
        cmocka_unit_test(a_bulb_or_a_painted_sky_does_not_put_out_the_light),
        cmocka_unit_test(edges_stay_as_they_are_while_the_camera_moves),
        cmocka_unit_test(cascades_leave_no_gap),
        cmocka_unit_test(a_frame_is_the_same_played_or_reached_directly),
        cmocka_unit_test(a_forest_on_hills_stays_within_the_picture_gate),
        cmocka_unit_test(terrain_casts_the_same_shadow_live_or_baked),
        cmocka_unit_test(baking_dims_the_ambient_light_beside_a_cliff),
        cmocka_unit_test(water_mirrors_a_shadow),
        cmocka_unit_test(odd_lights_leave_open_ground_lit),
        cmocka_unit_test(too_many_lights_with_shadows_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
