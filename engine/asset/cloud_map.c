// Heaps of round puffs, each layer of half the size of the last, look like cumulus.
#include "asset/cloud_map.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum { SIDE = CLOUD_MAP_SIDE, TEXELS = SIDE * SIDE, LARGEST_PUFF = 128, SLOPE_REACH = 3 };

static size_t wrapped(int x, int y) {
    return (size_t)(y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
}

// Puffs join as the root of the sum of their squares, which leaves soft creases between them.
static void add_puff(float *squares, vec2s center, float radius, float height) {
    int reach = (int)radius + 1, x0 = (int)center.x, y0 = (int)center.y;
    for (int y = y0 - reach; y <= y0 + reach; y++) {
        for (int x = x0 - reach; x <= x0 + reach; x++) {
            float away = glms_vec2_distance2(VEC2((float)x, (float)y), center) / (radius * radius);
            float dome = larger(1 - away, 0);
            squares[wrapped(x, y)] += height * dome * dome * dome;
        }
    }
}

static void add_layer(float *thickness, float *squares, int spacing, Random *random) {
    float size = (float)spacing;
    memset(squares, 0, TEXELS * sizeof *squares);
    for (int y = 0; y < SIDE; y += spacing) {
        for (int x = 0; x < SIDE; x += spacing) {
            vec2s center;
            center.x = (float)x + random_between(random, 0, size);
            center.y = (float)y + random_between(random, 0, size);
            add_puff(squares, center, size, random_between(random, 0.1f, 1));
        }
    }
    float weight = powf(smaller(size, 0.4f * LARGEST_PUFF), 0.8f);
    for (size_t i = 0; i < TEXELS; i++)
        thickness[i] += weight * sqrtf(squares[i] + 0.02f);
}

static void standardise(float *values) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < TEXELS; i++) {
        sum += values[i];
        squares += (double)values[i] * values[i];
    }
    double mean = sum / TEXELS, scale = 1 / sqrt(squares / TEXELS - mean * mean);
    for (size_t i = 0; i < TEXELS; i++)
        values[i] = (float)((values[i] - mean) * scale);
}

static uint8_t byte_about_half(float value) {
    return (uint8_t)clamp(128 + 255 * value, 0, 255);
}

uint8_t *cloud_map_create(void) {
    float *thickness = NEW(float, TEXELS), *squares = NEW(float, TEXELS);
    Random random = {7};
    for (int spacing = LARGEST_PUFF; spacing >= 4; spacing /= 2)
        add_layer(thickness, squares, spacing, &random);
    standardise(thickness);
    uint8_t *texels = NEW(uint8_t, (size_t)4 * TEXELS);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            uint8_t *texel = &texels[4 * wrapped(x, y)];
            texel[0] = byte_about_half(thickness[wrapped(x, y)] / 6);
            for (int axis = 0; axis < 2; axis++) {
                int dx = axis ? 0 : SLOPE_REACH, dy = SLOPE_REACH - dx;
                float ahead = thickness[wrapped(x + dx, y + dy)];
                texel[1 + axis] = byte_about_half((ahead - thickness[wrapped(x - dx, y - dy)]) / 4);
            }
        }
    }
    free(squares);
    free(thickness);
    return texels;
}
