#include "asset/font_outlines.h"

#include <stb_truetype.h>

enum { LARGEST_FONT = 256 << 20, MOST_EDGES = 500000, MOST_EDGES_PER_GLYPH = 8000 };

#define FARTHEST 4.0f      // ems that a letter may reach from its origin
#define LONGEST_STEP 0.04f // of a curve's straight pieces

typedef struct {
    FileContents file;
    uint32_t page;
} PageRequest;

typedef ARRAY(GlyphEdge) Edges;

static void add_curve(Edges *edges, const vec2s points[4]) {
    float length = 0;
    for (int i = 0; i < 3; i++)
        length += glms_vec2_distance(points[i], points[i + 1]);
    int steps = (int)clamp(ceilf(2 * length / LONGEST_STEP), 2, 16);
    vec2s from = points[0];
    for (int step = 1; step <= steps; step++) {
        vec2s between[4] = {points[0], points[1], points[2], points[3]};
        for (int left = 3; left > 0; left--)
            for (int i = 0; i < left; i++)
                between[i] = glms_vec2_lerp(between[i], between[i + 1], (float)step / (float)steps);
        vec2s to = step == steps ? points[3] : between[0];
        ARRAY_PUSH(*edges, (GlyphEdge){from, to});
        from = to;
    }
}

static void add_outline(Edges *edges, const stbtt_fontinfo *font, int glyph, float scale) {
    stbtt_vertex *path = NULL;
    int count = stbtt_GetGlyphShape(font, glyph, &path);
    vec2s pen = {0};
    for (const stbtt_vertex *step = path; path && step < path + count; step++) {
        vec2s to = glms_vec2_scale(VEC2(step->x, step->y), scale);
        vec2s pull = glms_vec2_scale(VEC2(step->cx, step->cy), scale);
        if (step->type == STBTT_vline)
            ARRAY_PUSH(*edges, (GlyphEdge){pen, to});
        else if (step->type == STBTT_vcurve)
            add_curve(edges, (vec2s[]){pen, glms_vec2_lerp(pen, pull, 2.0f / 3),
                                       glms_vec2_lerp(to, pull, 2.0f / 3), to});
        else if (step->type == STBTT_vcubic)
            add_curve(edges,
                      (vec2s[]){pen, pull, glms_vec2_scale(VEC2(step->cx1, step->cy1), scale), to});
        pen = to;
    }
    stbtt_FreeShape(font, path);
}

static void measure_page(PageMetrics *metrics, const stbtt_fontinfo *font, const int *glyphs,
                         float scale) {
    int ascent, descent, advance;
    stbtt_GetFontVMetrics(font, &ascent, &descent, NULL);
    metrics->ascent = scale * (float)ascent;
    metrics->descent = scale * (float)descent;
    for (int i = 0; i < PAGE_LENGTH; i++) {
        stbtt_GetGlyphHMetrics(font, glyphs[i], &advance, NULL);
        metrics->advances[i] = scale * (float)advance;
        for (int j = 0; glyphs[i] && j < PAGE_LENGTH; j++)
            if (glyphs[j])
                metrics->kerning[i][j] =
                    scale * (float)stbtt_GetGlyphKernAdvance(font, glyphs[i], glyphs[j]);
    }
}

// stb_truetype is not told the file's size, and would draw a cut-off font from what follows it.
static bool holds_its_tables(Bytes file, size_t start) {
    enum { HEADER_SIZE = 12, ENTRY_SIZE = 16 };
    size_t end = start + HEADER_SIZE + bytes_big_endian(file, start + 4, 2) * ENTRY_SIZE;
    bool holds = end <= file.size;
    for (size_t entry = start + HEADER_SIZE; holds && entry < end; entry += ENTRY_SIZE)
        holds = bytes_hold(file, bytes_big_endian(file, entry + 8, 4),
                           bytes_big_endian(file, entry + 12, 4));
    return holds;
}

// Sends nothing if the file is no font, or is cut short.
static void send_page(Child *child, const void *argument) {
    const PageRequest *request = argument;
    child_allow(child, 5, 128 << 20);
    stbtt_fontinfo font;
    int start = stbtt_GetFontOffsetForIndex(request->file.bytes, 0);
    if (start < 0 ||
        !holds_its_tables((Bytes){request->file.bytes, request->file.size}, (size_t)start) ||
        !stbtt_InitFont(&font, request->file.bytes, start))
        return;
    float scale = stbtt_ScaleForMappingEmToPixels(&font, 1);
    PageOutlines *page = NEW(PageOutlines, 1);
    Edges edges = {0};
    int glyphs[PAGE_LENGTH];
    for (int i = 0; i < PAGE_LENGTH; i++) {
        int code = (int)request->page * PAGE_LENGTH + i;
        glyphs[i] = stbtt_FindGlyphIndex(&font, code);
        page->is_missing[i] = glyphs[i] == 0;
        if (code >= ' ')
            add_outline(&edges, &font, glyphs[i], scale);
        page->first_edges[i + 1] = (uint32_t)edges.count;
    }
    measure_page(&page->metrics, &font, glyphs, scale);
    child_send(child, page, sizeof *page);
    child_send(child, edges.items, edges.count * sizeof(GlyphEdge));
    free(page);
    ARRAY_FREE(edges);
}

static bool are_within(const void *floats, size_t size, float limit) {
    for (size_t i = 0; i < size / sizeof(float); i++)
        if (!(fabsf(((const float *)floats)[i]) <= limit))
            return false;
    return true;
}

static bool is_sound(const PageOutlines *page, size_t size) {
    if (size < sizeof *page || page->first_edges[0] != 0)
        return false;
    for (int i = 0; i < PAGE_LENGTH; i++)
        if (page->first_edges[i + 1] - page->first_edges[i] > MOST_EDGES_PER_GLYPH)
            return false;
    size_t edges_size = page->first_edges[PAGE_LENGTH] * sizeof(GlyphEdge);
    return size == sizeof *page + edges_size && are_within(page->edges, edges_size, FARTHEST) &&
           are_within(&page->metrics, sizeof page->metrics, 4 * FARTHEST);
}

PageOutlines *font_read_page(FileName font, bool is_default, uint32_t page,
                             Diagnostics *diagnostics) {
    enum { SHORTEST_FONT = 16 };
    PageRequest request = {
        (is_default ? file_read_trusted : file_read)(font, LARGEST_FONT, diagnostics), page};
    if (!request.file.bytes)
        return NULL;
    ByteArray answer = {0};
    ChildOutcome outcome = CHILD_FINISHED;
    if (request.file.size >= SHORTEST_FONT)
        outcome = child_run(send_page, &request,
                            sizeof(PageOutlines) + MOST_EDGES * sizeof(GlyphEdge), &answer);
    free(request.file.bytes);
    if (outcome == CHILD_FINISHED && is_sound((PageOutlines *)answer.items, answer.count))
        return (PageOutlines *)answer.items;
    bool is_other = outcome == CHILD_FINISHED && answer.count == 0;
    report_error(diagnostics, font.where, "cannot read the font \"%s\": %s", font.path,
                 outcome == CHILD_NOT_STARTED ? "no process could be started to read it"
                 : is_other                   ? "it is not a whole TrueType or OpenType file"
                            : "it is damaged, or its letters are too large or intricate");
    ARRAY_FREE(answer);
    return NULL;
}
