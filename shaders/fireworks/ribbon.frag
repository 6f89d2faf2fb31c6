// A streak of light that is soft at its sides and its head, and dies away towards its end.

in vec3 light;
in vec3 place;

out vec4 added;

void main() {
    float body = max(1.0 - place.x * place.x, 0.0), left = max(1.0 - place.y, 0.0);
    float begun = clamp(0.5 * place.z, 0.0, 1.0);
    added = vec4(max(light, 0.0) * (body * body * begun * left * (0.25 + 0.75 * left)), 0.0);
}
