#include "render/color_chain.h"

#include "render/pass_recipe.h"
#include "render/scene_depth.h"
#include "render/screen_pass.h"
#include "render/user_uniforms.h"

typedef struct {
    ColorChain *chain;
    Frame *frame;
    const ChainRequest *request;
    const Target *latest;
} Progress;

static bool holds_bytes(const Target *light) {
    return light->shape.format == GL_SRGB8_ALPHA8 && !light->shape.multisampled;
}

static Target *next_picture(const Progress *progress) {
    Target *pictures = progress->chain->pictures;
    return &pictures[progress->latest == pictures];
}

static bool draw_next_picture(Progress *progress, GLenum format, const char *name) {
    Target *next = next_picture(progress);
    const Target *source = progress->latest;
    TargetShape shape = {source->shape.width, source->shape.height, format, .filter = GL_LINEAR};
    progress->latest = next;
    // Made first, so that the target, which the effects share, is not named after one of them.
    return target_bind(next, shape, "picture", progress->frame) &&
           screen_pass_draw(progress->frame, next, shape, name, source);
}

// The driver encodes the result if nothing is to be done with it afterwards.
static bool draw_first(Progress *progress, Steps steps, bool is_last) {
    const ChainRequest *request = progress->request;
    const Target *light = request->light;
    bool encodes = steps.count > 0 || !is_last;
    bool reads_bytes = holds_bytes(light) && GLAD_GL_EXT_texture_sRGB_decode;
    if (reads_bytes) {
        target_read(light, SLOT_SOURCE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    }
    PassRecipe recipe = {.frame = progress->frame};
    define_if(&recipe.defines, light->shape.multisampled, "MULTISAMPLED");
    define_if(&recipe.defines, light->shape.format == GL_RGBA16F, "UNBOUNDED");
    define_if(&recipe.defines, encodes && !reads_bytes, "ENCODES");
    GLenum format = recipe_define_alpha(&recipe, is_last);
    define_if(&recipe.defines, request->bloom, "BLOOM");
    recipe_define_steps(&recipe, "LIGHT_STEPS",
                        (Steps){request->tonemaps->items, request->tonemaps->count});
    recipe_define_steps(&recipe, "COLOR_STEPS", steps);
    GLuint program = recipe_use(&recipe, "effects/finish.frag", NULL);
    if (request->bloom)
        uniform_vec2(program, "second_extent", request->bloom->halo_extent);
    return draw_next_picture(progress, encodes ? format : GL_SRGB8_ALPHA8, "light to colours");
}

// Binds the mean of each square as the second source.
static bool draw_squares(Progress *progress, float size, vec2s *extent) {
    Frame *frame = progress->frame;
    TargetShape shape = progress->latest->shape;
    int side = MAX((int)lroundf(size * (float)shape.height), 1);
    *extent = reduced_extent(shape, side);
    shape = shape_reduced(shape, side);
    shape.format = GL_RGBA8;
    shape.filter = GL_NEAREST;
    uniform_float(screen_pass_program(frame, "effects/squares.frag", NULL), "side", (float)side);
    bool drawn =
        screen_pass_draw(frame, &progress->chain->squares, shape, "squares", progress->latest);
    target_read(&progress->chain->squares, SLOT_SECOND_SOURCE);
    return drawn;
}

static bool prepare_filter(Progress *progress, const Effect *filter, vec2s *second_extent) {
    if (filter->type == EFFECT_BLUR)
        return blur_draw(&progress->chain->blur, progress->frame, progress->latest,
                         filter->radius * (float)progress->latest->shape.height, second_extent);
    if (filter->type == EFFECT_PIXELATE)
        return draw_squares(progress, filter->size, second_extent);
    return !filter->custom.shader || !filter->custom.shader->uses_depth ||
           scene_depth_bind(progress->frame);
}

// Takes the effects up to the next filter from the front of `rest`.
static Steps take_steps(Steps *rest) {
    Steps steps = {rest->items, 0};
    while (steps.count < rest->count && !effect_is_filter(rest->items[steps.count].type))
        steps.count++;
    *rest = (Steps){rest->items + steps.count, rest->count - steps.count};
    return steps;
}

// The first pass draws every pixel as it is, and lets the depth test pass only on edges, so that
// the costly second one runs nowhere else. Both go on to the steps at the front of `rest`.
static bool draw_fxaa(Progress *progress, Steps *rest) {
    static const struct {
        const char *name, *define;
        GLenum depth_test;
    } passes[] = {{"find edges", "MARKS_EDGES", GL_ALWAYS}, {"fxaa", "SMOOTHS_EDGES", GL_GEQUAL}};
    Steps steps = take_steps(rest);
    const Target *source = progress->latest;
    Target *smoothed = &progress->chain->smoothed;
    progress->latest = smoothed;
    bool drawn = true;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        PassRecipe recipe = {.frame = progress->frame};
        define_if(&recipe.defines, true, passes[i].define);
        recipe_define_steps(&recipe, "COLOR_STEPS", steps);
        GLenum format = recipe_define_alpha(&recipe, rest->count == 0);
        TargetShape shape = {source->shape.width, source->shape.height, format, GL_LINEAR,
                             .has_depth = true};
        recipe_use(&recipe, "effects/filter.frag", NULL);
        glDepthFunc(passes[i].depth_test);
        drawn = drawn && screen_pass_draw(progress->frame, smoothed, shape, passes[i].name, source);
    }
    return drawn;
}

static const char *filter_name(const Effect *filter) {
    const UserShader *user = filter->custom.shader;
    return user ? path_file_name(user->files.items->path) : effect_name(filter->type);
}

// Draws the filter at the front of `rest`, and the steps after it.
static bool draw_filter(Progress *progress, Steps *rest) {
    const Effect *filter = rest->items;
    *rest = (Steps){rest->items + 1, rest->count - 1};
    vec2s second_extent = VEC2(1, 1);
    if (!prepare_filter(progress, filter, &second_extent))
        return false;
    const UserShader *user = filter->custom.shader;
    PassRecipe recipe = {.frame = progress->frame};
    recipe_define_steps(&recipe, "FILTER", (Steps){filter, 1});
    recipe_define_steps(&recipe, "COLOR_STEPS", take_steps(rest));
    GLenum format = recipe_define_alpha(&recipe, rest->count == 0);
    if (user) {
        define_if(&recipe.defines, user->entry_lines[ENTRY_MAIN_IMAGE], "SHADERTOY");
        user_uniforms_append_defines(&filter->custom, &recipe.defines);
    }
    GLuint program = recipe_use(&recipe, user ? "user/effect.frag" : "effects/filter.frag", user);
    if (!program)
        return false;
    uniform_vec2(program, "second_extent", second_extent);
    if (user)
        user_uniforms_set(&filter->custom, program, progress->frame, SLOT_MATERIAL, true);
    return draw_next_picture(progress, format, filter_name(filter));
}

GLuint color_chain_draw(ColorChain *chain, Frame *frame, const ChainRequest *request) {
    Steps rest = {request->colors->items, request->colors->count};
    bool smooths = frame->world->scene->quality->antialias == ANTIALIAS_FXAA;
    bool has_steps = smooths || rest.count > 0;
    if (holds_bytes(request->light) && !has_steps)
        return request->light->framebuffer;
    pass_begin(frame->passes, has_steps || request->tonemaps->count > 0 ? "effects" : "resolve");
    Progress progress = {chain, frame, request, request->light};
    Steps first = smooths ? (Steps){0} : take_steps(&rest);
    bool drawn = draw_first(&progress, first, !smooths && rest.count == 0) &&
                 (!smooths || draw_fxaa(&progress, &rest));
    while (drawn && rest.count > 0)
        drawn = draw_filter(&progress, &rest);
    pass_end(frame->passes);
    return drawn ? progress.latest->framebuffer : 0;
}

void color_chain_free(ColorChain *chain) {
    for (size_t i = 0; i < COUNT_OF(chain->pictures); i++)
        target_free(&chain->pictures[i]);
    target_free(&chain->squares);
    target_free(&chain->smoothed);
    blur_free(&chain->blur);
}
