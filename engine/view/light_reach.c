#include "view/light_reach.h"

// The share of a light's distance and range that is added for rounding, here and in shaders.
#define MARGIN 1e-5

static dvec3 in_camera_axes(const View *view, dvec3 vector) {
    return (dvec3){dvec3_along(vector, view->right), dvec3_along(vector, view->up),
                   dvec3_along(vector, view->forward)};
}

// The pixels, along one axis of the picture, that show a span of metres at any of some depths.
static Range on_picture(const View *view, int axis, Range metres, Range depths) {
    if (!view->orthographic)
        metres = (Range){metres.min / (metres.min < 0 ? depths.min : depths.max),
                         metres.max / (metres.max > 0 ? depths.min : depths.max)};
    float size = (float)(axis == 0 ? view->width : view->height);
    float scale = 0.5f * size / view->half_extent.raw[axis];
    return (Range){clamp(metres.min * scale + size / 2, 0, size),
                   clamp(metres.max * scale + size / 2, 0, size)};
}

// How far the lit volume extends along a unit vector whose cosine to the light's axis is `aligned`.
static double extent(const LightReach *reach, double aligned) {
    if (reach->cosine == 0 || aligned >= reach->cosine)
        return reach->range;
    double rim = aligned * reach->cosine + sqrt(MAX(1 - aligned * aligned, 0)) * reach->sine;
    return reach->range * MAX(rim, 0);
}

static Range bounds(const LightReach *reach, double center, double aligned, double margin) {
    return (Range){(float)(center - extent(reach, -aligned) - margin),
                   (float)(center + extent(reach, aligned) + margin)};
}

bool light_reach(const View *view, const PosedLight *light, LightReach *reach) {
    if (!view_sees_sphere(view, offset_between(view->eye, light->position), light->range))
        return false;
    dvec3 position = in_camera_axes(view, dvec3_sub(light->position, view->eye));
    dvec3 direction = in_camera_axes(view, dvec3_from(light->direction));
    double margin = MARGIN * (dvec3_length(position) + light->range);
    double cosine = light->type == LIGHT_SPOT ? MAX(light->cos_outer - MARGIN, 0) : 0;
    *reach = (LightReach){.position = position,
                          .direction = direction,
                          .range = light->range + margin,
                          .cosine = cosine,
                          .sine = sqrt(1 - cosine * cosine)};

    Range depths = bounds(reach, position.z, direction.z, margin);
    depths = (Range){larger(depths.min, view->near), smaller(depths.max, view->far)};
    if (!(depths.min <= depths.max))
        return false;
    reach->depths = depths;
    reach->across = on_picture(view, 0, bounds(reach, position.x, direction.x, margin), depths);
    reach->upwards = on_picture(view, 1, bounds(reach, position.y, direction.y, margin), depths);
    return reach->across.min < reach->across.max && reach->upwards.min < reach->upwards.max;
}

Beam beam_through_tile(const View *view, int column, int row, int tile_size) {
    double pixel_width = 2.0 * view->half_extent.x / view->width;
    double pixel_height = 2.0 * view->half_extent.y / view->height;
    double x = ((column + 0.5) * tile_size - 0.5 * view->width) * pixel_width;
    double y = ((row + 0.5) * tile_size - 0.5 * view->height) * pixel_height;
    double radius = 0.5 * tile_size * sqrt(pixel_width * pixel_width + pixel_height * pixel_height);
    if (view->orthographic)
        return (Beam){.start = {x, y, 0}, .step = {0, 0, 1}, .width = radius};
    return (Beam){.step = {x, y, 1}, .spread = radius};
}

// Narrows `depths` to where the point `start + depth * step` is within `width + depth * spread` of
// the origin. Squaring both sides gives a quadratic, and with it a mirror image of the answer in
// which the right side is negative.
__attribute__((always_inline)) static inline bool narrow(Range *depths, Beam line) {
    double steps = dvec3_dot(line.step, line.step);
    double a = steps - line.spread * line.spread;
    double b = line.width * line.spread - dvec3_dot(line.start, line.step);
    double c = dvec3_dot(line.start, line.start) - line.width * line.width;
    if (fabs(a) <= 1e-9 * steps)
        return true; // too near to linear to solve, and leaving the depths wide is safe
    double discriminant = b * b - a * c;
    if (a > 0 && (discriminant < 0 || line.width * a + line.spread * b < 0))
        return false;
    double root = sqrt(MAX(discriminant, 0)), inverse = 1 / a;
    if (a > 0 || line.spread > 0)
        depths->min = larger(depths->min, (float)((b - root) * inverse));
    if (a > 0 || line.spread < 0)
        depths->max = smaller(depths->max, (float)((b + root) * inverse));
    return depths->min <= depths->max;
}

bool light_reach_along(const LightReach *reach, const Beam *beam, Range *depths) {
    *depths = reach->depths;
    dvec3 start = dvec3_sub(beam->start, reach->position);
    if (!narrow(depths, (Beam){start, beam->step, beam->width + reach->range, beam->spread}))
        return false;
    if (reach->cosine == 0)
        return true;

    // A point's distance from a cone is at least (off the axis) * cosine - (along it) * sine.
    double start_along = dvec3_dot(start, reach->direction);
    double step_along = dvec3_dot(beam->step, reach->direction);
    dvec3 start_off = dvec3_sub(start, dvec3_scale(reach->direction, start_along));
    dvec3 step_off = dvec3_sub(beam->step, dvec3_scale(reach->direction, step_along));
    return narrow(depths, (Beam){dvec3_scale(start_off, reach->cosine),
                                 dvec3_scale(step_off, reach->cosine),
                                 beam->width + start_along * reach->sine,
                                 beam->spread + step_along * reach->sine});
}
