// Runs code that trusts its input in a child process, where it can crash, spin or run out of memory
// without harming this one.
#pragma once

#include "base/bytes.h"

typedef enum {
    CHILD_FINISHED,
    CHILD_NOT_STARTED,
    CHILD_CRASHED, // which is also how running out of memory can end
    CHILD_TOO_SLOW,
    CHILD_SAID_TOO_MUCH,
} ChildOutcome;

typedef struct Child Child;

// The job has a copy of this process's memory but none of its threads, so it must take no lock
// that they share. What it allocates needs no releasing.
typedef void ChildJob(Child *child, const void *request);

// Gathers in `output` what the job sends, up to `most_bytes`.
ChildOutcome child_run(ChildJob *job, const void *request, size_t most_bytes, ByteArray *output);

// For the job: raises its limits, which start at nothing, by so much.
void child_allow(Child *child, double seconds, size_t bytes);
void child_send(Child *child, const void *bytes, size_t size);
