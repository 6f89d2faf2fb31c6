// The light that comes from far away. With no sky, that is the background colour.
#include "sky/weather.glsl"

layout(std140) uniform Sky {
    vec3 zenith; // these three are square roots of linear light
    vec3 horizon;
    vec3 ground;
    vec2 turn; // the cosine and sine of the sky's rotation
    float intensity;
} sky;

#ifdef SKY_IMAGE
uniform samplerCube sky_map;
#endif

// From the world's axes to the sky's own and back: cube maps are left-handed, so this is a
// reflection, and its own inverse.
vec3 sky_axes(vec3 direction) {
    return vec3(sky.turn.x * direction.x - sky.turn.y * direction.z, direction.y,
                -sky.turn.y * direction.x - sky.turn.x * direction.z);
}

vec3 cloudless_sky(vec3 direction) {
#if defined(SKY_IMAGE)
    return texture(sky_map, sky_axes(direction)).rgb * sky.intensity;
#elif defined(SKY_ATMOSPHERE)
    return clear_sky(direction) * sky.intensity;
#elif defined(SKY_GRADIENT)
    // Flat at the horizon, because the eye would take a sharp turn there for a line.
    const float rounding = 0.04;
    float height = direction.y * direction.y * (1.0 + rounding) / (abs(direction.y) + rounding);
    float low = (1.0 - height) * (1.0 - height), lower = low * low, lowest = lower * lower;
    vec3 root = direction.y > 0.0 ? mix(sky.zenith, sky.horizon, 0.5 * (low + lowest))
                                  : mix(sky.ground, sky.horizon, lowest * lowest);
    return root * root;
#else
    return sky.horizon * sky.horizon;
#endif
}

// `direction` is of unit length.
vec3 sky_color(vec3 direction) {
    vec3 color = cloudless_sky(direction);
    float clear = 1.0;
#ifdef CLOUDS
    vec4 cloud = clouds(direction);
    color = mix(color, cloud.rgb, cloud.a);
    clear -= cloud.a;
#endif
#if defined(SKY_ATMOSPHERE) && !defined(WITHOUT_SUN)
    color += sun_disc(direction) * clear * clear;
#endif
    return color;
}
