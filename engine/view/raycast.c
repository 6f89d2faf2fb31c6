#include "view/raycast.h"

#include "world/ground.h"
#include "world/rotation.h"

Ray view_ray(const View *view, vec2s point) {
    vec3s aside =
        glms_vec3_scale(view->right, (2 * point.x / (float)view->width - 1) * view->half_extent.x);
    aside = glms_vec3_muladds(view->up,
                              (1 - 2 * point.y / (float)view->height) * view->half_extent.y, aside);
    vec3s ahead = view->orthographic ? view->forward : glms_vec3_add(view->forward, aside);
    vec3s start = glms_vec3_muladds(ahead, view->near, view->orthographic ? aside : (vec3s){0});
    return (Ray){dvec3_add(view->eye, dvec3_from(start)), glms_vec3_normalize(ahead)};
}

// One thing being tested. Its triangles are brought to the ray, whose origin is then zero.
typedef struct {
    Ray ray;
    Transform transform;
    Hit *nearest;
    HitKind kind;
    uint32_t index;
} Trial;

// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997.
static void try_triangle(const Trial *trial, dvec3 a, dvec3 b, dvec3 c) {
    const float overlap = 1e-5f; // so that no ray slips between neighbours
    a = transform_point(&trial->transform, a);
    vec3s ab = offset_between(a, transform_point(&trial->transform, b));
    vec3s ac = offset_between(a, transform_point(&trial->transform, c));
    vec3s normal = glms_vec3_cross(ab, ac), to_ray = offset_between(a, trial->ray.origin);
    vec3s swept = glms_vec3_cross(to_ray, trial->ray.direction);
    float facing = -glms_vec3_dot(normal, trial->ray.direction);
    float u = glms_vec3_dot(ac, swept) / facing, v = -glms_vec3_dot(ab, swept) / facing;
    float distance = glms_vec3_dot(to_ray, normal) / facing;
    if (u >= -overlap && v >= -overlap && u + v <= 1 + overlap && distance >= 0 &&
        distance < trial->nearest->distance)
        *trial->nearest = (Hit){trial->kind, trial->index, distance,
                                glms_vec3_divs(normal, copysignf(glms_vec3_norm(normal), facing))};
}

static void try_mesh(const Trial *trial, const Mesh *mesh) {
    Box box = box_transformed(mesh->bounds, &trial->transform, trial->ray.origin);
    Range inside = ray_through_box(box, trial->ray.direction);
    if (inside.min > inside.max || inside.min >= trial->nearest->distance)
        return;
    const vec3s *positions = mesh->positions.items;
    const uint32_t *corner = mesh->indices.items, *end = corner + mesh->levels[0].index_count;
    for (; corner < end; corner += 3)
        try_triangle(trial, dvec3_from(positions[corner[0]]), dvec3_from(positions[corner[1]]),
                     dvec3_from(positions[corner[2]]));
}

static dvec3 sample_point(const Heightmap *map, int column, int row) {
    return (dvec3){(double)column / (map->width - 1) - 0.5,
                   map->samples[(size_t)row * map->width + column] / 65535.0,
                   (double)row / (map->depth - 1) - 0.5};
}

// Halves a block of cells until it is one, passing over the halves that the ray misses.
static void try_cells(const Trial *trial, const Heightmap *map, int left, int top, int right,
                      int bottom) {
    dvec3 first = sample_point(map, left, top), last = sample_point(map, right, bottom);
    Box block = {VEC3((float)first.x, 0, (float)first.z), VEC3((float)last.x, 1, (float)last.z)};
    Range inside = ray_through_box(box_transformed(block, &trial->transform, trial->ray.origin),
                                   trial->ray.direction);
    if (inside.min > inside.max || inside.min >= trial->nearest->distance)
        return;
    if (right - left > MAX(bottom - top, 1)) {
        try_cells(trial, map, left, top, (left + right) / 2, bottom);
        try_cells(trial, map, (left + right) / 2, top, right, bottom);
    } else if (bottom - top > 1) {
        try_cells(trial, map, left, top, right, (top + bottom) / 2);
        try_cells(trial, map, left, (top + bottom) / 2, right, bottom);
    } else {
        try_triangle(trial, first, sample_point(map, left, bottom), last);
        try_triangle(trial, first, last, sample_point(map, right, top));
    }
}

Hit ray_cast(Pose *pose, const Bvh *bvh, Ray ray) {
    const World *world = pose->world;
    Hit nearest = {.kind = HIT_NOTHING, .distance = INFINITY};
    Trial trial = {.ray = ray, .nearest = &nearest, .kind = HIT_INSTANCE};
    InstanceIndices crossed = {0};
    bvh_collect_along(bvh, ray.origin, ray.direction, &crossed);
    FOR_EACH (index, crossed) {
        const Instance *instance = &world->instances.items[trial.index = *index];
        if (pose_placement(pose, &instance->placement, &trial.transform))
            try_mesh(&trial, world->looks.items[instance->look].mesh);
    }
    ARRAY_FREE(crossed);

    trial.kind = HIT_WATER;
    for (trial.index = 0; trial.index < world->waters.count; trial.index++) {
        const PlacedWater *placed = &world->waters.items[trial.index];
        double x = placed->water->size.x / 2, z = placed->water->size.y / 2;
        if (!pose_placement(pose, &placed->placement, &trial.transform))
            continue;
        try_triangle(&trial, (dvec3){-x, 0, -z}, (dvec3){-x, 0, z}, (dvec3){x, 0, z});
        try_triangle(&trial, (dvec3){-x, 0, -z}, (dvec3){x, 0, z}, (dvec3){x, 0, -z});
    }

    trial.kind = HIT_TERRAIN;
    for (trial.index = 0; trial.index < world->terrains.count; trial.index++) {
        const PlacedTerrain *placed = &world->terrains.items[trial.index];
        if (!pose_placement(pose, &placed->placement, &trial.transform))
            continue;
        transform_stretch(&trial.transform, placed->size);
        try_cells(&trial, placed->heightmap, 0, 0, placed->heightmap->width - 1,
                  placed->heightmap->depth - 1);
    }
    return nearest;
}
