// The overlay's panel for editing the scene, and the time bar that goes with it.
#pragma once

#include "../session.h"
#include "editor.h"
#include "tree.h"

enum { INSPECTOR_WIDTH = 360, TIME_BAR_HEIGHT = 41 };

// A zeroed one is ready. The flags ask things of its owner, who clears them.
typedef struct {
    Tree tree;
    Editor editor;
    double last_time; // the right end of the time bar
    unsigned held;    // see widgets_held; an edit ends when this changes
    bool changed_picture, wants_saving, wants_reverting, toggles_pause;
} Inspector;

void inspector_free(Inspector *inspector);
void inspector_lay_out(Inspector *inspector, Session *session, bool is_paused);
// Selects what is under that pixel.
void inspector_pick(Inspector *inspector, Session *session, const double pixel[2]);
