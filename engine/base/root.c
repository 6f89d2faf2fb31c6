#include "base/root.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; // as many as Linux follows

// realpath() would not do: whether it can follow "../secret/../root/a.png" tells if "secret"
// exists.
typedef struct {
    char root[PATH_MAX], place[PATH_MAX]; // absolute, and free of links
    int links;
} Walk;

static bool is_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

static void go_up(Walk *walk) {
    char *slash = strrchr(walk->place, '/');
    slash[slash == walk->place] = 0;
}

static bool follow(Walk *walk, const char *path);

static bool go_down(Walk *walk, const char *name, size_t length) {
    size_t used = strcmp(walk->place, "/") == 0 ? 0 : strlen(walk->place);
    if (used + 1 + length >= PATH_MAX)
        return false;
    snprintf(walk->place + used, PATH_MAX - used, "/%.*s", (int)length, name);
    char target[PATH_MAX] = {0};
    if (readlink(walk->place, target, sizeof target - 1) < 0)
        return is_within(walk->place, walk->root) || is_within(walk->root, walk->place);
    go_up(walk);
    return ++walk->links <= MOST_LINKS && follow(walk, target);
}

static bool follow(Walk *walk, const char *path) {
    if (*path == '/')
        walk->place[1] = 0;
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool is_dots = length <= 2 && strspn(path, ".") == length;
        if (is_dots && length == 2)
            go_up(walk);
        else if (!is_dots && !go_down(walk, path, length))
            return false;
    }
    return true;
}

bool root_holds(const char *root, const char *path) {
    if (!root)
        return true;
    Walk walk = {.place = "/"};
    if (!realpath(root, walk.root))
        return false;
    // The user's own way to the folder is good, whatever it passes through.
    size_t typed = strlen(root);
    while (typed > 1 && root[typed - 1] == '/')
        typed--;
    if (strncmp(path, root, typed) == 0 && path[typed] == '/') {
        memcpy(walk.place, walk.root, PATH_MAX);
        path += typed + strspn(path + typed, "/");
    } else if (*path != '/' && !getcwd(walk.place, PATH_MAX)) {
        return false;
    }
    return follow(&walk, path) && is_within(walk.place, walk.root);
}
