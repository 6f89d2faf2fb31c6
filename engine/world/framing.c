// Where a camera stands when the file does not say.
#include "world/rig.h"
#include "world/rotation.h"

static const dvec3 three_quarter_view = {-22, 30, 0};
static const double picture_filled = 0.88;

dvec3 world_middle(const World *world) {
    if (box_is_empty(world->bounds))
        return world->anchor;
    return dvec3_add(world->anchor, dvec3_from(box_center(world->bounds)));
}

// `across` and `up` are the tangents of half the angles of view.
static double distance_for_box(Box box, dvec3 target, dvec3 degrees, double across, double up) {
    mat3s view = basis_from_degrees(degrees);
    double distance = 0;
    for (int corner = 0; corner < 8; corner++) {
        dvec3 point = {(corner & 1 ? box.max : box.min).x, (corner & 2 ? box.max : box.min).y,
                       (corner & 4 ? box.max : box.min).z};
        point = dvec3_sub(point, target);
        double depth = fmax(fabs(dvec3_along(point, view.col[0])) / across,
                            fabs(dvec3_along(point, view.col[1])) / up);
        // A long thing that points at the camera must not touch it.
        double toward = dvec3_along(point, view.col[2]);
        distance = fmax(distance, fmax(toward + depth, 1.25 * toward));
    }
    return distance;
}

// The box and the sphere both hold everything, so whichever lets the camera come closer will do.
static double framing_distance(const World *world, const Camera *camera, dvec3 target,
                               float aspect) {
    double up = picture_filled * tan(clamp(camera->fov, 0.01f, 179) / 2 * RADIANS_PER_DEGREE);
    double across = up * clamp(aspect, 1e-4f, 1e4f);
    bool spins = camera->spin != 0 || node_track(&camera->node, &camera->spin);
    double for_box = 0;
    for (int yaw = 0; yaw < (spins ? 360 : 1); yaw += 15) {
        dvec3 degrees = dvec3_add(three_quarter_view, (dvec3){0, yaw, 0});
        dvec3 from_anchor = dvec3_sub(target, world->anchor);
        for_box = fmax(for_box, distance_for_box(world->bounds, from_anchor, degrees, across, up));
    }
    double radius = world->radius + dvec3_length(dvec3_sub(target, world_middle(world)));
    return fmin(for_box, radius / sin(atan(fmin(across, up))));
}

dvec3 framing_eye(const World *world, const Camera *camera, dvec3 target, float aspect) {
    const double for_nothing = 5;
    double distance =
        box_is_empty(world->bounds) ? 0 : framing_distance(world, camera, target, aspect);
    vec3s back = basis_from_degrees(three_quarter_view).col[2];
    return dvec3_add(target, dvec3_scale(dvec3_from(back), distance > 0 ? distance : for_nothing));
}
