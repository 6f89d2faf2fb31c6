// libFuzzer's entry points. scripts/fuzz runs this in a folder for each target, with the target's
// name in FUZZ_TARGET; it adds the seeds to corpus/ there, and writes `dictionary`.
#include "fuzz/fuzz.h"

#include "base/file.h"
#include "base/text.h"

#include <assert.h>

// NOLINTBEGIN(readability-identifier-naming)
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static const FuzzTarget *target;
static Stock stock;

int LLVMFuzzerInitialize(int *count, char ***arguments) { // NOLINT(readability-non-const-parameter)
    (void)count, (void)arguments;
    const char *name = getenv("FUZZ_TARGET");
    target = target_named(name ? name : "");
    assert(target && "FUZZ_TARGET names a target");
    stock = stock_create(target);
    Diagnostics *diagnostics = diagnostics_create();
    for (size_t i = 0; i < stock.seeds.count; i++)
        file_write(arena_format(&stock.arena, "corpus/seed-%zu", i), stock.seeds.items[i].data,
                   stock.seeds.items[i].size, diagnostics);
    Text dictionary = {0};
    FOR_EACH (word, stock.words)
        text_append(&dictionary, "\"%s\"\n", *word);
    file_write("dictionary", dictionary.items, dictionary.count, diagnostics);
    ARRAY_FREE(dictionary);
    diagnostics_destroy(diagnostics);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run((Bytes){bytes, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    return target->is_text && seed % 3
               ? mutate(&stock, true, &(Random){seed}, bytes, size, capacity)
               : LLVMFuzzerMutate(bytes, size, capacity);
}
// NOLINTEND(readability-identifier-naming)
