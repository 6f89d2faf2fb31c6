// Files' names, and the scene files of a folder in the order of theirs.
#pragma once

#include <stdbool.h>

bool is_folder(const char *path);
// What follows the last slash.
const char *file_name_of(const char *path);
// Such as ".png", in any letter case.
bool has_extension(const char *name, const char *extension);

// The .json file after `path` in its folder, or before it if `step` is negative, going round at the
// ends. `path` need not exist, and may end with the slash. From malloc; NULL if there is none.
char *folder_neighbour(const char *path, int step);
