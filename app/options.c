#include "options.h"

#include "video_format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_NAMES = 64, MOST_FRAMES = 10000000, DEFAULT_FPS = 30, DEFAULT_SECONDS = 5 };

// What people type out of habit.
static const char *const aliases[][2] = {{"-h", "--help"}, {"--output", "-o"}, {"--out", "-o"}};

static const Option *find_option(const char *name) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(name, aliases[i][0]) == 0)
            name = aliases[i][1];
    const char *names[MOST_NAMES];
    size_t count = 0;
    for (const Option *option = option_table; option->name; option++) {
        if (strcmp(name, option->name) == 0)
            return option;
        names[count++] = option->name;
    }
    const char *meant = diorama_suggest(name, names, count);
    if (meant)
        complain("unknown option \"%s\"; did you mean \"%s\"?", name, meant);
    else
        complain("unknown option \"%s\"; \"diorama --help\" lists them", name);
    return NULL;
}

// Reads the option at `*next` with its value, and moves past them.
static const Option *read_option(Options *options, char ***next) {
    const char *argument = *(*next)++, *equals = strchr(argument, '=');
    char *name = format_text("%.*s", (int)strcspn(argument, "="), argument);
    const Option *option = find_option(name);
    free(name);
    if (!option)
        return NULL;
    const char *value = equals ? equals + 1 : NULL;
    if (option->value && !value && **next && strncmp(**next, "--", 2) != 0)
        value = *(*next)++;
    if (value && !option->value)
        complain("%s takes no value", option->name);
    else if (!value && option->value)
        complain("%s needs %s", option->name, option->expected);
    else if (!option->parse(options, value))
        complain("%s takes %s, not \"%s\"", option->name, option->expected, value);
    else
        return option;
    return NULL;
}

static void read_operand(Options *options, const char *operand) {
    if (options->command == command_table && options->scene_count == 0) {
        for (const Command *command = command_table + 1; command->name; command++) {
            if (strcmp(operand, command->name) == 0) {
                options->command = command;
                return;
            }
        }
        options->help |= strcmp(operand, "help") == 0;
    }
    options->scenes[options->scene_count++] = operand;
}

// What would be opened as a scene may be a misspelt command.
static bool check_command(const Options *options) {
    const char *word = options->scenes[0];
    if (options->command->bit != WINDOW || !word || access(word, F_OK) == 0)
        return true;
    const char *names[MOST_NAMES];
    size_t count = 0;
    for (const Command *command = command_table + 1; command->run; command++)
        names[count++] = command->name;
    const char *meant = diorama_suggest(word, names, count);
    return !meant || complain("unknown command \"%s\"; did you mean \"%s\"?", word, meant);
}

static bool check_applies(const Option *option, const Command *command) {
    if (option->commands & command->bit)
        return true;
    const Command *other = command_table;
    while (!(option->commands & other->bit) || other->bit == WINDOW)
        other++;
    return complain("%s does not apply to %s; did you mean \"diorama %s\"?", option->name,
                    *command->name ? command->name : "the window", other->name);
}

static bool check_operands(const Options *options) {
    const Command *command = options->command;
    size_t most = *command->operands ? 1 : 0;
    if (command->bit == TOOL)
        return options->scene_count <= most || complain("\"diorama %s\" has no use for \"%s\"",
                                                        command->name, options->scenes[most]);
    if (options->scene_count == 0)
        return complain("no scene given; \"diorama --help\" shows how to call it");
    if (options->scene_count > 1 && command->bit != CHECK)
        return complain("one scene at a time: \"%s\" and \"%s\" were both given",
                        options->scenes[0], options->scenes[1]);
    if (command->bit == RENDER && !options->picture)
        return complain("render needs a file to write, such as -o picture.png");
    return true;
}

static bool choose_frames(Options *options) {
    if (options->command->bit == WINDOW)
        return true;
    if ((options->command->bit == BENCH || video_kind(options->picture)) && options->duration == 0)
        options->duration = DEFAULT_SECONDS;
    if (options->end_frame && options->duration == 0)
        return complain("--frames picks from the frames of a --duration, and none was given");
    double count = options->duration > 0 ? round(options->duration * options->fps) : 1;
    if (count < 1 || count > MOST_FRAMES)
        return complain("%g seconds at %g frames a second is %.0f frames; it must be from 1 to %d",
                        options->duration, options->fps, count, MOST_FRAMES);
    if (options->first_frame >= (long)count)
        return complain("--frames starts at %ld, but the last frame is %.0f", options->first_frame,
                        count - 1);
    if (!options->end_frame || options->end_frame > (long)count)
        options->end_frame = (long)count;
    if (options->capture >= 0 &&
        (options->capture < options->first_frame || options->capture >= options->end_frame))
        return complain("--capture asks for frame %ld, but frames %ld to %ld are drawn",
                        options->capture, options->first_frame, options->end_frame - 1);
    return true;
}

bool options_parse(Options *options, int count, char **arguments) {
    *options = (Options){.command = command_table,
                         .scenes = allocate((size_t)count, sizeof(char *)),
                         .settings = allocate((size_t)count, sizeof(char *)),
                         .capture = -1,
                         .fps = DEFAULT_FPS};
    bool given[MOST_NAMES] = {0}, only_operands = false;
    for (char **next = arguments + 1; *next;) {
        if (only_operands || **next != '-' || strcmp(*next, "-") == 0) {
            read_operand(options, *next++);
        } else if (strcmp(*next, "--") == 0) {
            only_operands = true;
            next++;
        } else {
            const Option *option = read_option(options, &next);
            if (!option)
                return false;
            given[option - option_table] = true;
        }
    }
    if (options->help || options->version)
        return true;
    if (!check_command(options))
        return false;
    for (const Option *option = option_table; option->name; option++)
        if (given[option - option_table] && !check_applies(option, options->command))
            return false;
    return check_operands(options) && choose_frames(options);
}

void options_free(Options *options) {
    free(options->scenes);
    free(options->settings);
    free(options->effects);
}
