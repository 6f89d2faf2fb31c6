#include "support/gltf.h"
#include "support/picture.h"

// Looks straight down on a square metre, with north at the top.
#define FROM_ABOVE "'cameras': [{'position': [0, 5, 0], 'orthographic': 1}], "
// The light comes from (2, 6, -3) / 7: a little from the east, and more from the north.
#define SUN "'ambient': 'black', 'lights': [{'type': 'directional', 'direction': [-2, -6, 3]}], "

static int write_images(void **state) {
    (void)state;
    // Slopes of 0.5 along u and 0.25 along v.
    scratch_png("tilt.png", 1, 1, 3, (uint8_t[]){128 + 56, 128 + 28, 128 + 112});
    scratch_png("packed.png", 1, 1, 3, (uint8_t[]){51, 153, 255});
    scratch_png("halves.png", 2, 1, 1, (uint8_t[]){51, 255});
    scratch_png("level.png", 2, 2, 1, (uint8_t[]){0, 0, 0, 0});
    scratch_png("ramp.png", 2, 2, 1, (uint8_t[]){255, 255, 0, 0});
    uint8_t rising[32 * 32];
    for (int i = 0; i < 32 * 32; i++)
        rising[i] = (uint8_t)(4 * (i % 32) + 2 * (31 - i / 32));
    scratch_png("rising.png", 32, 32, 1, rising);
    return 0;
}

static vec3s grey(double light) {
    return encoded(glms_vec3_broadcast((float)light));
}

static vec3s tilted(double east, double north) {
    return grey((2 * east + 6 + 3 * north) / 7 / sqrt(1 + east * east + north * north));
}

static vec3s middle_of(const char *object, const char *material) {
    Picture picture = render_scene(
        (Shot){0}, "{" FROM_ABOVE SUN "'objects': [{%s, 'material': {'color': 'white', %s}}]}",
        object, material);
    return picture_at(&picture, 32, 32);
}

#define PLANE "'type': 'plane'"

TEST(a_normal_map_tilts_along_u_and_v_however_they_are_mirrored) {
    assert_color(middle_of(PLANE, "'normal_map': 'tilt.png'"), tilted(0.5, 0.25), 1);
    assert_color(middle_of(PLANE, "'normal_map': 'tilt.png', 'normal_scale': -2"), tilted(-1, -0.5),
                 1);
    assert_color(middle_of(PLANE, "'normal_map': 'tilt.png', 'uv_scale': [-3, 1]"),
                 tilted(-0.5, 0.25), 1);
    assert_color(middle_of(PLANE ", 'scale': [1, 1, -2]", "'normal_map': 'tilt.png'"),
                 tilted(0.5, -0.25), 1);
    assert_color(middle_of(PLANE ", 'rotation': [0, 90, 0]", "'normal_map': 'tilt.png'"),
                 tilted(-0.25, 0.5), 1);
    assert_color(middle_of("'type': 'terrain', 'heightmap': 'level.png', 'size': [2, 1, 2]",
                           "'normal_map': 'tilt.png'"),
                 tilted(0.5, 0.25), 1);
}

TEST(a_normal_map_with_no_coordinates_to_follow_does_nothing) {
    assert_color(middle_of(PLANE, "'normal_map': 'tilt.png', 'uv_scale': 0"), tilted(0, 0), 1);
}

TEST(glow_follows_a_normal_map) {
    assert_color(middle_of(PLANE, "'normal_map': 'tilt.png', 'shading': 'glow', 'softness': 2"),
                 grey(1 / (1 + 0.25 + 0.0625)), 1);
}

TEST(a_bump_map_leans_away_from_what_is_higher) {
    // Grey climbs by half across the picture and a quarter up it, and white is 40/50 of it high.
    assert_color(middle_of(PLANE, "'bump_map': 'rising.png', 'bump_scale': 40"), tilted(-0.4, -0.2),
                 4);
}

TEST(specular_and_emissive_maps_are_colours_that_show_by_default) {
    assert_color(
        middle_of(
            PLANE,
            "'shading': 'unlit', 'layers': [{'color': 'black'}], 'emissive_map': 'packed.png'"),
        VEC3(51, 153, 255), 1);
    Picture picture = render_scene(
        (Shot){0}, "{" FROM_ABOVE "'lights': [{'type': 'directional'}], 'objects': [{" PLANE
                   ", 'material': {'color': 'black', 'specular_map': 'packed.png'}}]}");
    assert_color(picture_at(&picture, 32, 32), VEC3(51, 153, 255), 1);
}

TEST(metallic_and_roughness_maps_are_data_in_blue_and_green) {
    assert_color(
        middle_of(PLANE,
                  "'shading': 'pbr', 'metallic_map': 'packed.png', 'roughness_map': 'packed.png'"),
        middle_of(PLANE, "'shading': 'pbr', 'metallic': 1, 'roughness': 0.6"), 1);
}

TEST(a_models_occlusion_dims_the_ambient_light_by_its_own_coordinates) {
    scratch_gltf(
        "dim.gltf", GLTF_ONE_SQUARE
        ", 'materials': [{'occlusionTexture': {'index': 0, 'texCoord': 1, 'strength': 0.5}}],"
        "'images': [{'uri': 'halves.png'}], 'textures': [{'source': 0}]");
    Picture picture = render_scene(
        (Shot){0},
        "{'ambient': 'white', 'lights': [], 'objects': [{'type': 'model', 'file': 'dim.gltf'}],"
        "'cameras': [{'position': [0.5, 0.5, 3], 'target': [0.5, 0.5, 0], 'orthographic': 1}]}");
    assert_color(picture_at(&picture, 48, 32), grey(1 - 0.5 * (1 - 0.2)), 1);
}

static vec3s frame_at(double time, const char *keys) {
    Picture picture =
        render_scene((Shot){.time = time},
                     "{" FROM_ABOVE "'objects': [{" PLANE ", 'material': {'shading': 'unlit', "
                     "'texture': {'frames': ['level.png', 'packed.png', 'tilt.png'], %s}}}]}",
                     keys);
    return picture_at(&picture, 32, 32);
}

TEST(frames_loop_by_time_or_follow_a_track) {
    const vec3s first = {{0, 0, 0}}, second = {{51, 153, 255}}, third = {{184, 156, 240}};
    assert_color(frame_at(0.099, "'fps': 10"), first, 0);
    assert_color(frame_at(0.7 - 0.3, "'fps': 10"), second, 0); // a hair under 0.4
    assert_color(frame_at(-0.05, "'fps': 10"), third, 0);
    assert_color(frame_at(1.5, "'frame': {'keys': [[0, 0], [2, 3]]}"), third, 0);
}

// How many times the colour changes down the middle of a cliff 8 m high and 1 m deep.
static int stripes_on_cliff(const char *keys) {
    Picture picture = render_scene(
        (Shot){0},
        "{'cameras': [{'position': [0, 4, 20], 'target': [0, 4, 0], 'orthographic': 8}], "
        "'objects': [{'type': 'terrain', 'heightmap': 'ramp.png', 'size': [16, 8, 1], 'material': "
        "{'shading': 'unlit', "
        "'texture': {'type': 'checker', 'count': [1, 2], 'colors': ['black', 'white']}, %s}}]}",
        keys);
    int changes = 0;
    for (int y = 2; y < 63; y++)
        changes +=
            (picture_at(&picture, 32, y).r > 128) != (picture_at(&picture, 32, y - 1).r > 128);
    return changes;
}

TEST(a_cliff_has_its_texture_at_the_size_it_has_on_level_ground) {
    assert_int_equal(stripes_on_cliff("'triplanar': false"), 1);
    assert_int_equal(stripes_on_cliff("'triplanar': true"), 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_normal_map_tilts_along_u_and_v_however_they_are_mirrored),
        cmocka_unit_test(a_normal_map_with_no_coordinates_to_follow_does_nothing),
        cmocka_unit_test(glow_follows_a_normal_map),
        cmocka_unit_test(a_bump_map_leans_away_from_what_is_higher),
        cmocka_unit_test(specular_and_emissive_maps_are_colours_that_show_by_default),
        cmocka_unit_test(metallic_and_roughness_maps_are_data_in_blue_and_green),
        cmocka_unit_test(a_models_occlusion_dims_the_ambient_light_by_its_own_coordinates),
        cmocka_unit_test(frames_loop_by_time_or_follow_a_track),
        cmocka_unit_test(a_cliff_has_its_texture_at_the_size_it_has_on_level_ground),
    };
    return cmocka_run_group_tests(tests, write_images, NULL);
}
