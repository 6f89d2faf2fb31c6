// A mesh's vertices and indices on the GPU, and the attributes that surface/mesh.vert reads.
//
// All meshes are drawn through one vertex array. With one each, Mesa would compile the vertex
// shader again for the layout of every small mesh, and once more after a few draws of it.
#pragma once

#include "gpu/store.h"
#include "view/draw_list.h"

enum { POSITION_LOCATION, NORMAL_LOCATION };

// Leaves it bound, as the functions below need it to be.
GLuint mesh_vertex_array_create(const char *label);

void mesh_buffers_upload(Kept *buffers, const SharedMesh *shared);
void mesh_buffers_bind(const Kept *buffers, const Mesh *mesh);
// OpenGL 3.3 has no base instance, so the attributes themselves move to the first one.
void instance_buffer_bind(GLuint buffer, size_t first);
