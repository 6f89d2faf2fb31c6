#include "world/framing.h"

#include "format/track.h"
#include "world/body.h"
#include "world/rotation.h"

enum { SLOPES = 10, MOST_VERTICES_MEASURED = 3000000 };

static const double picture_filled = 0.85;
static const float slopes[SLOPES] = {0, 0.5f, 0.8f, 1.15f, 1.55f, 2.05f, 3, 4.5f, 8, 16};

// A point is in the picture if the camera is farther than depth + slope * side, where the slope
// comes from the angle of view. The greatest of those distances is convex in the slope, so a
// straight line between two measured slopes never falls short. The lanes are the picture's sides:
// right, left, top and bottom.
struct Outline {
    mat3s view;
    float4 distances[SLOPES];
    float4 sides; // the farthest out that any point is
};

dvec3 world_middle(const World *world) {
    if (box_is_empty(world->bounds))
        return world->anchor;
    return dvec3_add(world->anchor, dvec3_from(box_center(world->bounds)));
}

// Flat things are seen from higher up.
static mat3s three_quarter_view(const World *world, double yaw) {
    vec3s half = box_half_size(world->bounds);
    float tallness = clamp(2 * half.y / larger(half.x, half.z), 0, 1);
    return basis_from_degrees((dvec3){-36 + 15 * tallness, 32 + yaw, 0});
}

static Outline empty_outline(mat3s view) {
    Outline outline = {.view = view, .sides = float4_splat(-INFINITY)};
    for (int i = 0; i < SLOPES; i++)
        outline.distances[i] = outline.sides;
    return outline;
}

static float4 sides_of(const Outline *outline, vec3s point, float *depth) {
    float x = glms_vec3_dot(point, outline->view.col[0]);
    float y = glms_vec3_dot(point, outline->view.col[1]);
    *depth = glms_vec3_dot(point, outline->view.col[2]);
    return (float4){x, -x, y, -y};
}

// The point is measured from the world's middle.
static void include_point(Outline *outline, vec3s point) {
    float depth;
    float4 sides = sides_of(outline, point, &depth);
    outline->sides = float4_max(outline->sides, sides);
    for (int i = 0; i < SLOPES; i++)
        outline->distances[i] = float4_max(outline->distances[i], depth + slopes[i] * sides);
}

static void include_box(Outline *outline, Box box, const Transform *transform, dvec3 middle) {
    for (int corner = 0; corner < 8; corner++) {
        dvec3 point = {(corner & 1 ? box.max : box.min).x, (corner & 2 ? box.max : box.min).y,
                       (corner & 4 ? box.max : box.min).z};
        include_point(outline, offset_between(middle, transform_point(transform, point)));
    }
}

Outline *outline_measure(const World *world) {
    if (world->joints.count > 0 || box_is_empty(world->bounds) ||
        world_vertex_count(world) > MOST_VERTICES_MEASURED)
        return NULL;
    Outline outline = empty_outline(three_quarter_view(world, 0));
    dvec3 middle = world_middle(world);
    FOR_EACH (instance, world->instances) {
        const Mesh *mesh = world->looks.items[instance->look].mesh;
        if (mesh->deformation)
            include_box(&outline, mesh->bounds, &instance->placement.transform, middle);
        const vec3s *points = mesh->positions.items + mesh->levels[0].first_vertex;
        for (uint32_t i = 0; i < mesh->levels[0].vertex_count; i++) {
            dvec3 point = transform_point(&instance->placement.transform, dvec3_from(points[i]));
            include_point(&outline, offset_between(middle, point));
        }
    }
    for (size_t i = world->instances.count; i < body_count(world); i++) {
        Body body = body_at(world, i);
        include_box(&outline, body.box, &body.placement->transform, middle);
    }
    Outline *kept = NEW(Outline, 1);
    *kept = outline;
    return kept;
}

static float side_distance(const Outline *outline, int side, float slope) {
    int i = SLOPES - 1;
    while (slopes[i] > slope)
        i--;
    float near = outline->distances[i][side];
    float rise = i + 1 < SLOPES
                     ? (outline->distances[i + 1][side] - near) / (slopes[i + 1] - slopes[i])
                     : outline->sides[side];
    return near + rise * (slope - slopes[i]);
}

// `slope` is one over the tangent of half the angle of view, across and up.
static float outline_distance(const Outline *outline, vec3s target, vec2s slope) {
    float depth;
    float4 sides = sides_of(outline, target, &depth);
    // A long thing that points at the camera must not touch it.
    float distance = 1.25f * (outline->distances[0][0] - depth);
    for (int side = 0; side < 4; side++) {
        float own = slope.raw[side / 2];
        distance = larger(distance, side_distance(outline, side, own) - depth - own * sides[side]);
    }
    return distance;
}

static float framing_distance(const World *world, const Camera *camera, vec3s target,
                              float aspect) {
    float up =
        (float)(picture_filled * tan(clamp(camera->fov, 0.01f, 179) / 2 * RADIANS_PER_DEGREE));
    float across = up * clamp(aspect, 1e-4f, 1e4f);
    vec2s slope = VEC2(1 / across, 1 / up);
    bool spins = camera->spin != 0 || node_track(&camera->node, &camera->spin);
    if (world->outline && !spins)
        return outline_distance(world->outline, target, slope);

    // The box and the sphere both hold everything, so whichever allows a closer view will do.
    Transform anchored = IDENTITY_TRANSFORM;
    anchored.origin = world->anchor;
    float for_box = 0;
    for (int yaw = 0; yaw < (spins ? 360 : 1); yaw += 15) {
        Outline outline = empty_outline(three_quarter_view(world, yaw));
        include_box(&outline, world->bounds, &anchored, world_middle(world));
        for_box = larger(for_box, outline_distance(&outline, target, slope));
    }
    float radius = world->radius + glms_vec3_norm(target);
    return smaller(for_box, radius / sinf(atanf(smaller(across, up))));
}

dvec3 framing_eye(const World *world, const Camera *camera, dvec3 target, float aspect) {
    const double for_nothing = 5;
    vec3s from_middle = offset_between(world_middle(world), target);
    double distance =
        box_is_empty(world->bounds) ? 0 : framing_distance(world, camera, from_middle, aspect);
    vec3s back = three_quarter_view(world, 0).col[2];
    return dvec3_add(target, dvec3_scale(dvec3_from(back), distance > 0 ? distance : for_nothing));
}
