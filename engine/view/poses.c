#include "view/poses.h"

#include "asset/motion/performance.h"

static uint32_t find_pose(Poses *poses, const Performance *performance, double time) {
    const struct {
        const Performance *performance;
        double time;
    } key = {performance, time};
    uint32_t end = (uint32_t)poses->texels.count;
    uint32_t start = map_intern(&poses->start_of_pose, &key, sizeof key, end);
    if (start == end) {
        ARRAY_RESIZE(poses->texels, end + performance->texel_count);
        ARRAY_RESERVE(poses->nodes, performance->motion->nodes.count);
        performance_pose(performance, time, poses->nodes.items, poses->texels.items + start);
    }
    return start;
}

bool poses_gather(Poses *poses, const DrawList *list, const Pose *pose) {
    if (poses->time != pose->time) {
        map_free(&poses->start_of_pose);
        poses->start_of_pose = (Map){0};
        poses->texels.count = 0;
        poses->time = pose->time;
    }
    const World *world = pose->world;
    size_t known = poses->texels.count;
    ARRAY_RESIZE(poses->starts, list->instances.count);
    FOR_EACH (batch, list->batches) {
        const Deformation *deformation = world->looks.items[batch->look].mesh->deformation;
        for (size_t i = 0; deformation && i < batch->instance_count; i++) {
            size_t place = batch->first_instance + i;
            const Instance *instance =
                &world->instances.items[list->candidates.items[list->order.items[place].value]];
            double time = performance_time(
                deformation->performance, world->looks.items[instance->look].player,
                pose_clock(pose, &instance->placement), instance->lot / (double)STAGGER_LOTS);
            poses->starts.items[place] =
                find_pose(poses, deformation->performance, time) + deformation->first_texel;
        }
    }
    return poses->texels.count > known;
}

void poses_free(Poses *poses) {
    ARRAY_FREE(poses->texels);
    ARRAY_FREE(poses->starts);
    ARRAY_FREE(poses->nodes);
    map_free(&poses->start_of_pose);
}
