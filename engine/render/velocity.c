#include "render/velocity.h"

#include "render/deformer.h"
#include "render/screen_pass.h"

enum { PLACES_PER_DRAW = 64 }; // as in shaders/effects/velocity_objects.vert
enum { TILES_PER_STREAK = 4 }; // so the longest reaches two tiles each way

#define LONGEST_STREAK 0.1f // as a share of the picture's height
#define NO_OBJECT 6e4f

bool velocity_prepare(Velocity *velocity, const Frame *frame, const Stage *stage, double shutter) {
    movement_find(&velocity->movement, &frame->pose, &frame->view, &stage->draw_list, shutter);
    return velocity->movement.camera_moves || velocity->movement.runs.count > 0 ||
           frame->view.rehearses;
}

// For shaders/effects/velocity.glsl.
static GLuint use_program(Frame *frame, ProgramRecipe recipe, const View *earlier) {
    GLuint program = gpu_use_program(frame->gpu, recipe, frame->diagnostics);
    uniform_vec3(program, "earlier_eye", offset_between(frame->view.eye, earlier->eye));
    uniform_mat3(
        program, "earlier_axes",
        (mat3s){.col = {glms_vec3_divs(earlier->right, earlier->half_extent.x),
                        glms_vec3_divs(earlier->up, earlier->half_extent.y), earlier->forward}});
    return program;
}

static bool draw_objects(Velocity *velocity, Frame *frame, const Stage *stage,
                         const char *defines) {
    const Movement *movement = &velocity->movement;
    TargetShape shape = {frame->view.width, frame->view.height, GL_RG16F, .filter = GL_NEAREST};
    if (!target_bind(&velocity->of_objects, shape, "velocity of objects", frame))
        return false;
    glClearBufferfv(GL_COLOR, 0, (float[4]){NO_OBJECT});
    Text own = {0};
    const EarlierPlace *places = movement->places.items;
    FOR_EACH (run, movement->runs) {
        Batch part = stage->draw_list.batches.items[run->batch];
        own.count = 0;
        text_append(&own, "%s", defines);
        deformer_append_defines(frame->world->looks.items[part.look].mesh, &own);
        ProgramRecipe recipe = {"effects/velocity_objects.vert", "effects/velocity_objects.frag",
                                own.items};
        GLuint program = use_program(frame, recipe, &movement->earlier_view);
        for (uint32_t done = 0; done < run->instance_count; done += part.instance_count) {
            part.first_instance = run->first_instance + done;
            part.instance_count = MIN(run->instance_count - done, PLACES_PER_DRAW);
            uniform_vec4_array(program, "earlier_rows", places->rows,
                               3 * (size_t)part.instance_count);
            mesh_pass_draw_bare(stage->props->meshes, frame, &part);
            places += part.instance_count;
        }
    }
    ARRAY_FREE(own);
    frame_reset_state(frame);
    return true;
}

// Each texel takes the fastest of a square that starts at `stride` times its place, plus `start`.
static bool draw_fastest(Frame *frame, Target *target, const Target *source, int stride, int start,
                         int side) {
    GLuint program = screen_pass_program(frame, "effects/velocity_fastest.frag", NULL);
    glUniform3i(glGetUniformLocation(program, "square"), stride, start, side);
    TargetShape shape = shape_reduced(source->shape, stride);
    shape.filter = GL_NEAREST;
    return screen_pass_draw(frame, target, shape, "fastest velocity", source);
}

bool velocity_draw(Velocity *velocity, Frame *frame, const Stage *stage, int block) {
    TargetShape shape = shape_reduced(frame->target->shape, block);
    shape.format = GL_RG16F;
    shape.filter = GL_NEAREST;
    float longest = LONGEST_STREAK * (float)shape.height;
    int tile = (int)ceilf(longest / TILES_PER_STREAK);
    // Once there have been any, so that no new shader is needed when they stop.
    bool has_objects = velocity->movement.runs.count > 0 || velocity->of_objects.color;
    Text defines = {0};
    text_append(&defines, "#define BLOCK %d\n", block);
    define_floats(&defines, "NO_OBJECT", &(float){NO_OBJECT}, 1);
    define_if(&defines, frame->view.orthographic, "ORTHOGRAPHIC");
    define_if(&defines, has_objects, "OBJECTS");
    bool drawn = !has_objects || draw_objects(velocity, frame, stage, defines.items);
    ProgramRecipe recipe = {"fullscreen.vert", "effects/velocity.frag", defines.items};
    uniform_float(use_program(frame, recipe, &velocity->movement.earlier_view), "longest", longest);
    ARRAY_FREE(defines);
    drawn = drawn &&
            screen_pass_draw(frame, &velocity->of_texels, shape, "velocity",
                             has_objects ? &velocity->of_objects : NULL) &&
            draw_fastest(frame, &velocity->of_tiles, &velocity->of_texels, tile, 0, tile) &&
            draw_fastest(frame, &velocity->nearby, &velocity->of_tiles, 1, -TILES_PER_STREAK / 2,
                         TILES_PER_STREAK + 1);
    target_read(&velocity->of_texels, SLOT_SECOND_SOURCE);
    target_read(&velocity->nearby, SLOT_THIRD_SOURCE);
    velocity->tile = tile;
    return drawn;
}

void velocity_free(Velocity *velocity) {
    movement_free(&velocity->movement);
    target_free(&velocity->of_objects);
    target_free(&velocity->of_texels);
    target_free(&velocity->of_tiles);
    target_free(&velocity->nearby);
}
