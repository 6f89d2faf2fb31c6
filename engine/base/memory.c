#include "base/memory.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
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

void *memory_copy(const void *bytes, size_t size) {
    return memcpy(memory_allocate(size + 1, 1), bytes, size);
}

size_t memory_peak(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss * 1024;
}

MemoryUse memory_in_use(void) {
    char text[160] = "";
    int descriptor = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    ssize_t got = read(descriptor, text, sizeof text - 1);
    close(descriptor);
    size_t mapped, resident, data, page = (size_t)sysconf(_SC_PAGESIZE);
    if (got <= 0 || sscanf(text, "%zu %zu %*u %*u %*u %zu", &mapped, &resident, &data) != 3)
        return (MemoryUse){memory_peak(), memory_peak(), memory_peak()};
    return (MemoryUse){mapped * page, resident * page, data * page};
}

static size_t left_of(size_t allowed, size_t used) {
    return allowed - MIN(allowed, used);
}

static size_t limit_on(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

// For what nothing weighs, such as the driver's shader compiler, which aborts when it runs short.
enum { UNCOUNTED_BYTES = 128 << 20 };

size_t memory_available(void) {
    size_t machine = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    MemoryUse used = memory_in_use();
    // A graphics driver maps far more than it touches, and `ulimit -v` counts all of it.
    size_t under_limits = MIN(left_of(limit_on(RLIMIT_AS), used.mapped + UNCOUNTED_BYTES),
                              left_of(limit_on(RLIMIT_DATA), used.data));
    return MIN(left_of(machine, used.resident), under_limits);
}
