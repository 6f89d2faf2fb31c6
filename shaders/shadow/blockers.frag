// The blocker search of percentage-closer soft shadows (Fernando, 2005), made once for each cell of
// the atlas instead of for each pixel. It averages the outlines whose penumbrae reach the cell, and
// favours the closest, so that a contact stays sharp beside a wide penumbra.
uniform sampler2D source; // from edges.frag
uniform vec4 tile;        // its first and last cells

// The second number is 48 less the texels to the closest of those outlines, and the first is that
// times the blocker's depth, so that cells with no penumbra count for nothing in a blend.
out vec4 blocker;

void main() {
    const int reach = 4;     // cells
    const float cell = 8.0;  // texels
    const float slack = 1.5; // cells, for a receiver and an outline anywhere within theirs
    ivec2 here = ivec2(gl_FragCoord.xy);
    vec2 sum = vec2(0.0);
    float proximity = 0.0;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            ivec2 there = clamp(here + ivec2(x, y), ivec2(tile.xy), ivec2(tile.zw));
            vec2 edge = texelFetch(source, there, 0).rg;
            float apart = length(vec2(x, y)), closeness = 1.0 / (1.0 + apart * apart);
            float overlap = edge.g - cell * max(apart - slack, 0.0) - 0.5;
            sum += vec2(edge.r, 1.0) * clamp(overlap, 0.0, 4.0) * closeness * closeness;
            proximity = max(proximity, overlap > 0.0 ? 48.0 - cell * apart : 0.0);
        }
    blocker = vec4(sum.x / max(sum.y, 1e-20), 1.0, 0.0, 0.0) * proximity;
}
