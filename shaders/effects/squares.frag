// The mean of each square of `side` pixels, from a grid of taps.
uniform sampler2D source;
uniform float side;

out vec4 pixel;

void main() {
    vec2 size = vec2(textureSize(source, 0)), corner = floor(gl_FragCoord.xy) * side;
    vec2 extent = min(size - corner, side);
    float taps = min(ceil(side / 2.0), 16.0);
    pixel = vec4(0.0);
    for (float y = 0.5; y < taps; y++)
        for (float x = 0.5; x < taps; x++)
            pixel += textureLod(source, (corner + vec2(x, y) / taps * extent) / size, 0.0);
    pixel /= taps * taps;
}
