// From the scene's light to the picture's bytes. The first pass resolves the samples, adds the halo
// and maps tones; each filter starts another; every other effect joins the pass before it.
#pragma once

#include "render/bloom.h"
#include "render/blur.h"
#include "render/textures.h"

typedef struct {
    Effect items[MOST_EFFECTS];
    size_t count;
} EffectList;

// A zeroed one is ready to use.
typedef struct {
    Target pictures[2]; // each pass reads one and draws the other
    Target squares;     // for `pixelate`
    Target smoothed;    // by FXAA; its depth marks the edges
    Blur blur;
} ColorChain;

typedef struct {
    const Target *light;
    const Bloom *bloom; // NULL for none; its halo is bound
    const EffectList *tonemaps, *colors;
} ChainRequest;

// Returns a framebuffer whose colour holds the picture as sRGB-encoded bytes; 0 after an error.
GLuint color_chain_draw(ColorChain *chain, Frame *frame, const ChainRequest *request);
void color_chain_free(ColorChain *chain);
