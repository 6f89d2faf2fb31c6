// The blocker search of percentage-closer soft shadows (Fernando, 2005), made once for each cell of
// the atlas instead of for each pixel. Under each blocker hangs a cone of penumbra; a cell takes the
// blocker whose cone covers it soonest.
uniform sampler2D source; // each cell's extremes
uniform float spread;     // texels of penumbra for each unit of depth
uniform vec4 tile;        // its first and last cells

// The blocker's depth, and the depth beyond which no light gets through.
out vec4 blocker;

void main() {
    const int reach = 4;      // cells
    const float cell = 8.0;   // texels
    const float slack = 1.5;  // cells, for a receiver and a blocker anywhere within theirs
    ivec2 here = ivec2(gl_FragCoord.xy);
    float own = texelFetch(source, here, 0).r;
    float widest = -1e30, found = own, umbra = own;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            ivec2 there = clamp(here + ivec2(x, y), ivec2(tile.xy), ivec2(tile.zw));
            vec2 extremes = texelFetch(source, there, 0).rg;
            float gap = cell * max(length(vec2(x, y)) - slack, 0.0);
            float cover = (extremes.r - own) * spread - gap;
            found = cover > widest && extremes.r > 0.0 ? extremes.r : found;
            widest = extremes.r > 0.0 ? max(widest, cover) : widest;
            umbra = (own - extremes.g) * spread >= gap ? min(umbra, extremes.g) : umbra;
        }
    blocker = vec4(found, umbra, 0.0, 0.0);
}
