#pragma once

#include "base/array.h"
#include "base/file.h"
#include "format/node.h"

typedef enum { SKY_IMAGE, SKY_GRADIENT } SkyType;

typedef struct {
    Node node;
    SkyType type;
    LIST(FileName) faces; // six, or none when there is an `image`
    FileName image;
    float rotation; // degrees about Y
    float intensity;
    vec3s zenith, horizon, ground; // gradient; those not given suit the amount of `stars`
    float stars;
} Sky;
