#include "support/picture.h"

// One pixel shows one texel of a texture 64 a side.
static Picture material_at_time(double time, const char *material, const char *keys) {
    return render_scene(
        (Shot){.time = time},
        "{'cameras': [{'position': [0, 5, 0], 'orthographic': 1}], 'objects': [{'type': 'plane', "
        "'material': {'shading': 'unlit', %s {'resolution': 64, %s}}}]}",
        material, keys);
}

static Picture texture_of(const char *keys) {
    return material_at_time(0, "'texture':", keys);
}

// The mean change in red from one column to another, and likewise between rows.
static float step_between(const Picture *picture, int from, int to) {
    float sum = 0;
    for (int i = 0; i < 64; i++)
        sum += fabsf(picture_at(picture, from, i).r - picture_at(picture, to, i).r) +
               fabsf(picture_at(picture, i, from).r - picture_at(picture, i, to).r);
    return sum / 128;
}

TEST(a_checker_starts_at_the_bottom_left_and_averages_in_linear_light) {
    Picture picture =
        texture_of("'type': 'checker', 'count': [4, 2], 'colors': ['#336699', 'red']");
    assert_color(picture_at(&picture, 15, 32), VEC3(0x33, 0x66, 0x99), 0);
    assert_color(picture_at(&picture, 16, 32), VEC3(255, 0, 0), 0);
    assert_color(picture_at(&picture, 15, 31), VEC3(255, 0, 0), 0);
    picture = material_at_time(
        0, "'uv_scale': 99, 'texture':", "'type': 'checker', 'colors': ['black', 'white']");
    assert_color(picture_at(&picture, 20, 20), encoded(VEC3(0.5f, 0.5f, 0.5f)), 2);
}

TEST(as_a_mask_a_pattern_is_data) {
    Picture picture = render_scene(
        (Shot){0},
        "{'cameras': [{'position': [0, 5, 0], 'orthographic': 1}], 'objects': [{'type': 'plane', "
        "'material': {'shading': 'unlit', 'color': 'black', 'layers': [{'mask': {'type': "
        "'checker', 'colors': ['#333']}}]}}]}");
    assert_color(picture_at(&picture, 20, 20), encoded(VEC3(0.2f, 0.2f, 0.2f)), 1);
}

TEST(the_styles_of_noise_are_functions_of_the_same_value) {
    Picture plain = texture_of("'type': 'noise', 'octaves': 1");
    Picture turbulent = texture_of("'type': 'noise', 'octaves': 1, 'style': 'turbulent'");
    Picture ridged = texture_of("'type': 'noise', 'octaves': 1, 'style': 'ridged'");
    float mean = 0, size = 0;
    for (int i = 0; i < 64 * 64; i++) {
        float value = picture_at(&plain, i % 64, i / 64).r / 127.5f - 1;
        assert_near(picture_at(&turbulent, i % 64, i / 64).r, 255 * fabsf(value), 2);
        assert_near(picture_at(&ridged, i % 64, i / 64).r, 255 * powf(1 - fabsf(value), 2), 3);
        mean += value / (64 * 64), size += fabsf(value) / (64 * 64);
    }
    assert_near(mean, 0, 0.15);
    assert_near(size, 0.35, 0.15);
}

TEST(noise_tiles_and_has_a_value_for_each_channel) {
    Picture picture = texture_of("'type': 'noise', 'count': 3, 'octaves': 2, 'per_channel': true");
    assert_true(step_between(&picture, 63, 0) < 2 * step_between(&picture, 0, 1));
    assert_true(step_between(&picture, 32, 0) > 4 * step_between(&picture, 0, 1));
    int coloured = 0;
    for (int i = 0; i < 64; i++) {
        vec3s color = picture_at(&picture, i, i);
        coloured += color.r != color.g && color.g != color.b;
    }
    assert_true(coloured > 56);
}

TEST(moving_noise_depends_on_time_times_speed_alone) {
    Picture slow = material_at_time(3, "'texture':", "'type': 'noise', 'speed': 0.25");
    Picture fast = material_at_time(0.375, "'texture':", "'type': 'noise', 'speed': 2");
    Picture soon = material_at_time(3.004, "'texture':", "'type': 'noise', 'speed': 0.25");
    Picture still = material_at_time(3, "'texture':", "'type': 'noise'");
    assert_int_equal(count_differing_pixels(&slow, &fast, 0), 0);
    assert_int_equal(count_differing_pixels(&slow, &soon, 2), 0);
    assert_true(count_differing_pixels(&slow, &still, 8) > 2000);
}

TEST(moving_noise_and_sky_light_are_remade_only_from_the_time) {
    const char *path =
        scratch_text("moving.json", "{\"sky\": {\"type\": \"gradient\", \"intensity\": {\"keys\": "
                                    "[[0, 1], [1, 0.2]]}}, \"objects\": [{\"type\": "
                                    "\"box\", \"material\": {\"shading\": \"pbr\", \"texture\": "
                                    "{\"type\": \"noise\", \"speed\": 1}}}]}");
    OpenScene open = open_scene_file(path, NULL);
    render_open_scene((Shot){0}, open);
    Picture later = render_open_scene((Shot){.time = 2}, open);
    Picture settled = render_open_scene((Shot){.time = 3}, open);
    close_scene(open);
    Picture direct = render_file((Shot){.time = 2}, path);
    assert_int_equal(count_differing_pixels(&later, &direct, 0), 0);
    assert_int_equal(settled.counters.pass_count, later.counters.pass_count - 1); // no "sky light"
}

TEST(bricks_and_planks_have_their_joints_where_the_counts_say) {
    Picture wall = texture_of(
        "'type': 'bricks', 'count': [2, 4], 'gap': 0.25, 'colors': ['red'], 'mortar': 'blue'");
    const int in_mortar[][2] = {{32, 56}, {16, 40}, {8, 48}}, in_brick[][2] = {{16, 56}, {32, 40}};
    for (size_t i = 0; i < 3; i++)
        assert_color(picture_at(&wall, in_mortar[i][0], in_mortar[i][1]), VEC3(0, 0, 225), 30);
    for (size_t i = 0; i < 2; i++)
        assert_color(picture_at(&wall, in_brick[i][0], in_brick[i][1]), VEC3(225, 0, 0), 30);
    Picture floor =
        texture_of("'type': 'wood', 'count': [1, 2], 'gap': 0.125, 'colors': ['#c8c8c8']");
    int whole = 0;
    for (int x = 0; x < 64; x++) {
        assert_color(picture_at(&floor, x, 32), VEC3(60, 60, 60), 1);
        whole += picture_at(&floor, x, 16).r == 200;
    }
    assert_in_range(whole, 59, 60); // all but one joint, four texels wide
}

TEST(as_a_bump_map_a_pattern_gives_its_relief) {
    Picture picture =
        render_scene((Shot){0}, "{'cameras': [{'position': [0, 5, 0], 'orthographic': 1}], "
                                "'ambient': 'black', 'lights': [{'type': "
                                "'directional', 'direction': [0, -1, 1]}], 'objects': [{'type': "
                                "'plane', 'material': {'color': 'white', "
                                "'bump_map': {'type': 'bricks', 'count': [1, 2], 'gap': 0.25}}}]}");
    // Under a light from the north, a brick's top edge is bright and its bottom edge dark.
    float level = encoded(glms_vec3_broadcast(sqrtf(0.5f))).r, brightest = 0, darkest = 255;
    for (int y = 0; y < 10; y++) {
        brightest = larger(brightest, picture_at(&picture, 20, 32 + y).r);
        darkest = smaller(darkest, picture_at(&picture, 20, 63 - y).r);
    }
    assert_true(brightest > level + 15 && darkest < level - 30);
}

// The last of the objects shows noise as it is, whether as its texture or as its emissive map.
static Picture noise_of(const char *before, const char *keys, const char *map) {
    return render_scene((Shot){0},
                        "{'cameras': [{'position': [0, 5, 0], 'orthographic': 1}], 'lights': [], "
                        "'ambient': '%s', 'objects': [%s {'type': 'plane', %s 'material': {'%s': "
                        "{'type': 'noise', 'resolution': 64}}}]}",
                        *map == 't' ? "white" : "black", before, keys, map);
}

static bool are_alike(Picture a, Picture b) {
    float most = 0;
    for (int i = 0; i < 64; i++)
        most = larger(most, fabsf(picture_at(&a, i, i).r - picture_at(&b, i, i).r));
    return most <= 1;
}

TEST(a_seed_comes_from_the_name_else_the_place_and_all_maps_share_it) {
    Picture named = noise_of("", "'name': 'a',", "texture");
    assert_true(are_alike(named, noise_of("{},", "'name': 'a',", "texture")));
    assert_true(are_alike(named, noise_of("", "'name': 'a',", "emissive_map")));
    assert_false(are_alike(named, noise_of("", "'name': 'b',", "texture")));
    assert_false(are_alike(noise_of("", "", "texture"), noise_of("{},", "", "texture")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_checker_starts_at_the_bottom_left_and_averages_in_linear_light),
        cmocka_unit_test(as_a_mask_a_pattern_is_data),
        cmocka_unit_test(the_styles_of_noise_are_functions_of_the_same_value),
        cmocka_unit_test(noise_tiles_and_has_a_value_for_each_channel),
        cmocka_unit_test(moving_noise_depends_on_time_times_speed_alone),
        cmocka_unit_test(moving_noise_and_sky_light_are_remade_only_from_the_time),
        cmocka_unit_test(bricks_and_planks_have_their_joints_where_the_counts_say),
        cmocka_unit_test(a_seed_comes_from_the_name_else_the_place_and_all_maps_share_it),
        cmocka_unit_test(as_a_bump_map_a_pattern_gives_its_relief),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
