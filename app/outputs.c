#include "outputs.h"

#include "folder.h"
#include "video_format.h"

#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *start, *end; // NULL when the name has none
    int digits;
} NumberPlace;

// A letter after the d makes it a word, as in "50%done.png".
static NumberPlace find_number_place(const char *name) {
    for (const char *start = name; (start = strchr(start, '%')); start++) {
        const char *next = start + 1 + (start[1] == '0');
        int digits = isdigit((unsigned char)*next) ? *next++ - '0' : 1;
        if (next[0] == 'd' && !isalpha((unsigned char)next[1]))
            return (NumberPlace){start, next + 1, digits};
    }
    return (NumberPlace){0};
}

bool is_numbered(const char *name) {
    return find_number_place(name).start;
}

char *name_for_frame(const char *name, long frame) {
    NumberPlace place = find_number_place(name);
    if (!place.start)
        return format_text("%s", name);
    return format_text("%.*s%0*ld%s", (int)(place.start - name), name, place.digits, frame,
                       place.end);
}

bool is_standard_stream(const char *name) {
    return name && strcmp(name, "-") == 0;
}

static bool check_numbering(const char *name) {
    const char *rest = name ? find_number_place(name).end : NULL;
    if (rest && (is_numbered(rest) || strchr(rest, '/')))
        return complain("\"%s\" may hold one frame number, in the file's own name", name);
    return true;
}

static bool check_format_holds_view(const Options *options) {
    const char *name = options->picture;
    if (!name || has_extension(name, ".png"))
        return true;
    if (options->view == DIORAMA_VIEW_DEPTH || options->view == DIORAMA_VIEW_ID)
        return complain("\"%s\" cannot hold the 16 bits of --view %s; end it with .png", name,
                        diorama_view_name(options->view));
    return !options->transparent || video_kind(name) == VIDEO_WEBM ||
           complain("\"%s\" cannot hold the alpha of --transparent; end it with .png or .webm",
                    name);
}

static bool check_video(const Options *options) {
    enum { FASTEST_GIF = 50, FASTEST_VIDEO = 1000 }; // as their players' clocks allow
    int fastest = video_kind(options->picture) == VIDEO_GIF ? FASTEST_GIF : FASTEST_VIDEO;
    if (options->command->bit != RENDER)
        return complain("only \"diorama render\" writes a video");
    return (options->fps >= 0.01 && options->fps <= fastest) ||
           complain("\"%s\" can have from 0.01 to %d frames a second, not %g", options->picture,
                    fastest, options->fps);
}

static bool check_picture_name(const Options *options) {
    const char *name = options->picture;
    if (!name)
        return true;
    if (!has_extension(name, ".png") && !has_extension(name, ".jpg") &&
        !has_extension(name, ".jpeg") && !video_kind(name))
        return complain("cannot tell a format from \"%s\"; end it with .png or .jpg, or for a "
                        "video .mp4, .webm or .gif",
                        name);
    if (options->stats && strcmp(name, options->stats) == 0)
        return complain("-o and --stats both name \"%s\"", name);
    if (video_kind(name))
        return check_video(options);
    long count = options->end_frame - options->first_frame;
    if (options->command->bit == RENDER && count > 1 && !is_numbered(name))
        return complain("%ld frames cannot share the name \"%s\"; "
                        "give it a place for the number, as in frames/%%04d.png",
                        count, name);
    return true;
}

static bool check_trace_name(const Options *options) {
    const char *name = options->trace, *others[] = {options->picture, options->stats};
    for (size_t i = 0; name && i < COUNT_OF(others); i++)
        if (others[i] && strcmp(name, others[i]) == 0)
            return complain("%s and --trace both name \"%s\"", i ? "--stats" : "-o", name);
    return !name || !is_numbered(name) ||
           complain("--trace writes one file for the whole run, so \"%s\" needs no number", name);
}

static bool check_folder(const char *path) {
    char *copy = format_text("%s", path);
    const char *folder = dirname(copy);
    bool writable = access(folder, W_OK | X_OK) == 0;
    if (!writable && errno == ENOENT)
        complain("cannot write \"%s\": there is no folder \"%s\"", path, folder);
    else if (!writable)
        complain("cannot write \"%s\": %s", path, strerror(errno));
    free(copy);
    return writable;
}

static bool check_path(const char *path, const char *scene_path) {
    struct stat file, scene;
    bool exists = stat(path, &file) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return complain("cannot write \"%s\": %s", path, strerror(errno));
    if (exists && S_ISDIR(file.st_mode))
        return complain("cannot write \"%s\": it is a folder", path);
    if (exists && !S_ISREG(file.st_mode))
        return true;
    if (exists && stat(scene_path, &scene) == 0 && scene.st_dev == file.st_dev &&
        scene.st_ino == file.st_ino)
        return complain("cannot write \"%s\": it is the scene being drawn", path);
    return check_folder(path);
}

static bool check_writable(const char *name, const Options *options) {
    if (!name || is_standard_stream(name))
        return true;
    char *path = name_for_frame(name, options->first_frame);
    bool writable = check_path(path, options->scenes[0]);
    free(path);
    return writable;
}

Status check_outputs(const Options *options) {
    if (!check_picture_name(options) || !check_format_holds_view(options) ||
        !check_numbering(options->picture) || !check_numbering(options->stats) ||
        !check_trace_name(options))
        return STATUS_WRONG_CALL;
    if (!check_writable(options->picture, options) || !check_writable(options->stats, options) ||
        !check_writable(options->trace, options))
        return STATUS_FAILED;
    return STATUS_OK;
}
