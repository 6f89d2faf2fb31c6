// A water's BODY, which dims and colours the bed, and its SURFACE, which mirrors and glints.
#include "lib/color.glsl"
#include "lib/lights.glsl"
#include "lib/scene_depth.glsl"
#include "lib/sky.glsl"
#include "sky/haze.glsl"
#include "water/blend.glsl"
#include "water/mirror.glsl"
#include "water/pixel_ray.glsl"
#include "water/waves.glsl"

#ifdef FROM_BELOW
const float SIDE = -1.0, INDEX_RATIO = WATER_INDEX;
#else
const float SIDE = 1.0, INDEX_RATIO = 1.0 / WATER_INDEX;
#endif
const float SHORE_DEPTH = 0.06;    // over which the surface fades in
const float BRIGHTEST_GLINT = 12.0; // any more would flicker, and flood a bloom

// The share of unpolarised light that is mirrored, by Fresnel's equations.
float fresnel(float cosine) {
    float bent = sqrt(max(1.0 - INDEX_RATIO * INDEX_RATIO * (1.0 - cosine * cosine), 0.0));
    vec2 first = vec2(INDEX_RATIO * cosine, cosine), second = vec2(bent, INDEX_RATIO * bent);
    vec2 amplitudes = (first - second) / (first + second);
    return 0.5 * dot(amplitudes, amplitudes);
}

// The light that comes to the surface along `bounced`, as it reaches the eye, and in alpha how far
// off its source is (mirror.glsl).
vec4 mirrored_light(Surface s, vec3 bounced, vec2 slope) {
#ifdef MIRROR
    vec2 uv = gl_FragCoord.xy / frame.resolution;
    uv.y = 1.0 - uv.y;
    // At a glancing angle waves would hardly move an image sideways, and it would look combed.
    vec3 turn = vec3(bounced.x, -bounced.y, bounced.z) + s.view - 0.4 * vec3(slope.x, 0.0, slope.y);
    vec2 shift = (turn * frame.camera_axes).xy * vec2(0.5, -0.5) / angular_extent;
    // Half a texel keeps clear of the gap under whatever stands in the water.
    uv += SIDE * vec2(-frame.camera_axes[0].y, frame.camera_axes[1].y) * 0.5 / vec2(textureSize(source, 0));
    return mirror_at(uv + shift * mirror_at(uv).a);
#else
    vec3 sky_light = sky_color(bounced);
#ifdef FOG
    sky_light = mix(fog_color(bounced), sky_light, haze_clarity(bounced));
#endif
    return vec4(seen_through_fog(sky_light, s.position), 1.0);
#endif
}

// The mirror knows better than a shadow map whether a sun is in sight, and has been paid for.
// Lamps get wider highlights, because most stand for something larger than a point.
vec3 glints(Surface s, float unseen, float open_sky, vec3 body_color) {
    s.roughness = sqrt(0.02 + 0.5 * water.slope + unseen);
    s.color = vec4(body_color, 1.0);
    s.metallic = 0.0;
    vec3 light = lamps_light(s);
    s.color.rgb = vec3(0.0);
    s.roughness = sqrt(0.008 + 0.15 * water.slope + 0.8 * unseen);
#ifdef MIRROR
    shadows_count = false;
#endif
    light += open_sky * suns_light(s);
    return light / (1.0 + brightest_channel(light) / BRIGHTEST_GLINT);
}

void main() {
    PixelRay ray = pixel_ray();
    float rise = SIDE * min(SIDE * ray.step.y, -1e-7);
    float depth = (water.middle.y - ray.start.y) / rise;
    float sunk = max(depth_at_pixel(ivec2(gl_FragCoord.xy)) - depth, 0.0) * abs(rise);
    Surface s = BLANK_SURFACE;
    s.position = ray.start + ray.step * depth;
    s.view = -normalize(ray.step);
    float sine = max(SIDE * s.view.y, 1e-4);
    Waves waves = waves_at(s.position.xz, level_footprint(depth, sine));

    vec3 through = vec3(1.0), light = vec3(0.0);
#ifdef BODY
    through = water_transmittance(min(sunk, water.depth) * water_slant(s.view));
    light = seen_through_fog(water.glow, s.position) * (1.0 - through);
    through *= 1.0 + waves.caustic * min(25.0 * water.slope, 0.5) * min(4.0 * sunk, 1.0) * through.g;
#endif

#ifdef SURFACE
    s.normal = normalize(vec3(-waves.slope.x, 1.0, -waves.slope.y)) * SIDE;
    // Of waves too small to see, those that lean towards the eye fill more of the pixel.
    float lean = 2.5 * waves.unseen * waves.unseen / (waves.unseen + sine);
    vec3 facet = normalize(s.normal + lean * s.view);
    vec3 bounced = reflect(-s.view, facet);
    bounced.y = SIDE * max(SIDE * bounced.y, 0.4 * sine);
    vec4 mirrored = mirrored_light(s, bounced, waves.slope);
    float wet = smoothstep(0.0, SHORE_DEPTH, sunk);
    float share = wet * fresnel(max(dot(facet, s.view), 0.5 * sine));
#ifdef FROM_BELOW
    float onward = length(s.position) * mirrored.a / max(1.0 - mirrored.a, 1e-6);
    light = share * mix(water.glow, mirrored.rgb, water_transmittance(onward));
#else
    float open_sky = smoothstep(FARTHEST_THING, 0.995, mirrored.a);
    light = mix(light, mirrored.rgb, share);
    light += wet * fog_clarity(s.position) *
             glints(s, waves.unseen, open_sky, water.color * max(1.0 - through, 0.0));
#endif
    through *= 1.0 - share;
#endif
    blend(light, through);
}
