// The defaults of the sky, the fog and the background, which depend on one another.
#include "base/color.h"
#include "format/track.h"
#include "world/pose.h"

static vec3s color_of_hex(uint32_t hex) {
    return VEC3(srgb_to_linear((float)(hex >> 16) / 255),
                srgb_to_linear((float)(hex >> 8 & 0xff) / 255),
                srgb_to_linear((float)(hex & 0xff) / 255));
}

// Light fades by ratios, so dusk is blended on a logarithmic scale.
static void default_to(vec3s *color, uint32_t by_day, uint32_t by_night, float night) {
    if (is_given(color->x))
        return;
    vec3s day = color_of_hex(by_day), dark = color_of_hex(by_night);
    for (int channel = 0; channel < 3; channel++)
        color->raw[channel] = day.raw[channel] * powf(dark.raw[channel] / day.raw[channel], night);
}

static Sky sky_at(const Sky *written, double time) {
    const float stars_of_full_night = 0.3f;
    Sky sky = *written;
    node_animate(&sky.node, time);
    float daylight = 1 - clamp(sky.stars / stars_of_full_night, 0, 1);
    float night = 1 - daylight * daylight;
    default_to(&sky.zenith, 0x3474cf, 0x040819, night);
    default_to(&sky.horizon, 0xc6ddf1, 0x18264a, night);
    default_to(&sky.ground, 0x8795a0, 0x090e1c, night);
    return sky;
}

// The ground and the clouds send back light that is less blue than the sky's, and an eye that has
// adapted to the night sees more than there is.
static vec3s ambient_under(const Daylight *day) {
    float grey = glms_vec3_dot(day->overhead, VEC3(0.3f, 0.5f, 0.2f));
    vec3s light = glms_vec3_lerp(day->overhead, VEC3(grey, grey, grey), 0.4f);
    light = glms_vec3_lerp(light, glms_vec3_muladds(day->glow, 0.2f, day->horizon), 0.12f);
    return glms_vec3_scale(light, 0.32f / powf(grey, 0.45f));
}

Surroundings pose_surroundings(const Pose *pose) {
    Scene now = *pose->world->scene;
    node_animate(&now.node, pose->time);
    bool has_background = is_given(now.background.x);
    Surroundings around = {.ambient = now.ambient};
    if (now.sky) {
        around.sky = sky_at(now.sky, pose->time);
        around.daylight = pose_daylight(pose, &around.sky);
    }
    if (has_atmosphere(&now)) {
        around.sky.horizon = around.daylight.horizon;
        if (!now.has_own_ambient && !node_track(&now.node, &now.ambient))
            around.ambient = glms_vec3_scale(ambient_under(&around.daylight), around.sky.intensity);
    }
    around.backdrop = now.sky          ? sky_horizon_color(&around.sky, pose->world->skybox)
                      : has_background ? now.background
                                       : color_of_hex(0xc0c8d0);
    if (now.fog) {
        around.fog = *now.fog;
        node_animate(&around.fog.node, pose->time);
    }
    if (!now.fog || !is_given(around.fog.color.x)) {
        around.fog.color = around.backdrop;
        around.fog_glow = glms_vec3_scale(around.daylight.glow, around.sky.intensity);
    }
    around.background = has_background ? now.background
                        : now.fog      ? around.fog.color
                                       : VEC3(0, 0, 0);
    if (!now.sky)
        around.backdrop = around.background;
    return around;
}
