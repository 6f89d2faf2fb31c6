// A star's trail runs through where it has been.
#include "fireworks/burst.glsl"
#include "fireworks/ribbon.glsl"

void main() {
    Rocket rocket = read_rocket();
    Star star = star_of(rocket, start_ribbon(rocket.segments), 0.0);
    float spent = rocket.age / rocket.life;
    float span = min(rocket.trail / rocket.life * (1.0 - 0.2 * star.luck.x), spent);
    float then = spent - span * place.y;
    vec3 position = star_at(rocket, star, then);

    vec3 color = star_color(rocket, star, spent) * unpopped(rocket, star, spent);
    float charred = is(rocket, WILLOW) || is(rocket, PALM) ? 0.95 * sqrt(place.y) : 0.4 * place.y;
    color = mix(color, GOLD * brightest_channel(color), charred);
    // A fast star spreads its light over a longer streak.
    color *= 0.6 + 2.8 * coasted(then) * coasted(spent);
    vec3 heading = star_at(rocket, star, then + 0.02) - position;
    place_ribbon(star_at(rocket, star, spent), position, heading,
                 star.size * rocket.spark_radius * (0.5 - 0.2 * place.y), color);
}
