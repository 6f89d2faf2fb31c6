#include "render/sky_pass.h"

#include "base/random.h"
#include "gpu/freezing.h"
#include "gpu/objects.h"
#include "gpu/program.h"
#include "render/targets.h"
#include "render/textures.h"
#include "render/weather.h"

enum { MOST_STARS = 12000 }; // above the horizon
enum { SKY_BANDS = 4 };

struct SkyPass {
    uint64_t version;
    GLuint block;
    GLuint magnifier; // a sampler that ignores the mipmaps
    Weather weather;
};

// Laid out as the Sky block in shaders/lib/sky.glsl.
typedef struct {
    vec4s zenith, horizon, ground;
    vec2s turn;
    float intensity, padding; // named, so that it is zeroed and can be hashed
} SkyBlock;

SkyPass *sky_pass_create(void) {
    return NEW(SkyPass, 1);
}

void sky_pass_destroy(SkyPass *sky) {
    glDeleteBuffers(1, &sky->block);
    glDeleteSamplers(1, &sky->magnifier);
    weather_free(&sky->weather);
    free(sky);
}

// The gradient is mixed in square roots, which space it evenly to the eye.
static vec4s root_of(vec3s color, float intensity) {
    return glms_vec4(glms_vec3_sqrt(glms_vec3_maxv(glms_vec3_scale(color, intensity), (vec3s){0})),
                     0);
}

static SkyBlock describe_sky(const Frame *frame) {
    Sky now = frame->surroundings.sky;
    if (!frame->world->scene->sky) {
        vec3s flat = frame->surroundings.background;
        now = (Sky){.intensity = 1, .zenith = flat, .horizon = flat, .ground = flat};
    }
    float angle = glm_rad(fmodf(now.rotation, 360));
    return (SkyBlock){root_of(now.zenith, now.intensity), root_of(now.horizon, now.intensity),
                      root_of(now.ground, now.intensity), VEC2(cosf(angle), sinf(angle)),
                      .intensity = now.intensity};
}

static void freeze_sky(SkyBlock block, Text *defines) {
    freeze_floats(defines, "sky.zenith", block.zenith.raw, 3);
    freeze_floats(defines, "sky.horizon", block.horizon.raw, 3);
    freeze_floats(defines, "sky.ground", block.ground.raw, 3);
    freeze_floats(defines, "sky.turn", block.turn.raw, 2);
    freeze_floats(defines, "sky.intensity", &block.intensity, 1);
}

void sky_append_defines(const Frame *frame, Text *defines) {
    static const char *const names[] = {[SKY_IMAGE] = "SKY_IMAGE",
                                        [SKY_GRADIENT] = "SKY_GRADIENT",
                                        [SKY_ATMOSPHERE] = "SKY_ATMOSPHERE"};
    if (!frame->world->scene->sky)
        return;
    text_append(defines, "#define %s\n", names[frame->world->scene->sky->type]);
    if (frame_freezes_surroundings(frame))
        freeze_sky(describe_sky(frame), defines);
    weather_append_defines(frame, defines);
}

// 0 after reporting that it would not fit.
static GLuint upload_skybox(const Frame *frame) {
    const Sky *source = frame->world->scene->sky;
    const Skybox *skybox = frame->world->skybox;
    GLint largest_side;
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &largest_side);
    MipLevel face = {skybox->size, skybox->size, NULL};
    if (!texture_fits(frame, source->faces.count ? source->faces.items[0] : source->image, face,
                      FACE_COUNT, largest_side))
        return 0;
    GLuint cube_map = gpu_new_texture(SLOT_SKY, GL_TEXTURE_CUBE_MAP, GL_LINEAR, "sky");
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (int i = 0; i < FACE_COUNT; i++) {
        face.texels = skybox->faces[i];
        texture_upload(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, face,
                       (MipStyle){.encoding = skybox->encoding}, frame->workers);
    }
    return cube_map;
}

static GLuint new_magnifier(void) {
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gpu_label(GL_SAMPLER, sampler, "sky without mipmaps");
    return sampler;
}

void sky_pass_upload(SkyPass *sky, Frame *frame) {
    SkyBlock block = describe_sky(frame);
    if (!sky->block)
        sky->block = gpu_new_buffer(GL_UNIFORM_BUFFER, "sky");
    sky->version =
        hash_pair(hash_bytes(&block, sizeof block), weather_upload(&sky->weather, frame));
    gpu_stream_block(BLOCK_SKY, sky->block, &block, sizeof block);
    if (!frame->world->skybox)
        return;
    uint64_t key = frame->world->skybox->identity;
    GLuint *cube_map = lease_find(frame->lease, KEPT_SKYBOX, &key, sizeof key)->textures;
    if (!*cube_map)
        *cube_map = upload_skybox(frame);
    if (!sky->magnifier)
        sky->magnifier = new_magnifier();
    gpu_bind_texture(SLOT_SKY, GL_TEXTURE_CUBE_MAP, *cube_map);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
}

uint64_t sky_pass_version(const SkyPass *sky) {
    return sky->version;
}

static GLuint use_program(Frame *frame, const char *vertex, const char *fragment, bool blends) {
    Text defines = {0};
    if (!blends)
        frame_encode_in_shader(frame, &defines);
    frame_append_defines(frame, &defines);
    sky_append_defines(frame, &defines);
    GLuint program = gpu_use_program(frame->gpu, (ProgramRecipe){vertex, fragment, defines.items},
                                     frame->diagnostics);
    ARRAY_FREE(defines);
    uniform_vec2(program, "half_extent", view_angular_extent(&frame->view));
    return program;
}

// Bilinear filtering alone is smooth until a pixel spans about two texels, and far cheaper.
static bool needs_no_mipmaps(const Skybox *skybox, const View *view) {
    float texels_per_pixel = skybox->size * view_angular_extent(view).y / view->height;
    return texels_per_pixel <= 1.25f;
}

static void draw_stars(Frame *frame, float amount, float darkness) {
    GLuint program = use_program(frame, "sky/stars.vert", "sky/stars.frag", true);
    float count = smaller(amount, 1) * MOST_STARS;
    uniform_float(program, "star_count", count);
    uniform_float(program, "darkness", darkness);
    gpu_push_group("stars");
    glDrawArrays(GL_TRIANGLES, 0, 3 * (GLsizei)ceilf(count));
    gpu_pop_group();
    pass_count_draw(frame->passes, 0, 0);
}

static void draw_moon(Frame *frame, float darkness) {
    GLuint program = use_program(frame, "sky/moon.vert", "sky/moon.frag", true);
    uniform_float(program, "brightness", glm_lerp(0.3f, 1, darkness));
    gpu_push_group("moon");
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    gpu_pop_group();
    pass_count_draw(frame->passes, 0, 0);
}

static void draw_stars_and_moon(Frame *frame) {
    const Sky *sky = &frame->surroundings.sky;
    const Daylight *day = &frame->surroundings.daylight;
    float darkness = sky->type == SKY_ATMOSPHERE ? day->night : 1;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glDisable(GL_CULL_FACE);
    if (sky->stars > 0 && darkness > 0)
        draw_stars(frame, sky->stars * darkness, darkness);
    if (sky->type == SKY_ATMOSPHERE && sky->moon_size > 0 && day->moon.y > -0.2f)
        draw_moon(frame, darkness);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
}

// With multisampling, llvmpipe shades even the pixels that fail the depth test. So the sky is drawn
// in bands, each cut down to what the occluders leave open. A mirror has a scissor of its own.
static void draw_where_open(Frame *frame, const Occlusion *occlusion) {
    const View *view = &frame->view;
    if (!view->multisampled || view->of_mirror) {
        pass_draw_fullscreen(frame->passes, frame->gpu);
        return;
    }
    for (int band = 0; band < SKY_BANDS; band++) {
        PixelRect open = occlusion_open_part(
            occlusion, (PixelRect){0, view->height * band / SKY_BANDS, view->width,
                                   view->height * (band + 1) / SKY_BANDS});
        if (rect_area(open) <= 0)
            continue;
        target_limit(open);
        pass_draw_fullscreen(frame->passes, frame->gpu);
    }
    glDisable(GL_SCISSOR_TEST);
}

void sky_pass_draw(SkyPass *sky, Frame *frame, const Occlusion *occlusion) {
    if (!frame->world->scene->sky && frame->fog_volume_room == 0)
        return;
    const Skybox *skybox = frame->world->skybox;
    pass_begin(frame->passes, "sky");
    glDepthMask(GL_FALSE);
    use_program(frame, "sky/sky.vert", "sky/sky.frag", false);
    if (skybox && needs_no_mipmaps(skybox, &frame->view))
        glBindSampler(SLOT_SKY, sky->magnifier);
    draw_where_open(frame, occlusion);
    glBindSampler(SLOT_SKY, 0);
    glEnable(GL_FRAMEBUFFER_SRGB);
    if (!skybox)
        draw_stars_and_moon(frame);
    glDepthMask(GL_TRUE);
    pass_end(frame->passes);
}

void sky_pass_draw_fog_volumes(Frame *frame) {
    if (frame->fog_volume_room == 0)
        return;
    pass_begin(frame->passes, "fog volumes");
    glDepthMask(GL_FALSE);
    use_program(frame, "sky/sky.vert", "sky/fog_volumes.frag", true);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    glDepthMask(GL_TRUE);
    pass_end(frame->passes);
}
