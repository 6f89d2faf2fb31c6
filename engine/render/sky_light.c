#include "render/sky_light.h"

#include "gpu/freezing.h"
#include "gpu/objects.h"
#include "render/screen_pass.h"
#include "render/sky_pass.h"

// The first is also in shaders/lib/sky_light.glsl.
enum { ROUGHEST_LEVEL = 5, CUBE_FACES = 6, IRRADIANCE_SIDE = 16 };

enum { CAPTURED, REFLECTIONS, WEIGHTS }; // its kept textures

SkyLight sky_light_create(const World *world) {
    bool has_pbr = false;
    FOR_EACH (look, world->looks)
        has_pbr |= look->material->shading == SHADING_PBR;
    FOR_EACH (terrain, world->terrains)
        has_pbr |= terrain->material->shading == SHADING_PBR;
    return (SkyLight){.is_needed = has_pbr && world->scene->sky};
}

// A generated sky is smooth, and may have to be captured again for every frame.
static int side_of(const World *world) {
    return world->skybox ? 256 : 64;
}

static GLuint new_cube(TextureSlot slot, int side, const char *label) {
    GLuint cube = gpu_new_texture(slot, GL_TEXTURE_CUBE_MAP, GL_LINEAR, label);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (int level = 0; side >> level > 0; level++)
        for (int face = 0; face < CUBE_FACES; face++)
            glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGBA16F, side >> level,
                         side >> level, 0, GL_RGBA, GL_HALF_FLOAT, NULL);
    return cube;
}

static void allocate(Kept *light, int side) {
    light->framebuffer = gpu_new_framebuffer("sky light");
    light->textures[CAPTURED] = new_cube(SLOT_SOURCE, side, "captured sky");
    light->textures[REFLECTIONS] = new_cube(SLOT_SKY_REFLECTIONS, side, "sky reflections");
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, ROUGHEST_LEVEL); // the last drawn
    light->textures[WEIGHTS] =
        gpu_new_texture(SLOT_SOURCE, GL_TEXTURE_2D, GL_NEAREST, "sky irradiance");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, SKY_LIGHT_TERMS, 1, 0, GL_RGBA, GL_FLOAT, NULL);
    gpu_bind_texture(SLOT_SOURCE, GL_TEXTURE_2D, 0);
    light->buffers[0] = gpu_new_buffer(GL_UNIFORM_BUFFER, "sky light");
    gpu_stream(GL_UNIFORM_BUFFER, light->buffers[0], NULL, SKY_LIGHT_TERMS * sizeof(vec4s));
}

static void draw_cube(Frame *frame, GLuint program, GLuint cube, int level) {
    int side = side_of(frame->world) >> level;
    glViewport(0, 0, side, side);
    for (int face = 0; face < CUBE_FACES; face++) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                               GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube, level);
        uniform_float(program, "face", (float)face);
        pass_draw_fullscreen(frame->passes, frame->gpu);
    }
}

static void capture(const Kept *light, Frame *frame) {
    Text defines = {0};
    sky_append_defines(frame, &defines);
    draw_cube(frame, screen_pass_program(frame, "sky_light/capture.frag", defines.items),
              light->textures[CAPTURED], 0);
    ARRAY_FREE(defines);
    gpu_bind_texture(SLOT_SOURCE, GL_TEXTURE_CUBE_MAP, light->textures[CAPTURED]);
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
}

static void blur(const Kept *light, Frame *frame) {
    static const float sample_counts[ROUGHEST_LEVEL + 1] = {1, 8, 16, 48, 96, 128};
    GLuint program = screen_pass_program(frame, "sky_light/blur.frag", NULL);
    for (int level = 0; level <= ROUGHEST_LEVEL; level++) {
        uniform_float(program, "level", (float)level);
        uniform_float(program, "sample_count", sample_counts[level]);
        draw_cube(frame, program, light->textures[REFLECTIONS], level);
    }
}

// The weights go straight into the uniform block, so the CPU waits only to freeze them.
static void weigh_terms(const Kept *light, Frame *frame) {
    GLuint program = screen_pass_program(frame, "sky_light/irradiance.frag", NULL);
    uniform_float(program, "level", log2f((float)side_of(frame->world) / IRRADIANCE_SIDE));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           light->textures[WEIGHTS], 0);
    glViewport(0, 0, SKY_LIGHT_TERMS, 1);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, light->buffers[0]);
    glReadPixels(0, 0, SKY_LIGHT_TERMS, 1, GL_RGBA, GL_FLOAT, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void sky_light_update(SkyLight *sky_light, Frame *frame, uint64_t sky_version) {
    if (!sky_light->is_needed)
        return;
    const World *world = frame->world;
    const uint64_t key[] = {world->scene->sky->type, world->skybox ? world->skybox->identity : 0};
    Kept *light = lease_find(frame->lease, KEPT_SKY_LIGHT, key, sizeof key);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    if (!light->framebuffer || light->contents != sky_version) {
        pass_begin(frame->passes, "sky light");
        if (!light->framebuffer)
            allocate(light, side_of(frame->world));
        glBindFramebuffer(GL_FRAMEBUFFER, light->framebuffer);
        capture(light, frame);
        blur(light, frame);
        weigh_terms(light, frame);
        light->contents = sky_version;
        pass_end(frame->passes);
    }
    gpu_bind_texture(SLOT_SKY_REFLECTIONS, GL_TEXTURE_CUBE_MAP, light->textures[REFLECTIONS]);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_SKY_LIGHT, light->buffers[0]);
    if (!frame_freezes_surroundings(frame) || world->scene->sky->clouds > 0)
        return;
    if (!sky_light->has_weights)
        glGetBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof sky_light->weights, sky_light->weights);
    sky_light->has_weights = true;
    frame->sky_light = sky_light->weights;
}

void sky_light_append_defines(const Frame *frame, Text *defines) {
    text_append(defines, "%s", frame->world->scene->sky ? "#define SKY_LIGHT\n" : "");
    if (frame->sky_light)
        freeze_array(defines, "sky_light.weights", &FROZEN_VEC4, frame->sky_light, SKY_LIGHT_TERMS);
}
