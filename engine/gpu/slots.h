// Where textures and uniform blocks are bound, the same in every program. OpenGL 3.3 promises only
// 16 samplers, so they are shared out here once. slots.c gives each its name in GLSL.
#pragma once

#include <glad/gl.h>

typedef enum {
    SLOT_COLOR_MAP,
    SLOT_LAYER_MAPS,
    SLOT_LAYER_MASKS,
    SLOT_SKY,
    SLOT_LIGHT_LISTS,
    SLOT_TERRAIN,
    SLOT_SOURCE, // what a full-screen pass reads
    SLOT_SECOND_SOURCE,
    SLOT_COUNT,
} TextureSlot;

typedef enum {
    BLOCK_FRAME,
    BLOCK_LIGHTS,
    BLOCK_SKY,
    BLOCK_COUNT,
} BlockSlot;

// Points whichever of these the program uses at their slots, and leaves it in use.
void gpu_assign_slots(GLuint program);

void gpu_bind_texture(TextureSlot slot, GLenum target, GLuint texture);
