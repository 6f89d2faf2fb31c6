#include "support/program.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RENDER DIORAMA_PROGRAM, "render", "a.json"

// Orange, and blue from 0.2 seconds on. BT.601 in place of BT.709 would shift either by over 10.
enum { ORANGE = 0xe06010, BLUE = 0x10a0e0 };

static int write_scene(void **state) {
    (void)state;
    scratch_text("a.json",
                 "{\"size\": [64, 48], \"background\": "
                 "{\"keys\": [[0, \"#e06010\"], [0.2, \"#10a0e0\"]], \"ease\": \"step\"}}");
    return 0;
}

static const cJSON *probe(const char *name) {
    return json_at(json_parse(assert_quiet_success(run("ffprobe", "-v", "error", "-count_packets",
                                                       "-show_streams", "-of", "json",
                                                       formatted("file:%s", name)))),
                   "streams.0");
}

static void assert_probed(const cJSON *stream, const char *key, const char *expected) {
    assert_string_equal(json_at(stream, key)->valuestring, expected);
}

// To decoded-0.png and on. The matrix is named, so that a right tag cannot excuse wrong values.
static void decode(const char *name) {
    assert_quiet_success(run("ffmpeg", "-v", "error", "-y", "-i", name, "-vf",
                             "scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int",
                             "-start_number", "0", "decoded-%d.png"));
}

// In the last column and in the last row, which an odd size puts at risk.
static void assert_edge_color(const char *name, uint32_t expected, int tolerance) {
    Snapshot frame = snapshot_of_file(name);
    uint32_t right = snapshot_color(frame, frame.width - 1, frame.height / 2);
    uint32_t bottom = snapshot_color(frame, frame.width / 2, frame.height - 1);
    for (int shift = 0; shift < 24; shift += 8) {
        assert_near(right >> shift & 0xff, expected >> shift & 0xff, tolerance);
        assert_near(bottom >> shift & 0xff, expected >> shift & 0xff, tolerance);
    }
}

static size_t count_files(const char *pattern) {
    glob_t found;
    glob(scratch_path(pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void wait_for_file(const char *pattern) {
    for (int tries = 0; count_files(pattern) == 0; tries++, usleep(10000))
        assert_true(tries < 6000);
}

static void assert_old_file_survives(void) {
    assert_string_equal(file_text(scratch_path("old.mp4")), "old");
    assert_int_equal(count_files("*.part"), 0);
}

TEST(videos_of_odd_sizes_keep_their_colours_and_frames) {
    static const struct {
        const char *name, *codec;
        int width, height, tolerance;
    } cases[] = {{"a.mp4", "h264", 854, 482, 3},
                 {"a.webm", "vp9", 853, 481, 3},
                 {"a.GIF", "gif", 853, 481, 0}};
    for (size_t i = 0; i < 3; i++) {
        assert_quiet_success(run(RENDER, "-o", cases[i].name, "--size", "853x481", "--duration",
                                 "0.3", "--fps", "10"));
        const cJSON *stream = probe(cases[i].name);
        assert_probed(stream, "codec_name", cases[i].codec);
        assert_probed(stream, "nb_read_packets", "3");
        assert_probed(stream, "r_frame_rate", "10/1");
        assert_int_equal(json_number(stream, "width"), cases[i].width);
        assert_int_equal(json_number(stream, "height"), cases[i].height);
        if (cases[i].tolerance) {
            assert_probed(stream, "pix_fmt", "yuv420p");
            assert_probed(stream, "color_space", "bt709");
            assert_probed(stream, "color_primaries", "bt709");
            assert_probed(stream, "color_transfer", "iec61966-2-1");
            assert_probed(stream, "color_range", "tv");
        }
        decode(cases[i].name);
        assert_edge_color("decoded-1.png", ORANGE, cases[i].tolerance);
        assert_edge_color("decoded-2.png", BLUE, cases[i].tolerance);
    }
}

TEST(a_long_gif_has_only_its_own_frames_after_those_that_chose_its_palette) {
    assert_quiet_success(
        run(RENDER, "-o", "long.gif", "--size", "1024x1024", "--duration", "6.5", "--fps", "10"));
    assert_probed(probe("long.gif"), "nb_read_packets", "65");
    assert_quiet_success(
        run("ffmpeg", "-v", "error", "-i", "long.gif", "-frames", "3", "long-%d.png"));
    assert_edge_color("long-2.png", ORANGE, 0);
    assert_edge_color("long-3.png", BLUE, 0);
}

TEST(a_webm_keeps_a_transparent_background) {
    assert_quiet_success(run(RENDER, "-o", "clear.webm", "--transparent", "--duration", "0.1",
                             "--set", "objects=[{\"type\": \"sphere\"}]"));
    assert_quiet_success(run("ffmpeg", "-v", "error", "-c:v", "libvpx-vp9", "-i", "clear.webm",
                             "-vf", "alphaextract", "-frames", "1", "alpha.png"));
    assert_edge_color("alpha.png", 0, 2);
    assert_true(snapshot_color(snapshot_of_file("alpha.png"), 32, 24) >= 0xfdfdfd);
    assert_failure(run(RENDER, "-o", "clear.mp4", "--transparent"), 2, "cannot hold the alpha");
}

TEST(a_name_stays_text_and_the_default_length_is_five_seconds) {
    const char *name = "-i pipe:1 $(touch x); '50%.mp4";
    assert_quiet_success(run(RENDER, "-o", name, "--fps", "2"));
    assert_probed(probe(name), "nb_read_packets", "10");
    assert_quiet_success(run(RENDER, "-o", "take:2.gif", "--fps", "1"));
    assert_true(scratch_exists("take:2.gif"));
}

TEST(wrong_calls_are_refused) {
    assert_failure(run(RENDER, "-o", "b.gif", "--fps", "60"), 2, "to 50 frames a second");
    assert_failure(run_diorama("bench", "a.json", "-o", "b.mp4"), 2, "diorama render");
    assert_failure(run(RENDER, "-o", "nowhere/b.mp4"), 1, "there is no folder");
}

// Returns a setting of PATH that finds the script first.
static const char *stand_in_for_ffmpeg(const char *script) {
    assert_int_equal(
        chmod(scratch_text("bin/ffmpeg", formatted("#!/bin/bash\n%s\n", script)), 0700), 0);
    return formatted("PATH=%s:%s", scratch_path("bin"), getenv("PATH"));
}

TEST(a_missing_or_failing_ffmpeg_leaves_the_older_file) {
    scratch_text("old.mp4", "old");
    assert_failure(run("env", "PATH=/nowhere", RENDER, "-o", "old.mp4", "--duration", "1e5"), 1,
                   "apt install ffmpeg");
    static const char *const failures[][2] = {
        {"kill -KILL $$", "was stopped"},
        {"exit 0", "ended early"},
        {"cat >/dev/null; exit 3", "status 3"},
        {"cat >/dev/null; echo No space left >&2", "No space left"}};
    for (size_t i = 0; i < 4; i++) {
        const char *path = stand_in_for_ffmpeg(
            formatted("draft=${!#}; echo half >\"${draft#file:}\"; %s", failures[i][0]));
        assert_failure(run("env", path, RENDER, "-o", "old.mp4", "--duration", "1"), 1,
                       failures[i][1]);
        assert_old_file_survives();
    }
}

TEST(a_full_disk_leaves_the_older_file) {
    scratch_text("old.mp4", "old");
    const char *limited = "ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true exec \"$@\"";
    assert_failure(run("sh", "-c", limited, "sh", RENDER, "-o", "old.mp4", "--duration", "1"), 1,
                   "File too large");
    assert_old_file_survives();
    scratch_text("old-0.jpg", "old");
    assert_failure(run("sh", "-c", limited, "sh", RENDER, "-o", "old-%d.jpg", "--duration", "1"), 1,
                   "File too large");
    assert_string_equal(file_text(scratch_path("old-0.jpg")), "old");
    assert_int_equal(count_files("*.part"), 0);
}

TEST(a_signal_leaves_no_draft_and_no_process) {
    scratch_text("old.mp4", "old");
    signal(SIGINT, SIG_DFL); // a shell's background jobs start with it ignored
    const char *path = stand_in_for_ffmpeg("echo $$ >encoder; PATH=${PATH#*:} exec ffmpeg \"$@\"");
    static const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < 2; i++) {
        Process process =
            process_start(WORDS("env", path, RENDER, "-o", "old.mp4", "--duration", "1e5"));
        wait_for_file("*.part");
        kill(process.id, signals[i]);
        assert_int_equal(process_wait(process).status, 128 + signals[i]);
        assert_old_file_survives();
        assert_int_equal(kill(atoi(file_text(scratch_path("encoder"))), 0), -1);
    }
}

TEST(an_interrupted_sequence_has_only_whole_frames) {
    Process process = process_start(WORDS(RENDER, "-o", "cut-%d.png", "--duration", "1e5"));
    wait_for_file("cut-20.png");
    kill(process.id, SIGTERM);
    assert_int_equal(process_wait(process).status, 128 + SIGTERM);
    assert_int_equal(count_files("*.part"), 0);
    for (size_t i = 0, left = count_files("cut-*"); left > 0; i++) {
        const char *name = formatted("cut-%zu.png", i);
        left -= scratch_exists(name);
        if (scratch_exists(name))
            assert_edge_color(name, i < 6 ? ORANGE : BLUE, 0);
    }
}

TEST(a_terminal_is_shown_the_time_left) {
    const char *shown = assert_quiet_success(
        run("env", formatted("PROGRAM=%s", DIORAMA_PROGRAM), "script", "-qec",
            "\"$PROGRAM\" render a.json -o %d.png --duration 0.2", "/dev/null"));
    assert_contains(shown, "2 of 6 frames, 0:");
    assert_string_equal(strrchr(shown, '\r'), "\r\033[K");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(videos_of_odd_sizes_keep_their_colours_and_frames),
        cmocka_unit_test(a_long_gif_has_only_its_own_frames_after_those_that_chose_its_palette),
        cmocka_unit_test(a_webm_keeps_a_transparent_background),
        cmocka_unit_test(a_name_stays_text_and_the_default_length_is_five_seconds),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(a_missing_or_failing_ffmpeg_leaves_the_older_file),
        cmocka_unit_test(a_full_disk_leaves_the_older_file),
        cmocka_unit_test(a_signal_leaves_no_draft_and_no_process),
        cmocka_unit_test(an_interrupted_sequence_has_only_whole_frames),
        cmocka_unit_test(a_terminal_is_shown_the_time_left),
    };
    return cmocka_run_group_tests(tests, write_scene, NULL);
}
