#pragma once

#include "format/node.h"

typedef enum { FOG_EXP2, FOG_EXP, FOG_LINEAR } FogType;

typedef struct {
    Node node;
    FogType type;
    vec3s color; // may be not given
    float density;
    float start, end;
} Fog;
