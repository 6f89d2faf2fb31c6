// Many small allocations that are all released at once. A zeroed Arena is ready to use.
#pragma once

#include <stddef.h>

typedef struct {
    struct ArenaBlock *newest;
    size_t used; // bytes of the newest block
} Arena;

// `count` zeroed items.
#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate(arena, (count) * sizeof(Type)))

__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_copy_text(Arena *arena, const char *text);
__attribute__((format(printf, 2, 3))) char *arena_format(Arena *arena, const char *format, ...);
// Hands everything in `other` over to `arena`, leaving `other` empty.
void arena_adopt(Arena *arena, Arena *other);
void arena_free(Arena *arena);
