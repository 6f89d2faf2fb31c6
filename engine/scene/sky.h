#pragma once

#include "base/array.h"
#include "base/file.h"
#include "format/node.h"

typedef enum { SKY_IMAGE, SKY_GRADIENT, SKY_ATMOSPHERE } SkyType;

typedef struct {
    Node node;
    SkyType type;
    LIST(FileName) faces; // six, or none when there is an `image`
    FileName image;
    float rotation; // degrees about Y
    float intensity;
    vec3s zenith, horizon, ground; // gradient; those not given suit the amount of `stars`
    float stars;
    float clouds;
    vec2s wind;
    Reference sun, moon;
    float sun_size, moon_size; // degrees across
    float haze;
} Sky;
