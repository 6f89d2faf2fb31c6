// The camera and the air. Positions in shaders are measured from the eye, along the world's axes,
// so that they keep their precision however far from the origin the scene is.

layout(std140) uniform Frame {
    mat4 view_projection;
    mat3 camera_axes; // right, up and forward
    vec3 eye;         // in the world
    float far_z;      // clip-space z over w at the far plane; the near plane is at 1
    vec3 ambient;
    float pixels_per_metre; // at a clip-space w of 1
    vec3 fog_color;
    vec2 fog_terms; // a rate and an offset
    vec2 resolution;
    vec2 half_extent; // of the picture: one metre ahead in perspective, else in metres
    vec2 fog_layer;   // the eye's height above the fog's, in falloffs; and falloffs per metre
    vec3 fog_glow;    // what the fog's colour gains towards the sun
    float mirror_y;   // of the water, in a view that is mirrored in it
    vec3 sun;
} frame;

// The unit vector from a point back along the ray that sees it.
vec3 towards_eye(vec3 position) {
#ifdef ORTHOGRAPHIC
    return -frame.camera_axes[2];
#else
    return -normalize(position);
#endif
}
