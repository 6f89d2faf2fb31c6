// Morphs and then skins a vertex. engine/asset/motion/performance.h describes a pose's texels.
layout(location = 11) in uint instance_pose; // its first texel
layout(location = 13) in vec4 vertex_weights;
layout(location = 14) in uvec4 vertex_bones;

uniform sampler2DArray model_poses;

ivec3 texel_place(uint index) {
    return ivec3(index & 1023u, (index >> 10) & 1023u, index >> 20);
}

vec4 pose_texel(uint offset) {
    return texelFetch(model_poses, texel_place(instance_pose + offset), 0);
}

mat3x4 bone_rows(uint bone) {
    return mat3x4(pose_texel(3u * bone), pose_texel(3u * bone + 1u), pose_texel(3u * bone + 2u));
}

#ifdef MORPHS
// The vertex's first shift, and the texel that counts the targets in use.
layout(location = 15) in uvec2 vertex_morphs;

uniform sampler2DArray morph_shifts;

void morph(inout vec3 point, inout vec3 direction) {
    uint count = uint(pose_texel(vertex_morphs.y).x);
    for (uint i = 1u; i <= count; i++) {
        vec2 target = pose_texel(vertex_morphs.y + i).xy; // its number and weight
        uint shift = 2u * (vertex_morphs.x + uint(target.x));
        point += target.y * texelFetch(morph_shifts, texel_place(shift), 0).xyz;
        direction += target.y * texelFetch(morph_shifts, texel_place(shift + 1u), 0).xyz;
    }
}
#endif

void deform(inout vec3 point, inout vec3 direction) {
#ifdef MORPHS
    morph(point, direction);
#endif
    mat3x4 rows = vertex_weights[0] * bone_rows(vertex_bones[0]);
    for (int i = 1; i < BONES_PER_VERTEX; i++)
        rows += vertex_weights[i] * bone_rows(vertex_bones[i]);
    point = vec4(point, 1.0) * rows;
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    direction = direction * mat3(cross(y, z), cross(z, x), cross(x, y));
    direction *= inversesqrt(max(dot(direction, direction), 1e-37));
}
