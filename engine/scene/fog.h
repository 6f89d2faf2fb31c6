#pragma once

#include "format/node.h"

typedef enum { FOG_EXP2, FOG_EXP, FOG_LINEAR } FogType;

typedef struct {
    Node node;
    FogType type;
    vec3s color; // may be not given
    float density;
    float start, end;
    float height, falloff;
    bool is_layer; // it thins upwards
} Fog;

typedef enum { FOG_BOX, FOG_SPHERE } FogShape;

typedef struct {
    Node node;
    FogShape shape;
    vec3s size;
    float radius;
    vec3s color; // may be not given
    float density;
    float softness;
} FogVolume;

vec3s fog_volume_half_size(const FogVolume *volume);
