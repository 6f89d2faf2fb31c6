#include "format/syntax.h"

#include <string.h>

enum { ITEMS_IN_A_RUN = 256, LONGEST_NUMBER = 63 }; // cJSON reads no more of a number than that

typedef struct {
    const char *text, *end, *at;
    Location start;
    Outline *outline;
    Diagnostics *diagnostics;
    bool failed;
} Scanner;

// The functions below return false when there is no telling how the text goes on. After a slip
// whose meaning is plain, they report it and carry on, so that one run shows every such slip.
static bool complain(Scanner *scanner, const char *at, const char *message) {
    scanner->failed = true;
    Location where = scanner->start + (Location)(at - scanner->text);
    return report_error(scanner->diagnostics, where, "%s", message);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_letter(char byte) {
    return ((byte | 32) >= 'a' && (byte | 32) <= 'z') || byte == '_' || byte == '$';
}

static void blank(Scanner *scanner, const char *from, const char *to) {
    if (!scanner->outline->strict)
        scanner->outline->strict =
            memory_copy(scanner->text, (size_t)(scanner->end - scanner->text));
    memset(scanner->outline->strict + (from - scanner->text), ' ', (size_t)(to - from));
}

static bool skip_comment(Scanner *scanner) {
    const char *from = scanner->at;
    if (from[1] == '/') {
        scanner->at += strcspn(from, "\r\n");
    } else if (from[1] == '*') {
        const char *close = from + 2;
        while (*close && !(close[0] == '*' && close[1] == '/'))
            close++;
        if (!*close)
            complain(scanner, from, "this comment is never closed with */");
        scanner->at = *close ? close + 2 : close;
    } else {
        return false;
    }
    blank(scanner, from, scanner->at);
    return true;
}

// The first byte that is neither space nor comment.
static inline char peek(Scanner *scanner) {
    for (;;) {
        char byte = *scanner->at;
        if (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t')
            scanner->at++;
        else if (byte != '/' || !skip_comment(scanner))
            return byte;
    }
}

static bool is_curly_quote(const char *at) {
    return starts_with(at, "\xe2\x80") && at[2] && strchr("\x98\x99\x9c\x9d\x9e", at[2]);
}

static bool unexpected(Scanner *scanner, const char *expectation) {
    const char *at = scanner->at;
    if (at == scanner->end)
        expectation = "the text ends too soon; is a closing } or ] missing?";
    else if (*at == '\0')
        expectation = "a zero byte; a scene is UTF-8 text";
    else if (is_curly_quote(at))
        expectation = "curly quotes are not JSON; use straight double quotes (\")";
    else if (starts_with(at, "\xc2\xa0"))
        expectation = "a no-break space; replace it with an ordinary space";
    else if (starts_with(at, "\xe2\x88\x92") || starts_with(at, "\xe2\x80\x93"))
        expectation = "a typographic minus or dash; use a plain hyphen (-)";
    else if (starts_with(at, "```"))
        expectation = "a Markdown fence; remove the lines of ``` around the scene";
    else if (*at == '#')
        expectation = "a comment starts with //, and a colour goes in double quotes";
    return complain(scanner, at, expectation);
}

// 0 for anything but the shortest form of a Unicode character.
static int utf8_length(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    int length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    uint32_t code = bytes[0] & (0xffU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return bytes[0] >= 0xc0 && code >= lowest[length] && code <= 0x10ffff && !is_surrogate ? length
                                                                                           : 0;
}

// The value of a \uXXXX escape, or -1.
static long escaped_unit(const char *at) {
    char digits[5] = {0};
    if (!starts_with(at, "\\u"))
        return -1;
    strncpy(digits, at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static const char *skip_escape(Scanner *scanner, const char *at) {
    if (at[1] && strchr("\"\\/bfnrt", at[1]))
        return at + 2;
    long unit = escaped_unit(at);
    if (unit < 0)
        complain(scanner, at, "a backslash in text is written \\\\; in a path, / will do");
    else if (unit == 0)
        complain(scanner, at, "text cannot contain \\u0000");
    else if (unit >> 10 == 0xd800 >> 10 && escaped_unit(at + 6) >> 10 == 0xdc00 >> 10)
        return at + 12;
    else if (unit >= 0xd800 && unit <= 0xdfff)
        complain(scanner, at, "this escape is half of a surrogate pair");
    return at + 1;
}

static bool scan_string(Scanner *scanner) {
    const char *open = scanner->at, *at = open + 1;
    const char quote = *open;
    while (*at != quote) {
        unsigned char byte = (unsigned char)*at;
        if ((byte >= ' ' && byte < 0x80 && byte != '\\') || byte == '\t') {
            at++;
        } else if (byte == '\\') {
            at = skip_escape(scanner, at);
        } else if (byte >= 0x80) {
            int length = utf8_length(at);
            if (length == 0)
                complain(scanner, open, "this text is not valid UTF-8; save the file as UTF-8");
            at += MAX(length, 1);
        } else {
            return complain(scanner, open, "this text has no closing quote on its line");
        }
    }
    if (quote == '\'')
        complain(scanner, open, "single quotes are not JSON; use double quotes (\")");
    scanner->at = at + 1;
    return true;
}

static const char *skip_digits(const char *at) {
    while (is_digit(*at))
        at++;
    return at;
}

static void skip_word(Scanner *scanner) {
    while (is_letter(*scanner->at) || is_digit(*scanner->at) || *scanner->at == '.')
        scanner->at++;
}

static void scan_number(Scanner *scanner) {
    const char *start = scanner->at, *digits = start + (*start == '-' || *start == '+');
    const char *at = skip_digits(digits);
    bool well_formed = at > digits && *start != '+';
    bool has_leading_zero = *digits == '0' && at > digits + 1;
    if (*at == '.')
        at = skip_digits(at + 1);
    if ((*at | 32) == 'e' && is_digit(at[1 + (at[1] == '-' || at[1] == '+')]))
        at = skip_digits(at + 2);
    scanner->at = at;
    skip_word(scanner);
    if (!well_formed || scanner->at != at)
        complain(scanner, start, "a number is written like 12, -0.5 or 1e-3, with no unit");
    else if (has_leading_zero)
        complain(scanner, start,
                 "a number cannot start with 0; is that a decimal comma? Use a point");
    else if (at - start > LONGEST_NUMBER)
        complain(scanner, start, "this number has too many digits");
}

static void scan_word(Scanner *scanner) {
    static const char *const known[] = {"true", "false", "null"};
    const char *start = scanner->at;
    skip_word(scanner);
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (starts_with(start, known[i]) && start + strlen(known[i]) == scanner->at)
            return;
    bool is_number = starts_with(start, "NaN") || starts_with(start, "Infinity");
    complain(scanner, start,
             is_number
                 ? "a number must be finite"
                 : "a word needs double quotes, unless it is true, false or null in small letters");
}

static bool scan_key(Scanner *scanner) {
    const char *at = scanner->at;
    if (*at == '"' || *at == '\'') {
        if (!scan_string(scanner))
            return false;
    } else if (is_letter(*at)) {
        complain(scanner, at, "a key needs double quotes around it");
        skip_word(scanner);
    } else {
        return unexpected(scanner, "expected a key in double quotes");
    }
    if (peek(scanner) != ':')
        return unexpected(scanner, "expected a colon after the key");
    scanner->at++;
    return true;
}

// Leaves the scanner on the next item, or on `close`.
static bool scan_separator(Scanner *scanner, char close) {
    const char *item_end = scanner->at;
    if (close == '}' && *item_end == ',' && is_digit(item_end[-1]) && is_digit(item_end[1])) {
        complain(scanner, item_end, "a decimal comma; write the number with a point, as in 0.5");
        item_end = scanner->at = skip_digits(item_end + 1);
    }
    char next = peek(scanner);
    if (next == ',') {
        const char *comma = scanner->at++;
        if (peek(scanner) == close)
            blank(scanner, comma, comma + 1);
    } else if (is_letter(next) || is_digit(next) || (next && strchr("\"'{[-", next))) {
        complain(scanner, item_end, "a comma is missing here");
    } else if (next != close) {
        return unexpected(scanner,
                          close == '}' ? "expected a comma or }" : "expected a comma or ]");
    }
    return true;
}

static bool scan_value(Scanner *scanner, int depth);

static bool scan_table(Scanner *scanner, int depth) {
    scanner->outline->tables++;
    scanner->at++;
    while (peek(scanner) != '}') {
        // A key's list and the items in it are one level, as `children` are to their parent.
        if (!scan_key(scanner) || !scan_value(scanner, depth + (peek(scanner) != '[')) ||
            !scan_separator(scanner, '}'))
            return false;
    }
    scanner->at++;
    return true;
}

static bool scan_list(Scanner *scanner, int depth) {
    Outline *outline = scanner->outline;
    size_t list = (size_t)(scanner->at++ - scanner->text), count = 0;
    bool in_runs = depth == 0 && peek(scanner) == '{';
    for (; peek(scanner) != ']'; count++) {
        if (in_runs && count % ITEMS_IN_A_RUN == 0)
            ARRAY_PUSH(outline->runs,
                       (ItemRun){.list = list, .start = (size_t)(scanner->at - scanner->text)});
        size_t values_before = outline->values;
        if (!scan_value(scanner, depth + 1))
            return false;
        if (in_runs) {
            ItemRun *run = &outline->runs.items[outline->runs.count - 1];
            run->end = (size_t)(scanner->at - scanner->text);
            run->count++;
            run->values += outline->values - values_before;
        }
        if (!scan_separator(scanner, ']'))
            return false;
    }
    if (in_runs && count <= ITEMS_IN_A_RUN)
        outline->runs.count--;
    scanner->at++;
    return true;
}

static bool scan_value(Scanner *scanner, int depth) {
    char first = peek(scanner);
    if (++scanner->outline->values > MOST_VALUES)
        return complain(scanner, scanner->at, "the scene passes the limit of 25 million values");
    if (first == '{' || first == '[') {
        if (depth > DEEPEST_JSON)
            return complain(scanner, scanner->at, "nesting passes the limit of 64 deep");
        return first == '{' ? scan_table(scanner, depth) : scan_list(scanner, depth);
    }
    if (first == '"' || first == '\'')
        return scan_string(scanner);
    if (is_digit(first) || first == '-' || first == '+' || first == '.')
        scan_number(scanner);
    else if (is_letter(first))
        scan_word(scanner);
    else
        return unexpected(scanner, "expected a value");
    return true;
}

bool syntax_check(const char *text, size_t offset, size_t size, Location start, Outline *outline,
                  Diagnostics *diagnostics) {
    Scanner scanner = {text, text + size, text + offset, start, outline, diagnostics, false};
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff") ||
        (size >= 2 && !text[0] != !text[1]))
        return complain(&scanner, text, "this file is UTF-16; save it as UTF-8");
    peek(&scanner);
    if (scanner.at == scanner.end)
        return complain(&scanner, text, "this file is empty; the smallest scene is {}");
    if (!scan_value(&scanner, 0))
        return false;
    peek(&scanner);
    if (scanner.at != scanner.end)
        unexpected(&scanner, "more text follows the end; is there a } or ] too many above?");
    return !scanner.failed;
}
