// Values that are frozen into shaders, against the same values in uniforms.
#include "support/picture.h"
#include "support/scene_text.h"

#include <string.h>

#define VALLEY                                                                                     \
    "{`sky`: {`type`: `atmosphere`, `clouds`: 0.5}, `fog`: {`density`: 0.004},"                    \
    " `quality`: {`antialias`: `fxaa`}, `effects`: [`tonemap`, {`type`: `grade`, `warmth`: 0.4}]," \
    " `lights`: [{`type`: `directional`, `direction`: [-1, -0.4, 0.5]}],"                          \
    " `objects`: [{`type`: `terrain`, `size`: [90, 40, 60], `rotation`: [0, 25, 0], `baked`: "     \
    "true,"                                                                                        \
    "   `heightmap`: {`type`: `perlin`, `resolution`: 65, `seed`: 2}, `material`: {`uv_scale`: 3," \
    "   `texture`: {`type`: `checker`}, `layers`: [{`color`: `red`, `slope`: [0, 35]}]}},"         \
    "   {`type`: `water`, `position`: [0, 16, 0], `waves`: 0.5, `reflection`: 0}],"                \
    " `cameras`: [{`position`: [0, 36, 70], `target`: [0, 24, 0]}]}"

#define STUDIO                                                                                     \
    "{`sky`: {`type`: `gradient`, `zenith`: `#630`}, `quality`: {`antialias`: `none`},"            \
    " `lights`: [{`type`: `spot`, `position`: [2, 4, 1], `direction`: [-2, -4, -1], `angle`: 35,"  \
    "             `shadows`: true, `shadow_softness`: 0.2},"                                       \
    "            {`type`: `point`, `position`: [-1, 1, 1], `color`: `blue`, `range`: 3},"          \
    "            {`type`: `spot`, `position`: [1, 2, 2], `color`: `lime`, `angle`: 20}],"          \
    " `objects`: [{`type`: `plane`, `size`: [9, 9], `material`: {`shading`: `pbr`}},"              \
    "             {`type`: `box`, `position`: [0, 0.5, 0], `material`: {`shading`: `pbr`}}],"      \
    " `cameras`: [{`position`: [0, 3, 6], `target`: [0, 0.5, 0]}]}"

// The first frame is drawn too, for it is then that a value which changes could be frozen wrongly.
static void assert_freezing_keeps_the_picture(const char *scene, const char *setting) {
    OpenScene open = open_scene_file(scratch_scene("frozen.json", scene), setting);
    render_open_scene((Shot){0}, open);
    Shot shot = {.time = 1, .width = 128, .height = 96};
    Picture frozen = render_open_scene(shot, open);
    close_scene(open);
    shot.setting = setting;
    shot.is_for_editing = true;
    Picture live = render_file(shot, scratch_path("frozen.json"));
    assert_true(picture_psnr(&frozen, &live, 1) > 55);
}

TEST(a_landscape_looks_the_same_frozen) {
    assert_freezing_keeps_the_picture(VALLEY, NULL);
}

TEST(lamps_and_the_skys_light_look_the_same_frozen) {
    assert_freezing_keeps_the_picture(STUDIO, NULL);
}

TEST(a_sky_that_changes_is_not_frozen) {
    assert_freezing_keeps_the_picture(STUDIO, "sky.intensity={\"keys\": [[0, 1], [1, 0.2]]}");
}

static void bind_and_set(OpenScene open, const char *path, const double *numbers) {
    DioramaBinding binding = diorama_bind(open.scene, path, open.report);
    assert_true(diorama_set_numbers(open.scene, binding, numbers, open.report));
}

TEST(a_frozen_value_can_still_be_set) {
    static const struct {
        const char *scene, *path, *json;
        double numbers[3];
    } changes[] = {
        {VALLEY, "fog.density", "0.02", {0.02}},
        {VALLEY, "ambient", "[1, 0, 0]", {1, 0, 0}},
        {VALLEY, "sky.haze", "6", {6}},
        {VALLEY, "sky.clouds", "0.9", {0.9}},
        {VALLEY, "lights.0.direction", "[1, -0.1, 0]", {1, -0.1, 0}},
        {VALLEY, "effects.1.warmth", "-1", {-1}},
        {VALLEY, "objects.0.rotation", "[0, 100, 0]", {0, 100, 0}},
        {VALLEY, "objects.0.material.color", "[0, 0, 1]", {0, 0, 1}},
        {VALLEY, "objects.0.material.uv_scale", "[1, 1]", {1, 1}},
        {VALLEY, "objects.0.material.layers.0.color", "[0, 1, 0]", {0, 1, 0}},
        {STUDIO, "sky.zenith", "[0, 1, 0]", {0, 1, 0}},
        {STUDIO, "lights.0.direction", "[0, -1, 0]", {0, -1, 0}},
        {STUDIO, "lights.1.range", "9", {9}},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        OpenScene open = open_scene_file(scratch_scene("set.json", changes[i].scene), NULL);
        Picture before = render_open_scene((Shot){0}, open);
        bind_and_set(open, changes[i].path, changes[i].numbers);
        Picture bound = render_open_scene((Shot){0}, open);
        assert_true(diorama_set(open.scene, changes[i].path, changes[i].json, open.report));
        Picture read_again = render_open_scene((Shot){0}, open);
        close_scene(open);
        if (picture_psnr(&before, &bound, 1) > 40 || picture_psnr(&read_again, &bound, 1) < 55)
            fail_msg("setting %s gives the wrong picture", changes[i].path);
    }
}

static bool has_pass(const Picture *picture, const char *name) {
    for (size_t i = 0; i < picture->counters.pass_count; i++)
        if (strcmp(picture->counters.passes[i].name, name) == 0)
            return true;
    return false;
}

TEST(the_light_of_a_still_sky_is_worked_out_once) {
    OpenScene open = open_scene_file(scratch_scene("still.json", STUDIO), "sky.zenith=green");
    for (int time = 0; time < 3; time++) {
        Picture picture = render_open_scene((Shot){.time = time}, open);
        assert_int_equal(has_pass(&picture, "sky light"), time == 0);
    }
    close_scene(open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landscape_looks_the_same_frozen),
        cmocka_unit_test(lamps_and_the_skys_light_look_the_same_frozen),
        cmocka_unit_test(a_sky_that_changes_is_not_frozen),
        cmocka_unit_test(a_frozen_value_can_still_be_set),
        cmocka_unit_test(the_light_of_a_still_sky_is_worked_out_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
