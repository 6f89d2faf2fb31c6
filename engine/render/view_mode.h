// What sort of view each of the public header's is.
#pragma once

#include "diorama.h"

// Its pixels are numbers, which have no colour.
static inline bool mode_has_values(DioramaView mode) {
    return mode == DIORAMA_VIEW_DEPTH || mode == DIORAMA_VIEW_ID;
}

// Each pixel is measured at its middle, on full detail.
static inline bool mode_is_exact(DioramaView mode) {
    return mode_has_values(mode) || mode == DIORAMA_VIEW_NORMALS;
}

// What shaders/surface/inspected.glsl goes by; NULL for a view that inspection.h does not draw.
static inline const char *inspection_defines(DioramaView mode) {
    static const char *const DEFINES[DIORAMA_VIEW_COUNT] = {
        [DIORAMA_VIEW_WIREFRAME] = "#define INSPECTS\n#define SHOWS_TAG\n",
        [DIORAMA_VIEW_DETAIL] = "#define INSPECTS\n#define SHOWS_TAG\n#define SHADES_TAG\n",
        [DIORAMA_VIEW_NORMALS] = "#define INSPECTS\n#define SHOWS_NORMALS\n",
        [DIORAMA_VIEW_DEPTH] = "#define INSPECTS\n#define SHOWS_DEPTH\n",
        [DIORAMA_VIEW_ID] = "#define INSPECTS\n#define SHOWS_ID\n",
    };
    return DEFINES[mode];
}

static inline bool mode_is_inspection(DioramaView mode) {
    return inspection_defines(mode);
}
