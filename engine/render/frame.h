// What every pass is given. A frame is prepared with no OpenGL call, and then drawn.
//
// A pass may rely on this state, and leaves it so: depth test on with GL_GEQUAL and depth writes,
// back faces culled with counter-clockwise fronts, no blending, GL_FRAMEBUFFER_SRGB on, and the
// Frame block (shaders/lib/frame.glsl) bound. frame_reset_state brings it back.
#pragma once

#include "base/text.h"
#include "render/passes.h"
#include "render/view_mode.h"
#include "view/view.h"

typedef struct {
    Gpu *gpu;
    Lease *lease;
    Workers *workers;
    Diagnostics *diagnostics;
    Passes *passes;
    const World *world;
    Pose pose;
    Surroundings surroundings;
    View view;
    int fog_volume_room;    // in shaders; 0 until fog_volumes_upload
    const GLuint *feeds;    // the picture of each of the world's; NULL where they are all black
    const vec4s *sky_light; // its weights, if they are to be frozen; see sky_light.h
    struct Target *target;  // that the view is being drawn into
    bool depth_is_copied;   // see scene_depth.h
    Range slab;             // with `among_water`, the heights from the eye that are being drawn
    bool among_water;       // transparent surfaces go by the Water block; see water_pass.c
    bool shaders_encode;    // see frame_encode_in_shader
    bool sketches;          // only to compile shaders: a batch draws just its first instance
    DioramaView mode;
    bool transparent;          // the picture has no background
    bool draws_edges;          // every material is a wireframe; see inspection.h
    const vec4s *terrain_tags; // if not NULL, the terrains' colours; see inspection.h
} Frame;

void frame_reset_state(const Frame *frame);
// For a draw that does not blend and ends with opaque_pixel() of shaders/lib/output.glsl. A
// software renderer converts a whole block of an sRGB target to linear and back to change one
// sample, so there the shader encodes its own result. Holds until frame_reset_state.
void frame_encode_in_shader(const Frame *frame, Text *defines);
// Fills the Frame block in `buffer` and binds it.
void frame_upload(const Frame *frame, GLuint buffer);
// Whether values that the scene never changes are to be frozen into shaders; see gpu/freezing.h.
static inline bool frame_may_freeze(const Frame *frame) {
    return !frame->world->scene->is_edited;
}
// The same for the background, the ambient light and the sky.
bool frame_freezes_surroundings(const Frame *frame);
// The defines that shaders/lib/frame.glsl and fog.glsl go by.
void frame_append_defines(const Frame *frame, Text *defines);
