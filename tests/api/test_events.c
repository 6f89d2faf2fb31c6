#include "support/picture.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

// Twenty metres across, from above, with +X to the right.
#define STAGE                                                                                      \
    "'cameras': [{'name': 'above', 'position': [0, 9, 0], 'orthographic': 20}, {'name': 'side', "  \
    "'position': [9, 0, 0]}], "                                                                    \
    "'materials': {'red': {'shading': 'unlit', 'color': 'red'}}, 'quality': {'antialias': "        \
    "'none'}, "

static const char *write_scene(const char *text) {
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    const char *path = scratch_text("scene.json", copy);
    free(copy);
    return path;
}

static OpenScene open_text(const char *text) {
    return open_scene_file(write_scene(text), NULL);
}

static bool is_red_at(OpenScene open, double time, double x, double z) {
    Picture picture = render_open_scene((Shot){.time = time, .width = 200, .height = 200}, open);
    vec3s color = picture_at(&picture, (int)(100 + 10 * x), (int)(100 + 10 * z));
    return color.r == 255 && color.g == 0;
}

static double number_at(OpenScene open, const char *path, double time) {
    return diorama_get(open.scene, path, time, open.report).numbers[0];
}

static void tap(OpenScene open, const char *key, double time) {
    assert_true(diorama_key(open.scene, key, true, time, open.report));
    assert_true(diorama_key(open.scene, key, false, time, open.report));
}

static const char SHOOTING[] =
    "{" STAGE "'prefabs': {'shot': {'type': 'sphere', 'radius': 0.25, 'material': 'red'},"
    "  'mark': {'type': 'box', 'material': 'red', 'position': {'keys': [[0, [0, 0, 0]], [1, [0, 0, "
    "4]]]}}},"
    "'objects': [{'name': 'gun', 'position': [-8, 0, 0]}, {'name': 'count'},"
    "  {'name': 'target', 'type': 'sphere', 'material': 'red', 'repeat': {'count': [2, 1, 1], "
    "'step': [4, 0, 0]}}],"
    "'events': [{'when': {'key': 'space'}, 'do': [{'spawn': 'shot', 'at': 'gun', 'velocity': [10, "
    "0, 0], 'life': 3}]},"
    "  {'name': 'hit', 'when': {'meet': ['shot', 'target']}, 'do': [{'remove': '$a'}, {'remove': "
    "'$b'},"
    "    {'spawn': 'mark', 'at': '$b', 'life': 2}, {'set': 'objects.count.position', 'by': [1, 0, "
    "0]}]},"
    "  {'when': {'gone': 'target'}, 'do': [{'camera': 'side'}]}]}";

TEST(a_shot_removes_what_it_meets_at_the_step_when_their_spheres_touch) {
    OpenScene open = open_text(SHOOTING);
    assert_true(diorama_uses_key(open.scene, "Space") && !diorama_uses_key(open.scene, "A"));
    tap(open, "Space", 1);
    assert_true(is_red_at(open, 1.5, -3, 0));
    // The spheres touch after 7.25 m, at 1.725 s, and the next step is the 104th.
    assert_near(number_at(open, "objects.count.position", 103 / 60.0), 0, 0);
    assert_near(number_at(open, "objects.count.position", 104 / 60.0), 1, 0);
    assert_true(is_red_at(open, 104 / 60.0 + 0.5, 0, 2)); // the mark, by its own clock
    assert_false(is_red_at(open, 104 / 60.0 + 0.5, 0, 0));
    assert_true(is_red_at(open, 5, 4, 0));
    assert_false(is_red_at(open, 5, 0, 4));

    tap(open, "Space", 5);
    assert_near(number_at(open, "objects.count.position", 7), 2, 0);
    assert_string_equal(diorama_camera(open.scene, &(DioramaFrame){.time = 7}).name, "side");
    assert_string_equal(diorama_camera(open.scene, &(DioramaFrame){.time = 5}).name, "above");
    assert_true(is_red_at(open, 1.5, -3, 0) && is_red_at(open, 1.5, 0, 0));
    diorama_restart(open.scene);
    assert_true(is_red_at(open, 7, 0, 0));
    close_scene(open);
}

TEST(input_at_an_earlier_time_replaces_what_came_after) {
    OpenScene open = open_text(SHOOTING);
    tap(open, "Space", 1);
    tap(open, "Space", 5);
    assert_near(number_at(open, "objects.count.position", 9), 2, 0);
    tap(open, "A", 3);
    assert_near(number_at(open, "objects.count.position", 9), 1, 0);
    close_scene(open);
}

TEST(values_are_set_added_to_and_cycled) {
    OpenScene open =
        open_text("{'fog': {'density': 0.5}, 'objects': [{'name': 'a'}, {'name': 'b'}], 'events': ["
                  "{'when': {'time': 1}, 'do': [{'set': 'fog.density', 'to': 1.5, 'over': 2}]},"
                  "{'when': {'time': 0.5, 'every': 1}, 'do': [{'set': 'objects.a.scale', 'cycle': "
                  "[1, 2, 3]}]},"
                  "{'when': {'key': 'Left', 'held': true}, 'do': [{'set': 'objects.b.position', "
                  "'by': [-0.1, 0, 0], 'min': [-9, 0, 0]}]},"
                  "{'when': {'key': 'C'}, 'rest': 1, 'do': [{'set': 'ambient', 'cycle': ['red', "
                  "[0.5, 0, 0]]}]}]}");
    assert_true(diorama_key(open.scene, "Left", true, 0.001, open.report));
    assert_true(diorama_key(open.scene, "Left", false, 0.501, open.report));
    assert_near(number_at(open, "objects.b.position", 1), -3.1, 1e-9); // at once, and 30 steps
    assert_true(diorama_key(open.scene, "Left", true, 1, open.report));
    tap(open, "C", 4), tap(open, "C", 4.5), tap(open, "C", 5);
    assert_near(number_at(open, "objects.b.position", 9), -9, 0);
    assert_near(number_at(open, "ambient", 4.9), 1, 1e-6);
    assert_near(number_at(open, "ambient", 5), 0.5, 1e-6);
    const double densities[] = {0.5, 0.5, 1, 1.5, 1.5}, scales[] = {1, 2, 3, 1, 2};
    for (int second = 0; second < 5; second++) {
        assert_near(number_at(open, "fog.density", second), densities[second], 1e-6);
        assert_near(number_at(open, "objects.a.scale", second), scales[second], 0);
    }
    close_scene(open);
}

TEST(a_click_finds_the_copy_under_it) {
    OpenScene open = open_text(
        "{" STAGE
        "'objects': [{'name': 'row', 'repeat': {'count': [3, 1, 1], 'step': [3, 0, 0]}, 'children':"
        "[{'type': 'box', 'material': 'red'}]}], 'events': [{'when': {'click': 'row'}, 'do': "
        "[{'remove': '$a'}]}]}");
    DioramaFrame frame = {.time = 1, .width = 200, .height = 200};
    assert_true(diorama_click(open.scene, &frame, 130, 100, open.report));
    assert_true(diorama_click(open.scene, &frame, 10, 10, open.report));
    assert_true(is_red_at(open, 1, 0, 0) && !is_red_at(open, 1, 3, 0) && is_red_at(open, 1, 6, 0));
    assert_true(is_red_at(open, 0.9, 3, 0));
    close_scene(open);
}

TEST(the_users_walk_is_remembered_when_the_world_is_built_again) {
    OpenScene open = open_text(
        "{'cameras': [{'type': 'first_person', 'position': [0, 0, 10], 'speed': 4}], 'objects': "
        "[{'name': 'door', 'type': 'sphere', 'radius': 3}],"
        "'events': [{'when': {'meet': ['$camera', 'door']}, 'do': [{'set': 'ambient', 'to': "
        "'white'}]},"
        "{'when': {'part': ['door', '$camera']}, 'do': [{'set': 'ambient', 'to': 'black'}]}]}");
    for (int i = 1; i <= 40; i++) {
        diorama_move(open.scene, &(DioramaMotion){.seconds = 0.1f, .move = {0, 0, 1}},
                     &(DioramaFrame){.time = i * 0.1});
        assert_true(diorama_play(open.scene, i * 0.1, open.report));
    }
    for (int round = 0; round < 2; round++) {
        assert_near(number_at(open, "ambient", 1.6), 0.35, 1e-6);
        assert_near(number_at(open, "ambient", 1.9), 1, 1e-6);
        assert_near(number_at(open, "ambient", 3.5), 0, 0);
        assert_true(diorama_scene_reload(open.scene, NULL, open.report));
    }
    close_scene(open);
}

TEST(seeking_gives_the_pixels_that_playing_does_even_as_pools_grow) {
    const char *fountain =
        "{" STAGE "'prefabs': {'drop': {'type': 'box', 'material': 'red', 'spin': [0, 90, 0]}},"
        "'objects': [{'name': 'spout', 'scatter': {'count': 9, 'area': [16, 16]}}], 'events': "
        "[{'when':"
        "{'time': 0, 'every': 0.05}, 'do': [{'spawn': 'drop', 'at': 'spout', 'velocity': [1, 0, "
        "0], 'life': 4}]}]}";
    OpenScene played = open_text(fountain), sought = open_text(fountain);
    Picture early = {0};
    for (int frame = 0; frame < 24; frame++) {
        Picture picture = render_open_scene((Shot){.time = frame / 4.0}, played);
        early = frame == 2 ? picture : early;
    }
    Picture last = render_open_scene((Shot){.time = 6}, played),
            direct = render_open_scene((Shot){.time = 6}, sought);
    assert_in_range(last.counters.objects_drawn, 60, 81);
    assert_int_equal(count_differing_pixels(&last, &direct, 0), 0);
    direct = render_open_scene((Shot){.time = 0.5}, sought);
    assert_int_equal(count_differing_pixels(&early, &direct, 0), 0);
    close_scene(played);
    close_scene(sought);
}

// Both are drawn in turn, so that whatever a renderer keeps from frame to frame is in use.
static void assert_alike(const char *with_events, const char *without, const double *times,
                         size_t count) {
    OpenScene played = open_text(with_events), plain = open_text(without);
    for (size_t i = 0; i < count; i++) {
        Shot shot = {.time = times[i], .width = 160, .height = 90};
        Picture a = render_open_scene(shot, played), b = render_open_scene(shot, plain);
        size_t differing = count_differing_pixels(&a, &b, 3);
        if (differing > 10)
            fail_msg("%zu pixels differ at %g seconds", differing, times[i]);
    }
    close_scene(played);
    close_scene(plain);
}

#define POND                                                                                       \
    "{'cameras': [{'position': [0, 3, 8], 'near': 1, 'far': 50}], 'effects': [{'type': "           \
    "'motion_blur', 'shutter': 0.1}],"                                                             \
    "'lights': [{'type': 'spot', 'position': [0, 9, -2], 'range': 30, 'angle': 50, 'shadows': "    \
    "true}],"                                                                                      \
    "'objects': [{'type': 'plane', 'size': [12, 4], 'position': [0, 0, -1]},"                      \
    "{'type': 'water', 'size': [12, 6], 'position': [0, -0.1, 4]},"

TEST(shadows_mirrors_and_blur_follow_what_is_spawned_and_removed) {
    const double times[] = {0, 0.5, 1.5, 2, 2.5, 3.5, 0.5};
    assert_alike(POND "{'name': 'post', 'type': 'box', 'position': [3, 1, 0]}],"
                      "'prefabs': {'crate': {'type': 'box'}}, 'events': ["
                      "{'when': {'time': 2}, 'do': [{'remove': 'post'}]},"
                      "{'when': {'time': 1}, 'do': [{'spawn': 'crate', 'position': [-4, 1, 0], "
                      "'velocity': [3, 0, 0], 'life': 2}]}]}",
                 POND "{'type': 'box', 'position': [3, 1, 0], 'during': [-1, 2]},"
                      "{'type': 'box', 'during': [1, 3], 'position': {'keys': [[1, [-4, 1, 0]], "
                      "[3, [2, 1, 0]]]}}]}",
                 times, COUNT_OF(times));
}

// A thing whose shape, glow and light all start at `from`.
static void append_gadget(Text *text, int x, double from) {
    text_append(text,
                "{'position': [%d, 0, 0], 'during': [%g, 99], 'children': ["
                "{'type': 'box', 'scale': {'keys': [[%g, 1], [%g, 2]]}, 'material': {'emissive': "
                "'red', 'emissive_intensity': {'keys': [[%g, 0], [%g, 1]]}}}],"
                "'lights': [{'type': 'point', 'position': [0, 3, 0], 'intensity': {'keys': [[%g, "
                "0], [%g, 1]]}}]}",
                x, from, from, from + 2, from, from + 2, from, from + 2);
}

TEST(each_spawned_thing_has_its_own_clock) {
    const char *start = "{'cameras': [{'position': [0, 4, 9]}], 'lights': [], ";
    Text played = {0}, plain = {0};
    text_append(&played, "%s'prefabs': {'gadget': ", start);
    append_gadget(&played, 0, 0);
    text_append(
        &played,
        "}, 'events': [{'when': {'time': 5}, 'do': [{'spawn': 'gadget', 'position': [-3, 0, 0]}]},"
        "{'when': {'time': 6}, 'do': [{'spawn': 'gadget', 'position': [3, 0, 0]}]}]}");
    text_append(&plain, "%s'objects': [", start);
    append_gadget(&plain, -3, 5);
    text_append(&plain, ",");
    append_gadget(&plain, 3, 6);
    text_append(&plain, "]}");
    assert_alike(played.items, plain.items, (double[]){4, 5.5, 6.5, 9}, 4);
    ARRAY_FREE(played);
    ARRAY_FREE(plain);
}

TEST(counters_hold_only_what_is_on_stage) {
    OpenScene open =
        open_text("{'lights': [], 'objects': [{'name': 'post', 'type': 'box'}], 'prefabs': "
                  "{'flare': {'type': 'box', 'lights': [{'type': 'point'}], 'children': ["
                  "{'type': 'particles', 'rate': 10, 'life': 9}, {'type': 'fireworks', 'count': 1, "
                  "'rise': 1, 'sparks': 100}]}}, 'events': ["
                  "{'when': {'time': 4, 'every': 9}, 'do': [{'spawn': 'flare', 'life': 2}]}, "
                  "{'when': {'time': 7}, 'do': [{'remove': 'post'}]}]}");
    assert_int_equal(diorama_scene_info(open.scene).object_count, 1);
    const struct {
        double time;
        size_t objects, lights, particles;
    } moments[] = {
        {3, 1, 0, 0}, {4.55, 2, 1, 6}, {5.55, 2, 1, 116}, {8, 0, 0, 0}, {13.55, 1, 1, 6}};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        DioramaCounters counters =
            render_open_scene((Shot){.time = moments[i].time}, open).counters;
        assert_int_equal(counters.objects, moments[i].objects);
        assert_int_equal(counters.lights, moments[i].lights);
        assert_int_equal(counters.particles, moments[i].particles);
    }
    close_scene(open);
}

TEST(a_material_that_events_set_keeps_the_scenes_time_on_what_is_spawned) {
    OpenScene open =
        open_text("{" STAGE "'prefabs': {'crate': {'type': 'box', 'material': 'red'}}, 'events': ["
                  "{'when': {'time': 5}, 'do': [{'spawn': 'crate'}]}, {'when': {'time': 6}, 'do': "
                  "[{'set': 'materials.red.color', 'to': 'lime'}]}]}");
    assert_true(is_red_at(open, 5.5, 0, 0) && !is_red_at(open, 6.5, 0, 0));
    close_scene(open);
}

TEST(events_switch_objects_lights_and_effects) {
    const double times[] = {0.5, 1.5, 2.5, 3.5, 1.5};
    assert_alike("{'cameras': [{'position': [1, 2, 3]}], 'objects': [{'type': 'plane', 'size': [9, "
                 "9]}, {'type': 'box', 'enabled': false}],"
                 "'lights': [{'type': 'directional'}], 'effects': [{'type': 'negative', 'enabled': "
                 "false}], 'events': ["
                 "{'when': {'time': 1, 'every': 1}, 'do': [{'set': 'objects.1.enabled', 'cycle': "
                 "[true, false]}]},"
                 "{'when': {'time': 2}, 'do': [{'set': 'lights.0.enabled', 'to': false}]},"
                 "{'when': {'time': 3}, 'do': [{'set': 'effects.0.enabled', 'to': true}]}]}",
                 "{'cameras': [{'position': [1, 2, 3]}], 'objects': [{'type': 'plane', 'size': [9, "
                 "9]}, {'type': 'box', 'during': [1, 2], 'every': 2}],"
                 "'lights': [{'type': 'directional', 'during': [0, 2]}], 'effects': [{'type': "
                 "'negative', 'during': [3, 9]}]}",
                 times, COUNT_OF(times));
}

TEST(a_number_reads_as_if_it_had_been_typed) {
    const char *const cases[][2] = {{"0", "000"}, {"1234567.6", "1234568"}, {"49", "049"}};
    const char *const alignments[] = {"left", "center", "right"};
    const char *start =
        "{'cameras': [{'position': [0, 0, 9], 'orthographic': 9}], 'objects': [{'type': 'text', ";
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text counted = {0}, typed = {0};
        text_append(
            &counted,
            "%s'align': '%s', 'text': 'n {} m\\nend', 'digits': 3, 'number': 5}], 'events': "
            "[{'when': {'time': 1}, 'do': [{'set': 'objects.0.number', 'to': %s}]}]}",
            start, alignments[i], cases[i][0]);
        text_append(&typed, "%s'align': '%s', 'text': 'n %s m\\nend'}]}", start, alignments[i],
                    cases[i][1]);
        assert_alike(counted.items, typed.items, (double[]){1}, 1);
        ARRAY_FREE(counted);
        ARRAY_FREE(typed);
    }
}

TEST(a_key_that_was_let_go_in_a_forgotten_future_does_not_stick) {
    OpenScene open = open_text("{'objects': [{}], 'events': [{'when': {'key': 'Left', 'held': "
                               "true}, 'do': [{'set': 'objects.0.position', 'by': [1, 0, 0]}]}]}");
    assert_true(diorama_key(open.scene, "Left", true, 1, open.report));
    assert_true(diorama_key(open.scene, "Left", false, 3, open.report));
    tap(open, "A", 2);
    assert_near(number_at(open, "objects.0.position", 9), 61, 0);
    close_scene(open);
}

static void count_meeting(void *user, const DioramaMeeting *meeting) {
    bool(*met)[64] = user;
    assert_false(met[meeting->a.copy][meeting->b.copy]);
    met[meeting->a.copy][meeting->b.copy] = true;
}

TEST(the_hierarchy_finds_exactly_the_pairs_that_overlap) {
    for (uint64_t seed = 0; seed < 5; seed++) {
        Random random = {seed};
        vec4s spheres[2][64];
        Text text = {0};
        // What may be moved by an event has no lasting box, and takes another way.
        text_append(&text,
                    "{'events': [{'when': {'meet': ['a', 'b']}}, {'when': {'key': 'A'}, 'do': "
                    "[{'set': '%s', 'to': [0, 0, 0]}]}], 'objects': [{'children': [",
                    seed % 2 ? "objects.0.position" : "ambient");
        for (int i = 0; i < 128; i++) {
            vec4s *sphere = &spheres[i / 64][i % 64];
            for (int part = 0; part < 4; part++)
                sphere->raw[part] =
                    part < 3 ? random_between(&random, -8, 8) : random_between(&random, 0.2f, 2);
            text_append(&text,
                        "{'name': '%c', 'type': 'sphere', 'position': [%f, %f, %f], 'scale': %f, "
                        "'spin': [0, %d, 0]},",
                        'a' + i / 64, sphere->x, sphere->y, sphere->z, 2 * sphere->w, i % 2 * 30);
        }
        text_append(&text, "]}]}");
        OpenScene open = open_text(text.items);
        bool met[64][64] = {0};
        assert_true(diorama_play(open.scene, 0.2, open.report));
        diorama_take_meetings(open.scene, count_meeting, met);
        diorama_take_meetings(open.scene, count_meeting, met);
        for (int i = 0; i < 64 * 64; i++) {
            vec4s a = spheres[0][i / 64], b = spheres[1][i % 64];
            float gap = glms_vec3_distance(glms_vec3(a), glms_vec3(b)) - a.w - b.w;
            assert_true(fabsf(gap) < 1e-3f || met[i / 64][i % 64] == (gap < 0));
        }
        close_scene(open);
        ARRAY_FREE(text);
    }
}

TEST(a_host_spawns_and_removes_and_stale_numbers_are_refused) {
    OpenScene open = open_text(
        "{" STAGE
        "'prefabs': {'crate': {'type': 'box', 'material': 'red'}}, 'objects': [{'name': 'post',"
        "'prefab': 'crate', 'position': [0, 0, 5], 'repeat': {'count': [2, 1, 1], 'step': [3, 0, "
        "0]}}]}");
    DioramaSpawned crate =
        diorama_spawn(open.scene, &(DioramaSpawn){"crate", 1, .position = {-5, 0, 0}}, open.report);
    assert_true(diorama_remove_spawned(open.scene, crate, 2, open.report));
    assert_true(diorama_remove(open.scene, "post/1", 2, open.report));
    assert_true(!is_red_at(open, 0.5, -5, 0) && is_red_at(open, 1.5, -5, 0) &&
                !is_red_at(open, 2, -5, 0));
    assert_true(is_red_at(open, 2, 0, 5) && !is_red_at(open, 2, 3, 5));
    DioramaReport *report = diorama_report_create();
    assert_false(diorama_remove_spawned(open.scene, crate, 3, report));
    assert_false(diorama_remove(open.scene, "psot", 3, report));
    assert_false(diorama_spawn(open.scene, &(DioramaSpawn){.prefab = "create"}, report));
    assert_int_equal(diorama_report_count(report), 3);
    diorama_report_destroy(report);
    close_scene(open);
}

TEST(an_event_may_wait_for_a_prefab_that_only_the_host_spawns) {
    OpenScene open = open_text(
        "{'prefabs': {'ball': {'type': 'sphere'}}, 'objects': [{'name': 'goal'}], 'events': ["
        "{'when': {'meet': ['ball', 'goal']}, 'do': [{'set': 'ambient', 'to': 'white'}]}]}");
    assert_true(diorama_spawn(open.scene, &(DioramaSpawn){"ball", .time = 1}, open.report));
    assert_near(number_at(open, "ambient", 2), 1, 1e-6);
    close_scene(open);
}

TEST(mistakes_in_events_are_located) {
    static const char *const cases[][2] = {
        {"{'key': 'Spcae'}", "did you mean \"Space\"?"},
        {"{'key': 'qqqqqqqq'}", "\"8\", \"9\""}, // more words than a type mask has bits
        {"{'key': 'A', 'time': 1}", "exactly one of"},
        {"{'time': 1, 'held': true}", "goes only with \"key\""},
        {"{'meet': ['lamp']}", "two names"},
        {"{'click': 'lmap'}", "did you mean \"lamp\"?"},
        {"{'time': 1}, 'do': [{'remove': '$a'}]", "stands for nothing here"},
        {"{'time': 1}, 'do': [{'spawn': 'ghost'}]", "unknown prefab"},
        {"{'time': 1}, 'do': [{'spawn': 'part'}]", "lacks a key"},
        {"{'time': 1}, 'do': [{'camera': 'top'}]", "no camera"},
        {"{'time': 1}, 'do': [{'set': 'objects.lamp.positon', 'to': 1}]",
         "did you mean \"position\"?"},
        {"{'time': 1}, 'do': [{'set': 'objects.lamp.position', 'to': 1}]", "takes 3 numbers"},
        {"{'time': 1}, 'do': [{'set': 'objects.lamp.size', 'to': 1}]", "cannot be animated"},
        {"{'time': 1}, 'do': [{'set': 'ambient', 'to': [2, 0, 0]}]", "out of range"},
        {"{'time': 1}, 'do': [{'set': 'objects.lamp.enabled', 'by': 1}]", "true or false"},
        {"{'time': 1}, 'do': [{'set': 'objects.lamp.scale', 'to': true}]", "takes 1 or 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_append(&text,
                    "{'prefabs': {'part': {'type': 'model'}}, 'objects': [{'name': 'lamp', 'type': "
                    "'box'}],\n'events': [{'when': %s}]}",
                    cases[i][0]);
        DioramaReport *report = diorama_report_create();
        assert_null(diorama_scene_load(&(DioramaSource){.path = write_scene(text.items)}, report));
        DioramaProblem problem = diorama_report_problem(report, 0);
        if (problem.line != 2 || !strstr(problem.message, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], problem.text);
        diorama_report_destroy(report);
        ARRAY_FREE(text);
    }
}

TEST(playing_too_far_is_refused) {
    OpenScene open = open_text(SHOOTING);
    DioramaReport *report = diorama_report_create();
    assert_false(diorama_play(open.scene, 604800, report));
    assert_non_null(strstr(diorama_report_problem(report, 0).message, "an hour of steps"));
    diorama_report_destroy(report);
    close_scene(open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_removes_what_it_meets_at_the_step_when_their_spheres_touch),
        cmocka_unit_test(input_at_an_earlier_time_replaces_what_came_after),
        cmocka_unit_test(values_are_set_added_to_and_cycled),
        cmocka_unit_test(a_click_finds_the_copy_under_it),
        cmocka_unit_test(the_users_walk_is_remembered_when_the_world_is_built_again),
        cmocka_unit_test(seeking_gives_the_pixels_that_playing_does_even_as_pools_grow),
        cmocka_unit_test(shadows_mirrors_and_blur_follow_what_is_spawned_and_removed),
        cmocka_unit_test(each_spawned_thing_has_its_own_clock),
        cmocka_unit_test(counters_hold_only_what_is_on_stage),
        cmocka_unit_test(a_material_that_events_set_keeps_the_scenes_time_on_what_is_spawned),
        cmocka_unit_test(events_switch_objects_lights_and_effects),
        cmocka_unit_test(a_number_reads_as_if_it_had_been_typed),
        cmocka_unit_test(a_key_that_was_let_go_in_a_forgotten_future_does_not_stick),
        cmocka_unit_test(the_hierarchy_finds_exactly_the_pairs_that_overlap),
        cmocka_unit_test(a_host_spawns_and_removes_and_stale_numbers_are_refused),
        cmocka_unit_test(an_event_may_wait_for_a_prefab_that_only_the_host_spawns),
        cmocka_unit_test(mistakes_in_events_are_located),
        cmocka_unit_test(playing_too_far_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
