// The streak behind a climbing rocket.
#include "fireworks/ribbon.glsl"
#include "fireworks/rocket.glsl"

void main() {
    Rocket rocket = read_rocket();
    start_ribbon(rocket.segments);
    float head = min(rocket.age, 0.0);
    float end = clamp(rocket.age - rocket.tail, -rocket.rise, head);
    float left = 1.0 - max(rocket.age, 0.0) / rocket.tail;
    place_ribbon(rocket_at(rocket, head), rocket_at(rocket, mix(head, end, place.y)), rocket.climb,
                 rocket.spark_radius * (1.0 - 0.6 * place.y),
                 1.4 * left * left * mix(GOLD, EMBER, place.y));
}
