// The mean of each square of four texels.
uniform sampler2D source;

out vec4 pixel;

void main() {
    pixel = texture(source, 2.0 * gl_FragCoord.xy / vec2(textureSize(source, 0)));
}
