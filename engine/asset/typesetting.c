#include "asset/typesetting.h"

#include "asset/font_page.h"
#include "base/random.h"

#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, SPACES_PER_TAB = 4 };

typedef struct {
    const FontPage *page;
    const Glyph *glyph;
    vec2s origin;
    Numeral numeral;
} SetLetter;

typedef struct {
    const Loader *loader;
    const Lettering *lettering;
    FileName font;
    const FontPage *ascii;
    ARRAY(SetLetter) letters;
    const char *placeholder; // may be NULL
    float widest;
    bool has_warned;
} Galley;

static uint32_t next_character(const char **text) {
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t) * (*text)++;
    if (lead < 0x80)
        return lead;
    int more = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0), left = more;
    uint32_t code = lead & 0x3fU >> more;
    for (; left > 0 && (**text & 0xc0) == 0x80; left--)
        code = code << 6 | (*(*text)++ & 0x3f);
    bool is_valid = more > 0 && left == 0 && code >= LEAST[more] && code <= 0x10ffff;
    return is_valid ? code : REPLACEMENT_CHARACTER;
}

static void note_missing(Galley *galley, uint32_t code) {
    if (!galley->has_warned)
        report_warning(galley->loader->diagnostics, galley->lettering->node.where,
                       "the font has no letter U+%04X; give the text a \"font\" that does", code);
    galley->has_warned = true;
}

// All digits get the width of the widest, so that a number does not jitter as it counts. The line
// is set as if the number had none; gives the `shift` of what follows it.
static float set_number(Galley *galley, size_t first_of_line, vec2s origin) {
    const FontPage *page = galley->ascii;
    float width = 0;
    for (int digit = '0'; digit <= '9'; digit++)
        width = larger(width, page->metrics.advances[digit]);
    float before = -width * (float)galley->lettering->align / 2;
    for (size_t i = first_of_line; i < galley->letters.count; i++)
        galley->letters.items[i].numeral.shift = before;
    for (const char *shown = "-0123456789"; *shown; shown++) {
        float margin = (width - page->metrics.advances[(int)*shown]) / 2;
        ARRAY_PUSH(galley->letters, (SetLetter){page,
                                                &page->glyphs[(int)*shown],
                                                VEC2(origin.x + margin, origin.y),
                                                {before + width, width, .shows = *shown}});
    }
    return before + width;
}

// Stops at the end of the text or of the line.
static bool set_line(Galley *galley, const char **text, float baseline) {
    size_t first = galley->letters.count;
    float pen = 0, tab = larger(SPACES_PER_TAB * galley->ascii->metrics.advances[' '], 0.01f);
    float shift = 0;
    for (uint32_t previous = 0, code = 0; **text && **text != '\n'; previous = code) {
        if (*text == galley->placeholder) {
            shift = set_number(galley, first, VEC2(pen, baseline));
            *text += sizeof "{}" - 1;
            code = 0;
            continue;
        }
        code = next_character(text);
        if (code == '\t')
            pen = (floorf(pen / tab + 1e-4f) + 1) * tab;
        if (code < ' ')
            continue;
        uint32_t number = code / PAGE_LENGTH, letter = code % PAGE_LENGTH;
        const FontPage *page =
            number == 0 ? galley->ascii : font_page(galley->loader, galley->font, number);
        if (!page)
            return false;
        if (previous / PAGE_LENGTH == number)
            pen += page->metrics.kerning[previous % PAGE_LENGTH][letter];
        const Glyph *glyph = &page->glyphs[letter];
        if (glyph->is_missing)
            note_missing(galley, code);
        if (glyph->high.x > glyph->low.x)
            ARRAY_PUSH(galley->letters,
                       (SetLetter){page, glyph, VEC2(pen, baseline), {.shift = shift}});
        pen += page->metrics.advances[letter];
    }
    for (size_t i = first; i < galley->letters.count; i++)
        galley->letters.items[i].origin.x -= pen * (float)galley->lettering->align / 2;
    galley->widest = larger(galley->widest, pen);
    return true;
}

static Mesh *mesh_for_letter(TextPieces *pieces, const SetLetter *letter) {
    FOR_EACH (piece, *pieces)
        if (piece->mesh->figure.glyphs == &letter->page->texture &&
            piece->numeral.shift == letter->numeral.shift &&
            piece->numeral.shows == letter->numeral.shows)
            return piece->mesh;
    Mesh *mesh = mesh_create("text");
    mesh->figure = (Figure){FIGURE_GLYPHS, .glyphs = &letter->page->texture};
    ARRAY_PUSH(*pieces, (TextPiece){mesh, letter->numeral});
    return mesh;
}

static void add_quads(const Galley *galley, float last_baseline, TextPieces *pieces) {
    const Lettering *lettering = galley->lettering;
    float top = galley->ascii->metrics.ascent;
    float bottom = last_baseline + galley->ascii->metrics.descent;
    const float anchors[] = {[ANCHOR_TOP] = top, (top + bottom) / 2, bottom, 0};
    vec2s start = VEC2(-galley->widest * (float)lettering->align / 2, bottom);
    vec2s size = VEC2(larger(galley->widest, 1e-3f), larger(top - bottom, 1e-3f));
    FOR_EACH (letter, galley->letters) {
        Mesh *mesh = mesh_for_letter(pieces, letter);
        const Glyph *glyph = letter->glyph;
        for (int corner = 0; corner < 4; corner++) {
            bool right = corner & 1, up = corner & 2;
            vec2s at = glms_vec2_add(letter->origin, VEC2((right ? glyph->high : glyph->low).x,
                                                          (up ? glyph->high : glyph->low).y));
            ARRAY_PUSH(mesh->positions, VEC3(at.x, at.y - anchors[lettering->anchor], 0));
            ARRAY_PUSH(mesh->normals, VEC3(0, 0, 1));
            ARRAY_PUSH(mesh->uvs, glms_vec2_div(glms_vec2_sub(at, start), size));
            ARRAY_PUSH(mesh->second_uvs, VEC2((right ? glyph->high_uv : glyph->low_uv).x,
                                              (up ? glyph->high_uv : glyph->low_uv).y));
            ARRAY_PUSH(mesh->colors, glms_vec4(lettering->color, 1));
        }
    }
    FOR_EACH (piece, *pieces)
        mesh_join_quads(piece->mesh);
}

bool typeset(const Loader *loader, const Lettering *lettering, TextPieces *pieces) {
    FileName font =
        lettering->font.path ? lettering->font : (FileName){NULL, lettering->node.where};
    Galley galley = {loader, lettering, font, .ascii = font_page(loader, font, 0),
                     .placeholder = lettering_placeholder(lettering)};
    const char *text = lettering->text;
    float baseline = 0;
    bool is_set = galley.ascii && set_line(&galley, &text, baseline);
    for (int line = 1; is_set && *text++; line++) {
        baseline = -lettering->line_height * (float)line;
        is_set = set_line(&galley, &text, baseline);
    }
    if (is_set)
        add_quads(&galley, baseline, pieces);
    ARRAY_FREE(galley.letters);
    return is_set;
}

void typeset_list_pages(const Lettering *lettering, Map *pages) {
    const char *font = lettering->font.path ? lettering->font.path : "";
    uint64_t key[] = {hash_bytes(font, strlen(font)), 0};
    for (const char *text = lettering->text; *text;)
        if ((key[1] = next_character(&text) / PAGE_LENGTH) > 0)
            map_intern(pages, key, sizeof key, 0);
}
