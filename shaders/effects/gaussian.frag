// A Gaussian blur along one axis. Each bilinear tap takes two texels.
uniform sampler2D source;
uniform vec2 direction;
uniform float deviation; // in texels

noperspective in vec2 uv;
out vec4 pixel;

void main() {
    vec2 texel = direction / vec2(textureSize(source, 0));
    vec4 sum = textureLod(source, uv, 0.0);
    float total = 1.0;
    for (float first = 1.0; first < 3.0 * deviation; first += 2.0) {
        vec2 spans = (first + vec2(0.0, 1.0)) / deviation, weights = exp(-0.5 * spans * spans);
        float weight = weights.x + weights.y;
        vec2 offset = texel * (first + weights.y / weight);
        sum += weight * (textureLod(source, uv + offset, 0.0) + textureLod(source, uv - offset, 0.0));
        total += 2.0 * weight;
    }
    pixel = sum / total;
}
