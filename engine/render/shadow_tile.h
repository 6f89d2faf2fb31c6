// One light's view in the atlas. It is redrawn only as far as it has changed, and comes out the
// same whatever it held before.
#pragma once

#include "render/mesh_pass.h"
#include "render/shadow_atlas.h"
#include "render/terrain.h"
#include "view/shadow_casters.h"

// A zeroed one holds nothing.
typedef struct {
    TilePlace place;
    View view;
    float spread; // as for shadow_atlas_find_blockers; negative where edges are always hard
    ViewCasters casters;
    bool in_use;                    // in this frame
    bool holds_still, holds_moving; // which of the view's casters the atlas has
    bool still_is_kept;             // the atlas can restore what the moving ones cover
    float blockers_spread;          // for which the blocker map was made
} ShadowTile;

// What draws the casters.
typedef struct {
    MeshPass *meshes;
    TerrainPass *terrain;
    Surfaces *surfaces;
    GLuint frame_block;
} CasterPasses;

// Puts the tile in use for this frame. Makes no OpenGL call.
void shadow_tile_prepare(ShadowTile *tile, const View *view, const ShadowCasters *casters,
                         Frame *frame);
// Leaves the Frame block, the framebuffer and the viewport changed.
void shadow_tile_draw(ShadowTile *tile, ShadowAtlas *atlas, const ShadowCasters *casters,
                      const CasterPasses *passes, const Frame *frame);
void shadow_tile_free(ShadowTile *tile);
