// How one instance appears in one view: whether it can show, and at what level of detail.
#pragma once

#include "view/drawables.h"

typedef struct {
    vec3s center; // from the eye
    float radius;
    Footprint footprint;
    int level;
} Sighting;

// False when the instance is outside the view, or falls between its samples.
bool sight_mesh(const View *view, const Screen *screen, const Mesh *mesh,
                const Transform *transform, Sighting *sighting);

// Which of the level's facings holds all the triangles that may face the eye.
int sighting_facing(const Sighting *sighting, const View *view, const SharedMesh *shared,
                    const mat3s *basis);
