// The views from which lights see their casters. Each is drawn into one square tile of the atlas.
#pragma once

#include "view/bvh.h"

enum { MOST_CASCADES = 8, CUBE_FACES = 6 };
// Texels that a filter may reach to each side. The same numbers are in shaders/lib/shadow.glsl.
enum { HARD_FILTER_RADIUS = 1, WIDEST_FILTER_RADIUS = 24 };
#define CASCADE_RATIO 2.5f

typedef struct {
    int size;  // texels a side
    bool soft; // its filter may be of the widest radius
} TileShape;

// Cascade 0 covers every caster. Each further one covers a sphere CASCADE_RATIO times smaller,
// which lies ahead of `focus` by `lead` times its radius. Sizes never follow the camera, and places
// follow it by whole texels, so a shadow's edge stays as it is.
typedef struct {
    View views[MOST_CASCADES]; // those from `coarsest` to `finest`; all have one range of depths
    int coarsest, finest;      // there are none if `finest` is the less
    float last_level;          // `finest`, and how far it has faded in
    float radius;              // of the sphere that cascade 0 would have
    dvec3 focus;
    vec3s lead;
} Cascades;

typedef struct {
    vec3s direction;
    bool turns;
    TileShape tile;
    int most_cascades;
    Box casters; // from the world's anchor
} CascadeRequest;

// How many cascades it takes to get from these casters down to the smallest.
int cascades_needed(Box casters);
Cascades cascades_fit(const CascadeRequest *request, const View *camera, Pose *pose,
                      const Bvh *bvh);

// A lamp's first face looks along the first of these, and the other five as a cube's do.
mat3s lamp_axes(const PosedLight *light, int face_count);
// One for a spot whose cone is always narrow, else CUBE_FACES.
int lamp_face_count(const Light *light);
View lamp_face_view(const PosedLight *light, int face, int face_count, TileShape tile,
                    const View *camera);
