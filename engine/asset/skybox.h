// A sky from pictures in any layout, as the six faces of a cube.
#pragma once

#include "asset/assets.h"
#include "asset/texel.h"
#include "scene/sky.h"

// OpenGL's order. Its cube maps are left-handed, so the world's (x, y, z) is found at (x, y, -z).
enum { FACE_RIGHT, FACE_LEFT, FACE_TOP, FACE_BOTTOM, FACE_FRONT, FACE_BACK, FACE_COUNT };

typedef struct Skybox {
    int size;                    // of a face's side
    TexelEncoding encoding;      // TEXELS_SRGB or TEXELS_RGB9E5
    uint32_t *faces[FACE_COUNT]; // the top row first
    vec3s horizon;               // the mean linear colour around it
    uint64_t identity;           // see base/identity.h
} Skybox;

// For a SKY_IMAGE. NULL after reporting why.
const Skybox *skybox_load(const Loader *loader, const Sky *sky);

// The mean colour around the horizon, with the sky's intensity. `skybox` is NULL for a gradient.
vec3s sky_horizon_color(const Sky *sky, const Skybox *skybox);
