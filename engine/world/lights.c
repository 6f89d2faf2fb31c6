#include "world/builder.h"
#include "world/joint.h"
#include "world/rotation.h"

const Light *light_source(const World *world, size_t index) {
    return world->lights.items[index].light;
}

void check_shadowed_lights(const World *world, Diagnostics *diagnostics) {
    int suns = 0, lamps = 0;
    FOR_EACH (placed, world->lights) {
        const Light *light = placed->light;
        bool sun = light->type == LIGHT_DIRECTIONAL;
        int limit = sun ? MOST_SHADOWED_SUNS : MOST_SHADOWED_LAMPS;
        if (light->shadows && (sun ? suns++ : lamps++) == limit)
            report_error(diagnostics, light->node.where,
                         "more than %d %s lights have \"shadows\", counting every copy", limit,
                         sun ? "directional" : "point and spot");
    }
}

LightType light_type(const World *world, size_t index) {
    return world->lights.items[index].light->type;
}

static bool is_filtered(const World *world, size_t index) {
    return index == world->sun && has_atmosphere(world->scene);
}

bool light_is_still(const World *world, size_t index) {
    const PlacedLight *placed = &world->lights.items[index];
    return placed->placement.joint == NO_INDEX && !placed->light->node.tracks &&
           !is_given(placed->light->schedule.during[0]) && !placed->light->schedule.switched &&
           !(is_filtered(world, index) && world->scene->sky->node.tracks);
}

static vec3s direction_in(const Transform *frame, const Light *now) {
    return unit_or(basis_apply(&frame->basis, dvec3_from(now->direction)), VEC3(0, -1, 0));
}

vec3s pose_light_direction(Pose *pose, size_t index) {
    const PlacedLight *placed = &pose->world->lights.items[index];
    Transform frame = pose_transform(pose, &placed->placement);
    Light now = *placed->light;
    node_animate(&now.node, pose_clock(pose, &placed->placement));
    return direction_in(&frame, &now);
}

bool sun_keeps_direction(const World *world, size_t index, vec3s *direction) {
    const PlacedLight *placed = &world->lights.items[index];
    const Light *light = placed->light;
    *direction = direction_in(&placed->placement.transform, light);
    return light->type == LIGHT_DIRECTIONAL && placement_is_fixed(world, &placed->placement) &&
           !node_track(&light->node, &light->direction);
}

bool pose_light(Pose *pose, size_t index, PosedLight *light) {
    const PlacedLight *placed = &pose->world->lights.items[index];
    Transform frame;
    double time = pose_clock(pose, &placed->placement);
    if (!schedule_is_on(&placed->light->schedule, time) ||
        !pose_placement(pose, &placed->placement, &frame))
        return false;
    Light now = *placed->light;
    node_animate(&now.node, time);
    *light = (PosedLight){
        .type = now.type,
        .position = frame.origin,
        .direction = direction_in(&frame, &now),
        // A spline may overshoot into the negative.
        .radiance =
            glms_vec3_maxv(glms_vec3_scale(now.color, larger(now.intensity, 0)), VEC3(0, 0, 0)),
        .range = now.range,
        .cos_outer = -2,
        .cos_inner = -1,
        .shadow_softness = larger(now.shadow_softness, 0),
    };
    if (is_filtered(pose->world, index))
        light->radiance = glms_vec3_mul(
            light->radiance, daylight_filter(pose, light->direction, !now.has_own_color));
    if (now.type == LIGHT_SPOT) {
        const float narrowest_fade = 1e-6f; // smoothstep is undefined between equal edges
        float angle = glm_rad(clamp(now.angle, 0, 180));
        light->cos_outer = cosf(angle);
        light->cos_inner = larger(cosf(angle * (1 - clamp(now.softness, 0, 1))),
                                  light->cos_outer + narrowest_fade);
    }
    return glms_vec3_max(light->radiance) > 0 && (now.type == LIGHT_DIRECTIONAL || now.range > 0);
}
