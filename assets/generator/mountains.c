// A ring of eroded mountains around a lake basin, with a level terrace on its southern shore.
// Heights are in sample spacings until they are saved, so that slopes are true.
#include "generator.h"

#include "base/file.h"

enum { SIDE = 1025, RAINDROPS = 700000, LONGEST_RUN = 90 };

// scenes/common.json relies on these: the map is a fifth as high as it is wide, and the terrace,
// three quarters of the way south, is at a tenth of that height.
static const float TOP = (SIDE - 1) / 5.0f, TERRACE_SOUTH = 0.75f, TERRACE_HEIGHT = 0.1f;

// Musgrave's ridged multifractal: detail gathers on the crests, and valleys stay smooth.
static float ridges(float x, float y) {
    float sum = 0, weight = 1, amplitude = 0.56f;
    for (int octave = 0; octave < 8; octave++) {
        float crest = 1 - MIN(1.7f * fabsf(noise(40 + octave, x, y)), 1);
        crest *= crest * weight;
        sum += crest * amplitude;
        weight = MIN(0.25f + 1.3f * crest, 1);
        amplitude *= 0.46f;
        float turned_x = 1.6f * x - 1.25f * y + 3.1f;
        y = 1.25f * x + 1.6f * y + 1.7f;
        x = turned_x;
    }
    return sum;
}

static float bare_height(float u, float v) {
    float x = u + 0.06f * layered_noise(1, 4 * u, 4 * v, 3);
    float y = v + 0.06f * layered_noise(2, 4 * u, 4 * v, 3);
    // The valley runs north from the terrace, and narrows towards the highest peaks.
    float from_valley = hypotf((x - 0.5f) * blend(1.5f, 1.05f, y), (y - 0.62f) * 0.82f);
    float rise = ramp(0.07f, 0.44f, from_valley) * blend(1, 0.5f, ramp(0.15f, 0.8f, v));
    float from_edge = MIN(MIN(u, 1 - u), MIN(v, 1 - v));
    rise *= blend(0.45f, 1, ramp(0, 0.12f, from_edge));
    float basin = ramp(0.17f, 0.06f, hypotf(x - 0.5f, (y - 0.615f) * 0.95f));
    float knoll = expf(-26 * hypotf(0.6f * (u - 0.5f), MIN(v - TERRACE_SOUTH + 0.001f, 0)));
    float floor_height = blend(0.052f - 0.046f * basin, TERRACE_HEIGHT, knoll) +
                         0.014f * (1 - knoll) * layered_noise(3, 22 * u, 22 * v, 4);
    float summit = expf(-11 * hypotf(x - 0.43f, y - 0.2f));
    floor_height += 0.42f * summit * rise;
    return TOP * (floor_height + rise * (0.12f + 0.74f * ridges(3.9f * x + 0.9f, 3.9f * y + 0.2f)));
}

// The height at a point between samples, and its rise along X and Y.
static vec3s ground_at(const float *heights, vec2s at) {
    const float *north = heights + (int)at.y * SIDE + (int)at.x, *south = north + SIDE;
    float u = at.x - (int)at.x, v = at.y - (int)at.y;
    float above = blend(north[0], north[1], u), below = blend(south[0], south[1], u);
    return (vec3s){{blend(north[1] - north[0], south[1] - south[0], v), below - above,
                    blend(above, below, v)}};
}

// Spreads soil, or takes it away, over the sixteen samples around a point.
static void add_soil(float *heights, vec2s at, float amount) {
    for (int y = (int)at.y - 1; y <= (int)at.y + 2; y++)
        for (int x = (int)at.x - 1; x <= (int)at.x + 2; x++)
            heights[y * SIDE + x] += amount * (2 - fabsf(x - at.x)) * (2 - fabsf(y - at.y)) / 16;
}

// A drop runs downhill, picking up soil where it is steep and leaving it where it is not.
static void run_raindrop(float *heights, vec2s at) {
    vec2s heading = {{0, 0}};
    float carried = 0;
    for (int step = 0; step < LONGEST_RUN; step++) {
        vec3s here = ground_at(heights, at);
        heading = glms_vec2_normalize(
            glms_vec2_sub(glms_vec2_scale(heading, 0.25f), (vec2s){{here.x, here.y}}));
        vec2s next = glms_vec2_add(at, heading);
        if (MIN(next.x, next.y) < 1 || MAX(next.x, next.y) >= SIDE - 2)
            return;
        float fall = here.z - ground_at(heights, next).z;
        float capacity = 1.6f * MAX(fall, 0) * ramp(LONGEST_RUN, LONGEST_RUN * 0.5f, step);
        float taken = (capacity - carried) * (capacity > carried ? 0.06f : 0.1f);
        add_soil(heights, at, -taken);
        carried += taken;
        at = next;
    }
}

// Rock slides off whatever is too steep, which turns needles into peaks.
static void crumble(float *heights) {
    const float steepest = 1.3f;
    for (int y = 0; y < SIDE - 1; y++)
        for (int x = 0; x < SIDE - 1; x++)
            for (int axis = 0; axis < 2; axis++) {
                float *here = heights + y * SIDE + x, *next = here + (axis ? SIDE : 1);
                float drop = *here - *next;
                float moved = copysignf(0.2f * MAX(fabsf(drop) - steepest, 0), drop);
                *here -= moved;
                *next += moved;
            }
}

// The rain silts the basin up, so it is dug out afterwards. `height` is a share of TOP.
static float landscaped(float height, float u, float v) {
    float from_terrace = hypotf(u - 0.5f, v - TERRACE_SOUTH);
    float bays = 0.05f * layered_noise(4, 13 * u, 13 * v, 4) * ramp(0, 0.08f, from_terrace);
    float from_lake = hypotf(0.9f * (u - 0.5f), v - 0.61f) + bays;
    height *= blend(1, 0.15f, ramp(0.172f, 0.075f, from_lake));
    return blend(height, TERRACE_HEIGHT, ramp(0.011f, 0.002f, from_terrace));
}

bool save_mountains(const char *path, Diagnostics *diagnostics) {
    float *heights = NEW(float, SIDE *SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            heights[y * SIDE + x] = bare_height(x / (SIDE - 1.0f), y / (SIDE - 1.0f));

    for (int drop = 0; drop < RAINDROPS; drop++) {
        if (drop % (RAINDROPS / 8) == 0)
            crumble(heights);
        run_raindrop(heights, (vec2s){{blend(1, SIDE - 3, chance(1, drop, 0)),
                                       blend(1, SIDE - 3, chance(1, drop, 1))}});
    }

    uint8_t(*samples)[SIDE][2] = memory_allocate(SIDE, sizeof *samples);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float height =
                landscaped(heights[y * SIDE + x] / TOP, x / (SIDE - 1.0f), y / (SIDE - 1.0f));
            long sample = lroundf(UINT16_MAX * glm_clamp_zo(height));
            samples[y][x][0] = sample & 255;
            samples[y][x][1] = sample >> 8;
        }
    }
    bool saved = file_write(path, samples, SIDE * sizeof *samples, diagnostics);
    free(samples);
    free(heights);
    return saved;
}

// A rocky mound that sinks to nothing at the map's edges, so that only water surrounds it.
static vec3s paint_islet(vec2s at, const void *context) {
    (void)context;
    float mound = ramp(0.5f, 0.05f, hypotf(at.x - 0.5f, at.y - 0.5f));
    return glms_vec3_broadcast(mound * (0.55f + 0.45f * ridges(5 * at.x, 3 * at.y)));
}

Canvas make_islet(void) {
    return canvas_painted(129, 129, paint_islet, NULL);
}
