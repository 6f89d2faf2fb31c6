// The parts of Dear ImGui that the overlay uses, for C. Lengths are in points, which grow with the
// display's scale, unless they are said to be pixels.
#pragma once

#include <GLFW/glfw3.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Passes and input --------------------------------------------------------------------------

// The window's context must be current.
void widgets_open(GLFWwindow *window, float scale);
void widgets_close(void);

// A pass takes the input given since the last, and lays everything out. The size is in pixels.
void widgets_begin(int width, int height, double seconds_passed);
void widgets_end(void);
// Draws the last pass into the bound framebuffer.
void widgets_draw(void);

void widgets_cursor(double x, double y); // in pixels
void widgets_mouse_button(int button, bool is_down);
void widgets_wheel(double notches);
void widgets_key(int code, bool is_down);
void widgets_modifiers(int modifiers);
void widgets_character(unsigned character);
bool widgets_want_mouse(void);
bool widgets_want_keys(void);
// Stands for the control that is being dragged or typed into; 0 for none.
unsigned widgets_held(void);

// ---- Panels and text ---------------------------------------------------------------------------

typedef struct {
    const char *name;
    float anchor[2];     // its place in the window, from (0, 0) at the top left to (1, 1)
    float offset[2];     // from there
    float width, height; // 0 to fit what it holds; never more than the window
    float fade;          // 1 is invisible
    bool is_inert;       // the mouse passes through it
    bool is_on_top;
    bool is_alarm;
} Panel;

void widgets_begin_panel(const Panel *panel);
void widgets_end_panel(void);
// The largest that a panel can be.
float widgets_room(int axis);

typedef enum { INK_PLAIN, INK_FAINT, INK_ACCENT, INK_HEADING, INK_ALARM, INK_CODE } Ink;

// Wraps at the panel's edge, unless it is code.
__attribute__((format(printf, 2, 3))) void widgets_text(Ink ink, const char *format, ...);
// On the same line as the last item, ending `right` from the panel's left edge.
__attribute__((format(printf, 3, 4))) void widgets_text_to(float right, Ink ink, const char *format,
                                                           ...);
// The next item goes on the same line, at `left`; 0 puts it straight after the last.
void widgets_beside(float left);
void widgets_rule(void);
void widgets_progress(float share);
// Bars from 0 to `top`, starting with `values[oldest]`.
void widgets_graph(const float *values, int count, int oldest, float top, float height);

// ---- Trees and groups --------------------------------------------------------------------------

// Scrolls by itself. A negative height leaves that much of the panel below it.
void widgets_begin_region(const char *name, float height);
void widgets_end_region(void);

typedef struct {
    size_t first, end;
} RowRange;

// Makes the region that many rows long, and gives those in sight. It first scrolls to `show`,
// unless that is SIZE_MAX.
RowRange widgets_rows(size_t count, size_t show);

typedef struct {
    size_t index;
    int depth;
    const char *label, *note;
    bool can_open, is_open, is_selected;
} TreeRow;

typedef enum { ROW_UNTOUCHED, ROW_CHOSEN, ROW_TOGGLED } RowTouch;

RowTouch widgets_tree_row(const TreeRow *row);

// A heading that folds. If this returns true, end it.
bool widgets_begin_group(const char *id, const char *label, const char *note, const char *tooltip,
                         bool starts_open);
void widgets_end_group(void);

// ---- Controls. Each returns whether the user changed it ----------------------------------------

// Starts a line that the next control fills.
void widgets_begin_field(const char *id, const char *label, const char *tooltip, bool is_locked);
void widgets_end_field(void);
void widgets_field_text(const char *text, Ink ink);

typedef struct {
    double min, max;  // what dragging keeps within
    double low, high; // what a drag across the whole field covers
    bool has_bar;     // shows where the value is between those
    bool is_whole;
    const char *text; // in place of the number while it is at rest; may be NULL
} Scale;

// Side by side. Each is dragged, or clicked to be typed.
bool widgets_numbers(double *numbers, size_t count, const Scale *scale);
bool widgets_color(double rgb[3], const char *text);
bool widgets_flag(bool *flag);
bool widgets_choice(const char **chosen, const char *const *words, size_t count);
bool widgets_button(const char *label, float width, bool is_enabled);
bool widgets_time(double *seconds, double first, double last);

#ifdef __cplusplus
}
#endif
