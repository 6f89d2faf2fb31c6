// A star's trail runs through where it has been.
#include "fireworks/burst.glsl"
#include "fireworks/ribbon.glsl"

void main() {
    Rocket rocket = read_rocket();
    Star star = star_of(rocket, start_ribbon(rocket.segments), 0.0);
    float spent = rocket.age / rocket.life;
    float span = min(rocket.trail / rocket.life * (1.0 - 0.35 * star.luck.x), spent);
    // The joints crowd towards the end, where the star moved fastest.
    float then = spent - span * place.y * (1.0 + min(1.5 * span, 0.9) * (1.0 - place.y));
    vec3 position = star_at(rocket, star, then);

    vec3 color = star_color(rocket, star, spent) * unpopped(rocket, star, spent);
    float charred = is(rocket, WILLOW) || is(rocket, PALM) ? 0.8 : 0.35;
    color = mix(color, GOLD * max(max(color.r, color.g), color.b), charred * place.y);
    place_ribbon(position, star_at(rocket, star, then + 0.02) - position,
                 star.size * rocket.spark_radius * (0.7 - 0.45 * place.y), 1.3 * color);
}
