// The bursts that matter most have a light each, and the rest share the last one. A burst hands its
// radiance over to the shared light as it nears losing its own, so the swap itself changes nothing.
#include "view/fireworks_glow.h"

enum { OWN_LIGHTS = GLOW_LIGHTS - 1 };

typedef struct {
    PosedLight light;
    float importance; // 0 for a rocket that casts no light
    const Rocket *rocket;
} Glow;

size_t glow_light_count(const World *world) {
    FOR_EACH (placed, world->fireworks)
        if (placed->fireworks->glow > 0)
            return GLOW_LIGHTS;
    return 0;
}

static float falloff(const PosedLight *light, dvec3 point) {
    float share = glms_vec3_norm(offset_between(light->position, point)) / light->range;
    float window = larger(1 - share * share, 0);
    return window * window;
}

static Glow glow_of(const Rocket *rocket, dvec3 eye) {
    float range = 2.5f * glms_vec3_norm(rocket->climb) + 5 * rocket->radius;
    if (rocket->age <= 0 || rocket->glow <= 0 || range <= 0)
        return (Glow){0};
    float spent = rocket->age / rocket->life, flash = expf(-14 * spent);
    float strength = rocket->glow * glm_smoothstep(0, 0.03f, spent) * (1 - spent) *
                     (0.2f * (1 - spent) + 0.5f * flash);
    vec3s color = glms_vec3_lerp(rocket->color, VEC3(1, 0.85f, 0.7f), 0.03f + 0.2f * flash);
    PosedLight light = {.type = LIGHT_POINT,
                        .position = rocket_middle(rocket),
                        .direction = VEC3(0, -1, 0),
                        .radiance = glms_vec3_scale(color, strength),
                        .range = range};
    float remoteness = glms_vec3_norm(offset_between(eye, light.position)) / range;
    return (Glow){light, strength / (1 + remoteness * remoteness), rocket};
}

vec3s burst_radiance(const Rocket *rocket) {
    return glow_of(rocket, rocket->center).light.radiance;
}

// The share of a burst that its own light carries. `best` is in order of importance.
static float own_share(const Glow *glow, const Glow best[GLOW_LIGHTS]) {
    for (int i = 0; i < OWN_LIGHTS; i++)
        if (glow->importance > 0 && best[i].rocket == glow->rocket)
            return smaller(2 * (1 - best[OWN_LIGHTS].importance / glow->importance), 1);
    return 0;
}

// Lies amid what the other lights leave over. A burst that would not reach there adds nothing.
static PosedLight shared_light(const Display *display, dvec3 eye, const Glow best[GLOW_LIGHTS]) {
    dvec3 offset = {0};
    double range = 0, total = 0;
    FOR_EACH (rocket, display->rockets) {
        Glow glow = glow_of(rocket, eye);
        double weight = glow.importance * (1 - own_share(&glow, best));
        offset = dvec3_add(offset, dvec3_scale(dvec3_sub(glow.light.position, eye), weight));
        range += weight * glow.light.range;
        total += weight;
    }
    PosedLight light = best[OWN_LIGHTS].light;
    light.position = dvec3_add(eye, dvec3_scale(offset, 1 / total));
    light.range = (float)(range / total);
    light.radiance = glms_vec3_zero();
    FOR_EACH (rocket, display->rockets) {
        Glow glow = glow_of(rocket, eye);
        if (glow.importance > 0) {
            float share = (1 - own_share(&glow, best)) * falloff(&glow.light, light.position);
            light.radiance = glms_vec3_muladds(glow.light.radiance, share, light.radiance);
        }
    }
    return light;
}

size_t glow_lights(const Display *display, dvec3 eye, PosedLight lights[GLOW_LIGHTS]) {
    Glow best[GLOW_LIGHTS] = {0};
    FOR_EACH (rocket, display->rockets) {
        Glow glow = glow_of(rocket, eye);
        for (int i = 0; i < GLOW_LIGHTS; i++)
            if (glow.importance > best[i].importance) {
                Glow displaced = best[i];
                best[i] = glow;
                glow = displaced;
            }
    }
    size_t count = 0;
    for (; count < OWN_LIGHTS && best[count].importance > 0; count++) {
        lights[count] = best[count].light;
        lights[count].radiance =
            glms_vec3_scale(lights[count].radiance, own_share(&best[count], best));
    }
    if (best[OWN_LIGHTS].importance > 0)
        lights[count++] = shared_light(display, eye, best);
    return count;
}
