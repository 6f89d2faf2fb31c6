// The scenes that ship, and the one in the README.
#include "support/picture.h"
#include "support/program.h"

#include "base/text.h"

#include <glob.h>
#include <string.h>

// Half the usual size. In a much smaller picture, edges are too large a share for the gate.
enum { WIDTH = 640, HEIGHT = 360 };

#define ILLUSION SOURCE_FOLDER "/scenes/illusion.json"

// The standard deviation of the green channel.
static double contrast(const Picture *picture) {
    double sum = 0, squares = 0, count = picture->width * picture->height;
    for (int i = 0; i < count; i++) {
        double green = picture->pixels[4 * i + 1];
        sum += green;
        squares += green * green;
    }
    return sqrt(squares / count - pow(sum / count, 2));
}

static void check_scene(const char *path) {
    OpenScene open = open_scene_file(path, NULL);
    int cameras = diorama_scene_info(open.scene).camera_count;
    assert_true(cameras > 0);
    for (int number = 1; number <= cameras; number++) {
        print_message("%s, camera %d\n", path, number);
        Shot shot = {4, WIDTH, HEIGHT, .camera = formatted("%d", number)};
        Picture fast = render_open_scene(shot, open);
        assert_true(fast.counters.objects_drawn + fast.counters.particles > 0);
        assert_true(contrast(&fast) > 12);
        shot.reference = true;
        Picture reference = render_open_scene(shot, open);
        assert_same_picture(&fast, &reference);
    }
    close_scene(open);
}

TEST(every_scene_loads_quietly_and_each_camera_passes_the_gate) {
    glob_t found;
    assert_int_equal(glob(SOURCE_FOLDER "/scenes/*.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!text_ends_with(found.gl_pathv[i], "/common.json")) // it shows nothing by itself
            check_scene(found.gl_pathv[i]);
    globfree(&found);
}

TEST(the_readme_has_a_scene_of_ten_lines) {
    const char *fence = "```json\n";
    const char *start = strstr(file_text(SOURCE_FOLDER "/README.md"), fence);
    assert_non_null(start);
    start += strlen(fence);
    int length = (int)strcspn(start, "`"), lines = 0;
    for (int i = 0; i < length; i++)
        lines += start[i] == '\n';
    assert_int_equal(lines, 10);
    check_scene(scratch_file("readme.json", start, length));
}

static vec3s negative(vec3s color) {
    return glms_vec3_sub(VEC3(255, 255, 255), color);
}

static vec3s greyscale(vec3s color) {
    return glms_vec3_broadcast(glms_vec3_dot(color, VEC3(0.2126, 0.7152, 0.0722)));
}

static void check_phase(OpenScene illusion, OpenScene park, double time, vec3s (*effect)(vec3s)) {
    Shot shot = {.time = time, WIDTH, HEIGHT};
    Picture shown = render_open_scene(shot, illusion), plain = render_open_scene(shot, park);
    int colorful = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            vec3s color = picture_at(&plain, x, y);
            assert_color(picture_at(&shown, x, y), effect(color), 2);
            colorful += glms_vec3_max(color) - glms_vec3_min(color) > 64;
        }
    assert_true(colorful > WIDTH * HEIGHT / 2);

    // The dot is in the middle, with its ring beside it.
    assert_color(picture_at(&shown, WIDTH / 2, HEIGHT / 2), effect(VEC3(0, 0, 0)), 2);
    assert_color(picture_at(&shown, WIDTH / 2 + 5, HEIGHT / 2), effect(VEC3(255, 255, 255)), 2);
}

TEST(the_illusion_is_negative_for_20_seconds_then_grey_for_5) {
    OpenScene illusion = open_scene_file(ILLUSION, NULL);
    OpenScene park = open_scene_file(ILLUSION, "effects=[]");
    check_phase(illusion, park, 19.99, negative);
    check_phase(illusion, park, 20, greyscale);
    check_phase(illusion, park, 24.99, greyscale);
    check_phase(illusion, park, 25, negative);
    close_scene(illusion);
    close_scene(park);
}

TEST(the_illusion_keeps_its_camera_still_while_its_light_moves) {
    OpenScene illusion = open_scene_file(ILLUSION, NULL);
    Picture early = render_open_scene((Shot){0}, illusion);
    Picture late = render_open_scene((Shot){.time = 13}, illusion);
    close_scene(illusion);
    assert_memory_equal(early.counters.view, late.counters.view, sizeof early.counters.view);
    assert_true(count_differing_pixels(&early, &late, 4) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_loads_quietly_and_each_camera_passes_the_gate),
        cmocka_unit_test(the_readme_has_a_scene_of_ten_lines),
        cmocka_unit_test(the_illusion_is_negative_for_20_seconds_then_grey_for_5),
        cmocka_unit_test(the_illusion_keeps_its_camera_still_while_its_light_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
