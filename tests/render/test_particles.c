#include "support/picture.h"
#include "support/program.h"
#include "support/scene_text.h"

#include "base/color.h"
#include "base/memory.h"
#include "base/random.h"

// Seen squarely from the south at 10 pixels a metre, with the origin at the middle of a pixel.
enum { SIDE = 161, MIDDLE = SIDE / 2 };
#define STAGE                                                                                      \
    "'quality': {'antialias': 'none'}, "                                                           \
    "'cameras': [{'position': [0, 0, 50], 'orthographic': 16.1}]"
#define EMITTER "'type': 'particles', 'seed': 1"
#define STILL EMITTER ", 'velocity': [0, 0, 0]"
#define ONE_STILL STILL ", 'count': 1, 'life': 10"
#define WHITE_AT(share) encoded(glms_vec3_broadcast(share))
#define BLACK VEC3(0, 0, 0)

static const char *const PRESETS[] = {"smoke", "fire", "sparks", "snow", "rain", "trail", "orbit"};

static Shot square_shot(double time) {
    return (Shot){.time = time, .width = SIDE, .height = SIDE};
}

static Picture staged(double time, const char *objects) {
    return render_scene(square_shot(time), "{" STAGE ", 'objects': [%s]}", objects);
}

static vec3s color_at(Picture picture, double x, double y) {
    return picture_at(&picture, MIDDLE + (int)lround(10 * x), MIDDLE - (int)lround(10 * y));
}

// Of the green light in a picture: its sum in pixels, and its middle in the stage's metres.
typedef struct {
    double sum, x, y;
} Glow;

static Glow glow_in(Picture picture) {
    Glow glow = {0};
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            double light = srgb_to_linear(picture_at(&picture, x, y).g / 255);
            glow.sum += light;
            glow.x += light * (x - MIDDLE) / 10;
            glow.y += light * (MIDDLE - y) / 10;
        }
    return (Glow){glow.sum, glow.x / glow.sum, glow.y / glow.sum};
}

static void assert_glow_at(Picture picture, double x, double y) {
    Glow glow = glow_in(picture);
    assert_near(glow.x, x, 0.02);
    assert_near(glow.y, y, 0.02);
}

TEST(a_particle_follows_velocity_gravity_drag_and_wind) {
    const char thrown[] = "{" EMITTER ", 'count': 1, 'life': 3, 'size': 0.6, 'velocity': [3, 5, 0],"
                          " 'gravity': 4, 'wind': [-1, 0, 0], %s}";
    assert_glow_at(staged(2, formatted(thrown, "'drag': 0")), 6 - 2, 10 - 8);
    double coasted = (1 - exp(-1.5 * 2)) / 1.5, fallen = 4 * (2 - coasted) / 1.5;
    assert_glow_at(staged(2, formatted(thrown, "'drag': 1.5")), 3 * coasted - 2,
                   5 * coasted - fallen);
    // Only the velocity turns with the object, but all of it is scaled.
    assert_glow_at(staged(2, formatted(thrown, "'rotation': [0, 0, 90], 'scale': 0.5")),
                   (-10 - 2) / 2.0, (6 - 8) / 2.0);
}

static size_t alive(double time, const char *keys) {
    return staged(time, formatted("{" EMITTER ", 'rate': 50, %s}", keys)).counters.particles;
}

TEST(an_emitter_is_running_at_time_0_unless_it_has_a_start) {
    assert_int_equal(alive(0, "'life': 2"), 100);
    assert_int_equal(alive(0, "'life': [1, 5]"), 150);
    assert_int_equal(alive(0, "'life': 2, 'repeat': {'ring': 3}"), 300);
    assert_int_equal(alive(0.9, "'life': 2, 'start': 1"), 0);
    assert_int_equal(alive(1.5, "'life': 2, 'start': 1"), 26);
    assert_int_equal(alive(1, "'life': 2, 'count': 10"), 10);
    assert_int_equal(alive(2.1, "'life': 2, 'count': 10"), 4);
}

TEST(scheduled_particles_live_out_their_lives) {
    assert_int_equal(alive(1.5, "'life': 2, 'during': [0, 1]"), 50);
    assert_int_equal(alive(3, "'life': 2, 'during': [0, 1]"), 0);
    assert_int_equal(alive(7.2, "'life': 2, 'during': [0, 0.1], 'every': 0.5"), 20);
    assert_int_equal(alive(1, "'life': 100, 'during': [0, 0.01]"), 1);
    // Those born from 0 to 0.9 seconds have risen 1.55 metres on average.
    assert_glow_at(staged(2, "{'during': [0, 1], 'children': [{" EMITTER
                             ", 'rate': 10, 'life': 3, 'size': 0.4, 'opacity': 0.2, "
                             "'blend': 'add'}]}"),
                   0, 1.55);
}

TEST(size_colour_and_opacity_run_over_life) {
    Picture picture = staged(7.5, "{" ONE_STILL ", 'sizes': [0, 8], 'opacities': [0, 1, 0],"
                                  " 'colors': ['red', 'blue']}");
    vec3s middle = glms_vec3_scale(VEC3(0.25, 0, 0.75), 0.5f);
    assert_color(color_at(picture, 0, 0), encoded(middle), 1);
    // A disc falls off as (1 - r²)², and this one's radius is 3.
    assert_color(color_at(picture, 1.5, 0), encoded(glms_vec3_scale(middle, 0.5625f)), 1);
    assert_color(color_at(picture, 3, 0), BLACK, 0);

    picture = staged(1, "{" ONE_STILL ", 'size': 2, 'opacity': {'keys': [[0, 0], [4, 1]]}}");
    assert_color(color_at(picture, 0, 0), WHITE_AT(0.25f), 1);
}

TEST(particles_are_born_all_over_their_shape_and_nowhere_else) {
    const char cloud[] = "{" STILL ", 'rate': 3000, 'size': 0.6, 'rotation': [90, 0, 0], "
                         "'extent': [12, 2, 12], 'shape': '%s'}";
    static const struct {
        const char *shape;
        bool middle, corner;
    } cases[] = {{"box", true, true},
                 {"disk", true, false},
                 {"sphere", true, false},
                 {"ring", false, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Picture picture = staged(0, formatted(cloud, cases[i].shape));
        assert_int_equal(color_at(picture, 0, 0).g > 0, cases[i].middle);
        assert_int_equal(color_at(picture, 5, 5).g > 0, cases[i].corner);
        assert_true(color_at(picture, -5, 0).g > 0);
        assert_color(color_at(picture, 6.4, 0), BLACK, 0);
    }
}

TEST(particles_stay_where_a_moving_parent_left_them) {
    const char carried[] = "{'position': {'keys': [[0, [-6, 0, 0]], [6, [6, 0, 0]]]}, 'children': "
                           "[{" ONE_STILL ", 'start': 1, 'size': 0.6, 'space': '%s'}]}";
    assert_glow_at(staged(1.01, formatted(carried, "world")), -4, 0);
    assert_glow_at(staged(5, formatted(carried, "world")), -4, 0);
    assert_glow_at(staged(5, formatted(carried, "object")), 4, 0);
}

TEST(a_parent_that_leaps_leaves_nothing_in_between) {
    Picture picture = staged(1.5, "{" STILL ", 'rate': 5000, 'size': 0.6, 'position': {'ease': "
                                  "'step', 'keys': [[0, [-5, 0, 0]], [1.01, [5, 0, 0]]]}}");
    assert_color(color_at(picture, -5, 0), WHITE_AT(1), 1);
    assert_color(color_at(picture, 5, 0), WHITE_AT(1), 1);
    assert_color(color_at(picture, 0, 0), BLACK, 0);
}

TEST(an_orbit_circles_its_parent) {
    const char mote[] = "{'position': {'keys': [[0, [0, 0, 0]], [4, [2, 1, 0]]]}, 'children': "
                        "[{" EMITTER ", 'preset': 'orbit', 'rotation': [90, 0, 0], 'count': 1, "
                        "'life': 9, 'extent': [10, 0, 10], 'turbulence': 0, 'streak': 0, "
                        "'sizes': [0.6], 'variety': 0, 'opacities': [0.3]}]}";
    double angles[2];
    for (int i = 0; i < 2; i++) {
        Glow glow = glow_in(staged(1 + i, mote));
        double x = glow.x - 0.5 * (1 + i), y = glow.y - 0.25 * (1 + i);
        assert_near(hypot(x, y), 5, 0.02);
        angles[i] = glm_deg((float)atan2(y, x));
    }
    assert_near(fmod(angles[1] - angles[0] + 360, 360), 100, 25);
}

TEST(a_streak_covers_the_way_that_its_particle_came) {
    Picture picture = staged(1, "{" EMITTER ", 'count': 1, 'size': 0.6, 'velocity': [6, 0, 0], "
                                "'streak': 0.5}");
    assert_true(color_at(picture, 3, 0).g > 0 && color_at(picture, 6, 0).g > 0);
    assert_color(color_at(picture, 2.6, 0), BLACK, 0);
    assert_color(color_at(picture, 6.4, 0), BLACK, 0);
    assert_color(color_at(picture, 4.5, 0.4), BLACK, 0);
}

TEST(a_picture_stands_upright_and_keeps_its_alpha) {
    scratch_png("corners.png", 2, 2, 4,
                (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 51});
    Picture picture = staged(1, "{" ONE_STILL ", 'size': 4, 'texture': {'file': 'corners.png', "
                                "'filter': 'nearest'}}");
    assert_color(color_at(picture, -1.9, 1.9), VEC3(255, 0, 0), 1);
    assert_color(color_at(picture, 1.9, 1.9), VEC3(0, 255, 0), 1);
    assert_color(color_at(picture, -1.9, -1.9), VEC3(0, 0, 255), 1);
    assert_color(color_at(picture, 1.9, -1.9), WHITE_AT(0.2f), 1);
    assert_color(color_at(picture, 2.1, 0), BLACK, 0);
}

#define BLACK_PANE(z, opacity)                                                                     \
    "{'type': 'plane', 'size': [30, 30], 'rotation': [90, 0, 0], 'position': [0, 0, " #z "], "     \
    "'material': {'shading': 'unlit', 'color': 'black', 'opacity': " #opacity "}}"

TEST(a_soft_particle_fades_as_it_nears_a_surface) {
    const char soft[] = "{" ONE_STILL ", 'size': 4, 'softness': 0.5}, %s";
    assert_color(color_at(staged(1, formatted(soft, BLACK_PANE(-3, 1))), 0, 0), WHITE_AT(1), 1);
    assert_color(color_at(staged(1, formatted(soft, BLACK_PANE(-0.5, 1))), 0, 0), WHITE_AT(0.25f),
                 1);
    assert_color(color_at(staged(1, formatted(soft, BLACK_PANE(3, 1))), 0, 0), BLACK, 0);
}

TEST(a_particle_fades_before_it_fills_the_picture) {
    const char scene[] = "{'cameras': [{'position': [0, 0, %g]}], "
                         "'objects': [{" ONE_STILL ", 'size': 1}]}";
    assert_color(color_at(render_scene(square_shot(1), scene, 2.0), 0, 0), WHITE_AT(1), 1);
    assert_color(color_at(render_scene(square_shot(1), scene, 1.5), 0, 0), WHITE_AT(0.5f), 1);
    assert_color(color_at(render_scene(square_shot(1), scene, 1.0), 0, 0), BLACK, 0);
}

TEST(lit_particles_show_by_the_lights_and_fog_covers_them) {
    const char scene[] =
        "{" STAGE ", 'ambient': 'red', 'background': 'black', 'lights': ["
        "{'type': 'directional', 'direction': [0, 0, -1], 'color': 'lime', 'intensity': 0.5},"
        "{'type': 'point', 'position': [0, 0, -5], 'color': 'blue'}], "
        "'fog': {'type': 'exp', 'color': 'white', 'density': %g}, 'objects': [{" ONE_STILL
        ", 'size': 4, 'shading': 'lit', 'intensity': 0.5, 'blend': '%s'}]}";
    vec3s lit = glms_vec3_scale(VEC3(1, 0.5, 0.3 * 0.75 * 0.75), 0.5f); // the lamp is behind it
    assert_color(color_at(render_scene(square_shot(1), scene, 0.0, "alpha"), 0, 0), encoded(lit),
                 1);
    vec3s dimmed = glms_vec3_scale(lit, expf(-1));
    assert_color(color_at(render_scene(square_shot(1), scene, 0.02, "add"), 0, 0), encoded(dimmed),
                 1);
    assert_color(color_at(render_scene(square_shot(1), scene, 0.02, "alpha"), 0, 0),
                 encoded(glms_vec3_adds(dimmed, 1 - expf(-1))), 1);
}

#define BURST                                                                                      \
    "{'type': 'fireworks', 'seed': 1, 'count': 1, 'rise': 0, 'height': 0, 'radius': 3, "           \
    "'trail': 0, 'colors': ['#080'], "

TEST(emitters_sort_among_glass_and_fireworks_and_each_other) {
    Picture layers = staged(1, "{" ONE_STILL ", 'size': 4, 'color': 'red', 'opacity': 0.5, "
                               "'position': [0, 0, 4]}, {" ONE_STILL
                               ", 'size': 4, 'color': 'blue'}, " BLACK_PANE(2, 0.75));
    assert_color(color_at(layers, 0, 0), encoded(VEC3(0.5, 0, 0.125)), 1);

    const char veiled[] = BURST "'glow': 0}, {" ONE_STILL ", 'size': 40, 'color': 'black', "
                                "'opacity': 0.75, 'position': [0, 0, %d]}";
    double behind = glow_in(staged(1, formatted(veiled, -9))).sum;
    assert_near(glow_in(staged(1, formatted(veiled, 9))).sum / behind, 0.26, 0.03);
}

TEST(water_mirrors_particles) {
    // The camera looks at the mirror image, and at 45° water reflects about 3%.
    const char scene[] =
        "{'ambient': 'black', 'lights': [], 'cameras': [{'position': [0, 8, 10], "
        "'target': [0, -2, 0], 'fov': 8}], 'objects': [{" ONE_STILL ", 'position': [0, 2, 0], "
        "'size': 1, 'softness': 0.3, 'intensity': %d}, {'type': 'water', 'waves': 0}]}";
    assert_color(color_at(render_scene(square_shot(1), scene, 0), 0, 0), BLACK, 0);
    float mirrored = color_at(render_scene(square_shot(1), scene, 1), 0, 0).g;
    assert_near(srgb_to_linear(mirrored / 255), 0.026, 0.008);
}

TEST(two_hundred_faint_sprites_sum_smoothly) {
    const char pile[] = "{" STILL ", 'rate': 100, 'size': 14, 'opacity': 0.002, 'blend': '%s'}";
    Picture added = staged(0, formatted(pile, "add")), laid = staged(0, formatted(pile, "alpha"));
    for (int pixels = 0; pixels < 55; pixels++) {
        float each = 0.002f * powf(1 - powf((float)pixels / 70, 2), 2);
        assert_color(color_at(added, pixels / 10.0, 0), WHITE_AT(200 * each), 2);
        assert_color(color_at(laid, pixels / 10.0, 0), WHITE_AT(1 - powf(1 - each, 200)), 2);
    }
}

static const char *preset_file(const char *preset, const char *camera) {
    return scratch_scene(
        "preset.json",
        formatted("{`cameras`: [%s], `objects`: [{`spin`: [0, 90, 0], `children`: "
                  "[{`type`: `particles`, `preset`: `%s`, `position`: [1, 0, 0]}]}]}",
                  camera, preset));
}

TEST(every_preset_shows_by_itself_whatever_frames_came_before) {
    for (size_t i = 0; i < COUNT_OF(PRESETS); i++) {
        OpenScene open = open_scene_file(preset_file(PRESETS[i], "{`position`: [0, 1, 5]}"), NULL);
        Picture direct = render_open_scene(square_shot(3), open);
        assert_true(glow_in(direct).sum > 1);
        for (int fps = 24; fps <= 60; fps += 36) {
            render_open_scene(square_shot(3 - 1.0 / fps), open);
            Picture reached = render_open_scene(square_shot(3.0 * fps / fps), open);
            assert_int_equal(count_differing_pixels(&direct, &reached, 0), 0);
        }
        close_scene(open);
    }
}

TEST(a_clock_at_a_week_is_as_steady_as_at_0) {
    const char stream[] = "{" EMITTER ", 'rate': 4, 'size': 0.5, 'velocity': [2, 3, 0], "
                          "'position': {'keys': [[0, [-5, 0, 0]], [2, [0, 0, 0]]], 'every': 4, "
                          "'mirror': true}}";
    Picture early = staged(1.013, stream), late = staged(604801.013, stream);
    assert_int_equal(count_differing_pixels(&early, &late, 1), 0);
    Picture before = staged(604801.003, stream);
    assert_true(count_differing_pixels(&before, &late, 1) > 0);
}

TEST(culling_changes_nothing) {
    Random random = {7};
    for (size_t i = 0; i < 3 * COUNT_OF(PRESETS); i++) {
        float n[5];
        for (size_t j = 0; j < COUNT_OF(n); j++)
            n[j] = random_between(&random, -3, 3);
        const char *camera =
            formatted("{`position`: [%g, %g, 6], `target`: [%g, %g, %g], `fov`: 20}", n[0], n[1],
                      n[2], n[3] + 1, n[4]);
        OpenScene open = open_scene_file(preset_file(PRESETS[i / 3], camera), NULL);
        Picture fast = render_open_scene((Shot){.time = 2}, open);
        Picture plain = render_open_scene((Shot){.time = 2, .reference = true}, open);
        assert_int_equal(count_differing_pixels(&fast, &plain, 0), 0);
        close_scene(open);
    }
}

TEST(a_burst_leaves_smoke_that_later_bursts_light) {
    // The first burst's sparks are gone at 2.5 seconds, and its smoke at 8.75.
    const char scene[] = "{" STAGE ", 'lights': [], 'ambient': '%s', 'objects': [" BURST "%s}%s]}";
    double smoke = glow_in(render_scene(square_shot(4), scene, "white", "'glow': 1", "")).sum;
    assert_true(smoke > 10);
    assert_near(glow_in(render_scene(square_shot(4), scene, "white", "'smoke': 0.5", "")).sum,
                smoke / 2, smoke / 12);
    assert_true(glow_in(render_scene(square_shot(9), scene, "white", "'glow': 1", "")).sum == 0);
    Picture without = render_scene(square_shot(4), scene, "white", "'glow': 0", "");
    assert_int_equal(without.counters.draw_calls,
                     staged(4, BURST "'smoke': 0}").counters.draw_calls);
    assert_true(glow_in(without).sum == 0);

    assert_true(glow_in(render_scene(square_shot(4), scene, "black", "'glow': 1", "")).sum == 0);
    Picture lit = render_scene(square_shot(4), scene, "black", "'glow': 1",
                               ", " BURST "'start': 3.8, 'position': [0, 13, 0], 'glow': 5}");
    assert_true(glow_in(lit).sum > 1);
    assert_near(glow_in(lit).y, 0, 2); // the later burst itself is out of the picture
}

TEST(weather_does_not_push_back_a_camera_that_frames_everything) {
    Picture clear = render_scene((Shot){0}, "{'objects': [{'type': 'box'}]}");
    Picture snowy =
        render_scene((Shot){0}, "{'objects': [{'type': 'box'}, {" EMITTER ", 'preset': 'snow'}]}");
    assert_near(snowy.counters.view[14], clear.counters.view[14], 1e-3);
}

TEST(bad_emitters_are_refused) {
    ASSERT_REFUSED("cannot show a camera",
                   "{`objects`: [{`type`: `particles`, `texture`: {`camera`: `a`}}]}");
    ASSERT_REFUSED("\"sizes\" needs at least one item",
                   "{`objects`: [{`type`: `particles`, `sizes`: []}]}");
    ASSERT_REFUSED("did you mean \"smoke\"",
                   "{`objects`: [{`type`: `particles`, `preset`: `smok`}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_particle_follows_velocity_gravity_drag_and_wind),
        cmocka_unit_test(an_emitter_is_running_at_time_0_unless_it_has_a_start),
        cmocka_unit_test(scheduled_particles_live_out_their_lives),
        cmocka_unit_test(size_colour_and_opacity_run_over_life),
        cmocka_unit_test(particles_are_born_all_over_their_shape_and_nowhere_else),
        cmocka_unit_test(particles_stay_where_a_moving_parent_left_them),
        cmocka_unit_test(a_parent_that_leaps_leaves_nothing_in_between),
        cmocka_unit_test(an_orbit_circles_its_parent),
        cmocka_unit_test(a_streak_covers_the_way_that_its_particle_came),
        cmocka_unit_test(a_picture_stands_upright_and_keeps_its_alpha),
        cmocka_unit_test(a_soft_particle_fades_as_it_nears_a_surface),
        cmocka_unit_test(a_particle_fades_before_it_fills_the_picture),
        cmocka_unit_test(lit_particles_show_by_the_lights_and_fog_covers_them),
        cmocka_unit_test(emitters_sort_among_glass_and_fireworks_and_each_other),
        cmocka_unit_test(water_mirrors_particles),
        cmocka_unit_test(two_hundred_faint_sprites_sum_smoothly),
        cmocka_unit_test(every_preset_shows_by_itself_whatever_frames_came_before),
        cmocka_unit_test(a_clock_at_a_week_is_as_steady_as_at_0),
        cmocka_unit_test(culling_changes_nothing),
        cmocka_unit_test(a_burst_leaves_smoke_that_later_bursts_light),
        cmocka_unit_test(weather_does_not_push_back_a_camera_that_frames_everything),
        cmocka_unit_test(bad_emitters_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
