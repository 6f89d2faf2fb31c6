#include "support/desktop.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 20000, MOST_ATTEMPTS = 1000, MOST_WORDS = 64 };

static Process server;

void wait_or_fail(int attempt, const char *condition, const char *file, int line) {
    usleep(PAUSE_MICROSECONDS);
    if (attempt < MOST_ATTEMPTS)
        return;
    print_error("waited in vain until %s\n", condition);
    _fail(file, line);
}

// Xvfb finds a free display and prints its number when ready. It keeps the screen in a file.
int desktop_start_sized(int width, int height) {
    server = process_start(WORDS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                 "-nocursor", "-fbdir", scratch_path(""), "-screen", "0",
                                 formatted("%dx%dx24", width, height)));
    WAIT_UNTIL(strchr(process_output(server), '\n'));
    unsetenv("WAYLAND_DISPLAY");
    return setenv("DISPLAY", formatted(":%d", atoi(process_output(server))), true);
}

int desktop_start(void **state) {
    (void)state;
    return desktop_start_sized(SCREEN_WIDTH, SCREEN_HEIGHT);
}

int desktop_stop(void **state) {
    (void)state;
    if (server.id > 0 && kill(server.id, SIGTERM) == 0)
        process_wait(server);
    return 0;
}

const char *xdotool(const char *format, ...) {
    char line[512], *rest;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const char *words[MOST_WORDS + 1] = {"xdotool", strtok_r(line, " ", &rest)};
    for (int i = 2; i < MOST_WORDS && words[i - 1]; i++)
        words[i] = strtok_r(NULL, " ", &rest);
    return process_wait(process_start(words)).output;
}

// The file is in xwd's format: a header of big-endian words, a colour map, then the rows.
Snapshot snapshot_of_screen(int width, int height) {
    enum { HEADER_SIZE = 0, ROW_SIZE = 12, MAP_ENTRIES = 19, HEADER_WORDS, MAP_ENTRY_SIZE = 12 };
    FILE *file = fopen(scratch_path("Xvfb_screen0"), "rb");
    assert_non_null(file);
    uint32_t header[HEADER_WORDS];
    assert_int_equal(fread(header, sizeof header, 1, file), 1);
    long start = ntohl(header[HEADER_SIZE]) + MAP_ENTRY_SIZE * ntohl(header[MAP_ENTRIES]);
    Snapshot snapshot = snapshot_create(width, height);
    for (long y = 0; y < height; y++) {
        fseek(file, start + y * ntohl(header[ROW_SIZE]), SEEK_SET);
        assert_int_equal(fread(snapshot.colors + y * width, sizeof(uint32_t), width, file), width);
    }
    fclose(file);
    for (int i = 0; i < width * height; i++)
        snapshot.colors[i] &= 0xffffff;
    return snapshot;
}

static long find_window(Process process) {
    assert_string_equal(file_text(process.errors_path), "");
    return atol(xdotool("search --all --onlyvisible --pid %d --name Diorama", (int)process.id));
}

Viewer viewer_start(const char *const *words) {
    Viewer viewer = {.process = process_start(words)};
    WAIT_UNTIL((viewer.window = find_window(viewer.process)));
    xdotool("windowmove %ld 0 0 windowfocus %ld mousemove 50 50", viewer.window, viewer.window);
    return viewer;
}

void viewer_close(Viewer viewer) {
    xdotool("key Escape");
    assert_quiet_success(process_wait(viewer.process));
}

const char *viewer_title(Viewer viewer) {
    const char *line = xdotool("getwindowname %ld", viewer.window);
    return formatted("%.*s", (int)strcspn(line, "\n"), line);
}

bool viewer_has_size(Viewer viewer, int width, int height) {
    return strstr(xdotool("getwindowgeometry %ld", viewer.window),
                  formatted("Geometry: %dx%d\n", width, height));
}

const char *viewer_ask(Viewer viewer, const char *key) {
    size_t earlier = strlen(process_output(viewer.process));
    xdotool("key %s", key);
    const char *line;
    WAIT_UNTIL(strchr(line = process_output(viewer.process) + earlier, '\n'));
    return formatted("%.*s", (int)strcspn(line, "\n"), line);
}
