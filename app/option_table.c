#include "commands.h"
#include "folder.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_SIDE = 16384, DRAWING = WINDOW | RENDER | BENCH, ANY = DRAWING | CHECK };

static bool read_number(const char *text, double least, double most, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && *number >= least && *number <= most;
}

// Moves `text` past the digits; with none there, `otherwise` is the result.
static long read_digits(const char **text, long otherwise) {
    if (!isdigit((unsigned char)**text))
        return otherwise;
    char *end;
    long number = strtol(*text, &end, 10);
    *text = end;
    return number;
}

static bool skip(const char **text, const char *expected) {
    bool found = strncmp(*text, expected, strlen(expected)) == 0;
    *text += found ? strlen(expected) : 0;
    return found;
}

static bool parse_size(Options *options, const char *value) {
    long width = read_digits(&value, 0);
    bool parted = skip(&value, "x") || skip(&value, "X") || skip(&value, "×");
    long height = read_digits(&value, 0);
    options->width = (int)width;
    options->height = (int)height;
    return parted && !*value && width >= 1 && height >= 1 && width <= LONGEST_SIDE &&
           height <= LONGEST_SIDE;
}

static bool parse_frames(Options *options, const char *value) {
    options->first_frame = read_digits(&value, 0);
    bool parted = skip(&value, ":");
    options->end_frame = read_digits(&value, LONG_MAX);
    return parted && !*value && options->first_frame < options->end_frame;
}

static bool parse_capture(Options *options, const char *value) {
    options->capture = read_digits(&value, -1);
    return !*value && options->capture >= 0;
}

static bool parse_trace(Options *options, const char *value) {
    options->trace = value;
    return *value && strcmp(value, "-") != 0;
}

static bool parse_root(Options *options, const char *value) {
    options->root = value;
    return is_folder(value);
}

static bool parse_time(Options *options, const char *value) {
    return read_number(value, -1e9, 1e9, &options->time);
}

static bool parse_duration(Options *options, const char *value) {
    return read_number(value, 1e-6, 1e9, &options->duration);
}

static bool parse_fps(Options *options, const char *value) {
    return read_number(value, 1e-6, 1e6, &options->fps);
}

static bool parse_effect(Options *options, const char *value) {
    char *earlier = options->effects;
    options->effects = earlier ? format_text("%s,%s", earlier, value) : format_text("%s", value);
    free(earlier);
    return *value;
}

static bool parse_view(Options *options, const char *value) {
    for (options->view = 0; options->view < DIORAMA_VIEW_COUNT; options->view++)
        if (strcasecmp(value, diorama_view_name(options->view)) == 0)
            return true;
    return false;
}

static bool parse_setting(Options *options, const char *value) {
    options->settings[options->setting_count++] = value;
    return *value != '=' && strchr(value, '=');
}

#define TEXT_OPTION(field)                                                                         \
    static bool parse_##field(Options *options, const char *value) {                               \
        options->field = value;                                                                    \
        return *value;                                                                             \
    }

#define SWITCH_OPTION(field)                                                                       \
    static bool parse_##field(Options *options, const char *value) {                               \
        (void)value;                                                                               \
        return options->field = true;                                                              \
    }

TEXT_OPTION(picture)
TEXT_OPTION(camera)
TEXT_OPTION(stats)
SWITCH_OPTION(reference)
SWITCH_OPTION(transparent)
SWITCH_OPTION(gl_debug)
SWITCH_OPTION(json)
SWITCH_OPTION(help)
SWITCH_OPTION(version)

const Command command_table[] = {
    {"", WINDOW, run_window, "SCENE", "open a scene, a model or a heightmap in a window"},
    {"render", RENDER, run_render, "SCENE -o OUT", "draw to files; needs no display"},
    {"bench", BENCH, run_bench, "SCENE", "time the frames that render would draw"},
    {"check", CHECK, run_check, "SCENE...", "load everything and report every problem"},
    {"new", TOOL, run_new, "[FILE]", "write a small scene to start from; never overwrites"},
    {"schema", TOOL, run_schema, "", "print the JSON Schema of scenes"},
    {"completion", TOOL, run_completion, "SHELL", "print completions for bash, zsh or fish"},
    {"manual", TOOL, run_manual, "", "print the man page"},
    {0},
};

const Option option_table[] = {
    {"-o", "OUT", RENDER | BENCH, parse_picture,
     ".png, .jpg, .mp4, .webm, .gif, or frames/%04d.png for a sequence", "a file name"},
    {"--size", "WxH", DRAWING, parse_size, "in pixels, in place of the scene's size",
     "a width and a height from 1 to 16384, such as 1280x720"},
    {"--time", "T", DRAWING, parse_time, "the first frame's time in seconds; default 0",
     "a number of seconds within a billion of zero, such as 2.5"},
    {"--duration", "S", DRAWING, parse_duration,
     "draw S seconds of frames; a video and bench default to 5",
     "a positive number of seconds up to a billion, such as 2.5"},
    {"--fps", "N", DRAWING, parse_fps, "frames a second; default 30",
     "a positive number up to a million, such as 24"},
    {"--frames", "A:B", RENDER | BENCH, parse_frames,
     "only frames A <= i < B, numbered as in the whole run",
     "a first frame and a later one to stop before, such as 0:100"},
    {"--camera", "NAME", ANY, parse_camera, "by name, or by number from 1", "a name or a number"},
    {"--effect", "A,B", ANY, parse_effect, "effects to add after the scene's own",
     "names of effects, such as bloom,sepia"},
    {"--set", "PATH=VALUE", ANY, parse_setting,
     "change a value, as in fog.density=0.05; repeatable",
     "a path and a value, such as fog.density=0.05"},
    {"--root", "DIR", ANY, parse_root,
     "read no file outside this folder, for scenes from strangers", "a folder that exists"},
    {"--reference", NULL, DRAWING, parse_reference,
     "the plain picture: full detail, nothing culled", NULL},
    {"--view", "MODE", DRAWING, parse_view,
     "wireframe, flat, gouraud, normals, depth, id, overdraw, detail",
     "shaded, wireframe, flat, gouraud, normals, depth, id, overdraw or detail"},
    {"--transparent", NULL, RENDER | BENCH, parse_transparent,
     "give the background and the sky alpha 0", NULL},
    {"--stats", "FILE", DRAWING, parse_stats,
     "counters as JSON: the last frame's, or with %04d each one's",
     "a file name, or - for standard output"},
    {"--trace", "FILE", DRAWING, parse_trace, "CPU and GPU timings as JSON that Perfetto opens",
     "a file name"},
    {"--capture", "N", DRAWING, parse_capture,
     "under RenderDoc, capture frame N and print the file's path", "a frame's number, from 0"},
    {"--gl-debug", NULL, DRAWING, parse_gl_debug, "print the OpenGL driver's messages", NULL},
    {"--json", NULL, BENCH | CHECK, parse_json, "print the result as JSON", NULL},
    {"--help", NULL, ANY | TOOL, parse_help, "print this help", NULL},
    {"--version", NULL, ANY | TOOL, parse_version, "print the version", NULL},
    {0},
};
