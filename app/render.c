// diorama render
#include "commands.h"
#include "frame_queue.h"
#include "outputs.h"
#include "progress.h"
#include "session.h"
#include "video.h"

#include <stdlib.h>

typedef struct {
    Session session;
    Interrupt interrupt;
    int width, height;
    Video *video;
    FrameQueue *queue; // NULL when each frame is saved before the next is drawn
} Render;

static bool write_frame(void *user, long number, const uint8_t *pixels) {
    Render *render = user;
    if (render->video)
        return video_write(render->video, pixels);
    char *path = name_for_frame(render->session.options->picture, number);
    interrupt_hold(&render->interrupt);
    bool saved = diorama_save_pixels(path, render->width, render->height, pixels,
                                     render->session.problems.report);
    interrupt_release(&render->interrupt);
    free(path);
    return saved;
}

static bool save_uninterrupted(Render *render, bool (*save)(Session *)) {
    interrupt_hold(&render->interrupt);
    bool saved = save(&render->session);
    interrupt_release(&render->interrupt);
    return saved;
}

static bool draw_and_save(Render *render, long number, bool with_stats) {
    if (!session_draw_frame(&render->session, number, with_stats))
        return false;
    if (!render->queue)
        return save_uninterrupted(render, session_save_picture);
    uint8_t *pixels = frame_queue_reserve(render->queue);
    if (pixels) {
        diorama_read_pixels(render->session.renderer, pixels);
        frame_queue_submit(render->queue, number);
    }
    return pixels;
}

static bool draw_frames(Render *render, long palette_frames) {
    Session *session = &render->session;
    long first = session->options->first_frame, count = session->options->end_frame - first;
    long total = palette_frames + count;
    Progress progress = {0};
    bool ok = count == 1 || session_warm_up(session);
    for (long i = 0; ok && i < total; i++) {
        bool in_film = i >= palette_frames;
        long number = first + (in_film ? i - palette_frames : i * count / palette_frames);
        bool with_stats = in_film && session_wants_stats(session, i + 1 == total);
        ok = draw_and_save(render, number, with_stats);
        progress_show(&progress, i + 1, total); // gone before the last counters print
        ok = ok && (!with_stats || save_uninterrupted(render, session_save_stats));
    }
    progress_show(&progress, total, total);
    return ok;
}

static bool render_to_files(Render *render) {
    const Options *options = render->session.options;
    VideoFormat format = {.kind = video_kind(options->picture),
                          .width = render->width = render->session.frame.width,
                          .height = render->height = render->session.frame.height,
                          .fps = options->fps,
                          .transparent = options->transparent,
                          .frames = options->end_frame - options->first_frame};
    if (format.kind != NOT_VIDEO) {
        char *path = name_for_frame(options->picture, options->first_frame);
        render->video = video_open(path, &format, &render->interrupt);
        free(path);
        if (!render->video)
            return false;
    }
    bool has_16_bits = options->view == DIORAMA_VIEW_DEPTH || options->view == DIORAMA_VIEW_ID;
    if (render->video || (format.frames > 1 && !has_16_bits))
        render->queue = frame_queue_create(4 * (size_t)format.width * (size_t)format.height,
                                           render->video, write_frame, render);
    bool ok = draw_frames(render, video_palette_frames(&format));
    if (render->queue)
        ok &= frame_queue_finish(render->queue);
    return render->video ? video_close(render->video, ok) : ok;
}

Status run_render(const Options *options) {
    Render render = {0};
    interrupt_watch(&render.interrupt);
    bool ok = session_open_headless(&render.session, options) && render_to_files(&render);
    session_close(&render.session);
    interrupt_unwatch(&render.interrupt);
    return ok ? STATUS_OK : STATUS_FAILED;
}
