// Writes spans to a file in Chrome's trace format as they come, so a long run takes no memory.
#pragma once

#include <diorama.h>

typedef struct Trace Trace;

// NULL after complaining.
Trace *trace_open(const char *path);
// From any thread.
void trace_add(Trace *trace, const DioramaSpan *span);
// False after complaining, if anything could not be written.
bool trace_close(Trace *trace);
