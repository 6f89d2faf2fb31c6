#include "render/fog_volumes.h"

#include "format/track.h"
#include "gpu/objects.h"
#include "view/fog_volumes.h"

// Room comes in steps of this, so that shaders are seldom compiled again as volumes come into view.
enum { ROOM_STEP = 4 };

void fog_volumes_upload(Frame *frame, GLuint *buffer) {
    const World *world = frame->world;
    if (world->fog_volumes.count == 0)
        return;
    SeenFogVolume seen[MOST_FOG_VOLUMES] = {0};
    size_t count =
        fog_volumes_in_view(&frame->pose, &frame->view, frame->surroundings.fog.color, seen);
    size_t room = (MAX(count, 1) + ROOM_STEP - 1) / ROOM_STEP * ROOM_STEP;
    FogVolumeMix mix = {.room = (int)MIN(room, world->fog_volumes.count)};
    FOR_EACH (placed, world->fog_volumes) {
        const FogVolume *volume = placed->volume;
        mix.has_boxes |= volume->shape == FOG_BOX;
        mix.has_spheres |= volume->shape == FOG_SPHERE;
        mix.has_soft |= volume->softness > 0 || node_track(&volume->node, &volume->softness);
    }
    frame->fog_volumes = mix;
    if (!*buffer)
        *buffer = gpu_new_buffer(GL_UNIFORM_BUFFER, "FogVolumes");
    gpu_stream_block(BLOCK_FOG_VOLUMES, *buffer, seen, sizeof seen);
}
