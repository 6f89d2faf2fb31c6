// Pixels against the equations in docs/materials.md, lighting.md and sky-and-fog.md.
#include "support/picture.h"

#include "base/color.h"

// An odd size puts a pixel's centre on the camera's axis.
#define SQUARE ((Shot){.width = 65, .height = 65})
#define FROM_ABOVE "'cameras': [{'position': [0, 5, 0], 'orthographic': 2}]"

static vec3s middle(Picture picture) {
    return picture_at(&picture, picture.width / 2, picture.height / 2);
}

static vec3s linear(float red, float green, float blue) {
    return VEC3(srgb_to_linear(red), srgb_to_linear(green), srgb_to_linear(blue));
}

TEST(an_unlit_colour_comes_out_as_it_went_in) {
    Picture picture =
        render_scene(SQUARE, "{'background': '#123456', 'objects': [{'type': 'plane', 'material': "
                             "{'shading': 'unlit', 'color': '#336699'}}], " FROM_ABOVE "}");
    assert_color(middle(picture), VEC3(0x33, 0x66, 0x99), 0);
    assert_color(picture_at(&picture, 1, 1), VEC3(0x12, 0x34, 0x56), 0);
}

TEST(an_empty_scene_is_black) {
    assert_color(middle(render_scene(SQUARE, "{}")), VEC3(0, 0, 0), 0);
}

TEST(phong_follows_its_equation) {
    vec3s light = glms_vec3_normalize(VEC3(0.5f, 1, -0.8f)),
          view = glms_vec3_normalize(VEC3(0, 3, 4));
    float alignment = glms_vec3_dot(VEC3(-light.x, light.y, -light.z), view);
    const float shininesses[] = {1, 5, 12.5f, 32};
    for (int i = 0; i < 4; i++) {
        Picture picture = render_scene(
            SQUARE,
            "{'ambient': [0.2, 0.3, 0.4], 'cameras': [{'position': [0, 3, 4]}], 'lights': "
            "[{'type': "
            "'directional', 'direction': [-0.5, -1, 0.8], 'color': [1, 0.9, 0.8], 'intensity': "
            "0.7}],"
            "'objects': [{'type': 'plane', 'material': {'color': [0.6, 0.4, 0.2], 'shininess': %g,"
            "'specular': [0.5, 0.6, 0.7], 'emissive': [0.1, 0, 0.2], 'emissive_intensity': 2}}]}",
            shininesses[i]);
        vec3s albedo = linear(0.6f, 0.4f, 0.2f);
        vec3s share = glms_vec3_muladds(linear(0.5f, 0.6f, 0.7f), powf(alignment, shininesses[i]),
                                        glms_vec3_scale(albedo, light.y));
        vec3s sum = glms_vec3_scale(linear(0.1f, 0, 0.2f), 2);
        sum = glms_vec3_muladd(albedo, linear(0.2f, 0.3f, 0.4f), sum);
        sum = glms_vec3_muladd(glms_vec3_scale(linear(1, 0.9f, 0.8f), 0.7f), share, sum);
        assert_color(middle(picture), encoded(sum), 1);
    }
}

TEST(normals_survive_mirroring_flattening_and_extreme_sizes) {
    const char *const scales[] = {"[-1, 1, 1]", "[1, -1, 1]",         "[-2, -1, -3]",
                                  "[1, 0, 1]",  "[1e-4, 1e-4, 1e-4]", "[1e5, 1e-3, 1e5]"};
    const float view_heights[] = {2, 2, 2, 2, 2e-4f, 2};
    for (int i = 0; i < 6; i++) {
        Picture picture = render_scene(
            SQUARE,
            "{'ambient': 'black', 'lights': [{'type': 'directional', 'direction': [0, -3, 4]}], "
            "'objects': [{'type': 'box', 'scale': %s, 'material': {'color': 'white'}}], "
            "'cameras': [{'position': [0, 5, 0], 'orthographic': %g}]}",
            scales[i], view_heights[i]);
        assert_color(middle(picture), encoded(VEC3(0.6f, 0.6f, 0.6f)), 1);
    }
}

TEST(only_a_two_sided_surface_shows_its_back) {
    for (int two_sided = 0; two_sided <= 1; two_sided++) {
        Picture picture = render_scene(
            SQUARE,
            "{'ambient': 'black', 'lights': [{'type': 'directional'}], 'objects': [{'type': "
            "'plane',"
            "'rotation': [180, 0, 0], 'material': {'color': 'red', 'two_sided': %s}}], " FROM_ABOVE
            "}",
            two_sided ? "true" : "false");
        assert_color(middle(picture), VEC3(255 * two_sided, 0, 0), 0);
    }
}

TEST(fog_follows_its_three_equations) {
    const char *const fogs[] = {"'type': 'linear', 'start': 2, 'end': 12",
                                "'type': 'exp', 'density': 0.1", "'density': 0.1"};
    const float kept[] = {0.7f, expf(-0.5f), expf(-0.25f)};
    for (int i = 0; i < 3; i++) {
        Picture picture = render_scene(
            SQUARE,
            "{'fog': {%s, 'color': 'blue'}, 'cameras': [{'position': [0, 3, 4]}], 'objects': "
            "[{'type': 'plane', 'material': {'shading': 'unlit', 'color': 'red'}}]}",
            fogs[i]);
        assert_color(middle(picture), encoded(VEC3(kept[i], 0, 1 - kept[i])), 1);
        assert_color(picture_at(&picture, 0, 0), VEC3(0, 0, 255), 0);
    }
}

TEST(fog_is_as_thick_at_the_edge_of_the_view_as_in_the_middle) {
    Picture picture = render_scene(
        (Shot){.width = 513, .height = 257},
        "{'fog': {'density': 0.08}, 'cameras': [{'position': [0, 0, 0], 'target': [0, 0, -1], "
        "'fov': 90}], 'objects': [{'material': {'shading': 'unlit', 'color': 'red'}, 'children': ["
        "{'type': 'sphere', 'radius': 1, 'position': [0, 0, -10]},"
        "{'type': 'sphere', 'radius': 1, 'position': [8, 0, -6]}]}]}");
    assert_color(picture_at(&picture, 256 + 171, 128), middle(picture), 1);
    assert_true(middle(picture).g < 160);
}

TEST(a_fully_fogged_box_is_invisible) {
    const char *const effects[] = {"", "'tonemap'"};
    for (int i = 0; i < 4; i++) {
        Picture picture = render_scene(
            (Shot){.reference = i / 2},
            "{'fog': {'density': 2, 'color': '#8090a0'}, 'effects': [%s], 'objects': [{'type': "
            "'box', 'size': [3, 3, 3]}], 'cameras': [{'position': [0, 0, 6]}]}",
            effects[i % 2]);
        assert_color(middle(picture), picture_at(&picture, 0, 0), 1);
    }
}

TEST(transparent_things_blend_from_far_to_near_in_linear_light) {
    const char *const orders[][2] = {{"1", "0"}, {"0", "1"}};
    const vec3s expected[] = {VEC3(0.5f, 0.25f, 0.25f), VEC3(0.25f, 0.5f, 0.25f)};
    for (int i = 0; i < 2; i++) {
        Picture picture = render_scene(SQUARE,
                                       "{'background': 'blue', 'objects': ["
                                       "{'type': 'plane', 'position': [0, %s, 0], 'material': "
                                       "{'shading': 'unlit', 'color': 'red', 'opacity': 0.5}},"
                                       "{'type': 'plane', 'position': [0, %s, 0], 'material': "
                                       "{'shading': 'unlit', 'color': 'lime', 'opacity': 0.5}}"
                                       "], " FROM_ABOVE "}",
                                       orders[i][0], orders[i][1]);
        assert_color(middle(picture), encoded(expected[i]), 2);
    }
}

TEST(added_light_sums_with_what_is_behind) {
    Picture picture = render_scene(
        SQUARE,
        "{'background': [0.5, 0.5, 0], 'objects': [{'type': 'plane', 'material': {'shading':"
        "'unlit', 'color': 'red', 'opacity': 0.25, 'blend': 'add'}}], " FROM_ABOVE "}");
    vec3s expected = glms_vec3_add(linear(0.5f, 0.5f, 0), VEC3(0.25f, 0, 0));
    assert_color(middle(picture), encoded(expected), 1);
}

TEST(an_animated_material_is_evaluated_at_the_frames_time) {
    Picture picture =
        render_scene((Shot){.time = 1},
                     "{'objects': [{'type': 'plane', 'material': {'shading': 'unlit', 'color':"
                     "'red', 'opacity': {'keys': [[0, 1], [2, 0]]}, 'emissive': {'keys': [[0, "
                     "'black'], [1, 'blue']]}}}], " FROM_ABOVE "}");
    assert_color(middle(picture), encoded(VEC3(0.5f, 0, 0.5f)), 1);
}

TEST(multisampling_shades_edges_by_their_coverage) {
    // The plane's edge runs through the middle of a column of pixels.
    Picture picture = render_scene(
        SQUARE, "{'objects': [{'type': 'plane', 'position': [0.5, 0, 0], "
                "'material': {'shading': 'unlit', 'color': 'white'}}], " FROM_ABOVE "}");
    assert_color(middle(picture), encoded(VEC3(0.5f, 0.5f, 0.5f)), 1);
}

TEST(a_scene_far_from_the_origin_looks_the_same) {
    Picture pictures[2];
    for (int i = 0; i < 2; i++) {
        double x = 100000.0 * i;
        pictures[i] = render_scene(
            SQUARE,
            "{'objects': [{'position': [%f, 0, 0], 'children': [{'type': 'sphere', 'radius': 0.01, "
            "'position': [0.003, 0, 0]}]}], 'cameras': [{'position': [%f, 0.01, 0.03], 'target': "
            "[%f, 0, 0]}]}",
            x, x + 0.001, x);
    }
    assert_true(middle(pictures[0]).r > 100);
    assert_int_equal(count_differing_pixels(&pictures[0], &pictures[1], 1), 0);
}

TEST(by_default_nothing_near_or_far_is_cut) {
    Picture picture = render_scene(
        SQUARE, "{'cameras': [{'position': [0, 0, 0], 'target': [0, 0, -1]}], 'objects': ["
                "{'type': 'sphere', 'radius': 0.01, 'position': [0, 0, -0.08], 'material': "
                "{'shading': 'unlit', 'color': 'red'}},"
                "{'type': 'box', 'size': [2e5, 2e5, 1], 'position': [0, 0, -1e5], 'material': "
                "{'shading': 'unlit', 'color': 'blue'}}]}");
    assert_color(middle(picture), VEC3(255, 0, 0), 0);
    assert_color(picture_at(&picture, 5, 5), VEC3(0, 0, 255), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unlit_colour_comes_out_as_it_went_in),
        cmocka_unit_test(an_empty_scene_is_black),
        cmocka_unit_test(phong_follows_its_equation),
        cmocka_unit_test(normals_survive_mirroring_flattening_and_extreme_sizes),
        cmocka_unit_test(only_a_two_sided_surface_shows_its_back),
        cmocka_unit_test(fog_follows_its_three_equations),
        cmocka_unit_test(fog_is_as_thick_at_the_edge_of_the_view_as_in_the_middle),
        cmocka_unit_test(a_fully_fogged_box_is_invisible),
        cmocka_unit_test(transparent_things_blend_from_far_to_near_in_linear_light),
        cmocka_unit_test(added_light_sums_with_what_is_behind),
        cmocka_unit_test(an_animated_material_is_evaluated_at_the_frames_time),
        cmocka_unit_test(multisampling_shades_edges_by_their_coverage),
        cmocka_unit_test(a_scene_far_from_the_origin_looks_the_same),
        cmocka_unit_test(by_default_nothing_near_or_far_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
