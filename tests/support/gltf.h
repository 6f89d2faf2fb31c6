// Small glTF files for tests.
#pragma once

// Writes a scratch file whose scene is node 0, and gives its path. `members` is the rest of its top
// level, with ' for ". Over a unit square in the XY plane, from the origin and facing +Z, it may
// use these accessors: 0 positions, 1 texture coordinates with the image upright, 2 others that are
// all (0.25, 0.25), 3 joints that are all 0, 4 weights that are all on the first joint,
// 5 a matrix that moves by -2 along Y.
const char *scratch_gltf(const char *name, const char *members);

// A mesh of that square with material 0, and a node that shows it.
#define GLTF_SQUARE                                                                                \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2}," \
    " 'material': 0}]}]"
#define GLTF_ONE_SQUARE GLTF_SQUARE ", 'nodes': [{'mesh': 0}]"
