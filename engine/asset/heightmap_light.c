#include "asset/heightmap_light.h"

enum { SKY_DIRECTIONS = 8, LINES_PER_JOB = 64 };
// The sky's share changes slowly, so a larger map is swept at every so many samples.
enum { MOST_SKY_CELLS = 1024 };

// Lines advance by one place along the major axis, and by `drift` along the minor one. They start
// on the side of what is looked for, and come one place apart.
typedef struct {
    const Heightmap *map;
    int stride;    // samples from one place to the next
    int counts[2]; // places along X and Z
    int major;     // 0 for X, 1 for Z
    bool backwards;
    float drift;
    int first_line, line_count;
    float rise;         // the slope of one unit of height in one step
    vec3s sun;          // for the sun: its elevation's cosine and sine, and the sine of its radius
    uint16_t *sky_sums; // of 255ths, by place; NULL when sweeping for the sun
    BakedLight *light;
} Sweep;

static float height_on_line(const Sweep *sweep, int along, float across) {
    int below = (int)floorf(across), stride = sweep->stride, heights[2];
    for (int i = 0; i < 2; i++)
        heights[i] = sweep->major
                         ? heightmap_sample(sweep->map, (below + i) * stride, along * stride)
                         : heightmap_sample(sweep->map, along * stride, (below + i) * stride);
    return glm_lerp((float)heights[0], (float)heights[1], across - (float)below);
}

// The share of the sun or of this slice of sky that shows over a horizon of this slope.
static float share_above(const Sweep *sweep, float slope) {
    if (sweep->sky_sums) // weighted by the cosine, as level ground takes it
        return 1 / (1 + larger(slope, 0) * slope);
    float clearance = (sweep->sun.y - slope * sweep->sun.x) / sqrtf(1 + slope * slope);
    return glm_smoothstep(-sweep->sun.z, sweep->sun.z, clearance);
}

static int place_of_step(const Sweep *sweep, int step) {
    return sweep->backwards ? sweep->counts[sweep->major] - 1 - step : step;
}

// What has been passed is kept as its upper convex hull, whose last corner is the horizon.
static void sweep_line(const Sweep *sweep, int line, vec2s *hull, float *shares) {
    float width = (float)sweep->counts[!sweep->major];
    for (int step = 0, corners = 0; step < sweep->counts[sweep->major]; step++) {
        float across = (float)line + sweep->drift * (float)step;
        if (across < -1 || across > width)
            continue;
        vec2s here = VEC2(step, height_on_line(sweep, place_of_step(sweep, step), across));
        for (; corners > 1; corners--) {
            vec2s last = glms_vec2_sub(hull[corners - 1], here);
            if (glms_vec2_cross(glms_vec2_sub(hull[corners - 2], here), last) < 0)
                break;
        }
        vec2s horizon = corners ? glms_vec2_sub(hull[corners - 1], here) : VEC2(-1, 0);
        shares[step] = share_above(sweep, clamp(-sweep->rise * horizon.y / horizon.x, -1e6f, 1e6f));
        hull[corners++] = here;
    }
}

// Gives each place from one line up to the next a blend of the two.
static void store_between(const Sweep *sweep, int line, const float *shares, const float *next) {
    for (int step = 0; step < sweep->counts[sweep->major]; step++) {
        float drifted = sweep->drift * (float)step, whole = ceilf(drifted);
        int along = place_of_step(sweep, step), across = line + (int)whole;
        if (across < 0 || across >= sweep->counts[!sweep->major])
            continue;
        size_t place = sweep->major ? (size_t)along * sweep->counts[0] + across
                                    : (size_t)across * sweep->counts[0] + along;
        float share = glm_lerp(shares[step], next[step], whole - drifted);
        if (sweep->sky_sums)
            sweep->sky_sums[place] += (uint16_t)lrintf(255 * share);
        else
            sweep->light[place].sun = (uint8_t)lrintf(255 * share);
    }
}

static void sweep_band(void *context, size_t band, size_t worker) {
    (void)worker;
    const Sweep *sweep = context;
    size_t length = (size_t)sweep->counts[sweep->major];
    vec2s *hull = NEW(vec2s, length);
    float *shares = NEW(float, 2 * length);
    int first = sweep->first_line + (int)band * LINES_PER_JOB;
    int count = MIN(LINES_PER_JOB, sweep->first_line + sweep->line_count - first);
    for (int i = 0; i <= count; i++) {
        float *current = shares + i % 2 * length, *previous = shares + (i + 1) % 2 * length;
        sweep_line(sweep, first + i, hull, current);
        if (i > 0)
            store_between(sweep, first + i - 1, previous, current);
    }
    free(shares);
    free(hull);
}

// `towards` is X and Z, of unit length.
static void look_towards(Sweep sweep, vec2s towards, vec3s size, Workers *workers) {
    vec2s cells = VEC2(towards.x * (float)(sweep.map->width - 1) / size.x,
                       towards.y * (float)(sweep.map->depth - 1) / size.z);
    sweep.major = fabsf(cells.y) > fabsf(cells.x);
    float cells_per_metre = fabsf(cells.raw[sweep.major]);
    sweep.backwards = cells.raw[sweep.major] > 0;
    sweep.drift = -cells.raw[!sweep.major] / cells_per_metre;
    sweep.rise = size.y / FULL_HEIGHT * cells_per_metre / (float)sweep.stride;
    int drifted = (int)ceilf(fabsf(sweep.drift) * (float)sweep.counts[sweep.major]);
    sweep.first_line = sweep.drift > 0 ? -drifted : 0;
    sweep.line_count = sweep.counts[!sweep.major] + drifted;
    workers_run(workers, (size_t)(sweep.line_count + LINES_PER_JOB - 1) / LINES_PER_JOB, sweep_band,
                &sweep);
}

static void spread_sky_row(void *context, size_t z, size_t worker) {
    (void)worker;
    const Sweep *sky = context;
    int stride = sky->stride, row = (int)z / stride, width = sky->counts[0];
    const uint16_t *north = sky->sky_sums + (size_t)row * width;
    const uint16_t *south = row + 1 < sky->counts[1] ? north + width : north;
    float down = (float)((int)z % stride) / (float)stride;
    for (int x = 0; x < sky->map->width; x++) {
        int west = x / stride, east = MIN(west + 1, width - 1);
        float sum =
            glm_lerp(glm_lerp(north[west], south[west], down),
                     glm_lerp(north[east], south[east], down), (float)(x % stride) / (float)stride);
        sky->light[z * sky->map->width + x] =
            (BakedLight){.sun = 255, .sky = (uint8_t)lrintf(sum / SKY_DIRECTIONS)};
    }
}

static void bake_sky(const Heightmap *map, vec3s size, BakedLight *light, Workers *workers) {
    int stride = (MAX(map->width, map->depth) - 2) / MOST_SKY_CELLS + 1;
    Sweep sky = {.map = map,
                 .stride = stride,
                 .counts = {(map->width - 2) / stride + 2, (map->depth - 2) / stride + 2},
                 .light = light};
    sky.sky_sums = NEW(uint16_t, (size_t)sky.counts[0] * sky.counts[1]);
    for (int i = 0; i < SKY_DIRECTIONS; i++) {
        float angle = 2 * GLM_PIf * ((float)i + 0.5f) / SKY_DIRECTIONS;
        look_towards(sky, VEC2(cosf(angle), sinf(angle)), size, workers);
    }
    workers_run(workers, (size_t)map->depth, spread_sky_row, &sky);
    free(sky.sky_sums);
}

BakedLight *heightmap_bake(const Heightmap *map, const BakeRequest *request, Workers *workers) {
    BakedLight *light = NEW(BakedLight, (size_t)map->width * map->depth);
    bake_sky(map, request->size, light, workers);
    vec3s sun = request->towards_sun;
    float level = hypotf(sun.x, sun.z);
    Sweep sweep = {.map = map,
                   .stride = 1,
                   .counts = {map->width, map->depth},
                   .sun = VEC3(level, sun.y, sinf(request->sun_radius)),
                   .light = light};
    if (level > 1e-6f)
        look_towards(sweep, VEC2(sun.x / level, sun.z / level), request->size, workers);
    return light;
}
