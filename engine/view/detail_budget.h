// How far simplified outlines may stray in one view before the picture pays.
//
// Half a pixel goes unnoticed on a few objects, but a picture that is all bright outlines adds up
// many wrong pixels. This estimates the length and contrast of the outlines that show, and shares
// out a fixed amount of squared error along them.
#pragma once

#include "view/screen.h"

enum { BUDGET_COLUMNS = 32, BUDGET_ROWS = 18 };

// A zeroed one has no outlines yet. Its sums are in fixed point, so that they come out the same
// however the work was shared among threads.
typedef struct {
    struct {
        uint64_t area;     // in pixels; what overlaps is counted each time
        uint64_t outlines; // their length times their contrast squared
    } tiles[BUDGET_ROWS][BUDGET_COLUMNS];
} DetailBudget;

// `contrast_squared` is against what is likely behind, from 0 to 1 in sRGB-encoded values.
void detail_budget_add(DetailBudget *budget, const Screen *screen, const Footprint *footprint,
                       float contrast_squared);
void detail_budget_merge(DetailBudget *budget, const DetailBudget *other);

// The share of the view's allowed error that each outline may use, up to 1, when the outlines
// have this `portion` of the error that the picture can bear.
float detail_budget_share(const DetailBudget *budget, const View *view, float portion);
