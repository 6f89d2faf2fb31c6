// Plays the scenes that ship with events.
#include "support/picture.h"

#include <string.h>

#define INVADERS SOURCE_FOLDER "/scenes/invaders.json"

enum { WIDTH = 320, HEIGHT = 180 };

static double value(OpenScene open, const char *path, double time, int part) {
    return diorama_get(open.scene, path, time, open.report).numbers[part];
}

static void hold(OpenScene open, const char *key, double from, double until) {
    assert_true(diorama_key(open.scene, key, true, from, open.report));
    assert_true(diorama_key(open.scene, key, false, until, open.report));
}

static Picture picture_of(OpenScene open, double time) {
    return render_open_scene((Shot){.time = time, WIDTH, HEIGHT}, open);
}

// How many pixels in the middle of the picture have about that colour.
static int count_banner(const Picture *picture, vec3s color) {
    int count = 0;
    for (int y = HEIGHT / 3; y < HEIGHT / 2; y++)
        for (int x = WIDTH / 4; x < 3 * WIDTH / 4; x++)
            count += glms_vec3_distance(picture_at(picture, x, y), color) < 60;
    return count;
}

#define ORANGE VEC3(255, 122, 60)
#define CYAN VEC3(125, 246, 255)

TEST(a_shot_takes_one_alien_and_scores_ten) {
    OpenScene game = open_scene_file(INVADERS, NULL), idle = open_scene_file(INVADERS, NULL);
    hold(game, "Space", 1.65, 1.65); // the middle column is overhead at 2 seconds
    assert_near(value(game, "objects.score.number", 1.9, 0), 0, 0);
    assert_near(value(game, "objects.score.number", 2.1, 0), 10, 0);
    Picture hit = picture_of(game, 2.1), untouched = picture_of(idle, 2.1);
    assert_int_equal(hit.counters.particles, 110);
    assert_int_equal(untouched.counters.objects - hit.counters.objects, 13); // its blocks

    int changed_in_score = 0;
    for (int y = 0; y < HEIGHT / 8; y++)
        for (int x = 0; x < WIDTH / 4; x++)
            changed_in_score +=
                fabsf(picture_at(&hit, x, y).r - picture_at(&untouched, x, y).r) > 60;
    assert_in_range(changed_in_score, 3, 40); // one digit

    hold(game, "Left", 3, 6);
    assert_near(value(game, "objects.ship.position", 6, 0), -10, 0);
    close_scene(game);
    close_scene(idle);
}

// Rays go up from the height `y`, at tenths of a metre from `x` outwards. Gives how far aside the
// first is that meets something of that name within `reach`; NAN if none does.
static double look_up(OpenScene game, double time, const char *name, double x, double y,
                      vec2s reach) {
    for (int i = 0; i < 20 * reach.x; i++) {
        double aside = (i % 2 ? -i : i) * 0.05;
        DioramaHit hit = diorama_cast_ray(game.scene, &(DioramaFrame){.time = time},
                                          (double[]){x + aside, y, 0}, (double[]){0, 1, 0});
        if (hit.distance < reach.y && strstr(diorama_object_name(game.scene, hit.object), name))
            return aside;
    }
    return NAN;
}

// How far to move: away from a bomb, or else to where an alien will be.
static double choose_move(OpenScene game, double time) {
    double x = value(game, "objects.ship.position", time, 0), lead = fmod(time, 8) < 4 ? 0.5 : -0.5;
    double bomb = look_up(game, time, "bomb", x, 1.2, VEC2(2, 2.5));
    if (!isnan(bomb))
        return fabs(bomb) < 1.2 ? copysign(1, -bomb) : 0;
    return look_up(game, time, "alien", x - lead, 2.9, VEC2(20, 20));
}

TEST(a_player_who_dodges_and_fires_wins) {
    OpenScene game = open_scene_file(INVADERS, NULL);
    assert_true(diorama_key(game.scene, "Space", true, 0, game.report));
    double time = 0;
    for (int turn = 1; turn < 600 && !value(game, "objects.again.enabled", time, 0); turn++) {
        double move = choose_move(game, time);
        if (fabs(move) > 0.2)
            hold(game, move < 0 ? "Left" : "Right", time, time + fmin(fabs(move) / 9 - 0.02, 0.1));
        time = 0.1 * turn;
    }
    assert_near(value(game, "objects.won.enabled", time, 0), 1, 0);
    // Ten for each of 36 aliens, and a hundred for any saucer.
    double score = value(game, "objects.score.number", time + 1, 0);
    assert_true(score >= 360 && fmod(score - 360, 100) == 0);
    Picture end = picture_of(game, time + 0.5);
    assert_true(count_banner(&end, CYAN) > 150 && count_banner(&end, ORANGE) < 20);
    close_scene(game);
}

TEST(a_player_who_does_nothing_loses_and_can_start_again) {
    OpenScene game = open_scene_file(INVADERS, NULL);
    Picture start = picture_of(game, 1), end = picture_of(game, 80);
    assert_true(count_banner(&end, ORANGE) > 150 && count_banner(&end, CYAN) < 20);
    hold(game, "Space", 80, 85);
    assert_near(value(game, "objects.score.number", 86, 0), 0, 0);
    diorama_restart(game.scene);
    Picture again = picture_of(game, 1);
    assert_int_equal(count_differing_pixels(&start, &again, 0), 0);
    close_scene(game);
}

static bool door_is_in_the_way(OpenScene open, double time) {
    return diorama_cast_ray(open.scene, &(DioramaFrame){.time = time}, (double[]){0.3, 1.6, 1},
                            (double[]){0, 0, -1})
               .distance < 2;
}

TEST(the_door_opens_for_the_walker_and_closes_behind) {
    OpenScene open = open_scene_file(SOURCE_FOLDER "/scenes/door.json", NULL);
    for (int step = 1; step <= 80; step++) { // from 8 m before it, at 2.5 m a second
        DioramaFrame frame = {.time = 0.1 * step};
        diorama_move(open.scene, &(DioramaMotion){.seconds = 0.1f, .move = {0, 0, 1}}, &frame);
        assert_true(diorama_play(open.scene, frame.time, open.report));
    }
    assert_true(door_is_in_the_way(open, 1.4) && !door_is_in_the_way(open, 2.7));
    assert_true(!door_is_in_the_way(open, 4.8) && door_is_in_the_way(open, 7));
    // Moving at an earlier time starts another walk, which is already past the door.
    diorama_move(open.scene, &(DioramaMotion){.seconds = 0.1f, .move = {0, 0, 1}},
                 &(DioramaFrame){.time = 1});
    assert_true(door_is_in_the_way(open, 3));
    close_scene(open);
}

TEST(the_door_watches_the_camera_that_was_picked) {
    OpenScene open = open_scene_file(SOURCE_FOLDER "/scenes/door.json", NULL);
    assert_true(diorama_use_camera(open.scene, "tour", open.report));
    assert_true(door_is_in_the_way(open, 11) && !door_is_in_the_way(open, 4));
    close_scene(open);
}

TEST(a_key_goes_round_four_textures) {
    OpenScene open = open_scene_file(SOURCE_FOLDER "/scenes/textures.json", NULL);
    Picture pictures[5];
    for (int i = 0; i < 5; i++) {
        pictures[i] = picture_of(open, i);
        hold(open, "T", i + 0.5, i + 0.6);
        for (int earlier = 0; earlier < i; earlier++)
            assert_int_equal(count_differing_pixels(&pictures[i], &pictures[earlier], 8) < 200,
                             i - earlier == 4);
    }
    close_scene(open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_takes_one_alien_and_scores_ten),
        cmocka_unit_test(a_player_who_dodges_and_fires_wins),
        cmocka_unit_test(a_player_who_does_nothing_loses_and_can_start_again),
        cmocka_unit_test(the_door_opens_for_the_walker_and_closes_behind),
        cmocka_unit_test(the_door_watches_the_camera_that_was_picked),
        cmocka_unit_test(a_key_goes_round_four_textures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
