#pragma once

#include "base/file.h"
#include "format/node.h"

enum { LARGEST_HEIGHTMAP = 16385 };

typedef enum {
    HEIGHTS_FILE,
    HEIGHTS_PERLIN,
    HEIGHTS_DIAMOND_SQUARE,
    HEIGHTS_FAULT,
} HeightSourceType;

typedef struct {
    Node node;
    HeightSourceType type;
    FileName file;
    int resolution; // samples a side
    double seed;    // may be not given
    int smooth;     // passes
} HeightSource;

typedef struct {
    Node node;
    const HeightSource *heightmap;
    vec3s size; // may be not given: then an SRTM tile's true size, else [100, 10, 100]
    bool baked;
    float detail;
} Terrain;

// Its file's, or its generator's.
const char *height_source_name(const HeightSource *source);
