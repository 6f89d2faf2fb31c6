// Single scattering is summed along the ray. The air towards the sun has a closed form, and light
// that has scattered more than once is an estimate. Lengths are in kilometres.
#include "world/atmosphere.h"

enum { MOLECULES, AEROSOLS, OZONE, GASES, STEPS = 14 };

static const float EARTH_RADIUS = 6360, AIR_DEPTH = 90, EYE_ALTITUDE = 0.3f;
// Each gas thins by a factor of e over this height.
static const float SCALE_HEIGHTS[GASES] = {8, 1.2f, 22};
// Per kilometre at sea level.
static const vec3s RAYLEIGH = {{5.8e-3f, 13.5e-3f, 33.1e-3f}};
static const vec3s MIE = {{6.0e-3f, 6.6e-3f, 7.6e-3f}};
static const vec3s OZONE_ABSORPTION = {{1.5e-3f, 2.3e-3f, 0.1e-3f}};

// A value for each gas is a vec3s too.
static vec3s densities_at(float altitude) {
    vec3s densities;
    for (int gas = 0; gas < GASES; gas++)
        densities.raw[gas] = expf(smaller(-altitude / SCALE_HEIGHTS[gas], 30));
    return densities;
}

static vec3s transmittance(Atmosphere air, vec3s amounts) {
    vec3s kept;
    for (int i = 0; i < 3; i++)
        kept.raw[i] = expf(-smaller(RAYLEIGH.raw[i] * amounts.raw[MOLECULES] +
                                        MIE.raw[i] * air.haze * amounts.raw[AEROSOLS] +
                                        OZONE_ABSORPTION.raw[i] * amounts.raw[OZONE],
                                    40));
    return kept;
}

// How much of each gas lies along a ray into space: Chapman's function, as Schüler approximates it
// (GPU Pro 3, 2012). A ray that dips is twice a level ray from its lowest point, less the part
// behind. One that meets the Earth gathers so much that nothing gets through.
static vec3s gas_towards(float altitude, vec3s densities, float height) {
    float lowest = (EARTH_RADIUS + altitude) * sqrtf(larger(1 - height * height, 0)) - EARTH_RADIUS;
    vec3s amounts, at_lowest = height < 0 ? densities_at(lowest) : densities;
    for (int gas = 0; gas < GASES; gas++) {
        float scale = SCALE_HEIGHTS[gas], level = sqrtf(GLM_PI_2f * EARTH_RADIUS / scale);
        float rising = densities.raw[gas] / ((level - 1) * fabsf(height) + 1);
        amounts.raw[gas] = scale * level * (height < 0 ? 2 * at_lowest.raw[gas] - rising : rising);
    }
    return amounts;
}

vec3s atmosphere_sunlight(Atmosphere air, float altitude) {
    vec3s densities = densities_at(altitude);
    return transmittance(air, glms_vec3_sub(gas_towards(altitude, densities, air.sun_height),
                                            gas_towards(altitude, densities, 1)));
}

// The light of the rest of the sky, which lingers after the sun has gone.
static vec3s skylight(float sun_height) {
    float by_day = sqrtf(0.012f + larger(sun_height, 0));
    float lingering = 1 / (1 + expf(smaller(-42 * (sun_height + 0.005f), 40)));
    return glms_vec3_scale(VEC3(0.020f, 0.027f, 0.046f), by_day * lingering);
}

// The eye opens up as the light fails, though not enough to make up for it.
static float exposure(float sun_height) {
    float low = 1 - clamp(sun_height / 0.45f, 0, 1);
    return (15 + 28 * low * low * low * low) * expf(-27 * clamp(sun_height, -0.13f, 0));
}

// Cornette and Shanks's phase function.
static float aerosol_phase(float cosine) {
    const float g = 0.7f;
    float spread = 1 + g * g - 2 * g * cosine;
    return 3 / (8 * GLM_PIf) * (1 - g * g) / (2 + g * g) * (1 + cosine * cosine) /
           (spread * sqrtf(spread));
}

static vec3s scattered_light(Atmosphere air, float height, float to_sun) {
    const float eye = EARTH_RADIUS + EYE_ALTITUDE, top = EARTH_RADIUS + AIR_DEPTH;
    float length = sqrtf(top * top - eye * eye * (1 - height * height)) - eye * height;
    float molecule_phase = 3 / (16 * GLM_PIf) * (1 + to_sun * to_sun);
    float forward_phase = aerosol_phase(to_sun);
    vec3s light = {0}, passed = {0};
    for (int step = 0; step < STEPS; step++) { // short at first, where the air is thick
        float middle = ((float)step + 0.5f) / STEPS;
        float distance = length * middle * middle * middle;
        float stride = 3 * length * middle * middle / STEPS;
        float radius = sqrtf(eye * eye + distance * (distance + 2 * eye * height));
        float sun_height = (eye * air.sun_height + distance * to_sun) / radius;
        vec3s densities = densities_at(radius - EARTH_RADIUS);
        vec3s here = glms_vec3_scale(densities, stride);
        vec3s seen = transmittance(air, glms_vec3_muladds(here, 0.5f, passed));
        vec3s sun = transmittance(air, gas_towards(radius - EARTH_RADIUS, densities, sun_height));
        vec3s sky = skylight(sun_height);
        for (int i = 0; i < 3; i++) {
            float molecules = RAYLEIGH.raw[i] * here.raw[MOLECULES];
            float aerosols = MIE.raw[i] * air.haze * here.raw[AEROSOLS];
            light.raw[i] += seen.raw[i] *
                            (sun.raw[i] * (molecules * molecule_phase + aerosols * forward_phase) +
                             sky.raw[i] * (molecules + aerosols));
        }
        passed = glms_vec3_add(passed, here);
    }
    return light;
}

vec3s atmosphere_light(Atmosphere air, float height, float towards_sun) {
    const float brightest = 1;
    float level = sqrtf(larger((1 - height * height) * (1 - air.sun_height * air.sun_height), 0));
    vec3s light = scattered_light(air, height, height * air.sun_height + level * towards_sun);
    float low = (1 - height) * (1 - height);
    vec3s night =
        glms_vec3_lerp(VEC3(0.0014f, 0.0028f, 0.010f), VEC3(0.008f, 0.016f, 0.044f), low * low);
    light = glms_vec3_muladds(light, exposure(air.sun_height), night);
    // Bright parts roll off, as on film, so that the sky keeps its colours without a tone map.
    // Going partly by the brightest channel keeps a sunset golden, where it would turn white.
    float peak = glms_vec3_max(light);
    for (int i = 0; i < 3; i++) {
        float level_seen = glm_lerp(light.raw[i], peak, 0.6f) / brightest;
        light.raw[i] /= sqrtf(1 + level_seen * level_seen);
    }
    return light;
}
