// A rocket's sprites: the rocket itself, its flash, its haze, and then the sparks that it sheds.
#include "fireworks/rocket.glsl"
#include "lib/sprite.glsl"

void place_rocket(Rocket rocket) {
    float flicker = 1.0 + 0.2 * sin(47.0 * rocket.age);
    vec4 flame = rocket.age < 0.0 ? flicker * vec4(5.0 * GOLD, 5.0) : vec4(0.0);
    place_sprite(rocket_at(rocket, rocket.age), 1.5 * rocket.spark_radius, flame);
}

void place_flash(Rocket rocket) {
    float spent = clamp(rocket.age / (rocket.life / float(FLASHES_PER_LIFE)), 0.0, 1.0);
    float strength = rocket.age < 0.0 ? 0.0 : (1.0 - spent) * (1.0 - spent);
    place_sprite(rocket.center, rocket.radius * (0.22 + 0.4 * sqrt(spent) * (1.0 - spent)),
                 strength * vec4(0.7 * rocket.color, 1.0 + 6.0 * strength));
}

// The smoke inside a burst, lit by its sparks.
void place_haze(Rocket rocket) {
    float spent = max(rocket.age / rocket.life, 0.0), left = 1.0 - smoothstep(0.0, 0.8, spent);
    float spark_share = rocket.spark_radius / max(rocket.radius, rocket.spark_radius);
    float lit = min(rocket.glow * float(rocket.sparks) * spark_share * spark_share, 0.1);
    place_sprite(middle_at(rocket, 0.7 * spent), 1.25 * rocket.radius * coasted(1.5 * spent),
                 0.7 * lit * left * left * vec4(rocket.color, 0.0));
}

// Each sprite is used over and over, for a spark that lasts as long as the tail.
void place_shed_spark(Rocket rocket, int index) {
    float turns = (rocket.age + rocket.rise) / rocket.tail - float(index) / float(TAIL_SPRITES);
    float spent = fract(turns), age = spent * rocket.tail, born = rocket.age - age;
    int spark = -2 - index - TAIL_SPRITES * int(mod(turns, 4096.0));
    vec4 push = dice(rocket, spark, 0), luck = dice(rocket, spark, 1);
    vec3 position = rocket_at(rocket, born);
    position += (push.xyz - 0.5) * push.w * 0.07 * length(rocket.climb) * spent * (2.0 - spent);
    position.y -= 0.5 * rocket.gravity * age * age;
    float strength = turns >= 0.0 && born < 0.0 ? (1.0 - spent) * twinkle(age, luck.xy) : 0.0;
    place_sprite(position, (0.45 + 0.4 * luck.z) * rocket.spark_radius,
                 5.0 * strength * vec4(mix(GOLD, EMBER, spent), 0.4 * (1.0 - spent)));
}

void main() {
    Rocket rocket = read_rocket();
    int index = gl_VertexID / SPRITE_VERTICES;
    if (index == 0)
        place_rocket(rocket);
    else if (index == 1)
        place_flash(rocket);
    else if (index == 2)
        place_haze(rocket);
    else
        place_shed_spark(rocket, index - 3);
}
