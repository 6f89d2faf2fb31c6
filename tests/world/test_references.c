#include "stage.h"

static const char furniture[] =
    "'prefabs': {'table': {'children': [{'children': [{'name': 'leg', 'position': [1, 0, 0], "
    "'repeat': {'count': [1, 1, 3], 'step': [0, 0, 1]}}]}, {'name': 'top', 'position': [0, 1, "
    "0]}]}}, "
    "'lights': [{'name': 'lamp', 'type': 'point', 'position': [7, 8, 9]}], "
    "'objects': [{'prefab': 'table', 'name': 'near'}, {'prefab': 'table', 'name': 'far', "
    "'position': [10, 0, 0], 'repeat': {'count': [1, 2, 1], 'step': [0, 5, 0]}}, {'name': "
    "'hidden', 'enabled': false, 'position': [4, 4, 4]}]";

static const char *looking_at(Text *text, const char *name) {
    text->count = 0;
    text_append(text, "{%s, 'cameras': [{'position': [0, 0, 50], 'look_at': '%s'}]}", furniture,
                name);
    return text->items;
}

TEST(a_reference_is_a_name_a_path_or_a_copy) {
    const struct {
        const char *name;
        dvec3 place;
    } cases[] = {{"near", {0, 0, 0}},   {"near/top", {0, 1, 0}},     {"near/leg/2", {1, 0, 2}},
                 {"far/1", {10, 5, 0}}, {"far/1/leg/1", {11, 5, 1}}, {"far/leg/5", {11, 5, 2}},
                 {"lamp", {7, 8, 9}},   {"hidden", {4, 4, 4}}};
    Text text = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Stage stage = stage_open(looking_at(&text, cases[i].name));
        dvec3 place = cases[i].place;
        assert_at(stage_pose(&stage, 0).viewpoint.target, place.x, place.y, place.z);
        stage_close(&stage);
    }
    ARRAY_FREE(text);
}

TEST(the_including_files_name_wins) {
    scratch_text("more.json", "{\"objects\": [{\"name\": \"twin\", \"position\": [9, 0, 0]}]}");
    Stage stage =
        stage_open("{'include': 'more.json', 'objects': [{'name': 'twin', 'position': [1, 2, 3]}], "
                   "'cameras': [{'position': [0, 0, 50], 'look_at': 'twin'}]}");
    assert_at(stage_pose(&stage, 0).viewpoint.target, 1, 2, 3);
    stage_close(&stage);
}

TEST(a_wrong_reference_says_how_to_mend_it) {
    const char *const cases[][2] = {{"naer", "did you mean \"near\"?"},
                                    {"near/tpo", "did you mean \"near/top\"?"},
                                    {"top", "\"near/top\" or \"far/top\""},
                                    {"far", "such as \"far/0\""},
                                    {"far/2", "2 copies"},
                                    {"far/99999999999999999999999", "2 copies"},
                                    {"far/0/0", "two copy numbers"},
                                    {"near/", "nothing is named"}};
    Text text = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(looking_at(&text, cases[i][0]), cases[i][1]);
    ARRAY_FREE(text);
    assert_refused("{'objects': [{'name': 'a'}, {'on': 'a'}]}", "\"a\" is not a terrain");
}

TEST(a_scattered_copy_is_found_where_it_was_put) {
    Stage stage =
        stage_open("{'cameras': [{'position': [0, 90, 0], 'look_at': 'tree/7'}], 'objects': "
                   "[{'name': 'tree', 'type': 'box', 'scatter': {'count': 9, 'area': [50, 50]}}]}");
    dvec3 tree = instance_at(&stage, 7, 0).origin;
    assert_at(stage_pose(&stage, 0).viewpoint.target, tree.x, tree.y, tree.z);
    stage_close(&stage);
}

TEST(on_follows_a_terrain_that_is_moved_turned_and_scaled) {
    Stage stage =
        stage_open("{'objects': [{'position': [0, 99, 0], 'children': [{'type': 'box', 'on': "
                   "'hill', 'position': [0, 1, -50]}]}, {'name': 'hill', " RAMP
                   ", 'position': [0, 3, 0], 'rotation': [0, 90, 0], 'scale': 2}], 'lights': "
                   "[{'type': 'point', 'on': 'hill', 'position': [0, 2, 50]}]}");
    assert_at(instance_at(&stage, 0, 0).origin, 0, 3 + 15 + 1, -50);
    Pose pose = stage_pose(&stage, 0);
    PosedLight light;
    assert_true(pose_light(&pose, 0, &light));
    assert_at(light.position, 0, 3 + 5 + 2, 50);
    assert_int_equal(stage.world->joints.count, 0);
    stage_close(&stage);
}

TEST(on_follows_a_tilted_terrain) {
    Stage stage = stage_open(
        "{'objects': [{'type': 'box', 'on': 'hill', 'position': [10, 0, 0]}, {'name': 'hill', " RAMP
        ", 'rotation': [0, 0, 30]}]}");
    // The ramp's middle, 5 up, turns with it, and its slope grows by the tilt.
    double tilt = M_PI / 6, middle_x = -5 * sin(tilt), middle_y = 5 * cos(tilt);
    assert_at(instance_at(&stage, 0, 0).origin, 10,
              middle_y + (10 - middle_x) * tan(tilt + atan(0.1)), 0);
    stage_close(&stage);
}

TEST(on_holds_at_every_instant) {
    Stage stage =
        stage_open("{'objects': [{'type': 'box', 'on': 'hill', 'position': {'keys': [[0, [0, 0, "
                   "0]], [4, [40, 4, 0]]]}}, {'type': 'box', 'on': 'hill'}, {'name': 'hill', " RAMP
                   ", 'position': {'keys': [[0, [0, 0, 0]], [4, [-20, 0, 0]]]}}]}");
    assert_at(instance_at(&stage, 0, 2).origin, 20, 5 + 3 + 2, 0);
    assert_at(instance_at(&stage, 1, 2).origin, 0, 5 + 1, 0);
    stage_close(&stage);
}

TEST(look_at_turns_towards_a_point_a_name_or_the_camera) {
    Stage stage = stage_open(
        "{'cameras': [{'position': [0, 9, 0]}], 'objects': [{'rotation': [20, 30, 40], 'scale': "
        "[1, -2, 3], 'children': [{'type': 'box', 'look_at': [3, 0, 4]}]}, {'type': 'box', 'name': "
        "'a', 'look_at': 'b'}, {'type': 'box', 'name': 'b', 'look_at': 'a', 'position': {'keys': "
        "[[0, [0, 0, 0]], [1, [5, 0, 0]]]}}, {'type': 'box', 'look_at': '$camera'}]}");
    assert_at(facing(instance_at(&stage, 0, 0)), 0.6, 0, 0.8);
    assert_at(facing(instance_at(&stage, 1, 0)), 0, 0, -1);
    assert_at(facing(instance_at(&stage, 1, 1)), 1, 0, 0);
    assert_at(facing(instance_at(&stage, 2, 1)), -1, 0, 0);
    assert_at(facing(instance_at(&stage, 3, 0)), 0, 1, 0);
    stage_close(&stage);
}

TEST(a_texture_names_a_camera_that_exists_and_is_not_data) {
    assert_refused(
        "{'cameras': [{'name': 'door'}], 'materials': {'a': {'texture': {'camera': 'dor'}}}}",
        ":1:75: error: there is no camera \"dor\"; did you mean \"door\"?");
    assert_refused("{'materials': {'a': {'bump_map': {'camera': '1'}}}}", "a camera can only be");
    assert_refused("{'objects': [{'scatter': {'mask': {'camera': '1'}}}]}", "must be an image");
    assert_refused("{'objects': [{'scatter': {'mask': {'type': 'noise'}}}]}", "must be an image");
}

TEST(cycles_are_refused) {
    assert_refused("{'objects': [{'name': 'a', 'look_at': 'a'}]}", "itself");
    assert_refused(
        "{'objects': [{'look_at': 'b', 'children': [{'name': 'b', 'position': [1, 0, 0]}]}]}",
        "cycle");
    assert_refused("{'objects': [{'name': 'a', 'on': 'b', " RAMP "}, {'name': 'b', 'on': 'a', " RAMP
                   "}]}",
                   "cycle");
    assert_refused("{'objects': [{'name': 'a', 'look_at': '$camera'}], 'cameras': [{'type': "
                   "'chase', 'follow': 'a'}]}",
                   "cycle");
    assert_refused("{'cameras': [{'type': 'chase', 'follow': 'a', 'children': [{'name': 'a'}]}]}",
                   "cycle");
}

TEST(a_chain_of_references_cannot_overflow_the_stack) {
    Text text = {0};
    text_append(&text, "{'objects': [");
    for (int i = 0; i < 3000; i++)
        text_append(&text, "{'look_at': 'n%d', 'children': [{'name': 'n%d'}]}, ", i + 1, i);
    text_append(&text, "{'name': 'n3000'}]}");
    assert_refused(text.items, "the limit is 64");
    ARRAY_FREE(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reference_is_a_name_a_path_or_a_copy),
        cmocka_unit_test(the_including_files_name_wins),
        cmocka_unit_test(a_wrong_reference_says_how_to_mend_it),
        cmocka_unit_test(a_scattered_copy_is_found_where_it_was_put),
        cmocka_unit_test(on_follows_a_terrain_that_is_moved_turned_and_scaled),
        cmocka_unit_test(on_follows_a_tilted_terrain),
        cmocka_unit_test(on_holds_at_every_instant),
        cmocka_unit_test(look_at_turns_towards_a_point_a_name_or_the_camera),
        cmocka_unit_test(a_texture_names_a_camera_that_exists_and_is_not_data),
        cmocka_unit_test(cycles_are_refused),
        cmocka_unit_test(a_chain_of_references_cannot_overflow_the_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
