#include "render/fog_volumes.h"

#include "format/track.h"
#include "gpu/objects.h"
#include "gpu/program.h"
#include "view/fog_volumes.h"

void fog_volumes_upload(Frame *frame, GLuint *buffer) {
    const World *world = frame->world;
    if (world->fog_volumes.count == 0)
        return;
    SeenFogVolume seen[MOST_FOG_VOLUMES] = {0};
    size_t count =
        fog_volumes_in_view(&frame->pose, &frame->view, frame->surroundings.fog.color, seen);
    // Room comes in steps, so that shaders are seldom compiled again as volumes come into view.
    size_t steps = (MAX(count, 1) + FEW_FOG_VOLUMES - 1) / FEW_FOG_VOLUMES;
    frame->fog_volume_room = (int)MIN(steps * FEW_FOG_VOLUMES, world->fog_volumes.count);
    if (!*buffer)
        *buffer = gpu_new_buffer(GL_UNIFORM_BUFFER, "fog volumes");
    gpu_stream_block(BLOCK_FOG_VOLUMES, *buffer, seen, sizeof seen);
}

enum { MAY_BE_BOX = 1, MAY_BE_SPHERE = 2, MAY_BE_SOFT = 4 }; // as in shaders/lib/fog_volumes.glsl

static int traits_of(const FogVolume *volume) {
    bool is_soft = volume->softness > 0 || node_track(&volume->node, &volume->softness);
    return (volume->shape == FOG_BOX ? MAY_BE_BOX : MAY_BE_SPHERE) | (is_soft ? MAY_BE_SOFT : 0);
}

static bool have_one_color(const FogVolume *a, const FogVolume *b) {
    bool are_default = !is_given(a->color.x) && !is_given(b->color.x);
    return a == b || (!node_track(&a->node, &a->color) && !node_track(&b->node, &b->color) &&
                      (are_default || glms_vec3_eqv(a->color, b->color)));
}

void fog_volumes_append_defines(const Frame *frame, Text *defines) {
    if (frame->fog_volume_room == 0)
        return;
    const World *world = frame->world;
    const PlacedFogVolume *volumes = world->fog_volumes.items;
    int any_traits = 0;
    bool one_color = true;
    FOR_EACH (placed, world->fog_volumes) {
        any_traits |= traits_of(placed->volume);
        one_color &= have_one_color(volumes[0].volume, placed->volume);
    }
    define_if(defines, one_color, "FOG_VOLUMES_ALIKE");
    text_append(defines, "#define FOG_VOLUMES %d\n#define EACH_FOG_VOLUME(DO)",
                frame->fog_volume_room);
    bool keep_places = world->fog_volumes.count <= FEW_FOG_VOLUMES;
    for (int i = 0; i < frame->fog_volume_room; i++)
        text_append(defines, " DO(%d, %d)", i,
                    keep_places ? traits_of(volumes[i].volume) : any_traits);
    text_append(defines, "\n");
}
