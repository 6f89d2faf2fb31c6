// The one path from a surface to a pixel: material, then lights, then fog.
#include "lib/fog.glsl"
#include "lib/lights.glsl"

// Fills in the position, unit normal, uv and colour. The file that includes this one defines it.
void geometry_surface(inout Surface s);

struct Material {
    vec3 specular;
    float shininess;
    vec3 emissive;
    float cutoff;
    vec2 uv_scale;
    vec2 uv_offset;
};

uniform Material material;
uniform sampler2D color_map;

out vec4 pixel;

void apply_material(inout Surface s) {
    s.uv = s.uv * material.uv_scale + material.uv_offset;
#ifdef COLOR_MAP
    // Images are stored top row first.
    s.color *= texture(color_map, vec2(s.uv.x, 1.0 - s.uv.y));
#endif
    s.ambient = frame.ambient;
    s.specular = material.specular;
    s.shininess = material.shininess;
#ifdef EMISSIVE
    s.emissive = material.emissive;
#else
    s.emissive = vec3(0.0);
#endif
}

void main() {
    Surface s;
    geometry_surface(s);
    s.view = towards_eye(s.position);
#ifdef TWO_SIDED
    s.normal = gl_FrontFacing ? s.normal : -s.normal;
#endif
    apply_material(s);
#ifdef CUT_OUT
    if (s.color.a < material.cutoff)
        discard;
#endif

#ifdef LIT
    vec3 color = s.color.rgb * s.ambient + direct_light(s);
#else
    vec3 color = s.color.rgb;
#endif
    color += s.emissive;

#if defined(ADDITIVE)
    pixel = vec4(color * s.color.a * fog_clarity(s.position), 0.0);
#elif defined(TRANSPARENT)
    pixel = vec4(seen_through_fog(color, s.position), 1.0) * s.color.a;
#else
    pixel = vec4(seen_through_fog(color, s.position), 1.0);
#endif
}
