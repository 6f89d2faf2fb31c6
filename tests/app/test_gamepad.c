#include "support/check.h"

#include "../../window/gamepad.h"

#include <math.h>

static GLFWgamepadstate at_rest(void) {
    GLFWgamepadstate pad = {0};
    pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = -1;
    return pad;
}

static DioramaMotion motion_of(GLFWgamepadstate pad, float seconds) {
    DioramaMotion motion = {.seconds = seconds};
    assert_true(gamepad_add_motion(&pad, &motion));
    return motion;
}

TEST(a_pad_that_drifts_a_little_does_nothing) {
    GLFWgamepadstate pad = at_rest();
    for (size_t axis = 0; axis <= GLFW_GAMEPAD_AXIS_LAST; axis++)
        pad.axes[axis] += 0.13f;
    DioramaMotion motion = {.seconds = 1, .move = {1, 0, 0}};
    assert_false(gamepad_add_motion(&pad, &motion));
    assert_near(motion.move[0], 1, 0);
    assert_near(hypotf(motion.move[1], motion.move[2]) + hypotf(motion.turn[0], motion.turn[1]), 0,
                0);
}

TEST(the_left_stick_moves_from_the_edge_of_the_dead_zone_and_keeps_its_direction) {
    GLFWgamepadstate pad = at_rest();
    pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = -0.21f;
    assert_near(motion_of(pad, 1).move[2], 0.0125, 1e-5);
    pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 0.36f;
    pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = 0.48f;
    assert_near(motion_of(pad, 1).move[0], 0.3, 1e-5);
    assert_near(motion_of(pad, 1).move[2], -0.4, 1e-5);
    pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = 1;
    assert_near(motion_of(pad, 1).move[0], sqrt(0.5), 1e-5);
}

TEST(the_right_stick_looks_at_a_rate) {
    GLFWgamepadstate pad = at_rest();
    pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X] = 0.6f;
    pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y] = -0.8f;
    DioramaMotion brief = motion_of(pad, 0.1f), longer = motion_of(pad, 0.3f);
    assert_true(brief.turn[0] > 0);
    assert_near(brief.turn[1] / brief.turn[0], 0.8 / 0.6, 1e-5);
    assert_near(longer.turn[0], 3 * brief.turn[0], 1e-5);
}

TEST(triggers_climb_bumpers_zoom_and_the_cross_steers) {
    GLFWgamepadstate pad = at_rest();
    pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 1;
    pad.buttons[GLFW_GAMEPAD_BUTTON_LEFT_BUMPER] = GLFW_PRESS;
    pad.buttons[GLFW_GAMEPAD_BUTTON_DPAD_UP] = pad.buttons[GLFW_GAMEPAD_BUTTON_DPAD_LEFT] =
        GLFW_PRESS;
    DioramaMotion motion = motion_of(pad, 1);
    assert_near(motion.move[1], 1, 1e-6);
    assert_true(motion.zoom < 0);
    assert_near(motion.steer[0], -1, 0);
    assert_near(motion.steer[1], 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_that_drifts_a_little_does_nothing),
        cmocka_unit_test(
            the_left_stick_moves_from_the_edge_of_the_dead_zone_and_keeps_its_direction),
        cmocka_unit_test(the_right_stick_looks_at_a_rate),
        cmocka_unit_test(triggers_climb_bumpers_zoom_and_the_cross_steers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
