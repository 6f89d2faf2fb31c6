// diorama render
#include "commands.h"
#include "session.h"

static bool render_frame(Session *session, long number) {
    bool with_stats = session_wants_stats(session, number + 1 == session->options->end_frame);
    return session_draw_frame(session, number, with_stats) && session_save_picture(session) &&
           (!with_stats || session_save_stats(session));
}

Status run_render(const Options *options) {
    Session session;
    bool ok = session_open_headless(&session, options);
    long count = options->end_frame - options->first_frame;
    for (long i = 0; ok && i < count; i++) {
        show_progress(i, count);
        ok = render_frame(&session, options->first_frame + i);
    }
    show_progress(count, count);
    session_close(&session);
    return ok ? STATUS_OK : STATUS_FAILED;
}
