// A node of the scene's tree. Objects made from one prefab share its children and details.
#pragma once

#include "scene/camera.h"
#include "scene/figure.h"
#include "scene/fireworks.h"
#include "scene/fog.h"
#include "scene/material.h"
#include "scene/particles.h"
#include "scene/shape.h"
#include "scene/terrain.h"
#include "scene/water.h"

enum { MOST_OBJECTS = 10000000, DEEPEST_NESTING = 64 };

typedef enum {
    OBJECT_GROUP,
    // Primitives. These and the next group are shapes, which are drawn as a Model.
    OBJECT_BOX,
    OBJECT_PLANE,
    OBJECT_SPHERE,
    OBJECT_CYLINDER,
    OBJECT_CONE,
    OBJECT_CAPSULE,
    OBJECT_TORUS,
    OBJECT_DISK,
    OBJECT_PYRAMID,
    OBJECT_TETRAHEDRON,
    // Other shapes.
    OBJECT_MESH,
    OBJECT_LINES,
    OBJECT_GRID,
    OBJECT_TEXT,
    OBJECT_MODEL,
    // These each have a pass of their own.
    OBJECT_TERRAIN,
    OBJECT_FOG_VOLUME,
    OBJECT_WATER,
    OBJECT_FIREWORKS,
    OBJECT_PARTICLES,
    OBJECT_TYPES
} ObjectType;

typedef struct {
    Node node;
    int count[3];
    vec3s step;
    int ring; // 0 for a grid
} Repeat;

typedef struct {
    Node node;
    int count;
    vec2s area;
    double seed; // may be not given
    Range scale;
    Range height, slope; // may be not given
    float spacing;
    Texture *mask;
} Scatter;

typedef struct Object {
    Node node;
    ObjectType type;
    const char *prefab; // the name of the one that it starts from; may be NULL
    vec3s rotation, scale, spin;
    dvec3 position;
    Schedule schedule;
    Reference on;
    const LookAt *look_at;
    const Material *material; // NULL: inherited
    const Repeat *repeat;
    const Scatter *scatter;
    union { // by `type`
        const Primitive *primitive;
        const Triangles *triangles;
        const Lines *lines;
        const Grid *grid;
        const Lettering *lettering;
        const ModelFile *model;
        const Terrain *terrain;
        const FogVolume *fog_volume;
        const Water *water;
        const Fireworks *fireworks;
        const Particles *particles;
    };
    LIST(struct Object) children;
    LIST(Light) lights;
    LIST(Camera) cameras;
    const char *pool_of; // no key: each copy of this group is an idle copy of that prefab
} Object;
