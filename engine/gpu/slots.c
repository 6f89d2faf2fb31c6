#include "gpu/slots.h"

static const char *const SAMPLER_NAMES[SLOT_MATERIAL] = {
    [SLOT_SKY] = "sky_map",
    [SLOT_SKY_REFLECTIONS] = "sky_reflections",
    [SLOT_CLOUDS] = "cloud_map",
    [SLOT_LIGHT_CLUSTERS] = "light_clusters",
    [SLOT_LIGHT_LISTS] = "light_lists",
    [SLOT_TERRAIN] = "terrain_map",
    [SLOT_GLYPHS] = "glyph_page",
    [SLOT_SHADOWS] = "shadow_atlas",
    [SLOT_SHADOW_BLOCKERS] = "shadow_blockers",
    [SLOT_SCENE_DEPTH] = "scene_depth_map",
    [SLOT_POSES] = "model_poses",
    [SLOT_SHIFTS] = "morph_shifts",
    [SLOT_SOURCE] = "source",
    [SLOT_SECOND_SOURCE] = "second_source",
    [SLOT_THIRD_SOURCE] = "third_source",
};

static const char *const BLOCK_NAMES[BLOCK_COUNT] = {
    [BLOCK_FRAME] = "Frame",     [BLOCK_LIGHTS] = "Lights",
    [BLOCK_SHADOWS] = "Shadows", [BLOCK_WATER] = "Water",
    [BLOCK_SKY] = "Sky",         [BLOCK_SKY_LIGHT] = "SkyLight",
    [BLOCK_WEATHER] = "Weather", [BLOCK_FOG_VOLUMES] = "FogVolumes",
    [BLOCK_EMITTER] = "Emitter",
};

_Static_assert(SLOT_COUNT <= 48, "OpenGL 3.3 promises no more slots");

void gpu_assign_slots(GLuint program) {
    glUseProgram(program);
    for (int slot = SLOT_SKY; slot < SLOT_MATERIAL; slot++)
        glUniform1i(glGetUniformLocation(program, SAMPLER_NAMES[slot]), slot);
    GLint material_slots[MOST_MATERIAL_TEXTURES];
    for (int i = 0; i < MOST_MATERIAL_TEXTURES; i++)
        material_slots[i] = SLOT_MATERIAL + i;
    glUniform1iv(glGetUniformLocation(program, "maps"), MOST_MATERIAL_TEXTURES, material_slots);
    for (GLuint slot = 0; slot < BLOCK_COUNT; slot++) {
        GLuint block = glGetUniformBlockIndex(program, BLOCK_NAMES[slot]);
        if (block != GL_INVALID_INDEX)
            glUniformBlockBinding(program, block, slot);
    }
}

int gpu_count_own_samplers(GLuint program) {
    int count = 0;
    for (int slot = 0; slot < SLOT_POSES; slot++)
        count += glGetUniformLocation(program, SAMPLER_NAMES[slot]) >= 0;
    return count;
}

void gpu_bind_texture(TextureSlot slot, GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + slot);
    glBindTexture(target, texture);
}
