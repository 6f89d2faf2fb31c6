#include "render/triplanar.h"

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

void triplanar_set_uniforms(const TerrainSight *sight, GLuint program) {
    const Heightmap *map = sight->placed->heightmap;
    const vec3s *axes = sight->axes.col;
    vec3s up = glms_vec3_divs(axes[1], glms_vec3_norm(axes[1]));
    float width = glms_vec3_norm(axes[0]), depth = glms_vec3_norm(axes[2]);
    uniform_mat3(
        program, "terrain_axes",
        (mat3s){.col = {glms_vec3_divs(axes[0], width), up, glms_vec3_divs(axes[2], -depth)}});
    uniform_vec3(program, "terrain_span",
                 VEC3(width * (float)(map->width - 1), -glms_vec3_dot(sight->origin, up),
                      depth * (float)(map->depth - 1)));
}
