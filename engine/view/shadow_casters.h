// Which things cast shadows, and which of them a light's view has to draw.
#pragma once

#include "view/draw_list.h"

// What is see-through casts a shadow where it is at least this opaque.
#define CASTING_OPACITY 0.5f

typedef struct {
    Drawables *drawables;
    ARRAY(uint8_t) roles; // by instance
    Box bounds;           // from the world's anchor, at all times, of all but the unbounded
    float floor_height;   // from the anchor
    bool terrain_changes;
} ShadowCasters;

// Also finds out which of the meshes are closed.
ShadowCasters shadow_casters_find(Drawables *drawables);
void shadow_casters_free(ShadowCasters *casters);

// A box from the world's anchor around every caster. It seldom changes, and may be empty.
Box shadow_casters_bounds(const ShadowCasters *casters, Pose *pose);

// The casters in one light's view. A zeroed one is empty.
typedef struct {
    DrawList still, moving;
    InstanceIndices may_move; // whose paths cross the view
    Footprint moving_reach;   // holds all those paths
} ViewCasters;

// Call the first whenever the view has changed, and the second for every frame.
void view_casters_find_still(ViewCasters *found, const ShadowCasters *casters, Pose *pose,
                             const View *view, Workers *workers);
void view_casters_find_moving(ViewCasters *found, const ShadowCasters *casters, Pose *pose,
                              const View *view, Workers *workers);
void view_casters_free(ViewCasters *found);
