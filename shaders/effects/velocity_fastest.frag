// The greatest velocity in a square of texels.
uniform sampler2D source;
uniform ivec3 square; // the stride from one to the next, where the first starts, and the side

out vec4 pixel;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * square.x + square.y, last = textureSize(source, 0) - 1;
    vec2 fastest = vec2(0.0);
    for (int y = 0; y < square.z; y++) {
        for (int x = 0; x < square.z; x++) {
            vec2 velocity = texelFetch(source, clamp(corner + ivec2(x, y), ivec2(0), last), 0).rg;
            fastest = dot(velocity, velocity) > dot(fastest, fastest) ? velocity : fastest;
        }
    }
    pixel = vec4(fastest, 0.0, 0.0);
}
