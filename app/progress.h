// A progress bar with the time left, on a terminal only.
#pragma once

typedef struct {
    double began_ms, shown_ms; // 0 until the first call
    long done_at_first;
} Progress;

// The bar is wiped once `done` reaches `total`.
void progress_show(Progress *progress, long done, long total);
