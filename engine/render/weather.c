#include "render/weather.h"

#include "asset/cloud_map.h"
#include "base/random.h"
#include "format/track.h"
#include "gpu/freezing.h"
#include "gpu/objects.h"
#include "gpu/program.h"

enum { TABLE_WIDTH = 32, TABLE_HEIGHT = 48 }; // also in shaders/sky/weather.glsl
#define CLOUD_MAP_METRES 14000.0

// Laid out as the Weather block in shaders/sky/weather.glsl.
typedef struct {
    vec3s sun;
    float sun_sharpness;
    vec3s sunlight;
    float cloud_threshold;
    vec4s cloud_light, cloud_shade, towards_cloud_light;
    vec2s sun_bearing, drift;
    vec3s moon;
    float moon_radius;
} WeatherBlock;

typedef struct {
    Atmosphere air;
    vec3s roots[TABLE_HEIGHT][TABLE_WIDTH];
} SkyTable;

void weather_free(Weather *weather) {
    glDeleteBuffers(1, &weather->block);
}

static bool has_clouds(const Sky *sky) {
    return sky && (sky->clouds > 0 || node_track(&sky->node, &sky->clouds));
}

static bool has_weather(const Scene *scene) {
    return has_atmosphere(scene) || has_clouds(scene->sky);
}

// Rows crowd towards the horizon and columns towards the sun, where the light changes fastest.
static void fill_row(void *context, size_t row, size_t worker) {
    (void)worker;
    SkyTable *table = context;
    float v = (float)row / (TABLE_HEIGHT - 1);
    for (int column = 0; column < TABLE_WIDTH; column++) {
        float u = (float)column / (TABLE_WIDTH - 1);
        table->roots[row][column] =
            glms_vec3_sqrt(atmosphere_light(table->air, v * v, 1 - 2 * u * u));
    }
}

static void bind_table(const Frame *frame) {
    const Atmosphere *air = &frame->surroundings.daylight.air;
    uint64_t contents = hash_bytes(air, sizeof *air);
    Kept *kept = lease_find(frame->lease, KEPT_ATMOSPHERE, "", 0);
    if (!kept->textures[0])
        kept->textures[0] = gpu_new_texture(SLOT_SKY, GL_TEXTURE_2D, GL_LINEAR, "atmosphere");
    gpu_bind_texture(SLOT_SKY, GL_TEXTURE_2D, kept->textures[0]);
    if (kept->contents == contents)
        return;
    SkyTable table = {.air = *air};
    workers_run(frame->workers, TABLE_HEIGHT, fill_row, &table);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, TABLE_WIDTH, TABLE_HEIGHT, 0, GL_RGB, GL_FLOAT,
                 table.roots);
    kept->contents = contents;
}

static void bind_cloud_map(const Frame *frame) {
    GLuint *cloud_map = lease_find(frame->lease, KEPT_CLOUD_MAP, "", 0)->textures;
    if (!*cloud_map) {
        *cloud_map = gpu_new_texture(SLOT_CLOUDS, GL_TEXTURE_2D, GL_LINEAR, "clouds");
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
        uint8_t *texels = cloud_map_create();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, CLOUD_MAP_SIDE, CLOUD_MAP_SIDE, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, texels);
        free(texels);
    }
    gpu_bind_texture(SLOT_CLOUDS, GL_TEXTURE_2D, *cloud_map);
}

// The thickness that this share of the cloud map exceeds. A logistic curve stands in for the
// normal distribution.
static float threshold_for(float cover) {
    cover = clamp(cover, 1e-4f, 0.9995f);
    return 0.47f + logf((1 - cover) / cover) / (1.7f * 6);
}

static float drift_by(float speed, double time) {
    return (float)fmod(-speed * time / CLOUD_MAP_METRES, 1);
}

static WeatherBlock describe_weather(const Frame *frame) {
    const Sky *sky = &frame->surroundings.sky;
    const Daylight *day = &frame->surroundings.daylight;
    float sun_radius = glm_rad(larger(sky->sun_size, 1e-3f) / 2);
    float bearing = atan2f(day->sun.z, day->sun.x);
    WeatherBlock block = {
        .sun = day->sun,
        .sun_sharpness = 1 / (sun_radius * sun_radius),
        .sunlight = glms_vec3_scale(day->sunlight, sky->sun_size > 0 ? sky->intensity : 0),
        .cloud_threshold = threshold_for(sky->clouds),
        .cloud_light = glms_vec4(glms_vec3_scale(day->cloud_light, sky->intensity), 0),
        .cloud_shade = glms_vec4(glms_vec3_scale(day->cloud_shade, sky->intensity), 0),
        .towards_cloud_light = glms_vec4(day->towards_cloud_light, 0),
        .sun_bearing = VEC2(cosf(bearing), sinf(bearing)),
        .moon = day->moon,
        .moon_radius = glm_rad(larger(sky->moon_size, 0) / 2),
    };
    if (has_clouds(frame->world->scene->sky))
        block.drift =
            VEC2(drift_by(sky->wind.x, frame->pose.time), drift_by(sky->wind.y, frame->pose.time));
    return block;
}

void weather_append_defines(const Frame *frame, Text *defines) {
    define_if(defines, has_clouds(frame->world->scene->sky), "CLOUDS");
    if (!has_weather(frame->world->scene) || !frame_freezes_surroundings(frame))
        return;
    WeatherBlock block = describe_weather(frame);
    freeze_floats(defines, "weather.sun", block.sun.raw, 3);
    freeze_floats(defines, "weather.sun_sharpness", &block.sun_sharpness, 1);
    freeze_floats(defines, "weather.sunlight", block.sunlight.raw, 3);
    freeze_floats(defines, "weather.cloud_threshold", &block.cloud_threshold, 1);
    freeze_floats(defines, "weather.cloud_light", block.cloud_light.raw, 3);
    freeze_floats(defines, "weather.cloud_shade", block.cloud_shade.raw, 3);
    freeze_floats(defines, "weather.towards_cloud_light", block.towards_cloud_light.raw, 3);
    freeze_floats(defines, "weather.sun_bearing", block.sun_bearing.raw, 2);
}

uint64_t weather_upload(Weather *weather, const Frame *frame) {
    const Scene *scene = frame->world->scene;
    if (!has_weather(scene))
        return 0;
    if (has_atmosphere(scene))
        bind_table(frame);
    if (has_clouds(scene->sky))
        bind_cloud_map(frame);
    WeatherBlock block = describe_weather(frame);
    if (!weather->block)
        weather->block = gpu_new_buffer(GL_UNIFORM_BUFFER, "weather");
    gpu_stream_block(BLOCK_WEATHER, weather->block, &block, sizeof block);
    return hash_bytes(&block, sizeof block);
}
