#include "system/output.h"

#include "system/disk.h"
#include "system/path.h"

#include <errno.h>
#include <string.h>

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
