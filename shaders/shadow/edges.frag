// Finds the cells of the shadow atlas that hold an outline, which is where penumbrae start.
uniform sampler2D source;
uniform vec4 tile;    // its first and last texels, in cells
uniform float spread; // texels of penumbra for each unit of depth

// The depth nearest the light, and the radius of the widest penumbra that the cell can make.
out vec4 edge;

float depth_at(ivec2 texel) {
    return texelFetch(source, min(texel, ivec2(tile.zw * 8.0)), 0).r;
}

void main() {
    const int cell = 8;
    ivec2 corner = ivec2(gl_FragCoord.xy) * cell;
    float first = depth_at(corner), nearest = first, jump = 0.0;
    vec2 sides = vec2(depth_at(corner + ivec2(cell, 0)), depth_at(corner + ivec2(0, cell)));
    vec2 slope = (sides - first) / float(cell);
    float farthest = first;
    // Cells overlap by a texel, so that no outline falls between them.
    for (int y = 0; y <= cell; y++)
        for (int x = 0; x <= cell; x++) {
            float depth = depth_at(corner + ivec2(x, y));
            nearest = max(nearest, depth);
            farthest = min(farthest, depth);
            jump = max(jump, abs(depth - first - dot(slope, vec2(x, y))));
        }
    bool planar = farthest > 0.0 ? jump <= 0.3 * (nearest - farthest) : nearest == 0.0;
    // Where nothing was drawn, the receiver may be any distance below.
    float drop = farthest > 0.0 ? nearest - farthest : 1e9;
    edge = vec4(nearest, planar ? 0.0 : drop * spread, 0.0, 0.0);
}
