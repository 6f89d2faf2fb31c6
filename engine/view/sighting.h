// How one instance appears in one view: whether it can show, how large, and from which side.
#pragma once

#include "view/drawables.h"

typedef struct {
    vec3s center; // from the eye
    float radius;
    Footprint footprint;
    float error_scale; // pixels for each unit of a level's error; infinite at full detail
} Sighting;

// False when the instance is outside the view, or falls between its samples.
bool sight_mesh(const View *view, const Screen *screen, const Mesh *mesh,
                const Transform *transform, Sighting *sighting);

// The direction that it is seen from, for its facings.
int sighting_direction(const Sighting *sighting, const View *view, const Mesh *mesh,
                       const mat3s *basis);

// Whether a sphere is small enough, and still round enough, to be drawn as its outline.
bool sighting_suits_outline(const Sighting *sighting, const View *view, const mat3s *basis);

// The coarsest level that strays by no more than `allowed_error` pixels.
int choose_level(const SharedMesh *shared, float error_scale, float allowed_error);
