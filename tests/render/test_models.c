// Shapes and model files, all the way to pixels.
#include "support/gltf.h"
#include "support/picture.h"

#include "base/text.h"

// Looks north at the square from (0, 0) to (1, 1).
#define FRONT_VIEW                                                                                 \
    "'cameras': [{'position': [0.5, 0.5, 5], 'target': [0.5, 0.5, 0], 'orthographic': 1}]"
// Shows colours as they are.
#define EVEN_LIGHT "'ambient': 'white', 'lights': []"

static const uint8_t QUARTERS[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0};

static Picture render_model(const char *file) {
    return render_scene(
        (Shot){0}, "{" FRONT_VIEW "," EVEN_LIGHT ", 'objects': [{'type': 'model', 'file': '%s'}]}",
        file);
}

// Filtering mixes in a little of the neighbours, so only the nearest pure colour is compared.
static void assert_quarters(const Picture *picture, bool is_mirrored) {
    for (int i = 0; i < 4; i++) {
        const uint8_t *texel = &QUARTERS[3 * (i ^ is_mirrored)];
        vec3s seen = picture_at(picture, 16 + 32 * (i % 2), 16 + 32 * (i / 2));
        assert_color(glms_vec3_step_uni(128, seen),
                     VEC3(texel[0] / 255.0f, texel[1] / 255.0f, texel[2] / 255.0f), 0);
    }
}

TEST(an_untidy_obj_loads_and_is_lit) {
    scratch_text("untidy.obj",
                 "o hexagon\nv 0 .5 0\nv .1 .2 0\nv .3 .2 0\nv .4 .5 0\nv .3 .8 0\nv .1 .8 0\n"
                 "f 1 2 3 4 5 6\n"
                 "o mapped\nv .6 0 0\nv 1 0 0\nv .8 1 0\nvt 0 0\nf 7/1 8/1 9/1\n");
    Picture picture = render_scene(
        (Shot){0},
        "{" FRONT_VIEW
        ", 'ambient': 'black', 'lights': [{'type': 'directional', 'direction': [0, -3, -4]}],"
        " 'objects': [{'material': {'color': 'white'}, 'children': [{'type': 'model', 'file': "
        "'untidy.obj'}]}]}");
    const int inside[][2] = {{3, 32}, {13, 16}, {13, 48}, {23, 32}, {51, 48}};
    for (size_t i = 0; i < COUNT_OF(inside); i++)
        assert_color(picture_at(&picture, inside[i][0], inside[i][1]),
                     encoded(VEC3(0.8f, 0.8f, 0.8f)), 1);
    assert_color(picture_at(&picture, 32, 32), VEC3(0, 0, 0), 0);
}

TEST(a_texture_in_another_folder_is_found_through_a_space_and_a_backslash) {
    scratch_png("far off/my maps/four colours.png", 2, 2, 3, QUARTERS);
    scratch_text("far off/sign.mtl", "newmtl m\nmap_Kd my maps\\four colours.png\n");
    scratch_text("far off/sign.obj",
                 "mtllib sign.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                 "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    Picture picture = render_model("far off/sign.obj");
    assert_quarters(&picture, false);
}

TEST(a_mirrored_gltf_node_still_shows_its_front) {
    scratch_png("quarters.png", 2, 2, 3, QUARTERS);
    scratch_gltf("mirrored.gltf", GLTF_SQUARE
                 ", 'nodes': [{'mesh': 0, 'scale': [-1, 1, 1], 'translation': [1, 0, 0]}],"
                 " 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
                 " 'textures': [{'source': 0}], 'images': [{'uri': 'quarters.png'}]");
    Picture picture = render_model("mirrored.gltf");
    assert_quarters(&picture, true);
}

TEST(gltf_alpha_counts_as_its_mode_says) {
    const struct {
        const char *mode;
        float shown;
    } cases[] = {{"OPAQUE", 1}, {"BLEND", 0.25f}, {"MASK", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text members = {0};
        text_append(&members,
                    GLTF_ONE_SQUARE
                    ", 'materials': [{'alphaMode': '%s',"
                    " 'extensions': {'KHR_materials_unlit': {}},"
                    " 'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0, 0, 0.25]}}]",
                    cases[i].mode);
        scratch_gltf("alpha.gltf", members.items);
        ARRAY_FREE(members);
        Picture picture = render_model("alpha.gltf");
        assert_color(picture_at(&picture, 20, 30), encoded(VEC3(0.5f * cases[i].shown, 0, 0)), 1);
    }
}

TEST(a_tall_cone_is_shaded_by_its_true_normal_up_to_the_tip) {
    Picture picture =
        render_scene((Shot){.width = 65, .reference = true},
                     "{'cameras': [{'position': [0, 0, 5], 'orthographic': 3}], 'ambient': 'black',"
                     " 'lights': [{'type': 'directional', 'direction': [-3, 0, -4]}],"
                     " 'objects': [{'type': 'cone', 'radius': 1, 'height': 3, 'segments': 12, "
                     "'material': {'color': 'white'}}]}");
    float lit = 0.8f * 3 / sqrtf(10);
    for (int y = 12; y < 64; y += 10)
        assert_color(picture_at(&picture, 32, y), encoded(VEC3(lit, lit, lit)), 2);
}

static void write_knobbly_ring(const char *name) {
    enum { AROUND = 48, ACROSS = 24 };
    Text text = {0};
    for (int i = 0; i < AROUND; i++)
        for (int j = 0; j < ACROSS; j++) {
            double u = 2 * M_PI * i / AROUND, v = 2 * M_PI * j / ACROSS,
                   tube = 0.4 + 0.1 * sin(5 * u);
            text_append(&text, "v %f %f %f\n", (1 + tube * cos(v)) * sin(u), tube * sin(v),
                        (1 + tube * cos(v)) * cos(u));
        }
    for (int i = 0; i < AROUND; i++)
        for (int j = 0; j < ACROSS; j++) {
            int here = 1 + i * ACROSS, next = 1 + (i + 1) % AROUND * ACROSS, up = (j + 1) % ACROSS;
            text_append(&text, "f %d %d %d %d\n", here + j, next + j, next + up, here + up);
        }
    scratch_text(name, text.items);
    ARRAY_FREE(text);
}

TEST(a_crowd_of_models_keeps_its_picture_with_far_fewer_triangles) {
    write_knobbly_ring("ring.obj");
    Picture pictures[2];
    for (int is_plain = 0; is_plain < 2; is_plain++)
        pictures[is_plain] =
            render_scene((Shot){.width = 320, .height = 180, .reference = is_plain},
                         "{'background': '#789', 'cameras': [{'position': [0, 8, 36]}], 'objects': "
                         "[{'type': 'model',"
                         " 'file': 'ring.obj', 'material': {'color': '#c84'}, 'scatter': {'count': "
                         "60, 'area': [50, 50], 'seed': 1}}]}");
    assert_same_picture(&pictures[0], &pictures[1]);
    assert_true(pictures[0].counters.triangles < pictures[1].counters.triangles / 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_untidy_obj_loads_and_is_lit),
        cmocka_unit_test(a_texture_in_another_folder_is_found_through_a_space_and_a_backslash),
        cmocka_unit_test(a_mirrored_gltf_node_still_shows_its_front),
        cmocka_unit_test(gltf_alpha_counts_as_its_mode_says),
        cmocka_unit_test(a_tall_cone_is_shaded_by_its_true_normal_up_to_the_tip),
        cmocka_unit_test(a_crowd_of_models_keeps_its_picture_with_far_fewer_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
