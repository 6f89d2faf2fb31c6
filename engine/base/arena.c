#include "base/arena.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdalign.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 4 << 10, LARGEST_BLOCK_SIZE = 1 << 20, ALIGNMENT = 16 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t size;
    alignas(ALIGNMENT) char bytes[];
} ArenaBlock;

void *arena_allocate(Arena *arena, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    ArenaBlock *block = arena->newest;
    if (!block || size > block->size - arena->used) {
        size_t usual_size = block ? MIN(2 * block->size, LARGEST_BLOCK_SIZE) : FIRST_BLOCK_SIZE;
        size_t block_size = MAX(size, usual_size);
        block = memory_allocate(1, sizeof(ArenaBlock) + block_size);
        block->older = arena->newest;
        block->size = block_size;
        *arena = (Arena){.newest = block};
    }
    arena->used += size;
    return block->bytes + arena->used - size;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_copy_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text) + 1);
}

char *arena_format(Arena *arena, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_append_list(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_copy_text(arena, text.items);
    ARRAY_FREE(text);
    return copy;
}

void arena_adopt(Arena *arena, Arena *other) {
    if (!other->newest)
        return;
    ArenaBlock *oldest = other->newest;
    while (oldest->older)
        oldest = oldest->older;
    oldest->older = arena->newest;
    *arena = *other;
    *other = (Arena){0};
}

void arena_free(Arena *arena) {
    for (ArenaBlock *block = arena->newest, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (Arena){0};
}
