#include "system/watch.h"

#include "base/names.h"
#include "system/disk.h"

#include <stdlib.h>
#include <string.h>

enum { SECOND = 1000000, LOOKS_IN_A_SECOND = 4000 };

typedef struct fk_watched_file {
    const char *path;
    fk_stamp stamp;
    bool is_folder;
    bool too_new;    /* Another save might leave the same stamp. */
    uint64_t hash;   /* of a folder's names, or of a file that is too new for its stamp */
    uint64_t others; /* of the names in a folder that the program does not write */
} watched_file;

/* A disk's clock ticks every few milliseconds at best, and FAT's every two seconds. */
static bool is_too_new(fk_stamp stamp) {
    int64_t tick = stamp.written % SECOND ? SECOND / 50 : 2 * SECOND;
    return llabs(fk_disk_time() - stamp.written) <= tick;
}

/* A sum does not depend on the order of the names. A load ignores hidden ones, such as an editor's
 * swap file. */
static void hash_name(void *sum, const char *name) {
    if (*name != '.')
        *(uint64_t *)sum += fk_hash_bytes(FK_FIRST_HASH, name, strlen(name));
}

static uint64_t hash_content(const char *path) {
    uint64_t hash = FK_FIRST_HASH;
    fk_entry_kind kind = fk_disk_look(path, NULL);
    if (kind == FK_ENTRY_FOLDER)
        fk_disk_list(path, hash_name, &hash);
    FILE *stream = kind == FK_ENTRY_FILE ? fk_disk_open(path) : NULL;
    if (!stream)
        return hash;
    for (char bytes[4096]; !feof(stream) && !ferror(stream);)
        hash = fk_hash_bytes(hash, bytes, fread(bytes, 1, sizeof bytes, stream));
    fclose(stream);
    return hash;
}

static watched_file look_at(const char *path, fk_stamp stamp) {
    watched_file file = {
        path, stamp, fk_disk_look(path, NULL) == FK_ENTRY_FOLDER, is_too_new(stamp), 0, 0};
    if (file.is_folder || file.too_new)
        file.hash = hash_content(path);
    return file;
}

/* Says whether a file has changed since it was last looked at. A folder's stamp changes with every
 * temporary file in it, so there the names decide. */
static bool has_changed(watched_file *file) {
    watched_file before = *file;
    fk_stamp stamp = fk_disk_stamp(file->path);
    if (memcmp(&stamp, &before.stamp, sizeof stamp) != 0) {
        *file = look_at(file->path, stamp);
        return !before.is_folder || !file->is_folder || file->hash != before.hash;
    }
    if (!before.too_new || is_too_new(stamp))
        return false;
    file->too_new = false;
    file->hash = hash_content(file->path);
    return file->hash != before.hash;
}

fk_watch fk_watch_start(const fk_allocator *allocator) {
    int64_t now = fk_disk_time();
    return (fk_watch){.arena = fk_arena_start(allocator, NULL), .started = now, .looked_at = now};
}

void fk_watch_free(fk_watch *watch) {
    fk_arena_free(&watch->arena);
}

bool fk_watch_add(fk_watch *watch, const char *path) {
    if (fk_names_find(&watch->paths, path) != FK_NONE)
        return true;
    const char *copy = fk_arena_text(&watch->arena, path, strlen(path));
    fk_stamp stamp = fk_disk_stamp(path);
    /* A load tells of some files only after it has read them, and they may have changed since. */
    watch->saving |= stamp.touched > watch->started && stamp.touched <= fk_disk_time();
    return copy && FK_PUSH(&watch->arena, &watch->files, look_at(copy, stamp)) &&
           fk_names_set(&watch->paths, &watch->arena, copy, 0);
}

bool fk_watch_add_all(fk_watch *watch, const fk_watch *from) {
    for (int i = 0; i < from->files.count; i++)
        if (!fk_watch_add(watch, from->files.items[i].path))
            return false;
    return true;
}

static bool any_has_changed(fk_watch *watch, int count) {
    bool changed = false;
    for (; count > 0; count--) {
        changed |= has_changed(&watch->files.items[watch->next]);
        watch->next = (watch->next + 1) % watch->files.count;
    }
    return changed;
}

typedef struct other_names {
    fk_own_names own;
    uint64_t hash;
} other_names;

static void hash_other_name(void *user, const char *name) {
    other_names *others = user;
    if (!others->own.is_own(others->own.user, name))
        hash_name(&others->hash, name);
}

static uint64_t hash_others(const char *folder, fk_own_names own) {
    other_names others = {own, FK_FIRST_HASH};
    fk_disk_list(folder, hash_other_name, &others);
    return others.hash;
}

/* In both calls, the order of the looks makes sure that no new file can pass between them unseen.
 */
void fk_watch_before_writing(fk_watch *watch, fk_own_names own) {
    for (watched_file *file = watch->files.items; file != FK_END(watch->files); file++) {
        if (!file->is_folder)
            continue;
        uint64_t others = hash_others(file->path, own);
        watch->saving |= has_changed(file);
        file->others = others;
    }
}

void fk_watch_after_writing(fk_watch *watch, fk_own_names own) {
    for (watched_file *file = watch->files.items; file != FK_END(watch->files); file++) {
        uint64_t others = file->others;
        if (file->is_folder && has_changed(file))
            watch->saving |= hash_others(file->path, own) != others;
    }
}

/* The files are checked a few at a time, so that no single frame is slowed by many of them. */
static void look_for_save(fk_watch *watch, int64_t now) {
    int64_t count = watch->files.count, round = count * SECOND / LOOKS_IN_A_SECOND;
    round = FK_MIN(FK_MAX(round, FK_WATCH_ROUND), FK_WATCH_LONGEST_ROUND);
    int64_t gap = FK_MAX(round / FK_MAX(count, 1), 1), due = (now - watch->looked_at) / gap;
    watch->looked_at += due * gap;
    if (!any_has_changed(watch, (int)FK_MIN(due, count)))
        return;
    any_has_changed(watch, watch->files.count); /* The same save may have changed others. */
    watch->saving = true;
    watch->looked_at = now;
}

bool fk_watch_poll(fk_watch *watch, int64_t now) {
    watch->looked_at = FK_MIN(watch->looked_at, now); /* The clock may have been set back. */
    if (!watch->saving) {
        look_for_save(watch, now);
        return false;
    }
    if (now - watch->looked_at < FK_WATCH_QUIET)
        return false;
    watch->looked_at = now;
    watch->saving = any_has_changed(watch, watch->files.count);
    return !watch->saving;
}
