// What shaders/surface/triplanar.glsl needs to know of a terrain.
#pragma once

#include "base/text.h"
#include "view/terrain.h"

#include <glad/gl.h>

// Whether it has textures, and any slope steep enough to take them from the side.
bool triplanar_is_needed(const TerrainSight *sight);
// For a terrain that never moves.
void triplanar_freeze(const TerrainSight *sight, Text *defines);
void triplanar_set_uniforms(const TerrainSight *sight, GLuint program);
