#include "render/shadow_tile.h"

static bool same_view(const View *a, const View *b) {
    bool same = a->eye.x == b->eye.x && a->eye.y == b->eye.y && a->eye.z == b->eye.z &&
                a->width == b->width && glms_vec2_eqv(a->half_extent, b->half_extent) &&
                a->allowed_error == b->allowed_error && a->reference == b->reference;
    for (int i = 0; i < FRUSTUM_PLANES; i++)
        same &= glms_vec4_eqv(a->planes[i], b->planes[i]);
    return same;
}

void shadow_tile_prepare(ShadowTile *tile, const View *view, const ShadowCasters *casters,
                         Frame *frame) {
    tile->in_use = true;
    if (view->reference || !same_view(&tile->view, view)) {
        tile->view = *view;
        tile->holds_still = tile->still_is_kept = false;
        view_casters_find_still(&tile->casters, casters, &frame->pose, view, frame->workers);
    }
    view_casters_find_moving(&tile->casters, casters, &frame->pose, view, frame->workers);
}

static void draw_casters(const DrawList *list, bool with_terrain, const CasterPasses *passes,
                         Frame *frame) {
    if (list->batches.count > 0) {
        mesh_pass_start(passes->meshes, list);
        mesh_pass_draw_opaque(passes->meshes, frame, passes->surfaces);
        mesh_pass_draw_transparent(passes->meshes, frame, passes->surfaces, 0, SIZE_MAX);
    }
    if (with_terrain)
        terrain_pass_draw_casters(passes->terrain, frame, passes->surfaces);
}

// The part of the atlas that moving casters may ever touch.
static PixelRect moving_area(const ShadowTile *tile, const ShadowCasters *casters) {
    const Footprint *reach = &tile->casters.moving_reach;
    if (casters->terrain_changes)
        return tile_area(tile->place);
    int x = tile->place.x, y = tile->place.y;
    return (PixelRect){x + (int)reach->left, y + (int)reach->bottom, x + (int)ceilf(reach->right),
                       y + (int)ceilf(reach->top)};
}

void shadow_tile_draw(ShadowTile *tile, ShadowAtlas *atlas, const ShadowCasters *casters,
                      const CasterPasses *passes, const Frame *frame) {
    bool has_moving = tile->casters.moving.batches.count > 0 || casters->terrain_changes;
    // With nothing still to put back, clearing is quicker than copying.
    bool has_still = tile->casters.still.batches.count > 0 || frame->world->terrains.count > 0;
    bool all_new = !tile->holds_still || tile->spread != tile->blockers_spread;
    if (!all_new && !has_moving && !tile->holds_moving)
        return;
    PixelRect whole = tile_area(tile->place), moving = moving_area(tile, casters);
    Frame lit = *frame;
    lit.view = tile->view;
    frame_upload(&lit, passes->frame_block);
    if (!tile->holds_still) {
        shadow_atlas_clear(atlas, whole);
        shadow_atlas_draw_into(atlas, tile->place);
        draw_casters(&tile->casters.still, !casters->terrain_changes, passes, &lit);
    } else if (tile->holds_moving) {
        (has_still ? shadow_atlas_restore : shadow_atlas_clear)(atlas, moving);
    }
    if (has_moving && has_still && !tile->still_is_kept) {
        shadow_atlas_keep(atlas, moving);
        tile->still_is_kept = true;
    }
    if (has_moving) {
        shadow_atlas_draw_into(atlas, tile->place);
        draw_casters(&tile->casters.moving, casters->terrain_changes, passes, &lit);
    }
    if (tile->spread >= 0)
        shadow_atlas_find_blockers(atlas, tile->place, all_new ? whole : moving, tile->spread,
                                   &lit);
    tile->holds_still = true;
    tile->holds_moving = has_moving;
    tile->blockers_spread = tile->spread;
}

void shadow_tile_free(ShadowTile *tile) {
    view_casters_free(&tile->casters);
    *tile = (ShadowTile){0};
}
