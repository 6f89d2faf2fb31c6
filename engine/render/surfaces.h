// Materials: the variant of the surface shader that each needs, and its uniforms and state.
#pragma once

#include "render/frame.h"
#include "render/lighting.h"
#include "render/textures.h"

// Where surfaces come from. Its fragment shader defines geometry_surface(), and includes
// "surface/main.glsl", which applies the material, the lights and the fog.
typedef struct {
    const char *vertex, *fragment;
    const char *defines; // its own; may be NULL
    bool mirrored;       // its fronts wind clockwise
    bool transparent;
    bool is_cut_out;      // an inspecting view draws it solid, though it is transparent
    const Figure *figure; // may be NULL; one of any kind brings its own shaders
} Geometry;

typedef struct Surfaces Surfaces;

Surfaces *surfaces_create(const World *world);
void surfaces_destroy(Surfaces *surfaces);

void surfaces_start_frame(Surfaces *surfaces, const Frame *frame, const Lighting *lighting);

// Gets ready to draw with `material`: all but its colour and opacity, which are the geometry's to
// supply (see material_color). Returns the program, or 0 after reporting why. It changes blending,
// depth writes and face culling, so the pass ends with frame_reset_state.
GLuint surfaces_use(Surfaces *surfaces, Frame *frame, const Material *material,
                    const Geometry *geometry);
