// A soft disc of light with a white-hot middle.

flat in vec3 disc;  // its centre in pixels, and one over its radius
flat in vec4 light; // its colour, and how much white its middle adds

out vec4 added;

void main() {
    vec2 offset = (gl_FragCoord.xy - disc.xy) * disc.z;
    float inside = max(1.0 - dot(offset, offset), 0.0);
    float body = inside * inside;
    added = vec4(body * (light.rgb + light.a * body * body), 0.0);
}
