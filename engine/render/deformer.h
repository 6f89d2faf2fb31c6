// Gives shaders/surface/deform.glsl what it needs to skin and morph a mesh.
#pragma once

#include "render/frame.h"
#include "view/draw_list.h"

typedef struct Deformer Deformer;

// NULL for a world with no animated model.
Deformer *deformer_create(const Drawables *drawables);
void deformer_destroy(Deformer *deformer);

// An earlier mesh with the same vertices as this one, whose vertex array serves both; or NO_INDEX.
uint32_t deformer_share_mesh(Deformer *deformer, size_t index);
// Adds the attributes of one of the drawables' deformed meshes to the bound vertex array.
void deformer_add_mesh(Deformer *deformer, size_t index);
// Poses the list's instances.
void deformer_upload(Deformer *deformer, const DrawList *list, const Pose *pose);
void deformer_append_defines(const Mesh *mesh, Text *defines);
// For a draw of a deformed mesh, whose vertex array is bound. It changes the bound array buffer.
void deformer_bind(const Deformer *deformer, size_t index, size_t first_instance);
