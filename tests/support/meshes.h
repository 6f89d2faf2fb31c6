// Loading and measuring geometry without a scene.
#pragma once

#include "asset/model.h"

// Fresh assets and diagnostics, with no workers.
Loader loader_create(void);
void loader_destroy(Loader *loader);

const Mesh *first_mesh(ScaledModel scaled);
// The index into the mesh's vertex arrays of one corner of a level.
uint32_t level_vertex(const Mesh *mesh, int level, size_t corner);
vec3s level_face_normal(const Mesh *mesh, int level, size_t triangle);
// From a point to the nearest triangle of a level, trying every one.
float level_distance(const Mesh *mesh, int level, vec3s point);

// Checks all that mesh.h promises.
void assert_well_formed(const Mesh *mesh);

#define assert_vec3_near(actual, expected_x, expected_y, expected_z, tolerance)                    \
    (assert_near((actual).x, expected_x, tolerance),                                               \
     assert_near((actual).y, expected_y, tolerance),                                               \
     assert_near((actual).z, expected_z, tolerance))
