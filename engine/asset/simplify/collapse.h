// Edge collapse, always the cheapest first, by quadric error (Garland and Heckbert, 1997). Slower
// than meshoptimizer on a big mesh, but it never gets stuck, and it is far closer to the original
// in the last few hundred triangles, which are the ones that crowds are drawn with.
#pragma once

#include "asset/simplify/original.h"

typedef struct Collapser Collapser;

Collapser *collapser_create(const Original *original, Outline start);
void collapser_destroy(Collapser *collapser);

// Carries on until at most so many triangles are left.
Outline collapser_reduce(Collapser *collapser, size_t triangle_count);
