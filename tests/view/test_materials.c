#include "support/check.h"

#include "asset/image.h"
#include "view/material_state.h"

// A spawned copy must then be drawn by itself, at its own time.
TEST(frames_in_any_map_make_a_material_change) {
    Material material = material_default();
    Texture **maps[] = {&material.texture,       &material.normal_map,   &material.bump_map,
                        &material.specular_map,  &material.emissive_map, &material.metallic_map,
                        &material.roughness_map, &material.occlusion_map};
    Texture still = {0}, playing = {.frames.count = 2};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        *maps[i] = &playing;
        assert_true(material_inputs_change(&material));
        *maps[i] = &still;
        assert_false(material_inputs_change(&material));
    }
}

TEST(a_map_that_says_wood_needs_no_more_triangles_than_wood) {
    Image image = {.mean = VEC4(1, 0.2f, 0, 1)};
    Texture map = {.image = &image};
    Material material = material_default();
    material.shading = SHADING_PBR;
    material.metallic = material.roughness = 1;
    material.metallic_map = material.roughness_map = &map;
    assert_false(material_mirrors_clearly(&material));
    image.mean.b = 1;
    assert_true(material_mirrors_clearly(&material));
    image.mean.g = 0.8f;
    assert_false(material_mirrors_clearly(&material));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_in_any_map_make_a_material_change),
        cmocka_unit_test(a_map_that_says_wood_needs_no_more_triangles_than_wood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
