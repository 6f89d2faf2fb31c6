// Each run of particles is one draw with no attributes, the oldest first. That order never changes,
// so blended particles never swap places.
#include "render/particle_pass.h"

#include "gpu/objects.h"
#include "gpu/program.h"
#include "render/scene_depth.h"
#include "render/sprites.h"
#include "view/screen.h"

enum {
    GUST_PERIOD = 64, // lives, after which the turbulence of emitter.glsl repeats
};

// Laid out as the Emitter block in shaders/particles/emitter.glsl.
typedef struct {
    vec3s half_extent;
    float spread;
    vec3s velocity;
    float drag;
    vec3s wind;
    float gravity;
    Range life;
    float youngest, interval;
    float turbulence, swirl, gust_phase, variety;
    float tumble, streak, softness, near_fade;
    float path_start, path_rate;
    uint32_t key, count;
    vec4s last_stage;
    vec4s near_light, towards_near_light;
    vec4s colors[MOST_STAGES], curves[MOST_STAGES];
    struct {
        vec4s rows[3];
        float scale, jump, padding[2];
    } path[PATH_STEPS + 1];
} EmitterBlock;

typedef struct {
    const Emission *emission;
    float distance;
    Turn turn;
} Seen;

struct ParticlePass {
    const Lighting *lighting;
    const Emissions *emissions;
    ARRAY(Seen) seen; // from far to near
    size_t drawn_count;
    float largest_point;
    GLuint vertex_array, buffer;
};

// Gives puffs and flames their ragged shapes.
static const Texture billows = {
    .type = TEXTURE_NOISE,
    .filter = FILTER_LINEAR,
    .colors = {(const vec3s[]){{{0, 0, 0}}, {{1, 1, 1}}}, 2},
    .count = {{4, 4}},
    .resolution = 128,
    .octaves = 4,
    .gain = 0.55f,
};

ParticlePass *particle_pass_create(const Lighting *lighting) {
    ParticlePass *pass = NEW(ParticlePass, 1);
    *pass = (ParticlePass){.lighting = lighting};
    pass->largest_point = sprites_largest_point();
    pass->vertex_array = gpu_new_vertex_array("particles");
    pass->buffer = gpu_new_buffer(GL_UNIFORM_BUFFER, "emitter");
    return pass;
}

void particle_pass_destroy(ParticlePass *pass) {
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteBuffers(1, &pass->buffer);
    ARRAY_FREE(pass->seen);
    free(pass);
}

static Box bounds_from_eye(const Emission *emission, const View *view) {
    vec3s origin = offset_between(view->eye, emission->source.origin);
    return (Box){glms_vec3_add(emission->bounds.min, origin),
                 glms_vec3_add(emission->bounds.max, origin)};
}

static bool is_seen(const Emission *emission, const View *view) {
    Box box = bounds_from_eye(emission, view);
    float farthest = glms_vec3_norm(box_center(box)) + glms_vec3_norm(box_half_size(box));
    float margin = SPRITE_MARGIN / view_pixels_per_metre(view, farthest);
    box = box_around(box_center(box), glms_vec3_adds(box_half_size(box), margin));
    return emission->diameter > 0 && emission->style.opacity > 0 &&
           (view->reference || view->rehearses || view_sees_box(view, box));
}

// Of emitters in one place those that shine come last, so that smoke does not dull its own fire.
static int compare_seen(const void *first, const void *second) {
    const Seen *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance > b->distance ? -1 : 1;
    if (a->emission->style.shading != b->emission->style.shading)
        return a->emission->style.shading == PARTICLES_LIT ? -1 : 1;
    return (a->emission > b->emission) - (a->emission < b->emission);
}

void particle_pass_prepare(ParticlePass *pass, const Emissions *emissions, Turns *turns) {
    const View *view = turns->view;
    pass->emissions = emissions;
    pass->seen.count = pass->drawn_count = turns->emitters.count = 0;
    FOR_EACH (emission, emissions->runs) {
        vec3s origin = offset_between(view->eye, emission->source.origin);
        float distance = view_sorting_distance(view, origin) + emission->setback;
        if (is_seen(emission, view))
            ARRAY_PUSH(pass->seen, (Seen){.emission = emission, .distance = distance});
    }
    if (pass->seen.count > 0)
        qsort(pass->seen.items, pass->seen.count, sizeof(Seen), compare_seen);
    FOR_EACH (seen, pass->seen) {
        ARRAY_PUSH(turns->emitters, seen->distance);
        seen->turn = turn_of_emitter(turns, turns->emitters.count - 1);
    }
}

bool particle_pass_bind_depth(const ParticlePass *pass, Frame *frame) {
    const View *view = &frame->view;
    Box soft = EMPTY_BOX;
    FOR_EACH (seen, pass->seen)
        if (seen->emission->style.softness > 0)
            soft = box_union(soft, bounds_from_eye(seen->emission, view));
    if (box_is_empty(soft))
        return true;
    if (frame->depth_is_copied)
        return scene_depth_bind(frame);
    Screen screen = screen_of(view);
    Footprint print = screen_box_footprint(&screen, soft);
    const float margin = SPRITE_MARGIN + 1;
    return scene_depth_bind_part(frame,
                                 (PixelRect){(int)clamp(print.left - margin, 0, screen.width),
                                             (int)clamp(print.bottom - margin, 0, screen.height),
                                             (int)clamp(print.right + margin, 0, screen.width),
                                             (int)clamp(print.top + margin, 0, screen.height)});
}

// Raised a little, so that one which stands on the water counts as above it.
static float emitter_height(const Emission *emission, dvec3 eye) {
    return (float)(emission->source.origin.y - eye.y) + 0.01f;
}

Range particle_pass_heights(const ParticlePass *pass, dvec3 eye) {
    Range heights = {INFINITY, -INFINITY};
    FOR_EACH (seen, pass->seen) {
        float height = emitter_height(seen->emission, eye);
        heights = (Range){smaller(heights.min, height), larger(heights.max, height)};
    }
    return heights;
}

void particle_pass_rewind(ParticlePass *pass) {
    pass->drawn_count = 0;
}

Turn particle_pass_next_turn(const ParticlePass *pass) {
    return pass->drawn_count < pass->seen.count ? pass->seen.items[pass->drawn_count].turn
                                                : NO_TURN;
}

static void fill_stages(EmitterBlock *block, const Particles *style) {
    block->last_stage = VEC4((float)style->sizes.count - 1, (float)style->opacities.count - 1,
                             (float)style->colors.count - 1, 0);
    vec3s tint = glms_vec3_scale(style->color, style->intensity);
    for (size_t i = 0; i < style->colors.count; i++)
        block->colors[i] = glms_vec4(glms_vec3_mul(style->colors.items[i], tint), 0);
    for (size_t i = 0; i < style->sizes.count; i++)
        block->curves[i].x = style->sizes.items[i] * style->size / 2;
    for (size_t i = 0; i < style->opacities.count; i++)
        block->curves[i].y = style->opacities.items[i] * style->opacity;
}

static void fill_path(EmitterBlock *block, const PathPoint *points, size_t count, dvec3 eye) {
    for (size_t i = 0; i < count; i++) {
        const Transform *place = &points[i].transform;
        mat3s rows = glms_mat3_transpose(place->basis);
        vec3s origin = offset_between(eye, place->origin);
        for (int row = 0; row < 3; row++)
            block->path[i].rows[row] = glms_vec4(rows.col[row], origin.raw[row]);
        block->path[i].scale = basis_stretch(&place->basis);
        block->path[i].jump = points[i].jump;
    }
}

static void upload_emitter(const ParticlePass *pass, const Emission *emission, dvec3 eye) {
    const Particles *style = &emission->style;
    EmitterBlock block = {
        .half_extent = glms_vec3_scale(style->extent, 0.5f),
        .spread = style->spread,
        .velocity = style->velocity,
        .drag = style->drag,
        .wind = style->wind,
        .gravity = style->gravity,
        .life = style->life,
        .youngest = (float)emission->youngest,
        .interval = (float)fmin(1 / style->rate, style->life.max),
        .turbulence = style->turbulence,
        .swirl = glm_rad(style->swirl),
        .gust_phase = (float)fmod(emission->time / style->life.max, GUST_PERIOD),
        .variety = style->variety,
        .tumble = glm_rad(style->tumble),
        .streak = style->streak,
        .softness = style->softness,
        .near_fade = style->near_fade,
        .near_light = glms_vec4(emission->light.radiance, 0),
        .towards_near_light = glms_vec4(emission->light.towards, 0),
        .key = emission->key,
        .count = emission->count,
    };
    fill_stages(&block, style);
    if (emission->path == NO_INDEX) {
        fill_path(&block, &(PathPoint){.transform = emission->source}, 1, eye);
    } else {
        block.path_rate = (float)(1 / emission->path_step);
        block.path_start = (float)(emission->path_lead / emission->path_step);
        fill_path(&block, &pass->emissions->paths.items[emission->path], PATH_STEPS + 1, eye);
    }
    gpu_stream_block(BLOCK_EMITTER, pass->buffer, &block, sizeof block);
}

// A point costs a sixth of the vertices, but is an upright square of limited size.
static bool may_be_points(const Particles *style) {
    return style->streak == 0 && !style->texture;
}

static bool fits_points(const ParticlePass *pass, const Emission *emission, const View *view) {
    const Particles *style = &emission->style;
    Box box = bounds_from_eye(emission, view);
    float nearest = glms_vec3_dot(box_center(box), view->forward) -
                    glms_vec3_dot(box_half_size(box), glms_vec3_abs(view->forward));
    float pixels_per_metre = view_pixels_per_metre(view, larger(nearest, style->near_fade / 2));
    return may_be_points(style) &&
           larger(emission->diameter * pixels_per_metre, 2 * SPRITE_MARGIN) <= pass->largest_point;
}

static bool use_program(const ParticlePass *pass, Frame *frame, const Emission *emission,
                        bool as_points) {
    static const char *const shapes[] = {[SOURCE_BOX] = "BOX",
                                         [SOURCE_SPHERE] = "SPHERE",
                                         [SOURCE_DISK] = "DISK",
                                         [SOURCE_RING] = "RING"};
    static const char *const sprites[] = {
        [SPRITE_DISC] = "DISC", [SPRITE_PUFF] = "PUFF", [SPRITE_FLAME] = "FLAME"};
    const Particles *style = &emission->style;
    Text defines = {0};
    frame_append_defines(frame, &defines);
    lighting_append_defines(style->shading == PARTICLES_LIT ? pass->lighting : NULL, &defines);
    text_append(&defines, "#define FROM_%s\n#define AS_%s\n#define PATH_STEPS %d\n",
                shapes[style->shape], style->texture ? "PICTURE" : sprites[style->sprite],
                PATH_STEPS);
    define_if(&defines, as_points, "POINTS");
    define_if(&defines, frame->among_water, "AMONG_WATER");
    define_if(&defines, emission->path != NO_INDEX, "MOVES");
    define_if(&defines, style->swirl != 0, "SWIRLS");
    define_if(&defines, style->turbulence > 0, "WANDERS");
    define_if(&defines, style->streak > 0, "STREAKS");
    define_if(&defines, style->softness > 0, "SOFT");
    define_if(&defines, style->shading == PARTICLES_LIT, "SCATTERS");
    define_if(&defines, style->blend == MIX_ADD, "ADDITIVE");
    ProgramRecipe recipe = {"particles/particle.vert", "particles/particle.frag", defines.items};
    GLuint program = gpu_use_program(frame->gpu, recipe, frame->diagnostics);
    ARRAY_FREE(defines);
    if (program)
        uniform_float(program, "near_depth", frame->view.near);
    return program != 0;
}

static void bind_texture(Frame *frame, const Particles *style) {
    if (style->texture) {
        Texture picture = *style->texture; // clamped, or each edge would show a line of the other
        picture.wrap[0] = picture.wrap[1] = WRAP_CLAMP;
        textures_bind(frame, SLOT_MATERIAL, &picture, (TextureUse){0});
    } else if (style->sprite != SPRITE_DISC) {
        textures_bind(frame, SLOT_MATERIAL, &billows, (TextureUse){.is_data = true});
    }
}

static void draw_particles(ParticlePass *pass, Frame *frame, const Emission *emission,
                           uint32_t count, bool as_points) {
    const Particles *style = &emission->style;
    bind_texture(frame, style);
    if (!use_program(pass, frame, emission, as_points))
        return;
    upload_emitter(pass, emission, frame->view.eye);
    glBindVertexArray(pass->vertex_array);
    sprites_begin();
    size_t vertices = (size_t)count * (as_points ? 1 : QUAD_VERTICES);
    gpu_push_group(emission->name);
    glDrawArrays(as_points ? GL_POINTS : GL_TRIANGLES, 0, (GLsizei)vertices);
    gpu_pop_group();
    pass_count_draw(frame->passes, as_points ? 0 : vertices / 3, vertices);
    sprites_end(frame);
}

void particle_pass_draw_turn(ParticlePass *pass, Frame *frame) {
    const Emission *emission = pass->seen.items[pass->drawn_count++].emission;
    float height = emitter_height(emission, frame->view.eye);
    if (frame->among_water && (height < frame->slab.min || height >= frame->slab.max))
        return;
    bool as_points = fits_points(pass, emission, &frame->view);
    draw_particles(pass, frame, emission, emission->count, as_points);
    if (frame->view.rehearses && may_be_points(&emission->style))
        draw_particles(pass, frame, emission, 1, !as_points);
}
