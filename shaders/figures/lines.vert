// One corner of the quad around a segment. Core OpenGL has no wide lines, so the quad is laid out
// in the picture, and lines.frag measures each pixel's distance from the segment.
#include "lib/frame.glsl"
#include "surface/instance.glsl"

layout(location = 0) in vec3 own_end;
layout(location = 1) in vec3 other_end;
layout(location = 2) in vec2 before_xy;
layout(location = 3) in vec4 first_color;
layout(location = 12) in vec2 before_z_and_last_color;

uniform float line_width, line_thickness;
uniform float cores_only;

flat out vec3 ends[2];
flat out vec4 colors[2];
flat out vec4 spots[3]; // of its ends and the point before: pixel, width in pixels, and clip-space w

vec4 clip_of(vec3 position) {
    return frame.view_projection * vec4(position, 1.0);
}

// The shares of the way between which a segment is past the near plane and around the picture.
// Ends much farther out would leave floats too coarse to place a line.
vec2 part_in_sight(vec4 from, vec4 to) {
    const vec4 planes[5] = vec4[](vec4(0, 0, -1, 1), vec4(1, 0, 0, 8), vec4(-1, 0, 0, 8),
                                  vec4(0, 1, 0, 8), vec4(0, -1, 0, 8));
    vec2 part = vec2(0.0, 1.0);
    for (int i = 0; i < 5; i++) {
        float start = dot(planes[i], from), end = dot(planes[i], to);
        if (start < 0.0)
            part.x = max(part.x, end < 0.0 ? 2.0 : start / (start - end));
        else if (end < 0.0)
            part.y = min(part.y, start / (start - end));
    }
    return part;
}

vec4 spot_of(vec3 position, float thickness) {
    vec4 clip = clip_of(position);
    float w = max(clip.w, 1e-9);
    float width = thickness > 0.0 ? thickness * frame.pixels_per_metre / w : line_width;
    return vec4((0.5 * clip.xy / w + 0.5) * frame.resolution, min(width, 1e4), w);
}

vec4 last_color() {
    vec3 stored = vec3(ivec3(before_z_and_last_color.y) >> ivec3(16, 8, 0) & 255) / 255.0;
    return vec4(mix(stored / 12.92, pow((stored + 0.055) / 1.055, vec3(2.4)),
                    greaterThan(stored, vec3(0.04045))), 1.0);
}

void main() {
    bool is_last = (gl_VertexID & 2) != 0;
    vec3 from = vec4(is_last ? other_end : own_end, 1.0) * instance_rows;
    vec3 to = vec4(is_last ? own_end : other_end, 1.0) * instance_rows;
    vec3 before = vec4(before_xy, before_z_and_last_color.x, 1.0) * instance_rows;
    mat3 axes = transpose(mat3(instance_rows));
    float thickness = line_thickness * min(length(axes[0]), min(length(axes[1]), length(axes[2])));

    vec2 part = part_in_sight(clip_of(from), clip_of(to));
    for (int i = 0; i < 2; i++) {
        ends[i] = mix(from, to, part[i]);
        colors[i] = tinted(mix(first_color, last_color(), part[i]));
        spots[i] = spot_of(ends[i], thickness);
    }
    bool has_joint = before != from && part.x == 0.0;
    before = mix(from, before, part_in_sight(clip_of(from), clip_of(before)).y);
    spots[2] = has_joint ? spot_of(before, thickness) : vec4(0.0);

    vec4 spot = is_last ? spots[1] : spots[0];
    vec2 along = spots[1].xy - spots[0].xy;
    float span = length(along);
    along = span > 1e-3 ? along / span : vec2(1.0, 0.0);
    float reach = 0.5 * max(max(spots[0].z, spots[1].z), 1.0) + 1.0;
    vec2 aside = vec2(along.y, -along.x) * float((gl_VertexID & 1) * 2 - 1);
    vec2 corner = spot.xy + reach * (aside + (is_last ? along : -along));

    // Nearer by about its width, so that it shows whole on a surface that it lies on.
    vec3 end = is_last ? ends[1] : ends[0];
    float lift = (spot.z + 2.0) * spot.w / frame.pixels_per_metre * (1.0 - 0.75 * cores_only);
    vec4 lifted = clip_of(end + towards_eye(end) * min(lift, 0.5 * length(end)));
    gl_Position = vec4(corner / frame.resolution * 2.0 - 1.0, min(lifted.z / lifted.w, 1.0), 1.0);
    if (part.x > part.y)
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
