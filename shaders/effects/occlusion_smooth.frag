// Smooths the occlusion along one axis, but not from one surface to another. The weights are those
// of two boxes of three texels, so each of the three sets of taps counts equally.
uniform sampler2D source;
uniform vec2 direction;

out vec2 pixel;

vec2 texel_beside(int steps) {
    ivec2 at = ivec2(gl_FragCoord.xy) + ivec2(direction) * steps;
    return texelFetch(source, clamp(at, ivec2(0), textureSize(source, 0) - 1), 0).rg;
}

void main() {
    vec2 own = texel_beside(0);
    mat4x2 taps = mat4x2(texel_beside(-2), texel_beside(-1), texel_beside(1), texel_beside(2));
    vec4 values = vec2(1.0, 0.0) * taps, rises = vec2(0.0, 1.0) * taps - own.y;
    float slope = abs(rises.y) < abs(rises.z) ? -rises.y : rises.z;
    slope = clamp(slope, -0.1 * own.y, 0.1 * own.y);
    vec4 strays = abs(rises - slope * vec4(-2.0, -1.0, 1.0, 2.0)) / (0.03 * own.y + 1e-9);
    vec4 weights = vec4(1.0, 2.0, 2.0, 1.0) * max(1.0 - strays, 0.0);
    pixel = vec2((3.0 * own.x + dot(weights, values)) / (3.0 + dot(weights, vec4(1.0))), own.y);
}
