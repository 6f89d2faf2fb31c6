// Runs a `custom` effect.
#include "effects/source.glsl"
#include "effects/steps.glsl"
#include "lib/scene_depth.glsl"

#ifndef USER_SURFACE
float colors_read = 0.0;

// Where the background is transparent, the result is as opaque as the mean of what it read.
vec4 scene_color(vec2 place) {
    vec4 color = textureLod(source, place, 0.0);
    filtered_alpha = mix(filtered_alpha, color.a, 1.0 / ++colors_read);
    return color;
}

// The sky is far enough to be told from anything, and near enough to be squared.
float scene_depth(vec2 place) {
    ivec2 size = ivec2(frame.resolution);
    return min(depth_at_pixel(clamp(ivec2(floor(place * frame.resolution)), ivec2(0), size - 1)), 1e9);
}

#ifdef SHADERTOY
void user_mainImage(out vec4 color, in vec2 pixel);
#endif

vec3 custom(vec3 color) {
#ifdef SHADERTOY
    vec4 result = vec4(0.0);
    user_mainImage(result, gl_FragCoord.xy);
#else
    vec4 result = user_effect(uv);
#endif
    return min(finite(result.rgb), 1.0);
}
#endif
