#include "video.h"

#include "messages.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MOST_WORDS = 64 };

struct Video {
    char *path;
    char *draft; // NULL when the path is a pipe or a device, which a rename would destroy
    size_t frame_size;
    Interrupt *interrupt;
    pid_t encoder;
    int frames, messages; // pipes to it and from it
    bool broken;
};

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

// In a process group of its own, so that Ctrl-C reaches only the program that cleans up after it.
static int spawn(pid_t *id, char **words, int input, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawnp(id, words[0], &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// Returns 0 or the number of an error.
static int start_encoder(Video *video, const VideoFormat *format) {
    int frames[2], messages[2];
    // Messages are read only at the end, so any that overflow the pipe must be lost, not wait.
    if (!open_pipe(frames) || !open_pipe(messages) || fcntl(messages[1], F_SETFL, O_NONBLOCK) != 0)
        return errno;
    char *command = video_command(format), *words[MOST_WORDS] = {0}, *rest;
    size_t count = 0;
    for (char *word = strtok_r(command, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    // Without the prefix, a name could be taken for an option or a protocol.
    words[count] = format_text("file:%s", video->draft ? video->draft : video->path);
    int error = spawn(&video->encoder, words, frames[0], messages[1]);
    free(words[count]);
    free(command);
    close(frames[0]);
    close(messages[1]);
    video->frames = frames[1];
    video->messages = messages[0];
    return error;
}

static void destroy(Video *video) {
    close(video->frames);
    close(video->messages);
    free(video->path);
    free(video->draft);
    free(video);
}

Video *video_open(const char *path, const VideoFormat *format, Interrupt *interrupt) {
    Video *video = allocate(1, sizeof *video);
    struct stat status;
    char *linked =
        lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? realpath(path, NULL) : NULL;
    *video = (Video){.path = linked ? linked : format_text("%s", path),
                     .frame_size = 4 * (size_t)format->width * (size_t)format->height,
                     .interrupt = interrupt,
                     .frames = -1,
                     .messages = -1};
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode))
        video->draft = format_text("%s.%ld.part", video->path, (long)getpid());

    interrupt_hold(interrupt);
    int error = start_encoder(video, format);
    interrupt->helper = error ? 0 : video->encoder;
    interrupt->draft = error ? NULL : video->draft;
    interrupt_release(interrupt);
    if (!error)
        return video;
    if (error == ENOENT)
        complain("a video needs ffmpeg, which was not found; install it (apt install ffmpeg), "
                 "or write pictures with -o frames/%%04d.png");
    else
        complain("cannot run ffmpeg: %s", strerror(error));
    destroy(video);
    return NULL;
}

bool video_write(Video *video, const uint8_t *pixels) {
    for (size_t sent = 0; sent < video->frame_size && !video->broken;) {
        ssize_t count = write(video->frames, pixels + sent, video->frame_size - sent);
        video->broken = count < 0;
        sent += (size_t)count;
    }
    return !video->broken;
}

// Some versions of ffmpeg end with status 0 after failing to write, but none is silent about it.
static bool judge_encoder(const Video *video, const siginfo_t *end) {
    char said[512] = {0};
    if (read(video->messages, said, sizeof said - 1) > 0)
        return complain("cannot write \"%s\"; ffmpeg says: %.*s", video->path,
                        (int)strcspn(said, "\n"), said);
    if (end->si_code != CLD_EXITED)
        return complain("cannot write \"%s\": ffmpeg was stopped (%s)", video->path,
                        strsignal(end->si_status));
    return (end->si_status == 0 && !video->broken) ||
           complain("cannot write \"%s\": ffmpeg ended early, with status %d", video->path,
                    end->si_status);
}

bool video_close(Video *video, bool complete) {
    bool abandoned = !complete && !video->broken; // the cause has been reported
    if (abandoned)
        kill(-video->encoder, SIGKILL);
    close(video->frames);
    video->frames = -1;
    // It is reaped only under the hold, so its id stays its own for as long as a signal may use it.
    siginfo_t end = {0};
    waitid(P_PID, (id_t)video->encoder, &end, WEXITED | WNOWAIT);

    interrupt_hold(video->interrupt);
    waitpid(video->encoder, NULL, 0);
    bool saved = !abandoned && judge_encoder(video, &end);
    if (saved && video->draft && rename(video->draft, video->path) != 0)
        saved = complain("cannot write \"%s\": %s", video->path, strerror(errno));
    if (!saved && video->draft)
        unlink(video->draft);
    video->interrupt->helper = 0;
    video->interrupt->draft = NULL;
    interrupt_release(video->interrupt);
    destroy(video);
    return saved;
}
