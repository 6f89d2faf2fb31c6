// What a gamepad's sticks and buttons do to the camera.
#pragma once

#include <GLFW/glfw3.h>
#include <diorama.h>

// Adds to `motion` what holding the pad so does in `motion->seconds`. False if that is nothing.
bool gamepad_add_motion(const GLFWgamepadstate *pad, DioramaMotion *motion);
