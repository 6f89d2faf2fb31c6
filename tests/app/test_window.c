#include "support/desktop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Only the chased cart reacts to the clock, so any frame can be compared with a rendered one.
static const char SCENE[] =
    "{\"title\": \"Yard\", \"size\": [160, 120], \"background\": \"#102030\", \"objects\": ["
    "  {\"type\": \"box\", \"material\": {\"shading\": \"unlit\", \"color\": \"#336699\"}},"
    "  {\"name\": \"cart\", \"type\": \"box\", \"position\": [2, 1, 0],"
    "   \"material\": {\"shading\": \"unlit\", \"color\": \"orange\"}}],"
    " \"cameras\": [{\"name\": \"walk\", \"type\": \"first_person\", \"position\": [0, 0, 5]},"
    "  {\"name\": \"orbit\", \"type\": \"arcball\", \"position\": [0, 0, 8]},"
    "  {\"name\": \"behind\", \"type\": \"chase\", \"follow\": \"cart\", \"lag\": 0}]}";

#define WAIT_FOR_TITLE(viewer, title) WAIT_UNTIL(strcmp(viewer_title(viewer), title) == 0)

static int set_up(void **state) {
    scratch_text("scene.json", SCENE);
    return desktop_start(state);
}

static Snapshot rendered(const char *size) {
    assert_quiet_success(run_diorama("render", "scene.json", "--size", size, "-o", "expected.png"));
    return snapshot_of_file("expected.png");
}

static void wait_for_picture(Viewer viewer, Snapshot expected) {
    WAIT_UNTIL(viewer_has_size(viewer, expected.width, expected.height));
    WAIT_UNTIL(snapshots_match(snapshot_of_screen(expected.width, expected.height), expected));
}

static const cJSON *camera_after(Viewer viewer, const char *commands) {
    xdotool("%s", commands);
    return json_parse(viewer_ask(viewer, "k"));
}

static const char *const AXES[] = {"position.0", "position.1", "position.2"};

TEST(the_window_shows_what_render_draws_at_any_size) {
    Viewer viewer = viewer_open("scene.json", "--size", "161x97");
    Snapshot first = rendered("161x97");
    xdotool("key space"); // so that nothing but the change of size can cause a new frame
    WAIT_FOR_TITLE(viewer, "Yard - walk - paused - Diorama");
    wait_for_picture(viewer, first);

    xdotool("windowsize %ld 1 1", viewer.window);
    Snapshot dot = snapshot_of_file(viewer_ask(viewer, "F2"));
    assert_int_equal(dot.width * dot.height, 1);
    xdotool("windowunmap --sync %ld windowsize %ld 161 97", viewer.window, viewer.window);
    xdotool("windowmap --sync %ld windowfocus %ld", viewer.window, viewer.window);
    wait_for_picture(viewer, first);

    xdotool("key F11");
    wait_for_picture(viewer, rendered(formatted("%dx%d", SCREEN_WIDTH, SCREEN_HEIGHT)));
    xdotool("key F11");
    wait_for_picture(viewer, first);

    assert_string_equal(viewer_ask(viewer, "F2"), "diorama-0002.png");
    assert_true(snapshots_match(snapshot_of_file("diorama-0002.png"), first));
    viewer_close(viewer);
}

static void set_dots_per_inch(int dots) {
    assert_quiet_success(run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set",
                             "RESOURCE_MANAGER", formatted("Xft.dpi: %d", dots)));
}

TEST(a_scaled_display_enlarges_the_scenes_size_but_not_an_exact_one) {
    set_dots_per_inch(192);
    Viewer viewer = viewer_open("scene.json");
    wait_for_picture(viewer, rendered("320x240"));
    viewer_close(viewer);
    viewer = viewer_open("scene.json", "--size", "500x100");
    assert_true(viewer_has_size(viewer, 500, 100));
    viewer_close(viewer);
    set_dots_per_inch(96);
}

static bool screen_has_color(uint32_t color) {
    Snapshot screen = snapshot_of_screen(160, 120);
    for (int i = 0; i < screen.width * screen.height; i++)
        if (screen.colors[i] == color)
            return true;
    return false;
}

TEST(keys_choose_the_view_and_the_guides) {
    Viewer viewer = viewer_open("scene.json", "--view", "gouraud");
    xdotool("key m");
    WAIT_FOR_TITLE(viewer, "Yard - walk - normals - Diorama");
    WAIT_UNTIL(screen_has_color(0x8080ff) || screen_has_color(0x7f7fff));
    xdotool("key shift+m shift+m shift+m shift+m");
    Snapshot plain = rendered("160x120");
    wait_for_picture(viewer, plain);
    xdotool("key b");
    WAIT_UNTIL(!snapshots_match(snapshot_of_screen(160, 120), plain));
    xdotool("key b");
    wait_for_picture(viewer, plain);
    viewer_close(viewer);
}

TEST(keys_choose_the_camera_and_the_effect) {
    Viewer viewer = viewer_open("scene.json", "--camera", "2");
    WAIT_FOR_TITLE(viewer, "Yard - orbit - Diorama");
    xdotool("key c");
    WAIT_FOR_TITLE(viewer, "Yard - behind - Diorama");
    xdotool("key c 9 ctrl+c p");
    WAIT_FOR_TITLE(viewer, "Yard - walk - negative - Diorama");
    WAIT_UNTIL(snapshot_color(snapshot_of_screen(160, 120), 80, 60) == 0xffffff - 0x336699);
    xdotool("key 2 p p shift+p");
    WAIT_FOR_TITLE(viewer, "Yard - orbit - greyscale - Diorama");
    const cJSON *camera = camera_after(viewer, "key shift+p shift+p 0");
    assert_near(json_number(camera, "position.2"), 8, 1e-3);
    WAIT_FOR_TITLE(viewer, "Yard - free - Diorama");
    viewer_close(viewer);
}

TEST(the_quickest_tap_moves_and_the_printed_camera_gives_the_same_view) {
    static const struct {
        const char *key;
        int axis, sign;
    } taps[] = {{"w", 2, -1}, {"s", 2, 1}, {"a", 0, -1}, {"d", 0, 1}, {"q", 1, -1}, {"e", 1, 1}};
    static const double start[3] = {0, 0, 5};
    Viewer viewer = viewer_open("scene.json");
    for (size_t i = 0; i < sizeof taps / sizeof *taps; i++) {
        const cJSON *camera = camera_after(viewer, formatted("key --delay 0 Home %s", taps[i].key));
        for (int axis = 0; axis < 3; axis++) {
            double moved = json_number(camera, AXES[axis]) - start[axis];
            assert_int_equal((moved > 1e-3) - (moved < -1e-3),
                             axis == taps[i].axis ? taps[i].sign : 0);
        }
    }
    xdotool("key Home 2");
    const char *setting = formatted("cameras=[%s]", viewer_ask(viewer, "k"));
    assert_quiet_success(run_diorama("render", "scene.json", "--set", setting, "-o", "copy.png"));
    wait_for_picture(viewer, snapshot_of_file("copy.png"));

    xdotool("key 3");
    double before = json_number(camera_after(viewer, "keydown Up"), "position.2");
    WAIT_UNTIL(json_number(json_parse(viewer_ask(viewer, "k")), "position.2") < before - 0.2);
    xdotool("keyup Up");
    viewer_close(viewer);
}

static const cJSON *camera_after_drag(Viewer viewer, int button) {
    return camera_after(viewer, formatted("key Home mousemove 50 50 mousedown %d mousemove 70 50 "
                                          "mouseup %d mousemove 10 10",
                                          button, button));
}

TEST(the_mouse_orbits_pans_and_zooms) {
    Viewer viewer = viewer_open("scene.json", "--camera", "orbit");
    // Dragging right takes the scene along, so the camera goes left.
    const cJSON *camera = camera_after_drag(viewer, 1);
    assert_true(json_number(camera, "position.0") < -0.1);
    assert_near(hypot(json_number(camera, "position.0"), json_number(camera, "position.2")), 8,
                0.01);
    for (int button = 2; button <= 3; button++) {
        camera = camera_after_drag(viewer, button);
        assert_true(json_number(camera, "target.0") < -0.1);
        assert_near(json_number(camera, "position.0"), json_number(camera, "target.0"), 0.01);
    }
    assert_true(json_number(camera_after(viewer, "key Home click 4"), "position.2") < 7.9);
    assert_true(json_number(camera_after(viewer, "key Home click 5"), "position.2") > 8.1);
    viewer_close(viewer);
}

// The main thread's time on the processor would rise if it drew or spun.
static bool is_resting(Viewer viewer) {
    const char *path = formatted("/proc/%d/stat", (int)viewer.process.id),
               *before = file_text(path);
    usleep(200000);
    return strstr(before, ") S ") && strcmp(before, file_text(path)) == 0;
}

TEST(the_clock_pauses_steps_and_restarts) {
    Viewer viewer = viewer_open("scene.json", "--time", "2", "--fps", "10", "--stats", "end.json");
    xdotool("key space Home period period period comma");
    WAIT_FOR_TITLE(viewer, "Yard - walk - paused - Diorama");
    WAIT_UNTIL(is_resting(viewer));
    viewer_close(viewer);
    assert_near(json_number(json_parse(file_text(scratch_path("end.json"))), "time"), 2.2, 1e-9);

    Outcome outcome = run_diorama("scene.json", "--duration", "0.1", "--stats", "-");
    assert_near(json_number(json_parse(assert_quiet_success(outcome)), "time"), 0.1, 1e-9);
}

TEST(a_bad_scene_or_an_old_driver_is_an_error) {
    assert_failure(run_diorama("gone.json"), 1, "cannot find");
    assert_failure(run("env", "MESA_GL_VERSION_OVERRIDE=2.1", DIORAMA_PROGRAM, "scene.json"), 1,
                   "libgl1-mesa-dri");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_shows_what_render_draws_at_any_size),
        cmocka_unit_test(a_scaled_display_enlarges_the_scenes_size_but_not_an_exact_one),
        cmocka_unit_test(keys_choose_the_view_and_the_guides),
        cmocka_unit_test(keys_choose_the_camera_and_the_effect),
        cmocka_unit_test(the_quickest_tap_moves_and_the_printed_camera_gives_the_same_view),
        cmocka_unit_test(the_mouse_orbits_pans_and_zooms),
        cmocka_unit_test(the_clock_pauses_steps_and_restarts),
        cmocka_unit_test(a_bad_scene_or_an_old_driver_is_an_error),
    };
    return cmocka_run_group_tests(tests, set_up, desktop_stop);
}
