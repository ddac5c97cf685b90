#include "base/memory.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, BLOCK_SIZE = 4096 };

/* Stands in the first ALIGNMENT bytes of each block. */
typedef struct fk_arena_block {
    struct fk_arena_block *next;
} fk_arena_block;

static bool too_large(size_t count, size_t size) {
    return size && count > (SIZE_MAX / 2) / size;
}

void *fk_allocate(const fk_allocator *allocator, size_t count, size_t size, fk_error *error) {
    void *memory = NULL;
    if (!too_large(count, size)) {
        size_t bytes = FK_MAX(count * size, 1);
        if (!allocator || !allocator->allocate)
            memory = calloc(bytes, 1);
        else if ((memory = allocator->allocate(allocator->user, bytes)))
            memset(memory, 0, bytes);
    }
    if (!memory)
        fk_fail_memory(error);
    return memory;
}

void fk_release(const fk_allocator *allocator, void *memory) {
    if (!allocator || !allocator->allocate)
        free(memory);
    else if (memory && allocator->release)
        allocator->release(allocator->user, memory);
}

fk_arena fk_arena_start(const fk_allocator *allocator, fk_error *error) {
    return (fk_arena){.allocator = allocator ? *allocator : (fk_allocator){0}, .error = error};
}

void fk_arena_free(fk_arena *arena) {
    fk_arena held = *arena; /* the arena may live in one of its own blocks */
    *arena = fk_arena_start(&held.allocator, held.error);
    while (held.blocks) {
        fk_arena_block *block = held.blocks;
        held.blocks = block->next;
        fk_release(&held.allocator, block);
    }
}

void fk_arena_absorb(fk_arena *arena, fk_arena *from) {
    while (from->blocks) {
        fk_arena_block *block = from->blocks;
        from->blocks = block->next;
        block->next = arena->blocks;
        arena->blocks = block;
    }
    from->spare_size = 0;
}

static char *add_block(fk_arena *arena, size_t size) {
    fk_arena_block *block = fk_allocate(&arena->allocator, 1, ALIGNMENT + size, arena->error);
    if (!block)
        return NULL;
    block->next = arena->blocks;
    arena->blocks = block;
    arena->taken += size;
    return (char *)block + ALIGNMENT;
}

/* AddressSanitizer sees an overrun only at the end of a block, so with it each allocation gets its
 * own. */
static bool needs_own_block(size_t size) {
#ifdef FK_SANITIZED
    (void)size;
    return true;
#else
    return size > BLOCK_SIZE / 4;
#endif
}

void *fk_arena_take_alone(fk_arena *arena, size_t count, size_t size) {
    if (too_large(count, size)) {
        fk_fail_memory(arena->error);
        return NULL;
    }
    return add_block(arena, count * size);
}

void *fk_arena_take(fk_arena *arena, size_t count, size_t size) {
    size_t bytes = FK_MAX(count * size, 1);
    if (too_large(count, size) || needs_own_block(bytes))
        return fk_arena_take_alone(arena, count, size);

    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->spare_size) {
        char *block = add_block(arena, BLOCK_SIZE);
        if (!block)
            return NULL;
        arena->spare = block;
        arena->spare_size = BLOCK_SIZE;
    }
    arena->spare_size -= bytes;
    return arena->spare + arena->spare_size;
}

void *fk_arena_copy(fk_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = fk_arena_take(arena, count, size);
    if (copy && count)
        memcpy(copy, items, count * size);
    return copy;
}

char *fk_arena_text(fk_arena *arena, const char *text, size_t length) {
    char *copy = fk_arena_take(arena, length + 1, 1);
    if (copy && length)
        memcpy(copy, text, length);
    return copy;
}

bool fk_list_make_room(fk_arena *arena, void *items_field, int count, int more, int *capacity,
                       size_t size) {
    if (more <= *capacity - count)
        return true;
    if (count > INT_MAX / 2 || more > INT_MAX / 2)
        return fk_fail_memory(arena->error);
    int grown = FK_MAX(count + FK_MAX(count, more), 4);
    void *items = fk_arena_take(arena, (size_t)grown, size);
    if (!items)
        return false;
    if (count) {
        void *old;
        memcpy(&old, items_field, sizeof old);
        memcpy(items, old, (size_t)count * size);
    }
    memcpy(items_field, &items, sizeof items);
    *capacity = grown;
    return true;
}

fk_buffer fk_buffer_start(const fk_allocator *allocator) {
    return (fk_buffer){.allocator = allocator ? *allocator : (fk_allocator){0}};
}

void fk_buffer_free(fk_buffer *buffer) {
    fk_release(&buffer->allocator, buffer->bytes);
    *buffer = fk_buffer_start(&buffer->allocator);
}

static bool grow_buffer(fk_buffer *buffer, size_t more) {
    size_t capacity = FK_MAX(buffer->size + more, FK_MAX(buffer->capacity * 2, 256));
    uint8_t *bytes =
        more < SIZE_MAX / 2 ? fk_allocate(&buffer->allocator, capacity, 1, NULL) : NULL;
    if (!bytes)
        return false;
    if (buffer->bytes)
        memcpy(bytes, buffer->bytes, buffer->size);
    fk_release(&buffer->allocator, buffer->bytes);
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

uint8_t *fk_buffer_extend(fk_buffer *buffer, size_t size) {
    bool grows = !buffer->bytes || size > buffer->capacity - buffer->size;
    if (buffer->failed || (grows && (buffer->failed = !grow_buffer(buffer, size))))
        return NULL;
    uint8_t *added = buffer->bytes + buffer->size;
    buffer->size += size;
    return grows ? added : memset(added, 0, size); /* new memory is zero, and free until touched */
}

void fk_buffer_append(fk_buffer *buffer, const void *bytes, size_t size) {
    uint8_t *room = size ? fk_buffer_extend(buffer, size) : NULL;
    if (room)
        memcpy(room, bytes, size);
}

void fk_buffer_print(fk_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *room = (char *)fk_buffer_extend(buffer, size);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, size, format, arguments);
    va_end(arguments);
    buffer->size--; /* the NUL */
}

char *fk_arena_print_list(fk_arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = fk_arena_take(arena, size, 1);
    if (text)
        vsnprintf(text, size, format, arguments);
    return text;
}

char *fk_arena_print(fk_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = fk_arena_print_list(arena, format, arguments);
    va_end(arguments);
    return text;
}
