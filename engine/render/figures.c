#include "render/figures.h"

#include "gpu/program.h"
#include "view/material_state.h"

void figure_adapt(Geometry *geometry, Material *material) {
    FigureKind kind = geometry->figure->kind;
    if (kind == FIGURE_GLYPHS) {
        geometry->fragment = "figures/glyphs.frag";
        geometry->defines = "#define VERTEX_COLORS\n#define USES_SECOND_UV\n";
        return;
    }
    geometry->vertex = kind == FIGURE_LINES ? "figures/lines.vert" : "figures/grid.vert";
    geometry->fragment = kind == FIGURE_LINES ? "figures/lines.frag" : "figures/grid.frag";
    material->shading = SHADING_UNLIT;
    material->two_sided = true;
    material->wireframe = false;
}

void figure_bind(const Figure *figure, Frame *frame, GLuint program) {
    if (figure->kind == FIGURE_GLYPHS) {
        textures_bind(frame, SLOT_GLYPHS, figure->glyphs,
                      (TextureUse){.is_data = true, .chooses_level = true});
        return;
    }
    uniform_float(program, "line_width", figure->width * (float)frame->view.height / FIGURE_ROWS);
    uniform_float(program, "line_thickness", figure->thickness);
    uniform_vec4(program, "grid_cells",
                 VEC4(figure->middle.x, figure->middle.y, figure->cells, (float)figure->major));
    uniform_float(program, "grid_axes", (float)figure->axes);
}

bool figure_begin_cores(const Look *look, const Frame *frame, GLuint program) {
    FigureKind kind = look->mesh->figure.kind;
    if ((kind != FIGURE_LINES && kind != FIGURE_GLYPHS) || frame->view.of_light ||
        mode_is_inspection(frame->mode) || material_is_transparent(look->material, 1))
        return false;
    uniform_float(program, "cores_only", 1);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    return true;
}

void figure_end_cores(GLuint program) {
    uniform_float(program, "cores_only", 0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
}
