#include "support/picture.h"

#include "base/color.h"

// Looks straight down on a square metre, with north at the top.
#define FROM_ABOVE "'cameras': [{'position': [0, 5, 0], 'orthographic': 1}], "
// Its light arrives 60 degrees from the vertical.
#define LOW_SUN                                                                                    \
    "'ambient': 'black', 'lights': [{'type': 'directional', 'direction': [-1.7320508, -1, 0]}], "
#define PLANE "'objects': [{'type': 'plane', 'material': {%s}}]"
#define BALL "'objects': [{'type': 'sphere', 'subdivisions': 5, 'material': {%s}}]"

static vec3s grey(double light) {
    return encoded(glms_vec3_broadcast((float)light));
}

static vec3s middle(Picture picture) {
    return picture_at(&picture, picture.width / 2, picture.height / 2);
}

static vec3s plane_under_low_sun(const char *material) {
    return middle(render_scene((Shot){0}, "{" FROM_ABOVE LOW_SUN PLANE "}", material));
}

TEST(blinn_measures_its_highlight_from_the_halfway_vector) {
    // That vector is 30 degrees from the normal.
    assert_color(plane_under_low_sun(
                     "'shading': 'blinn', 'color': 'black', 'specular': 'white', 'shininess': 4"),
                 grey(0.75 * 0.75), 1);
}

TEST(toon_rounds_the_light_up_to_a_band) {
    assert_color(plane_under_low_sun("'shading': 'toon', 'color': 'white'"), grey(2.0 / 3), 1);
    assert_color(plane_under_low_sun("'shading': 'toon', 'color': 'white', 'bands': 5"), grey(0.6),
                 1);
}

TEST(pbr_follows_the_equations_of_gltf) {
    double a2 = pow(0.7, 4), n_l = 0.5, n_h = sqrt(0.75), grazing = pow(1 - n_h, 5);
    double distribution = a2 / (M_PI * pow(n_h * n_h * (a2 - 1) + 1, 2));
    double visibility = 0.5 / (n_l + sqrt(n_l * n_l * (1 - a2) + a2));
    double mirrored = distribution * visibility, fresnel = 0.04 + 0.96 * grazing;
    assert_color(plane_under_low_sun("'shading': 'pbr', 'color': 'white', 'roughness': 0.7"),
                 grey(((1 - fresnel) / M_PI + fresnel * mirrored) * M_PI * n_l), 1);
    assert_color(
        plane_under_low_sun("'shading': 'pbr', 'color': 'red', 'roughness': 0.7, 'metallic': 1"),
        encoded(VEC3((float)(mirrored * M_PI * n_l), 0, 0)), 1);
}

TEST(white_pbr_neither_gains_nor_loses_even_light) {
    const char *const surroundings[] = {
        "'ambient': '#888', 'background': '#888'",
        "'sky': {'type': 'gradient', 'zenith': '#888', 'horizon': '#888', 'ground': '#888'}"};
    const char *const materials[] = {"'metallic': 1, 'roughness': 0.9", "'roughness': 0.1"};
    for (size_t i = 0; i < 4; i++) {
        Picture picture = render_scene(
            (Shot){0},
            "{" FROM_ABOVE "%s, 'lights': [], 'objects': [{'type': 'sphere', 'material': "
            "{'shading': 'pbr', 'color': 'white', %s}}]}",
            surroundings[i / 2], materials[i % 2]);
        for (int x = 0; x < 64; x++)
            assert_color(picture_at(&picture, x, 32), VEC3(136, 136, 136), 1);
    }
}

// Red above, green to the east, and black elsewhere.
static Picture under_two_bright_faces(Shot shot, const char *object, const char *material) {
    uint8_t pixels[32 * 32 * 3];
    const char *const names[] = {"red.png", "green.png", "black.png"};
    for (size_t file = 0; file < 3; file++) {
        for (size_t i = 0; i < sizeof pixels; i++)
            pixels[i] = file < 2 && i % 3 == file ? 255 : 0;
        scratch_png(names[file], 32, 32, 3, pixels);
    }
    return render_scene(shot,
                        "{" FROM_ABOVE
                        "'lights': [], 'sky': {'faces': ['green.png', 'black.png', 'red.png', "
                        "'black.png', 'black.png', 'black.png'], 'intensity': {'keys': [[0, 1], "
                        "[1, 0.5]]}}, 'objects': [{'type': '%s', "
                        "'material': {'shading': 'pbr', 'color': 'white', %s}}]}",
                        object, material);
}

TEST(the_sky_lights_a_matt_surface_by_its_form_factors) {
    // From the middle of a cube, the face overhead counts for 0.554 and each side for 0.111.
    for (int time = 0; time < 2; time++)
        assert_color(
            middle(under_two_bright_faces((Shot){.time = time}, "plane", "'roughness': 1")),
            encoded(glms_vec3_divs(VEC3(0.554f, 0.111f, 0), (float)time + 1)), 4);
}

TEST(smooth_metal_mirrors_the_sky_and_rough_metal_blurs_it) {
    Picture picture = under_two_bright_faces((Shot){.width = 256, .height = 256}, "sphere",
                                             "'metallic': 1, 'roughness': 0");
    assert_color(middle(picture), VEC3(255, 0, 0), 4);
    assert_color(picture_at(&picture, 218, 128), VEC3(0, 255, 0), 4);
    assert_color(picture_at(&picture, 37, 128), VEC3(0, 0, 0), 4);
    // At a roughness of 1, GGX weighs the sky just as a matt surface does.
    assert_color(
        middle(under_two_bright_faces((Shot){0}, "plane", "'metallic': 1, 'roughness': 1")),
        encoded(VEC3(0.554f, 0.111f, 0)), 6);
}

#define LAMP "{'type': 'point', 'position': [0, 1, 0], 'range': 3, 'intensity': 0.2}"

TEST(gouraud_spreads_the_light_of_the_corners) {
    // They are out of sight, and the square root of 3 from the lamps.
    double corner = 0.2 * pow(1 - 3.0 / 9, 2) / sqrt(3);
    const char *const lamps[] = {LAMP, LAMP "," LAMP "," LAMP "," LAMP "," LAMP};
    for (int i = 0; i < 2; i++)
        assert_color(
            middle(render_scene(
                (Shot){0},
                "{" FROM_ABOVE
                "'ambient': 'black', 'lights': [%s], 'objects': [{'type': 'plane', 'size': [2, 2], "
                "'material': {'shading': 'gouraud', 'color': 'white'}}]}",
                lamps[i])),
            grey(corner * (1 + 4 * i)), 1);
}

TEST(flat_goes_by_the_triangle_and_not_its_normals) {
    assert_color(
        middle(render_scene(
            (Shot){0},
            "{" FROM_ABOVE LOW_SUN
            "'objects': [{'type': 'mesh', 'positions': [[-2, 0, 1], [2, 0, 1], [0, 0, -2]], "
            "'normals': [[1, 1, 0], [1, 1, 0], [1, 1, 0]], 'indices': [0, 1, 2], 'material': "
            "{'shading': 'flat', 'color': 'white'}}]}")),
        grey(0.5), 1);
}

TEST(glow_fades_by_its_profile) {
    double x = sqrt(1 - pow(18.5 / 32, 2) - pow(0.5 / 32, 2));
    const struct {
        const char *material;
        double opacity;
    } cases[] = {
        {"'shading': 'glow', 'color': 'white', 'softness': 3", pow(x, 3)},
        {"'shading': 'glow', 'color': 'white', 'profile': 'edge'", 1 - x},
        {"'shading': 'glow', 'color': 'white', 'profile': 'both', 'softness': 2",
         pow(2 * x - 1, 2)},
    };
    for (size_t i = 0; i < 3; i++) {
        Picture picture =
            render_scene((Shot){.reference = true}, "{" FROM_ABOVE BALL "}", cases[i].material);
        assert_color(picture_at(&picture, 50, 32), grey(cases[i].opacity), 1.5f);
    }
}

TEST(a_wireframe_is_a_pixel_wide_and_hides_nothing) {
    Picture picture = render_scene(
        (Shot){0},
        "{" FROM_ABOVE
        "'objects': [{'type': 'box', 'size': [0.8, 0.1, 4], 'material': {'shading': 'unlit', "
        "'color': 'red', 'wireframe': true}}, {'type': 'box', 'scale': 0.1, 'position': [0.2, -1, "
        "0], "
        "'material': {'shading': 'unlit', 'color': 'lime'}}]}");
    assert_color(picture_at(&picture, 44, 32), VEC3(0, 255, 0), 0);
    float width = 0;
    for (int x = 0; x < 16; x++)
        width += srgb_to_linear(picture_at(&picture, x, 32).r / 255);
    assert_near(width, 1, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blinn_measures_its_highlight_from_the_halfway_vector),
        cmocka_unit_test(toon_rounds_the_light_up_to_a_band),
        cmocka_unit_test(pbr_follows_the_equations_of_gltf),
        cmocka_unit_test(white_pbr_neither_gains_nor_loses_even_light),
        cmocka_unit_test(the_sky_lights_a_matt_surface_by_its_form_factors),
        cmocka_unit_test(smooth_metal_mirrors_the_sky_and_rough_metal_blurs_it),
        cmocka_unit_test(gouraud_spreads_the_light_of_the_corners),
        cmocka_unit_test(flat_goes_by_the_triangle_and_not_its_normals),
        cmocka_unit_test(glow_fades_by_its_profile),
        cmocka_unit_test(a_wireframe_is_a_pixel_wide_and_hides_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
