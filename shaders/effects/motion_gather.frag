// Spreads each texel's light along its velocity, half of it each way. A texel is averaged along its
// own path, and then covered by whatever sweeps past in front, which is looked for along the
// greatest velocity nearby (after McGuire and others, 2012). The result is multiplied by its alpha.
uniform sampler2D source;        // light and nearness
uniform sampler2D second_source; // each texel's velocity
uniform sampler2D third_source;  // the greatest near each tile
uniform float tile;

out vec4 pixel;

const float MOST_TAPS = 20.0;

ivec2 texel_at(vec2 offset) {
    return clamp(ivec2(gl_FragCoord.xy + offset), ivec2(0), textureSize(source, 0) - 1);
}

bool is_in_front(vec4 tap, vec4 own) {
    return tap.a > 1.02 * own.a;
}

void main() {
    vec4 own = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec2 velocity = texelFetch(second_source, ivec2(gl_FragCoord.xy), 0).rg;
    vec2 fastest = texelFetch(third_source, ivec2(gl_FragCoord.xy / tile), 0).rg;
    float sweep = length(fastest), taps = clamp(ceil(sweep), 1.0, MOST_TAPS);
    float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    vec4 level = vec4(own.rgb, 1.0) * 1e-3, front = vec4(0.0);
    for (float i = 0.25 + 0.5 * jitter; i < taps; i++) {
        float along = i / taps - 0.5;
        vec4 tap = texelFetch(source, texel_at(velocity * along), 0);
        level += is_in_front(tap, own) ? vec4(0.0) : vec4(tap.rgb, 1.0);

        ivec2 at = texel_at(fastest * along);
        tap = texelFetch(source, at, 0);
        vec2 its_velocity = texelFetch(second_source, at, 0).rg;
        float speed = abs(dot(its_velocity, fastest)) / max(sweep, 1e-3);
        float reaches = clamp(0.5 * speed - abs(along) * sweep + 0.5, 0.0, 1.0);
        reaches *= smoothstep(0.7, 0.95, speed / max(length(its_velocity), 1e-3)); // if it comes this way
        float share = reaches * smoothstep(0.5, 1.5, speed) * sweep / (taps * max(speed, 1.0));
        front += is_in_front(tap, own) ? vec4(tap.rgb, 1.0) * share : vec4(0.0);
    }
    front /= max(front.a, 1.0);
    pixel = front + level / level.a * ((1.0 - front.a) * smoothstep(0.5, 2.0, length(velocity)));
}
