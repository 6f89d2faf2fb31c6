#include "render/lighting.h"

#include "gpu/objects.h"

enum { MOST_SUNS = 4 };

typedef struct {
    vec4s towards, radiance;
} Sun;

struct Lighting {
    Sun suns[MOST_SUNS];
    int sun_count;
    GLuint buffer;
};

Lighting *lighting_create(const World *world) {
    (void)world;
    Lighting *lighting = NEW(Lighting, 1);
    lighting->buffer = gpu_new_buffer(GL_UNIFORM_BUFFER, "lights");
    return lighting;
}

void lighting_destroy(Lighting *lighting) {
    glDeleteBuffers(1, &lighting->buffer);
    free(lighting);
}

void lighting_prepare(Lighting *lighting, Frame *frame) {
    lighting->sun_count = 0;
    for (size_t i = 0; i < frame->world->lights.count && lighting->sun_count < MOST_SUNS; i++) {
        PosedLight light;
        if (pose_light(&frame->pose, i, &light) && light.type == LIGHT_DIRECTIONAL)
            lighting->suns[lighting->sun_count++] = (Sun){
                glms_vec4(glms_vec3_negate(light.direction), 0), glms_vec4(light.radiance, 0)};
    }
}

void lighting_upload(Lighting *lighting, Frame *frame) {
    (void)frame;
    gpu_stream_block(BLOCK_LIGHTS, lighting->buffer, lighting->suns, sizeof lighting->suns);
}

void lighting_append_defines(const Lighting *lighting, Text *defines) {
    text_append(defines, "#define SUN_COUNT %d\n", lighting->sun_count);
}
