#include "stage.h"

static Transform view_at(const Stage *stage, double time) {
    return stage_pose(stage, time).viewpoint.transform;
}

static void move(const Stage *stage, Motion motion) {
    controls_move(stage->controls, &motion, 0, 16.0f / 9);
}

TEST(the_camera_in_use_is_the_first_on_schedule_else_the_first_without_one) {
    Stage stage = stage_open("{'cameras': [{'during': [5, 6]}, {'name': 'wide'}, {'during': [2, "
                             "9]}, {}], 'objects': [{'during': [10, 11], 'cameras': [{}]}]}");
    assert_int_equal(controls_camera(stage.controls, 0), 1);
    assert_int_equal(controls_camera(stage.controls, 2), 2);
    assert_int_equal(controls_camera(stage.controls, 5), 0);
    assert_int_equal(controls_camera(stage.controls, 10), 4);
    Diagnostics *diagnostics = stage.loader.diagnostics;
    controls_use_camera(stage.controls,
                        camera_find(stage.world, (Reference){"4", NOWHERE}, diagnostics));
    assert_int_equal(controls_camera(stage.controls, 5), 3);
    assert_int_equal(camera_find(stage.world, (Reference){"wide", NOWHERE}, diagnostics), 1);
    assert_int_equal(camera_find(stage.world, (Reference){"wdie", NOWHERE}, diagnostics), NO_INDEX);
    assert_reported(diagnostics, "did you mean \"wide\"?");
    assert_int_equal(camera_find(stage.world, (Reference){"6", NOWHERE}, diagnostics), NO_INDEX);
    assert_reported(diagnostics, "from 1 to 5");
    stage_close(&stage);
}

// How far the first instance reaches towards the picture's edge, which is 1.
static double share_of_picture(const Stage *stage, double time, float aspect) {
    Transform view = pose_at(stage->world, stage->controls, time, aspect).viewpoint.transform;
    Transform box = instance_at(stage, 0, time);
    double share = 0;
    for (int corner = 0; corner < 8; corner++) {
        dvec3 point = box_corner(stage->world->looks.items[0].mesh->bounds, corner);
        vec3s seen = glms_mat3_mulv(glms_mat3_transpose(view.basis),
                                    offset_between(view.origin, transform_point(&box, point)));
        assert_true(seen.z < 0);
        share = fmax(share, fmaxf(fabsf(seen.x) / aspect, fabsf(seen.y)) / -seen.z / tan(M_PI / 6));
    }
    return share;
}

TEST(the_default_camera_frames_everything_at_any_scale) {
    const char *const scenes[] = {
        "{'objects': [{'type': 'box', 'scale': 0.001, 'position': [100000, 0, 0]}]}",
        "{'objects': [{'type': 'box', 'size': [100000, 10, 100000]}]}",
        "{'objects': [{'type': 'box', 'size': [1, 30, 1]}]}"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Stage stage = stage_open(scenes[i]);
        assert_near(share_of_picture(&stage, 0, 2), 0.87, 0.1);
        assert_near(share_of_picture(&stage, 0, 0.5f), 0.87, 0.1);
        vec3s ahead = facing(view_at(&stage, 0));
        assert_true(ahead.z < -0.5f && ahead.y < 0);
        stage_close(&stage);
    }
    Stage empty = stage_open("{}");
    assert_string_equal(camera_name(empty.world, 0), "arcball");
    assert_at(stage_pose(&empty, 0).viewpoint.target, 0, 0, 0);
    stage_close(&empty);
}

TEST(the_default_camera_keeps_what_travels_in_view) {
    const char *const scenes[] = {
        "{'objects': [{'type': 'box', 'position': {'keys': [[0, [0, 0, 0]], [2, [9, 3, 0]]]}}]}",
        "{'objects': [{'spin': [0, 90, 0], 'children': [{'type': 'box', 'position': [6, 0, "
        "0]}]}]}"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Stage stage = stage_open(scenes[i]);
        for (int time = 0; time < 4; time++)
            assert_true(share_of_picture(&stage, time, 1) < 1);
        stage_close(&stage);
    }
}

TEST(straight_down_has_north_at_the_top) {
    Stage stage = stage_open("{'cameras': [{'position': [3, 9, 3], 'target': [3, 0, 3]}]}");
    move(&stage, (Motion){.seconds = 1, .move.z = 1, .turn.x = 1});
    assert_at(view_at(&stage, 0).origin, 3, 9, 3);
    assert_at(facing(view_at(&stage, 0)), 0, -1, 0);
    assert_at(view_at(&stage, 0).basis.col[1], 0, 0, -1);
    stage_close(&stage);
}

TEST(a_camera_may_pass_through_its_target_but_not_stay_there) {
    assert_refused("{'cameras': [{'position': [1, 2, 3], 'target': [1, 2, 3]}]}", "looks nowhere");
    assert_refused(
        "{'cameras': [{'position': [0, 0, 0], 'look_at': 'a'}], 'objects': [{'name': 'a'}]}",
        "looks nowhere");
    Stage stage =
        stage_open("{'cameras': [{'position': {'keys': [[0, [0, 0, 0]], [1, [1, 0, 0]]]}}]}");
    assert_at(facing(view_at(&stage, 0)), 0, 0, -1);
    stage_close(&stage);
}

TEST(first_person_walks_on_a_terrain_and_otherwise_flies) {
    Stage stage =
        stage_open("{'objects': [{'name': 'hill', " RAMP
                   "}], 'cameras': [{'type': 'first_person', 'on': 'hill', 'speed': 10, "
                   "'position': [0, 2, 0], 'target': [40, 30, 0]}, {'type': 'first_person', "
                   "'speed': 10, 'position': [0, 0, 0], 'target': [0, 3, -4]}]}");
    assert_at(stage_pose(&stage, 0).viewpoint.target, 40, 39, 0);
    move(&stage, (Motion){.seconds = 2, .move = VEC3(0, 1, 1)});
    assert_at(view_at(&stage, 0).origin, 20, 9, 0);
    controls_use_camera(stage.controls, 1);
    move(&stage, (Motion){.seconds = 1, .move.z = 1});
    assert_at(view_at(&stage, 0).origin, 0, 6, -8);
    move(&stage, (Motion){.turn = VEC2(1, 50)});
    move(&stage, (Motion){.turn.y = -1});
    assert_at(facing(view_at(&stage, 0)), 1, 0, 0);
    controls_use_camera(stage.controls, 0);
    assert_at(view_at(&stage, 0).origin, 20, 9, 0);
    controls_restart(stage.controls);
    assert_at(view_at(&stage, 0).origin, 0, 7, 0);
    stage_close(&stage);
}

TEST(an_arcball_spins_orbits_pans_and_zooms) {
    Stage stage = stage_open(
        "{'cameras': [{'type': 'arcball', 'position': [0, 0, 10], 'fov': 90, 'spin': 90}]}");
    assert_at(view_at(&stage, 1).origin, 10, 0, 0);
    move(&stage, (Motion){.pan.y = 0.5f});
    assert_at(view_at(&stage, 0).origin, 0, -10, 10);
    move(&stage, (Motion){.turn.x = 0.5f});
    assert_at(view_at(&stage, 0).origin, -10, -10, 0);
    move(&stage, (Motion){.zoom = 5});
    assert_near(view_at(&stage, 0).origin.x, -5, 3);
    assert_at(stage_pose(&stage, 0).viewpoint.target, 0, -10, 0);
    stage_close(&stage);
}

TEST(an_orbit_does_not_sink_into_the_ground) {
    Stage stage =
        stage_open("{'objects': [{'name': 'hill', " RAMP
                   "}], 'cameras': [{'type': 'arcball', 'on': 'hill', 'position': [0, 5, 20]}]}");
    for (int i = 0; i < 20; i++) {
        move(&stage, (Motion){.turn = VEC2(0.1f, 0.1f)});
        Viewpoint view = stage_pose(&stage, 0).viewpoint;
        assert_true(view.transform.origin.y > 5 + view.transform.origin.x / 10);
        assert_at(view.target, 0, 5, 0);
    }
    stage_close(&stage);
}

TEST(a_chase_camera_lags_and_steers) {
    Stage stage =
        stage_open("{'objects': [{'name': 'car', 'type': 'box', 'scale': 3, 'rotation': [0, -90, "
                   "0], 'position': {'keys': [[0, [0, 0, 0]], [10, [100, 0, 0]]]}}], 'cameras': "
                   "[{'type': 'chase', 'follow': 'car', 'speed': 4}]}");
    assert_at(view_at(&stage, 5).origin, 47 - 6, 2, 0);
    assert_at(stage_pose(&stage, 5).viewpoint.target, 50, 0, 0);
    move(&stage, (Motion){.seconds = 1, .steer.x = 1});
    move(&stage, (Motion){.seconds = 2, .steer.y = 1});
    assert_at(instance_at(&stage, 0, 0).origin, 0, 0, 8);
    assert_at(view_at(&stage, 0).origin, 0, 2, 2);
    move(&stage, (Motion){.turn.x = 1});
    assert_at(view_at(&stage, 0).origin, 0, 2, 14);
    Box reach;
    assert_false(instance_reach(stage.world, stage.world->instances.items, &reach));
    stage_close(&stage);
}

TEST(a_chase_camera_sets_out_from_its_position) {
    Stage stage = stage_open("{'objects': [{'name': 'car'}], 'cameras': [{'type': 'chase', "
                             "'follow': 'car', 'lag': 2, 'position': [8, 2, 6]}]}");
    assert_at(view_at(&stage, 0).origin, 8, 2, 6);
    assert_at(view_at(&stage, 1).origin, 4, 2, 6);
    assert_at(view_at(&stage, 2).origin, 0, 2, 6);
    stage_close(&stage);
}

TEST(objects_carry_cameras_and_cameras_carry_things) {
    Stage stage =
        stage_open("{'lights': [], 'objects': [{'spin': [0, 90, 0], 'cameras': [{'position': [0, "
                   "0, 5], 'children': [{'type': 'box', 'position': [0, 0, -1]}], 'lights': "
                   "[{'type': 'spot', 'direction': [0, 0, -1]}]}]}]}");
    assert_at(instance_at(&stage, 0, 1).origin, 4, 0, 0);
    Pose pose = stage_pose(&stage, 1);
    PosedLight torch;
    assert_true(pose_light(&pose, 0, &torch));
    assert_at(torch.position, 5, 0, 0);
    assert_at(torch.direction, -1, 0, 0);
    assert_true(box_is_empty(stage.world->bounds));
    stage_close(&stage);
}

TEST(free_flight_starts_from_the_view) {
    Stage stage = stage_open("{'cameras': [{'type': 'arcball', 'position': [0, 0, 10], 'spin': 90, "
                             "'speed': 2, 'fov': 40}]}");
    controls_fly_freely(stage.controls, 1, 1);
    assert_int_equal(controls_camera(stage.controls, 0), NO_INDEX);
    move(&stage, (Motion){.seconds = 1, .move = VEC3(0, 1, 1)});
    assert_at(view_at(&stage, 7).origin, 8, 2, 0);
    assert_near(stage_pose(&stage, 7).viewpoint.fov, 40, 0);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_in_use_is_the_first_on_schedule_else_the_first_without_one),
        cmocka_unit_test(the_default_camera_frames_everything_at_any_scale),
        cmocka_unit_test(the_default_camera_keeps_what_travels_in_view),
        cmocka_unit_test(straight_down_has_north_at_the_top),
        cmocka_unit_test(a_camera_may_pass_through_its_target_but_not_stay_there),
        cmocka_unit_test(first_person_walks_on_a_terrain_and_otherwise_flies),
        cmocka_unit_test(an_arcball_spins_orbits_pans_and_zooms),
        cmocka_unit_test(an_orbit_does_not_sink_into_the_ground),
        cmocka_unit_test(a_chase_camera_lags_and_steers),
        cmocka_unit_test(a_chase_camera_sets_out_from_its_position),
        cmocka_unit_test(objects_carry_cameras_and_cameras_carry_things),
        cmocka_unit_test(free_flight_starts_from_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
