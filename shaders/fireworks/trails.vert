// A star's trail runs through where it has been.
#include "fireworks/burst.glsl"
#include "fireworks/ribbon.glsl"

void main() {
    Rocket rocket = read_rocket();
    Star star = star_of(rocket, start_ribbon(rocket.segments), 0.0);
    float spent = rocket.age / rocket.life;
    float span = min(rocket.trail / rocket.life * (1.0 - 0.2 * star.luck.x), spent);
    // The joints crowd towards the end, where the star moved fastest.
    float then = spent - span * place.y * (1.0 + min(1.5 * span, 0.9) * (1.0 - place.y));
    vec3 position = star_at(rocket, star, then);

    vec3 color = star_color(rocket, star, spent) * unpopped(rocket, star, spent);
    float charred = is(rocket, WILLOW) || is(rocket, PALM) ? 0.95 * sqrt(place.y) : 0.4 * place.y;
    color = mix(color, GOLD * brightest_channel(color), charred);
    // A fast star spreads its light over a longer streak.
    color *= 0.5 + 2.2 * coasted(spent) * coasted(spent);
    place_ribbon(position, star_at(rocket, star, then + 0.02) - position,
                 star.size * rocket.spark_radius * (0.6 - 0.3 * place.y), color);
}
