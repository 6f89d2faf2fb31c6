#include "render/shadow_pass.h"

#include "gpu/freezing.h"
#include "gpu/objects.h"
#include "gpu/program.h"
#include "render/lighting.h"
#include "view/shadow_views.h"
#include "world/rig.h"

enum { TILE_STEP = 256, SMALLEST_TILE = 512, LARGEST_TILE = 2048, LARGEST_ATLAS = 8192 };
// Beyond this many, each lamp gets tiles of half the size.
enum { MOST_FINE_FACES = 2 * CUBE_FACES };

static const float LONG_LENS = 45; // degrees of view

// These three are laid out as in shaders/lib/shadow.glsl.
typedef struct {
    vec3s focus;
    float rest;
    vec3s lead;
    float first_level, coarsest, last_level, focus_depth, depth_per_metre, spread;
    vec4s cascades[MOST_CASCADES];
} SunShadow;

typedef struct {
    vec4s axes[3], tiles;
    float focal_length, near, spread;
} LampShadow;

typedef struct {
    SunShadow suns[MOST_SHADOWED_SUNS];
    LampShadow lamps[MOST_SHADOWED_LAMPS];
} ShadowsBlock;

typedef struct {
    size_t index; // in the world's lights
    const Light *light;
    TileShape shape;
    int tile_count;
    ShadowTile tiles[MOST_CASCADES];
    bool on;
    PosedLight posed;
    Cascades cascades; // of a sun
} ShadowedLight;

struct ShadowPass {
    ShadowCasters casters;
    ARRAY(ShadowedLight) lights;
    int face_count;    // of all the lamps
    int wanted_size;   // of a tile, when they were laid out
    int width, height; // that they take up
    Text defines;      // that say where they are
    ShadowAtlas atlas;
    TerrainPass *terrain;
    GLuint buffer;
};

static bool is_sun(const ShadowedLight *shadowed) {
    return shadowed->light->type == LIGHT_DIRECTIONAL;
}

ShadowPass *shadow_pass_create(Drawables *drawables) {
    const World *world = drawables->world;
    ShadowPass pass = {0};
    for (size_t i = 0; i < world->lights.count; i++)
        if (light_source(world, i)->shadows)
            ARRAY_PUSH(pass.lights, (ShadowedLight){.index = i, .light = light_source(world, i)});
    if (pass.lights.count == 0)
        return NULL;
    pass.casters = shadow_casters_find(drawables);
    int cascade_count = cascades_needed(box_union(
        pass.casters.bounds, drawables->bvh.unbounded.count ? world->bounds : pass.casters.bounds));
    FOR_EACH (shadowed, pass.lights) {
        shadowed->shape.soft = light_has_soft_shadows(shadowed->light);
        shadowed->tile_count = is_sun(shadowed) ? cascade_count : lamp_face_count(shadowed->light);
        pass.face_count += is_sun(shadowed) ? 0 : shadowed->tile_count;
    }
    pass.terrain = terrain_pass_create();
    pass.buffer = gpu_new_buffer(GL_UNIFORM_BUFFER, "shadows");
    ShadowPass *copy = NEW(ShadowPass, 1);
    *copy = pass;
    return copy;
}

static void free_tiles(ShadowPass *pass) {
    FOR_EACH (shadowed, pass->lights)
        for (int i = 0; i < shadowed->tile_count; i++)
            shadow_tile_free(&shadowed->tiles[i]);
}

void shadow_pass_destroy(ShadowPass *pass) {
    if (!pass)
        return;
    free_tiles(pass);
    ARRAY_FREE(pass->lights);
    ARRAY_FREE(pass->defines);
    shadow_casters_free(&pass->casters);
    shadow_atlas_free(&pass->atlas);
    terrain_pass_destroy(pass->terrain);
    glDeleteBuffers(1, &pass->buffer);
    free(pass);
}

static int columns_of(const ShadowedLight *shadowed) {
    return shadowed->tile_count < 4 ? shadowed->tile_count : (shadowed->tile_count + 1) / 2;
}

// A long lens enlarges a sun's texels. Finer ones are affordable if they are seldom drawn.
static int halves_of_tile(const ShadowPass *pass, const ShadowedLight *shadowed) {
    if (!is_sun(shadowed))
        return pass->face_count <= MOST_FINE_FACES ? 2 : 1;
    const World *world = pass->casters.drawables->world;
    bool long_lens = false;
    FOR_EACH (rig, world->rigs)
        long_lens |= rig->camera->fov <= LONG_LENS;
    vec3s direction;
    return long_lens && sun_keeps_direction(world, shadowed->index, &direction) ? 3 : 2;
}

// Each light's tiles make a block, and blocks stand side by side on shelves.
static void lay_out(ShadowPass *pass, int size, int widest) {
    int x = 0, y = 0;
    pass->width = pass->height = 0;
    FOR_EACH (shadowed, pass->lights) {
        int side = size * halves_of_tile(pass, shadowed) / 2;
        int columns = columns_of(shadowed);
        if (x + columns * side > widest)
            x = 0, y = pass->height;
        shadowed->shape.size = side;
        for (int i = 0; i < shadowed->tile_count; i++) {
            TilePlace place = {x + i % columns * side, y + i / columns * side, side};
            shadowed->tiles[i].place = place;
            pass->width = MAX(pass->width, place.x + side);
            pass->height = MAX(pass->height, place.y + side);
        }
        x += columns * side;
    }
}

static vec4s describe_tiles(const ShadowedLight *shadowed) {
    TilePlace first = shadowed->tiles[0].place;
    float half = 0.5f * (float)first.size;
    return VEC4((float)first.x + half, (float)first.y + half, first.size, columns_of(shadowed));
}

// Defines nothing if there are none of these lights, or more than `most`.
static void define_tiles(ShadowPass *pass, const char *name, bool of_suns, int most) {
    Text list = {0};
    int count = 0;
    FOR_EACH (shadowed, pass->lights)
        if (is_sun(shadowed) == of_suns) {
            vec4s tiles = describe_tiles(shadowed);
            text_append(&list, "%s", count++ ? ", " : "");
            append_floats(&list, tiles.raw, 4);
        }
    if (count > 0 && count <= most)
        text_append(&pass->defines, "#define %s vec4[](%s)\n", name, list.items);
    ARRAY_FREE(list);
}

// Tiles grow with the picture, so that a texel stays about as large as a pixel or two.
static void fit_to_picture(ShadowPass *pass, const Frame *frame) {
    int rows = MAX(frame->view.height, frame->view.width * 9 / 16);
    int size = MIN(MAX((rows * 7 / 5 / TILE_STEP + 1) * TILE_STEP, SMALLEST_TILE), LARGEST_TILE);
    if (size == pass->wanted_size)
        return;
    pass->wanted_size = size;
    free_tiles(pass);
    int limit = MIN(frame->gpu->largest_texture, LARGEST_ATLAS);
    do {
        lay_out(pass, size, limit);
        size -= TILE_STEP;
    } while (MAX(pass->width, pass->height) > limit && size > 0);
}

// A sun's softness is the angle of its radius, and a lamp's is its radius.
static float spread_in(const View *view, float softness) {
    float reach = view->orthographic ? tanf(glm_rad(smaller(softness, 45))) * view->far
                                     : softness / view->near;
    return reach * view_pixels_at_one_metre(view);
}

static void use_tile(ShadowPass *pass, ShadowedLight *shadowed, int index, const View *view,
                     Frame *frame) {
    ShadowTile *tile = &shadowed->tiles[index];
    tile->spread = shadowed->shape.soft ? spread_in(view, shadowed->posed.shadow_softness) : -1;
    shadow_tile_prepare(tile, view, &pass->casters, frame);
}

static void prepare_sun(ShadowPass *pass, ShadowedLight *sun, Frame *frame) {
    vec3s direction;
    CascadeRequest request = {
        .direction = sun->posed.direction,
        .turns = !sun_keeps_direction(frame->world, sun->index, &direction),
        .tile = sun->shape,
        .most_cascades = sun->tile_count,
        .casters = shadow_casters_bounds(&pass->casters, &frame->pose),
    };
    Cascades *cascades = &sun->cascades;
    *cascades = cascades_fit(&request, &frame->view, &frame->pose, &pass->casters.drawables->bvh);
    for (int level = cascades->coarsest; level <= cascades->finest; level++)
        use_tile(pass, sun, level, &cascades->views[level], frame);
    sun->on = cascades->finest >= cascades->coarsest;
}

static void prepare_lamp(ShadowPass *pass, ShadowedLight *lamp, Frame *frame) {
    for (int face = 0; face < lamp->tile_count; face++) {
        View view = lamp_face_view(&lamp->posed, face, lamp->tile_count, lamp->shape, &frame->view);
        use_tile(pass, lamp, face, &view, frame);
    }
}

static LampShadow describe_lamp(const ShadowedLight *lamp) {
    if (!lamp->on) // it is still looked up, and must give a number
        return (LampShadow){.focal_length = 1, .near = 1};
    const ShadowTile *first = &lamp->tiles[0];
    mat3s axes = lamp_axes(&lamp->posed, lamp->tile_count);
    return (LampShadow){
        .axes = {glms_vec4(axes.col[0], 0), glms_vec4(axes.col[1], 0), glms_vec4(axes.col[2], 0)},
        .tiles = describe_tiles(lamp),
        .focal_length = view_pixels_at_one_metre(&first->view),
        .near = first->view.near,
        .spread = first->spread,
    };
}

static void freeze_still_lamps(ShadowPass *pass, const World *world) {
    static const FrozenType type = {"LampShadow",
                                    sizeof(LampShadow),
                                    {FROZEN(LampShadow, axes, 12), FROZEN(LampShadow, tiles, 4),
                                     FROZEN(LampShadow, focal_length, 1),
                                     FROZEN(LampShadow, near, 1), FROZEN(LampShadow, spread, 1)}};
    LampShadow lamps[MOST_UNROLLED_SHADOWED_LAMPS];
    size_t count = 0;
    FOR_EACH (shadowed, pass->lights) {
        if (is_sun(shadowed))
            continue;
        if (count == COUNT_OF(lamps) || !light_is_still(world, shadowed->index))
            return;
        lamps[count++] = describe_lamp(shadowed);
    }
    freeze_array(&pass->defines, "shadows.lamps", &type, lamps, count);
}

static void write_defines(ShadowPass *pass, const Frame *frame) {
    pass->defines.count = 0;
    vec2s texel = VEC2(1 / (float)pass->width, 1 / (float)pass->height);
    define_floats(&pass->defines, "SHADOW_TEXEL", texel.raw, 2);
    define_tiles(pass, "SUN_TILES", true, MOST_SHADOWED_SUNS);
    define_tiles(pass, "LAMP_TILES", false, MOST_UNROLLED_SHADOWED_LAMPS);
    if (frame_may_freeze(frame))
        freeze_still_lamps(pass, frame->world);
}

void shadow_pass_prepare(ShadowPass *pass, Frame *frame) {
    if (!pass)
        return;
    fit_to_picture(pass, frame);
    FOR_EACH (shadowed, pass->lights) {
        for (int i = 0; i < shadowed->tile_count; i++)
            shadowed->tiles[i].in_use = false;
        shadowed->on = pose_light(&frame->pose, shadowed->index, &shadowed->posed);
        if (shadowed->on)
            (is_sun(shadowed) ? prepare_sun : prepare_lamp)(pass, shadowed, frame);
    }
    write_defines(pass, frame);
}

void shadow_pass_draw(ShadowPass *pass, Frame *frame, MeshPass *meshes, Surfaces *surfaces,
                      GLuint frame_block) {
    if (!pass)
        return;
    ShadowAtlas *atlas = &pass->atlas;
    if ((atlas->width != pass->width || atlas->height != pass->height) &&
        !shadow_atlas_resize(atlas, pass->width, pass->height, frame)) {
        pass->wanted_size = 0; // so that no tile counts on what the atlas held
        return;
    }
    CasterPasses passes = {meshes, pass->terrain, surfaces, frame_block};
    surfaces_start_frame(surfaces, frame, NULL);
    pass_begin(frame->passes, "shadows");
    FOR_EACH (shadowed, pass->lights) {
        static const char *const kinds[] = {"directional light", "point light", "spot light"};
        const Light *light = shadowed->light;
        gpu_push_group(light->node.name ? light->node.name : kinds[light->type]);
        for (int i = 0; i < shadowed->tile_count; i++)
            if (shadowed->tiles[i].in_use)
                shadow_tile_draw(&shadowed->tiles[i], atlas, &pass->casters, &passes, frame);
        gpu_pop_group();
    }
    pass_end(frame->passes);
}

static float along(vec3s axis, dvec3 from, dvec3 to) {
    return (float)dvec3_along(dvec3_sub(to, from), axis);
}

static SunShadow describe_sun(const ShadowedLight *sun, dvec3 eye) {
    const float depth_rounding = 3e-7f;
    const Cascades *cascades = &sun->cascades;
    const ShadowTile *first = &sun->tiles[cascades->coarsest];
    const View *view = &first->view;
    float rest = 1 - glms_vec3_norm2(cascades->lead);
    SunShadow described = {
        .focus = offset_between(eye, cascades->focus),
        .rest = rest,
        .lead = cascades->lead,
        .first_level = logf(cascades->radius * rest) / logf(CASCADE_RATIO),
        .coarsest = (float)cascades->coarsest,
        .last_level = cascades->last_level,
        .focus_depth =
            1 - along(view->forward, view->eye, cascades->focus) / view->far + depth_rounding,
        .depth_per_metre = 1 / view->far,
        .spread = first->spread / view_pixels_at_one_metre(view),
    };
    for (int level = cascades->coarsest; level <= cascades->finest; level++) {
        view = &sun->tiles[level].view;
        vec4s metres = VEC4(along(view->right, view->eye, cascades->focus),
                            along(view->up, view->eye, cascades->focus), 1, 0);
        described.cascades[level] = glms_vec4_scale(metres, view_pixels_at_one_metre(view));
    }
    return described;
}

const char *shadow_pass_defines(const ShadowPass *pass) {
    return pass ? pass->defines.items : "";
}

void shadow_pass_upload(const ShadowPass *pass, const View *view) {
    if (!pass)
        return;
    ShadowsBlock block = {0};
    size_t suns = 0, lamps = 0;
    FOR_EACH (shadowed, pass->lights) {
        if (is_sun(shadowed))
            block.suns[suns++] = shadowed->on ? describe_sun(shadowed, view->eye) : (SunShadow){0};
        else
            block.lamps[lamps++] = describe_lamp(shadowed);
    }
    gpu_stream_block(BLOCK_SHADOWS, pass->buffer, &block, sizeof block);
    shadow_atlas_bind(&pass->atlas);
}
