#include "generator.h"

#include "asset/noise.h"
#include "base/workers.h"

float noise(int seed, float x, float y) {
    return noise_perlin(hash_mix(seed), (float4){x}, (float4){y}).value[0];
}

float layered_noise(int seed, float x, float y, int octaves) {
    float sum = 0;
    for (int octave = 0; octave < octaves; octave++) {
        float frequency = 1 << octave;
        sum += noise(seed * 16 + octave, x * frequency + 0.37f, y * frequency + 0.61f) / frequency;
    }
    return sum;
}

// Four copies of the noise, a tile apart, fade into each other. The squares of their weights add
// up to 1, so the middle of the tile has as much contrast as its corners.
float tiled_noise(int seed, vec2s at, float across, float down, int octaves) {
    float u = at.x - floorf(at.x), v = at.y - floorf(at.y);
    float right = ramp(0, 1, u), low = ramp(0, 1, v);
    float4 weights = {(1 - right) * (1 - low), right * (1 - low), (1 - right) * low, right * low};
    float4 x = (u - (float4){0, 1, 0, 1}) * across, y = (v - (float4){0, 0, 1, 1}) * down;
    float4 sum = {0};
    for (int octave = 0; octave < octaves; octave++, x *= 2.03f, y *= 2.03f)
        sum += noise_perlin(hash_pair(seed, octave), x, y).value * powf(0.6f, octave);
    sum *= weights;
    weights *= weights;
    return (sum[0] + sum[1] + sum[2] + sum[3]) /
           sqrtf(weights[0] + weights[1] + weights[2] + weights[3]);
}

Canvas canvas_create(int width, int height) {
    return (Canvas){width, height, NEW(uint8_t, (size_t)4 * width * height)};
}

void canvas_set(Canvas canvas, int x, int y, vec3s color) {
    int column = (x + canvas.width) % canvas.width, row = (y + canvas.height) % canvas.height;
    uint8_t *pixel = canvas.rgba + 4 * (row * canvas.width + column);
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = lroundf(255 * glm_clamp_zo(color.raw[channel]));
    pixel[3] = 255;
}

typedef struct {
    Canvas canvas;
    Painter *painter;
    const void *context;
} Painting;

static void paint_row(void *context, size_t y, size_t worker) {
    (void)worker;
    const Painting *painting = context;
    Canvas canvas = painting->canvas;
    for (int x = 0; x < canvas.width; x++) {
        vec2s at = {{(x + 0.5f) / canvas.width, (y + 0.5f) / canvas.height}};
        canvas_set(canvas, x, y, painting->painter(at, painting->context));
    }
}

Canvas canvas_painted(int width, int height, Painter *painter, const void *context) {
    Painting painting = {canvas_create(width, height), painter, context};
    Workers *workers = workers_create();
    workers_run(workers, height, paint_row, &painting);
    workers_destroy(workers);
    return painting.canvas;
}

vec2s canvas_draw_blade(Canvas canvas, Blade blade) {
    vec2s at = glms_vec2_scale(blade.root, canvas.height);
    float steps = 2 * blade.length * canvas.height; // of half a pixel
    for (int step = 0; step < steps; step++) {
        float along = step / steps, angle = blade.angle + blade.bend * along;
        vec2s forward = {{sinf(angle), -cosf(angle)}};
        int reach = blade.width * canvas.height * sinf(GLM_PIf * powf(along, 0.7f));
        for (int side = -reach; side <= reach; side++) {
            // Darker at the root, and folded along the middle.
            float light = blend(0.7f, 1.1f, along) * (side > 0 ? 0.88f : 1);
            canvas_set(canvas, floorf(at.x - forward.y * side / 2),
                       floorf(at.y + forward.x * side / 2), glms_vec3_scale(blade.color, light));
        }
        at = glms_vec2_add(at, glms_vec2_scale(forward, 0.5f));
    }
    return glms_vec2_divs(at, canvas.height);
}
