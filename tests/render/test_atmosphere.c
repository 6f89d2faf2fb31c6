#include "support/picture.h"

#include "base/color.h"

#define SKY(keys) "'sky': {'type': 'atmosphere'" keys "}"
#define SUN(direction) "'lights': [{'type': 'directional', 'direction': " direction "}]"
#define LOOKING(target) "'cameras': [{'position': [0, 0, 0], 'target': " target "}]"
#define WHITE_WALL                                                                                 \
    "'objects': [{'type': 'box', 'position': [0, 0, -1], 'material': {'color': 'white'}}]"
#define SETTING "{'keys': [[0, [0, -1, 0.5]], [1, [0, -0.03, 1]], [2, [0, 0.5, 1]]]}"

static vec3s middle(Picture picture) {
    return picture_at(&picture, picture.width / 2, picture.height / 2);
}

static vec3s linear_middle(Picture picture) {
    vec3s color = glms_vec3_divs(middle(picture), 255);
    return VEC3(srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b));
}

static size_t count_brighter(Picture picture, float red) {
    size_t count = 0;
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            count += picture_at(&picture, x, y).r > red;
    return count;
}

TEST(the_sky_follows_its_sun_from_blue_through_red_to_stars) {
#define SCENE "{" SKY(", 'sun_size': 0") ", " SUN(SETTING) ", " LOOKING("%s") "}"
    vec3s noon = middle(render_scene((Shot){0}, SCENE, "[0, 1, 1]"));
    assert_true(noon.b > 150 && noon.b > noon.g + 30 && noon.g > noon.r + 20);
    vec3s sunset = middle(render_scene((Shot){.time = 1}, SCENE, "[0, 0.04, -1]"));
    assert_true(sunset.r > 220 && sunset.r > sunset.g + 30 && sunset.g > sunset.b + 30);
    Picture night =
        render_scene((Shot){.time = 2, .width = 320, .height = 320}, SCENE, "[1, 1, 0]");
    assert_in_range(count_brighter(night, 50), 20, 2000);
    assert_int_equal(
        count_brighter(
            render_scene((Shot){.time = 2, .setting = "sky.stars=0"}, SCENE, "[1, 1, 0]"), 50),
        0);
#undef SCENE
}

// Kasten and Young's air mass at 10 degrees is 5.59, so 4.59 more than overhead. Above 1.5 km the
// molecules' optical depth is 0.181 greater in blue than in red, and the ozone's 0.029 less.
TEST(a_low_sun_is_as_red_as_its_air_mass_makes_it) {
    vec3s light = linear_middle(render_scene(
        (Shot){0}, "{" SKY(", 'haze': 0") ", 'ambient': 'black', " SUN(
                       "[0, -0.1736, -0.9848]") ", " WHITE_WALL ", " LOOKING("[0, 0, -1]") "}"));
    assert_near(light.b / light.r, exp(-4.59 * (0.181 - 0.029)), 0.06);
}

TEST(the_sun_goes_out_and_what_the_author_gives_stays) {
#define SCENE                                                                                      \
    "{" SKY(                                                                                       \
        "") ", %s 'lights': [{'type': 'directional', %s 'direction': [0, %g, -1]}], " WHITE_WALL   \
            ", " LOOKING("[0, 0, -1]") "}"
    assert_color(
        middle(render_scene((Shot){0}, SCENE, "'ambient': 'black',", "'color': '#888',", -0.05)),
        VEC3(0x88, 0x88, 0x88), 1);
    assert_color(middle(render_scene((Shot){0}, SCENE, "'ambient': '#345',", "", 0.1)),
                 VEC3(0x33, 0x44, 0x55), 1);
    vec3s night = middle(render_scene((Shot){0}, SCENE, "", "", 0.5));
    assert_true(night.b > night.r && night.r > 10 && night.b < 0.35f * 255);
#undef SCENE
}

TEST(the_moon_has_its_size_and_its_phase) {
#define SCENE                                                                                      \
    "{" SKY(", 'stars': 0, 'moon': 'moon', 'moon_size': 20") ", " LOOKING(                         \
        "[0, 1, -1]") ", 'lights': ["                                                              \
                      "{'name': 'moon', 'type': 'directional', 'direction': [0, -1, 1]},"          \
                      "{'type': 'directional', 'direction': %s}]}"
    double radius = 32 * glm_rad(10) / tanf(glm_rad(30)), area = GLM_PI * radius * radius;
    assert_near((double)count_brighter(render_scene((Shot){0}, SCENE, "[0, 1, -1]"), 140), area,
                25);
    assert_near((double)count_brighter(render_scene((Shot){0}, SCENE, "[0, 1, 1]"), 140), area / 2,
                25);
#undef SCENE
}

TEST(mirrors_and_fog_take_the_skys_colours) {
#define SCENE "{" SKY(", 'clouds': 0.5") ", " SUN(SETTING) ", %s" LOOKING("%s") "}"
    Shot shot = {.time = 1, .width = 65, .height = 65};
    assert_color(middle(render_scene(shot, SCENE,
                                     "'objects': [{'type': 'plane', 'size': [9, 9], 'position': "
                                     "[0, -1, 0], 'material': {'reflect': 1}}],",
                                     "[1, -1, 0]")),
                 middle(render_scene(shot, SCENE, "", "[1, 1, 0]")), 3);
    shot.setting = "sky.clouds=0";
    assert_color(middle(render_scene(shot, SCENE, "'fog': {'density': 9},", "[0.2, 0.035, -1]")),
                 middle(render_scene(shot, SCENE, "", "[0.2, 0.035, -1]")), 16);
#undef SCENE
}

// The pattern repeats every 14 km.
TEST(clouds_cover_their_share_and_drift_with_the_wind) {
#define SCENE                                                                                      \
    "{'sky': {'type': 'gradient', 'zenith': 'blue', 'horizon': 'blue', 'wind': [140, 0], "         \
    "'clouds': %g}, 'cameras': [{'position': [0, 0, 0], 'target': [0, 1, 0], 'fov': 150}]}"
    for (int tenths = 2; tenths < 10; tenths += 3) {
        size_t covered = 0;
        for (int time = 0; time < 100; time += 25)
            covered += count_brighter(render_scene((Shot){.time = time}, SCENE, tenths / 10.0), 90);
        assert_near((double)covered / (4 * 64 * 64), tenths / 10.0, 0.1);
    }
    Picture start = render_scene((Shot){0}, SCENE, 0.5);
    Picture later = render_scene((Shot){.time = 30}, SCENE, 0.5);
    Picture again = render_scene((Shot){.time = 1e6}, SCENE, 0.5);
    assert_true(count_differing_pixels(&start, &later, 8) > 1000);
    assert_int_equal(count_differing_pixels(&start, &again, 1), 0);
#undef SCENE
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_follows_its_sun_from_blue_through_red_to_stars),
        cmocka_unit_test(a_low_sun_is_as_red_as_its_air_mass_makes_it),
        cmocka_unit_test(the_sun_goes_out_and_what_the_author_gives_stays),
        cmocka_unit_test(the_moon_has_its_size_and_its_phase),
        cmocka_unit_test(mirrors_and_fog_take_the_skys_colours),
        cmocka_unit_test(clouds_cover_their_share_and_drift_with_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
