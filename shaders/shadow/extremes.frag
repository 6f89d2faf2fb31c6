// The greatest and the least depth in each cell of the shadow atlas. Greater is nearer the light.
uniform sampler2D source;

out vec4 extremes;

void main() {
    const int cell = 8;
    ivec2 corner = ivec2(gl_FragCoord.xy) * cell;
    float nearest = 0.0, farthest = 1.0;
    for (int y = 0; y < cell; y++)
        for (int x = 0; x < cell; x++) {
            float depth = texelFetch(source, corner + ivec2(x, y), 0).r;
            nearest = max(nearest, depth);
            farthest = min(farthest, depth);
        }
    extremes = vec4(nearest, farthest, 0.0, 0.0);
}
