#include "overlay.h"

#include "counters.h"
#include "inspector.h"
#include "notices.h"
#include "widgets.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ERRORS_SHOWN = 8 };
// A panel learns its size in one pass, and its place in the next.
enum { PASSES_TO_SETTLE = 3 };
static const double GPU_POLL_SECONDS = 0.05, CLOCK_SECONDS = 0.1;
static const float PANEL_GAP = 8, LONGEST_CLICK = 4; // in points

struct Overlay {
    GLFWwindow *window;
    Session *session;
    bool *paused;
    Notices notices;
    float scale;        // what the widgets were opened for; 0 until they are first needed
    double laid_out_at; // by GLFW's clock
    double cursor[2];   // in pixels
    bool has_changed;   // since it was drawn
    bool shows_help, shows_counters, shows_inspector;
    bool needs_frame;
    Counters counters;
    long counted_frame; // the session's number of the last that `counters` took
    Inspector inspector;
    double pressed_at[2]; // where the left button went down in the picture; NaN for elsewhere
    size_t change_count;  // of the scene, when last seen
    bool asks;            // what to do with those changes
    Answer answer;
};

Overlay *overlay_create(GLFWwindow *window, Session *session, bool *paused) {
    Overlay *overlay = allocate(1, sizeof *overlay);
    overlay->window = window;
    overlay->session = session;
    overlay->paused = paused;
    overlay->pressed_at[0] = NAN;
    notices_set_notice(&overlay->notices, "Drag to look around   ·   H for help");
    overlay->notices.notice_is_hint = true;
    return overlay;
}

void overlay_destroy(Overlay *overlay) {
    if (!overlay)
        return;
    if (overlay->scale > 0)
        widgets_close();
    inspector_free(&overlay->inspector);
    notices_free(&overlay->notices);
    free(overlay);
}

static bool has_scene(const Overlay *overlay) {
    return overlay->session->renderer;
}

static size_t count_changes(const Overlay *overlay) {
    return has_scene(overlay) ? diorama_scene_info(overlay->session->scene).change_count : 0;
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

Answer overlay_ask_to_leave(Overlay *overlay) {
    if (!overlay->asks) // a value may be half typed
        overlay->needs_frame |= editor_commit(&overlay->inspector.editor, overlay->session->scene);
    Answer answer = count_changes(overlay) == 0 ? ANSWER_LEAVE : overlay->answer;
    overlay->has_changed |= overlay->asks != (answer == ANSWER_PENDING);
    overlay->asks = answer == ANSWER_PENDING;
    overlay->answer = ANSWER_PENDING;
    return answer;
}

// ---- Frames ------------------------------------------------------------------------------------

bool overlay_is_inspecting(const Overlay *overlay) {
    return overlay->shows_inspector && has_scene(overlay);
}

bool overlay_times_passes(const Overlay *overlay) {
    return overlay->shows_counters && has_scene(overlay);
}

static bool follows_pointer(const Overlay *overlay) {
    return overlay->shows_help || overlay_is_inspecting(overlay) || overlay->notices.error ||
           overlay->asks;
}

static bool is_shown(const Overlay *overlay) {
    return follows_pointer(overlay) || overlay_times_passes(overlay) ||
           notices_are_shown(&overlay->notices);
}

static void lay_out_help(float right) {
    widgets_begin_panel(&(Panel){.name = "help",
                                 .anchor = {0.5f, 0.5f},
                                 .offset = {-right / 2, 0},
                                 .width = 560,
                                 .is_on_top = true});
    widgets_text(INK_HEADING, "Keys");
    widgets_rule();
    for (const Binding *binding = key_table; binding->label; binding++) {
        widgets_text(INK_ACCENT, "%s", binding->label);
        widgets_beside(170);
        widgets_text(INK_PLAIN, "%s", binding->summary);
    }
    widgets_end_panel();
}

static void lay_out_question(Overlay *overlay) {
    const float button_width = 96;
    widgets_begin_panel(&(Panel){.name = "question",
                                 .anchor = {0.5f, 0.5f},
                                 .width = 3 * button_width + 5 * PANEL_GAP,
                                 .is_on_top = true,
                                 .is_alarm = true});
    widgets_text(INK_HEADING, "Save your changes?");
    widgets_text(INK_PLAIN, "They are lost if you discard them.");
    widgets_rule();
    overlay->inspector.wants_saving |= widgets_button("Save", button_width, true);
    widgets_beside(0);
    if (widgets_button("Discard", button_width, true))
        overlay->answer = ANSWER_LEAVE;
    widgets_beside(0);
    if (widgets_button("Cancel", button_width, true))
        overlay->answer = ANSWER_STAY;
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
    float left = overlay_times_passes(overlay) ? COUNTERS_WIDTH + PANEL_GAP : 0;
    float right = overlay_is_inspecting(overlay) ? INSPECTOR_WIDTH + PANEL_GAP : 0;
    if (left > 0)
        counters_lay_out(&overlay->counters);
    if (right > 0)
        inspector_lay_out(&overlay->inspector, overlay->session, *overlay->paused);
    if (overlay->asks)
        lay_out_question(overlay);
    else if (overlay->shows_help)
        lay_out_help(widgets_room(0) > 3 * right ? right : 0);
    notices_lay_out(&overlay->notices, left, right, right > 0 ? TIME_BAR_HEIGHT : 0);
    widgets_end();
}

static void settle(Overlay *overlay) {
    for (int i = 0; i < PASSES_TO_SETTLE; i++)
        lay_out(overlay);
}

static bool take(bool *flag) {
    bool was_set = *flag;
    *flag = false;
    return was_set;
}

static void serve_inspector(Overlay *overlay) {
    Inspector *inspector = &overlay->inspector;
    DioramaScene *scene = overlay->session->scene;
    if (count_changes(overlay) < overlay->change_count)
        overlay_show_notice(overlay, "Loading has dropped the changes that were not saved");
    if (take(&inspector->wants_saving)) {
        overlay->needs_frame |= editor_commit(&inspector->editor, scene);
        bool has_changes = count_changes(overlay) > 0;
        bool saved = has_changes && editor_save(&inspector->editor, scene);
        overlay->shows_inspector |= has_changes && !saved; // which says why
        overlay_show_notice(overlay, saved ? "Saved" : has_changes ? NULL : "Nothing to save");
    }
    if (take(&inspector->wants_reverting))
        overlay->needs_frame |= editor_revert(&inspector->editor, scene, overlay->session->context);
    if (take(&inspector->toggles_pause)) {
        *overlay->paused = !*overlay->paused;
        overlay->needs_frame = true;
    }
    overlay->needs_frame |= editor_preview(&inspector->editor, scene);
    overlay->needs_frame |= take(&inspector->changed_picture);
    overlay->change_count = count_changes(overlay);
}

static bool awaits_gpu(const Overlay *overlay) {
    return overlay_times_passes(overlay) && counters_are_behind(&overlay->counters);
}

bool overlay_update(Overlay *overlay) {
    if (!has_scene(overlay))
        return false;
    // A still scene draws no frames, but its clock runs.
    overlay->has_changed |= overlay->shows_inspector && !*overlay->paused &&
                            glfwGetTime() > overlay->laid_out_at + CLOCK_SECONDS;
    if (overlay->shows_inspector && overlay->has_changed)
        lay_out(overlay); // so that this frame follows the pointer, and not the next
    serve_inspector(overlay);
    if (awaits_gpu(overlay) && counters_catch_up(&overlay->counters, overlay->session->renderer))
        overlay->has_changed = true;
    return take(&overlay->needs_frame);
}

double overlay_patience(const Overlay *overlay) {
    if (overlay->has_changed || (has_scene(overlay) && overlay->inspector.changed_picture))
        return 0;
    return fmin(notices_patience(&overlay->notices),
                awaits_gpu(overlay) ? GPU_POLL_SECONDS : INFINITY);
}

void overlay_draw(Overlay *overlay) {
    Session *session = overlay->session;
    if (overlay_times_passes(overlay) && overlay->counted_frame != session->frame_number) {
        overlay->counted_frame = session->frame_number;
        counters_note_frame(&overlay->counters, session->renderer, !*overlay->paused);
    }
    editor_note_frame(&overlay->inspector.editor);
    if (is_shown(overlay)) {
        settle(overlay);
        widgets_draw();
    }
    overlay->has_changed = false;
}

// ---- Input -------------------------------------------------------------------------------------

// Brings the widgets up to date before an event. False if there are none to take it.
static bool prepare(Overlay *overlay) {
    if (overlay->scale == 0 && !is_shown(overlay))
        return false;
    settle(overlay);
    overlay->has_changed |= follows_pointer(overlay);
    return true;
}

// Esc quits only when there is no question or help to close.
static bool dismiss(Overlay *overlay) {
    if (overlay->asks)
        overlay->answer = ANSWER_STAY;
    return overlay->asks || take(&overlay->shows_help);
}

void overlay_perform(Overlay *overlay, Action action) {
    if (action == ACTION_HELP) {
        overlay->shows_help = !overlay->shows_help;
    } else if (action == ACTION_COUNTERS) {
        overlay->shows_counters = !overlay->shows_counters;
        overlay->counters = (Counters){0};
    } else if (action == ACTION_INSPECTOR && has_scene(overlay)) {
        overlay->shows_inspector = !overlay->shows_inspector;
        editor_commit(&overlay->inspector.editor, overlay->session->scene);
    }
    if (overlay->notices.notice_is_hint)
        notices_set_notice(&overlay->notices, NULL);
}

// A key is let go at once, or a slow frame would make it repeat; the desktop repeats it instead.
static void type_key(Overlay *overlay, int code, int modifiers) {
    widgets_modifiers(modifiers);
    for (int is_down = 1; is_down >= 0; is_down--) {
        widgets_key(code, is_down);
        lay_out(overlay);
    }
    widgets_modifiers(0);
}

static bool is_typing(Overlay *overlay) {
    return overlay_is_inspecting(overlay) && prepare(overlay) && widgets_want_keys();
}

static bool take_key(Overlay *overlay, int code, int change, int modifiers) {
    if (change == GLFW_RELEASE)
        return false;
    bool saves = code == GLFW_KEY_S && (modifiers & GLFW_MOD_CONTROL);
    bool is_function_key = code >= GLFW_KEY_F1 && code <= GLFW_KEY_F25;
    if (is_typing(overlay) && !is_function_key) {
        type_key(overlay, saves ? GLFW_KEY_ENTER : code, saves ? 0 : modifiers);
        if (!saves)
            return true;
    }
    bool is_taken =
        change == GLFW_PRESS && (saves || (code == GLFW_KEY_ESCAPE && dismiss(overlay)));
    overlay->inspector.wants_saving |= saves && is_taken;
    overlay->has_changed |= is_taken;
    return is_taken;
}

// A click in the picture selects; a drag there is the camera's.
static void watch_for_click(Overlay *overlay, bool is_down) {
    double *from = overlay->pressed_at, *to = overlay->cursor;
    if (is_down) {
        from[0] = widgets_want_mouse() ? NAN : to[0];
        from[1] = to[1];
    } else if (overlay_is_inspecting(overlay) &&
               hypot(to[0] - from[0], to[1] - from[1]) <= LONGEST_CLICK * overlay->scale) {
        inspector_pick(&overlay->inspector, overlay->session, to);
    }
}

static bool take_button(Overlay *overlay, int button, int change) {
    if (!prepare(overlay))
        return false;
    widgets_mouse_button(button, change == GLFW_PRESS);
    lay_out(overlay);
    if (button == GLFW_MOUSE_BUTTON_LEFT)
        watch_for_click(overlay, change == GLFW_PRESS);
    return change == GLFW_PRESS && widgets_want_mouse();
}

static bool take_wheel(Overlay *overlay, double notches) {
    if (!prepare(overlay) || !widgets_want_mouse())
        return false;
    widgets_wheel(notches);
    lay_out(overlay);
    return true;
}

static void take_character(Overlay *overlay, unsigned character) {
    if (!is_typing(overlay))
        return;
    widgets_character(character);
    lay_out(overlay);
}

static void follow_cursor(Overlay *overlay, double x, double y) {
    int units, pixels;
    glfwGetWindowSize(overlay->window, &units, NULL);
    glfwGetFramebufferSize(overlay->window, &pixels, NULL);
    double scale = units > 0 ? (double)pixels / units : 1;
    overlay->cursor[0] = x * scale;
    overlay->cursor[1] = y * scale;
    overlay->has_changed |= follows_pointer(overlay);
}

bool overlay_take(Overlay *overlay, const WindowEvent *event) {
    if (event->kind == EVENT_KEY)
        return take_key(overlay, event->code, event->change, event->modifiers);
    if (event->kind == EVENT_BUTTON)
        return take_button(overlay, event->code, event->change);
    if (event->kind == EVENT_CHARACTER)
        take_character(overlay, (unsigned)event->code);
    if (event->kind == EVENT_CURSOR)
        follow_cursor(overlay, event->x, event->y);
    return event->kind == EVENT_WHEEL && take_wheel(overlay, event->y);
}
