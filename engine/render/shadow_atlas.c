#include "render/shadow_atlas.h"

#include "gpu/objects.h"
#include "render/screen_pass.h"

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
    gpu_take_error(); // the message below says more
    return report_error(frame->diagnostics, NOWHERE,
                        "the graphics driver cannot hold %zu MB of shadow maps; try a smaller "
                        "size, or fewer lights with shadows",
                        bytes >> 20);
}

void shadow_atlas_draw_into(const ShadowAtlas *atlas, TilePlace tile) {
    glBindFramebuffer(GL_FRAMEBUFFER, atlas->depths.framebuffer);
    glViewport(tile.x, tile.y, tile.size, tile.size);
}

void shadow_atlas_clear(const ShadowAtlas *atlas, PixelRect area) {
    glBindFramebuffer(GL_FRAMEBUFFER, atlas->depths.framebuffer);
    target_limit(area);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){0});
    glDisable(GL_SCISSOR_TEST);
}

static void copy_area(DepthSheet from, DepthSheet to, PixelRect area) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
    glBlitFramebuffer(area.left, area.bottom, area.right, area.top, area.left, area.bottom,
                      area.right, area.top, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void shadow_atlas_keep(ShadowAtlas *atlas, PixelRect area) {
    if (!atlas->kept.texture)
        atlas->kept = create_sheet(atlas, "still shadows");
    copy_area(atlas->depths, atlas->kept, area);
}

void shadow_atlas_restore(const ShadowAtlas *atlas, PixelRect area) {
    copy_area(atlas->kept, atlas->depths, area);
}

static void bind_depths(const ShadowAtlas *atlas, TextureSlot slot, GLint comparison) {
    gpu_bind_texture(slot, GL_TEXTURE_2D, atlas->depths.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, comparison);
}

typedef struct {
    const char *name, *fragment;
    Target *target;
    int reach; // how many cells away a change in the atlas can matter
} CellPass;

static void draw_cells(const ShadowAtlas *atlas, CellPass pass, TilePlace tile, PixelRect changed,
                       float spread, Frame *frame) {
    const int cell = BLOCKER_CELL;
    TargetShape shape = {.width = atlas->width / cell,
                         .height = atlas->height / cell,
                         .format = GL_RG32F,
                         .filter = GL_LINEAR};
    GLuint program = screen_pass_program(frame, pass.fragment, NULL);
    if (!program || !target_bind(pass.target, shape, pass.name, frame))
        return;
    PixelRect whole = tile_area(tile);
    vec4s ends = VEC4(whole.left, whole.bottom, whole.right - 1, whole.top - 1);
    uniform_vec4(program, "tile", glms_vec4_divs(ends, BLOCKER_CELL));
    uniform_float(program, "spread", spread);
    if (pass.target == &atlas->edges)
        bind_depths(atlas, SLOT_SOURCE, GL_NONE);
    else
        target_read(&atlas->edges, SLOT_SOURCE);
    glViewport(tile.x / cell, tile.y / cell, tile.size / cell, tile.size / cell);
    target_limit((PixelRect){changed.left / cell - pass.reach, changed.bottom / cell - pass.reach,
                             changed.right / cell + pass.reach, changed.top / cell + pass.reach});
    gpu_push_group(pass.name);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    gpu_pop_group();
    glDisable(GL_SCISSOR_TEST);
}

void shadow_atlas_find_blockers(ShadowAtlas *atlas, TilePlace tile, PixelRect changed, float spread,
                                Frame *frame) {
    const CellPass passes[] = {{"shadow edges", "shadow/edges.frag", &atlas->edges, 1},
                               {"shadow blockers", "shadow/blockers.frag", &atlas->blockers, 5}};
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        draw_cells(atlas, passes[i], tile, changed, spread, frame);
}

void shadow_atlas_bind(const ShadowAtlas *atlas) {
    bind_depths(atlas, SLOT_SHADOWS, GL_COMPARE_REF_TO_TEXTURE);
    if (atlas->blockers.color)
        target_read(&atlas->blockers, SLOT_SHADOW_BLOCKERS);
}
