#include "props.h"

#include "asset/noise.h"
#include "base/memory.h"

#include <math.h>

// Layers of noise, from a quarter of the map wide down to four samples. Between -1 and 1.
static float4 relief(uint32_t seed, int samples, float4 x, float z) {
    float4 sum = {0};
    float strength = 1;
    for (int cells = 4; 4 * cells < samples; cells *= 2, strength *= 0.48f) {
        float scale = (float)cells / (float)samples, shift = 0.37f * (float)cells;
        sum += strength *
               noise_perlin(seed + cells, x * scale + shift, (float4){0} + z * scale + shift).value;
    }
    return sum * 0.6f;
}

static float rise_from_clearing(const Hills *hills, int column, int row) {
    if (hills->clearing == 0)
        return 1;
    float middle = (float)(hills->samples - 1) / 2;
    float distance = hypotf(column - middle, row - middle) * hills->side / (2 * middle);
    return fminf(fmaxf((distance - hills->clearing) / (hills->side / 4), 0), 1);
}

void raise_hills(Writer *writer, Hills *hills) {
    int samples = hills->samples;
    uint32_t seed = (uint32_t)random_bits(&writer->random);
    hills->heights = NEW(uint16_t, (size_t)samples * samples);
    FILE *file = create_file(writer, hills->name, "r16");
    for (int row = 0; row < samples; row++) {
        float4 four = {0};
        for (int column = 0; column < samples; column++) {
            if (column % 4 == 0)
                four = relief(seed, samples, (float4){0, 1, 2, 3} + (float)column, (float)row);
            float share = fminf(fmaxf(0.5f + four[column % 4], 0), 1);
            uint16_t height = (uint16_t)(65535 * share * rise_from_clearing(hills, column, row));
            hills->heights[row * samples + column] = height;
            putc_unlocked(height & 255, file);
            putc_unlocked(height >> 8, file);
        }
    }
    close_file(file);
}

void write_hills(Writer *writer, const Hills *hills) {
    write_item(writer,
               "{'type': 'terrain', 'heightmap': '%s.r16', 'size': [%g, %g, %g], "
               "'material': 'ground'}",
               hills->name, hills->side, hills->height, hills->side);
}

Spot on_hills(const Hills *hills, Spot spot) {
    long column = lroundf((spot.x / hills->side + 0.5f) * (float)(hills->samples - 1));
    long row = lroundf((spot.z / hills->side + 0.5f) * (float)(hills->samples - 1));
    spot.y += hills->heights[row * hills->samples + column] * hills->height / 65535;
    return spot;
}
