#include "overlay.h"

#include "notices.h"
#include "widgets.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ERRORS_SHOWN = 8 };
// A panel learns its size in one pass, and its place in the next.
enum { PASSES_TO_SETTLE = 3 };

struct Overlay {
    GLFWwindow *window;
    Session *session;
    bool *paused;
    Notices notices;
    float scale;        // what the widgets were opened for; 0 until they are first needed
    double laid_out_at; // by GLFW's clock
    double cursor[2];   // in pixels
    bool has_changed;   // since it was drawn
    bool shows_help;
};

Overlay *overlay_create(GLFWwindow *window, Session *session, bool *paused) {
    Overlay *overlay = allocate(1, sizeof *overlay);
    overlay->window = window;
    overlay->session = session;
    overlay->paused = paused;
    notices_set_notice(&overlay->notices, "Drag to look around   ·   H for help");
    overlay->notices.notice_is_hint = true;
    return overlay;
}

void overlay_destroy(Overlay *overlay) {
    if (!overlay)
        return;
    if (overlay->scale > 0)
        widgets_close();
    notices_free(&overlay->notices);
    free(overlay);
}

// ---- Messages ----------------------------------------------------------------------------------

void overlay_show_error(Overlay *overlay, const char *text) {
    notices_set_error(&overlay->notices, text);
    overlay->has_changed = true;
}

void overlay_show_report(Overlay *overlay, const DioramaReport *report) {
    char *text = NULL;
    for (size_t i = 0, shown = 0; i < diorama_report_count(report); i++) {
        DioramaProblem problem = diorama_report_problem(report, i);
        if (!problem.is_error || shown++ >= MOST_ERRORS_SHOWN)
            continue;
        char *longer = format_text("%s%s", text ? text : "", problem.text);
        free(text);
        text = longer;
    }
    overlay_show_error(overlay, text);
    free(text);
}

void overlay_show_notice(Overlay *overlay, const char *text) {
    notices_set_notice(&overlay->notices, text);
    overlay->has_changed = true;
}

void overlay_show_progress(Overlay *overlay, const char *text, double share) {
    notices_set_progress(&overlay->notices, text, share);
    overlay->has_changed = true;
}

// ---- Frames ------------------------------------------------------------------------------------

static bool is_shown(const Overlay *overlay) {
    return overlay->shows_help || notices_are_shown(&overlay->notices);
}

static void lay_out_help(void) {
    widgets_begin_panel(&(Panel){.name = "help", .anchor = {0.5f, 0.5f}, .width = 520});
    widgets_text(INK_HEADING, "Keys");
    widgets_rule();
    for (const Binding *binding = key_table; binding->label; binding++) {
        widgets_text(INK_ACCENT, "%s", binding->label);
        widgets_beside(170);
        widgets_text(INK_PLAIN, "%s", binding->summary);
    }
    widgets_end_panel();
}

static void open_widgets(Overlay *overlay) {
    float scale;
    glfwGetWindowContentScale(overlay->window, &scale, NULL);
    scale = fminf(fmaxf(scale, 1), 4);
    if (scale == overlay->scale)
        return;
    if (overlay->scale > 0)
        widgets_close();
    widgets_open(overlay->window, overlay->scale = scale);
}

// Each event gets a pass of its own, so none is lost or reordered however slow the frames are.
static void lay_out(Overlay *overlay) {
    open_widgets(overlay);
    int width, height;
    glfwGetFramebufferSize(overlay->window, &width, &height);
    double now = glfwGetTime();
    widgets_cursor(overlay->cursor[0], overlay->cursor[1]);
    widgets_begin(width, height, now - overlay->laid_out_at);
    overlay->laid_out_at = now;
    if (overlay->shows_help)
        lay_out_help();
    notices_lay_out(&overlay->notices, 0, 0);
    widgets_end();
}

static void settle(Overlay *overlay) {
    for (int i = 0; i < PASSES_TO_SETTLE; i++)
        lay_out(overlay);
}

double overlay_patience(const Overlay *overlay) {
    return overlay->has_changed ? 0 : notices_patience(&overlay->notices);
}

void overlay_draw(Overlay *overlay) {
    if (is_shown(overlay)) {
        settle(overlay);
        widgets_draw();
    }
    overlay->has_changed = false;
}

// ---- Events ------------------------------------------------------------------------------------

// Brings the widgets up to date before an event. False if there are none to take it.
static bool prepare(Overlay *overlay) {
    if (overlay->scale == 0 && !is_shown(overlay))
        return false;
    settle(overlay);
    overlay->has_changed |= is_shown(overlay);
    return true;
}

bool overlay_key(Overlay *overlay, int code, int change, int modifiers) {
    KeyMeaning key;
    if (change != GLFW_PRESS || (modifiers & ~GLFW_MOD_SHIFT) || !find_key(code, &key))
        return false;
    bool closes_help = key.action == ACTION_QUIT && overlay->shows_help;
    if (key.action != ACTION_HELP && !closes_help)
        return false;
    overlay->shows_help = !overlay->shows_help;
    overlay_show_notice(overlay, NULL);
    return true;
}

bool overlay_mouse_button(Overlay *overlay, int button, int change) {
    if (!prepare(overlay))
        return false;
    widgets_mouse_button(button, change == GLFW_PRESS);
    lay_out(overlay);
    return change == GLFW_PRESS && widgets_want_mouse();
}

bool overlay_wheel(Overlay *overlay, double notches) {
    if (!prepare(overlay) || !widgets_want_mouse())
        return false;
    widgets_wheel(notches);
    lay_out(overlay);
    return true;
}

void overlay_character(Overlay *overlay, unsigned character) {
    if (!prepare(overlay) || !widgets_want_keys())
        return;
    widgets_character(character);
    lay_out(overlay);
}

void overlay_cursor(Overlay *overlay, double x, double y) {
    int units, pixels;
    glfwGetWindowSize(overlay->window, &units, NULL);
    glfwGetFramebufferSize(overlay->window, &pixels, NULL);
    double scale = units > 0 ? (double)pixels / units : 1;
    overlay->cursor[0] = x * scale;
    overlay->cursor[1] = y * scale;
    overlay->has_changed |= overlay->shows_help || overlay->notices.error;
}
