#include "base/memory.h"
#include "support/picture.h"

// Its right edge runs down the middle of column 40.
#define CARD                                                                                       \
    "{'type': 'plane', 'rotation': [90, 0, 0], 'size': [2.125, 2], 'material': {'shading': "       \
    "'unlit', %s}}"
#define FRONT "'cameras': [{'position': [0, 0, 10], 'orthographic': 8}]"
#define ORANGE VEC3(0xff, 0x80, 0x20)

static Picture card(const char *material, const char *more) {
    return render_scene((Shot){.transparent = true}, "{'objects': [" CARD "], %s, " FRONT "}",
                        material, more);
}

TEST(edges_keep_their_colour_and_the_sky_is_gone) {
    Picture picture = card("'color': '#ff8020'", "'sky': {'type': 'gradient', 'stars': 1}");
    assert_near(alpha_at(&picture, 32, 32), 255, 0);
    assert_near(alpha_at(&picture, 40, 32), 127.5, 1);
    assert_near(alpha_at(&picture, 41, 32), 0, 0);
    assert_color(picture_at(&picture, 40, 32), ORANGE, 1);
}

TEST(glass_has_its_opacity_and_a_solid_things_colour) {
    const char *effects[] = {"'effects': []", "'effects': ['tonemap', 'negative']"};
    for (int i = 0; i < 2; i++) {
        Picture glass = card("'color': '#ff8020', 'opacity': 0.2", effects[i]);
        Picture solid = card("'color': '#ff8020'", effects[i]);
        assert_near(alpha_at(&glass, 32, 32), 51, 1);
        assert_color(picture_at(&glass, 32, 32), picture_at(&solid, 32, 32), 1);
        assert_near(alpha_at(&glass, 2, 2), 0, 0);
    }
}

TEST(added_light_looks_over_black_as_it_does_in_the_opaque_picture) {
    Picture glow = card("'color': '#804010', 'blend': 'add'", "'background': 'white'");
    assert_near(alpha_at(&glow, 32, 32), 0x80, 1);
    assert_color(glms_vec3_scale(picture_at(&glow, 32, 32), 0x80 / 255.0f), VEC3(0x80, 0x40, 0x10),
                 7);

    const char *lamp = "'color': 'black', 'emissive': 'white', 'emissive_intensity': 20";
    Picture clear = card(lamp, "'effects': ['bloom']");
    Picture opaque =
        render_scene((Shot){0}, "{'objects': [" CARD "], 'effects': ['bloom'], " FRONT "}", lamp);
    assert_true(alpha_at(&clear, 43, 32) > 10);
    assert_near(alpha_at(&clear, 43, 32), picture_at(&opaque, 43, 32).g, 2);
    assert_near(alpha_at(&opaque, 2, 2), 255, 0);
}

TEST(effects_that_move_pixels_move_alpha_and_do_not_darken) {
    scratch_text("shift.glsl", "vec4 effect(vec2 uv) { return scene_color(uv - vec2(0.04, 0)); }");
    const char *effects[] = {
        "'effects': [{'type': 'blur', 'radius': 0.05}]",
        "'effects': [{'type': 'pixelate', 'size': 0.19}, 'negative', 'negative']",
        "'effects': [{'type': 'depth_of_field', 'focus': 1, 'radius': 0.05}]",
        "'effects': [{'type': 'custom', 'shader': 'shift.glsl'}]"};
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        Picture picture = card("'color': '#ff8020'", effects[i]);
        assert_true(alpha_at(&picture, 41, 32) > 20);
        assert_color(picture_at(&picture, 41, 32), ORANGE, 4);
        assert_near(alpha_at(&picture, 62, 2), 0, 0);
    }
}

TEST(fxaa_smooths_the_alpha_even_of_black) {
    Picture picture = render_scene(
        (Shot){.transparent = true},
        "{'objects': [{'type': 'box', 'size': [4, 4, 1], 'rotation': [0, 0, 10], 'material': "
        "{'color': 'black'}}], 'quality': {'antialias': 'fxaa'}, " FRONT "}");
    int partial = 0;
    for (int i = 0; i < 64 * 64; i++)
        partial += picture.pixels[4 * i + 3] % 255 != 0;
    assert_in_range(partial, 64, 300); // the outline is 128 pixels long
}

TEST(what_fog_hides_is_still_solid) {
    Picture picture = card("'color': 'red'", "'fog': {'density': 5, 'color': '#ff8020'}");
    assert_near(alpha_at(&picture, 32, 32), 255, 0);
    assert_color(picture_at(&picture, 32, 32), ORANGE, 1);
}

TEST(a_fog_volume_is_as_solid_as_what_it_would_hide) {
    Picture picture = render_scene(
        (Shot){.transparent = true},
        "{'sky': {'type': 'gradient'}, 'cameras': [{'position': [0, 0, 9], 'orthographic': 4}], "
        "'objects': [{'type': 'fog_volume', 'size': [2, 2, 4], 'density': 0.25, 'color': "
        "'#ff8020'}]}");
    assert_near(alpha_at(&picture, 32, 32), 255 * (1 - expf(-1)), 1.5);
    assert_color(picture_at(&picture, 32, 32), ORANGE, 2);
    assert_near(alpha_at(&picture, 2, 2), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_keep_their_colour_and_the_sky_is_gone),
        cmocka_unit_test(glass_has_its_opacity_and_a_solid_things_colour),
        cmocka_unit_test(added_light_looks_over_black_as_it_does_in_the_opaque_picture),
        cmocka_unit_test(effects_that_move_pixels_move_alpha_and_do_not_darken),
        cmocka_unit_test(fxaa_smooths_the_alpha_even_of_black),
        cmocka_unit_test(what_fog_hides_is_still_solid),
        cmocka_unit_test(a_fog_volume_is_as_solid_as_what_it_would_hide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
