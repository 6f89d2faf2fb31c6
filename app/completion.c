// diorama completion: scripts for three shells, from the same tables as --help.
#include "commands.h"

#include <string.h>

#define SHELLS "bash zsh fish"

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is being declared
#define EACH_NAMED_COMMAND(command)                                                                \
    for (const Command *command = command_table + 1; (command)->run; (command)++)
#define EACH_OPTION(option)                                                                        \
    for (const Option *option = option_table; (option)->commands; (option)++)
// NOLINTEND(bugprone-macro-parentheses)

static bool takes_path(const Option *option) {
    static const char *const paths[] = {"OUT", "FILE", "DIR"};
    for (size_t i = 0; option->value && i < COUNT_OF(paths); i++)
        if (strcmp(option->value, paths[i]) == 0)
            return true;
    return false;
}

// The fixed words that the option takes, if any, apart by spaces.
static void print_choices(const Option *option) {
    for (int view = 0; strcmp(option->name, "--view") == 0 && view < DIORAMA_VIEW_COUNT; view++)
        printf("%s%s", view ? " " : "", diorama_view_name(view));
}

static void print_command_names(void) {
    EACH_NAMED_COMMAND (command)
        printf("%s%s", command == command_table + 1 ? "" : " ", command->name);
}

// For use between single quotes, with a backslash before each of the `special` characters.
static void print_escaped(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void print_bash_options(const Command *command) {
    printf("    %s) options='", *command->name ? command->name : "*");
    EACH_OPTION (option)
        if (option->commands & command->bit)
            printf(" %s", option->name);
    puts("' ;;");
}

static void print_bash(void) {
    puts("_diorama() {\n"
         "    local word=$2 previous=$3 options words=\n"
         "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    case ${COMP_WORDS[1]} in");
    EACH_NAMED_COMMAND (command)
        print_bash_options(command);
    print_bash_options(command_table);
    puts("    esac\n    case $previous in\n    completion) words='" SHELLS "' ;;");
    EACH_OPTION (option) {
        if (option->value && !takes_path(option)) {
            printf("    %s) words='", option->name);
            print_choices(option);
            puts("' ;;");
        }
    }
    printf("    *)\n"
           "        if [[ $word == -* ]]; then\n"
           "            words=$options\n"
           "        else\n"
           "            compopt -o filenames 2>/dev/null\n"
           "            mapfile -t COMPREPLY < <(compgen -f -- \"$word\")\n"
           "            ((COMP_CWORD > 1)) || words='");
    print_command_names();
    puts(
        "'\n        fi ;;\n    esac\n"
        "    mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
        "}\ncomplete -F _diorama diorama");
}

static void print_zsh_options(const Command *command) {
    printf("    %s) options=(\n", *command->name ? command->name : "*");
    EACH_OPTION (option) {
        if (!(option->commands & command->bit))
            continue;
        printf("        '*%s[", option->name);
        print_escaped(option->summary, "[]\\");
        putchar(']');
        if (option->value) {
            putchar(':');
            print_escaped(option->value, ":");
            fputs(takes_path(option) ? ":_files" : ":(", stdout);
            print_choices(option);
            fputs(takes_path(option) ? "" : ")", stdout);
        }
        puts("'");
    }
    puts("    ) ;;");
}

static void print_zsh(void) {
    puts("#compdef diorama\n_diorama() {\n    local -a options names=(");
    EACH_NAMED_COMMAND (command) {
        printf("        '%s:", command->name);
        print_escaped(command->summary, "");
        puts("'");
    }
    puts("    )\n    case $words[2] in");
    EACH_NAMED_COMMAND (command)
        print_zsh_options(command);
    print_zsh_options(command_table);
    puts("    esac\n"
         "    local operands=_files\n"
         "    [[ $words[2] != completion ]] || operands='(" SHELLS ")'\n"
         "    ((CURRENT > 2)) || _describe command names\n"
         "    _arguments $options \"*:operand:$operands\"\n"
         "}\n"
         "if [[ $funcstack[1] == _diorama ]]; then _diorama; else compdef _diorama diorama; fi");
}

static void print_fish_option(const Option *option) {
    fputs("complete -c diorama -n '", stdout);
    // Naming no command means the window, so its options go by the commands that lack them.
    bool in_window = option->commands & WINDOW;
    printf("%s__fish_seen_subcommand_from", in_window ? "not " : "");
    EACH_NAMED_COMMAND (command)
        if (!(option->commands & command->bit) == in_window)
            printf(" %s", command->name);
    bool is_long = option->name[1] == '-';
    printf("' -%c %s", is_long ? 'l' : 's', option->name + 1 + is_long);
    if (takes_path(option)) {
        fputs(" -r", stdout);
    } else if (option->value) {
        fputs(" -x -a '", stdout);
        print_choices(option);
        putchar('\'');
    }
    fputs(" -d '", stdout);
    print_escaped(option->summary, "\\");
    puts("'");
}

static void print_fish(void) {
    EACH_NAMED_COMMAND (command) {
        printf("complete -c diorama -n __fish_use_subcommand -a %s -d '", command->name);
        print_escaped(command->summary, "\\");
        puts("'");
    }
    puts("complete -c diorama -n '__fish_seen_subcommand_from completion' -f -a '" SHELLS "'");
    EACH_OPTION (option)
        print_fish_option(option);
}

Status run_completion(const Options *options) {
    static const struct {
        const char *name;
        void (*print)(void);
    } shells[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    for (size_t i = 0; options->scene_count && i < COUNT_OF(shells); i++) {
        if (strcmp(options->scenes[0], shells[i].name) == 0) {
            shells[i].print();
            return STATUS_OK;
        }
    }
    complain("completion needs the name of a shell: bash, zsh or fish");
    return STATUS_WRONG_CALL;
}
