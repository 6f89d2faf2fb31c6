// A soft disc of light with a white-hot middle.

flat in vec3 disc;  // its centre in pixels, and one over its radius
flat in vec4 light; // its colour, and how much white its middle adds

out vec4 added;

void main() {
    vec2 offset = (gl_FragCoord.xy - disc.xy) * disc.z;
    float inside = max(1.0 - dot(offset, offset), 0.0);
    float body = inside * inside, core = body * body * body * body;
    // Both profiles hold the same light. The sharp one would flicker on a disc of a few pixels.
    float sharpness = max(0.85 - disc.z, 0.0);
    added = vec4(light.rgb * mix(body, 3.0 * core, sharpness) + light.a * core, 0.0);
}
