// The scene as one view sees it: the camera's, a mirror's, or that of a camera used as a texture.
// Each view has a Stage of its own, and they all share the Props.
#pragma once

#include "render/fireworks_pass.h"
#include "render/mesh_pass.h"
#include "render/particle_pass.h"
#include "render/shadow_pass.h"
#include "render/sky_light.h"
#include "render/sky_pass.h"
#include "render/terrain.h"

// What does not depend on the view.
typedef struct {
    Drawables *drawables;
    GLuint frame_block, fog_volume_block;
    Surfaces *surfaces;
    MeshPass *meshes;
    ShadowPass *shadows;
    SkyPass *sky;
    SkyLight sky_light;
    bool rehearses; // for every stage's view
    Display display;
    Emissions emissions;
    FeedSet feeds_in_sight; // of the stages prepared so far in this frame
} Props;

Props props_create(Drawables *drawables, Lease *lease);
void props_destroy(Props *props);
// Once a frame each, before any stage is prepared and before any is drawn.
void props_prepare(Props *props, Frame *frame);
void props_upload(Props *props, Frame *frame);
// Whether anything blends additively or in many faint layers, which 8 bits would turn into bands.
bool props_add_light(const Props *props);

typedef struct {
    Props *props;
    ShadowPass *shadows; // not its own; at first those of `props`
    Occlusion *occlusion;
    DrawList draw_list;
    TerrainPass *terrain;
    Lighting *lighting;
    FireworksPass *fireworks;
    ParticlePass *particles;
    Turns turns;
    bool hides_sky;
    bool culling_is_frozen; // meshes and terrain are then culled for `frozen_view` instead
    View frozen_view;
} Stage;

Stage stage_create(Props *props);
void stage_destroy(Stage *stage);

// Decides what the frame's view shows, with no OpenGL call.
void stage_prepare(Stage *stage, Frame *frame);
// Uploads the view's blocks, lights and instances, in place of those of any other stage.
void stage_bind(Stage *stage, Frame *frame);
// These draw into the bound target, in this order: solid things and the sky, then all that blends.
void stage_draw_opaque(Stage *stage, Frame *frame);
// Water calls this one for each of its slabs, and just once with fireworks.
void stage_draw_blended(Stage *stage, Frame *frame, bool with_fireworks);
