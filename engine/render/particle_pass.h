// Blends emitters' particles, and the smoke of fireworks, into the bound target.
#pragma once

#include "render/lighting.h"
#include "render/textures.h"
#include "view/emissions.h"
#include "view/turns.h"

typedef struct ParticlePass ParticlePass;

ParticlePass *particle_pass_create(const Lighting *lighting);
void particle_pass_destroy(ParticlePass *pass);

// Picks what the view of `turns` sees, and lists it there, with no OpenGL call.
void particle_pass_prepare(ParticlePass *pass, const Emissions *emissions, Turns *turns);

// Copies the depth behind those that fade near surfaces, before the pass that draws them. False
// after reporting why.
bool particle_pass_bind_depth(const ParticlePass *pass, Frame *frame);
// The least and the greatest height of their emitters, from the eye.
Range particle_pass_heights(const ParticlePass *pass, dvec3 eye);
// Among water the turns are gone through once for each slab, and each draws only its own emitters.
void particle_pass_rewind(ParticlePass *pass);
// NO_TURN when nothing is left.
Turn particle_pass_next_turn(const ParticlePass *pass);
// Draws the emitter whose turn that is, inside a pass that the caller has begun.
void particle_pass_draw_turn(ParticlePass *pass, Frame *frame);
