// The halo around bright things: their light is shrunk level by level, and the levels are summed
// on the way back up (Jimenez, "Next Generation Post Processing in Call of Duty", 2014).
#pragma once

#include "render/targets.h"

enum { MOST_BLOOM_LEVELS = 10 };

// A zeroed Bloom is ready to use.
typedef struct {
    Target shrunk[MOST_BLOOM_LEVELS], summed[MOST_BLOOM_LEVELS];
    vec2s halo_extent; // the part of the halo's texture that lies over the picture
} Bloom;

// Draws one halo for all of `effects` and binds it as the second source. False after reporting why.
bool bloom_draw(Bloom *bloom, Frame *frame, const Target *scene, const Effect *effects,
                size_t effect_count);
void bloom_free(Bloom *bloom);
