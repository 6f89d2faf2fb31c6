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
void widgets_character(unsigned character);
bool widgets_want_mouse(void);
bool widgets_want_keys(void);

// ---- Panels and text ---------------------------------------------------------------------------

typedef struct {
    const char *name;
    float anchor[2];     // its place in the window, from (0, 0) at the top left to (1, 1)
    float offset[2];     // from there
    float width, height; // 0 to fit what it holds; never more than the window
    float fade;          // 1 is invisible
    bool is_inert;       // the mouse passes through it
    bool is_alarm;
} Panel;

void widgets_begin_panel(const Panel *panel);
void widgets_end_panel(void);
// The largest that a panel can be.
float widgets_room(int axis);

typedef enum { INK_PLAIN, INK_FAINT, INK_ACCENT, INK_HEADING, INK_ALARM, INK_CODE } Ink;

// Wraps at the panel's edge.
__attribute__((format(printf, 2, 3))) void widgets_text(Ink ink, const char *format, ...);
// On the same line as the last item, ending `right` from the panel's left edge.
__attribute__((format(printf, 3, 4))) void widgets_text_to(float right, Ink ink, const char *format,
                                                           ...);
// The next item goes on the same line, at `left`; 0 puts it straight after the last.
void widgets_beside(float left);
void widgets_rule(void);
void widgets_progress(float share);

#ifdef __cplusplus
}
#endif
