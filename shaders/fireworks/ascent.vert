// A rocket's sprites: the rocket itself, the flash of its burst, and then the sparks that it sheds.
#include "fireworks/rocket.glsl"
#include "lib/sprite.glsl"

flat out vec3 disc;
flat out vec4 light;

void place_rocket(Rocket rocket) {
    float flicker = 1.0 + 0.2 * sin(47.0 * rocket.age);
    vec4 flame = rocket.age < 0.0 ? flicker * vec4(2.5 * GOLD, 2.0) : vec4(0.0);
    light = place_sprite(rocket_at(rocket, rocket.age), 1.5 * rocket.spark_radius, flame, disc);
}

void place_flash(Rocket rocket) {
    float spent = clamp(rocket.age / (FLASH_LIFE * rocket.life), 0.0, 1.0);
    float strength = rocket.age < 0.0 ? 0.0 : pow(1.0 - spent, 4.0);
    light = place_sprite(rocket.center, rocket.radius * (0.15 + 0.5 * sqrt(spent)),
                         strength * vec4(0.6 * rocket.color, 1.5), disc);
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
    light = place_sprite(position, (0.45 + 0.4 * luck.z) * rocket.spark_radius,
                         3.0 * strength * vec4(mix(GOLD, EMBER, spent), 0.4 * (1.0 - spent)), disc);
}

void main() {
    Rocket rocket = read_rocket();
    int index = gl_VertexID / SPRITE_VERTICES;
    if (index == 0)
        place_rocket(rocket);
    else if (index == 1)
        place_flash(rocket);
    else
        place_shed_spark(rocket, index - 2);
}
