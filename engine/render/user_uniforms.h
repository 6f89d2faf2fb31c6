// Gives a user's shader its uniforms: those from the scene, and those that the engine supplies.
#pragma once

#include "render/textures.h"

// Users of one shader share a program only if they set the same uniforms, so that none of them
// finds another's value in place of the default that the GLSL gives.
void user_uniforms_append_defines(const ShaderUse *use, Text *defines);
// The same, and whatever else of the surface shader the material's own may need.
void user_surface_append_defines(const Material *material, Text *defines);

// For the program in use. Samplers take the slots from `first_slot` on. With `encoded`, colours and
// textures arrive as sRGB values instead of linear light.
void user_uniforms_set(const ShaderUse *use, GLuint program, Frame *frame, TextureSlot first_slot,
                       bool encoded);
