#include "support/check.h"

#include "asset/quick_deflate.h"

#include <libdeflate.h>
#include <stdlib.h>

// Returns the compressed size.
static size_t assert_round_trip(const uint8_t *bytes, size_t size, size_t period) {
    ByteArray file = {0};
    quick_deflate(bytes, size, period, &file);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t *back = NEW(uint8_t, size + 1);
    size_t used;
    assert_int_equal(
        libdeflate_zlib_decompress_ex(inflater, file.items, file.count, back, size, &used, NULL),
        LIBDEFLATE_SUCCESS);
    assert_int_equal(used, file.count);
    assert_memory_equal(back, bytes, size);
    libdeflate_free_decompressor(inflater);
    free(back);
    ARRAY_FREE(file);
    return used;
}

TEST(any_mix_of_runs_and_noise_comes_back) {
    unsigned seed = 1;
    for (size_t trial = 0; trial < 200; trial++) {
        size_t size = trial < 40 ? trial : (size_t)rand_r(&seed) % 50000, period = 1 + trial % 4;
        int values = 1 << trial % 9, longest_run = 1 + rand_r(&seed) % 700;
        uint8_t *bytes = NEW(uint8_t, MAX(size, 1));
        for (size_t i = 0, run = 0; i < size; i++) {
            run = run ? run - 1 : rand_r(&seed) % 30 ? 0 : (size_t)(rand_r(&seed) % longest_run);
            bytes[i] = run && i >= period ? bytes[i - period] : rand_r(&seed) % values;
        }
        assert_round_trip(bytes, size, period);
        free(bytes);
    }
}

TEST(the_size_follows_the_information) {
    enum { SIZE = 300000 };
    uint8_t *bytes = NEW(uint8_t, SIZE);
    assert_true(assert_round_trip(bytes, SIZE, 3) < SIZE / 100);
    unsigned seed = 1;
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = rand_r(&seed) % 16; // four bits
    assert_true(assert_round_trip(bytes, SIZE, 3) < SIZE * 0.52);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_of_runs_and_noise_comes_back),
        cmocka_unit_test(the_size_follows_the_information),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
