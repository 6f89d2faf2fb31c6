// What the makers of the assets share: noise, colour and a canvas. Colours are sRGB-encoded.
#pragma once

#include "base/diagnostics.h"
#include "base/geometry.h"
#include "base/memory.h"
#include "base/random.h"

static inline float blend(float from, float to, float share) {
    return from + (to - from) * share;
}

// Goes smoothly from 0 at `from` to 1 at `to`, which may be in either order.
static inline float ramp(float from, float to, float value) {
    float share = MIN(MAX((value - from) / (to - from), 0), 1);
    return share * share * (3 - 2 * share);
}

static inline vec3s rgb(uint32_t hex) {
    return glms_vec3_divs((vec3s){{hex >> 16, hex >> 8 & 255, hex & 255}}, 255);
}

// From 0 up to 1, and the same for the same arguments.
static inline float chance(int seed, int x, int y) {
    return random_between(&(Random){hash_pair(hash_pair(seed, x), y)}, 0, 1);
}

// These three are mostly between -0.5 and 0.5.
float noise(int seed, float x, float y);
float layered_noise(int seed, float x, float y, int octaves);
// Repeats with the unit square, which holds about `across` by `down` features.
float tiled_noise(int seed, vec2s at, float across, float down, int octaves);

typedef struct {
    int width, height;
    uint8_t *rgba; // the top row first
} Canvas;

// `at` runs from 0 to 1, from the top left corner.
typedef vec3s Painter(vec2s at, const void *context);

// It starts transparent.
Canvas canvas_create(int width, int height);
void canvas_set(Canvas canvas, int x, int y, vec3s color);
Canvas canvas_painted(int width, int height, Painter *painter, const void *context);

// A leaf, a needle or a blade of grass. Lengths are shares of the canvas's height.
typedef struct {
    vec2s root;
    float angle, bend; // radians clockwise from straight up, and how much it turns on the way
    float length, width;
    vec3s color;
} Blade;

// Returns its tip. What leaves one edge of the canvas enters at the opposite one.
vec2s canvas_draw_blade(Canvas canvas, Blade blade);

Canvas make_wood(void), make_grass(void), make_rock(void), make_bricks(void), make_paving(void);
Canvas make_tiles(void), make_path_mask(void);
Canvas make_leaves(void), make_tuft(void), make_fir(void);
Canvas make_day_sky(void), make_studio(void);
Canvas make_islet(void);
bool save_mountains(const char *path, Diagnostics *diagnostics);
