// Keeps a stranger's scene from reading files outside one folder, or learning which exist there.
#pragma once

#include <stdbool.h>

// Whether `path` leads to the folder `root` or into it, and on the way, links included, passes
// through nothing else but the folders that hold it. The file need not exist. A NULL root holds
// everything.
bool root_holds(const char *root, const char *path);
