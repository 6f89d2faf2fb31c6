// Asking what is where: rays, pixels and the ground.
#include "api/handles.h"
#include "view/camera_view.h"
#include "view/raycast.h"
#include "world/ground.h"
#include "world/rotation.h"

static uint32_t id_of(DioramaScene *scene, Hit hit) {
    ObjectIds *ids = &scene->ids;
    if (ids->of_instance.count + ids->of_terrain.count + ids->of_water.count == 0)
        *ids = object_ids_assign(scene->world);
    return (hit.kind == HIT_INSTANCE  ? ids->of_instance.items
            : hit.kind == HIT_TERRAIN ? ids->of_terrain.items
                                      : ids->of_water.items)[hit.index];
}

static DioramaHit cast(DioramaScene *scene, Pose *pose, Ray ray) {
    Hit hit = ray_cast(pose, &scene->drawables->bvh, ray);
    if (hit.kind == HIT_NOTHING)
        return (DioramaHit){.distance = INFINITY};
    dvec3 point = dvec3_add(ray.origin, dvec3_scale(dvec3_from(ray.direction), hit.distance));
    return (DioramaHit){id_of(scene, hit),
                        hit.distance,
                        {point.x, point.y, point.z},
                        {hit.normal.x, hit.normal.y, hit.normal.z}};
}

DioramaHit diorama_cast_ray(DioramaScene *scene, const DioramaFrame *frame, const double origin[3],
                            const double direction[3]) {
    dvec3 along = {direction[0], direction[1], direction[2]};
    along = dvec3_scale(along, 1 / dvec3_length(along));
    if (!isfinite(along.x + along.y + along.z + origin[0] + origin[1] + origin[2]))
        return (DioramaHit){.distance = INFINITY};
    scene_play_quietly(scene, frame->time);
    Pose pose = scene_pose(scene, frame);
    return cast(scene, &pose, (Ray){{origin[0], origin[1], origin[2]}, vec3_from(along)});
}

static Ray ray_under(const DioramaScene *scene, Pose *pose, const DioramaFrame *frame, double x,
                     double y) {
    Surroundings surroundings = pose_surroundings(pose);
    ViewRequest request = {.width = MAX(frame->width, 1), .height = MAX(frame->height, 1)};
    View view = camera_view(pose, &surroundings, &scene->drawables->bvh, request);
    return view_ray(&view, VEC2((float)x, (float)y));
}

Hit scene_hit_under(const DioramaScene *scene, const DioramaFrame *frame, double x, double y) {
    Pose pose = scene_pose(scene, frame);
    return ray_cast(&pose, &scene->drawables->bvh, ray_under(scene, &pose, frame, x, y));
}

DioramaHit diorama_pick(DioramaScene *scene, const DioramaFrame *frame, double x, double y) {
    scene_play_quietly(scene, frame->time);
    Pose pose = scene_pose(scene, frame);
    return cast(scene, &pose, ray_under(scene, &pose, frame, x, y));
}

static const char *keep_text(DioramaScene *scene, void (*describe)(const Route *, Text *),
                             uint32_t object) {
    Route route;
    if (!object_route(scene->world, object, &route))
        return NULL;
    scene->answer.count = 0;
    describe(&route, &scene->answer);
    return scene->answer.items;
}

const char *diorama_object_name(DioramaScene *scene, uint32_t object) {
    return keep_text(scene, route_append_name, object);
}

const char *diorama_object_path(DioramaScene *scene, uint32_t object) {
    return keep_text(scene, route_append_path, object);
}

DioramaGround diorama_ground(DioramaScene *scene, double time, double x, double z) {
    scene_play_quietly(scene, time);
    Pose pose = scene_pose(scene, &(DioramaFrame){.time = time});
    DioramaGround highest = {.height = -INFINITY};
    FOR_EACH (terrain, scene->world->terrains) {
        Ground ground = {.heightmap = terrain->heightmap};
        if (!isfinite(x + z) || !pose_placement(&pose, &terrain->placement, &ground.transform))
            continue;
        transform_stretch(&ground.transform, terrain->size);
        Footing footing = ground_footing(&ground, (dvec3){x, 0, z});
        if (footing.within_edges && footing.height > highest.height)
            highest = (DioramaGround){true, footing.height, ground_slope(&ground, footing)};
    }
    return highest;
}
