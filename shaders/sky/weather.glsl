// The atmosphere and the clouds, from what engine/render/weather.c prepares.

layout(std140) uniform Weather {
    vec3 sun;            // towards it
    float sun_sharpness; // one over the square of its radius
    vec3 sunlight;
    float cloud_threshold;
    vec3 cloud_light;
    vec3 cloud_shade;
    vec3 towards_cloud_light;
    vec2 sun_bearing; // a unit vector in x and z
    vec2 drift;
    vec3 moon;
    float moon_radius;
} weather;

#ifdef SKY_ATMOSPHERE
uniform sampler2D sky_map; // square roots of light, by compass angle from the sun and by height

// Below the horizon is land, seen through the same air.
vec3 clear_sky(vec3 direction) {
    const vec2 size = vec2(32.0, 48.0);
    float towards_sun = dot(direction.xz, weather.sun_bearing) *
                        inversesqrt(dot(direction.xz, direction.xz) + 1e-12);
    float depth = max(-direction.y, 0.0), land = depth / (depth + 0.06);
    towards_sun *= 1.0 - land;
    float height = max(direction.y, 0.12 * land * land);
    vec2 place = sqrt(max(vec2(0.5 - 0.5 * towards_sun, height), 0.0));
    vec3 root = textureLod(sky_map, (place * (size - 1.0) + 0.5) / size, 0.0).rgb;
    return root * root * (1.0 - 0.72 * land);
}

// The disc, and the glare close around it that is too fine for the table.
vec3 sun_disc(vec3 direction) {
    vec3 offset = direction - weather.sun;
    float away = dot(offset, offset) * weather.sun_sharpness;
    float disc = clamp(5.0 - 5.0 * away, 0.0, 1.0) * clamp(direction.y * 500.0, 0.0, 1.0);
    float glare = clamp(direction.y * 40.0 + 1.0, 0.0, 1.0) / (1.0 + 0.22 * away);
    // The eye sees the disc itself as paler than the light that it casts.
    vec3 core = max(weather.sunlight, weather.sunlight.r * vec3(1.0, 0.72, 0.3));
    return core * disc * disc * 40.0 + mix(weather.sunlight, core, 0.4) * glare * 1.4;
}
#endif

#ifdef CLOUDS
uniform sampler2D cloud_map; // see engine/asset/cloud_map.h

// The light of the clouds that way, and how much of the sky they hide.
vec4 clouds(vec3 direction) {
    const mat2 finer = mat2(4.0, 3.0, -3.0, 4.0); // whole numbers, so that the drift can wrap
    // The layer curves down to the horizon, which also keeps it from needing mipmaps.
    float height = max(direction.y, 0.0);
    vec2 place = direction.xz * (0.115 / (height + 0.13)) + weather.drift;
    vec3 shape = textureLod(cloud_map, place, 0.0).rgb - 0.5;
    vec3 detail = textureLod(cloud_map, finer * place, 0.0).rgb - 0.5;
    detail *= min(height * 4.0, 1.0);
    float thickness = max(shape.r + 0.24 * detail.r + 0.5 - weather.cloud_threshold, 0.0);

    // A cloud is bright where it thins towards the light, and on the side that we look up at.
    vec2 slope = shape.gb + 0.07 * (detail.gb * finer);
    vec3 source = weather.towards_cloud_light;
    vec2 to_light = source.xz - 0.6 * direction.xz * source.y;
    float depth = max(thickness + 0.55 * dot(slope, to_light), 0.0);
    float lit = 1.0 / (1.0 + depth * (3.0 + 45.0 * depth));
    // Thin edges shine when the light is behind them.
    float behind = 0.05 / (1.07 - dot(direction, source));
    vec3 light = weather.cloud_shade * (1.1 - 0.9 * min(thickness, 0.6)) +
                 weather.cloud_light * lit * (0.7 + behind);

    float clear = 1.0 / (1.0 + thickness * thickness * 150.0);
    float distant = height / (height + 0.035);
    return vec4(light, (1.0 - clear * clear) * min(1.15 * distant * distant, 1.0));
}
#endif

// The share of the light of the stars and the moon that gets past the clouds.
float cloud_clarity(vec3 direction) {
#ifdef CLOUDS
    float clear = 1.0 - clouds(direction).a;
    return clear * clear;
#else
    return 1.0;
#endif
}
