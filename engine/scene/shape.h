// Geometry that an object is made of: a primitive, a list of triangles, or a model file.
#pragma once

#include "base/array.h"
#include "base/file.h"
#include "format/node.h"

// Each primitive reads only the members that it has keys for.
typedef struct {
    Node node;
    vec3s size;      // box, pyramid
    vec2s area;      // plane: its `size` in X and Z
    float radius;    // sphere, cylinder, cone, capsule, torus, disk, tetrahedron
    float height;    // cylinder, cone, capsule
    float thickness; // torus: the tube's diameter
    int segments;
    int subdivisions;
} Primitive;

// Checked on reading: the optional lists are as long as `positions`, and indices are in range.
typedef struct {
    Node node;
    LIST(vec3s) positions, normals, colors;
    LIST(vec2s) uvs;
    LIST(uint32_t) indices; // empty: each three positions are a triangle
    bool is_passing;        // a host is changing it, so levels of detail are not worth making
} Triangles;

typedef struct {
    enum { CLIP_NOT_GIVEN, CLIP_NONE, CLIP_ANY, CLIP_CHOSEN } kind;
    int index;
    const char *name; // NULL: it goes by `index`
    Location where;
} ClipChoice;

typedef struct {
    Node node;
    FileName file;
    float fit; // may be not given
    ClipChoice animation;
    double speed, offset, stagger; // each may be not given
} ModelFile;

// Saying how to play a model asks for its first clip.
static inline bool model_file_plays(const ModelFile *model) {
    if (model->animation.kind != CLIP_NOT_GIVEN)
        return model->animation.kind != CLIP_NONE;
    return is_given(model->speed) || is_given(model->offset) || is_given(model->stagger);
}
