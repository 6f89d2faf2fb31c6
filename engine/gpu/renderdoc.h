// RenderDoc's captures, started from inside the program.
#pragma once

#include "base/diagnostics.h"
#include "base/text.h"

// Whether the process was started by it. Loading its library later gives one that sees nothing.
bool renderdoc_is_present(void);
// The same, reporting what to do if it was not.
bool renderdoc_require(Diagnostics *diagnostics);

// Captures the OpenGL context that is current.
void renderdoc_begin_capture(void);
// Replaces `path` with the file's. False after reporting why.
bool renderdoc_end_capture(Text *path, Diagnostics *diagnostics);
