#include "format/track.h"
#include "scene/tables.h"

#include <stdio.h>
#include <string.h>

// clang-format off
static const Word line_styles[] = {
    [LINES_POLYLINE] = {"polyline", .doc = "From each point to the next."},
    [LINES_LOOP] = {"loop", .doc = "The same, and back to the first."},
    [LINES_SEGMENTS] = {"segments", .doc = "Each two points are a line of their own."},
    {0},
};

static const Field lines_fields[] = {
    KEY(Lines, points, vector3, NULL, "What the lines join.", LIST_OF(MOST_LINE_POINTS), REQUIRED),
    KEY(Lines, style, word, "polyline", "Which points are joined.", WORDS(line_styles)),
    KEY(Lines, color, color, "white", "Their colour."),
    KEY(Lines, colors, color, NULL, "One for each point, times `color`.", LIST_OF(MOST_LINE_POINTS)),
    KEY(Lines, width, number, "2", "In pixels of a picture of 720 rows, at any distance.", ABOVE(0, 720)),
    KEY(Lines, thickness, number, NULL, "In metres, in place of `width`.", POSITIVE),
    {0},
};

static const Field grid_fields[] = {
    KEY(Grid, size, number, "20", "How far across it is; it fades towards its rim.", POSITIVE),
    KEY(Grid, spacing, number, "1", "Between its lines.", POSITIVE),
    KEY(Grid, major, integer, "5", "One line in this many is stronger.", WITHIN(1, 1000)),
    KEY(Grid, width, number, "1", "Of its lines, in pixels of a picture of 720 rows.", ABOVE(0, 100)),
    KEY(Grid, color, color, "#999", "Of its lines."),
    KEY(Grid, axes, flag, "true", "Draws its X axis red and its Z axis blue."),
    {0},
};

static const Word alignments[] = {
    [ALIGN_LEFT] = {"left", .doc = "Each line starts at the origin."},
    [ALIGN_CENTER] = {"center", .alias = "centre", .doc = "Each line is centred on it."},
    [ALIGN_RIGHT] = {"right", .doc = "Each line ends there."},
    {0},
};

static const Word anchors[] = {
    [ANCHOR_TOP] = {"top", .doc = "The text hangs from the origin."},
    [ANCHOR_MIDDLE] = {"middle", .doc = "Half of it is above."},
    [ANCHOR_BOTTOM] = {"bottom", .doc = "All of it is above."},
    [ANCHOR_BASELINE] = {"baseline", .doc = "The first line's letters stand on it."},
    {0},
};

static const Field lettering_fields[] = {
    KEY(Lettering, text, text, NULL, "What it says; `\\n` starts a new line.", REQUIRED),
    KEY(Lettering, number, precise, NULL, "Rounded, it takes the place of the first `{}` in `text`.", WITHIN(-999999999, 999999999), ANIMATED),
    KEY(Lettering, digits, integer, "1", "Zeros are put before `number` until it has this many.", WITHIN(1, MOST_DIGITS)),
    KEY(Lettering, font, path, NULL, "A TrueType or OpenType file; by default the system's DejaVu Sans."),
    KEY(Lettering, size, number, "1", "The font's em, in metres; capitals are about 0.7 of it.", POSITIVE),
    KEY(Lettering, line_height, number, "1.2", "From one line to the next, in ems.", ABOVE(0, 100)),
    KEY(Lettering, align, word, "center", "Where it lies along X.", WORDS(alignments)),
    KEY(Lettering, anchor, word, "middle", "Where it lies along Y.", WORDS(anchors)),
    KEY(Lettering, color, color, "white", "Times its material's."),
    {0},
};
// clang-format on

static bool finish_lines(Reader *reader, void *thing, const cJSON *json) {
    const Lines *lines = thing;
    size_t count = lines->points.count;
    if (!json_member(json, "points") && count == 0) // a prefab that leaves them to its users
        return true;
    if (count < 2 || (lines->style == LINES_SEGMENTS && count % 2 != 0))
        return report_error(reader->diagnostics, member_place(json, "points"),
                            "\"points\" has %zu items; each line takes 2", count);
    if (json_member(json, "width") && json_member(json, "thickness"))
        return report_error(reader->diagnostics, member_place(json, "thickness"),
                            "lines take \"width\" in pixels or \"thickness\" in metres, not both");
    return lines->colors.count == 0 || lines->colors.count == count ||
           report_error(reader->diagnostics, member_place(json, "colors"),
                        "\"colors\" has %zu items, but \"points\" has %zu", lines->colors.count,
                        count);
}

static bool finish_grid(Reader *reader, void *thing, const cJSON *json) {
    const Grid *grid = thing;
    const float most_cells = 1e5f; // beyond this a float cannot place a line within its cell
    return grid->size <= most_cells * grid->spacing ||
           report_error(reader->diagnostics, json_place(json),
                        "a grid may be at most %.0f cells across", most_cells);
}

const char *lettering_placeholder(const Lettering *lettering) {
    bool has_number =
        is_given(lettering->number) || node_track(&lettering->node, &lettering->number);
    return has_number ? strstr(lettering->text, "{}") : NULL;
}

bool numeral_at(const Numeral *numeral, const Lettering *lettering, double time, float *x) {
    const Track *track = node_track(&lettering->node, &lettering->number);
    double value = track ? track_value(track, time).x : lettering->number;
    long number = is_given(value) ? lround(value) : 0;
    char written[24];
    int length = snprintf(written, sizeof written, "%.*ld", lettering->digits, number);
    bool has_place = numeral->place < length;
    // A spare digit waits among the others, so that it does not widen the text's bounds.
    *x = numeral->shift * (float)length -
         numeral->width * (float)(has_place ? numeral->place + 1 : 1);
    return !numeral->shows || (has_place && written[length - 1 - numeral->place] == numeral->shows);
}

static bool finish_lettering(Reader *reader, void *thing, const cJSON *json) {
    const char *text = ((const Lettering *)thing)->text;
    if (text && json_member(json, "number") && !strstr(text, "{}"))
        return report_error(reader->diagnostics, member_place(json, "number"),
                            "\"number\" needs a {} in \"text\" to take the place of");
    return !text || strlen(text) <= LONGEST_TEXT ||
           report_error(reader->diagnostics, member_place(json, "text"),
                        "this text is too long; the limit is %d bytes", LONGEST_TEXT);
}

const Table lines_table = {
    .name = "lines", .size = sizeof(Lines), .fields = lines_fields, .finish = finish_lines};
const Table grid_table = {
    .name = "grid", .size = sizeof(Grid), .fields = grid_fields, .finish = finish_grid};
const Table lettering_table = {.name = "text",
                               .size = sizeof(Lettering),
                               .fields = lettering_fields,
                               .finish = finish_lettering};
