// Each fuzz target on its seeds, on the same changes to them every time, and on what once failed.
#include "fuzz/fuzz.h"

#include "support/check.h"

#include <string.h>

// From a block of its exact size, so that a sanitizer sees any reading past the end.
static bool run_alone(const FuzzTarget *target, const void *bytes, size_t size) {
    uint8_t *copy = memcpy(NEW(uint8_t, size), bytes, size);
    bool accepted = target->run((Bytes){copy, size});
    free(copy);
    return accepted;
}

static void fuzz(const char *name, size_t runs) {
    const FuzzTarget *target = target_named(name);
    Stock stock = stock_create(target);
    Random random = {1};
    size_t accepted = 0;
    for (size_t run = 0; run < runs; run++) {
        Bytes seed = stock.seeds.items[run % stock.seeds.count];
        uint8_t input[LONGEST_INPUT];
        memcpy(input, seed.data, seed.size);
        size_t size = seed.size, changes = run < stock.seeds.count ? 0 : 1 + run % 3;
        while (changes-- > 0)
            size = mutate(&stock, target->is_text, &random, input, size, sizeof input);
        accepted += run_alone(target, input, size);
    }
    // Otherwise the seeds have gone stale, or the changes do nothing.
    assert_in_range(accepted, runs / 10, runs - runs / 20);
    stock_free(&stock);
}

TEST(scenes) {
    fuzz("scene", 600);
}

TEST(settings) {
    fuzz("settings", 300);
}

TEST(shaders) {
    fuzz("shader", 500);
}

TEST(heightmaps) {
    fuzz("heightmap", 500);
}

TEST(images) {
    fuzz("exif", 2000);
}

TEST(saves) {
    fuzz("save", 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes),     cmocka_unit_test(settings), cmocka_unit_test(shaders),
        cmocka_unit_test(heightmaps), cmocka_unit_test(images),   cmocka_unit_test(saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
