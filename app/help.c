#include "keys.h"
#include "options.h"

enum { SUMMARY_COLUMN = 32 };

// Finishes a line of which `written` characters are out.
static void print_summary(FILE *stream, int written, const char *summary) {
    fprintf(stream, "%*s%s\n", SUMMARY_COLUMN - written, "", summary);
}

void print_help(FILE *stream) {
    fputs("Diorama draws 3D scenes that are described in JSON. A SCENE of - is standard input.\n"
          "\nUsage:\n",
          stream);
    for (const Command *command = command_table; command->run; command++)
        print_summary(stream,
                      fprintf(stream, "  diorama %s%s%s", command->name, *command->name ? " " : "",
                              command->operands),
                      command->summary);
    fputs("\nOptions:\n", stream);
    for (const Option *option = option_table; option->commands; option++)
        print_summary(stream,
                      fprintf(stream, "  %s %s", option->name, option->value ? option->value : ""),
                      option->summary);
    fputs("\nIn the window:\n", stream);
    for (const Binding *binding = key_table; binding->label; binding++)
        print_summary(stream, fprintf(stream, "  %s", binding->label), binding->summary);
}
