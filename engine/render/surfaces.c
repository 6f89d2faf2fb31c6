#include "render/surfaces.h"

#include "gpu/program.h"
#include "render/figures.h"
#include "render/material_inputs.h"
#include "render/sky_light.h"
#include "render/sky_pass.h"
#include "render/user_uniforms.h"
#include "view/material_state.h"
#include "view/shadow_casters.h"

struct Surfaces {
    Text defines; // the world's, then the frame's, then those of the material in use
    size_t world_defines_length, frame_defines_length;
    Text sky_light_defines;
};

Surfaces *surfaces_create(const World *world) {
    Surfaces *surfaces = NEW(Surfaces, 1);
    materials_append_shared_defines(world, &surfaces->defines);
    surfaces->world_defines_length = surfaces->defines.count;
    return surfaces;
}

void surfaces_destroy(Surfaces *surfaces) {
    ARRAY_FREE(surfaces->defines);
    ARRAY_FREE(surfaces->sky_light_defines);
    free(surfaces);
}

void surfaces_start_frame(Surfaces *surfaces, const Frame *frame, const Lighting *lighting) {
    surfaces->defines.count = surfaces->world_defines_length;
    frame_append_defines(frame, &surfaces->defines);
    sky_append_defines(frame, &surfaces->defines);
    lighting_append_defines(lighting, &surfaces->defines);
    surfaces->frame_defines_length = surfaces->defines.count;
    surfaces->sky_light_defines.count = 0;
    sky_light_append_defines(frame, &surfaces->sky_light_defines);
}

static void set_state(const Material *material, const Geometry *geometry) {
    (material->two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glPolygonMode(GL_FRONT_AND_BACK, material->wireframe ? GL_LINE : GL_FILL);
    glFrontFace(geometry->mirrored ? GL_CW : GL_CCW);
    (geometry->transparent ? glEnable : glDisable)(GL_BLEND);
    glDepthMask(!geometry->transparent || material_may_be_solid(material));
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); // the shader multiplies by alpha
}

// Past their limit, some drivers fail to link, and others link and then draw nothing.
static bool samplers_fit(const Frame *frame, const Material *material, int maps, GLuint program) {
    const UserShader *user = material->custom.shader;
    int count = maps + (user ? user->sampler_count : 0), most = frame->gpu->most_samplers;
    if (count + SLOT_POSES <= most)
        return true;
    int room = most - (program ? gpu_count_own_samplers(program) : SLOT_POSES);
    return count <= room ||
           report_error(frame->diagnostics, material->node.where,
                        "this material has %d textures, but beside the scene's sky, lights and "
                        "shadows, this graphics driver has room for %d",
                        count, room);
}

static GLuint use_material(Surfaces *surfaces, Frame *frame, const Material *material,
                           const Geometry *geometry) {
    Text *defines = &surfaces->defines;
    defines->count = surfaces->frame_defines_length;
    text_append(defines, "%s", geometry->defines ? geometry->defines : "");
    define_if(defines, geometry->transparent, "TRANSPARENT");
    if (mode_is_inspection(frame->mode) && !frame->view.of_light)
        text_append(defines, "%s", inspection_defines(frame->mode));
    define_if(defines, frame->draws_edges, "ON_EDGES");
    define_if(defines, geometry->is_cut_out, "SEE_THROUGH");
    define_if(defines, frame->among_water, "AMONG_WATER");
    if (!geometry->transparent)
        frame_encode_in_shader(frame, defines);
    if (material->shading == SHADING_PBR)
        text_append(defines, "%s", surfaces->sky_light_defines.items);
    MaterialMaps maps = material_append_defines(material, defines);
    const UserShader *user = material->custom.shader;
    if (user)
        user_surface_append_defines(material, defines);
    ProgramRecipe recipe = {geometry->vertex, geometry->fragment, defines->items};
    GLuint program = gpu_use_user_program(frame->gpu, recipe, user, frame->diagnostics);
    if (!samplers_fit(frame, material, maps.count, program) || !program)
        return 0;

    material_set_uniforms(material, frame, program);
    material_bind_maps(&maps, frame, program);
    if (user)
        user_uniforms_set(&material->custom, program, frame, SLOT_MATERIAL + maps.count, false);
    set_state(material, geometry);
    return program;
}

// A light sees only where a surface is: all of it, or what is left of it as a cut-out.
static GLuint use_as_caster(Surfaces *surfaces, Frame *frame, Material material,
                            Geometry geometry) {
    material.cutoff = geometry.transparent ? CASTING_OPACITY : material.cutoff;
    material.shading = SHADING_UNLIT;
    geometry.transparent = false;
    if (!material_has_holes(&material)) {
        material = frame->world->default_material;
        geometry.fragment = "shadow/solid.frag";
    }
    material.two_sided = true;
    return use_material(surfaces, frame, &material, &geometry);
}

// The flat and gouraud views change the shading; those that inspect blend nothing.
static GLuint use_in_mode(Surfaces *surfaces, Frame *frame, Material material, Geometry geometry) {
    if (material_is_lit(&material) && frame->mode == DIORAMA_VIEW_FLAT)
        material.shading = SHADING_FLAT;
    if (material_is_lit(&material) && frame->mode == DIORAMA_VIEW_GOURAUD)
        material.shading = SHADING_GOURAUD;
    if (frame->mode == DIORAMA_VIEW_WIREFRAME) { // whole triangles, whatever is on them
        bool two_sided = material.two_sided;
        material = frame->world->default_material;
        material.two_sided = two_sided;
    }
    material.wireframe |= frame->draws_edges && !(geometry.figure && geometry.figure->kind);
    geometry.is_cut_out = geometry.transparent && mode_is_inspection(frame->mode);
    geometry.transparent &= !geometry.is_cut_out;
    return use_material(surfaces, frame, &material, &geometry);
}

static GLuint use_in_view(Surfaces *surfaces, Frame *frame, const Material *material,
                          const Geometry *geometry) {
    if (frame->view.of_light)
        return use_as_caster(surfaces, frame, *material, *geometry);
    return frame->mode ? use_in_mode(surfaces, frame, *material, *geometry)
                       : use_material(surfaces, frame, material, geometry);
}

GLuint surfaces_use(Surfaces *surfaces, Frame *frame, const Material *material,
                    const Geometry *geometry) {
    if (!geometry->figure || !geometry->figure->kind)
        return use_in_view(surfaces, frame, material, geometry);
    Geometry drawn = *geometry;
    Material ink = *material;
    figure_adapt(&drawn, &ink);
    GLuint program = use_in_view(surfaces, frame, &ink, &drawn);
    if (program)
        figure_bind(drawn.figure, frame, program);
    return program;
}
