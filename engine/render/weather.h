// What shaders/sky/weather.glsl reads: the atmosphere's table, the clouds, the sun and the moon.
#pragma once

#include "render/frame.h"

// A zeroed Weather is ready to use.
typedef struct {
    GLuint block;
} Weather;

void weather_free(Weather *weather);
void weather_append_defines(const Frame *frame, Text *defines);
// Binds it all, and returns a number that changes whenever any of it does.
uint64_t weather_upload(Weather *weather, const Frame *frame);
