// Gives shaders/surface/deform.glsl what it needs to skin and morph a mesh.
#pragma once

#include "render/frame.h"
#include "view/draw_list.h"

typedef struct Deformer Deformer;

// NULL for a world with no animated model.
Deformer *deformer_create(const Drawables *drawables);
void deformer_destroy(Deformer *deformer);

// Uploads one of the drawables' deformed meshes. Returns an earlier one with the same vertices,
// whose buffers serve both, or NO_INDEX.
uint32_t deformer_add_mesh(Deformer *deformer, size_t index);
// Poses the list's instances.
void deformer_upload(Deformer *deformer, const DrawList *list, const Pose *pose);
void deformer_append_defines(const Mesh *mesh, Text *defines);
// In the bound vertex array: those that only a deformed mesh has.
void deformer_enable_attributes(bool enabled);
// For a draw of a deformed mesh, after mesh_buffers_bind.
void deformer_bind(const Deformer *deformer, size_t index, size_t first_instance);
