// An effect in Shadertoy's style: the picture as dots of light, on one slanted grid for each colour.

float dots(vec2 pixel, float angle, float level) {
    vec2 p = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * pixel * 110.0 / iResolution.y;
    float edge = 0.75 * level - length(fract(p) - 0.5);
    return clamp(edge * iResolution.y / 110.0 + 0.5, 0.0, 1.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 seen = texture(iChannel0, fragCoord / iResolution.xy).rgb;
    fragColor = vec4(dots(fragCoord, 0.26, seen.r), dots(fragCoord, 1.31, seen.g),
                     dots(fragCoord, 0.79, seen.b), 1.0);
}
