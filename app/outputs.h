// The names given to -o and --stats. One may hold a place for the frame's number, such as %04d;
// any other percent sign is an ordinary character.
#pragma once

#include "options.h"

bool is_numbered(const char *name);
// From malloc.
char *name_for_frame(const char *name, long frame);
// "-" stands for standard input or output.
bool is_standard_stream(const char *name);

// Refuses, before any work is done, what could not be written or would destroy the scene.
Status check_outputs(const Options *options);
