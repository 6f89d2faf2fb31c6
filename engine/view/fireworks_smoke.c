#include "view/fireworks_smoke.h"

#include "view/fireworks_glow.h"

enum { PUFFS = 12 };

// Puffs appear over this share of the sparks' life.
#define SMOULDERING 0.2f
#define USUAL_OPACITY 0.12f
#define NEAR_GAIN 14.0f // how much brighter a burst is from inside than from the ground

static const float sizes[] = {0.55f, 0.8f, 0.92f, 1};
static const float opacities[] = {0, 1, 0.85f, 0.62f, 0.42f, 0.24f, 0.1f, 0};
static const vec3s grey = {{0.4f, 0.4f, 0.4f}};

// Lengths are in the burst's radii. Puffs are thrown out and slowed much as its sparks are.
static Particles style_of(const Rocket *rocket) {
    float lasting = (SMOKE_LIVES - SMOULDERING) * rocket->life, drag = 4 / rocket->life;
    return (Particles){
        .rate = PUFFS / (SMOULDERING * rocket->life),
        .count = PUFFS,
        .life = {0.7f * lasting, lasting},
        .shape = SOURCE_SPHERE,
        .spread = 1.05f * drag,
        .drag = drag,
        .wind = glms_vec3_divs(VEC3(0.9f, -0.25f, 0.2f), lasting),
        .turbulence = 0.2f,
        .size = 1.4f,
        .sizes = {sizes, COUNT_OF(sizes)},
        .variety = 0.3f,
        .opacity = 1 - powf(1 - USUAL_OPACITY, rocket->smoke),
        .opacities = {opacities, COUNT_OF(opacities)},
        .color = glms_vec3_one(),
        .colors = {&grey, 1},
        .intensity = 1,
        .sprite = SPRITE_PUFF,
        .tumble = 40 / lasting,
        .softness = 0.3f,
        .blend = MIX_ALPHA,
        .shading = PARTICLES_LIT,
    };
}

// The few lights that stand in for bursts are set for the distant ground, and would turn all smoke
// one colour. So each cloud is also lit by the bursts beside it.
static NearLight light_of_bursts(const Display *display, const Rocket *cloud) {
    NearLight light = {0};
    float total = 1e-20f;
    FOR_EACH (rocket, display->rockets) {
        vec3s offset = offset_between(cloud->center, rocket->center);
        float size = larger(rocket->radius + cloud->radius, 1e-6f);
        float nearness = 1 / (1 + glms_vec3_norm2(offset) / (size * size));
        vec3s radiance = glms_vec3_scale(burst_radiance(rocket), NEAR_GAIN * nearness * nearness);
        float weight = glms_vec3_max(radiance);
        light.radiance = glms_vec3_add(light.radiance, radiance);
        light.towards = glms_vec3_muladds(offset, weight * sqrtf(nearness) / size, light.towards);
        total += weight;
    }
    light.towards = glms_vec3_divs(light.towards, total);
    return light;
}

void smoke_add(Emissions *emissions, const Display *display) {
    FOR_EACH (rocket, display->smoking) {
        Emission cloud = {
            .name = rocket->name,
            .style = style_of(rocket),
            .time = rocket->age,
            .source = {glms_mat3_scale(glms_mat3_identity(), rocket->radius), rocket->center},
            .light = light_of_bursts(display, rocket),
            .setback = 2 * rocket->radius, // always behind its own sparks
        };
        emissions_add(emissions, cloud, rocket->seed);
    }
}
