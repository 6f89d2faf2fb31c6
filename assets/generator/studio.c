// A photographer's studio as a panorama, dimmed so that its lamps fit into eight bits.
#include "generator.h"

#include "base/color.h"

enum { WIDTH = 1024, DIMMING = 12 };

// Angles are in degrees, east from north and up from level.
typedef struct {
    float east, up;
    vec2s half_size; // a metre away
    vec2s panes;
    vec3s light;
} Lamp;

static const Lamp LAMPS[] = {
    {-115, 36, {{0.42f, 0.32f}}, {{3, 2}}, {{9, 8.2f, 7}}},
    {100, 14, {{0.09f, 0.5f}}, {{1, 1}}, {{4, 5.6f, 8}}},
    {20, 68, {{0.7f, 0.1f}}, {{1, 1}}, {{5, 5, 5}}},
    {165, 16, {{0.6f, 0.24f}}, {{1, 1}}, {{0.7f, 0.68f, 0.66f}}},
};

static vec3s direction_of(float east, float up) {
    return (vec3s){{sinf(east) * cosf(up), sinf(up), -cosf(east) * cosf(up)}};
}

static float lamp_share(const Lamp *lamp, vec3s direction) {
    vec3s axis = direction_of(glm_rad(lamp->east), glm_rad(lamp->up));
    vec3s across = glms_vec3_crossn(axis, VEC3(0, 1, 0));
    const vec3s sides[] = {across, glms_vec3_cross(across, axis)};
    float depth = glms_vec3_dot(direction, axis), share = depth > 0;
    for (int i = 0; i < 2 && share > 0; i++) {
        float offset = glms_vec3_dot(direction, sides[i]) / depth / lamp->half_size.raw[i];
        float pane = fmodf((offset + 1) / 2 * lamp->panes.raw[i], 1);
        share *= ramp(0.48f, 0.43f, fabsf(pane - 0.5f)) * MAX(1 - 0.3f * offset * offset, 0);
        share *= fabsf(offset) < 1;
    }
    return share;
}

static vec3s studio(vec2s at, const void *context) {
    (void)context;
    vec3s direction = direction_of(2 * GLM_PIf * (at.x - 0.5f), GLM_PIf * (0.5f - at.y));
    float spill =
        blend(0.35f, 1.6f, ramp(-0.6f, 1, glms_vec3_dot(direction, VEC3(-0.7f, 0, 0.7f))));
    vec3s wall =
        glms_vec3_scale(VEC3(0.13f, 0.135f, 0.15f), blend(1, 0.35f, ramp(0, 0.8f, direction.y)));
    vec3s floor = glms_vec3_scale(VEC3(0.2f, 0.135f, 0.09f),
                                  blend(1.2f, 0.15f, ramp(-0.1f, -0.9f, direction.y)));
    vec3s color =
        glms_vec3_scale(glms_vec3_lerp(floor, wall, ramp(-0.1f, -0.04f, direction.y)), spill);
    for (size_t i = 0; i < COUNT_OF(LAMPS); i++)
        color = glms_vec3_muladds(LAMPS[i].light, lamp_share(&LAMPS[i], direction), color);
    for (int channel = 0; channel < 3; channel++)
        color.raw[channel] = linear_to_srgb(color.raw[channel] / DIMMING);
    return color;
}

Canvas make_studio(void) {
    return canvas_painted(WIDTH, WIDTH / 2, studio, NULL);
}
