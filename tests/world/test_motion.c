#include "stage.h"

#include "base/color.h"
#include "base/random.h"
#include "world/rotation.h"

#include <cglm/struct/affine.h>

TEST(a_rotation_is_y_then_x_then_z) {
    Random random = {1};
    for (int i = 0; i < 1000; i++) {
        vec3s degrees;
        for (int axis = 0; axis < 3; axis++)
            degrees.raw[axis] = random_between(&random, -720, 720);
        mat4s wanted = glms_rotate_y(glms_mat4_identity(), glm_rad(degrees.y));
        wanted = glms_rotate_z(glms_rotate_x(wanted, glm_rad(degrees.x)), glm_rad(degrees.z));
        mat3s basis = basis_from_degrees(dvec3_from(degrees));
        for (int cell = 0; cell < 9; cell++)
            assert_near(basis.raw[cell / 3][cell % 3], wanted.raw[cell / 3][cell % 3], 4e-6);
    }
    assert_near(glms_mat3_det(basis_from_degrees((dvec3){1e300, -1e19, 3e17})), 1, 1e-5);
}

TEST(spin_is_exact_after_a_week) {
    Stage stage =
        stage_open("{'objects': [{'type': 'box', 'rotation': [0, 10, 0], 'spin': [0, 90, 0]}]}");
    assert_near(instance_at(&stage, 0, 604800.001).basis.col[2].x, sin(10.09 * M_PI / 180), 1e-6);
    stage_close(&stage);
}

TEST(a_track_of_spin_is_integrated) {
    Stage stage = stage_open("{'objects': [{'type': 'box', 'spin': {'keys': [[0, [0, 0, 0]], [2, "
                             "[0, 90, 0]], [4, [0, 0, 0]]]}}]}");
    assert_at(facing(instance_at(&stage, 0, 2)), -1, 0, 0);
    assert_at(facing(instance_at(&stage, 0, 50)), 0, 0, 1);
    stage_close(&stage);
}

TEST(a_schedule_covers_children_and_their_lights) {
    Stage stage =
        stage_open("{'lights': [], 'objects': [{'during': [1, 2], 'every': 10, 'position': [1, 0, "
                   "0], 'children': [{'type': 'box', 'spin': [1, 0, 0], 'lights': [{'type': "
                   "'point'}]}, {'type': 'box'}, {'type': 'box', 'enabled': false}]}]}");
    assert_int_equal(stage.world->instances.count, 2);
    assert_true(placement_is_fixed(stage.world, &stage.world->instances.items[1].placement));
    for (int time = 0; time < 13; time++) {
        Pose pose = stage_pose(&stage, time);
        PosedLight light;
        assert_int_equal(is_shown(&stage, 0, time), time % 10 == 1);
        assert_int_equal(is_shown(&stage, 1, time), time % 10 == 1);
        assert_int_equal(pose_light(&pose, 0, &light), time % 10 == 1);
        assert_at(instance_at(&stage, 1, time).origin, 1, 0, 0);
    }
    stage_close(&stage);
}

TEST(a_light_moves_with_its_object) {
    Stage stage = stage_open(
        "{'lights': [], 'objects': [{'spin': [0, 90, 0], 'lights': [{'type': 'spot', 'position': "
        "[0, 0, 2], 'direction': [0, 0, 5], 'angle': 60, 'softness': 0, 'intensity': {'keys': [[0, "
        "0], [1, 3]]}}]}, {'scale': 0, 'lights': [{'type': 'directional'}]}]}");
    Pose start = stage_pose(&stage, 0), later = stage_pose(&stage, 1);
    PosedLight light;
    assert_false(pose_light(&start, 0, &light));
    assert_true(pose_light(&later, 0, &light));
    assert_at(light.position, 2, 0, 0);
    assert_at(light.direction, 1, 0, 0);
    assert_at(light.radiance, 3, 3, 3);
    assert_near(light.cos_outer, 0.5, 1e-6);
    assert_true(light.cos_inner > light.cos_outer);
    assert_true(pose_light(&later, 1, &light));
    assert_at(light.direction, 0, -1, 0);
    stage_close(&stage);
}

static vec3s reach_half_size(const char *text) {
    Stage stage = stage_open(text);
    Box reach;
    assert_true(instance_reach(stage.world, stage.world->instances.items, &reach));
    stage_close(&stage);
    return box_half_size(reach);
}

TEST(reach_is_tight_in_the_usual_cases) {
    assert_at(reach_half_size("{'objects': [{'type': 'box', 'size': [2, 4, 4], 'position': [50, 0, "
                              "0], 'spin': [1, 2, 3]}]}"),
              3, 3, 3);
    assert_at(reach_half_size("{'objects': [{'spin': [0, 9, 0], 'children': [{'type': 'box', "
                              "'size': [2, 1, 6], 'position': [3, 7, 0]}]}]}"),
              5, 0.5, 5);
    assert_at(reach_half_size("{'objects': [{'type': 'box', 'position': {'keys': [[0, [0, 0, 0]], "
                              "[1, [8, 2, 0]]]}}]}"),
              4.5, 1.5, 0.5);
}

static void append_vector(Text *text, Random *random, float size) {
    float parts[3];
    for (int axis = 0; axis < 3; axis++)
        parts[axis] = random_bits(random) % 3 ? random_between(random, -size, size) : 0;
    text_append(text, "[%.2f, %.2f, %.2f]", parts[0], parts[1], parts[2]);
}

// Leaves the key out, or gives it a value or a track.
static void append_key(Text *text, Random *random, const char *key, float size) {
    uint64_t choice = random_bits(random) % 4;
    if (choice < 2)
        return;
    text_append(text, "'%s': %s", key, choice == 2 ? "" : "{'ease': 'spline', 'keys': [");
    for (int time = 0; time < (choice == 2 ? 0 : 3); time++) {
        text_append(text, "[%d, ", time * time);
        append_vector(text, random, size);
        text_append(text, "], ");
    }
    if (choice == 2)
        append_vector(text, random, size);
    text_append(text, choice == 2 ? ", " : "]}, ");
}

static void append_object(Text *text, Random *random, int depth) {
    static const char *const extras[] = {"'on': 'hill', ",
                                         "'look_at': '$camera', ",
                                         "'look_at': 'hill', ",
                                         "'repeat': {'ring': 2}, ",
                                         "'during': [1, 3], ",
                                         "",
                                         "",
                                         ""};
    text_append(text, "{'type': 'box', %s", extras[random_bits(random) % COUNT_OF(extras)]);
    append_key(text, random, "position", 10);
    append_key(text, random, "rotation", 180);
    append_key(text, random, "spin", 200);
    append_key(text, random, "scale", 3);
    text_append(text, "'children': [");
    if (depth > 0)
        append_object(text, random, depth - 1);
    text_append(text, "]}, ");
}

static void assert_within_reach(const Stage *stage, uint32_t index) {
    Box reach;
    assert_true(instance_reach(stage->world, &stage->world->instances.items[index], &reach));
    for (int step = 0; step < 12; step++) {
        Transform transform = instance_at(stage, index, step * 0.41);
        for (int corner = 0; corner < 8; corner++) {
            dvec3 point = box_corner(box_around(VEC3(0, 0, 0), VEC3(0.5f, 0.5f, 0.5f)), corner);
            vec3s posed = offset_between(stage->world->anchor, transform_point(&transform, point));
            assert_true(isfinite(posed.x + posed.y + posed.z));
            assert_near(box_distance(reach, posed), 0, 1e-4);
        }
    }
}

TEST(reach_holds_every_pose_of_random_hierarchies) {
    Random random = {7};
    for (int round = 0; round < 30; round++) {
        Text text = {0};
        text_append(&text, "{'objects': [{'name': 'hill', " RAMP ", ");
        append_key(&text, &random, "position", 10);
        append_key(&text, &random, "spin", 10);
        text_append(&text, "}, ");
        for (int i = 0; i < 25; i++)
            append_object(&text, &random, 2);
        text_append(&text, "]}");
        Stage stage = stage_open(text.items);
        for (uint32_t i = 0; i < stage.world->instances.count; i++)
            assert_within_reach(&stage, i);
        stage_close(&stage);
        ARRAY_FREE(text);
    }
}

static Surroundings surroundings_of(const char *text) {
    Stage stage = stage_open(text);
    Pose pose = stage_pose(&stage, 0);
    Surroundings around = pose_surroundings(&pose);
    stage_close(&stage);
    return around;
}

TEST(fog_and_background_default_to_each_other) {
    assert_at(surroundings_of("{}").background, 0, 0, 0);
    assert_at(surroundings_of("{'fog': {'color': 'red'}}").background, 1, 0, 0);
    assert_at(surroundings_of("{'fog': {}, 'background': 'blue'}").fog.color, 0, 0, 1);
    assert_near(linear_to_srgb(surroundings_of("{'fog': {}}").background.y) * 255, 0xc8, 0.01);
    assert_at(
        surroundings_of(
            "{'fog': {}, 'background': 'blue', 'sky': {'type': 'gradient', 'horizon': 'lime'}}")
            .fog.color,
        0, 1, 0);
}

TEST(stars_turn_a_gradient_sky_to_night) {
    vec3s day = surroundings_of("{'sky': {'type': 'gradient'}}").sky.zenith;
    vec3s night = surroundings_of("{'sky': {'type': 'gradient', 'stars': 0.4}}").sky.zenith;
    assert_true(day.z > 0.3f && night.z < 0.03f && night.z > 2 * night.x);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rotation_is_y_then_x_then_z),
        cmocka_unit_test(spin_is_exact_after_a_week),
        cmocka_unit_test(a_track_of_spin_is_integrated),
        cmocka_unit_test(a_schedule_covers_children_and_their_lights),
        cmocka_unit_test(a_light_moves_with_its_object),
        cmocka_unit_test(reach_is_tight_in_the_usual_cases),
        cmocka_unit_test(reach_holds_every_pose_of_random_hierarchies),
        cmocka_unit_test(fog_and_background_default_to_each_other),
        cmocka_unit_test(stars_turn_a_gradient_sky_to_night),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
