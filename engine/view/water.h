// The waters that a view sees, grouped by level, and the views that their mirrors need.
#pragma once

#include "view/occlusion.h"

// One water at one instant, measured from the eye.
typedef struct {
    Water now;
    const char *name;
    vec3s middle;
    vec2s half_axes[2]; // from the middle to two sides, along the world's X and Z
    float depth;
    PixelRect pixels; // holds all of it that shows
    bool holds_eye;
} WaterSight;

// Waters of one height, which share a mirror.
typedef struct {
    const WaterSight *sights; // the largest in the picture comes first
    size_t count;
    float height;
    PixelRect pixels;
    bool from_above;
} WaterLevel;

// A zeroed one is ready to use.
typedef struct {
    ARRAY(WaterSight) sights;
    ARRAY(WaterLevel) levels;     // from the highest down
    const WaterSight *around_eye; // NULL if the eye is not under water
    PixelRect pixels;
} WaterSelection;

// `occlusion` already holds the view's occluders.
void water_select(WaterSelection *selection, Pose *pose, const View *view,
                  const Occlusion *occlusion);
void water_selection_free(WaterSelection *selection);

// How near to the eye any water's surface comes.
float water_clearance(Pose *pose, dvec3 eye);

// Sees what the level mirrors, upside down, so that triangles keep their winding. Only `part` of
// its picture is needed, and what lies outside that is culled. `resolution` scales its size.
View water_mirror_view(const WaterLevel *level, const View *view, float resolution,
                       PixelRect *part);
