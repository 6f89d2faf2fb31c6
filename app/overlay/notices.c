#include "notices.h"

#include "../messages.h"
#include "widgets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double NOTICE_SECONDS = 3, FADE_SECONDS = 0.6;
static const float SMALLEST_HINTED_WINDOW = 420, ERROR_WIDTH = 900, PROGRESS_WIDTH = 360;

void notices_set_error(Notices *notices, const char *text) {
    replace_text(&notices->error, text);
}

void notices_set_notice(Notices *notices, const char *text) {
    replace_text(&notices->notice, text);
    notices->notice_ends = 0; // its time starts when it is first seen
    notices->notice_is_hint = false;
}

void notices_set_progress(Notices *notices, const char *text, double share) {
    replace_text(&notices->progress, text);
    notices->progress_share = share;
}

void notices_free(Notices *notices) {
    free(notices->error);
    free(notices->notice);
    free(notices->progress);
}

bool notices_are_shown(const Notices *notices) {
    return notices->error || notices->notice || notices->progress;
}

double notices_patience(const Notices *notices) {
    if (!notices->notice || notices->progress)
        return INFINITY;
    return fmax(notices->notice_ends - FADE_SECONDS - glfwGetTime(), 0);
}

// A compiler's messages: the quoted source lines are indented, and the lines that explain are not.
static void lay_out_error(const char *text, float left, float right) {
    float width = fminf(fmaxf(widgets_room(0) - left - right, PROGRESS_WIDTH), ERROR_WIDTH);
    widgets_begin_panel(
        &(Panel){.name = "error", .offset = {left, 0}, .width = width, .is_alarm = true});
    while (*text) {
        int length = (int)strcspn(text, "\n");
        widgets_text(*text == ' ' ? INK_CODE : INK_ALARM, "%.*s", length, text);
        text += length + (text[length] == '\n');
    }
    widgets_end_panel();
}

static void lay_out_notice(Notices *notices, Panel panel) {
    double now = glfwGetTime();
    if (notices->notice_ends == 0)
        notices->notice_ends = now + NOTICE_SECONDS;
    if (now >= notices->notice_ends ||
        (notices->notice_is_hint && widgets_room(0) < SMALLEST_HINTED_WINDOW)) {
        notices_set_notice(notices, NULL);
        return;
    }
    panel.fade = (float)fmax(1 - (notices->notice_ends - now) / FADE_SECONDS, 0);
    widgets_begin_panel(&panel);
    widgets_text(INK_PLAIN, "%s", notices->notice);
    widgets_end_panel();
}

void notices_lay_out(Notices *notices, float left, float right, float bottom) {
    if (notices->error)
        lay_out_error(notices->error, left, right);
    Panel line = {.name = "line",
                  .anchor = {0.5f, 1},
                  .offset = {-right / 2, -bottom - 8},
                  .is_inert = true,
                  .is_on_top = true};
    if (notices->progress) {
        line.width = notices->progress_share < 0 ? 0 : PROGRESS_WIDTH;
        widgets_begin_panel(&line);
        widgets_text(INK_PLAIN, "%s", notices->progress);
        if (notices->progress_share >= 0)
            widgets_progress((float)notices->progress_share);
        widgets_end_panel();
    } else if (notices->notice) {
        lay_out_notice(notices, line);
    }
}
