#include "system/output.h"

#include "system/disk.h"
#include "system/path.h"

#include <errno.h>
#include <string.h>

enum { MOST_BYTES_READ = 1 << 28, MOST_TEMPORARY_NAMES = 1000 };

typedef struct fk_staged {
    const char *path;   /* as the caller gave it */
    const char *target; /* where its links lead */
    const char *temporary;
} fk_staged;

typedef struct id_text {
    char text[40];
} id_text;

static bool identify(const char *path, id_text *key) {
    fk_file_id id;
    return fk_disk_identify(path, &id) &&
           snprintf(key->text, sizeof key->text, "%llx:%llx", (unsigned long long)id.device,
                    (unsigned long long)id.number) > 0;
}

void fk_read_files_note(void *user, const char *path) {
    fk_read_files *inputs = user;
    const char *copy = fk_arena_print(&inputs->arena, "%s", path);
    inputs->failed |= !copy || !FK_PUSH(&inputs->arena, &inputs->paths, copy);
    id_text key;
    if (identify(path, &key)) {
        copy = fk_arena_print(&inputs->arena, "%s", key.text);
        inputs->failed |= !copy || !fk_names_set(&inputs->ids, &inputs->arena, copy, 0);
    }
}

bool fk_read_files_spare(const fk_read_files *inputs, const char *output, fk_error *error) {
    if (inputs->failed)
        return fk_fail_memory(error);
    id_text key;
    return !identify(output, &key) || fk_names_find(&inputs->ids, key.text) == FK_NONE ||
           fk_fail(error, FK_ERROR_FILE, "%s: this output is also an input; choose another name",
                   output);
}

fk_old_file fk_old_file_read(fk_arena *arena, const char *path) {
    fk_old_file old = {.path = path, .arena = arena};
    int64_t size = 0;
    FILE *file = path && fk_disk_look(path, &size) == FK_ENTRY_FILE ? fk_disk_open(path) : NULL;
    if (!file)
        return old;
    size_t wanted = (size_t)FK_MIN(size, MOST_BYTES_READ);
    char *bytes = fk_arena_take(arena, wanted + 1, 1);
    old.size = bytes ? fread(bytes, 1, wanted, file) : 0;
    old.bytes = ferror(file) ? NULL : bytes;
    fclose(file);
    return old;
}

static bool has_mark_at(FILE *file, long offset, int origin) {
    char bytes[FK_EXPORT_MARK_REACH];
    size_t size = fseek(file, offset, origin) == 0 ? fread(bytes, 1, sizeof bytes, file) : 0;
    for (size_t at = 0, length = strlen(FK_EXPORT_MARK); at + length <= size; at++)
        if (memcmp(bytes + at, FK_EXPORT_MARK, length) == 0)
            return true;
    return false;
}

bool fk_has_export_mark(const char *path) {
    int64_t size = 0;
    FILE *file = fk_disk_look(path, &size) == FK_ENTRY_FILE ? fk_disk_open(path) : NULL;
    if (!file)
        return false;
    bool marked =
        has_mark_at(file, 0, SEEK_SET) || has_mark_at(file, -FK_EXPORT_MARK_REACH, SEEK_END);
    fclose(file);
    return marked;
}

fk_outputs fk_outputs_start(const fk_allocator *allocator, fk_error *error) {
    return (fk_outputs){.arena = fk_arena_start(allocator, error)};
}

static bool cannot_write(fk_outputs *outputs, const char *path, const char *reason) {
    return fk_fail(outputs->arena.error, FK_ERROR_FILE, "%s: cannot be written: %s", path, reason);
}

static bool loses_nothing(const fk_old_file *old, const fk_buffer *content) {
    return !old->size ||
           (old->size == content->size && memcmp(old->bytes, content->bytes, old->size) == 0);
}

/* Returns FK_OK if the file at `path` may give way to `content`, which may be NULL. */
static fk_status judge_old_file(const fk_outputs *outputs, const char *path,
                                const fk_buffer *content, fk_recogniser *is_earlier) {
    fk_error failure = {0};
    fk_arena scratch = fk_arena_start(&outputs->arena.allocator, &failure);
    fk_old_file old = fk_old_file_read(&scratch, path);
    bool earlier = old.bytes &&
                   ((content && loses_nothing(&old, content)) || (is_earlier && is_earlier(&old)));
    fk_arena_free(&scratch);
    return failure.status == FK_ERROR_MEMORY ? FK_ERROR_MEMORY : earlier ? FK_OK : FK_ERROR_FILE;
}

static bool may_write(fk_outputs *outputs, const char *path, const fk_buffer *content,
                      fk_recogniser *is_earlier) {
    fk_error *error = outputs->arena.error;
    fk_entry_kind kind = fk_disk_look(path, NULL);
    if (kind == FK_ENTRY_FOLDER || kind == FK_ENTRY_OTHER)
        return cannot_write(outputs, path, "it already exists, and is not a regular file");
    if (outputs->inputs && !fk_read_files_spare(outputs->inputs, path, error))
        return false;
    if (kind == FK_ENTRY_MISSING || outputs->force)
        return true;
    fk_status verdict = judge_old_file(outputs, path, content, is_earlier);
    if (verdict == FK_ERROR_MEMORY)
        return fk_fail_memory(error);
    return verdict == FK_OK || fk_fail(error, FK_ERROR_FILE,
                                       "%s: it already exists, and is not an earlier output; "
                                       "choose another name, or replace it with --force",
                                       path);
}

/* A folder that cannot be made is reported, with its reason, when the file is created. */
static bool make_folders(fk_outputs *outputs, const char *path) {
    for (const char *slash = path + (*path != 0); (slash = strpbrk(slash, FK_SLASHES)); slash++) {
        const char *folder = fk_arena_text(&outputs->arena, path, (size_t)(slash - path));
        if (!folder || !FK_RESERVE(&outputs->arena, &outputs->new_folders, 1))
            return false;
        if (fk_disk_make_folder(folder))
            outputs->new_folders.items[outputs->new_folders.count++] = folder;
    }
    return true;
}

/* Gives the one spelling of the file that a path leads to, whether or not it exists yet. */
static const char *find_target(fk_outputs *outputs, const char *path) {
    fk_error failure = {0}, *error = outputs->arena.error;
    fk_arena *arena = &outputs->arena;
    arena->error = &failure;
    const char *file = fk_disk_follow(arena, path), *real = NULL;
    const char *base = file ? fk_path_file_name(file) : NULL;
    const char *folder = file ? fk_arena_print(arena, "%.*s.", (int)(base - file), file) : NULL;
    if (folder &&
        (fk_disk_look(folder, NULL) != FK_ENTRY_MISSING || make_folders(outputs, folder)) &&
        (real = fk_disk_resolve(arena, folder)))
        real = fk_arena_print(arena, "%s/%s", real, base);
    arena->error = error;
    if (failure.status == FK_ERROR_MEMORY)
        fk_fail_memory(error);
    else if (!real)
        cannot_write(outputs, path, strerror(errno));
    return real;
}

/* The temporary file is beside its target, since a rename cannot cross disks. */
static FILE *create_temporary(fk_outputs *outputs, fk_staged staged) {
    if (!FK_RESERVE(&outputs->arena, &outputs->staged, 1))
        return NULL;
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES; attempt++) {
        staged.temporary = fk_arena_print(&outputs->arena, "%s.%d.tmp", staged.target, attempt);
        if (!staged.temporary)
            return NULL;
        FILE *file = fk_disk_create(staged.temporary);
        if (file) {
            outputs->staged.items[outputs->staged.count++] = staged;
            return file;
        }
        if (errno != EEXIST)
            break;
    }
    cannot_write(outputs, staged.path, strerror(errno));
    return NULL;
}

static bool may_go_on(fk_outputs *outputs) {
    return !fk_interrupts_pending(outputs->interrupts) ||
           fk_fail(outputs->arena.error, FK_ERROR_FILE, "the writing was interrupted");
}

bool fk_outputs_add(fk_outputs *outputs, const char *path, const fk_buffer *content,
                    fk_recogniser *is_earlier) {
    fk_arena *arena = &outputs->arena;
    if (content->failed)
        return fk_fail_memory(arena->error);
    fk_staged staged = {.path = fk_arena_print(arena, "%s", path)};
    if (!staged.path || !may_go_on(outputs) || !may_write(outputs, path, content, is_earlier) ||
        !(staged.target = find_target(outputs, path)))
        return false;
    if (fk_names_find(&outputs->targets, staged.target) != FK_NONE)
        return cannot_write(outputs, path, "the same file is also an output under another name");
    if (!fk_names_set(&outputs->targets, arena, staged.target, 0))
        return false;
    if (outputs->targets.count == 1)
        outputs->interrupts = fk_interrupts_hold();
    FILE *file = create_temporary(outputs, staged);
    if (!file)
        return false;
    bool written = !content->size || fwrite(content->bytes, content->size, 1, file) == 1;
    return (fclose(file) == 0 && written) || cannot_write(outputs, path, strerror(errno));
}

bool fk_outputs_find_leftover(fk_outputs *outputs, const char *path, fk_recogniser *is_earlier) {
    fk_status verdict = path ? judge_old_file(outputs, path, NULL, is_earlier) : FK_ERROR_MEMORY;
    if (verdict == FK_OK && FK_PUSH(&outputs->arena, &outputs->leftovers, path))
        return true;
    outputs->failed |= verdict != FK_ERROR_FILE;
    return false;
}

/* Whoever writes the same set starts with the same file, and so waits for the same lock. */
static bool rename_all(fk_outputs *outputs) {
    const char *folder = fk_path_folder(&outputs->arena, outputs->staged.items[0].target);
    if (!folder)
        return false;
    intptr_t lock = fk_disk_lock(folder);
    bool ok = may_go_on(outputs);
    for (int i = 0; ok && i < outputs->staged.count; i++) {
        fk_staged *staged = &outputs->staged.items[i];
        ok = fk_disk_replace(staged->temporary, staged->target) ||
             cannot_write(outputs, staged->path, strerror(errno));
        if (ok)
            staged->temporary = NULL;
    }
    fk_disk_unlock(lock);
    return ok;
}

static void warn_of_leftovers(const fk_outputs *outputs) {
    const char *const *paths = outputs->leftovers.items;
    int count = outputs->leftovers.count;
    if (count == 1)
        fk_warn_listener(outputs->listener, FK_WARNING_LEFTOVER,
                         "%s: it is left over from an earlier output, and is not part of this one",
                         paths[0]);
    else if (count)
        fk_warn_listener(outputs->listener, FK_WARNING_LEFTOVER,
                         "%s: it is left over from an earlier output, and is not part of this one; "
                         "there are %d such files, up to %s",
                         paths[0], count, fk_path_base(paths[count - 1]));
}

bool fk_outputs_finish(fk_outputs *outputs, bool ok) {
    ok = ok && (!outputs->failed || fk_fail_memory(outputs->arena.error));
    ok = ok && (!outputs->staged.count || rename_all(outputs));
    for (int i = 0; i < outputs->staged.count; i++)
        if (outputs->staged.items[i].temporary)
            fk_disk_remove(outputs->staged.items[i].temporary);
    for (int i = outputs->new_folders.count - 1; !ok && i >= 0; i--)
        fk_disk_remove_empty_folder(outputs->new_folders.items[i]);
    fk_interrupts_release(outputs->interrupts);
    if (ok)
        warn_of_leftovers(outputs);
    fk_arena_free(&outputs->arena);
    *outputs = (fk_outputs){.arena = outputs->arena};
    return ok;
}
