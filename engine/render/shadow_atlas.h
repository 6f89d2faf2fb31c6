// The one depth texture that holds every shadow's tiles, and the textures that serve it.
#pragma once

#include "render/targets.h"

// A texel of the blocker map stands for this many of the atlas, each way.
enum { BLOCKER_CELL = 8 };

typedef struct {
    int x, y, size;
} TilePlace;

static inline PixelRect tile_area(TilePlace tile) {
    return (PixelRect){tile.x, tile.y, tile.x + tile.size, tile.y + tile.size};
}

typedef struct {
    GLuint framebuffer, texture;
} DepthSheet;

// A zeroed one is empty. All but `depths` are made when first wanted.
typedef struct {
    int width, height;
    DepthSheet depths;
    DepthSheet kept; // tiles as they are with only the still casters in them
    Target edges, blockers;
} ShadowAtlas;

// Drops what it held. False after reporting why.
bool shadow_atlas_resize(ShadowAtlas *atlas, int width, int height, Frame *frame);
void shadow_atlas_free(ShadowAtlas *atlas);

void shadow_atlas_draw_into(const ShadowAtlas *atlas, TilePlace tile);
void shadow_atlas_clear(const ShadowAtlas *atlas, PixelRect area);
void shadow_atlas_keep(ShadowAtlas *atlas, PixelRect area);
void shadow_atlas_restore(const ShadowAtlas *atlas, PixelRect area);

// Brings the tile's part of the blocker map up to date (shaders/shadow/blockers.frag). `spread` is
// the radius of a penumbra, in texels, for each unit of depth between blocker and receiver.
void shadow_atlas_find_blockers(ShadowAtlas *atlas, TilePlace tile, PixelRect changed, float spread,
                                Frame *frame);

// For shaders/lib/shadow.glsl to read.
void shadow_atlas_bind(const ShadowAtlas *atlas);
