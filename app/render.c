// diorama render
#include "commands.h"
#include "session.h"

static bool render_frame(Session *session, long number) {
    const Options *options = session->options;
    bool with_stats = session_wants_stats(session, number + 1 == options->end_frame);
    if (!session_draw_frame(session, number, with_stats) || !session_save_picture(session))
        return false;
    session_show_progress(session, number + 1); // gone before the last frame's counters print
    return !with_stats || session_save_stats(session);
}

Status run_render(const Options *options) {
    Session session;
    bool ok = session_open_headless(&session, options);
    for (long number = options->first_frame; ok && number < options->end_frame; number++)
        ok = render_frame(&session, number);
    session_show_progress(&session, options->end_frame);
    session_close(&session);
    return ok ? STATUS_OK : STATUS_FAILED;
}
