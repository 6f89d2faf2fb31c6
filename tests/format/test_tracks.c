#include "support/scene_text.h"

#include "base/random.h"
#include "base/text.h"
#include "format/track.h"

// A track on a key that takes any number.
static const Track *track_of(const char *json) {
    Text text = {0};
    text_append(&text, "{`sky`: {`type`: `gradient`, `rotation`: %s}}", json);
    const Sky *sky = LOADED(text.items)->sky;
    ARRAY_FREE(text);
    return node_track(&sky->node, &sky->rotation);
}

#define assert_value(track, time, expected) assert_near(track_value(track, time).x, expected, 1e-9)

TEST(linear_is_the_default_and_the_ends_hold) {
    const Track *track = track_of("{`keys`: [[1, 10], [3, 20], [4, 0]]}");
    assert_value(track, -5, 10);
    assert_value(track, 1.5, 12.5);
    assert_value(track, 3.75, 5);
    assert_value(track, 1e6, 0);
    assert_near(track_integral(track, 6).x, 10 + 30 + 10, 1e-9);
    assert_near(track_integral(track, -2).x, -20, 1e-9);
}

TEST(a_key_sets_the_ease_that_follows_it) {
    const Track *track =
        track_of("{`keys`: [[0, 0], [1, 1, `step`], [2, 5, `linear`], [3, 7]], `ease`: `smooth`}");
    assert_value(track, 0.25, 0.25 * 0.25 * (3 - 2 * 0.25));
    assert_value(track, 1.999, 1);
    assert_value(track, 2 - 5e-7, 5);
    assert_value(track, 2.25, 5.5);
}

TEST(a_spline_is_weighted_by_time) {
    const Track *track = track_of("{`keys`: [[0, 0], [1, 2], [4, 8], [5, 10]], `ease`: `spline`}");
    assert_value(track, 1.7, 3.4); // a steady speed stays steady
    track = track_of("{`keys`: [[0, 0], [1, 1], [3, 0], [4, 4]], `ease`: `spline`}");
    // Halfway, a Hermite curve is the mean plus an eighth of the span times the slopes' difference.
    assert_value(track, 2, 0.5 + 2.0 / 8 * (0 - 1));
}

TEST(two_keys_at_one_time_are_a_jump) {
    const Track *track = track_of("{`keys`: [[0, 0], [1, 1], [1, 9], [2, 8]], `ease`: `spline`}");
    assert_value(track, 0.5, 0.5);
    assert_value(track, 1, 9);
    assert_value(track, 1.5, 8.5);
}

TEST(every_repeats_and_mirror_turns_back) {
    const Track *track = track_of("{`keys`: [[0, 0], [0.1, 1]], `every`: 0.1}");
    assert_value(track, 0.3, 0); // just short of three periods, in binary
    assert_value(track, -0.025, 0.75);
    track = track_of("{`keys`: [[0, 0], [2, 8]], `every`: 2, `mirror`: true}");
    assert_value(track, 2, 8);
    assert_value(track, 2.5, 6);
    assert_value(track, 604800.5, 2);
    assert_value(track, -0.5, 2);
}

TEST(areas_and_bounds_agree_with_values) {
    static const char *const eases[] = {"linear", "step", "smooth", "spline"};
    static const char *const repeats[] = {"", ", `every`: 3", ", `every`: 4, `mirror`: true"};
    Random random = {7};
    for (int round = 0; round < 60; round++) {
        Text json = {0};
        text_append(&json, "{`keys`: [");
        for (int key = 0, time = round % 5 - 2; key <= round % 4 + 1; key++, time += 1 + key % 2)
            text_append(&json, "[%d, %d, `%s`],", time, (int)random_between(&random, -9, 9),
                        eases[random_bits(&random) % 4]);
        text_append(&json, "]%s}", repeats[round % 3]);
        const Track *track = track_of(json.items);
        dvec3 lowest, highest;
        track_bounds(track, &lowest, &highest);
        double area = track_integral(track, -7).x, step = 1.0 / 128;
        for (int i = 0; i < 20 * 128; i++) {
            double value = track_value(track, -7 + (i + 0.5) * step).x;
            assert_true(value >= lowest.x - 1e-9 && value <= highest.x + 1e-9);
            area += value * step;
            assert_near(track_integral(track, -7 + (i + 1) * step).x, area, 0.005);
        }
        assert_near(track_integral(track, 0).x, 0, 1e-12);
        ARRAY_FREE(json);
    }
}

TEST(a_node_holds_time_zero_and_animates_on_a_copy) {
    const Light *light =
        LOADED("{`lights`: [{`type`: `point`, `position`: {`keys`: [[-1, [0,0,0]], [1, [2,4,6]]]},"
               "`color`: {`keys`: [[0, `black`], [0.5, `lime`]], `ease`: `step`, `every`: 1},"
               "`intensity`: {`keys`: [[0, 9], [1, 0], [2, 0], [3, 9]], `ease`: `spline`}}]}")
            ->lights.items;
    assert_near(light->position.y, 2, 1e-12);
    assert_null(node_track(&light->node, &light->range));
    Light now = *light;
    node_animate(&now.node, 1.5);
    assert_near(now.position.z, 6, 0);
    assert_near(now.color.g, 1, 0);
    assert_near(now.intensity, 0, 0); // the overshoot stops at the key's range
    assert_near(now.range, 10, 0);
}

TEST(look_at_takes_a_track_of_points) {
    const LookAt *look_at =
        LOADED("{`objects`: [{`look_at`: {`keys`: [[0, [0, 0, 0]], [2, [4, 0, 0]]]}}]}")
            ->objects.items->look_at;
    assert_null(look_at->target.name);
    assert_value(node_track(&look_at->node, &look_at->point), 1, 2);
}

TEST(bad_tracks_are_refused) {
    ASSERT_REFUSED("at least one key", "{`ambient`: {`keys`: []}}");
    ASSERT_REFUSED("needs `keys`", "{`ambient`: {}}");
    ASSERT_REFUSED("is [time, value]", "{`ambient`: {`keys`: [0, `red`]}}");
    ASSERT_REFUSED("1:36: error: the keys of a track must be in order",
                   "{`ambient`: {`keys`: [[1, `red`], [0, `red`]]}}");
    ASSERT_REFUSED("did you mean `smooth`", "{`ambient`: {`keys`: [[0, `red`, `smoth`]]}}");
    ASSERT_REFUSED("needs `every`", "{`ambient`: {`keys`: [[0, `red`]], `mirror`: true}}");
    ASSERT_REFUSED("at least 0", "{`fog`: {`density`: {`keys`: [[0, -1]]}}}");
    ASSERT_REFUSED("cannot be animated",
                   "{`objects`: [{`type`: `sphere`, `radius`: {`keys`: [[0, 1]]}}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_is_the_default_and_the_ends_hold),
        cmocka_unit_test(a_key_sets_the_ease_that_follows_it),
        cmocka_unit_test(a_spline_is_weighted_by_time),
        cmocka_unit_test(two_keys_at_one_time_are_a_jump),
        cmocka_unit_test(every_repeats_and_mirror_turns_back),
        cmocka_unit_test(areas_and_bounds_agree_with_values),
        cmocka_unit_test(a_node_holds_time_zero_and_animates_on_a_copy),
        cmocka_unit_test(look_at_takes_a_track_of_points),
        cmocka_unit_test(bad_tracks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
