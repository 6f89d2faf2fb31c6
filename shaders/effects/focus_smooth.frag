// Fills the gaps between the taps of a disc. What is sharp stays as uncovered as it was.
uniform sampler2D source;

noperspective in vec2 uv;
out vec4 pixel;

void main() {
    vec2 reach = 0.6 / vec2(textureSize(source, 0)), across = vec2(reach.x, -reach.y);
    vec4 sum = texture(source, uv + reach) + texture(source, uv - reach) +
               texture(source, uv + across) + texture(source, uv - across);
    pixel = sum * (texelFetch(source, ivec2(gl_FragCoord.xy), 0).a / max(sum.a, 1e-4));
}
