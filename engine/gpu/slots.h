// Where textures and uniform blocks are bound, the same in every program. slots.c gives each its
// name in GLSL. OpenGL 3.3 promises 48 slots, of which one shader may sample 16.
#pragma once

#include "scene/material.h"

#include <glad/gl.h>

typedef enum {
    SLOT_UNASSIGNED, // where a user's sampler that no scene can set stays; types must not share one
    SLOT_SKY,
    SLOT_SKY_REFLECTIONS,
    SLOT_CLOUDS,
    SLOT_LIGHT_CLUSTERS,
    SLOT_LIGHT_LISTS,
    SLOT_TERRAIN,
    SLOT_GLYPHS,
    SLOT_SHADOWS,
    SLOT_SHADOW_BLOCKERS,
    SLOT_SCENE_DEPTH,
    SLOT_POSES, // a surface's fragment shader may sample those before this one
    SLOT_SHIFTS,
    SLOT_SOURCE, // what a full-screen pass reads
    SLOT_SECOND_SOURCE,
    SLOT_THIRD_SOURCE,
    SLOT_MATERIAL, // the first of a material's `maps`
    SLOT_COUNT = SLOT_MATERIAL + MOST_MATERIAL_TEXTURES,
} TextureSlot;

typedef enum {
    BLOCK_FRAME,
    BLOCK_LIGHTS,
    BLOCK_SHADOWS,
    BLOCK_SKY,
    BLOCK_SKY_LIGHT,
    BLOCK_WEATHER,
    BLOCK_FOG_VOLUMES,
    BLOCK_WATER,
    BLOCK_EMITTER,
    BLOCK_COUNT,
} BlockSlot;

// Points whichever of these the program uses at their slots, and leaves it in use.
void gpu_assign_slots(GLuint program);

// How many of the engine's own textures a surface's fragment shader samples.
int gpu_count_own_samplers(GLuint program);

void gpu_bind_texture(TextureSlot slot, GLenum target, GLuint texture);
