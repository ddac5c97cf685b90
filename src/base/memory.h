/* Memory through the caller's allocator: single blocks, arenas, lists and buffers. */
#ifndef FK_BASE_MEMORY_H
#define FK_BASE_MEMORY_H

#include "base/error.h"

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers */
#define FK_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define FK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define FK_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Zeroed, or NULL with `error` set. The allocator may be NULL, and so may the memory released. */
void *fk_allocate(const fk_allocator *allocator, size_t count, size_t size, fk_error *error);
void fk_release(const fk_allocator *allocator, void *memory);

/* Everything taken from an arena is freed together, so a failure has nothing to unwind. */
typedef struct fk_arena {
    fk_allocator allocator;
    fk_error *error; /* told when memory runs out; may be NULL */
    struct fk_arena_block *blocks;
    char *spare;
    size_t spare_size;
    size_t taken; /* bytes, in all */
} fk_arena;

fk_arena fk_arena_start(const fk_allocator *allocator, fk_error *error);
void fk_arena_free(fk_arena *arena);

/* Hands all that `from` holds to `arena`. They must share an allocator. */
void fk_arena_absorb(fk_arena *arena, fk_arena *from);

/* These return NULL only when memory runs out. What is taken is zeroed. */
void *fk_arena_take(fk_arena *arena, size_t count, size_t size);
void *fk_arena_copy(fk_arena *arena, const void *items, size_t count, size_t size);
char *fk_arena_text(fk_arena *arena, const char *text, size_t length);
char *fk_arena_print(fk_arena *arena, const char *format, ...) FK_PRINTF(2, 3);
char *fk_arena_print_list(fk_arena *arena, const char *format, va_list arguments) FK_PRINTF(2, 0);

/* Takes a block of exactly that size. Use it for an arena that will hold nothing else. */
void *fk_arena_take_alone(fk_arena *arena, size_t count, size_t size);

/* A zeroed list is empty. Its items move as it grows. */
#define FK_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        int count, capacity;                                                                       \
    }

/* Points past a list's last item. An empty list may be NULL, to which not even 0 may be added. */
#define FK_END(list) ((list).count ? (list).items + (list).count : (list).items)

/* Make room for `more` items, or append one. They give false when memory runs out. */
#define FK_RESERVE(arena, list, more)                                                              \
    fk_list_make_room(arena, &(list)->items, (list)->count, more, &(list)->capacity,               \
                      sizeof((list)->items[0])) /* NOLINT(bugprone-sizeof-expression) */
#define FK_PUSH(arena, list, ...)                                                                  \
    (FK_RESERVE(arena, list, 1) && ((list)->items[(list)->count] = (__VA_ARGS__), ++(list)->count))

bool fk_list_make_room(fk_arena *arena, void *items_field, int count, int more, int *capacity,
                       size_t size);

/* Bytes that grow. After memory runs out, appending does nothing and `failed` stays set. */
typedef struct fk_buffer {
    fk_allocator allocator;
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} fk_buffer;

fk_buffer fk_buffer_start(const fk_allocator *allocator);
void fk_buffer_free(fk_buffer *buffer);

/* Adds `size` zero bytes and returns them, or NULL. They move when the buffer next grows. */
uint8_t *fk_buffer_extend(fk_buffer *buffer, size_t size);
void fk_buffer_append(fk_buffer *buffer, const void *bytes, size_t size);
void fk_buffer_print(fk_buffer *buffer, const char *format, ...) FK_PRINTF(2, 3);

#endif
