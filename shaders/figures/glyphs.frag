// Letters, from a page of engine/asset/font_page.h. The second uvs say where in it they are.
#include "figures/ink.glsl"
#include "surface/main.glsl"

uniform sampler2D glyph_page;

in vec3 position;
in vec3 normal;
#ifdef USES_UV
in vec2 uv;
#else
const vec2 uv = vec2(0.0);
#endif
in vec4 color;

float glyph_coverage() {
    const float REACH = 3.0; // texels from the outline to where red is 0 or 1
    vec2 across = dFdx(second_uv), up = dFdy(second_uv), size = vec2(textureSize(glyph_page, 0));
    float texels_across = length(across * size), texels_up = length(up * size);
    float texels = max(max(texels_across, texels_up), 1e-6);

    float inwards = (2.0 * textureLod(glyph_page, second_uv, 0.0).r - 1.0) * REACH;
    float enlarged = clamp(0.5 + inwards / max(0.5 * (texels_across + texels_up), 1e-6), 0.0, 1.0);
    // Four samples of a finer mipmap are sharper than one of the usual.
    vec2 a = 0.125 * across + 0.375 * up, b = 0.375 * across - 0.125 * up;
    float level = log2(texels) - 1.5;
    float shrunk = textureLod(glyph_page, second_uv + a, level).g +
                   textureLod(glyph_page, second_uv - a, level).g +
                   textureLod(glyph_page, second_uv + b, level).g +
                   textureLod(glyph_page, second_uv - b, level).g;
    return mix(enlarged, 0.25 * shrunk, smoothstep(1.5, 3.0, texels));
}

void geometry_surface(inout Surface s) {
    s.position = position;
    s.normal = normal * inversesqrt(max(dot(normal, normal), 1e-20));
    s.uv = uv;
    s.color = color;
    float coverage = glyph_coverage();
    keep_to_core(s, coverage);
    ink(s, coverage);
}
