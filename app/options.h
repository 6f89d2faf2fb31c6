// The command line. Parsing, --help and suggestions all come from the two tables here.
#pragma once

#include "messages.h"

#include <stdio.h>

// A TOOL reads no scene, and has at most one operand.
typedef enum { WINDOW = 1, RENDER = 2, BENCH = 4, CHECK = 8, TOOL = 16 } CommandBit;

typedef struct Options Options;

typedef struct {
    const char *name; // empty for the window, which needs none
    CommandBit bit;
    Status (*run)(const Options *options);
    const char *operands, *summary;
} Command;

typedef struct {
    const char *name;
    const char *value; // what stands for its value in the help; NULL for a switch
    unsigned commands; // the CommandBits that take it
    bool (*parse)(Options *options, const char *value);
    const char *summary;
    const char *expected; // completes "NAME takes ..." when `parse` refuses a value
} Option;

// Each ends with an entry that has no name.
extern const Command command_table[];
extern const Option option_table[];

struct Options {
    const Command *command;
    const char **scenes;
    size_t scene_count;
    const char **settings;
    size_t setting_count;
    char *effects;
    const char *camera, *picture, *stats, *trace, *root;
    long capture; // a frame's number, or -1
    bool gl_debug;
    struct Profiler *profiler; // which carries out those three while the command runs
    int width, height;         // 0 for the scene's own
    double time, fps;
    double duration;             // 0 when not given
    long first_frame, end_frame; // frames first <= i < end are drawn
    DioramaView view;
    bool transparent;
    bool reference, json, help, version;
};

// False after complaining. Call options_free either way.
bool options_parse(Options *options, int count, char **arguments);
void options_free(Options *options);

void print_help(FILE *stream);
