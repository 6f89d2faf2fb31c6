// Voids are filled as a membrane would span them: guessed from a copy at half the resolution, which
// is filled in the same way, and then relaxed towards the average of their neighbours.
#include "asset/heightmap_sources.h"

#include "base/array.h"

enum { RELAXATION_PASSES = 24 };

Relief relief_halved(Relief relief) {
    Relief half = {.width = (relief.width + 1) / 2, .depth = (relief.depth + 1) / 2};
    half.heights = NEW(float, (size_t)half.width *half.depth);
    for (int z = 0; z < half.depth; z++)
        for (int x = 0; x < half.width; x++) {
            float sum = 0, known = 0;
            for (int corner = 0; corner < 4; corner++) {
                float height = *relief_at(relief, 2 * x + corner % 2, 2 * z + corner / 2);
                if (!isnan(height))
                    sum += height, known++;
            }
            *relief_at(half, x, z) = known > 0 ? sum / known : NAN;
        }
    return half;
}

void relief_fill_voids(Relief relief) {
    typedef struct {
        uint16_t x, z;
    } Hole;
    ARRAY(Hole) holes = {0};
    for (int z = 0; z < relief.depth; z++)
        for (int x = 0; x < relief.width; x++)
            if (isnan(*relief_at(relief, x, z)))
                ARRAY_PUSH(holes, (Hole){(uint16_t)x, (uint16_t)z});
    if (holes.count == 0)
        return;
    Relief half = relief_halved(relief);
    relief_fill_voids(half);
    FOR_EACH (hole, holes)
        *relief_at(relief, hole->x, hole->z) = *relief_at(half, hole->x / 2, hole->z / 2);
    for (int pass = 0; pass < RELAXATION_PASSES; pass++)
        FOR_EACH (hole, holes) {
            int x = hole->x, z = hole->z;
            float across = *relief_at(relief, x - 1, z) + *relief_at(relief, x + 1, z);
            float along = *relief_at(relief, x, z - 1) + *relief_at(relief, x, z + 1);
            *relief_at(relief, x, z) = (across + along) / 4;
        }
    free(half.heights);
    ARRAY_FREE(holes);
}
