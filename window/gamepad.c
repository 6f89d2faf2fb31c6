#include "gamepad.h"

#include <math.h>

static const float DEAD_ZONE = 0.2f;
static const float VIEWS_PER_SECOND = 1.2f, NOTCHES_PER_SECOND = 8;

// From 0 at the edge of the dead zone to 1 at full tilt.
static float past_dead_zone(float tilt) {
    return fminf(fmaxf((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 0), 1);
}

typedef struct {
    float right, up, tilt;
} Stick;

// The dead zone is round, so that a stick keeps its direction. GLFW's Y axes point down.
static Stick read_stick(float x, float y) {
    float length = hypotf(x, y), tilt = past_dead_zone(length);
    return tilt > 0 ? (Stick){x / length * tilt, -y / length * tilt, tilt} : (Stick){0};
}

// A trigger rests at -1.
static float read_trigger(float axis) {
    return past_dead_zone((axis + 1) / 2);
}

bool gamepad_add_motion(const GLFWgamepadstate *pad, DioramaMotion *motion) {
    const float *axes = pad->axes;
    const unsigned char *down = pad->buttons;
    Stick walk = read_stick(axes[GLFW_GAMEPAD_AXIS_LEFT_X], axes[GLFW_GAMEPAD_AXIS_LEFT_Y]);
    Stick look = read_stick(axes[GLFW_GAMEPAD_AXIS_RIGHT_X], axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]);
    float rise = read_trigger(axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER]) -
                 read_trigger(axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]);
    int zoom = down[GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER] - down[GLFW_GAMEPAD_BUTTON_LEFT_BUMPER];
    int sideways = down[GLFW_GAMEPAD_BUTTON_DPAD_RIGHT] - down[GLFW_GAMEPAD_BUTTON_DPAD_LEFT];
    int ahead = down[GLFW_GAMEPAD_BUTTON_DPAD_UP] - down[GLFW_GAMEPAD_BUTTON_DPAD_DOWN];
    motion->move[0] += walk.right;
    motion->move[1] += rise;
    motion->move[2] += walk.up;
    // The square of the tilt, for fine aim near the middle.
    float turning = look.tilt * VIEWS_PER_SECOND * motion->seconds;
    motion->turn[0] += look.right * turning;
    motion->turn[1] += look.up * turning;
    motion->zoom += (float)zoom * NOTCHES_PER_SECOND * motion->seconds;
    motion->steer[0] += (float)sideways;
    motion->steer[1] += (float)ahead;
    return walk.tilt > 0 || look.tilt > 0 || rise != 0 || zoom || sideways || ahead;
}
