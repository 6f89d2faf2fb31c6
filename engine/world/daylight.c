#include "world/builder.h"
#include "world/joint.h"

// For a sky with no sun: it is night, and the moon is in the north.
static const vec3s ABSENT_SUN = {{-0.36f, -0.352f, 0.864f}};

static uint32_t find_directional_light(Builder *builder, Reference reference) {
    const World *world = builder->world;
    Diagnostics *diagnostics = builder->loader->diagnostics;
    Route route;
    if (!reference.name ||
        !names_resolve(&builder->names, reference, WANT_ANYTHING, &route, diagnostics))
        return NO_INDEX;
    Item item = route.steps[route.length - 1].item;
    if (item.kind != ITEM_LIGHT || item.light->type != LIGHT_DIRECTIONAL) {
        report_error(diagnostics, reference.where, "\"%s\" is not a directional light",
                     reference.name);
        return NO_INDEX;
    }
    FOR_EACH (placed, world->lights)
        if (placed->identity == route_lineage(&route).identity)
            return (uint32_t)(placed - world->lights.items);
    return NO_INDEX; // it is not enabled
}

void find_sun_and_moon(Builder *builder) {
    World *world = builder->world;
    const Sky *sky = world->scene->sky;
    world->sun = sky ? find_directional_light(builder, sky->sun) : NO_INDEX;
    world->moon = sky ? find_directional_light(builder, sky->moon) : NO_INDEX;
    if (!sky || sky->sun.name)
        return;
    for (uint32_t i = 0; i < world->lights.count && world->sun == NO_INDEX; i++)
        if (light_type(world, i) == LIGHT_DIRECTIONAL && i != world->moon)
            world->sun = i;
}

static float smooth_share(float from, float to, float value) {
    return glm_smoothstep(0, 1, (value - from) / (to - from));
}

static Atmosphere air_at(const Pose *pose, float sun_height) {
    Sky now = *pose->world->scene->sky;
    node_animate(&now.node, pose->time);
    return (Atmosphere){sun_height, larger(now.haze, 0)};
}

// A low sun's light is far dimmer than it looks to an eye that has adapted.
static vec3s as_seen(vec3s sunlight) {
    return glms_vec3_divs(sunlight, powf(larger(glms_vec3_max(sunlight), 1e-6f), 0.75f));
}

vec3s daylight_filter(const Pose *pose, vec3s direction, bool reddens) {
    const float altitude = 1.5f; // lower down, the last light is a harsher red than it looks
    vec3s kept = reddens ? as_seen(atmosphere_sunlight(air_at(pose, -direction.y), altitude))
                         : VEC3(1, 1, 1);
    return glms_vec3_scale(kept, smooth_share(-0.02f, 0.02f, -direction.y));
}

static void add_atmosphere(Daylight *day) {
    const float above_horizon = 0.035f, cloud_altitude = 3.5f;
    Atmosphere air = day->air;
    day->night = smooth_share(-0.04f, -0.2f, air.sun_height);
    day->sunlight = as_seen(atmosphere_sunlight(air, 1));
    day->horizon = glms_vec3_lerp(atmosphere_light(air, above_horizon, 0),
                                  atmosphere_light(air, 3 * above_horizon, -0.7f), 0.5f);
    day->glow = glms_vec3_sub(atmosphere_light(air, above_horizon, 0.98f), day->horizon);
    for (int ring = 0; ring < 3; ring++)
        for (int side = 0; side < 3; side++)
            day->overhead = glms_vec3_muladds(
                atmosphere_light(air, ((float)ring + 0.5f) / 3, 0.866f * (float)(side - 1)),
                1.0f / 9, day->overhead);

    // Clouds are high enough to see the sun for a while after the ground has lost it.
    Atmosphere aloft = {larger(0.4f * air.sun_height - 0.004f, air.sun_height), air.haze};
    vec3s sunlit = as_seen(atmosphere_sunlight(aloft, cloud_altitude));
    sunlit = glms_vec3_lerp(sunlit, glms_vec3_scale(VEC3(1, 0.8f, 0.7f), sunlit.r), 0.13f);
    sunlit = glms_vec3_scale(sunlit, smooth_share(-0.1f, -0.01f, air.sun_height));
    float moonlit = day->night * smooth_share(-0.05f, 0.1f, day->moon.y);
    day->cloud_light = glms_vec3_muladds(VEC3(0.018f, 0.028f, 0.055f), moonlit, sunlit);
    day->towards_cloud_light =
        glms_vec3_lerp(day->sun, day->moon, smooth_share(-0.09f, -0.14f, air.sun_height));
    day->cloud_shade =
        glms_vec3_muladds(day->cloud_light, 0.04f + 0.14f * smooth_share(0, 0.4f, air.sun_height),
                          glms_vec3_mul(day->overhead, VEC3(0.8f, 0.68f, 0.66f)));
}

// Clouds in a gradient are never much brighter than it, whatever lights them.
static void add_gradient(Daylight *day, const Sky *sky, vec3s radiance) {
    float most = 1.2f * glms_vec3_max(glms_vec3_maxv(sky->horizon, sky->zenith));
    day->cloud_light =
        glms_vec3_scale(radiance, smaller(most / larger(glms_vec3_max(radiance), 1e-6f), 1));
    day->cloud_shade =
        glms_vec3_muladds(day->cloud_light, 0.12f,
                          glms_vec3_scale(glms_vec3_lerp(sky->zenith, sky->horizon, 0.6f), 0.62f));
    day->towards_cloud_light = day->sun;
}

Daylight pose_daylight(const Pose *original, const Sky *sky) {
    Pose pose = *original;
    const World *world = pose.world;
    Daylight day = {.sun = ABSENT_SUN};
    if (world->sun != NO_INDEX)
        day.sun = glms_vec3_negate(pose_light_direction(&pose, world->sun));
    day.moon = glms_vec3_negate(world->moon != NO_INDEX ? pose_light_direction(&pose, world->moon)
                                                        : day.sun);
    day.air = air_at(&pose, day.sun.y);
    PosedLight light;
    if (sky->type == SKY_ATMOSPHERE)
        add_atmosphere(&day);
    else if (world->sun != NO_INDEX && pose_light(&pose, world->sun, &light))
        add_gradient(&day, sky, light.radiance);
    else
        add_gradient(&day, sky, VEC3(0, 0, 0));
    return day;
}
