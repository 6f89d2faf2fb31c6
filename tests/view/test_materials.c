#include "support/check.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_in_any_map_make_a_material_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
