#include "messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        fputs("diorama: error: out of memory\n", stderr);
        exit(STATUS_FAILED);
    }
    return memory;
}

__attribute__((format(printf, 1, 0))) static char *format_list(const char *format,
                                                               va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = allocate(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

void replace_text(char **kept, const char *text) {
    char *copy = text ? format_text("%s", text) : NULL;
    free(*kept);
    *kept = copy;
}

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = format_list(format, arguments);
    va_end(arguments);
    for (char *byte = message; *byte; byte++) // control codes must not reach a terminal
        *byte = (unsigned char)*byte < ' ' ? ' ' : *byte;
    fprintf(stderr, "diorama: error: %s\n", message);
    free(message);
    return false;
}

Problems problems_create(void) {
    return (Problems){.report = diorama_report_create()};
}

// A report keeps its problems in file order, so a new one may land among the old.
void problems_print(Problems *problems) {
    size_t count = diorama_report_count(problems->report), old = 0;
    if (count == problems->printed_count)
        return;
    const char **texts = allocate(count, sizeof *texts);
    for (size_t i = 0; i < count; i++) {
        texts[i] = diorama_report_problem(problems->report, i).text;
        if (old < problems->printed_count && problems->printed[old] == texts[i])
            old++;
        else
            fputs(texts[i], stderr);
    }
    free(problems->printed);
    problems->printed = texts;
    problems->printed_count = count;
}

void problems_discard(Problems *problems) {
    free(problems->printed);
    diorama_report_destroy(problems->report);
}

void problems_destroy(Problems *problems) {
    problems_print(problems);
    problems_discard(problems);
}
