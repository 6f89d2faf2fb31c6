#include "render/surfaces.h"

#include "format/track.h"
#include "gpu/program.h"
#include "render/sky_pass.h"
#include "render/textures.h"
#include "view/material_state.h"

struct Surfaces {
    Textures *textures;
    Text defines; // the frame's, then those of the material in use
    size_t frame_defines_length;
};

Surfaces *surfaces_create(void) {
    Surfaces *surfaces = NEW(Surfaces, 1);
    surfaces->textures = textures_create();
    return surfaces;
}

void surfaces_destroy(Surfaces *surfaces) {
    textures_destroy(surfaces->textures);
    ARRAY_FREE(surfaces->defines);
    free(surfaces);
}

void surfaces_start_frame(Surfaces *surfaces, const Frame *frame, const Lighting *lighting) {
    surfaces->defines.count = 0;
    frame_append_defines(frame, &surfaces->defines);
    sky_append_defines(frame, &surfaces->defines);
    lighting_append_defines(lighting, &surfaces->defines);
    surfaces->frame_defines_length = surfaces->defines.count;
}

// An animated term stays in the shader while it passes through zero, so nothing compiles mid-show.
static bool may_show(const Material *material, const vec3s *color) {
    return glms_vec3_max(*color) > 0 || node_track(&material->node, color);
}

static void define_if(Text *defines, bool wanted, const char *name) {
    if (wanted)
        text_append(defines, "#define %s\n", name);
}

static void append_material_defines(Text *defines, const Material *material) {
    bool lit = material->shading != SHADING_UNLIT;
    define_if(defines, lit, "LIT");
    define_if(defines, lit && may_show(material, &material->specular), "SPECULAR");
    define_if(defines, may_show(material, &material->emissive), "EMISSIVE");
    define_if(defines, material->texture, "COLOR_MAP");
    define_if(defines, material->texture || material->layers.count, "USES_UV");
    define_if(defines, material->ignores_alpha, "IGNORES_ALPHA");
    define_if(defines, is_given(material->cutoff), "CUT_OUT");
    define_if(defines, material->blend == BLEND_ADD, "ADDITIVE");
    define_if(defines, material->two_sided, "TWO_SIDED");
}

static void set_state(const Material *material, const Geometry *geometry) {
    (material->two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glFrontFace(geometry->mirrored ? GL_CW : GL_CCW);
    (geometry->transparent ? glEnable : glDisable)(GL_BLEND);
    glDepthMask(!geometry->transparent);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); // the shader multiplies by alpha
}

GLuint surfaces_use(Surfaces *surfaces, Frame *frame, const Material *material,
                    const Geometry *geometry) {
    Text *defines = &surfaces->defines;
    defines->count = surfaces->frame_defines_length;
    text_append(defines, "%s", geometry->defines ? geometry->defines : "");
    define_if(defines, geometry->transparent, "TRANSPARENT");
    append_material_defines(defines, material);
    ProgramRecipe recipe = {geometry->vertex, geometry->fragment, defines->items};
    GLuint program = gpu_use_program(frame->gpu, recipe, frame->diagnostics);
    if (!program)
        return 0;

    Material now = material_at(material, frame->pose.time);
    uniform_vec3(program, "material.specular", now.specular);
    uniform_float(program, "material.shininess", now.shininess);
    uniform_vec3(program, "material.emissive",
                 glms_vec3_scale(now.emissive, now.emissive_intensity));
    uniform_float(program, "material.cutoff", now.cutoff);
    uniform_vec2(program, "material.uv_scale", now.uv_scale);
    uniform_vec2(program, "material.uv_offset", now.uv_offset);
    if (material->texture)
        textures_bind(
            surfaces->textures, frame, SLOT_COLOR_MAP, material->texture,
            (TextureUse){.ignores_alpha = material->ignores_alpha, .cutoff = material->cutoff});
    set_state(material, geometry);
    return program;
}
