#include "render/pass_recipe.h"

#include "base/color.h"
#include "format/track.h"
#include "gpu/program.h"

static void append_setting(PassRecipe *recipe, const Effect *effect, float value) {
    if (frame_may_freeze(recipe->frame) && !effect->node.tracks) {
        append_floats(&recipe->defines, &value, 1);
        return;
    }
    int at = recipe->setting_count++;
    recipe->settings[at] = value;
    text_append(&recipe->defines, "settings[%d].%c", at / 4, "xyzw"[at % 4]);
}

// Appends "(sepia(color), settings[0].x)": the call with each key as an argument, and the strength.
static void append_call(PassRecipe *recipe, const Effect *effect) {
    EffectSetting settings[MOST_EFFECT_SETTINGS];
    size_t count = effect_settings(effect, settings);
    text_append(&recipe->defines, "(%s(color", effect_name(effect->type));
    for (size_t i = 1; i <= count; i++) {
        EffectSetting setting = settings[i % count];
        bool is_color = setting.count == 3;
        text_append(&recipe->defines, "%s, %s", i == count ? ")" : "", is_color ? "vec3(" : "");
        for (int part = 0; part < setting.count; part++) {
            text_append(&recipe->defines, "%s", part ? ", " : "");
            append_setting(recipe, effect,
                           is_color ? linear_to_srgb(setting.values[part]) : *setting.values);
        }
        text_append(&recipe->defines, "%s", is_color ? ")" : "");
    }
    text_append(&recipe->defines, ")");
}

void recipe_define_steps(PassRecipe *recipe, const char *macro, Steps steps) {
    if (steps.count == 0)
        return;
    text_append(&recipe->defines, "#define %s", macro);
    FOR_EACH (effect, steps) {
        text_append(&recipe->defines, " STEP");
        append_call(recipe, effect);
    }
    text_append(&recipe->defines, "\n");
}

GLuint recipe_use(PassRecipe *recipe, const char *fragment, const UserShader *user) {
    const Frame *frame = recipe->frame;
    int vectors = recipe->setting_count / 4 + 1;
    text_append(&recipe->defines, "#define SETTING_VECTORS %d\n", vectors);
    ProgramRecipe whole = {"fullscreen.vert", fragment, recipe->defines.items};
    GLuint program = gpu_use_user_program(frame->gpu, whole, user, frame->diagnostics);
    ARRAY_FREE(recipe->defines);
    if (program) {
        glUniform4fv(glGetUniformLocation(program, "settings"), vectors, recipe->settings);
        uniform_float(program, "seconds", (float)fmod(frame->pose.time + SAME_TIME, 1000));
    }
    return program;
}

GLenum recipe_define_alpha(PassRecipe *recipe, bool is_last) {
    const Frame *frame = recipe->frame;
    define_if(&recipe->defines, frame->transparent, "KEEPS_ALPHA");
    define_if(&recipe->defines, frame->transparent && !is_last, "PREMULTIPLIES");
    return frame->transparent && !is_last ? GL_RGBA16 : GL_RGBA8;
}
