// Dart throwing: random spots are tried until enough have passed every condition.
#include "world/scatter.h"

#include "asset/image.h"
#include "base/random.h"

enum { ATTEMPTS_PER_COPY = 100, SPARE_ATTEMPTS = 2000000, MOST_MISSES_IN_A_ROW = 200000 };

typedef enum { PASSED, MASKED, OFF_THE_EDGE, WRONG_HEIGHT, WRONG_SLOPE, CROWDED, VERDICTS } Verdict;

static const char *const obstacles[VERDICTS] = {
    [MASKED] = "\"mask\"",         [OFF_THE_EDGE] = "the terrain's edge",
    [WRONG_HEIGHT] = "\"height\"", [WRONG_SLOPE] = "\"slope\"",
    [CROWDED] = "\"spacing\"",
};

// The spots so far, in a hash table of square cells as wide as the spacing.
typedef struct {
    Spot *spots;
    uint32_t *latest, *previous; // spot numbers from 1, by bucket and by spot
    size_t bucket_mask;
    double spacing;
} Crowd;

static uint32_t *bucket_near(const Crowd *crowd, Spot spot, int east, int south) {
    // Cells too far out to number share their buckets, which is slower but still right.
    int64_t column = (int64_t)fmax(-1e15, fmin(floor(spot.x / crowd->spacing), 1e15)) + east;
    int64_t row = (int64_t)fmax(-1e15, fmin(floor(spot.z / crowd->spacing), 1e15)) + south;
    return &crowd->latest[(hash_mix((uint64_t)row) + (uint64_t)column) & crowd->bucket_mask];
}

static bool is_crowded(const Crowd *crowd, Spot spot) {
    for (int cell = 0; cell < 9; cell++) {
        uint32_t number = *bucket_near(crowd, spot, cell % 3 - 1, cell / 3 - 1);
        for (; number; number = crowd->previous[number - 1]) {
            const Spot *other = &crowd->spots[number - 1];
            double x = (double)other->x - spot.x, z = (double)other->z - spot.z;
            if (x * x + z * z < crowd->spacing * crowd->spacing)
                return true;
        }
    }
    return false;
}

static bool is_outside(Range range, double value) {
    return value < range.min || value > range.max; // never, for a range that is not given
}

static Verdict judge_ground(const ScatterRequest *request, Spot spot) {
    const Scatter *scatter = request->scatter;
    dvec3 place = transform_point(&request->frame, (dvec3){spot.x, 0, spot.z});
    Footing footing = ground_footing(request->ground, place);
    if (!footing.within_edges)
        return OFF_THE_EDGE;
    if (is_outside(scatter->height, footing.height))
        return WRONG_HEIGHT;
    if (is_given(scatter->slope.min) &&
        is_outside(scatter->slope, ground_slope(request->ground, footing)))
        return WRONG_SLOPE;
    return PASSED;
}

// The mask covers the area with its top to the north, and its brightness is a copy's chance.
static bool is_masked(const Image *mask, float east, float south, float luck) {
    int x = MIN((int)(east * (float)mask->width), mask->width - 1);
    int y = MIN((int)(south * (float)mask->height), mask->height - 1);
    return luck * 255 >= (float)image_mask_value(mask, x, y);
}

static Verdict try_spot(const ScatterRequest *request, const Crowd *crowd, Random *random,
                        Spot *spot) {
    const Scatter *scatter = request->scatter;
    float east = random_between(random, 0, 1), south = random_between(random, 0, 1);
    float luck = random_between(random, 0, 1);
    spot->x = (east - 0.5f) * scatter->area.x;
    spot->z = (south - 0.5f) * scatter->area.y;
    spot->yaw = random_between(random, 0, 360);
    spot->scale = random_between(random, scatter->scale.min, scatter->scale.max);
    if (scatter->mask && is_masked(scatter->mask->image, east, south, luck))
        return MASKED;
    Verdict verdict = request->ground ? judge_ground(request, *spot) : PASSED;
    return verdict == PASSED && crowd->latest && is_crowded(crowd, *spot) ? CROWDED : verdict;
}

static bool throw_darts(const ScatterRequest *request, Crowd *crowd, Diagnostics *diagnostics) {
    size_t wanted = (size_t)request->scatter->count, found = 0, misses = 0;
    size_t verdicts[VERDICTS] = {0}, attempts = wanted * ATTEMPTS_PER_COPY + SPARE_ATTEMPTS;
    Random random = {request->seed};
    for (; found < wanted && attempts > 0 && misses < MOST_MISSES_IN_A_ROW; attempts--) {
        Verdict verdict = try_spot(request, crowd, &random, &crowd->spots[found]);
        verdicts[verdict]++;
        misses = verdict == PASSED ? 0 : misses + 1;
        if (verdict == PASSED && crowd->latest) {
            uint32_t *bucket = bucket_near(crowd, crowd->spots[found], 0, 0);
            crowd->previous[found] = *bucket;
            *bucket = (uint32_t)found + 1;
        }
        found += verdict == PASSED;
    }
    if (found == wanted)
        return true;
    int worst = MASKED;
    for (int verdict = MASKED; verdict < VERDICTS; verdict++)
        worst = verdicts[verdict] > verdicts[worst] ? verdict : worst;
    return report_error(diagnostics, request->scatter->node.where,
                        "this scatter found room for only %zu of its %zu copies; %s ruled out most "
                        "places",
                        found, wanted, obstacles[worst]);
}

static bool is_feasible(const ScatterRequest *request, Diagnostics *diagnostics) {
    const Scatter *scatter = request->scatter;
    if (!request->ground && (is_given(scatter->height.min) || is_given(scatter->slope.min)))
        return report_error(diagnostics, scatter->node.where,
                            "a scatter's \"height\" and \"slope\" are those of a terrain; name it "
                            "with \"on\"");
    // Darts jam when their discs cover 54.7% of the plane (random sequential adsorption).
    double spacing = scatter->spacing;
    double room = 0.7 * (scatter->area.x / spacing + 2) * (scatter->area.y / spacing + 2);
    if (spacing > 0 && scatter->count > room)
        return report_error(diagnostics, scatter->node.where,
                            "this scatter has no room for %d copies: its \"area\" and \"spacing\" "
                            "allow fewer than %.0f",
                            scatter->count, ceil(room));
    return !scatter->mask || scatter->mask->image;
}

Spot *scatter_spots(const ScatterRequest *request, Diagnostics *diagnostics) {
    if (!is_feasible(request, diagnostics))
        return NULL;
    size_t count = (size_t)request->scatter->count;
    Crowd crowd = {.spots = NEW(Spot, count), .spacing = request->scatter->spacing};
    if (crowd.spacing > 0) {
        while (crowd.bucket_mask < 2 * count)
            crowd.bucket_mask = 2 * crowd.bucket_mask + 1;
        crowd.latest = NEW(uint32_t, crowd.bucket_mask + 1);
        crowd.previous = NEW(uint32_t, count);
    }
    bool done = throw_darts(request, &crowd, diagnostics);
    free(crowd.latest);
    free(crowd.previous);
    if (done)
        return crowd.spots;
    free(crowd.spots);
    return NULL;
}
