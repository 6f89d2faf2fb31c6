#include "view/detail_budget.h"

// The weighted outline for each pixel that just passes the picture gate at the full allowed error,
// measured on crowds of spheres, cans and rings. Multisampling averages part of the error away.
#define AFFORDABLE_OUTLINE 0.0066f
#define MULTISAMPLED_GAIN 1.5f
#define LEAST_SHARE 0.12f
// Things are not as large as the rectangles around them.
#define FILLED_SHARE 0.5f
#define FIXED_ONE 4096.0f

void detail_budget_add(DetailBudget *budget, const Screen *screen, const Footprint *footprint,
                       float contrast_squared) {
    float width = footprint->right - footprint->left, height = footprint->top - footprint->bottom;
    int column = (int)((footprint->left + width / 2) / screen->width * BUDGET_COLUMNS);
    int row = (int)((footprint->bottom + height / 2) / screen->height * BUDGET_ROWS);
    column = MIN(column, BUDGET_COLUMNS - 1);
    row = MIN(row, BUDGET_ROWS - 1);
    budget->tiles[row][column].area +=
        (uint64_t)(FIXED_ONE * FILLED_SHARE * smaller(width, screen->width / BUDGET_COLUMNS) *
                   smaller(height, screen->height / BUDGET_ROWS));
    budget->tiles[row][column].outlines +=
        (uint64_t)(FIXED_ONE * 2 * (width + height) * contrast_squared);
}

void detail_budget_merge(DetailBudget *budget, const DetailBudget *other) {
    for (int row = 0; row < BUDGET_ROWS; row++) {
        for (int column = 0; column < BUDGET_COLUMNS; column++) {
            budget->tiles[row][column].area += other->tiles[row][column].area;
            budget->tiles[row][column].outlines += other->tiles[row][column].outlines;
        }
    }
}

float detail_budget_share(const DetailBudget *budget, const View *view, float portion) {
    float pixels = (float)view->width * (float)view->height, showing = 0;
    for (int row = 0; row < BUDGET_ROWS; row++) {
        for (int column = 0; column < BUDGET_COLUMNS; column++) {
            // Where things lie several deep, they hide most of each other's outlines.
            float layers = (float)budget->tiles[row][column].area / FIXED_ONE * BUDGET_ROWS *
                           BUDGET_COLUMNS / pixels;
            showing += (float)budget->tiles[row][column].outlines / FIXED_ONE / (1 + layers);
        }
    }
    float affordable =
        AFFORDABLE_OUTLINE * portion * (view->multisampled ? MULTISAMPLED_GAIN : 1) * pixels;
    // The picture's error grows faster than the allowed error.
    return larger(powf(affordable / larger(showing, affordable), 0.65f), LEAST_SHARE);
}
