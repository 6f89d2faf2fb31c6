// A generated texture. Its colours are on the sRGB curve, as those in an image file are.
#include "patterns/noise.glsl"

uniform vec4 colors[COLOR_COUNT];
uniform vec3 mortar;
uniform vec2 count;
uniform float resolution, gain, depth, gap;

noperspective in vec2 uv;
out vec4 pixel;

// From the first colour at 0 to the last at 1.
vec3 ramp(float share) {
    vec3 color = colors[0].rgb;
    for (int i = 1; i < COLOR_COUNT; i++)
        color = mix(color, colors[i].rgb, clamp(share * float(COLOR_COUNT - 1) - float(i - 1), 0.0, 1.0));
    return color;
}

// A brick or a plank.
struct Block {
    vec4 random;
    vec2 inside;     // from 0 to 1
    float clearance; // from the joints around it, in its own heights; negative in one
};

Block block_at(vec2 point, float shift) {
    vec2 place = point * count + vec2(shift, 0.0), inside = fract(place);
    vec2 to_edge = min(inside, 1.0 - inside) * vec2(count.y / count.x, 1.0);
    ivec2 number = ivec2(mod(floor(place) + 0.5, count));
    return Block(random_at(ivec3(number, 0), 99), inside, min(to_edge.x, to_edge.y) - 0.5 * gap);
}

float block_coverage(float clearance) {
    return gap > 0.0 ? clamp(clearance * resolution / count.y + 0.5, 0.0, 1.0) : 1.0;
}

// Each pattern gives a colour, and the height of its relief from 0 to 1.

#if defined(CHECKER)
vec4 pattern(vec2 point) {
    vec2 square = floor(point * count);
    float share = mod(square.x + square.y + 0.5, float(COLOR_COUNT)) - 0.5;
    share /= max(float(COLOR_COUNT - 1), 1.0);
    return vec4(ramp(share), 0.25 * share);
}

#elif defined(NOISE)
float layered_noise(vec2 point, int channel) {
    float sum = 0.0, total = 0.0, weight = 1.0, scale = 1.0;
    for (int octave = 0; octave < OCTAVES; octave++, weight *= gain, scale *= 2.0) {
        float n = noise(point, depth * scale, count * scale, 16 * channel + octave);
#if defined(TURBULENT)
        n = 1.2 * abs(n);
#elif defined(RIDGED)
        n = max(1.0 - 1.2 * abs(n), 0.0);
        n *= n;
#else
        n = 0.5 + 0.6 * n;
#endif
        sum += weight * n;
        total += weight;
    }
    return clamp(sum / total, 0.0, 1.0);
}

vec4 pattern(vec2 point) {
    float share = layered_noise(point, 0);
    vec3 color = ramp(share);
#ifdef PER_CHANNEL
    color.gb = vec2(ramp(layered_noise(point, 1)).g, ramp(layered_noise(point, 2)).b);
#endif
    return vec4(color, share);
}

#elif defined(BRICKS)
vec4 pattern(vec2 point) {
    Block brick = block_at(point, 0.5 * floor(point.y * count.y));
    float blotches = noise(point, 0.0, count.yy, 0), chips = noise(point, 0.0, 4.0 * count.yy, 1);
    float grit = noise(point, 0.0, 16.0 * count.yy, 2);
    float clearance = brick.clearance + gap * (0.14 * chips + 0.1 * blotches);
    vec3 clay = ramp(brick.random.x + 0.2 * blotches) * (1.0 + 0.05 * chips + 0.07 * grit);
    float raised = smoothstep(-0.03, 0.09, clearance);
    // Dirt gathers where the two meet.
    float clean = 0.78 + 0.22 * smoothstep(0.0, 0.07, abs(clearance));
    vec3 color = mix(mortar * (1.0 + 0.1 * grit), clay, block_coverage(clearance)) * clean;
    float height = raised * (2.6 + brick.random.y + 0.4 * blotches) + 0.2 * chips + 0.1 * grit;
    return vec4(color, height / count.y);
}

#elif defined(WOOD)
// Each plank is a slice along a trunk, whose rings it cuts at a slowly changing depth.
vec4 pattern(vec2 point) {
    float row = mod(floor(point.y * count.y) + 0.5, count.y);
    Block plank = block_at(point, random_at(ivec3(0, row, 0), 98).x);
    float tree = 200.0 * plank.random.w;
    float drift = noise(point, tree, vec2(2.0 * count.x, count.y), 0);
    float wobble = noise(point, tree, count * vec2(9.0, 7.0), 1);
    float fibres = noise(point, tree, count * vec2(7.0, 48.0), 2);
    float pores = noise(point, tree, count * vec2(40.0, 64.0), 3);
    vec2 from_heart = vec2(plank.inside.y + 0.3 - 1.6 * plank.random.x, 0.55 + 0.3 * drift);
    float year = fract(length(from_heart) * (11.0 + 8.0 * plank.random.y) + 0.14 * wobble + 0.08 * fibres);
    float late_growth = year * year * (1.0 - smoothstep(0.75, 1.0, year));
    float darkness = 0.08 + 0.6 * late_growth + 0.4 * plank.random.z + 0.16 * fibres + 0.1 * pores + 0.1 * drift;
    float whole = block_coverage(plank.clearance);
    float height = 0.5 * whole - 0.08 * late_growth - 0.03 * (fibres + pores);
    return vec4(ramp(darkness) * (0.3 + 0.7 * whole), height / count.y);
}
#endif

void main() {
#ifdef BOTTOM_ROW_FIRST
    vec2 point = uv;
#else
    vec2 point = vec2(uv.x, 1.0 - uv.y);
#endif
#ifdef RELIEF
    // Three heights around the texel's middle.
    float reach = 1.0 / resolution;
    vec2 corner = point - reach / 3.0;
    float height = pattern(corner).a;
    vec2 rise = vec2(pattern(corner + vec2(reach, 0.0)).a, pattern(corner + vec2(0.0, reach)).a) - height;
    vec3 normal = normalize(vec3(-rise * resolution * RELIEF, 1.0));
    pixel = vec4((normal * 127.0 + 128.0) / 255.0, 1.0);
#else
    pixel = vec4(pattern(point).rgb, 1.0);
#endif
}
