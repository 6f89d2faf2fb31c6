#include "view/shadow_baking.h"

// Degrees. Any less, and a shadow's edge would show the steps between samples.
static const float SMALLEST_SUN_RADIUS = 1.5f;

TerrainBaking terrain_baking(const World *world, const PlacedTerrain *terrain) {
    TerrainBaking baking = {0};
    bool is_fixed = placement_is_fixed(world, &terrain->placement);
    vec3s direction;
    for (size_t i = 0; is_fixed && i < world->lights.count; i++)
        if (sun_keeps_direction(world, i, &direction)) {
            baking.towards_sun = glms_vec3_negate(direction);
            baking.request.sun_radius =
                glm_rad(clamp(light_source(world, i)->shadow_softness, SMALLEST_SUN_RADIUS, 45));
            break;
        }
    for (int i = 0; i < 3; i++) {
        vec3s axis = terrain->placement.transform.basis.col[i];
        baking.request.size.raw[i] = larger(terrain->size.raw[i] * glms_vec3_norm(axis), 1e-9f);
        baking.request.towards_sun.raw[i] =
            glms_vec3_dot(baking.towards_sun, glms_vec3_normalize(axis));
    }
    return baking;
}
