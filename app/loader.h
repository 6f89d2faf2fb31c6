// Which scene the window shows. It opens files and folders, and reloads what is saved. A new scene
// takes the session's place only when it has been read, compiled and drawn without an error.
#pragma once

#include "overlay/overlay.h"

typedef struct Loader Loader;

// Starts on the command line's scene at once, and needs no window until the first update.
Loader *loader_create(Session *session);
// False, with nothing freed, while a load is running: the program should then just end.
bool loader_destroy(Loader *loader);

// These take effect in later updates.
void loader_reload(Loader *loader);
void loader_open(Loader *loader, const char *path);
// To the next scene in the folder, or with -1 the previous one.
void loader_step(Loader *loader, int step);

typedef enum {
    LOADED_NOTHING,
    LOADED_FIRST,   // the session has its first scene, not yet drawn
    LOADED_AGAIN,   // it has the same file's, drawn as its frame asked
    LOADED_ANOTHER, // it has another file's, drawn from its start
    LOADED_NEVER,   // there is no first scene, and why has been said
} Loaded;

// Call it every few hundredths of a second. It waits at most `patience` seconds for a load.
Loaded loader_update(Loader *loader, Overlay *overlay, double patience);
