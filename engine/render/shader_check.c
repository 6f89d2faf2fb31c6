#include "render/shader_check.h"

#include "gpu/program.h"

static const char *entry_of(const Scene *scene, const UserShader *shader) {
    FOR_EACH (effect, scene->effects)
        if (effect->custom.shader == shader)
            return shader->entry_lines[ENTRY_MAIN_IMAGE] ? "#define SHADERTOY\n" : "";
    return "#define USER_SURFACE\n";
}

bool shaders_check(Gpu *gpu, const Scene *scene, Diagnostics *diagnostics) {
    bool valid = true;
    const UserShader *shader;
    for (size_t i = 0; (shader = shader_library_get(scene->shaders, i)); i++) {
        ProgramRecipe recipe = {"fullscreen.vert", "user/check.frag", entry_of(scene, shader)};
        valid &= gpu_use_user_program(gpu, recipe, shader, diagnostics) != 0;
    }
    return valid;
}
