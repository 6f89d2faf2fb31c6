// A small depth buffer on the CPU that tells what is certainly hidden.
//
// Each cell holds a depth by which the whole cell is covered, so it never hides anything that shows
// by even one sample. Where a mesh overlaps itself on screen only its farthest layer counts: add
// the layers of something like a landscape as separate occluders.
#pragma once

#include "view/screen.h"

// Triangles that know their neighbours.
typedef struct Occluder Occluder;

// It copies what it needs. Vertices at the same position are joined.
Occluder *occluder_create(const vec3s *positions, size_t vertex_count, const uint32_t *indices,
                          size_t index_count);
void occluder_destroy(Occluder *occluder);
// Moves its vertices, which were all different and stay in the order that they were given in.
void occluder_reshape(Occluder *occluder, const vec3s *positions);

// The length of its outline, with the parts that it hides itself, averaged over all directions.
float occluder_mean_outline(const Occluder *occluder);

typedef struct Occlusion Occlusion;

Occlusion *occlusion_create(void);
void occlusion_destroy(Occlusion *occlusion);

void occlusion_start_view(Occlusion *occlusion, const View *view);
// Its front faces hide things; if it is two-sided and shows none, its back faces do.
void occlusion_add(Occlusion *occlusion, const Occluder *occluder, const Transform *transform,
                   bool two_sided);

// Several threads may ask at once.
bool occlusion_hides(const Occlusion *occlusion, const Footprint *footprint);
bool occlusion_hides_box(const Occlusion *occlusion, Box from_eye);
// The rectangle around all of `part` that occluders may leave open; it may have no area.
PixelRect occlusion_open_part(const Occlusion *occlusion, PixelRect part);
