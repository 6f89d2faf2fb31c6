#include "base/color.h"
#include "base/file.h"
#include "base/random.h"
#include "support/picture.h"
#include "support/scene_text.h"

#include <string.h>

#define FRONT "'cameras': [{'position': [0, 0, 10], 'orthographic': 8}]"
#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

// How much white lies on black in a rectangle, in pixels.
static double ink_in(const Picture *picture, int left, int top, int right, int bottom) {
    double sum = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            sum += srgb_to_linear(picture_at(picture, x, y).g / 255);
    return sum;
}

static double all_ink(const Picture *picture) {
    return ink_in(picture, 0, 0, picture->width, picture->height);
}

TEST(a_width_is_a_share_of_the_pictures_height_at_any_slant) {
    for (int rows = 90; rows <= 360; rows *= 4) {
        for (int rise = 0; rise <= 3; rise += 3) {
            Picture picture = render_scene(
                (Shot){.width = rows, .height = rows},
                "{'objects': [{'type': 'lines', 'width': 6, 'points': [[-4, %d, 0], [4, %d, 0]]}],"
                " " FRONT "}",
                -rise, rise);
            double expected = 6.0 * rows / 720 * hypot(4, rise) / 4;
            assert_near(ink_in(&picture, 30, 0, 60, rows) / 30, expected, 0.03 * expected);
        }
    }
}

TEST(a_thickness_shrinks_with_distance_even_from_behind_the_eye) {
    // A rail one metre under the eye is as many pixels wide as its thickness times its drop.
    Picture picture = render_scene(
        (Shot){.width = 128, .height = 128},
        "{'objects': [{'type': 'lines', 'thickness': 0.1, 'points': [[0, -1, 50], [0, -1, -500]]}],"
        " 'cameras': [{'position': [0, 0, 0], 'target': [0, 0, -1]}]}");
    for (int drop = 20; drop < 64; drop += 20)
        assert_near(ink_in(&picture, 0, 64 + drop, 128, 65 + drop), 0.1 * (drop + 0.5), 0.1);
}

TEST(colours_blend_along_a_line_and_nearer_lines_hide_later_ones) {
    Picture picture = render_scene(
        (Shot){0}, "{'objects': [{'type': 'lines', 'style': 'segments', 'width': 60, 'points':"
                   " [[-4, 0, 1], [4, 0, 1], [0, -4, 0], [0, 4, 0]],"
                   " 'colors': ['red', 'blue', 'lime', 'lime']}], " FRONT "}");
    float share = 32.5f / 64;
    assert_color(picture_at(&picture, 32, 32), encoded(VEC3(1 - share, 0, share)), 1);
    assert_color(picture_at(&picture, 32, 10), VEC3(0, 255, 0), 0);
}

TEST(joints_are_inked_once) {
    Picture picture = render_scene(
        (Shot){0}, "{'objects': [{'type': 'lines', 'width': 90, 'material': {'opacity': 0.5},"
                   " 'points': [[-3, 0, 0], [0, 0, 0], [0, 3, 0]]}], " FRONT "}");
    assert_color(picture_at(&picture, 31, 31), encoded(VEC3(0.5f, 0.5f, 0.5f)), 1);
}

TEST(a_grid_has_its_spacing_lies_on_a_floor_and_fades_without_moire) {
    Picture above = render_scene(
        (Shot){.width = 120, .height = 120},
        "{'objects': [{'type': 'grid', 'size': 100, 'spacing': 2, 'major': 1, 'width': 12, 'color':"
        " 'white'}, {'type': 'plane', 'size': [9, 9], 'material': {'color': 'black'}}],"
        " 'cameras': [{'position': [0, 4, 0], 'fov': 90}]}");
    assert_near(ink_in(&above, 85, 45, 95, 46), 2, 0.05);
    assert_color(picture_at(&above, 89, 45), VEC3(255, 255, 255), 1);
    assert_near(ink_in(&above, 64, 45, 88, 46), 0, 0);
    assert_true(picture_at(&above, 75, 60).r > 200 && picture_at(&above, 60, 45).b > 200);

    Picture crowded = render_scene(
        (Shot){0}, "{'objects': [{'type': 'grid', 'size': 100, 'spacing': 0.13, 'major': 1, 'axes':"
                   " false, 'rotation': [90, 0, 0]}], " FRONT "}");
    assert_near(all_ink(&crowded), 0, 0);
}

// DejaVu Sans has 2048 units to the em. Its I is the rectangle from (201, 0) to (403, 1493), and
// advances by 604.
#define I_AREA (202.0 * 1493 / 2048 / 2048)

TEST(letters_have_their_area_at_any_size_and_sharp_edges_when_large) {
    for (int em = 8; em <= 128; em *= 4) {
        Picture picture = render_scene(
            (Shot){.width = 128, .height = 128},
            "{'objects': [{'type': 'text', 'text': 'III', 'size': %g}], " FRONT "}", em / 16.0);
        assert_near(all_ink(&picture) / (3 * I_AREA * em * em), 1, 0.06);
    }
    Picture huge =
        render_scene((Shot){0}, "{'objects': [{'type': 'text', 'text': 'I', 'size': 256,"
                                " 'align': 'left', 'position': [-25.125, 0, 0]}], " FRONT "}");
    assert_near(ink_in(&huge, 0, 32, 31, 33), 0, 0);
    assert_near(ink_in(&huge, 33, 32, 64, 33), 31, 0);
}

TEST(lines_of_text_are_aligned_and_spaced) {
    Picture picture = render_scene(
        (Shot){.width = 128, .height = 128},
        "{'objects': [{'type': 'text', 'text': 'I\\r\\nII', 'size': 2, 'align': 'right', 'anchor':"
        " 'baseline', 'line_height': 1}], " FRONT "}");
    double letter = I_AREA * 32 * 32;
    assert_near(ink_in(&picture, 56, 39, 62, 65), letter, 0.04 * letter);
    assert_near(ink_in(&picture, 47, 71, 62, 97), 2 * letter, 0.08 * letter);
    assert_near(all_ink(&picture), 3 * letter, 0.12 * letter);
}

TEST(text_reads_the_same_facing_the_camera_or_carried_by_it) {
    Picture plain = render_scene(
        (Shot){0}, "{'objects': [{'type': 'text', 'text': 'Fя', 'size': 4}], " FRONT "}");
    Picture turned = render_scene(
        (Shot){0}, "{'objects': [{'type': 'text', 'text': 'Fя', 'size': 4, 'look_at': '$camera'}],"
                   " 'cameras': [{'position': [10, 0, 0], 'orthographic': 8}]}");
    Picture carried = render_scene(
        (Shot){0}, "{'cameras': [{'position': [5, 6, -7], 'orthographic': 8, 'children':"
                   " [{'type': 'text', 'text': 'Fя', 'size': 4, 'position': [0, 0, -1]}]}]}");
    assert_true(all_ink(&plain) > 100);
    assert_int_equal(count_differing_pixels(&plain, &turned, 6), 0);
    assert_int_equal(count_differing_pixels(&plain, &carried, 6), 0);
}

TEST(text_inherits_a_material_and_is_lit_by_it) {
    Picture picture = render_scene(
        (Shot){0},
        "{'ambient': 'black', 'lights': [{'type': 'directional', 'direction': [0, -3, -4]}],"
        " 'objects': [{'material': {'color': 'red'}, 'children':"
        " [{'type': 'text', 'text': 'I', 'size': 12}]}], " FRONT "}");
    assert_color(picture_at(&picture, 32, 32), encoded(VEC3(0.8f, 0, 0)), 1);
}

TEST(wrong_figures_are_refused) {
    ASSERT_REFUSED("each line takes 2", "{`objects`: [{`type`: `lines`, `points`: [[0, 0, 0]]}]}");
    ASSERT_REFUSED(
        "\"colors\" has 1 items",
        "{`objects`: [{`type`: `lines`, `points`: [[0, 0, 0], [1, 0, 0]], `colors`: [`red`]}]}");
    ASSERT_REFUSED("cells across", "{`objects`: [{`type`: `grid`, `spacing`: 1e-6}]}");
}

// The first problem, or NULL. It lasts as long as the report.
static const char *load_with_font(DioramaReport *report, const void *bytes, size_t size) {
    scratch_file("font.ttf", bytes, size);
    const char *path = scratch_scene(
        "font.json", "{`objects`: [{`type`: `text`, `text`: `Ab`, `font`: `font.ttf`}]}");
    diorama_scene_destroy(diorama_scene_load(&(DioramaSource){.path = path}, report));
    return diorama_report_problem(report, 0).text;
}

TEST(a_broken_font_is_an_error_and_never_a_crash) {
    Diagnostics *diagnostics = diagnostics_create();
    FileContents font = file_read((FileName){.path = DEJAVU}, 1 << 24, diagnostics);
    diagnostics_destroy(diagnostics);
    const size_t cuts[] = {0, 11, 400, 740000};
    for (size_t i = 0; i < COUNT_OF(cuts) + 6; i++) {
        DioramaReport *report = diorama_report_create();
        if (i < COUNT_OF(cuts)) {
            const char *problem = load_with_font(report, font.bytes, cuts[i]);
            assert_true(problem && strstr(problem, "font.json:1:") && strstr(problem, "font.ttf"));
        } else {
            for (size_t hit = 0; hit < 300; hit++)
                font.bytes[hash_pair(i, hit) % 80000] ^= 0xff;
            const char *problem = load_with_font(report, font.bytes, font.size);
            assert_true(!problem || strstr(problem, "font"));
        }
        diorama_report_destroy(report);
    }
    free(font.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_width_is_a_share_of_the_pictures_height_at_any_slant),
        cmocka_unit_test(a_thickness_shrinks_with_distance_even_from_behind_the_eye),
        cmocka_unit_test(colours_blend_along_a_line_and_nearer_lines_hide_later_ones),
        cmocka_unit_test(joints_are_inked_once),
        cmocka_unit_test(a_grid_has_its_spacing_lies_on_a_floor_and_fades_without_moire),
        cmocka_unit_test(letters_have_their_area_at_any_size_and_sharp_edges_when_large),
        cmocka_unit_test(lines_of_text_are_aligned_and_spaced),
        cmocka_unit_test(text_reads_the_same_facing_the_camera_or_carried_by_it),
        cmocka_unit_test(text_inherits_a_material_and_is_lit_by_it),
        cmocka_unit_test(wrong_figures_are_refused),
        cmocka_unit_test(a_broken_font_is_an_error_and_never_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
