#include "render/triplanar.h"

#include "gpu/freezing.h"
#include "gpu/program.h"

static const float STEEPEST_FROM_ABOVE = 0.875f; // the tangent of 41 degrees

bool triplanar_is_needed(const TerrainSight *sight) {
    const Material *material = sight->placed->material;
    const int *steps = sight->placed->heightmap->tree.steepest_step;
    const vec3s *axes = sight->axes.col;
    float slope = glms_vec3_norm(axes[1]) * hypotf((float)steps[0] / glms_vec3_norm(axes[0]),
                                                   (float)steps[1] / glms_vec3_norm(axes[2]));
    return material->triplanar && slope > STEEPEST_FROM_ABOVE &&
           material_texture_count(material) > 0;
}

// East, up and north.
static mat3s unit_axes(const TerrainSight *sight) {
    mat3s axes = sight->axes;
    for (int i = 0; i < 3; i++)
        axes.col[i] =
            glms_vec3_divs(axes.col[i], glms_vec3_norm(axes.col[i]) * (i < 2 ? 1.0f : -1.0f));
    return axes;
}

static vec2s ground_size(const TerrainSight *sight) {
    const Heightmap *map = sight->placed->heightmap;
    return VEC2(glms_vec3_norm(sight->axes.col[0]) * (float)(map->width - 1),
                glms_vec3_norm(sight->axes.col[2]) * (float)(map->depth - 1));
}

void triplanar_freeze(const TerrainSight *sight, Text *defines) {
    freeze_floats(defines, "terrain_axes", (const float *)unit_axes(sight).raw, 9);
    freeze_floats(defines, "terrain_size", ground_size(sight).raw, 2);
}

void triplanar_set_uniforms(const TerrainSight *sight, GLuint program) {
    mat3s axes = unit_axes(sight);
    uniform_mat3(program, "terrain_axes", axes);
    uniform_vec2(program, "terrain_size", ground_size(sight));
    uniform_float(program, "eye_over_base", -glms_vec3_dot(sight->origin, axes.col[1]));
}
