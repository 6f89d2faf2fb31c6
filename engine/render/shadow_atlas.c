#include "render/shadow_atlas.h"

#include "gpu/objects.h"
#include "gpu/program.h"

static DepthSheet create_sheet(const ShadowAtlas *atlas, const char *label) {
    DepthSheet sheet = {gpu_new_framebuffer(label),
                        gpu_new_texture(SLOT_SHADOWS, GL_TEXTURE_2D, GL_LINEAR, label)};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, atlas->width, atlas->height, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, sheet.texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return sheet;
}

static void free_sheet(DepthSheet *sheet) {
    glDeleteFramebuffers(1, &sheet->framebuffer);
    glDeleteTextures(1, &sheet->texture);
}

void shadow_atlas_free(ShadowAtlas *atlas) {
    free_sheet(&atlas->depths);
    free_sheet(&atlas->kept);
    target_free(&atlas->edges);
    target_free(&atlas->blockers);
    *atlas = (ShadowAtlas){0};
}

bool shadow_atlas_resize(ShadowAtlas *atlas, int width, int height, Frame *frame) {
    shadow_atlas_free(atlas);
    size_t bytes = 2 * sizeof(float) * (size_t)width * (size_t)height;
    if (!frame->gpu->is_software || bytes <= memory_available()) {
        *atlas = (ShadowAtlas){.width = width, .height = height};
        atlas->depths = create_sheet(atlas, "shadow atlas");
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
            return true;
    }
    shadow_atlas_free(atlas);
    glGetError(); // the message below says more
    return report_error(frame->diagnostics, NOWHERE,
                        "the graphics driver cannot hold %zu MB of shadow maps; try a smaller "
                        "size, or fewer lights with shadows",
                        bytes >> 20);
}

void shadow_atlas_draw_into(const ShadowAtlas *atlas, TilePlace tile) {
    glBindFramebuffer(GL_FRAMEBUFFER, atlas->depths.framebuffer);
    glViewport(tile.x, tile.y, tile.size, tile.size);
}

void shadow_atlas_clear(const ShadowAtlas *atlas, TilePlace tile) {
    shadow_atlas_draw_into(atlas, tile);
    glEnable(GL_SCISSOR_TEST);
    glScissor(tile.x, tile.y, tile.size, tile.size);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){0});
    glDisable(GL_SCISSOR_TEST);
}

static void copy_tile(DepthSheet from, DepthSheet to, TilePlace tile) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
    int right = tile.x + tile.size, top = tile.y + tile.size;
    glBlitFramebuffer(tile.x, tile.y, right, top, tile.x, tile.y, right, top, GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
}

void shadow_atlas_keep(ShadowAtlas *atlas, TilePlace tile) {
    if (!atlas->kept.texture)
        atlas->kept = create_sheet(atlas, "still shadows");
    copy_tile(atlas->depths, atlas->kept, tile);
}

void shadow_atlas_restore(const ShadowAtlas *atlas, TilePlace tile) {
    copy_tile(atlas->kept, atlas->depths, tile);
}

static void bind_depths(const ShadowAtlas *atlas, TextureSlot slot, GLint comparison) {
    gpu_bind_texture(slot, GL_TEXTURE_2D, atlas->depths.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, comparison);
}

// Gets ready to draw the tile's cells. 0 after reporting why not.
static GLuint start_cells(const ShadowAtlas *atlas, Target *target, TilePlace tile,
                          const char *fragment, Frame *frame) {
    TargetShape shape = {.width = atlas->width / BLOCKER_CELL,
                         .height = atlas->height / BLOCKER_CELL,
                         .format = GL_RG32F,
                         .filter = GL_LINEAR};
    if (!target_bind(target, shape, fragment, frame))
        return 0;
    glViewport(tile.x / BLOCKER_CELL, tile.y / BLOCKER_CELL, tile.size / BLOCKER_CELL,
               tile.size / BLOCKER_CELL);
    return gpu_use_program(frame->gpu, (ProgramRecipe){"fullscreen.vert", fragment, NULL},
                           frame->diagnostics);
}

void shadow_atlas_find_blockers(ShadowAtlas *atlas, TilePlace tile, float spread, Frame *frame) {
    GLuint program = start_cells(atlas, &atlas->edges, tile, "shadow/edges.frag", frame);
    if (!program)
        return;
    vec4s sides = glms_vec4_divs(
        VEC4(tile.x, tile.y, tile.x + tile.size - 1, tile.y + tile.size - 1), BLOCKER_CELL);
    uniform_vec4(program, "tile", sides);
    uniform_float(program, "spread", spread);
    bind_depths(atlas, SLOT_SOURCE, GL_NONE);
    pass_draw_fullscreen(frame->passes, frame->gpu);

    program = start_cells(atlas, &atlas->blockers, tile, "shadow/blockers.frag", frame);
    if (!program)
        return;
    target_read(&atlas->edges, SLOT_SOURCE);
    uniform_vec4(program, "tile", sides);
    pass_draw_fullscreen(frame->passes, frame->gpu);
}

void shadow_atlas_bind(const ShadowAtlas *atlas) {
    bind_depths(atlas, SLOT_SHADOWS, GL_COMPARE_REF_TO_TEXTURE);
    if (atlas->blockers.color)
        target_read(&atlas->blockers, SLOT_SHADOW_BLOCKERS);
}
