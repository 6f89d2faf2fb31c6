// diorama manual: the man page, from the same tables as --help.
#include "commands.h"
#include "keys.h"

#include <stdlib.h>

// Prints plain text as a line of roff, or as the rest of one.
static void print_line(const char *text) {
    fputs("\\&", stdout); // a line may then start with a dot
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

static void print_entry(const char *name, const char *operands, const char *summary) {
    char *heading = format_text("%s%s%s", name, *name && *operands ? " " : "", operands);
    puts(".TP\n.B");
    print_line(heading);
    print_line(summary);
    free(heading);
}

static void print_users(const Option *option) {
    const char *before = ".br\nFor ";
    for (const Command *command = command_table; command->run; command++) {
        if (option->commands & command->bit) {
            printf("%s%s", before, *command->name ? command->name : "the window");
            before = ", ";
        }
    }
    puts(".");
}

Status run_manual(const Options *options) {
    (void)options;
    puts(".TH DIORAMA 1 \"\" \"Diorama " DIORAMA_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\ndiorama \\- draw 3D scenes that are described in JSON\n"
         ".SH SYNOPSIS\n.B diorama\n.RI [ COMMAND ] \" SCENE \" [ OPTIONS ]\n"
         ".SH DESCRIPTION\n"
         "Diorama shows a scene in a window, or renders it to pictures and video with no display.\n"
         "A SCENE of \\- is standard input.\n"
         ".SH COMMANDS");
    for (const Command *command = command_table; command->run; command++) {
        char *name = format_text("diorama%s%s", *command->name ? " " : "", command->name);
        print_entry(name, command->operands, command->summary);
        free(name);
    }
    puts(".SH OPTIONS");
    for (const Option *option = option_table; option->commands; option++) {
        print_entry(option->name, option->value ? option->value : "", option->summary);
        print_users(option);
    }
    puts(".SH IN THE WINDOW");
    for (const Binding *binding = key_table; binding->label; binding++)
        print_entry(binding->label, "", binding->summary);
    puts(".SH EXIT STATUS");
    print_entry("0", "", "success, perhaps with warnings");
    print_entry("1", "", "a problem with the input, the output, the display or the driver");
    print_entry("2", "", "a wrong call");
    puts(".SH EXAMPLES\n.nf");
    print_line("diorama new first.json");
    print_line("diorama first.json");
    print_line("diorama render first.json -o first.mp4 --duration 10");
    puts(".fi\n.SH SEE ALSO\n.BR ffmpeg (1)");
    return STATUS_OK;
}
