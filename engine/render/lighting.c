#include "render/lighting.h"

#include "gpu/freezing.h"
#include "gpu/objects.h"
#include "gpu/program.h"
#include "render/light_lists.h"

#include <assert.h>

// The same numbers are in shaders/lib/lights.glsl.
enum { MOST_UNROLLED_SUNS = 8, MOST_UNROLLED_LAMPS = 4 };

// Limits that keep every product in the shader finite.
#define BRIGHTEST 1e18f
#define SHORTEST_RANGE 1e-12f
#define LONGEST_RANGE 1e16f
// A listed sun is a lamp this far away, of the longest range.
#define SUN_DISTANCE 1e13f

// These two are laid out as in shaders/lib/lights.glsl.
typedef struct {
    vec4s towards, radiance;
} Sun;

typedef struct {
    Sun suns[MOST_UNROLLED_SUNS];
    Lamp lamps[MOST_UNROLLED_LAMPS];
    Lamp shadowed_lamps[MOST_SHADOWED_LAMPS];
    float tiles_per_pixel, depth_bias, slices_per_bit;
    int32_t first_bits, columns, sun_list, all_lamps;
} LightsBlock;

typedef struct {
    size_t count;
    unsigned soft, spots; // a bit for each
} ShadowedLights;

struct Lighting {
    size_t sun_count, point_count, spot_count;    // that may ever be on
    ShadowedLights shadowed_suns, shadowed_lamps; // those suns come first; those lamps are apart
    const char *shadow_defines;
    bool suns_change, lamps_change, shadowed_lamps_change;
    LightsBlock block;
    ARRAY(PosedLight) posed_lamps;
    Lamps lamps, further_suns;
    LightClusters clusters;
    GLuint buffer;
    LightLists *lists; // NULL if all are unrolled
};

static bool lists_lamps(const Lighting *lighting) {
    return lighting->point_count + lighting->spot_count > MOST_UNROLLED_LAMPS;
}

static bool lists_suns(const Lighting *lighting) {
    return lighting->sun_count > MOST_UNROLLED_SUNS;
}

static void count_shadowed(Lighting *lighting, const Light *light) {
    ShadowedLights *kind =
        light->type == LIGHT_DIRECTIONAL ? &lighting->shadowed_suns : &lighting->shadowed_lamps;
    kind->spots |= (unsigned)(light->type == LIGHT_SPOT) << kind->count;
    kind->soft |= (unsigned)light_has_soft_shadows(light) << kind->count++;
}

Lighting *lighting_create(const World *world, size_t extra_count) {
    Lighting *lighting = NEW(Lighting, 1);
    lighting->point_count = extra_count;
    lighting->suns_change = lighting->shadowed_lamps_change = world->scene->is_edited;
    lighting->lamps_change = world->scene->is_edited || extra_count > 0;
    for (size_t i = 0; i < world->lights.count; i++) {
        LightType type = light_type(world, i);
        lighting->sun_count += type == LIGHT_DIRECTIONAL;
        bool *changes = type == LIGHT_DIRECTIONAL         ? &lighting->suns_change
                        : light_source(world, i)->shadows ? &lighting->shadowed_lamps_change
                                                          : &lighting->lamps_change;
        *changes |= !light_is_still(world, i);
        if (light_source(world, i)->shadows) {
            count_shadowed(lighting, light_source(world, i));
            continue;
        }
        lighting->point_count += type == LIGHT_POINT;
        lighting->spot_count += type == LIGHT_SPOT;
    }
    lighting->buffer = gpu_new_buffer(GL_UNIFORM_BUFFER, "lights");
    if (lists_lamps(lighting) || lists_suns(lighting)) {
        lighting->lists =
            light_lists_create(lighting->sun_count + lighting->point_count + lighting->spot_count,
                               lighting->spot_count > 0, lists_lamps(lighting));
        lighting->clusters.room = light_lists_room(lighting->lists);
    }
    return lighting;
}

void lighting_destroy(Lighting *lighting) {
    glDeleteBuffers(1, &lighting->buffer);
    light_lists_destroy(lighting->lists);
    ARRAY_FREE(lighting->posed_lamps);
    ARRAY_FREE(lighting->lamps);
    ARRAY_FREE(lighting->further_suns);
    light_clusters_free(&lighting->clusters);
    free(lighting);
}

static vec4s bounded_radiance(const PosedLight *light) {
    return glms_vec4(glms_vec3_clamp(light->radiance, 0, BRIGHTEST), 0);
}

static Lamp lamp_from(const PosedLight *light, vec3s position, float range) {
    Lamp lamp = {position, 1 / (range * range), bounded_radiance(light), VEC4(0, 0, 0, 1)};
    if (light->type == LIGHT_SPOT)
        lamp.cone = glms_vec4_scale(glms_vec4(light->direction, light->cos_outer),
                                    1 / (light->cos_outer - light->cos_inner));
    return lamp;
}

static void add_sun(Lighting *lighting, const PosedLight *light, size_t number) {
    vec3s towards = glms_vec3_negate(light->direction);
    if (number < MOST_UNROLLED_SUNS)
        lighting->block.suns[number] = (Sun){glms_vec4(towards, 0), bounded_radiance(light)};
    else
        ARRAY_PUSH(lighting->further_suns,
                   lamp_from(light, glms_vec3_scale(towards, SUN_DISTANCE), LONGEST_RANGE));
}

static Lamp lamp_in_view(PosedLight *light, const View *view) {
    light->range = clamp(light->range, SHORTEST_RANGE, LONGEST_RANGE);
    return lamp_from(light, offset_between(view->eye, light->position), light->range);
}

static void add_lamp(Lighting *lighting, PosedLight light, const View *view) {
    ARRAY_PUSH(lighting->lamps, lamp_in_view(&light, view));
    ARRAY_PUSH(lighting->posed_lamps, light);
}

// These keep their places while they are off, since their shadows go by the same numbers.
static void add_shadowed_lights(Lighting *lighting, Frame *frame) {
    for (size_t i = 0; i < lighting->shadowed_lamps.count; i++)
        lighting->block.shadowed_lamps[i].fading = 1 / SHORTEST_RANGE;
    size_t suns = 0, lamps = 0;
    for (size_t i = 0;
         suns < lighting->shadowed_suns.count || lamps < lighting->shadowed_lamps.count; i++) {
        const Light *source = light_source(frame->world, i);
        PosedLight light;
        if (!source->shadows)
            continue;
        size_t number = source->type == LIGHT_DIRECTIONAL ? suns++ : lamps++;
        if (!pose_light(&frame->pose, i, &light))
            continue;
        if (light.type == LIGHT_DIRECTIONAL)
            add_sun(lighting, &light, number);
        else
            lighting->block.shadowed_lamps[number] = lamp_in_view(&light, &frame->view);
    }
}

// Points come first, so that the shader knows which have cones. Places left over stay black.
static void unroll_lamps(Lighting *lighting) {
    size_t points = 0, spots = lighting->point_count;
    for (size_t i = 0; i < lighting->lamps.count; i++) {
        bool spot = lighting->posed_lamps.items[i].type == LIGHT_SPOT;
        lighting->block.lamps[spot ? spots++ : points++] = lighting->lamps.items[i];
    }
}

static void cluster_lamps(Lighting *lighting, const Frame *frame) {
    light_clusters_build(&lighting->clusters, &frame->view, lighting->posed_lamps.items,
                         lighting->posed_lamps.count, frame->workers);
    const ClusterGrid *grid = &lighting->clusters.grid;
    LightsBlock *block = &lighting->block;
    block->tiles_per_pixel = 1 / (float)grid->tile_size;
    block->depth_bias = grid->depth_bias;
    block->slices_per_bit = grid->slices_per_bit;
    block->first_bits = grid->first_bits;
    block->columns = grid->columns;
}

void lighting_prepare(Lighting *lighting, Frame *frame, const char *shadow_defines,
                      const PosedLight *extra, size_t count) {
    const World *world = frame->world;
    assert(world->lights.count + count <= lighting->sun_count + lighting->point_count +
                                              lighting->spot_count +
                                              lighting->shadowed_lamps.count);
    lighting->shadow_defines = shadow_defines;
    lighting->block = (LightsBlock){0};
    lighting->posed_lamps.count = lighting->lamps.count = lighting->further_suns.count = 0;
    add_shadowed_lights(lighting, frame);
    for (size_t i = 0, suns = lighting->shadowed_suns.count; i < world->lights.count; i++) {
        PosedLight light;
        if (light_source(world, i)->shadows || !pose_light(&frame->pose, i, &light))
            continue;
        if (light.type == LIGHT_DIRECTIONAL)
            add_sun(lighting, &light, suns++);
        else
            add_lamp(lighting, light, &frame->view);
    }
    for (size_t i = 0; i < count; i++) {
        PosedLight light = extra[i];
        light.type = LIGHT_POINT;
        add_lamp(lighting, light, &frame->view);
    }
    if (lists_lamps(lighting))
        cluster_lamps(lighting, frame);
    else
        unroll_lamps(lighting);
}

void lighting_upload(Lighting *lighting) {
    if (lighting->lists) {
        ListStarts starts = light_lists_upload(lighting->lists, &lighting->clusters,
                                               lighting->lamps, lighting->further_suns);
        lighting->block.sun_list = starts.suns;
        lighting->block.all_lamps = starts.all_lamps;
    }
    gpu_stream_block(BLOCK_LIGHTS, lighting->buffer, &lighting->block, sizeof lighting->block);
}

// A lamp's position is measured from the eye, so it changes even if the lamp is still.
static void freeze_still_lights(const Lighting *lighting, Text *defines) {
    static const FrozenType sun = {
        "Sun", sizeof(Sun), {FROZEN(Sun, towards, 3), FROZEN(Sun, radiance, 3)}};
    static const FrozenType lamp = {"Lamp",
                                    sizeof(Lamp),
                                    {{.changing = "position"},
                                     FROZEN(Lamp, fading, 1),
                                     FROZEN(Lamp, radiance, 3),
                                     FROZEN(Lamp, cone, 4)}};
    const LightsBlock *block = &lighting->block;
    if (!lighting->suns_change)
        freeze_array(defines, "lights.suns", &sun, block->suns,
                     MIN(lighting->sun_count, MOST_UNROLLED_SUNS));
    if (!lighting->lamps_change && !lists_lamps(lighting))
        freeze_array(defines, "lights.lamps", &lamp, block->lamps,
                     lighting->point_count + lighting->spot_count);
    if (!lighting->shadowed_lamps_change &&
        lighting->shadowed_lamps.count <= MOST_UNROLLED_SHADOWED_LAMPS)
        freeze_array(defines, "lights.shadowed_lamps", &lamp, block->shadowed_lamps,
                     lighting->shadowed_lamps.count);
}

static void define_each(Text *defines, const char *kind, size_t first, size_t end) {
    text_append(defines, "#define EACH_%s(DO)", kind);
    for (size_t i = first; i < end; i++)
        text_append(defines, " DO(%zu)", i);
    text_append(defines, "\n");
}

void lighting_append_defines(const Lighting *lighting, Text *defines) {
    static const Lighting darkness = {0};
    lighting = lighting ? lighting : &darkness;
    freeze_still_lights(lighting, defines);
    ShadowedLights suns = lighting->shadowed_suns, lamps = lighting->shadowed_lamps;
    if (suns.count + lamps.count > 0)
        text_append(defines,
                    "#define SHADOWS\n#define SOFT_SUNS %u\n#define SHADOWED_LAMPS %zu\n"
                    "#define SOFT_LAMPS %u\n#define SHADOWED_SPOTS %u\n%s",
                    suns.soft, lamps.count, lamps.soft, lamps.spots, lighting->shadow_defines);
    bool listed = lists_lamps(lighting);
    size_t points = listed ? 0 : lighting->point_count, spots = listed ? 0 : lighting->spot_count;
    define_each(defines, "SHADOWED_SUN", 0, suns.count);
    define_each(defines, "OTHER_SUN", suns.count, MIN(lighting->sun_count, MOST_UNROLLED_SUNS));
    define_each(defines, "SHADOWED_LAMP", 0, lamps.count);
    define_each(defines, "POINT", 0, points);
    define_each(defines, "SPOT", points, points + spots);
    if (lighting->lists)
        light_lists_append_defines(lighting->lists, defines);
    define_if(defines, listed, "LISTED_LAMPS");
    define_if(defines, lists_suns(lighting), "LISTED_SUNS");
}
