// The sparks of a burst: its stars, and then the rest, which each keep a star company.
#include "fireworks/burst.glsl"
#include "lib/sprite.glsl"

void main() {
    Rocket rocket = read_rocket();
    int index = gl_VertexID / SPRITE_VERTICES;
    float spent = rocket.age / rocket.life;
    bool leads = is(rocket, PEONY) || index < rocket.stars;
    vec4 luck = dice(rocket, index, 2);
    Star star = star_of(rocket, leads ? index : index % rocket.stars, leads ? 0.0 : luck.w);

    vec3 color = star_color(rocket, star, spent);
    float size = star.size, lag = 0.0;
    float glitter = smoothstep(0.5, 0.7, spent);
    float heat = 0.12 + 0.8 * exp(-6.0 * spent);
    vec3 stray = vec3(0.0);
    if (!leads && (is(rocket, RING) || is(rocket, HEART))) {
        stray = 0.06 * (luck.xyz - 0.5) * min(4.0 * spent, 1.0);
        size = 0.7;
    } else if (is(rocket, CRACKLE) && spent > star.kick_time) {
        float popped = spent - star.kick_time;
        stray = (0.06 + 0.12 * luck.w) * normalize(luck.xyz - 0.5) * coasted(8.0 * popped);
        color = mix(GOLD, rocket.color, 0.3) * 1.5 * smoothstep(0.0, 0.008, popped) *
                (1.0 - smoothstep(0.0, min(0.35, 1.0 - star.kick_time), popped));
        heat = 0.1 + 1.5 * exp(-30.0 * popped);
        glitter = smoothstep(0.02, 0.06, popped);
    } else if (is(rocket, CRACKLE)) {
        color *= leads ? unpopped(rocket, star, spent) : 0.0;
    } else if (!leads) { // shed along the star's path
        lag = luck.w * (is(rocket, CROSSETTE) ? 0.5 : 0.9);
        stray = (luck.xyz - 0.5) * (0.03 + 0.1 * lag) * min(3.0 * spent, 1.0);
        color = mix(color, GOLD * brightest_channel(color), 0.3 + 0.6 * lag) * 0.45;
        size = 0.6;
        glitter = 0.8;
    }
    color *= mix(1.0, twinkle(rocket.age, luck.yx), glitter);

    vec3 position = star_at(rocket, star, spent * (1.0 - lag)) + rocket.axes * stray;
    float white = heat * brightest_channel(color);
    place_sprite(position, size * rocket.spark_radius, 7.0 * vec4(color, white));
}
