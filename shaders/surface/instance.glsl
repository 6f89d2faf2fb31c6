// What each instance of a mesh brings with it.
layout(location = 4) in mat3x4 instance_rows; // from the mesh to the eye-relative world
layout(location = 7) in vec4 instance_color;

// In the views that inspect, an instance's colour is a tag, which must arrive unchanged.
vec4 tinted(vec4 vertex_color) {
#ifdef INSPECTS
    vertex_color.rgb = vec3(1.0);
#endif
    return instance_color * vertex_color;
}
