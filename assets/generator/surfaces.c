// Textures that tile, and a mask.
#include "generator.h"

enum { SIDE = 512 };

static vec3s between(uint32_t from, uint32_t to, float share) {
    return glms_vec3_lerp(rgb(from), rgb(to), glm_clamp_zo(share));
}

// The grain runs across.
static vec3s wood(vec2s at, const void *context) {
    (void)context;
    float age = 13 * at.y + 1.7f * tiled_noise(1, at, 0.7f, 4, 2);
    float ring = age - floorf(age), late_wood = ramp(0.3f, 0.9f, ring) * ramp(1, 0.9f, ring);
    float fibres = tiled_noise(2, at, 5, 150, 3), stain = tiled_noise(3, at, 1.5f, 6, 3);
    return between(0xcf9f66, 0x7a4a26, 0.27f + 0.33f * late_wood + 0.42f * fibres + 0.35f * stain);
}

static vec3s turf(vec2s at, const void *context) {
    (void)context;
    return between(0x34481c, 0x4d6626, 0.5f + tiled_noise(4, at, 30, 30, 3));
}

static vec3s rock(vec2s at, const void *context) {
    (void)context;
    vec2s bent = {
        {at.x + 0.05f * tiled_noise(5, at, 5, 5, 4), at.y + 0.08f * tiled_noise(6, at, 4, 4, 4)}};
    float strata = tiled_noise(7, bent, 4, 13, 6), grit = tiled_noise(8, at, 90, 90, 2);
    float crack = ramp(0.035f, 0, fabsf(tiled_noise(9, bent, 4, 7, 3)));
    vec3s stone = between(0x7c7d80, 0x93877a, 0.5f + 1.5f * tiled_noise(10, at, 3, 5, 4));
    return glms_vec3_scale(stone, 1 + 0.45f * strata + 0.2f * grit - 0.22f * crack);
}

typedef struct {
    int columns, rows;
    float joint, corner; // as shares of the texture's side
    uint32_t dark, light, mortar;
} Masonry;

// Blocks in running bond, each with its own shade and worn edges.
static vec3s masonry(vec2s at, const void *context) {
    const Masonry *style = context;
    int row = at.y * style->rows;
    float along = at.x * style->columns + 0.5f * (row % 2);
    int column = (int)along % style->columns;
    float x = (fabsf(along - floorf(along) - 0.5f) - 0.5f) / style->columns + style->corner;
    float y = (fabsf(at.y * style->rows - row - 0.5f) - 0.5f) / style->rows + style->corner;
    float inside = style->corner - hypotf(MAX(x, 0), MAX(y, 0)) - style->joint / 2 +
                   0.005f * tiled_noise(11, at, 26, 26, 3);
    float grit = tiled_noise(12, at, 110, 110, 2);
    float mottle = tiled_noise(100 + row * style->columns + column, at, 12, 14, 4);
    vec3s block = between(style->dark, style->light, chance(13, column, row));
    block.b *= blend(0.92f, 1.06f, chance(14, column, row));
    block = glms_vec3_scale(block, blend(0.78f, 1, ramp(-0.003f, 0.01f, inside)) + 0.22f * mottle);
    vec3s color = glms_vec3_lerp(rgb(style->mortar), block, ramp(-0.0015f, 0.0015f, inside));
    return glms_vec3_scale(color, 1 + 0.22f * grit);
}

// Few texels and hard edges, which is what shows a filter at work.
static vec3s tiles(vec2s at, const void *context) {
    (void)context;
    float x = fabsf(at.x - 0.5f), y = fabsf(at.y - 0.5f), diamond = x + y;
    if (diamond < 0.14f || diamond > 0.83f)
        return rgb(0xe2902b);
    bool in_star = diamond < 0.39f || MAX(x, y) < 0.27f;
    return rgb(in_star && diamond > 0.2f ? 0x17497d : diamond > 0.64f ? 0x2b9397 : 0xf2ead8);
}

// White along a ragged path that winds from top to bottom, with a clearing in the middle.
static vec3s path_mask(vec2s at, const void *context) {
    (void)context;
    float from_path = fabsf(at.x - 0.5f - 0.12f * sinf(2 * GLM_PIf * at.y)) - 0.07f;
    float from_clearing = hypotf(at.x - 0.5f, at.y - 0.5f) - 0.2f;
    float outside = MIN(from_path, from_clearing) + 0.035f * tiled_noise(15, at, 16, 16, 4);
    return glms_vec3_broadcast(ramp(0.012f, -0.012f, outside));
}

Canvas make_wood(void) {
    return canvas_painted(SIDE, SIDE, wood, NULL);
}

Canvas make_grass(void) {
    Canvas canvas = canvas_painted(SIDE, SIDE, turf, NULL);
    for (int i = 0; i < 26000; i++) {
        vec2s root = {{chance(16, i, 0), chance(16, i, 1)}};
        float dryness = 0.1f + 0.7f * chance(16, i, 2) + 0.45f * tiled_noise(17, root, 7, 7, 2);
        canvas_draw_blade(canvas, (Blade){root, 2 * GLM_PIf * chance(16, i, 3), 0.7f, 0.028f,
                                          0.0035f, between(0x4a7028, 0x93a84a, dryness)});
    }
    return canvas;
}

Canvas make_rock(void) {
    return canvas_painted(SIDE, SIDE, rock, NULL);
}

Canvas make_bricks(void) {
    return canvas_painted(SIDE, SIDE, masonry,
                          &(Masonry){4, 12, 0.01f, 0.016f, 0x8a3c2a, 0xc26c45, 0xb5aa98});
}

Canvas make_paving(void) {
    return canvas_painted(SIDE, SIDE, masonry,
                          &(Masonry){4, 6, 0.008f, 0.028f, 0x948c82, 0xc4b8a6, 0x524c40});
}

Canvas make_tiles(void) {
    return canvas_painted(32, 32, tiles, NULL);
}

Canvas make_path_mask(void) {
    return canvas_painted(SIDE, SIDE, path_mask, NULL);
}
