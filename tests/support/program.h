// Running real programs from a test, in the scratch folder.
#pragma once

#include "support/check.h"

#include <cjson/cJSON.h>
#include <sys/types.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Everything that these functions return lasts until the test program ends.
typedef struct {
    pid_t id;
    const char *output_path, *errors_path;
} Process;

typedef struct {
    int status; // as a shell reports it
    const char *output, *errors;
} Outcome;

// The process is ended along with the test program, if it runs that long.
Process process_start(const char *const *words);
// What it has written to standard output so far.
const char *process_output(Process process);
Outcome process_wait(Process process);

#define run(...) process_wait(process_start(WORDS(__VA_ARGS__)))
#define run_diorama(...) run(DIORAMA_PROGRAM, __VA_ARGS__)

// Succeeded, and said nothing on standard error. Returns the standard output.
const char *assert_quiet_success(Outcome outcome);
void assert_failure(Outcome outcome, int status, const char *fragment);
void assert_contains(const char *text, const char *fragment);

__attribute__((format(printf, 1, 2))) const char *formatted(const char *format, ...);
// Empty when there is no such file.
const char *file_text(const char *path);
bool scratch_exists(const char *name);

// Fails unless the whole text is one JSON value.
const cJSON *json_parse(const char *text);
// A path such as "camera.position.0". Fails unless it leads somewhere.
const cJSON *json_at(const cJSON *json, const char *path);
double json_number(const cJSON *json, const char *path);

typedef struct {
    int width, height;
    uint32_t *colors; // 0xrrggbb, the top row first
} Snapshot;

Snapshot snapshot_create(int width, int height);
Snapshot snapshot_of_file(const char *scratch_name);
uint32_t snapshot_color(Snapshot snapshot, int x, int y);
bool snapshots_match(Snapshot a, Snapshot b);
