// The sky as a source of light, prepared by engine/render/sky_light.c.

// The nine polynomials in a direction that span the first three bands of spherical harmonics.
float[9] sky_terms(vec3 d) {
    return float[](1.0, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.z * d.x, 3.0 * d.y * d.y - 1.0,
                   d.x * d.x - d.z * d.z);
}

const float ROUGHEST_LEVEL = 5.0;

#ifdef SKY_LIGHT
layout(std140) uniform SkyLight {
    vec4 weights[9];
} sky_light;

uniform samplerCube sky_reflections; // each mipmap is for a rougher surface

// What a white, matt surface that faces this way sends back.
vec3 sky_irradiance(vec3 normal) {
    float terms[9] = sky_terms(normal);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++)
        sum += sky_light.weights[i].rgb * terms[i];
    return max(sum, 0.0);
}

// More of the levels go to smooth surfaces, where the blur changes fastest.
vec3 sky_reflection(vec3 direction, float roughness) {
    return textureLod(sky_reflections, direction, ROUGHEST_LEVEL * roughness * (2.0 - roughness)).rgb;
}
#endif
