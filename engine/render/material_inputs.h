// A material as the defines, uniforms and textures that shaders/surface/material.glsl reads.
#pragma once

#include "render/textures.h"

// The textures that one variant samples, numbered as in its `maps`.
typedef struct {
    struct {
        Texture texture;
        TextureUse use;
    } maps[MOST_MATERIAL_TEXTURES];
    int count;
} MaterialMaps;

// Defines the values that all the world's shiny materials have in common.
void materials_append_shared_defines(const World *world, Text *defines);
MaterialMaps material_append_defines(const Material *material, Text *defines);
// For a material that is worth a program of its own. Does nothing if it changes.
void material_freeze(const Material *material, const Frame *frame, Text *defines);
// For the program in use, which was compiled with those defines.
void material_set_uniforms(const Material *material, const Frame *frame, GLuint program);
void material_bind_maps(const MaterialMaps *maps, Frame *frame, GLuint program);
