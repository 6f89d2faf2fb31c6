// Spreads each texel's light along its velocity, half of it each way. A texel is averaged along its
// own path, and then covered by whatever sweeps past in front, which is looked for along the
// greatest velocity nearby (after McGuire and others, 2012). The result is multiplied by its alpha.
uniform sampler2D source;        // light and nearness
uniform sampler2D second_source; // each texel's velocity
uniform sampler2D third_source;  // the greatest near each tile
uniform float tile;

out vec4 pixel;

const float MOST_TAPS = 24.0;

ivec2 texel_at(vec2 offset) {
    return clamp(ivec2(gl_FragCoord.xy + offset), ivec2(0), textureSize(source, 0) - 1);
}

// Whether a tap is in front of a texel, and does not move along with it.
bool passes_over(vec4 tap, vec2 its_velocity, vec4 own, vec2 velocity) {
    return tap.a > 1.02 * own.a && distance(its_velocity, velocity) > 0.5 + 0.25 * length(velocity);
}

void main() {
    vec4 own = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec2 velocity = texelFetch(second_source, ivec2(gl_FragCoord.xy), 0).rg;
    vec2 fastest = texelFetch(third_source, ivec2(gl_FragCoord.xy / tile), 0).rg;
    float sweep = length(fastest), taps = clamp(ceil(sweep), 2.0, MOST_TAPS);
    if (sweep < 0.5)
        discard; // the layer has been cleared
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec4 level = vec4(own.rgb, 1.0) * 1e-3, front = vec4(0.0);
    for (float i = 0.5; i < taps; i++) {
        float along = i / taps - 0.5;
        vec4 tap = textureLod(source, (gl_FragCoord.xy + velocity * along) * texel, 0.0);
        vec2 its_velocity = texelFetch(second_source, texel_at(velocity * along), 0).rg;
        level += passes_over(tap, its_velocity, own, velocity) ? vec4(0.0) : vec4(tap.rgb, 1.0);

        ivec2 at = texel_at(fastest * along);
        tap = texelFetch(source, at, 0);
        its_velocity = texelFetch(second_source, at, 0).rg;
        float speed = abs(dot(its_velocity, fastest)) / max(sweep, 1e-3);
        float reaches = clamp(0.5 * speed - abs(along) * sweep + 0.5, 0.0, 1.0);
        // What goes another way does not come here.
        reaches *= smoothstep(0.7, 0.95, speed / max(length(its_velocity), 1e-3));
        float share = reaches * smoothstep(0.5, 1.5, speed) * sweep / (taps * max(speed, 1.0));
        front += passes_over(tap, its_velocity, own, velocity) ? vec4(tap.rgb, 1.0) * share : vec4(0.0);
    }
    front /= max(front.a, 1.0);
    pixel = front + level / level.a * ((1.0 - front.a) * smoothstep(0.5, 2.0, length(velocity)));
}
