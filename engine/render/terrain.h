// Draws the terrains. Their triangles are made for each frame; their normals are a texture.
#pragma once

#include "render/surfaces.h"
#include "view/occlusion.h"

typedef struct TerrainPass TerrainPass;

TerrainPass *terrain_pass_create(void);
void terrain_pass_destroy(TerrainPass *pass);

// Adds the hills to `occlusion`, and makes no OpenGL call.
void terrain_pass_prepare(TerrainPass *pass, Frame *frame, Occlusion *occlusion);
// Selects and draws the terrains that the frame's view, a light's, sees; within the caller's pass.
void terrain_pass_draw_casters(TerrainPass *pass, Frame *frame, Surfaces *surfaces);
// Moves what was last prepared, for drawing it from another eye.
void terrain_pass_shift(TerrainPass *pass, vec3s shift);
// Gets ready to draw again what has been drawn.
void terrain_pass_rewind(TerrainPass *pass, const Frame *frame);
// How many terrains are in sight.
size_t terrain_pass_count(const TerrainPass *pass);
bool terrain_pass_has_transparent(const TerrainPass *pass);
FeedSet terrain_pass_feeds(const TerrainPass *pass);
// Draws the opaque terrains or the transparent ones, as a pass of their own if there are any.
void terrain_pass_draw(TerrainPass *pass, Frame *frame, Surfaces *surfaces, bool transparent);
