// How far simplified outlines may stray in one view before the picture pays.
//
// Half a pixel goes unnoticed on a few objects, but a picture that is all bright outlines adds up
// many wrong pixels, while things that lie many deep hide most of each other's. This estimates the
// length and contrast of the outlines that show, and shares a fixed squared error out among them.
#pragma once

#include "view/screen.h"

enum { BUDGET_COLUMNS = 32, BUDGET_ROWS = 24, BUDGET_TILES = BUDGET_COLUMNS * BUDGET_ROWS };

// Sums for each tile of the picture. They are in fixed point, so that they come out the same
// however the work was shared among threads. A zeroed one has no outlines yet.
typedef struct {
    struct {
        uint64_t area; // in pixels; what overlaps is counted each time
        // Length times contrast squared: against what lies beyond, and against one another.
        uint64_t in_the_open, in_a_crowd;
    } tiles[BUDGET_TILES];
} DetailBudget;

typedef struct {
    const Footprint *footprint;
    float winding; // its length over that of a ball's outline in the same footprint
    float clarity; // the share of its contrast that fog leaves
    vec3s color, behind;
} SeenOutline;

// Returns the outline's tile, or BUDGET_TILES for one too large to be lost in a crowd.
int detail_budget_add(DetailBudget *budget, const Screen *screen, const SeenOutline *outline);
void detail_budget_merge(DetailBudget *budget, const DetailBudget *other);

// What to multiply the view's allowed error by, for each answer of detail_budget_add.
typedef struct {
    float of_tile[BUDGET_TILES + 1];
} ErrorShares;

// The outlines have this `portion` of the error that the picture can bear.
void detail_budget_share(const DetailBudget *budget, const View *view, float portion,
                         ErrorShares *shares);
