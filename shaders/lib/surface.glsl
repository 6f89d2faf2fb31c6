// One point of a surface, as the geometry and the material describe it to the lights.
struct Surface {
    vec3 position; // from the eye
    vec3 normal;
    vec3 view; // towards the eye
    vec2 uv;
    vec4 color; // linear, with alpha
    vec3 ambient;
    vec3 specular;
    float shininess;
    vec3 emissive;
    float metallic;
    float roughness;
    float occlusion; // the share of the surroundings in sight, which `ambient` already allows for
};

const Surface BLANK_SURFACE = Surface(vec3(0.0), vec3(0.0), vec3(0.0), vec2(0.0), vec4(0.0),
                                      vec3(0.0), vec3(0.0), 0.0, vec3(0.0), 0.0, 0.0, 0.0);
