// The program under the real RenderDoc and apitrace, and its own traces and driver messages.
#include "support/desktop.h"
#include "support/scene_text.h"

#include <stdlib.h>
#include <string.h>

// A program that RenderDoc starts listens on every network interface, so it is given none.
#define OFFLINE "unshare", "--net", "--map-root-user"
#define UNDER_RENDERDOC                                                                            \
    OFFLINE, "renderdoccmd", "capture", "-w", "-d", ".", "-c", "frame", DIORAMA_PROGRAM

static int write_scene(void **state) {
    scratch_text("glow.glsl", "void surface(inout Surface s) { s.emissive = vec3(0.25); }");
    scratch_png("tiles.png", 2, 1, 1, (const uint8_t[]){0, 255});
    scratch_scene(
        "scene.json",
        "{`size`: [64, 48], `sky`: {`type`: `gradient`},"
        " `materials`: {`walnut`: {`texture`: `tiles.png`}},"
        " `prefabs`: {`stool`: {`children`: [{`type`: `cylinder`}]}},"
        " `lights`: [{`name`: `sun`, `type`: `directional`, `shadows`: true}],"
        " `objects`: [{`name`: `table`, `children`: [{`type`: `box`, `material`: `walnut`}]},"
        "   {`prefab`: `stool`, `position`: [2, 0, 0]},"
        "   {`name`: `left`, `type`: `cone`, `position`: [-2, 0, 0], `material`: `walnut`},"
        "   {`name`: `right`, `type`: `cone`, `position`: [-2, 0, 0], `material`: `walnut`},"
        "   {`name`: `lamp`, `type`: `torus`, `position`: [0, 2, 0],"
        "    `material`: {`shader`: `glow.glsl`}}],"
        " `effects`: [`bloom`, `sharpen`]}");
    return desktop_start(state);
}

// Both tools preload a library of their own, and AddressSanitizer has to come first.
static void skip_under_sanitizers(void) {
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
}

static void skip_unless_renderdoc_can_run(void) {
    skip_under_sanitizers();
    if (run(OFFLINE, "true").status != 0)
        skip();
}

static size_t count_of(const char *text, const char *fragment) {
    size_t count = 0;
    for (; (text = strstr(text, fragment)); text++)
        count++;
    return count;
}

// The capture whose path is the program's one line of output, as XML.
static const char *read_capture(const char *output) {
    const char *end = strstr(output, ".rdc\n"), *start = end;
    assert_int_equal(count_of(output, ".rdc\n"), 1);
    while (start > output && start[-1] != '\n')
        start--;
    const char *path = formatted("%.*s.rdc", (int)(end - start), start);
    run(OFFLINE, "renderdoccmd", "convert", "-f", path, "-o", "capture.xml", "-c", "xml");
    return file_text(scratch_path("capture.xml"));
}

// The text of the next XML element whose opening tag holds `marker`.
static const char *value_after(const char *xml, const char *marker) {
    const char *value = strchr(strstr(xml, marker), '>') + 1;
    return formatted("%.*s", (int)strcspn(value, "<"), value);
}

typedef struct {
    const char *draws;  // a line for each: "/shadows/sun/table (box, walnut)"
    const char *labels; // a line for each
} Contents;

static bool is_call(const char *chunk, const char *prefix) {
    return strncmp(strstr(chunk, "name=\"") + strlen("name=\""), prefix, strlen(prefix)) == 0;
}

// Fails if a draw is in no group.
static Contents list_contents(const char *xml) {
    Contents contents = {"\n", "\n"};
    const char *groups = "";
    for (const char *chunk = xml; (chunk = strstr(chunk + 1, "<chunk "));) {
        if (is_call(chunk, "glPushDebugGroup")) {
            groups = formatted("%s/%s", groups, value_after(chunk, "name=\"message\""));
        } else if (is_call(chunk, "glPopDebugGroup")) {
            groups = formatted("%.*s", (int)(strrchr(groups, '/') - groups), groups);
        } else if (is_call(chunk, "glDrawArrays") || is_call(chunk, "glDrawElements")) {
            assert_string_not_equal(groups, "");
            contents.draws = formatted("%s%s\n", contents.draws, groups);
        } else if (is_call(chunk, "glObjectLabel")) {
            contents.labels =
                formatted("%s%s\n", contents.labels, value_after(chunk, "name=\"Label\""));
        }
    }
    assert_string_equal(groups, "");
    return contents;
}

static void assert_everything_is_labelled(const char *xml) {
    const char *labelled = " ";
    for (const char *chunk = xml; (chunk = strstr(chunk + 1, "<chunk "));)
        if (is_call(chunk, "glObjectLabel"))
            labelled = formatted("%s%s ", labelled, value_after(chunk, "<ResourceId"));
    for (const char *chunk = xml; (chunk = strstr(chunk + 1, "<chunk "));)
        if ((is_call(chunk, "glGen") && !is_call(chunk, "glGenerate")) ||
            is_call(chunk, "glCreate"))
            assert_contains(labelled, formatted(" %s ", value_after(chunk, "<ResourceId")));
}

TEST(a_capture_reads_like_the_scene) {
    skip_unless_renderdoc_can_run();
    Outcome outcome = run(UNDER_RENDERDOC, "render", "scene.json", "-o", "a.png", "--capture", "0");
    const char *xml = read_capture(outcome.output);
    assert_everything_is_labelled(xml);
    Contents contents = list_contents(xml);
    for (const char *const *draw =
             WORDS("/shadows/sun/table (box, walnut)", "/opaque/table (box, walnut)",
                   "/opaque/stool (cylinder)", "/opaque/lamp (torus)",
                   "/opaque/left (cone, walnut) and others", "/sky", "/bloom/bright light",
                   "/effects/sharpen");
         *draw; draw++)
        assert_contains(contents.draws, formatted("\n%s\n", *draw));
    for (const char *const *label = WORDS("tiles.png\n", "box vertices\n", "scene depth\n",
                                          "shadow atlas\n", "glow.glsl in surface/mesh.frag ");
         *label; label++)
        assert_contains(contents.labels, formatted("\n%s", *label));
    assert_contains(xml, "s.emissive = vec3(0.25);");
    assert_contains(xml, "// lib/lights.glsl");
    assert_null(strstr(xml, "GREMEDY"));
}

TEST(f9_captures_the_window) {
    skip_unless_renderdoc_can_run();
    Process process = process_start(WORDS(UNDER_RENDERDOC, "scene.json", "--duration", "120"));
    Viewer viewer = {.process = process};
    WAIT_UNTIL((viewer.window = atol(xdotool("search --onlyvisible --name Diorama"))));
    xdotool("windowfocus --sync %ld key F9", viewer.window);
    WAIT_UNTIL(strstr(process_output(process), ".rdc\n"));
    xdotool("key Escape");
    const char *xml = read_capture(process_wait(process).output);
    assert_contains(list_contents(xml).draws, "\n/opaque/table (box, walnut)\n");
    assert_contains(xml, ">present<");
}

TEST(capturing_needs_renderdoc_and_a_frame_that_is_drawn) {
    assert_failure(run_diorama("render", "scene.json", "-o", "b.png", "--capture", "0"), 1,
                   "unless RenderDoc starts the program");
    assert_failure(run_diorama("render", "scene.json", "-o", "b.png", "--capture", "1"), 2,
                   "frames 0 to 0 are drawn");
    assert_false(scratch_exists("b.png"));
}

TEST(apitrace_sees_gdebugger_markers_and_frames) {
    skip_under_sanitizers();
    Outcome traced = run("apitrace", "trace", "--api", "egl", "-o", "calls.trace", DIORAMA_PROGRAM,
                         "render", "scene.json", "-o", "f%d.png", "--duration", "0.1");
    assert_int_equal(traced.status, 0);
    const char *calls = run("apitrace", "dump", "--color=never", "calls.trace").output;
    assert_int_equal(count_of(calls, "glFrameTerminatorGREMEDY()"), 2 + 3); // two to warm up
    assert_contains(calls, "glStringMarkerGREMEDY(len = 6, string = \"opaque\")");
    assert_contains(calls, "glStringMarkerGREMEDY(len = 12, string = \"lamp (torus)\")");
}

static bool is_span(const cJSON *event, const char *category, const char *name) {
    const char *own = cJSON_GetStringValue(cJSON_GetObjectItem(event, "cat"));
    return own && strcmp(own, category) == 0 &&
           (!name || strcmp(json_at(event, "name")->valuestring, name) == 0);
}

static size_t count_spans(const cJSON *trace, const char *category, const char *name) {
    size_t count = 0;
    for (const cJSON *event = trace->child; event; event = event->next)
        count += is_span(event, category, name);
    return count;
}

// Perfetto drops a span that only partly overlaps another of its track.
static void assert_spans_nest(const cJSON *trace, const char *category) {
    for (const cJSON *a = trace->child; a; a = a->next) {
        for (const cJSON *b = trace->child; b && is_span(a, category, NULL); b = b->next) {
            if (!is_span(b, category, NULL) || json_number(a, "tid") != json_number(b, "tid"))
                continue;
            double start = json_number(a, "ts"), end = start + json_number(a, "dur");
            double later = json_number(b, "ts");
            assert_true(start >= 0 && end >= start);
            assert_false(later > start && later < end && later + json_number(b, "dur") > end);
        }
    }
}

TEST(a_trace_has_the_loading_and_each_frame_on_both_processors) {
    assert_quiet_success(run_diorama("render", "scene.json", "-o", "f%d.png", "--duration", "0.1",
                                     "--trace", "trace.json"));
    const cJSON *trace = json_parse(file_text(scratch_path("trace.json")));
    for (const char *const *category = WORDS("cpu", "gpu"); *category; category++) {
        assert_int_equal(count_spans(trace, *category, "frame"), 3);
        assert_true(count_spans(trace, *category, "bloom") >= 3);
        assert_spans_nest(trace, *category);
    }
    assert_int_equal(count_spans(trace, "cpu", "read scene"), 1);
    assert_int_equal(count_spans(trace, "cpu", "load image"), 1);
    assert_true(count_spans(trace, "cpu", "compile shader") > 0);
}

// Renders a frame a second. A span is listed when it ends, so a frame comes after what was compiled
// in it.
static void assert_compiles_only_at_first(const char *scene, const char *frames,
                                          const char *seconds) {
    const char *trace = "compiling.json";
    assert_quiet_success(run_diorama("render", scene, "-o", frames, "--duration", seconds, "--fps",
                                     "1", "--trace", trace));
    bool has_begun = false, has_compiled = false;
    for (const cJSON *event = json_parse(file_text(scratch_path(trace)))->child; event;
         event = event->next) {
        has_begun |= is_span(event, "cpu", "frame");
        has_compiled |= is_span(event, "cpu", "compile shader");
        assert_false(has_begun && has_compiled);
        has_compiled &= !is_span(event, "cpu", "warm-up frame");
    }
    assert_true(has_begun);
}

#define GROWS "{`keys`: [[0, 0.2], [3, 0.9]]}"

TEST(values_that_change_compile_nothing_new) {
    scratch_scene(
        "changing.json",
        "{`size`: [64, 48], `quality`: {`antialias`: `none`}, `fog`: {},"
        " `sky`: {`type`: `atmosphere`}, `effects`: [{`type`: `sepia`, `strength`: " GROWS "}],"
        " `lights`: [{`type`: `directional`,"
        "             `direction`: {`keys`: [[0, [1, -1, 0]], [3, [0, -1, 1]]]}},"
        "            {`type`: `point`, `intensity`: " GROWS "},"
        "            {`type`: `spot`, `position`: [0, 9, 0], `shadows`: true, `during`: [1, 2]}],"
        " `objects`: [{`type`: `terrain`, `heightmap`: {`type`: `perlin`, `resolution`: 17},"
        "              `material`: {`layers`: [{`color`: `red`, `opacity`: " GROWS "}]}}]}");
    assert_compiles_only_at_first("changing.json", "c%d.png", "3");
}

TEST(a_run_compiles_everything_first_and_draws_the_same) {
    scratch_scene(
        "late.json",
        "{`size`: [64, 48], `cameras`: [{`position`: [0, 2, 9], `target`: [0, 2, 0]}],"
        " `effects`: [{`type`: `blur`, `during`: [0.999, 1.001]}, `motion_blur`],"
        " `objects`: [{`type`: `box`, `material`: {`color`: `red`},"
        "    `position`: {`keys`: [[2, [0, 0, 0]], [5, [0, 3, 0]]]}},"
        "   {`type`: `cone`, `during`: [1, 9], `position`: [2, 0, 0],"
        "    `material`: {`texture`: `tiles.png`, `opacity`: 0.5}},"
        "   {`type`: `particles`, `during`: [1, 9]}, {`type`: `fireworks`, `during`: [1, 9]}],"
        " `prefabs`: {`blast`: {`type`: `particles`, `preset`: `sparks`}},"
        " `events`: [{`when`: {`time`: 2}, `do`: [{`spawn`: `blast`}]}]}");
    assert_compiles_only_at_first("late.json", "late%d.png", "5");
    assert_quiet_success(run_diorama("render", "late.json", "-o", "alone.png", "--time", "4"));
    assert_true(snapshots_match(snapshot_of_file("late4.png"), snapshot_of_file("alone.png")));
}

TEST(water_is_rehearsed_with_and_without_anything_under_it) {
    scratch_scene("spring.json",
                  "{`size`: [64, 48], `cameras`: [{`position`: [0, 2, 9]}], `objects`: ["
                  " {`type`: `water`, `reflection`: 0},"
                  " {`type`: `particles`, `position`: [0, -1, 0], `during`: [1, 9]}]}");
    assert_compiles_only_at_first("spring.json", "s%d.png", "3");
}

TEST(the_window_writes_a_trace_too) {
    assert_quiet_success(run_diorama("scene.json", "--duration", "0.05", "--trace", "window.json"));
    const cJSON *trace = json_parse(file_text(scratch_path("window.json")));
    assert_true(count_spans(trace, "gpu", "frame") > 0);
    assert_int_equal(count_spans(trace, "gpu", "frame"), count_spans(trace, "cpu", "frame"));
}

TEST(a_trace_that_cannot_be_written_fails_and_spares_the_scene) {
    assert_failure(run_diorama("render", "scene.json", "-o", "a.png", "--trace", "/dev/full"), 1,
                   "No space left");
    assert_failure(run_diorama("render", "scene.json", "-o", "a.png", "--trace", "scene.json"), 1,
                   "it is the scene being drawn");
    assert_failure(run_diorama("render", "scene.json", "-o", "a.png", "--trace", "a.png"), 2,
                   "both name");
}

TEST(the_driver_remarks_only_on_a_doubtful_shader) {
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true); // a shader from the cache gets no remarks
    scratch_text("doubtful.glsl", "void surface(inout Surface s) { float x; s.color.r = x; }");
    scratch_scene("doubtful.json", "{`size`: [8, 8], `objects`: [{`type`: `box`, `material`: "
                                   "{`shader`: `doubtful.glsl`}}]}");
    Outcome outcome = run_diorama("render", "doubtful.json", "-o", "a.png", "--gl-debug");
    assert_int_equal(outcome.status, 0);
    if (strstr(outcome.errors, "lacks GL_KHR_debug"))
        skip();
    assert_contains(outcome.errors, "OpenGL note in opaque: ");
    assert_contains(outcome.errors, "x' used uninitialized\n");
    assert_quiet_success(run_diorama("render", "scene.json", "-o", "a.png", "--gl-debug"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capture_reads_like_the_scene),
        cmocka_unit_test(f9_captures_the_window),
        cmocka_unit_test(capturing_needs_renderdoc_and_a_frame_that_is_drawn),
        cmocka_unit_test(apitrace_sees_gdebugger_markers_and_frames),
        cmocka_unit_test(a_trace_has_the_loading_and_each_frame_on_both_processors),
        cmocka_unit_test(values_that_change_compile_nothing_new),
        cmocka_unit_test(a_run_compiles_everything_first_and_draws_the_same),
        cmocka_unit_test(water_is_rehearsed_with_and_without_anything_under_it),
        cmocka_unit_test(the_window_writes_a_trace_too),
        cmocka_unit_test(a_trace_that_cannot_be_written_fails_and_spares_the_scene),
        cmocka_unit_test(the_driver_remarks_only_on_a_doubtful_shader),
    };
    return cmocka_run_group_tests(tests, write_scene, desktop_stop);
}
