// The presets, which docs/particles.md lists. Colours here are in linear light.
#include "scene/tables.h"

#include <string.h>

#define STAGES(Type, ...)                                                                          \
    { (const Type[]){__VA_ARGS__}, COUNT_OF(((const Type[]){__VA_ARGS__})) }
#define XYZ(x, y, z)                                                                               \
    {                                                                                              \
        { x, y, z }                                                                                \
    }

// clang-format off
static const Particles presets[] = {
    [PRESET_PLAIN] = {
        .rate = 20, .life = {2, 2}, .shape = SOURCE_SPHERE, .space = SPACE_WORLD,
        .velocity = XYZ(0, 1, 0),
        .size = 0.1f, .sizes = STAGES(float, 1),
        .opacity = 1, .opacities = STAGES(float, 1),
        .intensity = 1, .colors = STAGES(vec3s, XYZ(1, 1, 1)),
        .sprite = SPRITE_DISC, .blend = MIX_ALPHA, .shading = PARTICLES_UNLIT},
    [PRESET_SMOKE] = {
        .rate = 9, .life = {4.5f, 6}, .shape = SOURCE_SPHERE, .extent = XYZ(0.2f, 0.2f, 0.2f), .space = SPACE_WORLD,
        .velocity = XYZ(0, 1.1f, 0), .spread = 0.22f, .gravity = -0.25f, .drag = 0.45f,
        .wind = XYZ(0.16f, 0, 0), .turbulence = 0.45f,
        .size = 2.3f, .sizes = STAGES(float, 0.18f, 0.45f, 0.66f, 0.85f, 1), .variety = 0.3f,
        .opacity = 0.7f, .opacities = STAGES(float, 0, 1, 0.8f, 0.56f, 0.36f, 0.2f, 0.08f, 0),
        .intensity = 1, .colors = STAGES(vec3s, XYZ(0.3f, 0.29f, 0.28f), XYZ(0.55f, 0.55f, 0.57f)),
        .sprite = SPRITE_PUFF, .tumble = 25, .softness = 0.3f, .blend = MIX_ALPHA, .shading = PARTICLES_LIT},
    [PRESET_FIRE] = {
        .rate = 60, .life = {0.45f, 0.95f}, .shape = SOURCE_DISK, .extent = XYZ(0.42f, 0.06f, 0.42f), .space = SPACE_WORLD,
        .velocity = XYZ(0, 0.7f, 0), .spread = 0.1f, .gravity = -1.7f, .drag = 0.5f, .turbulence = 0.13f,
        .size = 0.44f, .sizes = STAGES(float, 0.65f, 1, 0.95f, 0.8f, 0.55f), .variety = 0.35f,
        .opacity = 0.5f, .opacities = STAGES(float, 0, 0.4f, 0.7f, 1, 1, 1, 0.7f, 0),
        .intensity = 2.8f,
        .colors = STAGES(vec3s, XYZ(1, 0.62f, 0.24f), XYZ(1, 0.5f, 0.11f), XYZ(0.85f, 0.31f, 0.025f),
                         XYZ(0.55f, 0.15f, 0.006f), XYZ(0.3f, 0.06f, 0.002f)),
        .sprite = SPRITE_FLAME, .streak = 0.26f, .softness = 0.25f, .blend = MIX_ALPHA, .shading = PARTICLES_UNLIT},
    [PRESET_SPARKS] = {
        .rate = 450, .life = {0.5f, 1.5f}, .shape = SOURCE_SPHERE, .extent = XYZ(0.04f, 0.04f, 0.04f), .space = SPACE_WORLD,
        .velocity = XYZ(0, 5, 0), .spread = 2.6f, .gravity = 7, .drag = 0.9f, .turbulence = 0.04f,
        .size = 0.026f, .sizes = STAGES(float, 0.8f, 1, 0.5f), .variety = 0.6f,
        .opacity = 1, .opacities = STAGES(float, 1, 1, 0.8f, 0),
        .intensity = 5,
        .colors = STAGES(vec3s, XYZ(1, 0.7f, 0.35f), XYZ(1, 0.4f, 0.08f), XYZ(0.9f, 0.18f, 0.02f), XYZ(0.6f, 0.05f, 0.005f)),
        .sprite = SPRITE_DISC, .streak = 0.07f, .blend = MIX_ADD, .shading = PARTICLES_UNLIT},
    [PRESET_SNOW] = {
        .rate = 3200, .life = {5, 5}, .shape = SOURCE_BOX, .extent = XYZ(24, 12, 24), .space = SPACE_WORLD,
        .gravity = 8, .drag = 10, .wind = XYZ(0.25f, 0, 0.1f), .turbulence = 0.45f,
        .size = 0.06f, .sizes = STAGES(float, 1), .variety = 0.65f,
        .opacity = 1, .opacities = STAGES(float, 0, 1, 1, 1, 1, 1, 1, 0),
        .intensity = 1.4f, .colors = STAGES(vec3s, XYZ(1, 1, 1)),
        .sprite = SPRITE_DISC, .near_fade = 1.2f, .blend = MIX_ALPHA, .shading = PARTICLES_LIT},
    [PRESET_RAIN] = {
        .rate = 12000, .life = {0.6f, 0.6f}, .shape = SOURCE_BOX, .extent = XYZ(20, 14, 20), .space = SPACE_WORLD,
        .velocity = XYZ(0, -9, 0), .spread = 0.3f, .wind = XYZ(1, 0, 0.3f),
        .size = 0.016f, .sizes = STAGES(float, 1), .variety = 0.5f,
        .opacity = 0.55f, .opacities = STAGES(float, 0, 1, 1, 1, 1, 1, 1, 0),
        .intensity = 1.2f, .colors = STAGES(vec3s, XYZ(0.75f, 0.85f, 1)),
        .sprite = SPRITE_DISC, .streak = 0.055f, .near_fade = 2, .blend = MIX_ALPHA, .shading = PARTICLES_LIT},
    [PRESET_TRAIL] = {
        .rate = 700, .life = {0.7f, 1.8f}, .shape = SOURCE_SPHERE, .extent = XYZ(0.06f, 0.06f, 0.06f), .space = SPACE_WORLD,
        .spread = 0.28f, .gravity = 0.12f, .drag = 1, .turbulence = 0.1f,
        .size = 0.3f, .sizes = STAGES(float, 1, 0.55f, 0.32f, 0.22f, 0.16f, 0.1f), .variety = 0.9f,
        .opacity = 1, .opacities = STAGES(float, 0.2f, 0.3f, 0.6f, 1, 0.8f, 0),
        .intensity = 2.4f,
        .colors = STAGES(vec3s, XYZ(0.35f, 0.8f, 1), XYZ(0.08f, 0.45f, 1), XYZ(0.3f, 0.15f, 1), XYZ(0.8f, 0.1f, 0.7f)),
        .sprite = SPRITE_DISC, .blend = MIX_ADD, .shading = PARTICLES_UNLIT},
    [PRESET_ORBIT] = {
        .rate = 220, .life = {2, 4}, .shape = SOURCE_RING, .extent = XYZ(2.2f, 0.3f, 2.2f), .space = SPACE_OBJECT,
        .swirl = 100, .turbulence = 0.08f,
        .size = 0.04f, .sizes = STAGES(float, 0.5f, 1, 0.5f), .variety = 0.85f,
        .opacity = 1, .opacities = STAGES(float, 0, 1, 0.5f, 1, 0),
        .intensity = 2.2f,
        .colors = STAGES(vec3s, XYZ(0.05f, 0.25f, 1), XYZ(0.05f, 0.5f, 1), XYZ(0.15f, 1, 0.6f), XYZ(1, 0.55f, 0.1f), XYZ(1, 0.3f, 0.05f)),
        .sprite = SPRITE_DISC, .streak = 0.12f, .blend = MIX_ADD, .shading = PARTICLES_UNLIT},
};
// clang-format on

static bool holds_value(const Field *field, const Particles *particles) {
    static const char zeros[sizeof(LIST(char))] = {0};
    const void *member = (const char *)particles + field->offset;
    if (field->most || !field->kind->parts)
        return memcmp(member, zeros, field->size) != 0;
    return is_given(field->kind->storage == STORED_DOUBLE ? *(const double *)member
                                                          : *(const float *)member);
}

Particles particles_with_preset(const Particles *given) {
    Particles result = presets[given->preset];
    result.node = given->node;
    result.start = is_given(given->count) ? 0 : NAN;
    result.count = result.seed = NAN;
    result.color = glms_vec3_one();
    // What the author gives is to be seen as it is, and not times the preset's other half.
    if (is_given(given->color.r))
        result.colors = presets[PRESET_PLAIN].colors;
    if (given->sizes.count > 0)
        result.size = 1;
    if (given->opacities.count > 0)
        result.opacity = 1;
    for (const Field *field = particles_table.fields; field->key; field++)
        if (holds_value(field, given))
            memcpy((char *)&result + field->offset, (const char *)given + field->offset,
                   field->size);
    return result;
}
