#include "asset/relief.h"

#include "base/geometry.h"
#include "base/memory.h"

#include <string.h>

typedef struct {
    const Image *heights;
    const bool *repeats;
    uint32_t *normals;
} Relief;

static int neighbour(int index, int size, bool repeats) {
    if (index >= 0 && index < size)
        return index;
    return (index < 0) == repeats ? size - 1 : 0;
}

static float grey_at(const Image *image, int x, int y) {
    const uint8_t *pixel = image->pixels + 4 * ((size_t)y * image->width + x);
    return (float)(pixel[0] + pixel[1] + pixel[2]) / (3 * 255);
}

// Sobel's operator, whose smoothing hides the steps between 8-bit heights.
static void fill_row(void *context, size_t row, size_t worker) {
    (void)worker;
    const Relief *relief = context;
    const Image *image = relief->heights;
    int y = (int)row, above = neighbour(y - 1, image->height, relief->repeats[1]),
        below = neighbour(y + 1, image->height, relief->repeats[1]);
    float scale = RELIEF_HEIGHT * (float)image->width / 8;
    for (int x = 0; x < image->width; x++) {
        int left = neighbour(x - 1, image->width, relief->repeats[0]),
            right = neighbour(x + 1, image->width, relief->repeats[0]);
        float rising = grey_at(image, right, above) - grey_at(image, left, below);
        float falling = grey_at(image, right, below) - grey_at(image, left, above);
        float across = rising + falling + 2 * (grey_at(image, right, y) - grey_at(image, left, y));
        float up = rising - falling + 2 * (grey_at(image, x, above) - grey_at(image, x, below));
        vec3s normal = glms_vec3_normalize(VEC3(-across * scale, -up * scale, 1));
        uint8_t texel[4] = {[3] = 255};
        for (int axis = 0; axis < 3; axis++)
            texel[axis] = (uint8_t)(128.5f + 127 * normal.raw[axis]);
        memcpy(&relief->normals[row * image->width + x], texel, sizeof texel);
    }
}

uint32_t *relief_normals(const Image *heights, const bool repeats[2], Workers *workers) {
    Relief relief = {heights, repeats, NEW(uint32_t, (size_t)heights->width * heights->height)};
    workers_run(workers, (size_t)heights->height, fill_row, &relief);
    return relief.normals;
}
