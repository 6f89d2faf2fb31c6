#include "figures/ink.glsl"
#include "surface/main.glsl"

flat in vec3 ends[2];
flat in vec4 colors[2];
flat in vec4 spots[3];

// Of this pixel, by a segment with round ends; and how far along it the pixel is.
float segment_coverage(vec4 from, vec4 to, out float share) {
    vec2 along = to.xy - from.xy, offset = gl_FragCoord.xy - from.xy;
    share = clamp(dot(offset, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
    float width = mix(from.z, to.z, share);
#ifdef INSPECTS
    width = max(width, 1.0);
#endif
    return line_coverage(distance(offset, along * share), width);
}

void geometry_surface(inout Surface s) {
    float share, coverage = segment_coverage(spots[0], spots[1], share);
    share = share * spots[0].w / mix(spots[1].w, spots[0].w, share); // in perspective
    s.position = mix(ends[0], ends[1], share);
    s.normal = towards_eye(s.position);
    s.uv = vec2(share, 0.5);
    s.color = mix(colors[0], colors[1], share);
    keep_to_core(s, coverage);
#ifdef TRANSPARENT
    // At a joint, only what the segment before has left undone, or joints would show as beads.
    float earlier = spots[2].w > 0.0 ? segment_coverage(spots[2], spots[0], share) : 0.0;
    coverage = max(coverage - earlier, 0.0) / max(1.0 - earlier * s.color.a, 1e-6);
#endif
    ink(s, coverage);
}
