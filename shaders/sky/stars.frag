flat in vec3 light;
in vec2 offset;
out vec4 pixel;

void main() {
    float core = max(1.0 - dot(offset, offset), 0.0);
    pixel = vec4(light * core * core * core, 0.0);
}
