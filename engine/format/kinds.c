// The plain kinds of value: numbers, flags, words, text and paths.
#include "format/reader.h"

#include <string.h>

static bool looks_like_number(const char *text) {
    return strpbrk(text, "0123456789") && !text[strspn(text, "0123456789+-.,eE ")];
}

static const char *describe_found(const Field *field, const cJSON *json) {
    const char *text = json->type == cJSON_String ? json->valuestring : NULL;
    bool takes_numbers = field->kind && field->kind->parts;
    if (text && takes_numbers && looks_like_number(text))
        return strchr(text, ',') ? "text; a number has no quotes and a point for a decimal comma, "
                                   "and a list has brackets"
                                 : "text; write the number without quotes";
    if (text && (text_matches(text, "true") || text_matches(text, "false")))
        return "text; write true or false without quotes";
    if (takes_numbers && !field->animated && json_member(json, "keys"))
        return "a track; it cannot be animated";
    switch (json->type) {
    case cJSON_String:
        return "text";
    case cJSON_Number:
        return "a number";
    case cJSON_Array:
        return "a list";
    case cJSON_NULL:
        return "null";
    case cJSON_True:
    case cJSON_False:
        return "true or false";
    default:
        return "a table";
    }
}

bool report_wrong_kind(Reader *reader, const Field *field, const char *expected,
                       const cJSON *json) {
    return report_error(reader->diagnostics, json_place(json), "\"%s\" must be %s, not %s",
                        field->key, expected, describe_found(field, json));
}

static bool report_out_of_range(Reader *reader, const Field *field, const cJSON *json) {
    double value = json->valuedouble;
    bool is_own_limit = field->min != field->max && isfinite(value) &&
                        (value < LARGEST_NUMBER || field->max != LARGEST_NUMBER);
    Text range = {0};
    if (is_own_limit)
        field_describe_range(field, &range);
    report_error(reader->diagnostics, json_place(json), "\"%s\" is out of range; it must be %s",
                 field->key, is_own_limit ? range.items : "no larger than 1e9");
    ARRAY_FREE(range);
    return false;
}

static bool read_part(Reader *reader, const Field *field, const cJSON *json, double *part) {
    if (json->type != cJSON_Number)
        return report_wrong_kind(reader, field, field->kind->description, json);
    double value = *part = json->valuedouble;
    if (!field_allows(field, value))
        return report_out_of_range(reader, field, json);
    if (field->kind->whole && value != floor(value))
        return report_error(reader->diagnostics, json_place(json), "\"%s\" must be a whole number",
                            field->key);
    return true;
}

bool read_numbers(Reader *reader, const Field *field, const cJSON *json, double parts[3]) {
    const Kind *kind = field->kind;
    if (kind == &color_kind)
        return read_color(reader, field, json, parts);
    if (kind->parts == 1 || (kind->one_for_all && json->type != cJSON_Array)) {
        bool valid = read_part(reader, field, json, &parts[0]);
        for (int i = 1; i < kind->parts; i++)
            parts[i] = parts[0];
        return valid;
    }
    if (json->type != cJSON_Array)
        return report_wrong_kind(reader, field, kind->description, json);
    int count = 0;
    bool valid = true;
    for (const cJSON *item = json->child; item; item = item->next, count++)
        valid &= count >= kind->parts || read_part(reader, field, item, &parts[count]);
    if (count != kind->parts)
        return report_error(reader->diagnostics, json_place(json),
                            "\"%s\" must be %s, but this list has %d%s", field->key,
                            kind->description, count,
                            count > kind->parts ? "; is there a decimal comma? Use a point" : "");
    if (valid && kind->ordered && parts[0] > parts[1])
        return report_error(reader->diagnostics, json_place(json),
                            "\"%s\" must have the smaller number first", field->key);
    return valid;
}

void store_numbers(const Kind *kind, const double parts[3], void *member) {
    for (int i = 0; i < MIN(kind->parts, 3); i++) {
        if (kind->storage == STORED_FLOAT)
            ((float *)member)[i] = (float)parts[i];
        else if (kind->storage == STORED_DOUBLE)
            ((double *)member)[i] = parts[i];
        else
            ((int *)member)[i] = (int)parts[i];
    }
}

void load_numbers(const Kind *kind, const void *member, double parts[3]) {
    for (int i = 0; i < MIN(kind->parts, 3); i++)
        parts[i] = kind->storage == STORED_FLOAT    ? ((const float *)member)[i]
                   : kind->storage == STORED_DOUBLE ? ((const double *)member)[i]
                                                    : ((const int *)member)[i];
}

static bool read_numeric(Reader *reader, const Field *field, const cJSON *json, void *member) {
    double parts[3] = {0};
    if (!read_numbers(reader, field, json, parts))
        return false;
    store_numbers(field->kind, parts, member);
    return true;
}

#define NUMBERS(words, Type, count, ...)                                                           \
    {                                                                                              \
        .description = (words), .size = (count) * sizeof(Type), .read = read_numeric,              \
        .parts = (count), .storage = __VA_ARGS__                                                   \
    }

const Kind number_kind = NUMBERS("a number", float, 1, STORED_FLOAT);
const Kind precise_kind = NUMBERS("a number", double, 1, STORED_DOUBLE);
const Kind integer_kind = NUMBERS("a whole number", int, 1, STORED_INT, .whole = true);
const Kind whole_kind = NUMBERS("a whole number", double, 1, STORED_DOUBLE, .whole = true);
const Kind vector2_kind = NUMBERS("2 numbers", float, 2, STORED_FLOAT);
const Kind vector3_kind = NUMBERS("3 numbers", float, 3, STORED_FLOAT);
const Kind point_kind = NUMBERS("3 numbers", double, 3, STORED_DOUBLE);
const Kind scale2_kind = NUMBERS("1 or 2 numbers", float, 2, STORED_FLOAT, .one_for_all = true);
const Kind scale3_kind = NUMBERS("1 or 3 numbers", float, 3, STORED_FLOAT, .one_for_all = true);
const Kind range_kind =
    NUMBERS("a number or [min, max]", float, 2, STORED_FLOAT, .one_for_all = true, .ordered = true);
const Kind interval_kind = NUMBERS("[from, to]", double, 2, STORED_DOUBLE, .ordered = true);
const Kind integers2_kind = NUMBERS("2 whole numbers", int, 2, STORED_INT, .whole = true);
const Kind integers3_kind = NUMBERS("3 whole numbers", int, 3, STORED_INT, .whole = true);
const Kind color_kind = NUMBERS("a colour", float, 3, STORED_FLOAT);

static bool read_flag(Reader *reader, const Field *field, const cJSON *json, void *member) {
    *(bool *)member = json->type == cJSON_True;
    return cJSON_IsBool(json) || report_wrong_kind(reader, field, field->kind->description, json);
}

static bool report_unknown_word(Reader *reader, const Field *field, const cJSON *json) {
    Suggestion suggestion = {.typed = json->valuestring};
    for (const Word *word = field->words; word->word; word++)
        suggestion_consider(&suggestion, word->word);
    if (suggestion.best)
        return report_unknown(reader, json_place(json), field->key, reader->table->name,
                              &suggestion);
    Text choices = {0};
    field_describe_words(field, &choices);
    report_error(reader->diagnostics, json_place(json), "unknown %s \"%.80s\" in %s; use one of %s",
                 field->key, suggestion.typed, reader->table->name, choices.items);
    ARRAY_FREE(choices);
    return false;
}

static bool read_word(Reader *reader, const Field *field, const cJSON *json, void *member) {
    if (json->type != cJSON_String)
        return report_wrong_kind(reader, field, field->kind->description, json);
    for (int index = 0; field->words[index].word; index++) {
        const Word *word = &field->words[index];
        if (text_matches(word->word, json->valuestring) ||
            (word->alias && text_matches(word->alias, json->valuestring))) {
            memcpy(member, &index, sizeof index);
            return true;
        }
    }
    return report_unknown_word(reader, field, json);
}

static bool read_word_pair(Reader *reader, const Field *field, const cJSON *json, void *member) {
    bool is_pair = json->type == cJSON_Array && cJSON_GetArraySize(json) == 2;
    return read_word(reader, field, is_pair ? json->child : json, member) &&
           read_word(reader, field, is_pair ? json->child->next : json, (int *)member + 1);
}

static bool read_text(Reader *reader, const Field *field, const cJSON *json, void *member) {
    if (json->type != cJSON_String)
        return report_wrong_kind(reader, field, field->kind->description, json);
    *(const char **)member = arena_copy_text(&reader->arena, json->valuestring);
    return true;
}

static bool read_reference(Reader *reader, const Field *field, const cJSON *json, void *member) {
    Reference *reference = member;
    reference->where = json_place(json);
    return read_text(reader, field, json, &reference->name);
}

static bool read_path(Reader *reader, const Field *field, const cJSON *json, void *member) {
    if (json->type != cJSON_String)
        return report_wrong_kind(reader, field, field->kind->description, json);
    const char *written = json->valuestring;
    const Source *source = document_source(reader->document, json_place(json));
    if (!*written)
        return report_error(reader->diagnostics, json_place(json), "\"%s\" is an empty path",
                            field->key);
    if (source && strpbrk(written, "\b\f\n\r\t"))
        return report_error(reader->diagnostics, json_place(json),
                            "a backslash in this path reads as an escape; write \\\\ or /");
    // A path that is in no text came from the caller, and is exact.
    const char *path = source && !path_supplied_name(written)
                           ? path_resolve(&reader->arena, source->path, written)
                           : arena_copy_text(&reader->arena, written);
    *(FileName *)member = (FileName){path, json_place(json)};
    return true;
}

#define PLAIN(words, Type, function)                                                               \
    { .description = (words), .size = sizeof(Type), .read = (function) }

const Kind flag_kind = PLAIN("true or false", bool, read_flag);
const Kind word_kind = PLAIN("a word", int, read_word);
const Kind word_pair_kind = PLAIN("1 or 2 words", int[2], read_word_pair);
const Kind text_kind = PLAIN("text", const char *, read_text);
const Kind path_kind = PLAIN("a path", FileName, read_path);
const Kind reference_kind = PLAIN("a name", Reference, read_reference);
