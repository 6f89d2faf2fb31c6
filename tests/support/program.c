#include "support/program.h"

#include "base/arena.h"
#include "base/text.h"

#include <fcntl.h>
#include <signal.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// Never freed: a leak checker can still reach both.
static Arena kept;
static cJSON *documents;

static const char *keep(Text text) {
    const char *copy = arena_copy_text(&kept, text.items ? text.items : "");
    ARRAY_FREE(text);
    return copy;
}

const char *formatted(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_append_list(&text, format, arguments);
    va_end(arguments);
    return keep(text);
}

const char *file_text(const char *path) {
    Text text = {0};
    FILE *file = fopen(path, "r");
    for (char line[1024]; file && fgets(line, sizeof line, file);)
        text_append(&text, "%s", line);
    if (file)
        fclose(file);
    return keep(text);
}

bool scratch_exists(const char *name) {
    return access(scratch_path(name), F_OK) == 0;
}

static bool redirect(int stream, const char *path, int flags) {
    return dup2(open(path, flags | O_CLOEXEC), stream) >= 0;
}

Process process_start(const char *const *words) {
    static int started;
    started++;
    Process process = {.output_path = scratch_text(formatted("logs/%d.output", started), ""),
                       .errors_path = scratch_text(formatted("logs/%d.errors", started), "")};
    const char *folder = scratch_path("");
    process.id = fork();
    assert_true(process.id >= 0);
    if (process.id > 0)
        return process;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (chdir(folder) == 0 && redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
        redirect(STDOUT_FILENO, process.output_path, O_WRONLY) &&
        redirect(STDERR_FILENO, process.errors_path, O_WRONLY))
        execvp(words[0], (char *const *)words);
    perror(words[0]);
    _exit(127);
}

// When told to hide some extensions, Mesa hides them, but first says here that it cannot.
const char *process_output(Process process) {
    static const char warning[] = "Warning: extension ";
    const char *output = file_text(process.output_path);
    while (strncmp(output, warning, strlen(warning)) == 0 && strchr(output, '\n'))
        output = strchr(output, '\n') + 1;
    return output;
}

Outcome process_wait(Process process) {
    int status;
    assert_int_equal(waitpid(process.id, &status, 0), process.id);
    return (Outcome){.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     .output = process_output(process),
                     .errors = file_text(process.errors_path)};
}

void assert_contains(const char *text, const char *fragment) {
    if (!strstr(text, fragment))
        fail_msg("expected \"%s\" in: %s", fragment, text);
}

const char *assert_quiet_success(Outcome outcome) {
    fputs(outcome.errors, stderr);
    assert_int_equal(strlen(outcome.errors), 0);
    assert_int_equal(outcome.status, 0);
    return outcome.output;
}

void assert_failure(Outcome outcome, int status, const char *fragment) {
    assert_contains(outcome.errors, fragment);
    // The sanitizers also end a program with status 1.
    if (outcome.status != status || strstr(outcome.errors, "Sanitizer") ||
        strstr(outcome.errors, "runtime error"))
        fail_msg("status %d, where %d was expected: %s", outcome.status, status, outcome.errors);
}

const cJSON *json_parse(const char *text) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    if (!json)
        fail_msg("not JSON: %s", text);
    documents = documents ? documents : cJSON_CreateArray();
    cJSON_AddItemToArray(documents, json);
    return json;
}

const cJSON *json_at(const cJSON *json, const char *path) {
    char *rest;
    for (char *key = strtok_r(arena_copy_text(&kept, path), ".", &rest); key;
         key = strtok_r(NULL, ".", &rest))
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, atoi(key))
                                   : cJSON_GetObjectItemCaseSensitive(json, key);
    if (!json)
        fail_msg("the JSON has no %s", path);
    return json;
}

double json_number(const cJSON *json, const char *path) {
    assert_true(cJSON_IsNumber(json_at(json, path)));
    return cJSON_GetNumberValue(json_at(json, path));
}

Snapshot snapshot_create(int width, int height) {
    return (Snapshot){width, height, ARENA_NEW(&kept, uint32_t, (size_t)width * height)};
}

Snapshot snapshot_of_file(const char *scratch_name) {
    int width = 0, height = 0;
    uint8_t *bytes = stbi_load(scratch_path(scratch_name), &width, &height, NULL, 3);
    assert_non_null(bytes);
    Snapshot snapshot = snapshot_create(width, height);
    for (int i = 0; i < width * height; i++)
        snapshot.colors[i] =
            (uint32_t)bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2];
    stbi_image_free(bytes);
    return snapshot;
}

uint32_t snapshot_color(Snapshot snapshot, int x, int y) {
    return snapshot.colors[y * snapshot.width + x];
}

bool snapshots_match(Snapshot a, Snapshot b) {
    return a.width == b.width && a.height == b.height &&
           memcmp(a.colors, b.colors, sizeof *a.colors * a.width * a.height) == 0;
}
