// Draws what each light with `shadows` sees, and describes it to shaders/lib/shadow.glsl.
// Shadowed suns, and shadowed lamps, are numbered in the order of the world's lights.
#pragma once

#include "render/shadow_tile.h"

typedef struct ShadowPass ShadowPass;

// NULL if no light has shadows. The other functions then do nothing.
ShadowPass *shadow_pass_create(Drawables *drawables);
void shadow_pass_destroy(ShadowPass *pass);

// Makes no OpenGL call.
void shadow_pass_prepare(ShadowPass *pass, Frame *frame);
// Comes before any view is bound: it changes the framebuffer, the Frame block and the draw list.
void shadow_pass_draw(ShadowPass *pass, Frame *frame, MeshPass *meshes, Surfaces *surfaces,
                      GLuint frame_block);
// For the shaders of surfaces. They change only with the size of the picture.
const char *shadow_pass_defines(const ShadowPass *pass);
// Readies the shadows for surfaces seen from `view`, which may be any view of the frame.
void shadow_pass_upload(const ShadowPass *pass, const View *view);
