#include "base/memory.h"

#include <stdint.h>
#include <sys/resource.h>
#include <unistd.h>

void *memory_allocate(size_t count, size_t item_size) {
    void *block = calloc(MAX(count, 1), item_size);
    if (!block)
        abort();
    return block;
}

void *memory_resize(void *block, size_t count, size_t item_size) {
    block = count <= SIZE_MAX / item_size ? realloc(block, MAX(count, 1) * item_size) : NULL;
    if (!block)
        abort();
    return block;
}

size_t memory_peak(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss * 1024;
}

size_t memory_available(void) {
    size_t allowed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    const int limits[] = {RLIMIT_AS, RLIMIT_DATA};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct rlimit limit;
        if (getrlimit(limits[i], &limit) == 0)
            allowed = MIN(allowed, limit.rlim_cur);
    }
    size_t used = memory_peak();
    return allowed - MIN(allowed, used);
}
