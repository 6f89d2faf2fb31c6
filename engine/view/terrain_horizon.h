// The skyline of the terrain drawn so far, which tells what lies behind its hills.
//
// From an eye above the ground, a ray that passes under any point of the surface has met the
// surface before it. So while triangles arrive from near to far, one slope for each bearing is all
// that need be kept (Lloyd and Egbert, "Horizon occlusion culling", 2002).
#pragma once

#include "view/occlusion.h"
#include "view/terrain.h"

enum { HORIZON_BEARINGS = 512, HORIZON_BANDS = 24 };

// A point as the eye sees it, when it looks along the ground.
typedef struct {
    float bearing; // from 0 to HORIZON_BEARINGS across the view
    float slope;   // height above the eye, over depth
    float depth;
} Elevation;

typedef struct {
    const TerrainSight *sight; // NULL until it is started
    mat3s axes;                // right, up and backwards, level with the terrain
    float half_width;          // of the view, at a depth of 1
    float4 from_grid[4];       // to (bearing times depth, height, depth): x, y, z and offset
    float first_band_depth;
    float slopes[HORIZON_BEARINGS];
    // Where ground within each band of depth raised the skyline.
    float band_slopes[HORIZON_BANDS][HORIZON_BEARINGS];

} Horizon;

// For a sight that `hides_from_above`.
void horizon_start(Horizon *horizon, const TerrainSight *sight, const View *view);

static inline Elevation horizon_elevation(const Horizon *horizon, vec3s on_grid) {
    const float4 *columns = horizon->from_grid;
    float4 point =
        columns[0] * on_grid.x + columns[1] * on_grid.y + columns[2] * on_grid.z + columns[3];
    float4 projected = point / point[2];
    return (Elevation){projected[0], projected[1], point[2]};
}

// Whether a triangle, beyond all that were added before, is wholly hidden by them.
bool horizon_hides(const Horizon *horizon, Elevation a, Elevation b, Elevation c);
void horizon_add(Horizon *horizon, Elevation a, Elevation b, Elevation c);

// Takes in the bands of another horizon of the same sight.
void horizon_merge_bands(Horizon *horizon, const Horizon *other);

// Adds the hills to `occlusion`, by reshaping a fence that the caller keeps.
Occluder *horizon_create_fence(void);
void horizon_occlude(const Horizon *horizon, Occluder *fence, Occlusion *occlusion,
                     const View *view);
