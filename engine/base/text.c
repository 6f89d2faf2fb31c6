#include "base/text.h"

#include "base/system.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_SUGGESTION = 64 };

void text_append_list(Text *text, const char *format, va_list arguments) {
    locale_t hosts = plain_locale_begin();
    va_list again;
    va_copy(again, arguments);
    ARRAY_RESERVE(*text, text->count + 1);
    size_t room = text->capacity - text->count;
    int needed = vsnprintf(text->items + text->count, room, format, arguments);
    size_t length = (size_t)MAX(needed, 0);
    if (length >= room) {
        ARRAY_RESERVE(*text, text->count + length + 1);
        vsnprintf(text->items + text->count, length + 1, format, again);
    }
    va_end(again);
    text->count += length;
    plain_locale_end(hosts);
}

void text_append(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_append_list(text, format, arguments);
    va_end(arguments);
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_matches(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b))
        a++, b++;
    return *a == *b;
}

bool text_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && text_matches(text + length - ending_length, ending);
}

// Damerau-Levenshtein distance, in which swapping two neighbours is one slip.
static size_t count_slips(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t slips[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            size_t replace = slips[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
            size_t best = MIN(replace, MIN(slips[i - 1][j], slips[i][j - 1]) + 1);
            bool swapped = i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                           lower(a[i - 2]) == lower(b[j - 1]);
            slips[i][j] = swapped ? MIN(best, slips[i - 2][j - 2] + 1) : best;
        }
    }
    return slips[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
    size_t typed_length = strlen(suggestion->typed), length = strlen(candidate);
    if (MAX(typed_length, length) > LONGEST_SUGGESTION)
        return;
    size_t distance = count_slips(suggestion->typed, typed_length, candidate, length);
    bool close = distance <= (MAX(typed_length, length) + 1) / 3;
    if (close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

Hint did_you_mean(const char *word) {
    Hint hint = {""};
    if (word)
        snprintf(hint.text, sizeof hint.text, "; did you mean \"%.200s\"?", word);
    return hint;
}
