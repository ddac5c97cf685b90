#include "system/output.h"

#include "base/path.h"
#include "system/disk.h"

#include <errno.h>
#include <string.h>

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
    if (buffer->size)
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

typedef struct fk_staged {
    const char *path, *temporary;
} fk_staged;

fk_outputs fk_outputs_start(const fk_allocator *allocator, fk_error *error) {
    return (fk_outputs){.arena = fk_arena_start(allocator, error)};
}

static bool cannot_write(fk_outputs *outputs, const char *path, const char *reason) {
    return fk_fail(outputs->arena.error, FK_ERROR_FILE, "%s: cannot be written: %s", path, reason);
}

/* A folder that cannot be made shows, with its reason, when the file is created. */
static void make_folders_for(char *path) {
    for (char *slash = path + (*path != 0); (slash = strpbrk(slash, "/\\")); slash++) {
        char held = *slash;
        *slash = 0;
        fk_disk_make_folder(path);
        *slash = held;
    }
}

/* Beside the file, since a rename cannot cross disks. */
static FILE *create_temporary(fk_outputs *outputs, const char *path) {
    for (int attempt = 0; attempt < 1000; attempt++) {
        fk_staged staged = {fk_arena_print(&outputs->arena, "%s", path), NULL};
        char *temporary = fk_arena_print(&outputs->arena, "%s.%d.tmp", path, attempt);
        if (!staged.path || !temporary || !FK_PUSH(&outputs->arena, &outputs->staged, staged))
            return NULL;
        FILE *file = fk_disk_create(temporary);
        if (!file && errno == ENOENT) {
            make_folders_for(temporary);
            file = fk_disk_create(temporary);
        }
        if (file) {
            outputs->staged.items[outputs->staged.count - 1].temporary = temporary;
            return file;
        }
        outputs->staged.count--;
        if (errno != EEXIST)
            break;
    }
    cannot_write(outputs, path, strerror(errno));
    return NULL;
}

bool fk_outputs_add(fk_outputs *outputs, const char *path, const fk_buffer *content) {
    if (content->failed)
        return fk_fail_memory(outputs->arena.error);
    fk_entry_kind kind = fk_disk_look(path, NULL);
    if (kind == FK_ENTRY_FOLDER || kind == FK_ENTRY_OTHER)
        return cannot_write(outputs, path, "it is there already, and is not a plain file");
    FILE *file = create_temporary(outputs, path);
    if (!file)
        return false;
    bool written = !content->size || fwrite(content->bytes, content->size, 1, file) == 1;
    return (fclose(file) == 0 && written) || cannot_write(outputs, path, strerror(errno));
}

bool fk_outputs_finish(fk_outputs *outputs, bool ok) {
    for (int i = 0; i < outputs->staged.count; i++) {
        fk_staged staged = outputs->staged.items[i];
        if (ok && !fk_disk_replace(staged.temporary, staged.path))
            ok = cannot_write(outputs, staged.path, strerror(errno));
        if (!ok)
            fk_disk_remove(staged.temporary);
    }
    fk_arena_free(&outputs->arena);
    outputs->staged.count = 0;
    return ok;
}
