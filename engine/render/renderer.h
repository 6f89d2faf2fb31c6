// Draws one world in one context: the order of a frame's work, from culling to the last effect.
#pragma once

#include "render/inspection.h"

typedef struct Renderer Renderer;

typedef struct {
    DioramaFrame frame;
    const Controls *controls;
    const Effect *stand_in; // takes the place of the scene's own colour effects; may be NULL
    bool rehearses;         // see View
    bool sketches;          // see Frame
    bool tries_stand_ins;   // draws each one that there is, and so spoils the picture
} FrameRequest;

// The lease must outlast it.
Renderer *renderer_create(Gpu *gpu, Lease *lease, Drawables *drawables, Workers *workers);
void renderer_destroy(Renderer *renderer);

// Returns a framebuffer that holds the picture as sRGB-encoded bytes, or 0 after reporting why.
GLuint renderer_draw(Renderer *renderer, const FrameRequest *request, Diagnostics *diagnostics);
DioramaCounters renderer_counters(const Renderer *renderer, bool wait);
const Inspection *renderer_inspection(const Renderer *renderer);
