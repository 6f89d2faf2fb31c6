// Smooths jagged edges in the finished picture, by Timothy Lottes's method (FXAA, 2009): walk along
// an edge to the ends of its step, and blend across it by how much of the pixel the true line cuts.
#include "effects/source.glsl"
#include "effects/steps.glsl"

float brightness_of(vec4 color) {
#ifdef KEEPS_ALPHA
    return dot(color, vec4(0.3, 0.55, 0.15, 1.0)); // black has an edge against nothing
#else
    return dot(color.rgb, vec3(0.3, 0.55, 0.15));
#endif
}

float brightness_beside(ivec2 offset) {
    ivec2 at = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(source, 0) - 1);
    return brightness_of(texelFetch(source, at, 0));
}

vec4 color_at(vec2 offset) {
    return textureLod(source, uv + offset / vec2(textureSize(source, 0)), 0.0);
}

// How far towards `across` to sample. `level` is the brightness on the edge, and `rise` is that
// across it less this pixel's.
float share_across(vec2 across, float level, float rise, bool matters) {
    vec2 along = abs(across.yx), reach = vec2(0.0), found = vec2(0.0);
    bvec2 ended = bvec2(false);
    float stride = 1.0;
    do {
        vec2 next = reach + floor(stride);
        vec2 seen = vec2(brightness_of(color_at(0.5 * across - next.x * along)),
                         brightness_of(color_at(0.5 * across + next.y * along))) - level;
        reach = mix(next, reach, ended);
        found = mix(seen, found, ended);
        ended = greaterThan(abs(found), vec2(0.25 * abs(rise)));
        stride += 0.5;
    } while (matters && stride < 5.0 && !all(ended));
    // The line cuts this pixel only if, at the nearer end, the other side takes over.
    bool cuts = (reach.x < reach.y ? found.x : found.y) * rise > 0.0;
    return cuts ? 0.5 - (min(reach.x, reach.y) - 0.5) / (reach.x + reach.y - 1.0) : 0.0;
}

struct Contrast {
    float own;
    vec4 rises; // to the left, the right, below and above
    float steepest;
    bool is_edge;
};

Contrast contrast_around(vec4 color) {
    float own = brightness_of(color);
    vec4 rises = vec4(brightness_beside(ivec2(-1, 0)), brightness_beside(ivec2(1, 0)),
                      brightness_beside(ivec2(0, -1)), brightness_beside(ivec2(0, 1))) - own;
    vec4 sizes = abs(rises);
    float steepest = max(max(sizes.x, sizes.y), max(sizes.z, sizes.w));
    return Contrast(own, rises, steepest, steepest >= 0.04 + 0.08 * own);
}

// For a pixel on an edge. Others may be run beside it, and must not prolong its walk.
vec4 smoothed(Contrast contrast) {
    float own = contrast.own;
    vec4 rises = contrast.rises;
    // Beside a step the two ways tie, and the pixels beyond the neighbours settle it.
    vec4 corners = vec4(brightness_beside(ivec2(-1, -1)), brightness_beside(ivec2(1, -1)),
                        brightness_beside(ivec2(-1, 1)), brightness_beside(ivec2(1, 1))) - own;
    float up = 2.0 * abs(rises.z + rises.w) + dot(abs(corners.xy + corners.zw - 2.0 * rises.xy), vec2(1.0));
    float right = 2.0 * abs(rises.x + rises.y) + dot(abs(corners.xz + corners.yw - 2.0 * rises.zw), vec2(1.0));
    vec2 pair = up >= right ? rises.zw : rises.xy;
    float side = abs(pair.y) > abs(pair.x) ? 1.0 : -1.0, rise = side > 0.0 ? pair.y : pair.x;
    vec2 across = up >= right ? vec2(0.0, side) : vec2(side, 0.0);
    // A pixel that is unlike all around it has no edge to follow, and is only softened.
    float lonely = smoothstep(0.4, 1.0, abs(dot(rises, vec4(0.25))) / contrast.steepest);
    float share = share_across(across, own + 0.5 * rise, rise, contrast.is_edge);
    return color_at(across * max(share, 0.4 * lonely));
}
