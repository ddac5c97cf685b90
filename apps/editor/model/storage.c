/* The text on the disk: reading it, saving it, and noticing when another program has. */
#include "editor/model/model.h"

#include "system/disk.h"

#include <errno.h>
#include <string.h>

bool texts_equal(const fk_buffer *a, const fk_buffer *b) {
    return a->size == b->size && (!a->size || memcmp(a->bytes, b->bytes, a->size) == 0);
}

fk_buffer text_copy(const void *bytes, size_t size) {
    fk_buffer copy = fk_buffer_start(NULL);
    if (size)
        fk_buffer_append(&copy, bytes, size);
    return copy;
}

/* It reads through a loader, so that limits and confinement are as in any load. */
static bool read_file(const editing *e, const char *path, fk_buffer *text, fk_error *error) {
    fk_loader loader;
    fk_loader_start(
        &loader, &(fk_load_options){.limits = e->options.limits, .confined = e->options.confined});
    fk_file file;
    bool ok =
        fk_loader_begin_input(&loader, e->state.path, false) && fk_file_open(&loader, path, &file);
    *text = ok ? text_copy(file.bytes, file.size) : fk_buffer_start(NULL);
    if (ok)
        fk_file_close(&file);
    else if (error)
        *error = loader.context.error;
    fk_loader_finish(&loader, NULL, NULL);
    return ok && (!text->failed || fk_fail_memory(error));
}

static bool add_file(editing *e, const char *path, fk_buffer text, bool exists, fk_error *error) {
    flick_file file = {.path = fk_arena_print(&e->arena, "%s", path),
                       .identity = exists ? fk_disk_resolve(&e->arena, path) : NULL,
                       .text = text,
                       .seen = text_copy(text.bytes, text.size),
                       .exists = exists};
    file.identity = file.identity ? file.identity : file.path;
    if (file.path && !text.failed && !file.seen.failed && FK_PUSH(&e->arena, &e->files, file))
        return true;
    fk_buffer_free(&file.text);
    fk_buffer_free(&file.seen);
    return fk_fail_memory(error);
}

bool editing_add_draft(editing *e, const char *path, const char *text, fk_error *error) {
    return (fk_watch_add(&e->text_watch, path) || fk_fail_memory(error)) &&
           add_file(e, path, text_copy(text, strlen(text)), false, error);
}

int editing_known_file(const editing *e, const char *path) {
    fk_arena arena = fk_arena_start(NULL, NULL);
    const char *identity = fk_disk_resolve(&arena, path);
    int file = e->files.count - 1;
    while (file >= 0 && strcmp(e->files.items[file].path, path) != 0 &&
           !(identity && strcmp(e->files.items[file].identity, identity) == 0))
        file--;
    fk_arena_free(&arena);
    return file;
}

int editing_find_file(editing *e, const char *path, fk_error *error) {
    int known = editing_known_file(e, path);
    if (known != FK_NONE)
        return known;
    fk_buffer text;
    bool ok = (fk_watch_add(&e->text_watch, path) || fk_fail_memory(error)) &&
              read_file(e, path, &text, error) && add_file(e, path, text, true, error);
    return ok ? e->files.count - 1 : FK_NONE;
}

static bool is_edited(const flick_file *file) {
    return !texts_equal(&file->text, &file->seen);
}

bool file_has_work(const flick_file *file) {
    return is_edited(file) || file->is_gone;
}

/* Gives the text on the disk if another program has put it there. The caller frees it. */
static bool read_foreign(const editing *e, const flick_file *file, fk_buffer *text) {
    if (read_file(e, file->path, text, NULL) && (!file->exists || !texts_equal(text, &file->seen)))
        return true;
    fk_buffer_free(text);
    return false;
}

static bool would_lose_text(const editing *e, const flick_file *file) {
    fk_buffer theirs;
    if (!read_foreign(e, file, &theirs))
        return false;
    bool differs = !texts_equal(&theirs, &file->text);
    fk_buffer_free(&theirs);
    return differs;
}

static void note_on_disk(flick_file *file, fk_buffer text) {
    if (text.failed)
        return;
    fk_buffer_free(&file->seen);
    file->seen = text;
    file->exists = true;
    file->is_gone = false;
}

/* The first file is written again if it has gone from the disk. */
static bool needs_saving(const editing *e, const flick_file *file) {
    return file_has_work(file) ||
           (file == e->files.items &&
            (!file->exists || fk_disk_look(file->path, NULL) == FK_ENTRY_MISSING));
}

/* A rename would replace a read-only file without a complaint, so this asks first. */
bool add_output(fk_outputs *outputs, const char *path, const fk_buffer *text) {
    bool is_file = fk_disk_look(path, NULL) == FK_ENTRY_FILE;
    FILE *old = is_file ? fopen(path, "r+b") : NULL;
    if (old)
        fclose(old);
    else if (is_file && errno == EACCES)
        return fk_fail(outputs->arena.error, FK_ERROR_FILE,
                       "%s: cannot be written: it is read-only", path);
    return fk_outputs_add(outputs, path, text, NULL);
}

const char *unused_path(fk_arena *arena, const char *stem, const char *extension) {
    const char *path = fk_arena_print(arena, "%s%s", stem, extension);
    for (int n = 2; path && fk_disk_look(path, NULL) != FK_ENTRY_MISSING; n++)
        path = fk_arena_print(arena, "%s-%d%s", stem, n, extension);
    return path;
}

void editing_remove_rescued(editing *e) {
    for (flick_file *file = e->files.items; file < FK_END(e->files); file++) {
        if (file->rescued)
            fk_disk_remove(file->rescued);
        file->rescued = NULL;
    }
}

const char *editing_rescue(editing *e, fk_error *error) {
    fk_outputs outputs = fk_outputs_start(NULL, error);
    outputs.force = true;
    const char *first = NULL;
    bool ok = true;
    for (flick_file *file = e->files.items; ok && file < FK_END(e->files); file++) {
        if (!file_has_work(file))
            continue;
        if (!file->rescued)
            file->rescued = unused_path(&e->arena, file->path, ".unsaved");
        first = first ? first : file->rescued;
        ok = file->rescued ? fk_outputs_add(&outputs, file->rescued, &file->text, NULL)
                           : fk_fail_memory(error);
    }
    return fk_outputs_finish(&outputs, ok) ? first : NULL;
}

bool editing_save(editing *e, fk_error *error) {
    editing_commit(e);
    fk_outputs outputs = fk_outputs_start(NULL, error);
    outputs.force = true;
    bool ok = true;
    for (const flick_file *file = e->files.items; ok && file < FK_END(e->files); file++) {
        if (!needs_saving(e, file))
            continue;
        ok = !would_lose_text(e, file) ||
             fk_fail(error, FK_ERROR_FILE, "%s: another program has changed it", file->path);
        if (!ok)
            e->state.conflict = file->path;
        ok = ok && add_output(&outputs, file->path, &file->text);
    }
    if (!fk_outputs_finish(&outputs, ok))
        return false;
    editing_remove_rescued(e);
    if (!e->is_art_stale)
        e->state.problem = (fk_error){0};
    for (flick_file *file = e->files.items; file < FK_END(e->files); file++)
        note_on_disk(file, text_copy(file->text.bytes, file->text.size));
    e->state.conflict = NULL;
    editing_refresh(e);
    return true;
}

void editing_tell_warnings(const editing *e) {
    for (int i = 0; e->options.on_warning && i < e->state.warning_count; i++)
        e->options.on_warning(e->options.user, e->state.warnings[i]);
}

/* Gives the edition each text that another program has written, unless that would lose edits. */
static bool take_foreign_texts(editing *e, edition *made, bool drops_edits, fk_error *error) {
    e->state.conflict = NULL;
    for (int i = 0; i < e->files.count; i++) {
        flick_file *file = &e->files.items[i];
        fk_buffer theirs;
        if (!read_foreign(e, file, &theirs))
            continue;
        if (texts_equal(&theirs, &file->text)) {
            note_on_disk(file, theirs);
        } else if (is_edited(file) && !drops_edits) {
            e->state.conflict = file->path;
            fk_buffer_free(&theirs);
        } else if (!edition_set_text(made, i, theirs, error)) {
            return false;
        }
    }
    return true;
}

/* Text that does not load is left on the disk, and the last good text stays. */
static fk_reload load_changes(editing *e, bool has_new_art, bool drops_edits, fk_error *error) {
    art_store *art =
        has_new_art ? art_store_create(e->state.path, &e->options, &e->art_watch, error) : e->art;
    edition *made = art ? edition_create(e, art, error) : NULL;
    if (has_new_art)
        art_store_release(art);
    bool ok = made && take_foreign_texts(e, made, drops_edits, error);
    if (!ok || !(has_new_art || made->texts.count) || !(ok = edition_run(made, error))) {
        edition_free(made);
        editing_refresh(e);
        return ok ? FK_RELOAD_NONE : FK_RELOAD_FAILED;
    }
    for (const new_text *taken = made->texts.items; taken < FK_END(made->texts); taken++)
        note_on_disk(&e->files.items[taken->file], text_copy(taken->text.bytes, taken->text.size));
    made->label = "Change on the disk";
    if (!editing_adopt(e, made, error))
        return FK_RELOAD_FAILED;
    art->users++;
    art_store_release(e->art);
    e->art = art;
    editing_tell_warnings(e);
    return FK_RELOAD_DONE;
}

/* The text of a file that has been deleted is now only here, so it counts as unsaved work. */
static bool check_none_gone(editing *e, fk_error *error) {
    bool ok = true;
    for (int i = 0; i < e->files.count; i++)
        e->files.items[i].is_gone = false;
    for (int i = 0; i < e->current->readings.count; i++) {
        flick_file *file = &e->files.items[e->current->readings.items[i].file];
        file->is_gone = file->exists && fk_disk_look(file->path, NULL) == FK_ENTRY_MISSING;
        if (file->is_gone)
            ok =
                fk_fail(error, FK_ERROR_FILE,
                        "%s: it has been deleted or moved; saving will write it again", file->path);
    }
    editing_refresh(e);
    return ok;
}

/* The end of a problem counts as a load, even if the text is again just what it was. */
static fk_reload reload(editing *e, bool drops_edits, fk_error *error) {
    fk_error problem = {0};
    fk_reload result = load_changes(e, e->is_art_stale, drops_edits, &problem);
    e->is_art_stale &= result != FK_RELOAD_DONE;
    if (!check_none_gone(e, &problem))
        result = FK_RELOAD_FAILED;
    else if (result == FK_RELOAD_NONE && e->state.problem.status != FK_OK && !e->state.conflict)
        result = FK_RELOAD_DONE;
    e->state.problem = result == FK_RELOAD_FAILED ? problem : (fk_error){0};
    if (result == FK_RELOAD_FAILED && error)
        *error = problem;
    return result;
}

void editing_load_again(editing *e) {
    e->is_art_stale = true;
    reload(e, false, NULL);
}

fk_reload editing_update(editing *e, fk_error *error) {
    while (e->retired) {
        edition *old = e->retired;
        e->retired = old->older;
        edition_free(old);
    }
    if (e->preview)
        return FK_RELOAD_NONE;
    int64_t now = fk_disk_time();
    bool has_new_text = fk_watch_poll(&e->text_watch, now);
    bool has_new_art = fk_watch_poll(&e->art_watch, now);
    if (!has_new_text && !has_new_art)
        return FK_RELOAD_NONE;
    for (int i = 0; i < e->files.count; i++)
        e->files.items[i].includers = NULL;
    e->is_art_stale |= has_new_art;
    return reload(e, false, error);
}

bool editing_resolve(editing *e, bool keep_edits, fk_error *error) {
    editing_commit(e);
    if (!keep_edits) {
        const char *conflict = e->state.conflict;
        bool ok = load_changes(e, false, true, error) != FK_RELOAD_FAILED;
        e->state.conflict = ok ? NULL : conflict;
        return ok;
    }
    for (flick_file *file = e->files.items; file < FK_END(e->files); file++) {
        fk_buffer theirs;
        if (needs_saving(e, file) && read_foreign(e, file, &theirs))
            note_on_disk(file, theirs);
    }
    e->state.conflict = NULL;
    editing_refresh(e);
    return true;
}
