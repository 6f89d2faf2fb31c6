// A 2:1 panorama of a summer sky. Its cumulus clouds are a volume that rays are marched through.
// Lengths are in kilometres, and colours are in linear light until the last step.
#include "generator.h"

#include "base/color.h"

enum { WIDTH = 4096, COVER_SIDE = 512, PUFF_SIDE = 64, PUFF_CELLS = 8 };

static const float BASE = 1.2f, DEPTH = 1.05f, COVER_PERIOD = 36, EARTH_RADIUS = 3000;
static const vec3s SUN = {{-0.6f, 0.64f, 0.48f}}; // high in the south-west

typedef struct {
    float cover[COVER_SIDE][COVER_SIDE];          // how far up the clouds reach; none below 0
    float puffs[PUFF_SIDE][PUFF_SIDE][PUFF_SIDE]; // Worley noise: 0 at the heart of a puff
} Weather;

static float distance_to_puff(vec3s at) {
    float nearest = 1;
    for (int i = 0; i < 27; i++) {
        int cell[3] = {(int)at.x + i % 3 - 1, (int)at.y + i / 3 % 3 - 1, (int)at.z + i / 9 - 1};
        int name = 0;
        for (int axis = 0; axis < 3; axis++)
            name = name * PUFF_CELLS + (cell[axis] + PUFF_CELLS) % PUFF_CELLS;
        vec3s heart;
        for (int axis = 0; axis < 3; axis++)
            heart.raw[axis] = cell[axis] + chance(20, name, axis);
        nearest = fminf(nearest, glms_vec3_distance(at, heart));
    }
    return nearest;
}

static Weather *weather_create(void) {
    Weather *weather = NEW(Weather, 1);
    for (int y = 0; y < COVER_SIDE; y++)
        for (int x = 0; x < COVER_SIDE; x++) {
            vec2s at = glms_vec2_divs((vec2s){{x, y}}, COVER_SIDE);
            // Thinner above the viewer, where one grey underside would fill the sky.
            float overhead = ramp(0.12f, 0.03f, hypotf(MIN(at.x, 1 - at.x), MIN(at.y, 1 - at.y)));
            weather->cover[y][x] = 2.1f * tiled_noise(21, at, 13, 13, 3) - 0.02f - 0.4f * overhead;
        }
    for (int z = 0; z < PUFF_SIDE; z++)
        for (int y = 0; y < PUFF_SIDE; y++)
            for (int x = 0; x < PUFF_SIDE; x++)
                weather->puffs[z][y][x] = distance_to_puff(
                    glms_vec3_scale((vec3s){{x, y, z}}, (float)PUFF_CELLS / PUFF_SIDE));
    return weather;
}

// Between the samples of a repeating grid whose side is a power of two.
static inline float sample(const float *grid, int side, float x, float y) {
    int column = floorf(x), row = floorf(y), last = side - 1;
    const float *above = grid + (row & last) * side, *below = grid + ((row + 1) & last) * side;
    int left = column & last, right = (column + 1) & last;
    return blend(blend(above[left], above[right], x - column),
                 blend(below[left], below[right], x - column), y - row);
}

static float puff_at(const Weather *weather, vec3s at, float puff_size) {
    at = glms_vec3_scale(at, PUFF_SIDE / (PUFF_CELLS * puff_size));
    int slice = floorf(at.z), last = PUFF_SIDE - 1;
    return blend(sample(*weather->puffs[slice & last], PUFF_SIDE, at.x, at.y),
                 sample(*weather->puffs[(slice + 1) & last], PUFF_SIDE, at.x, at.y), at.z - slice);
}

// From 0 at the clouds' base to 1 at their top. The layer curves with the earth.
static float level_of(vec3s at) {
    return (at.y + (at.x * at.x + at.z * at.z) / (2 * EARTH_RADIUS) - BASE) / DEPTH;
}

// The share of light that is stopped in a kilometre: flat-bottomed mounds with puffs carved out.
static float density_at(const Weather *weather, vec3s at) {
    const float scale = COVER_SIDE / COVER_PERIOD;
    float level = level_of(at);
    float body = sample(*weather->cover, COVER_SIDE, at.x * scale, at.z * scale) - 0.85f * level -
                 0.5f * ramp(0.1f, 0, level) - ramp(0.8f, 1, level) + 0.22f;
    float size = 0.55f, bite = 0.38f;
    for (int octave = 0; octave < 4 && body > 0; octave++, size *= 0.39f, bite *= 0.52f)
        body -= bite * puff_at(weather, at, size);
    return 26 * ramp(0, 0.12f, body);
}

static vec3s cloud_light(const Weather *weather, vec3s at) {
    float depth = 0, stride = 0.025f;
    for (int step = 0; step < 5; step++, stride *= 1.9f)
        depth += stride * density_at(weather, glms_vec3_add(at, glms_vec3_scale(SUN, stride)));
    // The second term stands for light that has scattered many times.
    float sunlight = 0.45f * expf(-0.7f * depth) + 0.6f / (1 + 0.16f * depth);
    vec3s skylight = glms_vec3_lerp((vec3s){{0.2f, 0.25f, 0.35f}}, (vec3s){{0.3f, 0.37f, 0.48f}},
                                    ramp(0, 0.4f, level_of(at)));
    return glms_vec3_add(skylight, glms_vec3_scale((vec3s){{0.76f, 0.67f, 0.53f}}, sunlight));
}

static vec3s clear_sky(vec3s direction) {
    float up = MAX(direction.y, 0), from_sun = glms_vec3_distance(direction, SUN);
    vec3s color = glms_vec3_lerp((vec3s){{0.035f, 0.14f, 0.5f}}, (vec3s){{0.16f, 0.42f, 0.85f}},
                                 expf(-2.6f * up));
    color = glms_vec3_lerp(color, (vec3s){{0.62f, 0.75f, 0.88f}}, expf(-9 * up));
    return glms_vec3_adds(color, 0.3f * expf(-4 * from_sun) + 3 * expf(-45 * from_sun));
}

static float distance_to_height(vec3s direction, float height) {
    float rise = EARTH_RADIUS * direction.y;
    return sqrtf(rise * rise + 2 * EARTH_RADIUS * height) - rise;
}

static vec3s clouded_sky(const Weather *weather, vec3s direction, float jitter) {
    vec3s behind = clear_sky(direction), color = behind;
    float distance = distance_to_height(direction, BASE), clarity = 1;
    float end = MIN(distance_to_height(direction, BASE + DEPTH), 70);
    while (distance < end && clarity > 0.02f) {
        float stride = 0.012f + 0.004f * distance;
        vec3s at = glms_vec3_scale(direction, distance + jitter * stride);
        float stopped = clarity * (1 - expf(-density_at(weather, at) * stride));
        if (stopped > 0) {
            float through_haze = expf(-distance / 30) * ramp(70, 45, distance);
            vec3s change = glms_vec3_sub(cloud_light(weather, at), behind);
            color = glms_vec3_add(color, glms_vec3_scale(change, stopped * through_haze));
        }
        clarity -= stopped;
        distance += stride;
    }
    return color;
}

// Three ranges, each nearer, lower and greener than the last.
static vec3s behind_hills(vec3s color, float around, float up) {
    const vec3s ranges[] = {
        {{0.36f, 0.5f, 0.68f}}, {{0.19f, 0.32f, 0.43f}}, {{0.08f, 0.17f, 0.13f}}};
    for (int i = 0; i < 3; i++) {
        float outline = tiled_noise(22 + i, (vec2s){{around, 0.3f}}, 24 + 9 * i, 1, 5);
        float crest = 0.034f * (1 + 1.3f * outline) / (1 + i);
        color = glms_vec3_lerp(color, ranges[i], ramp(0.001f, -0.001f, up - crest));
    }
    return color;
}

// Only mirrors show it.
static vec3s meadow(vec3s direction) {
    float reach = 1 / (0.03f - direction.y);
    float patches = layered_noise(25, direction.x * reach, direction.z * reach, 5);
    vec3s grass = glms_vec3_lerp((vec3s){{0.035f, 0.085f, 0.012f}}, (vec3s){{0.13f, 0.22f, 0.03f}},
                                 0.5f + 0.6f * patches);
    return glms_vec3_lerp(grass, (vec3s){{0.1f, 0.2f, 0.08f}}, expf(12 * direction.y));
}

static vec3s sky(vec2s at, const void *weather) {
    float east = 2 * GLM_PIf * (at.x - 0.5f), up = GLM_PIf * (0.5f - at.y);
    vec3s direction = {{sinf(east) * cosf(up), sinf(up), -cosf(east) * cosf(up)}};
    // Interleaved gradient noise (Jimenez, 2014) hides the steps of the march.
    float jitter =
        fmodf(52.98292f * fmodf(WIDTH * (0.06711056f * at.x + 0.00291858f * at.y), 1), 1);
    vec3s color = up > 0 ? behind_hills(clouded_sky(weather, direction, jitter), at.x, up)
                         : meadow(direction);
    for (int channel = 0; channel < 3; channel++)
        color.raw[channel] = linear_to_srgb(color.raw[channel]);
    return color;
}

Canvas make_day_sky(void) {
    Weather *weather = weather_create();
    Canvas canvas = canvas_painted(WIDTH, WIDTH / 2, sky, weather);
    free(weather);
    return canvas;
}
