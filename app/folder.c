#include "folder.h"

#include "messages.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static int names_a_scene(const struct dirent *entry) {
    const char *name = entry->d_name;
    return name[0] != '.' && has_extension(name, ".json") && !strstr(name, ".schema.json");
}

char *folder_neighbour(const char *path, int step) {
    const char *name = file_name_of(path);
    char *folder = format_text("%.*s", (int)(name - path), path), *neighbour = NULL;
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : ".", &entries, names_a_scene, alphasort);
    int before = 0, up_to = 0;
    for (int i = 0; i < count; i++) {
        before += strcoll(entries[i]->d_name, name) < 0;
        up_to += strcoll(entries[i]->d_name, name) <= 0;
    }
    if (count > 0)
        neighbour = format_text("%s%s", folder,
                                entries[(step < 0 ? before + count - 1 : up_to) % count]->d_name);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    free(folder);
    return neighbour;
}
