// What each key does in the window. The window and --help both read this table.
#pragma once

#include <stdbool.h>

typedef enum {
    // These last while the key is down. The keys come in pairs, less then more, an axis a pair.
    ACTION_MOVE,
    ACTION_STEER,
    ACTION_HURRY,
    // These happen when it is pressed.
    ACTION_PICK_CAMERA,
    ACTION_NEXT_CAMERA,
    ACTION_FLY,
    ACTION_CYCLE_EFFECT,
    ACTION_CYCLE_VIEW,
    ACTION_TOGGLE_GUIDE,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_RESTART,
    ACTION_PRINT_CAMERA,
    ACTION_HELP,
    ACTION_SCREENSHOT,
    ACTION_CAPTURE,
    ACTION_COUNTERS,
    ACTION_INSPECTOR,
    ACTION_RELOAD,
    ACTION_STEP_SCENE,
    ACTION_FULL_SCREEN,
    ACTION_QUIT,
    ACTION_ONLY_LISTED, // for the help: the mouse, and keys with Ctrl
} Action;

enum { MOST_KEYS_PER_BINDING = 9 };

typedef struct {
    const char *label, *summary;
    Action action;
    int keys[MOST_KEYS_PER_BINDING]; // GLFW's codes
} Binding;

// Ends with an entry that has no label.
extern const Binding key_table[];

typedef struct {
    Action action;
    int index; // which of the binding's keys it is
} KeyMeaning;

bool find_key(int key, KeyMeaning *meaning);
