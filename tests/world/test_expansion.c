#include "stage.h"

TEST(a_child_is_placed_in_its_parents_frame) {
    Stage stage =
        stage_open("{'objects': [{'position': [1, 2, 3], 'rotation': [0, 90, 0], 'scale': 2, "
                   "'children': [{'type': 'box', 'size': [3, 1, 1], 'position': [1, 0, 0]}]}]}");
    assert_at(instance_at(&stage, 0, 0).origin, 1, 2, 1);
    assert_at(instance_at(&stage, 0, 0).basis.col[0], 0, 0, -6);
    assert_int_equal(stage.world->joints.count, 0);
    assert_int_equal(stage.world->object_count, 1);
    stage_close(&stage);
}

TEST(materials_are_inherited_and_looks_are_shared) {
    Stage stage = stage_open(
        "{'objects': [{'material': {'shininess': 5}, 'children': [{'type': 'box'}, {'type': 'box', "
        "'size': [2, 2, 2]}, {'type': 'box', 'material': {'shininess': 7}}]}, {'type': 'box'}]}");
    const float shininess[] = {5, 5, 7, 32};
    for (size_t i = 0; i < COUNT_OF(shininess); i++)
        assert_near(
            stage.world->looks.items[stage.world->instances.items[i].look].material->shininess,
            shininess[i], 0);
    assert_int_equal(stage.world->looks.count, 3);
    stage_close(&stage);
}

TEST(a_model_keeps_its_materials_unless_the_object_itself_has_one) {
    scratch_text("pair.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    scratch_text("pair.obj", "mtllib pair.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                             "usemtl red\nf 1 2 3\nusemtl blue\nf 1 2 4\n");
    Stage stage = stage_open(
        "{'objects': [{'material': {'color': 'lime'}, 'children': [{'type': 'model', 'file': "
        "'pair.obj'}, {'type': 'model', 'file': 'pair.obj', 'material': {'color': 'lime'}}]}]}");
    assert_int_equal(stage.world->object_count, 2);
    assert_int_equal(stage.world->instances.count, 4);
    for (size_t i = 0; i < 4; i++) {
        const Instance *instance = &stage.world->instances.items[i];
        assert_int_equal(instance->starts_object, i % 2 == 0);
        assert_near(stage.world->looks.items[instance->look].material->color.y, i >= 2, 1e-6);
    }
    stage_close(&stage);
}

TEST(repeats_make_grids_and_rings) {
    Stage stage = stage_open(
        "{'objects': [{'type': 'box', 'position': [1, 0, 0], 'repeat': {'count': [2, 3, 2], "
        "'step': [10, 20, 30]}}, {'type': 'box', 'position': [0, 1, 5], 'repeat': {'ring': 4}}]}");
    assert_int_equal(stage.world->instances.count, 16);
    assert_at(instance_at(&stage, 1, 0).origin, 11, 0, 0);
    assert_at(instance_at(&stage, 11, 0).origin, 11, 40, 30);
    assert_at(instance_at(&stage, 13, 0).origin, 5, 1, 0);
    assert_at(facing(instance_at(&stage, 13, 0)), -1, 0, 0);
    stage_close(&stage);
}

TEST(a_scatter_keeps_to_its_conditions) {
    Stage stage = stage_open(
        "{'objects': [{'type': 'box', 'on': 'hill', 'scatter': {'count': 200, 'area': [300, 80], "
        "'height': [2, 6], 'slope': [5, 6], 'spacing': 2, 'scale': [2, 3]}}, {'name': 'hill', " RAMP
        "}]}");
    assert_int_equal(stage.world->instances.count, 200);
    FOR_EACH (instance, stage.world->instances) {
        Transform copy = instance->placement.transform;
        assert_near(copy.origin.y, 4, 2.001);
        assert_near(copy.origin.y, 5 + copy.origin.x / 10, 1e-3);
        assert_near(copy.origin.z, 0, 40);
        assert_near(copy.basis.col[1].y, 2.5, 0.5);
        for (const Instance *other = stage.world->instances.items; other < instance; other++) {
            dvec3 apart = dvec3_sub(other->placement.transform.origin, copy.origin);
            assert_true(hypot(apart.x, apart.z) >= 2);
        }
    }
    stage_close(&stage);
}

TEST(a_scatters_mask_has_its_top_to_the_north) {
    scratch_png("corner.png", 2, 2, 1, (const uint8_t[]){0, 255, 0, 0});
    Stage stage = stage_open("{'objects': [{'type': 'box', 'scatter': {'count': 50, 'area': [8, "
                             "8], 'mask': 'corner.png'}}]}");
    assert_int_equal(stage.world->instances.count, 50);
    FOR_EACH (instance, stage.world->instances) {
        assert_near(instance->placement.transform.origin.x, 2, 2);
        assert_near(instance->placement.transform.origin.z, -2, 2);
    }
    stage_close(&stage);
}

TEST(an_impossible_scatter_names_its_obstacle) {
    assert_refused("{'objects': [{'type': 'box', 'scatter': {'count': 1000000, 'area': [9, 9], "
                   "'spacing': 1}}]}",
                   "\"spacing\"");
    assert_refused("{'objects': [{'name': 'hill', " RAMP
                   "}, {'type': 'box', 'on': 'hill', 'scatter': {'count': 5, 'area': [9, 9], "
                   "'slope': [40, 50]}}]}",
                   "\"slope\" ruled out");
    assert_refused(
        "{'objects': [{'type': 'box', 'scatter': {'count': 5, 'area': [9, 9], 'height': [1, 2]}}]}",
        "\"on\"");
}

static uint64_t emitter_seed(const char *text, size_t index) {
    Stage stage = stage_open(text);
    uint64_t seed = stage.world->fireworks.items[index].seed;
    stage_close(&stage);
    return seed;
}

TEST(a_seed_is_its_own_else_the_name_else_the_place) {
    const char *three = "{'objects': [{'type': 'fireworks'}, {'type': 'fireworks', 'name': 'a'}, "
                        "{'type': 'fireworks', 'seed': 4, 'repeat': {'ring': 2}}]}";
    const char *moved = "{'objects': [{'type': 'fireworks', 'name': 'a'}, {'type': 'fireworks'}, "
                        "{}, {'type': 'fireworks', 'name': 'b', 'seed': 4}]}";
    assert_true(emitter_seed(three, 0) ==
                emitter_seed("// note\n{ 'objects': [ {'type':'fireworks'} ] }", 0));
    assert_true(emitter_seed(three, 0) != emitter_seed(moved, 1));
    assert_true(emitter_seed(three, 1) == emitter_seed(moved, 0));
    assert_true(emitter_seed(three, 2) == emitter_seed(moved, 2));
    assert_true(emitter_seed(three, 2) != emitter_seed(three, 3));
}

TEST(limits_are_counted_before_expanding) {
    Text text = {0};
    text_append(&text, "{'objects': [{'prefab': 'p50'}], 'prefabs': {'p0': {'type': 'box'}");
    for (int i = 1; i <= 50; i++)
        text_append(&text, ", 'p%d': {'children': [{'prefab': 'p%d'}, {'prefab': 'p%d'}]}", i,
                    i - 1, i - 1);
    text_append(&text, "}}");
    assert_refused(text.items, "10000000");
    ARRAY_FREE(text);
    assert_refused("{'objects': [{'repeat': {'count': [65536, 65536, 65536], 'step': [1, 1, 1]}}]}",
                   "10000000");
    assert_refused("{'objects': [{'repeat': {'ring': 65537}, 'lights': [{'type': 'point'}]}]}",
                   "65536");
    assert_refused("{'objects': [{'type': 'fireworks', 'rate': 100, 'sparks': 10000}]}",
                   "22500000 live particles");
    assert_refused("{'objects': [{'type': 'particles', 'preset': 'snow', 'rate': 5e6}]}",
                   "25000000 live particles");
    assert_refused("{'objects': [{'type': 'fireworks', 'rate': 1e6, 'rise': 3600, 'sparks': 1, "
                   "'life': 0.1}]}",
                   "MB of memory");
    assert_refused("{'objects': [{'spin': [1, 0, 0], 'scale': 1e6, 'children': [{'spin': [1, 0, "
                   "0], 'scale': 1e6, 'children': [{'type': "
                   "'box', 'scale': 1e6}]}]}]}",
                   "too large");
    Stage stage = stage_open(
        "{'objects': [{'type': 'fireworks', 'rate': 100, 'sparks': 10000, 'trail': 0}]}");
    assert_int_equal(stage.world->fireworks.count, 1);
    stage_close(&stage);
}

static void list_bounds(void *context, const char *path, dvec3 min, dvec3 max) {
    text_append(context, "%s %.2f..%.2f; ", path, min.x, max.x);
}

TEST(named_bounds_cover_copies_and_children) {
    Stage stage = stage_open(
        "{'objects': [{'type': 'mesh', 'positions': [[0, 0, 0], [0, 0, 0], [0, 0, 0]]}, {'type': "
        "'box', 'name': 'off', 'enabled': false}, {'name': 'row', 'repeat': {'count': [3, 1, 1], "
        "'step': [10, 0, 0]}, 'children': [{'type': 'box'}, {'children': [{'name': 'ball', 'type': "
        "'sphere', 'position': [2, 0, 0], 'rotation': [0, 45, 0]}]}]}, {'name': 'hill', " RAMP
        "}]}");
    Text listed = {0};
    world_visit_named_bounds(stage.world, list_bounds, &listed);
    assert_string_equal(listed.items,
                        "row -0.50..22.50; row/ball 1.50..22.50; hill -50.00..50.00; ");
    ARRAY_FREE(listed);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_is_placed_in_its_parents_frame),
        cmocka_unit_test(materials_are_inherited_and_looks_are_shared),
        cmocka_unit_test(a_model_keeps_its_materials_unless_the_object_itself_has_one),
        cmocka_unit_test(repeats_make_grids_and_rings),
        cmocka_unit_test(a_scatter_keeps_to_its_conditions),
        cmocka_unit_test(a_scatters_mask_has_its_top_to_the_north),
        cmocka_unit_test(an_impossible_scatter_names_its_obstacle),
        cmocka_unit_test(a_seed_is_its_own_else_the_name_else_the_place),
        cmocka_unit_test(limits_are_counted_before_expanding),
        cmocka_unit_test(named_bounds_cover_copies_and_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
