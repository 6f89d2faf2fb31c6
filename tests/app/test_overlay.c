#include "support/desktop.h"

#include "base/text.h"

#include <X11/Xlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 800, HEIGHT = 600, PAPER = 0x20, BACKGROUND = 0xc0c0c0, PAINT = 0x336699 };

// Places in the window. Those in the inspector hold once the crate is selected.
#define CRATE "290 300"
#define POSITION_Y "670 327"
#define SWATCH "605 525" // after one notch of the wheel
#define SAVE "745 30"
#define REVERT "675 30"
// The answers to the question about unsaved changes.
#define ANSWER_SAVE "295 328"
#define ANSWER_DISCARD "400 328"

static const char *scene_with(const char *position, const char *color) {
    return formatted(
        "{\"size\": [800, 600], \"background\": \"#c0c0c0\", \"quality\": {\"antialias\": "
        "\"none\"},\r\n"
        " \"materials\": {\"paint\": {\"shading\": \"unlit\", \"color\": \"%s\"}}, // shared\r\n"
        " \"objects\": [{\"name\": \"crate\", \"type\": \"box\", \"position\": %s, \"material\": "
        "\"paint\"}],\r\n"
        " \"cameras\": [{\"position\": [0, 0, 5]}]}\r\n",
        color, position);
}

static int set_up(void **state) {
    (void)state;
    return desktop_start_sized(WIDTH, HEIGHT);
}

static uint32_t color_at(int x, int y) {
    Snapshot screen = snapshot_of_screen(x + 1, y + 1);
    return snapshot_color(screen, x, y);
}

static bool is_panel(int x, int y) {
    return color_at(x, y) >> 16 < PAPER;
}

static Viewer open_paused(const char *scene) {
    scratch_text("scene.json", scene);
    Viewer viewer = viewer_open("scene.json", "--size", "800x600");
    xdotool("key space");
    return viewer;
}

static Viewer inspect_crate(void) {
    Viewer viewer = open_paused(scene_with("[-1, 0, 0]", "#336699"));
    xdotool("key F4 mousemove " CRATE " click 1");
    return viewer;
}

#define WAIT_FOR_FILE(text) WAIT_UNTIL(strcmp(file_text(scratch_path("scene.json")), text) == 0)

static bool is_asking(void) {
    return is_panel(400, 262) && is_panel(240, 300);
}

static void answer(const char *button) {
    WAIT_UNTIL(is_asking());
    xdotool("mousemove %s click 1", button);
}

// As a window manager does.
static void press_close_button(Viewer viewer) {
    Display *display = XOpenDisplay(NULL);
    XEvent event = {.xclient = {ClientMessage, .window = viewer.window, .format = 32,
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, viewer.window, False, NoEventMask, &event);
    XCloseDisplay(display);
}

TEST(panels_come_and_go_and_stay_out_of_screenshots) {
    Viewer viewer = open_paused(scene_with("[-1, 0, 0]", "#336699"));
    assert_quiet_success(run_diorama("render", "scene.json", "-o", "plain.png"));
    Snapshot plain = snapshot_of_file("plain.png");
    xdotool("key h");
    WAIT_UNTIL(is_panel(125, 300));
    xdotool("key Escape key F3 key F4");
    WAIT_UNTIL(is_panel(15, 100) && is_panel(785, 300) && is_panel(15, 570) &&
               color_at(400, 300) == BACKGROUND);
    assert_true(snapshots_match(snapshot_of_file(viewer_ask(viewer, "F2")), plain));
    xdotool("key F3 key F4");
    WAIT_UNTIL(snapshots_match(snapshot_of_screen(WIDTH, HEIGHT), plain));
    viewer_close(viewer);
}

static double processor_seconds(Viewer viewer) {
    clockid_t clock;
    struct timespec used;
    assert_int_equal(clock_getcpuclockid(viewer.process.id, &clock), 0);
    assert_int_equal(clock_gettime(clock, &used), 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

// It may look at its files now and then, but drawing would keep a core busy.
static bool is_idle(Viewer viewer) {
    double before = processor_seconds(viewer);
    usleep(400000);
    return processor_seconds(viewer) - before < 0.04;
}

TEST(the_hint_fades_and_a_paused_window_idles_with_panels_open) {
    Viewer viewer = open_paused(scene_with("[-1, 0, 0]", "#336699"));
    WAIT_UNTIL(is_panel(400, 550));
    WAIT_UNTIL(color_at(400, 550) == BACKGROUND);
    xdotool("key F3 key F4");
    WAIT_UNTIL(is_panel(15, 100) && is_panel(785, 300));
    for (int tries = 0; !is_idle(viewer); tries++)
        assert_true(tries < 20);
    viewer_close(viewer);
}

TEST(a_typed_value_is_shown_and_saved_and_its_keys_go_nowhere_else) {
    Viewer viewer = inspect_crate();
    const char *camera = viewer_ask(viewer, "k");
    xdotool("mousemove " POSITION_Y " click 1 key 0 period 9 9 BackSpace Return");
    WAIT_UNTIL(color_at(290, 200) == PAINT && color_at(290, 300) == BACKGROUND);
    assert_string_equal(viewer_ask(viewer, "k"), camera);
    assert_null(strstr(viewer_title(viewer), "free"));
    xdotool("mousemove " SAVE " click 1");
    WAIT_FOR_FILE(scene_with("[-1, 0.9, 0]", "#336699"));
    viewer_close(viewer);
}

TEST(closing_asks_about_changes_even_a_half_typed_one) {
    Viewer viewer = inspect_crate();
    xdotool("mousemove " POSITION_Y " click 1 key 2");
    WAIT_UNTIL(color_at(290, 300) == BACKGROUND);
    press_close_button(viewer);
    answer(ANSWER_SAVE);
    assert_quiet_success(process_wait(viewer.process));
    WAIT_FOR_FILE(scene_with("[-1, 2, 0]", "#336699"));
}

TEST(another_scene_opens_only_once_changes_are_given_up) {
    scratch_text("second.json", "{\"objects\": [{}]}");
    Viewer viewer = inspect_crate();
    xdotool("mousemove " POSITION_Y " click 1 key 2 Return Next");
    WAIT_UNTIL(is_asking());
    xdotool("key Escape");
    WAIT_UNTIL(!is_asking());
    assert_contains(viewer_title(viewer), "scene.json");
    xdotool("key Next");
    answer(ANSWER_DISCARD);
    WAIT_UNTIL(strstr(viewer_title(viewer), "second.json"));
    viewer_close(viewer);
    WAIT_FOR_FILE(scene_with("[-1, 0, 0]", "#336699"));
}

static bool shows_alarm_in_inspector(void) {
    Snapshot screen = snapshot_of_screen(WIDTH, HEIGHT);
    for (int x = 440; x < 780; x++) {
        uint32_t color = snapshot_color(screen, x, 529);
        if (color >> 16 > (color & 0xff) + 0x40)
            return true;
    }
    return false;
}

TEST(saving_over_another_programs_save_is_refused) {
    Viewer viewer = inspect_crate();
    xdotool("mousemove " POSITION_Y " click 1 key 1 Return");
    viewer_ask(viewer, "k");
    assert_false(shows_alarm_in_inspector());
    scratch_text("scene.json", "{half written");
    xdotool("key ctrl+s");
    WAIT_UNTIL(shows_alarm_in_inspector());
    xdotool("key Escape");
    answer(ANSWER_DISCARD);
    assert_int_equal(process_wait(viewer.process).status, 0);
    assert_string_equal(file_text(scratch_path("scene.json")), "{half written");
}

TEST(a_drag_shows_before_it_ends_and_revert_takes_it_back) {
    Viewer viewer = inspect_crate();
    xdotool("mousemove " POSITION_Y " mousedown 1 mousemove 690 327");
    WAIT_UNTIL(color_at(290, 200) == PAINT && color_at(290, 300) == BACKGROUND);
    xdotool("mouseup 1 mousemove " REVERT " click 1");
    WAIT_UNTIL(color_at(290, 200) == BACKGROUND && color_at(290, 300) == PAINT);
    viewer_close(viewer);
}

TEST(a_picked_colour_goes_to_the_shared_material) {
    Viewer viewer = inspect_crate();
    xdotool("mousemove " POSITION_Y " click 5 mousemove " SWATCH " click 1");
    xdotool("mousemove 300 420 mousedown 1 mousemove 100 100 mouseup 1 key ctrl+s");
    WAIT_FOR_FILE(scene_with("[-1, 0, 0]", "#ffffff"));
    WAIT_UNTIL(color_at(290, 250) == 0xffffff);
    viewer_close(viewer);
}

TEST(the_time_bar_moves_the_clock_and_animation_is_locked) {
    const char *scene = scene_with("{\"keys\": [[25, [-1, 0, 0]], [26, [-1, 1, 0]]]}", "#336699");
    Viewer viewer = open_paused(scene);
    xdotool("key Home F4 mousemove " CRATE " click 1 mousemove " POSITION_Y);
    xdotool("mousedown 1 mousemove 690 327 mouseup 1 mousemove 400 570 click 1");
    WAIT_UNTIL(color_at(290, 200) == PAINT && color_at(290, 300) == BACKGROUND);
    xdotool("key ctrl+s mousemove 55 570 click 1");
    WAIT_UNTIL(!strstr(viewer_title(viewer), "paused"));
    viewer_close(viewer);
    assert_string_equal(file_text(scratch_path("scene.json")), scene);
}

TEST(a_child_far_down_a_long_list_is_found_and_edited) {
    Text head = {0};
    text_append(&head, "{\"cameras\": [{\"position\": [0, 0, 5]}], \"objects\": [");
    for (int i = 0; i < 20000; i++)
        text_append(&head, "{},");
    const char *tail =
        "{\"children\": [{}, {\"name\": \"crate\", \"type\": \"box\", \"position\": [-1, ";
    Viewer viewer = open_paused(formatted("%s%s0, 0]}]}]}", head.items, tail));
    xdotool("key F4 mousemove " CRATE " click 1");
    WAIT_UNTIL(is_panel(785, 300) && !is_panel(740, 180)); // its row is lit
    xdotool("mousemove " POSITION_Y " click 1 key 2 ctrl+s");
    const char *saved = formatted("%s%s2, 0]}]}]}", head.items, tail);
    WAIT_FOR_FILE(saved);
    viewer_close(viewer);
    ARRAY_FREE(head);
}

TEST(panels_grow_with_the_display) {
    assert_quiet_success(run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set",
                             "RESOURCE_MANAGER", "Xft.dpi: 192"));
    Viewer viewer = open_paused(scene_with("[-1, 0, 0]", "#336699"));
    xdotool("key F3");
    WAIT_UNTIL(is_panel(610, 100) && color_at(630, 100) == BACKGROUND &&
               color_at(15, 100) == BACKGROUND);
    viewer_close(viewer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(panels_come_and_go_and_stay_out_of_screenshots),
        cmocka_unit_test(the_hint_fades_and_a_paused_window_idles_with_panels_open),
        cmocka_unit_test(a_typed_value_is_shown_and_saved_and_its_keys_go_nowhere_else),
        cmocka_unit_test(closing_asks_about_changes_even_a_half_typed_one),
        cmocka_unit_test(another_scene_opens_only_once_changes_are_given_up),
        cmocka_unit_test(saving_over_another_programs_save_is_refused),
        cmocka_unit_test(a_drag_shows_before_it_ends_and_revert_takes_it_back),
        cmocka_unit_test(a_picked_colour_goes_to_the_shared_material),
        cmocka_unit_test(the_time_bar_moves_the_clock_and_animation_is_locked),
        cmocka_unit_test(a_child_far_down_a_long_list_is_found_and_edited),
        cmocka_unit_test(panels_grow_with_the_display), // last, as the scale stays
    };
    return cmocka_run_group_tests(tests, set_up, desktop_stop);
}
