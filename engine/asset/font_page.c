#include "asset/font_page.h"

#include "base/identity.h"
#include "base/text.h"

#include <string.h>

// In texels. REACH is the farthest distance stored, as in shaders/figures/glyphs.frag.
enum { EM = 96, MARGIN = 8, REACH = 3, PICTURE_WIDTH = 1024, TALLEST_PICTURE = 8192 };

static const char DEFAULT_FONT[] = FONT_FOLDER "/DejaVuSans.ttf";

// A letter's place in the picture, from its top left.
typedef struct {
    int x, y, width, height;
} Cell;

typedef struct {
    PageOutlines *outlines;
    FontPage *page;
    Cell cells[PAGE_LENGTH];
} Engraving;

typedef LIST(GlyphEdge) Outline;

static Outline outline_of(const PageOutlines *outlines, size_t letter) {
    const uint32_t *first = outlines->first_edges + letter;
    return (Outline){outlines->edges + first[0], first[1] - first[0]};
}

// 1 or -1 if the edge crosses this height, at `x`; otherwise 0.
static int crossing(const GlyphEdge *edge, float y, float *x) {
    int direction = (edge->to.y > y) - (edge->from.y > y);
    if (direction)
        *x = glm_lerp(edge->from.x, edge->to.x, (y - edge->from.y) / (edge->to.y - edge->from.y));
    return direction;
}

static bool is_inked(Outline outline, vec2s point) {
    int winding = 0;
    FOR_EACH (edge, outline) {
        float x = 0;
        int direction = crossing(edge, point.y, &x);
        winding += x < point.x ? direction : 0;
    }
    return winding != 0;
}

// Where two strokes overlap, an edge has ink on both sides and is no outline.
static bool is_buried(Outline outline, GlyphEdge piece) {
    vec2s along = glms_vec2_scale(glms_vec2_normalize(glms_vec2_sub(piece.to, piece.from)), 0.05f);
    vec2s middle = glms_vec2_lerp(piece.from, piece.to, 0.5f), aside = VEC2(-along.y, along.x);
    return is_inked(outline, glms_vec2_add(middle, aside)) &&
           is_inked(outline, glms_vec2_sub(middle, aside));
}

static void bring_nearer(float *squared_distances, Cell cell, GlyphEdge piece) {
    vec2s low = glms_vec2_minv(piece.from, piece.to), high = glms_vec2_maxv(piece.from, piece.to);
    vec2s along = glms_vec2_sub(piece.to, piece.from);
    float rate = 1 / larger(glms_vec2_norm2(along), 1e-12f);
    for (int y = (int)low.y - REACH; y <= (int)high.y + REACH; y++) {
        for (int x = (int)low.x - REACH; x <= (int)high.x + REACH; x++) {
            vec2s offset = VEC2((float)x + 0.5f - piece.from.x, (float)y + 0.5f - piece.from.y);
            float share = clamp(glms_vec2_dot(offset, along) * rate, 0, 1);
            float *nearest = &squared_distances[y * cell.width + x];
            *nearest =
                smaller(*nearest, glms_vec2_distance2(offset, glms_vec2_scale(along, share)));
        }
    }
}

static float *measure_distances(Outline outline, Cell cell) {
    float *squared = NEW(float, (size_t)cell.width *cell.height);
    for (int i = 0; i < cell.width * cell.height; i++)
        squared[i] = REACH * REACH;
    FOR_EACH (edge, outline) {
        int pieces = (int)ceilf(glms_vec2_distance(edge->from, edge->to) / REACH);
        for (int i = 0; i < pieces; i++) {
            GlyphEdge piece = {
                glms_vec2_lerp(edge->from, edge->to, (float)i / (float)pieces),
                glms_vec2_lerp(edge->from, edge->to, (float)(i + 1) / (float)pieces)};
            if (!is_buried(outline, piece))
                bring_nearer(squared, cell, piece);
        }
    }
    return squared;
}

static void engrave_letter(void *context, size_t letter, size_t worker) {
    (void)worker;
    const Engraving *engraving = context;
    Cell cell = engraving->cells[letter];
    Outline outline = outline_of(engraving->outlines, letter);
    float *squared = measure_distances(outline, cell);
    int turns[PICTURE_WIDTH];
    for (int y = 0; y < cell.height; y++) {
        memset(turns, 0, sizeof *turns * cell.width);
        FOR_EACH (edge, outline) {
            float x = 0;
            int direction = crossing(edge, (float)y + 0.5f, &x);
            turns[(int)(x + 0.5f)] += direction;
        }
        uint8_t *texel =
            engraving->page->image.pixels + 4 * ((size_t)(cell.y + y) * PICTURE_WIDTH + cell.x);
        for (int x = 0, winding = 0; x < cell.width; x++, texel += 4) {
            winding += turns[x];
            float inwards = sqrtf(squared[y * cell.width + x]) * (winding ? 1.0f : -1.0f);
            texel[0] = (uint8_t)lrintf(255 * clamp(0.5f + 0.5f * inwards / REACH, 0, 1));
            texel[1] = (uint8_t)lrintf(255 * clamp(0.5f + inwards, 0, 1));
        }
    }
    free(squared);
}

// Finds the letter's quad, and moves its edges from ems to the texels of its cell.
static Cell frame_letter(PageOutlines *outlines, size_t letter, Glyph *glyph) {
    Outline outline = outline_of(outlines, letter);
    if (outline.count == 0)
        return (Cell){0};
    vec2s low = outline.items[0].from, high = low;
    FOR_EACH (edge, outline) {
        low = glms_vec2_minv(low, glms_vec2_minv(edge->from, edge->to));
        high = glms_vec2_maxv(high, glms_vec2_maxv(edge->from, edge->to));
    }
    low = VEC2(floorf(low.x * EM) - MARGIN, floorf(low.y * EM) - MARGIN);
    high = VEC2(ceilf(high.x * EM) + MARGIN, ceilf(high.y * EM) + MARGIN);
    glyph->low = glms_vec2_divs(low, EM);
    glyph->high = glms_vec2_divs(high, EM);
    GlyphEdge *edge = outlines->edges + outlines->first_edges[letter];
    for (size_t left = outline.count; left > 0; left--, edge++)
        *edge = (GlyphEdge){VEC2(edge->from.x * EM - low.x, high.y - edge->from.y * EM),
                            VEC2(edge->to.x * EM - low.x, high.y - edge->to.y * EM)};
    return (Cell){.width = (int)(high.x - low.x), .height = (int)(high.y - low.y)};
}

// Sets the letters in rows, and returns the picture's height.
static int arrange_letters(Engraving *engraving) {
    enum { EVEN_HALVINGS = 32 };
    int x = 0, y = 0, height = 1;
    for (size_t i = 0; i < PAGE_LENGTH; i++) {
        Cell cell = frame_letter(engraving->outlines, i, &engraving->page->glyphs[i]);
        if (x + cell.width > PICTURE_WIDTH)
            x = 0, y = height;
        engraving->cells[i] = (Cell){x, y, cell.width, cell.height};
        x += cell.width;
        height = MAX(height, y + cell.height);
    }
    height = (height + EVEN_HALVINGS - 1) / EVEN_HALVINGS * EVEN_HALVINGS;
    vec2s size = VEC2(PICTURE_WIDTH, (float)height);
    for (size_t i = 0; i < PAGE_LENGTH; i++) {
        Cell cell = engraving->cells[i];
        Glyph *glyph = &engraving->page->glyphs[i];
        glyph->is_missing = engraving->outlines->is_missing[i];
        glyph->low_uv = glms_vec2_div(VEC2((float)cell.x, (float)(cell.y + cell.height)), size);
        glyph->high_uv = glms_vec2_div(VEC2((float)(cell.x + cell.width), (float)cell.y), size);
    }
    return height;
}

static void destroy_page(void *asset) {
    FontPage *page = asset;
    free(page->image.name);
    free(page->image.pixels);
    free(page);
}

typedef struct {
    FileName font;
    uint32_t page;
} PageName;

static void *make_page(const Loader *loader, const void *request) {
    const PageName *name = request;
    bool is_default = name->font.path == DEFAULT_FONT;
    if (is_default && !file_exists(DEFAULT_FONT)) {
        report_error(loader->diagnostics, name->font.where,
                     "there is no \"%s\"; install fonts-dejavu-core, or give the text a \"font\"",
                     DEFAULT_FONT);
        return NULL;
    }
    Engraving engraving = {
        .outlines = font_read_page(name->font, is_default, name->page, loader->diagnostics)};
    if (!engraving.outlines)
        return NULL;
    FontPage *page = engraving.page = NEW(FontPage, 1);
    int height = arrange_letters(&engraving);
    if (height > TALLEST_PICTURE) {
        report_error(loader->diagnostics, name->font.where, "the letters of \"%s\" are too large",
                     name->font.path);
        free(engraving.outlines);
        free(page);
        return NULL;
    }
    page->metrics = engraving.outlines->metrics;
    page->image = (Image){strdup(name->font.path), PICTURE_WIDTH, height,
                          NEW(uint8_t, (size_t)4 * PICTURE_WIDTH * height), .has_alpha = false};
    page->image.identity = identity_of_new(page);
    page->texture = (Texture){.wrap = {WRAP_CLAMP, WRAP_CLAMP}, .image = &page->image};
    workers_run(loader->workers, PAGE_LENGTH, engrave_letter, &engraving);
    free(engraving.outlines);
    return page;
}

const FontPage *font_page(const Loader *loader, FileName font, uint32_t page) {
    PageName name = {{font.path ? font.path : DEFAULT_FONT, font.where}, page};
    Text key = {0};
    text_append(&key, "%u %s", page, name.font.path);
    const FontPage *made =
        assets_get(loader, &(Recipe){key.items, key.count, make_page, &name,
                                     .destroy = destroy_page, .name = "make glyphs"});
    ARRAY_FREE(key);
    return made;
}
