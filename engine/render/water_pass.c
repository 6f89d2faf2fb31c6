// Levels cut the world into slabs. Slab i lies just over level i, and the last one under them all.
// Drawing slabs and levels towards the eye blends everything in order, however it crosses them.
#include "render/water_pass.h"

#include "gpu/freezing.h"
#include "gpu/objects.h"
#include "gpu/program.h"
#include "render/mirror.h"
#include "render/scene_depth.h"
#include "view/waves.h"

// The levels that fill most of the picture mirror the scene; any others mirror the sky.
enum { MOST_MIRRORS = 3 };

#define ENDLESS 1e30f

typedef enum { PART_BODY = 1, PART_SURFACE = 2 } Part;

// Laid out as the Water block in shaders/lib/water.glsl.
typedef struct {
    vec3s middle;
    float depth;
    vec2s half_axes[2], to_square[2];
    vec3s extinction;
    float slope;
    vec3s glow;
    float side;
    vec3s color;
    float holds_eye;
    vec2s slab, padding;
    WaveTrain trains[WAVE_TRAINS];
} WaterBlock;

struct WaterPass {
    Stage *stage;
    WaterSelection selection;
    Mirror mirrors[MOST_MIRRORS];
    const WaterLevel *mirrored[MOST_MIRRORS]; // may be NULL
    Range see_through;                        // the heights of emitters and transparent surfaces
    vec3s daylight;                           // that falls on level ground
    GLuint block;
};

WaterPass *water_pass_create(Stage *stage) {
    if (stage->props->drawables->world->waters.count == 0)
        return NULL;
    WaterPass *pass = NEW(WaterPass, 1);
    pass->stage = stage;
    pass->block = gpu_new_buffer(GL_UNIFORM_BUFFER, "water");
    return pass;
}

void water_pass_destroy(WaterPass *pass) {
    if (!pass)
        return;
    for (int i = 0; i < MOST_MIRRORS; i++)
        mirror_free(&pass->mirrors[i]);
    water_selection_free(&pass->selection);
    glDeleteBuffers(1, &pass->block);
    free(pass);
}

static void choose_mirrored_levels(WaterPass *pass) {
    memset(pass->mirrored, 0, sizeof pass->mirrored);
    FOR_EACH (level, pass->selection.levels) {
        bool wants_one = level->sights[0].now.reflection > 0 && rect_area(level->pixels) > 0;
        const WaterLevel *homeless = wants_one ? level : NULL;
        for (int i = 0; i < MOST_MIRRORS && homeless; i++) {
            const WaterLevel *holder = pass->mirrored[i];
            if (!holder || rect_area(homeless->pixels) > rect_area(holder->pixels)) {
                pass->mirrored[i] = homeless;
                homeless = holder;
            }
        }
    }
}

static vec3s daylight(Frame *frame) {
    vec3s sum = frame->surroundings.ambient;
    for (size_t i = 0; i < frame->world->lights.count; i++) {
        PosedLight sun;
        if (light_type(frame->world, i) == LIGHT_DIRECTIONAL && pose_light(&frame->pose, i, &sun))
            sum = glms_vec3_muladds(sun.radiance, larger(-sun.direction.y, 0), sum);
    }
    return sum;
}

static Range see_through_heights(const Stage *stage, const Frame *frame) {
    if (terrain_pass_has_transparent(stage->terrain))
        return (Range){-ENDLESS, ENDLESS};
    const DrawList *list = &stage->draw_list;
    Range heights = particle_pass_heights(stage->particles, frame->view.eye);
    for (size_t i = list->opaque_batch_count; i < list->batches.count; i++) {
        const Batch *batch = &list->batches.items[i];
        const Mesh *mesh = frame->world->looks.items[batch->look].mesh;
        for (size_t j = 0; j < batch->instance_count; j++) {
            vec4s row = list->instances.items[batch->first_instance + j].rows[1];
            float middle = glms_vec4_dot(row, glms_vec4(box_center(mesh->bounds), 1));
            float reach =
                smaller(glms_vec3_dot(glms_vec3_abs(glms_vec3(row)), box_half_size(mesh->bounds)),
                        glms_vec3_norm(glms_vec3(row)) * mesh->radius);
            heights = (Range){smaller(heights.min, middle - reach - 1e-3f),
                              larger(heights.max, middle + reach + 1e-3f)};
        }
    }
    return heights;
}

void water_pass_prepare(WaterPass *pass, Frame *frame) {
    if (!pass)
        return;
    water_select(&pass->selection, &frame->pose, &frame->view, pass->stage->occlusion);
    choose_mirrored_levels(pass);
    for (int i = 0; i < MOST_MIRRORS && pass->mirrored[i]; i++)
        mirror_prepare(&pass->mirrors[i], pass->stage, frame, pass->mirrored[i]);
    pass->see_through = see_through_heights(pass->stage, frame);
    pass->daylight = daylight(frame);
}

bool water_pass_draw_mirrors(WaterPass *pass, Frame *frame) {
    if (!pass || !pass->mirrored[0])
        return true;
    bool drawn = true;
    pass_begin(frame->passes, "mirrors");
    for (int i = 0; i < MOST_MIRRORS && pass->mirrored[i] && drawn; i++)
        drawn = mirror_draw(&pass->mirrors[i], frame, pass->mirrored[i]);
    pass_end(frame->passes);
    return drawn;
}

// Light of the water's own hue goes furthest, and the opposite hue a third as far.
static vec3s extinction(const Water *water) {
    float brightest = glms_vec3_max(water->color);
    vec3s hue = brightest > 0 ? glms_vec3_divs(water->color, brightest) : glms_vec3_one();
    return glms_vec3_divs(glms_vec3_muladds(hue, -2, VEC3(3, 3, 3)), water->clarity);
}

static void upload(const WaterPass *pass, const Frame *frame, const WaterSight *sight, Range slab) {
    const vec2s *axes = sight->half_axes;
    float area = glms_vec2_cross(axes[0], axes[1]);
    const View *view = &frame->view;
    WaterBlock block = {
        .middle = sight->middle,
        .depth = sight->depth,
        .half_axes = {axes[0], axes[1]},
        .to_square = {glms_vec2_divs(VEC2(axes[1].y, -axes[1].x), area),
                      glms_vec2_divs(VEC2(-axes[0].y, axes[0].x), area)},
        .extinction = extinction(&sight->now),
        .slope = waves_slope(&sight->now),
        .glow = glms_vec3_mul(sight->now.color, pass->daylight),
        .side = (view->orthographic ? view->forward.y : sight->middle.y) < 0 ? 1 : -1,
        .color = sight->now.color,
        .holds_eye = sight->holds_eye,
        .slab = VEC2(slab.min, slab.max),
    };
    waves_at(&sight->now, frame->pose.time, view->eye, block.trains);
    gpu_stream_block(BLOCK_WATER, pass->block, &block, sizeof block);
}

// Only a train's phase changes, so the rest can be frozen if every water has the same waves.
static void freeze_waves(const World *world, Text *defines) {
    static const FrozenType train = {
        "vec4", sizeof(WaveTrain), {FROZEN(WaveTrain, direction, 3), {.changing = "w"}}};
    const Water *first = world->waters.items[0].water;
    FOR_EACH (placed, world->waters)
        if (placed->water->wavelength != first->wavelength ||
            placed->water->heading != first->heading)
            return;
    WaveTrain trains[WAVE_TRAINS];
    waves_at(first, 0, (dvec3){0}, trains);
    freeze_array(defines, "water.trains", &train, trains, WAVE_TRAINS);
}

// The shader's first colour is added to what is there, times its second.
static GLuint use_program(WaterPass *pass, Frame *frame, const char *vertex, const char *fragment,
                          const char *own_defines) {
    Text defines = {0};
    frame_append_defines(frame, &defines);
    sky_append_defines(frame, &defines);
    lighting_append_defines(pass->stage->lighting, &defines);
    if (frame_may_freeze(frame))
        freeze_waves(frame->world, &defines);
    text_append(&defines, "#define RIPPLE_TRAINS %d\n#define PBR\n%s", RIPPLE_TRAINS, own_defines);
    ProgramRecipe recipe = {vertex, fragment, defines.items};
    GLuint program = gpu_use_program(frame->gpu, recipe, frame->diagnostics);
    ARRAY_FREE(defines);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    glDisable(GL_CULL_FACE);
    return program;
}

static void draw_level(WaterPass *pass, Frame *frame, const WaterLevel *level, unsigned parts) {
    const Mirror *mirror = NULL;
    for (int i = 0; i < MOST_MIRRORS; i++)
        mirror = pass->mirrored[i] == level ? &pass->mirrors[i] : mirror;
    Text defines = {0};
    define_if(&defines, parts & PART_BODY, "BODY");
    define_if(&defines, parts & PART_SURFACE, "SURFACE");
    define_if(&defines, mirror, "MIRROR");
    define_if(&defines, !level->from_above, "FROM_BELOW");
    GLuint program =
        use_program(pass, frame, "water/water.vert", "water/water.frag", defines.items);
    ARRAY_FREE(defines);
    if (mirror)
        mirror_bind(mirror, program);
    glDepthMask((parts & PART_SURFACE) != 0);
    // Glass that crosses the surface changes slab by whole pixels, so leave it a pixel's room.
    bool has_glass =
        pass->see_through.min <= level->height && level->height <= pass->see_through.max;
    (has_glass ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, 0);
    glBindVertexArray(frame->gpu->no_vertices);
    for (size_t i = 0; program && i < level->count; i++) {
        upload(pass, frame, &level->sights[i], (Range){0});
        target_limit(level->sights[i].pixels);
        gpu_push_group(level->sights[i].name);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        pass_count_draw(frame->passes, 2, 4);
        gpu_pop_group();
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_SCISSOR_TEST);
    frame_reset_state(frame);
}

static void draw_murk(WaterPass *pass, Frame *frame) {
    upload(pass, frame, pass->selection.around_eye, (Range){0});
    if (use_program(pass, frame, "fullscreen.vert", "water/murk.frag", "")) {
        glDisable(GL_DEPTH_TEST);
        pass_draw_fullscreen(frame->passes, frame->gpu);
    }
    frame_reset_state(frame);
}

static Range slab_heights(const WaterPass *pass, size_t slab) {
    const WaterLevel *levels = pass->selection.levels.items;
    return (Range){slab < pass->selection.levels.count ? levels[slab].height : -ENDLESS,
                   slab > 0 ? levels[slab - 1].height : ENDLESS};
}

static bool slab_is_occupied(const WaterPass *pass, size_t slab) {
    Range heights = slab_heights(pass, slab);
    return pass->see_through.min <= heights.max && pass->see_through.max >= heights.min;
}

// Fireworks are not cut into slabs, but all go with one of them.
static void draw_slab(WaterPass *pass, Frame *frame, size_t slab, bool with_fireworks) {
    const WaterSelection *selection = &pass->selection;
    if (!with_fireworks && !slab_is_occupied(pass, slab))
        return;
    const WaterLevel *over = &selection->levels.items[slab > 0 ? slab - 1 : 0];
    bool around_eye = selection->around_eye && selection->around_eye->middle.y == over->height;
    upload(pass, frame, around_eye ? selection->around_eye : over->sights,
           slab_heights(pass, slab));
    frame->among_water = true;
    frame->slab = slab_heights(pass, slab);
    stage_draw_blended(pass->stage, frame, with_fireworks);
    frame->among_water = false;
}

// What is transparent under the surface goes between the water's body and its surface.
static void draw_from_above(WaterPass *pass, Frame *frame, size_t index) {
    const WaterLevel *level = &pass->selection.levels.items[index];
    bool holds_any = slab_is_occupied(pass, index + 1);
    if (holds_any) {
        draw_level(pass, frame, level, PART_BODY);
        draw_slab(pass, frame, index + 1, false);
    }
    draw_level(pass, frame, level, holds_any ? PART_SURFACE : PART_BODY | PART_SURFACE);
    if (holds_any && frame->view.rehearses) // what it holds may be only an understudy
        draw_level(pass, frame, level, PART_BODY | PART_SURFACE);
}

void water_pass_draw_blended(WaterPass *pass, Stage *stage, Frame *frame) {
    if (!pass || pass->selection.levels.count == 0) {
        stage_draw_blended(stage, frame, true);
        return;
    }
    const WaterSelection *selection = &pass->selection;
    if (frame->passes->depth == 0) // not again for other views
        frame->passes->counters.objects_drawn += selection->sights.count;
    if (!frame->depth_is_copied && !scene_depth_bind_part(frame, selection->pixels))
        return;
    pass_begin(frame->passes, "water");
    size_t eye_slab = 0, count = selection->levels.count;
    for (; eye_slab < count && !selection->levels.items[eye_slab].from_above; eye_slab++) {
        draw_slab(pass, frame, eye_slab, eye_slab == 0 && selection->around_eye);
        draw_level(pass, frame, &selection->levels.items[eye_slab], PART_SURFACE);
    }
    for (size_t i = count; i > eye_slab; i--)
        draw_from_above(pass, frame, i - 1);
    if (selection->around_eye)
        draw_murk(pass, frame);
    pass_end(frame->passes);
    frame->depth_is_copied = false;
    draw_slab(pass, frame, eye_slab, !selection->around_eye);
}
