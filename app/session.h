// A scene with everything needed to draw it: what the window, render and bench share.
#pragma once

#include "options.h"

typedef struct {
    const Options *options;
    Problems problems;
    DioramaScene *scene;
    DioramaContext *context;
    DioramaRenderer *renderer;
    DioramaFrame frame; // the one last drawn, or about to be
    long frame_number;
} Session;

// Reads one scene with the options' changes. NULL on failure.
DioramaScene *load_scene(const Options *options, const char *path, DioramaReport *report);

// As the options ask for it.
DioramaFrame first_frame(const Options *options, const DioramaScene *scene);

// Loads the scene on a thread of its own while it makes a context that needs no display.
bool session_open_headless(Session *session, const Options *options);
// Prints any problems that are left.
void session_close(Session *session);

// Whether --stats asks for the counters of a frame.
bool session_wants_stats(const Session *session, bool is_last_frame);
// Readies the renderer for the frames that the options ask for.
bool session_warm_up(Session *session);
// Draws that frame of the run which --time and --fps describe.
bool session_draw_frame(Session *session, long number, bool time_passes);
// These write the frame last drawn to where -o and --stats say.
bool session_save_picture(Session *session);
bool session_save_stats(Session *session);
