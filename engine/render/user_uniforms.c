#include "render/user_uniforms.h"

#include "base/color.h"
#include "format/track.h"
#include "gpu/program.h"
#include "view/material_state.h"

#define SHADERTOY_FRAME_RATE 60.0f // frames are counted by the clock, however many are drawn

void user_uniforms_append_defines(const ShaderUse *use, Text *defines) {
    FOR_EACH (value, use->values)
        text_append(defines, "// sets %s\n", value->node.name);
}

void user_surface_append_defines(const Material *material, Text *defines) {
    const UserShader *shader = material->custom.shader;
    text_append(defines, "#define USER_SURFACE\n#undef SHARED_SPECULAR\n#undef WHOLE_SHININESS\n");
    define_if(defines, shader->uses_uv, "USES_UV");
    define_if(defines,
              shader->uses_specular && material_is_lit(material) &&
                  material->shading != SHADING_PBR,
              "SPECULAR");
    user_uniforms_append_defines(&material->custom, defines);
}

static void set_numbers(GLint location, const GlslType *type, const float parts[16]) {
    const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                          glUniform4uiv};
    GLint whole[4];
    for (size_t i = 0; i < COUNT_OF(whole); i++)
        whole[i] = (GLint)lroundf(clamp(parts[i], -2e9f, 2e9f));
    if (type->base == GLSL_MATRIX)
        (type->parts == 4   ? glUniformMatrix2fv
         : type->parts == 9 ? glUniformMatrix3fv
                            : glUniformMatrix4fv)(location, 1, GL_FALSE, parts);
    else if (type->base == GLSL_FLOAT)
        floats[type->parts - 1](location, 1, parts);
    else if (type->base == GLSL_UINT)
        uints[type->parts - 1](location, 1, (const GLuint *)whole);
    else
        ints[type->parts - 1](location, 1, whole);
}

static void supply(const DeclaredUniform *uniform, GLint location, const Frame *frame) {
    double time = frame->pose.time;
    const float supplied[SUPPLY_SCENE + 1][16] = {
        [SUPPLY_TIME] = {(float)time},
        [SUPPLY_FRAME] = {(float)floor((time + SAME_TIME) * SHADERTOY_FRAME_RATE)},
        [SUPPLY_FRAME_TIME] = {1 / SHADERTOY_FRAME_RATE},
        [SUPPLY_FRAME_RATE] = {SHADERTOY_FRAME_RATE},
        [SUPPLY_DATE] = {0, 0, 0, (float)time},
        [SUPPLY_RESOLUTION] = {(float)frame->view.width, (float)frame->view.height, 1},
    };
    set_numbers(location, uniform->type, supplied[uniform->supply]);
}

void user_uniforms_set(const ShaderUse *use, GLuint program, Frame *frame, TextureSlot first_slot,
                       bool encoded) {
    TextureSlot slot = first_slot;
    FOR_EACH (uniform, use->shader->uniforms) {
        if (!uniform->type)
            continue;
        GLint location = glGetUniformLocation(program, uniform->glsl_name);
        if (uniform->type->base != GLSL_SAMPLER) {
            if (uniform->supply != SUPPLY_NOTHING)
                supply(uniform, location, frame);
            continue;
        }
        glUniform1i(location,
                    encoded && uniform->supply == SUPPLY_SCENE ? SLOT_SOURCE : (GLint)slot);
        gpu_bind_texture(slot, GL_TEXTURE_2D, 0); // black, unless the scene gives it a texture
        FOR_EACH (value, use->values) {
            if (value->declared != uniform)
                continue;
            glUniform1i(location, (GLint)slot);
            textures_bind(frame, slot, value->texture,
                          (TextureUse){.is_data = encoded, .bottom_row_first = true});
        }
        slot++;
    }
    FOR_EACH (value, use->values) {
        UniformValue now = *value;
        node_animate(&now.node, frame->pose.time);
        for (int i = 0; i < 3 && encoded && now.is_color; i++)
            now.parts[i] = linear_to_srgb(now.parts[i]);
        if (!now.texture)
            set_numbers(glGetUniformLocation(program, now.node.name), now.declared->type,
                        now.parts);
    }
}
