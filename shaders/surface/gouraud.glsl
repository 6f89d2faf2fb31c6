// Lights a vertex by the code that otherwise lights a pixel. The two parts of the light are kept
// apart, so that textures can still colour them pixel by pixel.
#define VERTEX_STAGE
#include "lib/lights.glsl"

uniform float vertex_shininess;

out VertexLight {
    vec3 diffuse[2], specular[2]; // on the front and the back
} vertex_light;

vec3 light_on(Surface s, float albedo, float specular) {
    s.color = vec4(albedo);
    s.specular = vec3(specular);
    return direct_light(s);
}

void light_side(Surface s, out vec3 diffuse, out vec3 specular) {
    shadow_normal = s.normal;
    diffuse = light_on(s, 1.0, 0.0);
#ifdef SPECULAR
    specular = light_on(s, 0.0, 1.0);
#else
    specular = vec3(0.0);
#endif
}

void light_vertex(vec3 position, vec3 normal) {
    shadows_count = false; // a shadow may fall between the vertices
    Surface s = BLANK_SURFACE;
    s.position = position;
    s.normal = normal * inversesqrt(max(dot(normal, normal), 1e-20));
    s.view = towards_eye(position);
    s.shininess = vertex_shininess;
    light_side(s, vertex_light.diffuse[0], vertex_light.specular[0]);
#ifdef TWO_SIDED
    s.normal = -s.normal;
    light_side(s, vertex_light.diffuse[1], vertex_light.specular[1]);
#endif
}
