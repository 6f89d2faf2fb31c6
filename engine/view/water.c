#include "view/water.h"

#include "format/track.h"
#include "view/waves.h"

// The picture is searched for hidden water in this many cells a side.
enum { SEARCH_CELLS = 16 };

// Waters that differ in height by less than this share a level.
#define SAME_LEVEL 1e-3f
// Waves of at least this strength blur a reflection, which then needs less detail and one sample.
#define BLURRING_WAVES 0.05f
// The detail falls as the waves rise, until they are this strong.
#define COARSEST_WAVES 0.14f
#define LEAST_COARSENING 2.5f
#define MOST_COARSENING 5.0f

// A tilt is ignored: water stays level.
static bool pose_water(Pose *pose, const PlacedWater *placed, dvec3 eye, WaterSight *sight) {
    Transform transform;
    if (!pose_placement(pose, &placed->placement, &transform))
        return false;
    const vec3s *axes = transform.basis.col;
    const Water *water = placed->water;
    *sight = (WaterSight){
        .now = *water,
        .name = placed->name,
        .middle = offset_between(eye, transform.origin),
        .half_axes = {glms_vec2_scale(VEC2(axes[0].x, axes[0].z), water->size.x / 2),
                      glms_vec2_scale(VEC2(axes[2].x, axes[2].z), water->size.y / 2)},
        .depth = water->depth * glms_vec3_norm(axes[1]),
    };
    node_animate(&sight->now.node, pose->time);
    return glms_vec2_cross(sight->half_axes[0], sight->half_axes[1]) != 0;
}

static vec3s corner_of(const WaterSight *sight, float first, float second) {
    vec2s step = glms_vec2_add(glms_vec2_scale(sight->half_axes[0], first),
                               glms_vec2_scale(sight->half_axes[1], second));
    return glms_vec3_add(sight->middle, VEC3(step.x, 0, step.y));
}

float water_clearance(Pose *pose, dvec3 eye) {
    float clearance = INFINITY;
    FOR_EACH (placed, pose->world->waters) {
        WaterSight sight;
        if (!pose_water(pose, placed, eye, &sight))
            continue;
        const vec2s *axes = sight.half_axes;
        vec3s half =
            VEC3(fabsf(axes[0].x) + fabsf(axes[1].x), 0, fabsf(axes[0].y) + fabsf(axes[1].y));
        clearance = smaller(clearance, box_distance(box_around(sight.middle, half), (vec3s){0}));
    }
    return clearance;
}

static bool holds_eye(const WaterSight *sight) {
    const vec2s *axes = sight->half_axes;
    vec2s middle = VEC2(sight->middle.x, sight->middle.z);
    float area = fabsf(glms_vec2_cross(axes[0], axes[1]));
    return sight->middle.y > 0 && sight->middle.y < sight->depth &&
           fabsf(glms_vec2_cross(middle, axes[0])) < area &&
           fabsf(glms_vec2_cross(middle, axes[1])) < area;
}

static PixelRect rect_union(PixelRect a, PixelRect b) {
    if (rect_area(a) == 0 || rect_area(b) == 0)
        return rect_area(a) == 0 ? b : a;
    return (PixelRect){MIN(a.left, b.left), MIN(a.bottom, b.bottom), MAX(a.right, b.right),
                       MAX(a.top, b.top)};
}

typedef struct {
    vec3s corners[4 + FRUSTUM_PLANES];
    size_t count;
} Polygon;

static Polygon cut_by_plane(const Polygon *polygon, vec4s plane) {
    Polygon kept = {0};
    for (size_t i = 0; i < polygon->count && kept.count + 1 < COUNT_OF(kept.corners); i++) {
        vec3s from = polygon->corners[i], to = polygon->corners[(i + 1) % polygon->count];
        float before = glms_vec4_dot(plane, glms_vec4(from, 1));
        float after = glms_vec4_dot(plane, glms_vec4(to, 1));
        if (before >= 0)
            kept.corners[kept.count++] = from;
        if ((before >= 0) != (after >= 0))
            kept.corners[kept.count++] = glms_vec3_lerp(from, to, before / (before - after));
    }
    return kept;
}

static PixelRect pixels_in_frustum(const WaterSight *sight, const View *view,
                                   const Screen *screen) {
    Polygon polygon = {{corner_of(sight, -1, -1), corner_of(sight, 1, -1), corner_of(sight, 1, 1),
                        corner_of(sight, -1, 1)},
                       4};
    for (int i = 0; i < FRUSTUM_PLANES - 1; i++)
        polygon = cut_by_plane(&polygon, view->planes[i]);
    PixelRect pixels = {0};
    for (size_t i = 0; i < polygon.count; i++) {
        float4 point = screen_point(screen, polygon.corners[i]);
        int x = (int)clamp(point[0] / larger(point[3], 1e-20f), 0, screen->width);
        int y = (int)clamp(point[1] / larger(point[3], 1e-20f), 0, screen->height);
        pixels = rect_union(pixels, (PixelRect){MAX(x - 2, 0), MAX(y - 2, 0),
                                                MIN(x + 3, view->width), MIN(y + 3, view->height)});
    }
    return pixels;
}

// The nearness, as in screen.h, of an endless level at a place in the picture.
static float level_nearness(const View *view, float height, int x, int y) {
    float rise = view->right.y * view->half_extent.x * (2 * (float)x / (float)view->width - 1) +
                 view->up.y * view->half_extent.y * (2 * (float)y / (float)view->height - 1);
    if (!view->orthographic)
        return view->near * (rise + view->forward.y) / height;
    return (view->far - (height - rise) / view->forward.y) / (view->far - view->near);
}

// A lake's rectangle mostly lies under its shores.
static PixelRect unhidden_pixels(PixelRect all, float height, const View *view,
                                 const Occlusion *occlusion) {
    int across = (all.right - all.left) / SEARCH_CELLS + 1;
    int up = (all.top - all.bottom) / SEARCH_CELLS + 1;
    PixelRect shown = {0};
    for (int y = all.bottom; y < all.top; y += up)
        for (int x = all.left; x < all.right; x += across) {
            PixelRect cell = {x, y, MIN(x + across, all.right), MIN(y + up, all.top)};
            Footprint footprint = {(float)x, (float)y, (float)cell.right, (float)cell.top, 0};
            for (int corner = 0; corner < 4; corner++)
                footprint.nearness = larger(
                    footprint.nearness, level_nearness(view, height, corner & 1 ? cell.right : x,
                                                       corner & 2 ? cell.top : y));
            if (!occlusion_hides(occlusion, &footprint))
                shown = rect_union(shown, cell);
        }
    return shown;
}

static int compare_heights(const void *first, const void *second) {
    const WaterSight *a = first, *b = second;
    return (a->middle.y < b->middle.y) - (a->middle.y > b->middle.y);
}

static void gather_levels(WaterSelection *selection, const View *view) {
    qsort(selection->sights.items, selection->sights.count, sizeof(WaterSight), compare_heights);
    WaterLevel *level = NULL;
    FOR_EACH (sight, selection->sights) {
        if (!level || level->height - sight->middle.y > SAME_LEVEL) {
            bool from_above = view->orthographic ? view->forward.y < 0 : sight->middle.y < 0;
            ARRAY_PUSH(
                selection->levels,
                (WaterLevel){.sights = sight, .height = sight->middle.y, .from_above = from_above});
            level = &selection->levels.items[selection->levels.count - 1];
        }
        sight->middle.y = level->height;
        level->pixels = rect_union(level->pixels, sight->pixels);
        selection->pixels = rect_union(selection->pixels, sight->pixels);
        WaterSight *first = sight - level->count++;
        if (rect_area(sight->pixels) > rect_area(first->pixels)) {
            WaterSight smaller_one = *first;
            *first = *sight;
            *sight = smaller_one;
        }
    }
    FOR_EACH (sight, selection->sights)
        if (sight->holds_eye)
            selection->around_eye = sight;
    if (selection->around_eye)
        selection->pixels = view_whole_picture(view);
}

void water_select(WaterSelection *selection, Pose *pose, const View *view,
                  const Occlusion *occlusion) {
    selection->sights.count = selection->levels.count = 0;
    selection->around_eye = NULL;
    selection->pixels = (PixelRect){0};
    Screen screen = screen_of(view);
    FOR_EACH (placed, pose->world->waters) {
        WaterSight sight;
        if (!pose_water(pose, placed, view->eye, &sight))
            continue;
        bool edge_on = view->orthographic ? fabsf(view->forward.y) < 1e-6f : sight.middle.y == 0;
        if (edge_on)
            continue;
        sight.holds_eye = !view->orthographic && holds_eye(&sight);
        sight.pixels = pixels_in_frustum(&sight, view, &screen);
        if (!view->reference)
            sight.pixels = unhidden_pixels(sight.pixels, sight.middle.y, view, occlusion);
        if (sight.holds_eye || rect_area(sight.pixels) > 0)
            ARRAY_PUSH(selection->sights, sight);
    }
    if (selection->sights.count > 0)
        gather_levels(selection, view);
}

void water_selection_free(WaterSelection *selection) {
    ARRAY_FREE(selection->sights);
    ARRAY_FREE(selection->levels);
}

static vec3s flipped(vec3s direction) {
    return VEC3(direction.x, -direction.y, direction.z);
}

// Waves make the water mirror what lies a little beyond its own outline.
static PixelRect needed_part(const WaterLevel *level, const View *view, const View *mirror) {
    float slope = 0;
    for (size_t i = 0; i < level->count; i++)
        slope = larger(slope, waves_slope(&level->sights[i].now));
    float x_scale = (float)mirror->width / (float)view->width;
    float y_scale = (float)mirror->height / (float)view->height;
    float margin = 2 + 3 * slope * (float)mirror->height / view_angular_extent(view).y;
    float width = (float)mirror->width, height = (float)mirror->height;
    PixelRect seen = level->pixels;
    return (PixelRect){(int)larger((float)seen.left * x_scale - margin, 0),
                       (int)larger(height - (float)seen.top * y_scale - margin, 0),
                       (int)smaller((float)seen.right * x_scale + margin, width),
                       (int)smaller(height - (float)seen.bottom * y_scale + margin, height)};
}

View water_mirror_view(const WaterLevel *level, const View *view, float resolution,
                       PixelRect *part) {
    View mirror = *view;
    mirror.eye.y += 2.0 * level->height;
    mirror.right = flipped(view->right);
    mirror.up = glms_vec3_negate(flipped(view->up));
    mirror.forward = flipped(view->forward);
    mirror.width = (int)ceilf((float)view->width * resolution);
    mirror.height = (int)ceilf((float)view->height * resolution);
    float waves = level->sights[0].now.waves;
    if (level->from_above && waves >= BLURRING_WAVES) {
        float blur = glm_percentc(BLURRING_WAVES, COARSEST_WAVES, waves);
        mirror.allowed_error *= glm_lerp(LEAST_COARSENING, MOST_COARSENING, blur);
        mirror.multisampled = false;
    }
    view_set_depth_range(&mirror, view->near, view->far, view->planes[FRUSTUM_PLANES - 1].w);
    *part = needed_part(level, view, &mirror);
    view_cull_outside(&mirror, *part);
    float side = level->from_above ? 1 : -1;
    mirror.of_mirror = true;
    mirror.planes[NEAR_PLANE] = VEC4(0, side, 0, side * level->height);
    return mirror;
}
