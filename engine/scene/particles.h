// A general emitter.
#pragma once

#include "scene/material.h"

enum { MOST_STAGES = 8 }; // values in a list that runs over a particle's life

typedef enum {
    PRESET_PLAIN,
    PRESET_SMOKE,
    PRESET_FIRE,
    PRESET_SPARKS,
    PRESET_SNOW,
    PRESET_RAIN,
    PRESET_TRAIL,
    PRESET_ORBIT,
} ParticlePreset;

// The first of each of these leaves the choice to the preset.
typedef enum { SOURCE_PRESET, SOURCE_BOX, SOURCE_SPHERE, SOURCE_DISK, SOURCE_RING } SourceShape;
typedef enum { SPRITE_PRESET, SPRITE_DISC, SPRITE_PUFF, SPRITE_FLAME } SpriteKind;
typedef enum { MIX_PRESET, MIX_ALPHA, MIX_ADD } ParticleBlend;
typedef enum { PARTICLES_PRESET, PARTICLES_LIT, PARTICLES_UNLIT } ParticleShading;
typedef enum { SPACE_PRESET, SPACE_WORLD, SPACE_OBJECT } ParticleSpace;

// As it is read, it holds only what the author gave.
typedef struct {
    Node node;
    ParticlePreset preset;
    double rate;
    double start, count, seed; // may be not given, even with the preset
    Range life;

    SourceShape shape;
    vec3s extent;
    ParticleSpace space;
    vec3s velocity, wind;
    float spread, gravity, drag, turbulence, swirl;

    float size, variety, opacity, intensity;
    vec3s color;
    LIST(float) sizes, opacities;
    LIST(vec3s) colors;
    SpriteKind sprite;
    Texture *texture;
    float tumble, streak, softness, near_fade;
    ParticleBlend blend;
    ParticleShading shading;
} Particles;

// With all that was not given taken from the preset. No list of the result is empty.
Particles particles_with_preset(const Particles *given);

// The most that are alive at once. This and the next are for the result of the above.
double particles_most_alive(const Particles *particles);

// Where particles can get to, at a scale of 1: a point of `thrown`, which is along the object's
// axes, plus one of `carried`, which is along the world's and allows for their size.
typedef struct {
    Box thrown, carried;
    float diameter; // of the largest
} ParticleReach;

ParticleReach particles_reach(const Particles *particles);
