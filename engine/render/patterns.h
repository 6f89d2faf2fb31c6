// Generated textures, drawn on the GPU by shaders/patterns/pattern.frag.
#pragma once

#include "render/frame.h"

// All that decides a generated texture's pixels but the time. Equal ones have equal bytes.
typedef struct {
    TextureType type;
    NoiseStyle style;
    int resolution, octaves, color_count;
    int per_channel, as_normals, bottom_row_first;
    float seed, gain, speed, gap;
    vec2s count;
    vec3s mortar, colors[MOST_PATTERN_COLORS];
} Pattern;

// `as_normals` asks for a normal map of its relief instead of its colours.
Pattern pattern_of(const Texture *texture, bool as_normals);
// For debuggers: "generated bricks".
const char *pattern_name(const Pattern *pattern);
// Fills the first level of `texture`. It may be called in the middle of a pass.
void pattern_draw(const Pattern *pattern, Frame *frame, GLuint texture);
