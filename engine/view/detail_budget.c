#include "view/detail_budget.h"

// The weighted outline for each pixel that just passes the picture gate at the full allowed error,
// measured on crowds of primitives and models. Multisampling averages part of the error away.
#define AFFORDABLE_OUTLINE 0.006f
#define MULTISAMPLED_GAIN 1.5f
// The picture's error grows faster than the allowed error.
#define ERROR_EXPONENT 0.65f
#define LEAST_SHARE 0.12f
#define MOST_SHARE 2.5f
// Things are not as large as the rectangles around them.
#define FILLED_SHARE 0.5f
// Pixels added to each outline, because the coarsest levels get shading wrong too.
#define SMALLNESS 16
// Shading darkens a colour, and sets even equal colours apart where they overlap.
#define TYPICAL_SHADE 0.8f
#define CONTRAST_OF_SHADING 0.04f
#define CONTRAST_IN_A_CROWD 0.2f
#define CONTRAST_OF_CREASES 0.11f
#define FIXED_ONE 4096.0f

// A square root is near enough to the sRGB curve for an estimate.
static float4 roughly_encoded(vec3s linear) {
    return float4_sqrt(float4_min((float4){linear.r, linear.g, linear.b, 0}, float4_splat(1)));
}

static float mean_square(float4 color) {
    color *= color;
    return (color[0] + color[1] + color[2]) / 3;
}

static uint64_t fixed_point(float value) {
    return (uint32_t)clamp(value * FIXED_ONE, 0, 2e9f);
}

int detail_budget_add(DetailBudget *budget, const Screen *screen, const SeenOutline *outline) {
    const Footprint *footprint = outline->footprint;
    float width = footprint->right - footprint->left, height = footprint->top - footprint->bottom;
    float tile_width = screen->width / BUDGET_COLUMNS, tile_height = screen->height / BUDGET_ROWS;
    int column = (int)((footprint->left + width / 2) / tile_width);
    int row = (int)((footprint->bottom + height / 2) / tile_height);
    int tile = MIN(row, BUDGET_ROWS - 1) * BUDGET_COLUMNS + MIN(column, BUDGET_COLUMNS - 1);

    float4 color = roughly_encoded(outline->color) * TYPICAL_SHADE;
    float length = (2 * (width + height) + SMALLNESS) * outline->clarity,
          brightness = mean_square(color);
    float contrast =
        mean_square(color - roughly_encoded(outline->behind)) + CONTRAST_OF_SHADING * brightness;
    // Creases and limbs show against the thing itself, so by their shading alone.
    float inner = (outline->winding - 1) * brightness * CONTRAST_OF_CREASES;
    budget->tiles[tile].area +=
        fixed_point(FILLED_SHARE * smaller(width, tile_width) * smaller(height, tile_height));
    budget->tiles[tile].in_the_open += fixed_point(length * (contrast + inner));
    budget->tiles[tile].in_a_crowd +=
        fixed_point(length * (CONTRAST_IN_A_CROWD * brightness + inner));
    return smaller(width, height) < tile_height ? tile : BUDGET_TILES;
}

void detail_budget_merge(DetailBudget *budget, const DetailBudget *other) {
    for (int i = 0; i < BUDGET_TILES; i++) {
        budget->tiles[i].area += other->tiles[i].area;
        budget->tiles[i].in_the_open += other->tiles[i].in_the_open;
        budget->tiles[i].in_a_crowd += other->tiles[i].in_a_crowd;
    }
}

void detail_budget_share(const DetailBudget *budget, const View *view, float portion,
                         ErrorShares *shares) {
    float pixels = (float)view->width * (float)view->height, showing = 0;
    for (int i = 0; i < BUDGET_TILES; i++) {
        float layers = (float)budget->tiles[i].area / FIXED_ONE * BUDGET_TILES / pixels;
        float open = 1 / (1 + layers);
        float outlines =
            glm_lerp((float)budget->tiles[i].in_a_crowd, (float)budget->tiles[i].in_the_open, open);
        shares->of_tile[i] = clamp(sqrtf(layers / 2), 1, MOST_SHARE);
        showing += outlines / FIXED_ONE * open * shares->of_tile[i];
    }
    shares->of_tile[BUDGET_TILES] = 1;
    float affordable =
        AFFORDABLE_OUTLINE * portion * (view->multisampled ? MULTISAMPLED_GAIN : 1) * pixels;
    float share =
        larger(powf(affordable / larger(showing, affordable), ERROR_EXPONENT), LEAST_SHARE);
    for (int i = 0; i <= BUDGET_TILES; i++)
        shares->of_tile[i] *= share;
}
