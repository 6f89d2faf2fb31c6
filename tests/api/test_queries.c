#include "support/picture.h"

#include "base/random.h"

static const DioramaFrame FRAME = {.time = 1, .width = 200, .height = 100};

static OpenScene open_example(void) {
    scratch_png("ramp.png", 2, 2, 1, (uint8_t[]){0, 255, 0, 255});
    return open_scene_file(
        scratch_text(
            "scene.json",
            "{\"cameras\": [{\"position\": [0, 20, 10], \"target\": [0, 20, 0], \"fov\": 90}], "
            "\"objects\": ["
            "{\"name\": \"ramp\", \"type\": \"terrain\", \"heightmap\": \"ramp.png\", \"size\": "
            "[10, 10, 10]},"
            "{\"name\": \"row\", \"position\": [0, 20, 0], \"repeat\": {\"count\": [3, 1, 1], "
            "\"step\": [5, 0, 0]},"
            " \"children\": [{\"type\": \"box\", \"enabled\": false}, {\"name\": \"crate\", "
            "\"type\": \"box\", \"size\": [2, 2, 2]}]},"
            "{\"type\": \"box\", \"position\": {\"keys\": [[0, [0, 0, 50]], [1, [-5, 20, 0]]]}},"
            "{\"type\": \"box\", \"position\": [0, 20, 5], \"during\": [5, 6]}]}"),
        NULL);
}

TEST(a_pixel_names_the_object_under_it) {
    OpenScene open = open_example();
    // The second crate's front is 9 m ahead, where a metre is 50 / 9 pixels.
    DioramaHit hit = diorama_pick(open.scene, &FRAME, 100 + 5 * 50 / 9.0, 50);
    assert_string_equal(diorama_object_name(open.scene, hit.object), "row/1/crate");
    assert_string_equal(diorama_object_path(open.scene, hit.object), "objects.1.children.1");
    assert_near(hit.position[0], 5, 1e-4);
    assert_near(hit.position[2], 1, 1e-4);
    assert_near(hit.normal[2], 1, 1e-6);
    hit = diorama_pick(open.scene, &FRAME, 100, 50);
    assert_string_equal(diorama_object_name(open.scene, hit.object), "row/0/crate");
    hit = diorama_pick(open.scene, &FRAME, 100 - 5 * 50 / 9.5, 50);
    assert_string_equal(diorama_object_path(open.scene, hit.object), "objects.2");
    assert_int_equal(diorama_pick(open.scene, &FRAME, 100, 2).object, 0);
    assert_null(diorama_object_name(open.scene, 0));
    assert_null(diorama_object_path(open.scene, 99));
    close_scene(open);
}

TEST(the_ground_has_its_height_and_slope) {
    OpenScene open = open_example();
    DioramaGround ground = diorama_ground(open.scene, 0, 2, 1);
    assert_true(ground.exists);
    assert_near(ground.height, 7, 1e-4);
    assert_near(ground.slope, 45, 1e-3);
    assert_false(diorama_ground(open.scene, 0, 6, 0).exists);
    DioramaHit hit =
        diorama_cast_ray(open.scene, &FRAME, (double[]){-20, 7, 1}, (double[]){3, 0, 0});
    assert_near(hit.distance, 22, 1e-4);
    assert_near(hit.normal[0], -sqrt(0.5), 1e-5);
    assert_int_equal(
        diorama_cast_ray(open.scene, &FRAME, (double[]){0, 9, 0}, (double[]){0, 0, 0}).object, 0);
    close_scene(open);
}

TEST(a_ray_lands_on_the_surface_that_things_stand_on) {
    OpenScene open = open_scene_file(
        scratch_text(
            "hills.json",
            "{\"objects\": [{\"type\": \"terrain\", \"rotation\": [0, 30, 0], \"heightmap\":"
            "{\"type\": \"perlin\", \"resolution\": 65}, \"size\": [100, 30, 100]}]}"),
        NULL);
    Random random = {7};
    for (int i = 0; i < 200; i++) {
        double origin[] = {random_between(&random, -20, 20), 40, random_between(&random, -20, 20)};
        double direction[] = {random_between(&random, -1, 1), -4, random_between(&random, -1, 1)};
        DioramaHit hit = diorama_cast_ray(open.scene, &FRAME, origin, direction);
        assert_near(hit.position[1],
                    diorama_ground(open.scene, 0, hit.position[0], hit.position[2]).height, 1e-3);
    }
    close_scene(open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_names_the_object_under_it),
        cmocka_unit_test(the_ground_has_its_height_and_slope),
        cmocka_unit_test(a_ray_lands_on_the_surface_that_things_stand_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
