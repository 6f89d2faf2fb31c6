#include "world/ground.h"

#include "world/joint.h"
#include "world/rotation.h"

Ground pose_ground(Pose *pose, uint32_t index) {
    const PlacedTerrain *terrain = &pose->world->grounds.items[index];
    Ground ground = {terrain->heightmap, pose_transform(pose, &terrain->placement)};
    transform_stretch(&ground.transform, terrain->size);
    return ground;
}

// A vertical line of the world as the unit cube sees it: at level y it passes start + y * lean.
typedef struct {
    dvec3 start, lean;
} Plumb;

static dvec3 plumb_at(Plumb plumb, double level) {
    return dvec3_add(plumb.start, dvec3_scale(plumb.lean, level));
}

static bool is_buried(const Heightmap *map, Plumb plumb, double level) {
    dvec3 point = plumb_at(plumb, level);
    return level <= heightmap_height(map, point.x, point.z);
}

// A leaning line may cross the surface several times: step down to the first, then close in.
static double first_crossing(const Heightmap *map, Plumb plumb) {
    enum { STEPS = 64, HALVINGS = 24 };
    double step = 1.0 / STEPS, level = 1;
    while (level > 0 && !is_buried(map, plumb, level))
        level -= step;
    for (int i = 0; i < HALVINGS; i++) {
        step /= 2;
        if (is_buried(map, plumb, level + step))
            level += step;
    }
    return level;
}

Footing ground_footing(const Ground *ground, dvec3 place) {
    const vec3s east = ground->transform.basis.col[0], up = ground->transform.basis.col[1];
    const vec3s south = ground->transform.basis.col[2];
    double area = (double)east.x * south.z - (double)east.z * south.x; // seen from above
    if (!isnormal(area))
        return (Footing){.height = ground->transform.origin.y};

    dvec3 to = dvec3_scale(dvec3_sub(place, ground->transform.origin), 1 / area);
    dvec3 back = dvec3_scale(dvec3_from(up), -1 / area);
    Plumb plumb = {{to.x * south.z - to.z * south.x, 0, to.z * east.x - to.x * east.z},
                   {back.x * south.z - back.z * south.x, 1, back.z * east.x - back.x * east.z}};
    bool is_level = up.x == 0 && up.z == 0;
    dvec3 point = plumb_at(plumb, is_level ? 0 : first_crossing(ground->heightmap, plumb));

    bool within_edges = fabs(point.x) <= 0.5 && fabs(point.z) <= 0.5;
    point.x = point.x > -0.5 ? MIN(point.x, 0.5) : -0.5;
    point.z = point.z > -0.5 ? MIN(point.z, 0.5) : -0.5;
    point.y = heightmap_height(ground->heightmap, point.x, point.z);
    return (Footing){transform_point(&ground->transform, point).y, point.x, point.z, within_edges};
}

float ground_slope(const Ground *ground, Footing footing) {
    vec2s rise = heightmap_gradient(ground->heightmap, footing.x, footing.z);
    const mat3s *basis = &ground->transform.basis;
    vec3s east = unit_or(basis_apply(basis, (dvec3){1, rise.x, 0}), VEC3(1, 0, 0));
    vec3s south = unit_or(basis_apply(basis, (dvec3){0, rise.y, 1}), VEC3(0, 0, 1));
    vec3s normal = glms_vec3_cross(south, east);
    return glm_deg(atan2f(hypotf(normal.x, normal.z), fabsf(normal.y)));
}

void ground_set_down(const Ground *ground, Transform *frame, double height) {
    frame->origin.y = ground_footing(ground, frame->origin).height +
                      height * dvec3_length(dvec3_from(frame->basis.col[1]));
}
