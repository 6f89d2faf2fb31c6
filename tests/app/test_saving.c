// Saving files, and going from scene to scene, while the window is open.
#include "support/desktop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 400, HEIGHT = 300 };

// A wall that fills the view, of the colour that paint.png, tint.glsl and part.json multiply to.
#define WALL(more)                                                                                 \
    "{\"size\": [400, 300], \"include\": \"part.json\", " more                                     \
    "\"cameras\": [{\"type\": \"first_person\", "                                                  \
    "\"position\": [0, 0, 5]}], \"objects\": [{\"type\": \"box\", \"size\": [50, 50, 1], "         \
    "\"material\": \"wall\"}]}"
#define PART(color)                                                                                \
    "{\"materials\": {\"wall\": {\"shading\": \"unlit\", \"color\": \"" color "\", "               \
    "\"texture\": \"paint.png\", \"shader\": \"tint.glsl\"}}}"
#define TINT(factors) "void surface(inout Surface s) { s.color.rgb *= vec3(" factors "); }\n"

typedef void Saver(const char *name, const char *text);

static void save_in_place(const char *name, const char *text) {
    scratch_text(name, text);
}

static void move_over(const char *draft, const char *name) {
    assert_int_equal(rename(draft, scratch_path(name)), 0);
}

static void save_by_rename(const char *name, const char *text) {
    move_over(scratch_text("draft", text), name);
}

static void paint(Saver *save, uint32_t color) {
    const char *path = scratch_png(save == save_in_place ? "paint.png" : "draft", 1, 1, 3,
                                   (uint8_t[]){color >> 16, color >> 8 & 0xff, color & 0xff});
    move_over(path, "paint.png");
}

static void save_white_wall(void) {
    paint(save_in_place, 0xffffff);
    scratch_text("tint.glsl", TINT("1"));
    scratch_text("part.json", PART("white"));
    scratch_text("scene.json", WALL(""));
}

// Errors appear at the top left, and notices at the bottom in the middle.
static uint32_t wall_color(void) {
    return snapshot_color(snapshot_of_screen(WIDTH, HEIGHT), WIDTH - 2, HEIGHT - 2);
}

static bool shows_a_message(void) {
    Snapshot screen = snapshot_of_screen(WIDTH, HEIGHT);
    return snapshot_color(screen, 40, 30) != snapshot_color(screen, WIDTH - 2, HEIGHT - 2);
}

static void expect_wall(uint32_t color) {
    WAIT_UNTIL(wall_color() == color && !shows_a_message());
}

static void save_broken(Viewer viewer, Saver *save, const char *name, const char *text,
                        const char *error) {
    uint32_t before = wall_color();
    size_t earlier = strlen(file_text(viewer.process.errors_path));
    save(name, text);
    WAIT_UNTIL(strstr(file_text(viewer.process.errors_path) + earlier, error));
    WAIT_UNTIL(shows_a_message());
    assert_int_equal(wall_color(), before);
}

static Outcome quit(Viewer viewer) {
    xdotool("key Escape");
    return process_wait(viewer.process);
}

static void save_good_broken_good(Viewer viewer, Saver *save) {
    save_broken(viewer, save, "scene.json", "{\"objects\": [", "scene.json:1:");
    save("scene.json", WALL("\"effects\": [\"negative\"], "));
    expect_wall(0x000000);
    save("scene.json", WALL(""));
    save("part.json", PART("yellow"));
    expect_wall(0xffff00);
    save_broken(viewer, save, "tint.glsl", "\n\n" TINT("oops"), "tint.glsl:3:");
    save("tint.glsl", TINT("0, 1, 1"));
    expect_wall(0x00ff00);
    save_broken(viewer, save, "paint.png", "\x89PNG\r\n", "paint.png");
    paint(save, 0x008000);
    expect_wall(0x008000);
    save_white_wall();
    expect_wall(0xffffff);
}

TEST(a_broken_save_leaves_the_last_good_scene_and_the_next_good_one_mends_it) {
    save_white_wall();
    Viewer viewer = viewer_open("scene.json");
    expect_wall(0xffffff);
    save_good_broken_good(viewer, save_in_place);
    save_good_broken_good(viewer, save_by_rename);

    save_broken(viewer, save_by_rename, "scene.json", "{\"include\": \"later.json\"}",
                "cannot find");
    save_by_rename("later.json", "{\"background\": \"blue\"}");
    expect_wall(0x0000ff);

    // The file passes as an effect, and only drawing the wall finds out that it is no surface.
    scratch_text("tint.glsl", "void surface(int s) {}\nvec4 effect(vec2 uv) { return vec4(1); }");
    save_broken(viewer, save_by_rename, "scene.json",
                WALL("\"effects\": [{\"type\": \"custom\", \"shader\": \"tint.glsl\"}], "),
                "tint.glsl:1:");
    save_white_wall();
    expect_wall(0xffffff);
    assert_int_equal(quit(viewer).status, 0);
}

TEST(a_reload_keeps_the_camera_the_effect_and_the_paused_clock) {
    save_white_wall();
    Viewer viewer = viewer_open("scene.json", "--fps", "10", "--stats", "end.json");
    xdotool("key space Home period period d p");
    const char *camera = viewer_ask(viewer, "k");
    assert_true(json_number(json_parse(camera), "position.0") > 0);
    save_by_rename("part.json", PART("red"));
    expect_wall(0x00ffff);
    assert_string_equal(viewer_ask(viewer, "k"), camera);
    viewer_close(viewer);
    assert_near(json_number(json_parse(file_text(scratch_path("end.json"))), "time"), 0.2, 1e-9);
}

TEST(f5_reads_again_what_no_save_has_changed) {
    save_white_wall();
    Viewer viewer = viewer_open("scene.json");
    expect_wall(0xffffff);
    save_broken(viewer, save_by_rename, "scene.json", "{\"size\": true}", "error");
    const char *once = file_text(viewer.process.errors_path);
    xdotool("key F5");
    WAIT_UNTIL(strcmp(file_text(viewer.process.errors_path), formatted("%s%s", once, once)) == 0);
    assert_int_equal(quit(viewer).status, 0);
}

static void expect_scene(Viewer viewer, const char *keys, const char *title) {
    xdotool("key %s", keys);
    WAIT_UNTIL(strstr(viewer_title(viewer), title));
}

TEST(the_pages_of_a_folder_pass_over_includes_and_broken_files) {
    static const char box[] = "{\"size\": [80, 60], \"objects\": [{\"type\": \"box\"}]}";
    scratch_text("show/a.json", "{\"materials\": {\"oak\": {}}}");
    assert_failure(run_diorama("show"), 1, "no scene to show");
    scratch_text("show/b.json", box);
    scratch_text("show/c.json", "{\"objects\": 3}");
    scratch_text("show/d.json", box);
    scratch_text("show/e.json", box);
    Viewer viewer = viewer_open("show");
    expect_scene(viewer, "Home", "b.json");
    expect_scene(viewer, "Next", "d.json");
    expect_scene(viewer, "Next Next", "b.json");
    expect_scene(viewer, "Prior", "e.json");
    save_by_rename("show/e.json", "{\"title\": \"Saved\"}");
    expect_scene(viewer, "Home", "Saved");
    assert_failure(quit(viewer), 0, "c.json:1:");
}

TEST(a_still_scene_is_drawn_only_when_something_happens) {
    save_white_wall();
    Viewer viewer = viewer_open("scene.json", "--stats", "end.json");
    viewer_ask(viewer, "k"); // by now the clock is running
    usleep(300000);
    viewer_close(viewer);
    const cJSON *stats = json_parse(file_text(scratch_path("end.json")));
    assert_true(json_number(stats, "time") >= 0.3);
    assert_in_range(json_number(stats, "frame"), 1, 6); // for showing, sizing and moving the window
}

// Minutes of work, in little memory.
static const char *slow_scene(void) {
    const char *objects = "";
    for (int seed = 0; seed < 300; seed++)
        objects = formatted("%s{\"type\": \"terrain\", \"heightmap\": {\"type\": \"fault\", "
                            "\"resolution\": 1025, \"smooth\": 100, \"seed\": %d}},",
                            objects, seed);
    return formatted("{\"objects\": [%s]}", objects);
}

static bool shows_progress(void) {
    Snapshot screen = snapshot_of_screen(WIDTH, HEIGHT);
    return snapshot_color(screen, WIDTH / 2, HEIGHT - 30) != wall_color();
}

TEST(a_long_load_shows_progress_and_can_be_quit) {
    save_white_wall();
    Viewer viewer = viewer_open("scene.json");
    expect_wall(0xffffff);
    save_by_rename("scene.json", slow_scene());
    WAIT_UNTIL(shows_progress());
    xdotool("key p");
    expect_wall(0x000000);
    viewer_close(viewer);

    Process first = process_start(WORDS(DIORAMA_PROGRAM, "scene.json", "--size", "400x300"));
    long window;
    WAIT_UNTIL((window = atol(
                    xdotool("search --all --onlyvisible --pid %d --name Loading", (int)first.id))));
    xdotool("windowmove %ld 0 0 windowfocus %ld", window, window);
    WAIT_UNTIL(wall_color() != 0 && shows_progress());
    viewer_close((Viewer){first, window});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_save_leaves_the_last_good_scene_and_the_next_good_one_mends_it),
        cmocka_unit_test(a_reload_keeps_the_camera_the_effect_and_the_paused_clock),
        cmocka_unit_test(f5_reads_again_what_no_save_has_changed),
        cmocka_unit_test(the_pages_of_a_folder_pass_over_includes_and_broken_files),
        cmocka_unit_test(a_still_scene_is_drawn_only_when_something_happens),
        cmocka_unit_test(a_long_load_shows_progress_and_can_be_quit),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
