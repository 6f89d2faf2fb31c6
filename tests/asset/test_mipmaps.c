#include "support/check.h"

#include "asset/mipmaps.h"
#include "base/random.h"

#include <math.h>

#define RGBA(r, g, b, a) ((uint32_t)(r) | (g) << 8 | (b) << 16 | (uint32_t)(a) << 24)

static uint32_t smallest_level(MipLevel original, MipStyle style) {
    Mipmaps mipmaps = mipmaps_make(original, style, NULL);
    MipLevel last = mipmaps.levels[mipmaps.count - 1];
    assert_int_equal(last.width * last.height, 1);
    uint32_t texel = last.texels[0];
    mipmaps_free(&mipmaps);
    return texel;
}

TEST(colour_is_averaged_as_light_and_data_as_numbers) {
    uint32_t checker[] = {RGBA(254, 0, 0, 255), RGBA(0, 0, 0, 255), RGBA(0, 0, 0, 255),
                          RGBA(254, 0, 0, 255)};
    MipLevel level = {2, 2, checker};
    assert_int_equal(smallest_level(level, (MipStyle){.encoding = TEXELS_SRGB}),
                     RGBA(187, 0, 0, 255));
    assert_int_equal(smallest_level(level, (MipStyle){.encoding = TEXELS_DATA}),
                     RGBA(127, 0, 0, 255));
}

TEST(a_flat_colour_stays_itself_and_odd_sizes_lose_no_texel) {
    uint32_t texels[7 * 3];
    for (int grey = 0; grey < 256; grey++) {
        for (int i = 0; i < 7 * 3; i++)
            texels[i] = RGBA(grey, grey, grey, 255);
        assert_int_equal(
            smallest_level((MipLevel){7, 3, texels}, (MipStyle){.encoding = TEXELS_SRGB}),
            texels[0]);
    }
    for (int lit = 0; lit < 7 * 3; lit++) {
        for (int i = 0; i < 7 * 3; i++)
            texels[i] = i == lit ? 210 : 0;
        assert_near(smallest_level((MipLevel){7, 3, texels}, (MipStyle){.encoding = TEXELS_DATA}),
                    10, 1);
    }
}

TEST(the_colour_of_transparent_texels_never_shows) {
    uint32_t texels[16] = {[5] = RGBA(0, 200, 0, 255)};
    MipStyle style = {.encoding = TEXELS_SRGB, .alpha_is_coverage = true};
    Mipmaps mipmaps = mipmaps_make((MipLevel){4, 4, texels}, style, NULL);
    assert_int_equal(mipmaps.levels[0].texels[10], RGBA(0, 200, 0, 0));
    assert_int_equal(mipmaps.levels[1].texels[0], RGBA(0, 200, 0, 64));
    assert_int_equal(mipmaps.levels[1].texels[3], RGBA(0, 200, 0, 0));
    assert_int_equal(texels[10], 0);
    mipmaps_free(&mipmaps);
}

TEST(a_cut_out_keeps_its_coverage) {
    enum { SIZE = 128 };
    static uint32_t leaves[SIZE * SIZE];
    Random random = {1};
    for (int i = 0; i < SIZE * SIZE; i++)
        leaves[i] = RGBA(0, 200, 0, random_between(&random, 0, 1) < 0.25f ? 255 : 0);
    MipStyle style = {.encoding = TEXELS_SRGB, .alpha_is_coverage = true, .cutoff = 128};
    Mipmaps mipmaps = mipmaps_make((MipLevel){SIZE, SIZE, leaves}, style, NULL);
    for (MipLevel *level = mipmaps.levels; level->width >= 8; level++) {
        int count = level->width * level->height, solid = 0;
        for (int i = 0; i < count; i++)
            solid += level->texels[i] >> 24 >= 128;
        assert_near(solid / (double)count, 0.3, 0.1);
    }
    mipmaps_free(&mipmaps);
}

TEST(shared_exponents_keep_nine_bits_over_the_whole_range) {
    TexelCodec codec = {.encoding = TEXELS_RGB9E5};
    for (int step = 0; step < 5000; step++) {
        float value = 1e-4f * powf(1.004f, step);
        float4 back = texel_unpack(&codec, rgb9e5_pack((float4){value / 2, value, 0}));
        assert_near(back[0], value / 2, value / 500);
        assert_near(back[1], value, value / 500);
    }
    float4 extreme = texel_unpack(&codec, rgb9e5_pack((float4){INFINITY, NAN, -1}));
    assert_true(extreme[0] == 65408 && extreme[1] == 0 && extreme[2] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_is_averaged_as_light_and_data_as_numbers),
        cmocka_unit_test(a_flat_colour_stays_itself_and_odd_sizes_lose_no_texel),
        cmocka_unit_test(the_colour_of_transparent_texels_never_shows),
        cmocka_unit_test(a_cut_out_keeps_its_coverage),
        cmocka_unit_test(shared_exponents_keep_nine_bits_over_the_whole_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
