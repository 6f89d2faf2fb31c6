#pragma once

#include "base/geometry.h"
#include "format/node.h"

enum { MOST_WATERS = 1024 };

typedef struct {
    Node node;
    vec2s size;
    float depth;
    vec3s color;
    float clarity;
    float waves, wavelength, heading, speed;
    float reflection; // the mirror image's share of the picture's width and height
} Water;
