// Events in the real window.
#include "support/desktop.h"

#include <string.h>

// Space and a click on the box change its colour; while Left is held, the camera rises.
static const char SCENE[] =
    "{\"title\": \"Toy\", \"size\": [160, 120], \"materials\": {\"paint\": {\"shading\": "
    "\"unlit\", \"color\": \"red\"}},"
    " \"objects\": [{\"name\": \"box\", \"type\": \"box\", \"material\": \"paint\"}],"
    " \"cameras\": [{\"position\": [0, 0, 3]}], \"events\": ["
    "  {\"when\": {\"key\": \"Space\"}, \"do\": [{\"set\": \"materials.paint.color\", \"cycle\": "
    "[\"red\", \"lime\", \"blue\"]}]},"
    "  {\"when\": {\"click\": \"box\"}, \"do\": [{\"set\": \"materials.paint.color\", \"cycle\": "
    "[\"red\", \"lime\", \"blue\"]}]},"
    "  {\"when\": {\"key\": \"Left\", \"held\": true}, \"do\": [{\"set\": \"cameras.0.position\", "
    "\"by\": [0, 0.01, 0]}]}]}";

#define WAIT_FOR_COLOR(color)                                                                      \
    WAIT_UNTIL(snapshot_color(snapshot_of_screen(160, 120), 80, 60) == (color))
#define WAIT_FOR_PAUSE(viewer) WAIT_UNTIL(strstr(viewer_title(viewer), "paused"))

TEST(keys_and_clicks_reach_the_scene_and_can_be_stepped_back_over) {
    Viewer viewer = viewer_open(scratch_text("toy.json", SCENE));
    xdotool("key space");
    WAIT_FOR_COLOR(0x00ff00);
    assert_null(strstr(viewer_title(viewer), "paused"));
    xdotool("key shift+space");
    WAIT_FOR_PAUSE(viewer);
    xdotool("key period mousemove 80 60 mousedown 1 mousemove 90 60 mousemove 80 60 mouseup 1");
    xdotool("mousemove 5 5 click 1 mousemove 80 60 click 1"); // after a drag and a miss
    viewer_ask(viewer, "k");
    WAIT_FOR_COLOR(0x0000ff);
    xdotool("key comma");
    WAIT_FOR_COLOR(0x00ff00);
    xdotool("key period");
    WAIT_FOR_COLOR(0x0000ff);
    xdotool("key Home period period period");
    WAIT_FOR_COLOR(0xff0000);
    viewer_close(viewer);
}

static double camera_height(Viewer viewer) {
    return json_number(json_parse(viewer_ask(viewer, "k")), "position.1");
}

TEST(a_held_key_is_let_go_when_the_window_loses_the_keyboard) {
    Viewer viewer = viewer_open(scratch_text("toy.json", SCENE));
    xdotool("keydown Left");
    WAIT_UNTIL(camera_height(viewer) > 0.05);
    Viewer other = viewer_open("toy.json");
    xdotool("keyup Left");
    viewer_close(other);
    xdotool("windowfocus --sync %ld", viewer.window);
    double height = camera_height(viewer);
    xdotool("key period period period");
    assert_near(camera_height(viewer), height, 0);
    viewer_close(viewer);
}

static const char INVADERS[] = SOURCE_FOLDER "/scenes/invaders.json";

// The window's shot is one that the video fires by the clock.
TEST(a_game_in_the_window_shows_the_frames_of_a_video) {
    Viewer viewer = viewer_open(INVADERS, "--size", "320x180", "--fps", "2");
    xdotool("key shift+space Home period period period space period");
    Snapshot hit = snapshot_of_file(viewer_ask(viewer, "F2"));
    xdotool("key period period comma");
    Snapshot later = snapshot_of_file(viewer_ask(viewer, "F2"));
    viewer_close(viewer);

    assert_quiet_success(run_diorama("render", INVADERS, "--size", "320x180", "--fps", "2",
                                     "--duration", "3", "--set", "events.fire.when={\"time\": 1.5}",
                                     "-o", "%d.png", "--stats", "%d.json"));
    assert_true(snapshots_match(hit, snapshot_of_file("4.png")));
    assert_true(snapshots_match(later, snapshot_of_file("5.png")));
    assert_true(json_number(json_parse(file_text(scratch_path("4.json"))), "particles") > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_clicks_reach_the_scene_and_can_be_stepped_back_over),
        cmocka_unit_test(a_held_key_is_let_go_when_the_window_loses_the_keyboard),
        cmocka_unit_test(a_game_in_the_window_shows_the_frames_of_a_video),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
