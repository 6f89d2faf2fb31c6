#include "format/splice.h"

#include <string.h>

// Places here are offsets into a source. Its strict text has blanks for comments and trailing
// commas, so that is the one to search; what is written shows the layout.

typedef struct {
    const char *newline; // NULL to keep to one line
    const char *indent;  // of the line on which the value starts
    int indent_size;
    const char *colon, *comma;
} Style;

static size_t value_end(const char *strict, size_t at) {
    if (!strchr("\"{[", strict[at]))
        return at + strcspn(strict + at, " \t\r\n,]}");
    int depth = 0;
    do {
        if (strict[at] == '"')
            for (at++; strict[at] != '"'; at++)
                at += strict[at] == '\\';
        depth +=
            (strict[at] == '{' || strict[at] == '[') - (strict[at] == '}' || strict[at] == ']');
        at++;
    } while (depth > 0);
    return at;
}

static size_t skip_space(const char *strict, size_t at) {
    return at + strspn(strict + at, " \t\r\n");
}

static bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static size_t line_start(const char *strict, size_t at) {
    while (at > 0 && !is_line_break(strict[at - 1]))
        at--;
    return at;
}

// The style of the line that `at` is on, and of the first colon after it.
static Style style_at(const Source *source, size_t at) {
    const char *strict = source->text;
    size_t start = line_start(strict, at);
    const char *colon = strstr(strict + at, "\":");
    colon = colon ? colon : strstr(strict, "\":");
    bool is_tight = colon && !strchr(" \t\r\n", colon[2]);
    Style style = {.indent = source->written + start,
                   .indent_size = (int)strspn(source->written + start, " \t"),
                   .colon = is_tight ? ":" : ": ",
                   .comma = is_tight ? "," : ", "};
    if (start > 0)
        style.newline = strict[start - 1] == '\r'                ? "\r"
                        : start > 1 && strict[start - 2] == '\r' ? "\r\n"
                                                                 : "\n";
    return style;
}

static void break_line(Text *text, const Style *style, int depth) {
    text_append(text, "%s%.*s", style->newline, style->indent_size, style->indent);
    for (int i = 0; i < depth; i++)
        text_append(text, "%s", *style->indent == '\t' ? "\t" : "  ");
}

static void print_plain(Text *text, const cJSON *json) {
    char *printed = cJSON_PrintUnformatted(json);
    if (!printed) // memory ran out
        abort();
    text_append(text, "%s", printed);
    cJSON_free(printed);
}

static void print_key(Text *text, const cJSON *member, const Style *style) {
    print_plain(text, &(cJSON){.type = cJSON_String, .valuestring = member->string});
    text_append(text, "%s", style->colon);
}

// On one line, but for a list of tables, which gets a line for each.
static void print_value(Text *text, const cJSON *json, const Style *style, int depth) {
    if (!json->child) {
        print_plain(text, json);
        return;
    }
    bool is_table = cJSON_IsObject(json);
    bool in_lines = style->newline && !is_table && cJSON_IsObject(json->child);
    text_append(text, "%c", is_table ? '{' : '[');
    for (const cJSON *child = json->child; child; child = child->next) {
        if (in_lines)
            break_line(text, style, depth + 1);
        if (is_table)
            print_key(text, child, style);
        print_value(text, child, style, depth + in_lines);
        if (child->next)
            text_append(text, "%s", in_lines ? "," : style->comma);
    }
    if (in_lines)
        break_line(text, style, depth);
    text_append(text, "%c", is_table ? '}' : ']');
}

static Text *add_splice(Splices *splices, const Source *source, size_t from, size_t to) {
    ARRAY_PUSH(*splices, (Splice){.from = source->start + (Location)from,
                                  .to = source->start + (Location)to});
    return &splices->items[splices->count - 1].text;
}

void splice_value(Splices *splices, const Source *source, Location where, const cJSON *value) {
    size_t at = where - source->start;
    Style style = style_at(source, at);
    print_value(add_splice(splices, source, at, value_end(source->text, at)), value, &style, 0);
}

// Where the comma is that trails the last member, which ends at `at`; SIZE_MAX if none does.
static size_t trailing_comma(const char *written, size_t at) {
    for (at = skip_space(written, at); written[at] == '/'; at = skip_space(written, at))
        at = written[at + 1] == '/' ? at + strcspn(written + at, "\r\n")
                                    : (size_t)(strstr(written + at + 2, "*/") - written) + 2;
    return written[at] == ',' ? at : SIZE_MAX;
}

// Where the last member of the table at `at` starts and ends; both are after the brace if it has
// none.
static void find_last_member(const char *strict, size_t at, size_t *key, size_t *end) {
    *key = *end = at + 1;
    for (at = skip_space(strict, at + 1); strict[at] == '"';) {
        *key = at;
        *end = value_end(strict, skip_space(strict, skip_space(strict, value_end(strict, at)) + 1));
        at = skip_space(strict, *end);
        at = skip_space(strict, at + (strict[at] == ','));
    }
}

void splice_members(Splices *splices, const Source *source, const cJSON *table,
                    const cJSON *members) {
    size_t key, end;
    find_last_member(source->text, json_place(table) - source->start, &key, &end);
    Style style = style_at(source, key);
    bool is_empty = key == end;
    bool in_lines = !is_empty && skip_space(source->text, line_start(source->text, key)) == key;
    // A comment at the end of the line belongs to the member before it.
    size_t line_end = end + strspn(source->text + end, " \t");
    bool after_comment = in_lines && is_line_break(source->text[line_end]);
    bool trails = after_comment && trailing_comma(source->written, end) < line_end;
    if (after_comment && !trails)
        text_append(add_splice(splices, source, end, end), ",");
    size_t at = after_comment ? line_end : end;
    Text *text = add_splice(splices, source, at, at);
    for (const cJSON *member = members; member; member = member->next) {
        if (member != members || (!after_comment && !is_empty))
            text_append(text, "%s", in_lines ? "," : style.comma);
        if (in_lines)
            break_line(text, &style, 0);
        print_key(text, member, &style);
        print_value(text, member, &style, 0);
    }
    if (trails)
        text_append(text, ",");
}

// Insertions at one place stay in the order in which they were made, which is that of the items.
static int compare_splices(const void *a, const void *b) {
    const Splice *first = *(const Splice *const *)a, *second = *(const Splice *const *)b;
    if (first->from != second->from)
        return first->from < second->from ? -1 : 1;
    return (first > second) - (first < second);
}

Text splices_apply(Splices *splices, const Source *source) {
    ARRAY(const Splice *) own = {0};
    FOR_EACH (splice, *splices)
        if (splice->from >= source->start && splice->from - source->start < source->size)
            ARRAY_PUSH(own, splice);
    Text text = {0};
    if (own.count == 0)
        return text;
    qsort(own.items, own.count, sizeof *own.items, compare_splices);
    text_append(&text, "%s", source->has_order_mark ? "\xef\xbb\xbf" : "");
    size_t copied = 0;
    FOR_EACH (splice, own) {
        text_append(&text, "%.*s%s", (int)((*splice)->from - source->start - copied),
                    source->written + copied, (*splice)->text.items);
        copied = (*splice)->to - source->start;
    }
    text_append(&text, "%s", source->written + copied);
    ARRAY_FREE(own);
    return text;
}

void splices_free(Splices *splices) {
    FOR_EACH (splice, *splices)
        ARRAY_FREE(splice->text);
    ARRAY_FREE(*splices);
}
