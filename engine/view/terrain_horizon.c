#include "view/terrain_horizon.h"

enum { FENCE_PANELS = 64, BEARINGS_A_PANEL = HORIZON_BEARINGS / FENCE_PANELS };

// A view that looks steeply up or down spans all bearings; only these are kept.
static const float WIDEST_HALF_WIDTH = 2.5f;
static const float FIRST_BAND_CELLS = 8;
// In bearings. Covers rounding, here and in the rasteriser.
static const float SLACK = 0.1f;

static float widest_bearing(const View *view, vec3s right, vec3s ahead) {
    float widest = 0;
    for (int corner = 0; corner < 4; corner++) {
        vec3s ray = view->forward;
        ray = glms_vec3_muladds(view->right, view->half_extent.x * (corner & 1 ? 1 : -1), ray);
        ray = glms_vec3_muladds(view->up, view->half_extent.y * (corner & 2 ? 1 : -1), ray);
        float depth = larger(glms_vec3_dot(ray, ahead), 1e-6f);
        widest = larger(widest, fabsf(glms_vec3_dot(ray, right)) / depth);
    }
    return smaller(1.02f * widest, WIDEST_HALF_WIDTH);
}

void horizon_start(Horizon *horizon, const TerrainSight *sight, const View *view) {
    vec3s up = glms_vec3_divs(sight->axes.col[1], glms_vec3_norm(sight->axes.col[1]));
    vec3s right = glms_vec3_crossn(view->forward, up), ahead = glms_vec3_cross(up, right);
    horizon->sight = sight;
    horizon->axes = (mat3s){.col = {right, up, glms_vec3_negate(ahead)}};
    horizon->half_width = widest_bearing(view, right, ahead);
    horizon->first_band_depth = FIRST_BAND_CELLS * sight->detail.cell_size;
    vec3s bearing = glms_vec3_scale(glms_vec3_muladds(right, 1 / horizon->half_width, ahead),
                                    HORIZON_BEARINGS / 2.0f);
    for (int i = 0; i < 4; i++) {
        vec3s step = i < 3 ? sight->axes.col[i] : sight->origin;
        horizon->from_grid[i] = (float4){glms_vec3_dot(bearing, step), glms_vec3_dot(up, step),
                                         glms_vec3_dot(ahead, step)};
    }
    for (int i = 0; i < HORIZON_BEARINGS; i++)
        horizon->slopes[i] = -INFINITY;
    for (int band = 0; band < HORIZON_BANDS; band++)
        memcpy(horizon->band_slopes[band], horizon->slopes, sizeof horizon->slopes);
}

static inline Range span(float a, float b, float c) {
    return (Range){smaller(smaller(a, b), c), larger(larger(a, b), c)};
}

// Slack in bearings, as a slope.
static inline float slope_slack(const Horizon *horizon) {
    return SLACK * 2 / HORIZON_BEARINGS * horizon->half_width;
}

bool horizon_hides(const Horizon *horizon, Elevation a, Elevation b, Elevation c) {
    Range bearings = span(a.bearing, b.bearing, c.bearing);
    if (!(span(a.depth, b.depth, c.depth).min > 0 && bearings.min >= 0 &&
          bearings.max < HORIZON_BEARINGS))
        return false;
    float highest = span(a.slope, b.slope, c.slope).max + slope_slack(horizon);
    for (int i = (int)bearings.min; i <= (int)bearings.max; i++)
        if (horizon->slopes[i] < highest)
            return false;
    return true;
}

// Band i ends where the depth has grown i times by the square root of 2.
static int band_of(const Horizon *horizon, float depth) {
    float ratio = depth / horizon->first_band_depth, square = larger(2 * ratio * ratio, 1);
    uint32_t bits;
    memcpy(&bits, &square, sizeof bits);
    return (int)(bits >> 23) - 127;
}

void horizon_add(Horizon *horizon, Elevation a, Elevation b, Elevation c) {
    Range depths = span(a.depth, b.depth, c.depth);
    int band = band_of(horizon, depths.max);
    if (!(depths.min > 0) || band >= HORIZON_BANDS)
        return;
    Range bearings = span(a.bearing, b.bearing, c.bearing);
    float lowest = span(a.slope, b.slope, c.slope).min;
    int end = (int)clamp(bearings.max - SLACK, 0, HORIZON_BEARINGS);
    for (int i = (int)clamp(bearings.min + SLACK + 1, 0, HORIZON_BEARINGS); i < end; i++) {
        horizon->slopes[i] = larger(horizon->slopes[i], lowest);
        horizon->band_slopes[band][i] = larger(horizon->band_slopes[band][i], lowest);
    }
}

void horizon_merge_bands(Horizon *horizon, const Horizon *other) {
    for (int band = 0; band < HORIZON_BANDS; band++)
        for (int i = 0; i < HORIZON_BEARINGS; i += 4) {
            float *slopes = &horizon->band_slopes[band][i];
            float4_store(
                slopes, float4_max(float4_load(slopes), float4_load(&other->band_slopes[band][i])));
        }
}

// A row of panels; each post has a foot and then a top.
Occluder *horizon_create_fence(void) {
    vec3s posts[2 * (FENCE_PANELS + 1)];
    for (int i = 0; i < (int)COUNT_OF(posts); i++)
        posts[i] = VEC3(i >> 1, i & 1, 0);
    uint32_t indices[6 * FENCE_PANELS];
    for (uint32_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = i / 6 * 2 + (const uint32_t[]){0, 2, 3, 0, 3, 1}[i % 6];
    return occluder_create(posts, COUNT_OF(posts), indices, COUNT_OF(indices));
}

// The slope of each post's top: no higher than the skyline over the panel to either side.
static void fit_posts(const float *skyline, float *tops) {
    for (int post = 0; post <= FENCE_PANELS; post++) {
        tops[post] = INFINITY;
        int end = MIN(post + 1, FENCE_PANELS) * BEARINGS_A_PANEL;
        for (int i = MAX(post - 1, 0) * BEARINGS_A_PANEL; i < end; i++)
            tops[post] = smaller(tops[post], skyline[i]);
    }
}

// At the far end of each band stands a fence as high as the skyline so far: whatever it hides, the
// ground before it does. It reaches down to overlap the fence before it.
void horizon_occlude(const Horizon *horizon, Occluder *fence, Occlusion *occlusion,
                     const View *view) {
    float skyline[HORIZON_BEARINGS], tops[FENCE_PANELS + 1], covered[FENCE_PANELS + 1];
    memcpy(skyline, horizon->band_slopes[0], sizeof skyline);
    for (int post = 0; post <= FENCE_PANELS; post++)
        covered[post] = -WIDEST_HALF_WIDTH;
    float overlap = 16 * horizon->half_width / HORIZON_BEARINGS;
    for (int band = 0; band < HORIZON_BANDS; band++) {
        for (int i = 0; i < HORIZON_BEARINGS; i++)
            skyline[i] = larger(skyline[i], horizon->band_slopes[band][i]);
        fit_posts(skyline, tops);
        vec3s posts[2 * (FENCE_PANELS + 1)];
        bool rises = false;
        for (int post = 0; post <= FENCE_PANELS; post++) {
            float x = horizon->half_width * (2.0f * (float)post / FENCE_PANELS - 1);
            rises |= tops[post] > covered[post];
            posts[2 * post] = VEC3(x, covered[post] - overlap, -1);
            covered[post] = larger(covered[post], tops[post]);
            posts[2 * post + 1] = VEC3(x, larger(tops[post], posts[2 * post].y), -1);
        }
        if (!rises)
            continue;
        occluder_reshape(fence, posts);
        float depth = horizon->first_band_depth * exp2f((float)band / 2);
        Transform placed = {glms_mat3_scale(horizon->axes, depth), view->eye};
        occlusion_add(occlusion, fence, &placed, false);
    }
}
