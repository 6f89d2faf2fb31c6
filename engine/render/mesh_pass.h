// Draws the batches of a draw list, each as one instanced draw.
#pragma once

#include "render/surfaces.h"
#include "view/draw_list.h"

typedef struct MeshPass MeshPass;

// Uploads every mesh that the store does not hold already.
MeshPass *mesh_pass_create(const Drawables *drawables, Lease *lease);
void mesh_pass_destroy(MeshPass *pass);

// Uploads the list's instances. The list must stay as it is until it has been drawn.
void mesh_pass_start(MeshPass *pass, const DrawList *list);
// These two draw inside a pass that the caller has begun.
void mesh_pass_draw_opaque(MeshPass *pass, Frame *frame, Surfaces *surfaces);
// Just the batch's own mesh, with both sides, for the program in use. It turns culling off.
void mesh_pass_draw_bare(MeshPass *pass, Frame *frame, const Batch *batch);
// Those among the list's instances from `from` up to `to`.
void mesh_pass_draw_transparent(MeshPass *pass, Frame *frame, Surfaces *surfaces, size_t from,
                                size_t to);

// Draws a small mesh that is no part of the world, with the program in use.
void mesh_pass_draw_loose(Frame *frame, const Mesh *mesh, const DrawnInstance *instances,
                          size_t count);
