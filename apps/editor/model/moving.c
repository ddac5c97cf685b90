/* Saving under another name. The paths in the text change so that they lead to the same files, and
 * so do those in the history, so that Undo goes on working. */
#include "editor/model/model.h"

#include "flick/edit/plan.h"
#include "system/disk.h"
#include "system/path.h"

#include <errno.h>
#include <string.h>

/* A file that stays where it is has no `path`. */
typedef struct destination {
    const char *path;
    const char *from, *to; /* These are absolute, with the links in their folders followed. */
    fk_buffer text;
} destination;

typedef struct move {
    editing *e;
    fk_context context;
    destination *files;
    const destination *rewritten; /* It is the one whose paths are being changed. */
    history_step *history;
} move;

static const char *in_real_folder(fk_arena *arena, const char *path) {
    const char *name = fk_path_file_name(path);
    const char *folder = fk_arena_print(arena, "%.*s.", (int)(name - path), path);
    const char *real = folder ? fk_disk_resolve(arena, folder) : NULL;
    return real ? fk_arena_print(arena, "%s/%s", strcmp(real, "/") == 0 ? "" : real, name) : NULL;
}

/* Both are absolute. If they share only the root, or not even a drive, the target stays so. */
static const char *path_from(fk_arena *arena, const char *file, const char *target) {
    size_t shared = 0;
    for (size_t i = 0; file[i] && file[i] == target[i]; i++)
        shared = file[i] == '/' ? i + 1 : shared;
    const char *path = target + shared;
    if (shared <= 1)
        return target;
    for (const char *at = file + shared; path && (at = strchr(at, '/')); at++)
        path = fk_arena_print(arena, "../%s", path);
    return path && !*path ? "." : path;
}

static const char *change_path(void *user, const char *written) {
    move *m = user;
    fk_arena *arena = &m->context.arena;
    const destination *own = m->rewritten;
    const char *target = fk_path_beside(arena, own->from, written);
    int known = target ? editing_known_file(m->e, target) : FK_NONE;
    if (known != FK_NONE && m->files[known].path)
        return path_from(arena, own->to, m->files[known].to);
    size_t folder = (size_t)(fk_path_file_name(own->from) - own->from);
    bool stays = strncmp(own->from, own->to, folder) == 0 && !strchr(own->to + folder, '/');
    if (stays || fk_path_is_absolute(written))
        return written;
    bool is_folder = target && fk_disk_look(target, NULL) == FK_ENTRY_FOLDER;
    target = target ? fk_path_tidy(arena, target) : NULL;
    target = target && is_folder ? fk_arena_print(arena, "%s/", target) : target;
    return target ? path_from(arena, own->to, target) : NULL;
}

/* Replaces the text of a destination with what `text` must become there. */
static bool rewrite(move *m, destination *file, const fk_buffer *text) {
    fk_buffer_free(&file->text);
    file->text = fk_buffer_start(NULL);
    if (!text->size)
        return true;
    fk_context scratch;
    fk_context_start(&scratch, &(fk_load_options){.limits = m->e->options.limits});
    scratch.at = (fk_location){file->path, 0};
    m->rewritten = file;
    const char *lines = fk_file_text(&(fk_file){
        .path = file->path, .bytes = text->bytes, .size = text->size, .context = &scratch});
    fk_statements statements = {0};
    fk_plan plan = {.arena = &scratch.arena};
    bool ok = lines && fk_flick_parse(&scratch, lines, &statements) &&
              fk_plan_paths(&plan, &statements, change_path, m);
    if (ok)
        fk_plan_rewrite(&plan, file->path, (const char *)text->bytes, text->size, &file->text);
    else if (scratch.error.status != FK_OK)
        m->context.error = scratch.error;
    fk_context_free(&scratch);
    return ok && !file->text.failed;
}

static text_splice *splice_of(const history_step *step, int file) {
    for (text_splice *splice = step->splices.items; splice < FK_END(step->splices); splice++)
        if (splice->file == file)
            return splice;
    return NULL;
}

static bool apply_in_place(const text_splice *splice, int side, fk_buffer *text) {
    fk_buffer next = splice_apply(splice, side, text);
    fk_buffer_free(text);
    *text = next;
    return !next.failed;
}

/* Goes back to the file's first text, and then forwards through every step that changed it. */
static bool rewrite_history(move *m, int number) {
    editing *e = m->e;
    destination *file = &m->files[number];
    fk_buffer text = text_copy(e->files.items[number].text.bytes, e->files.items[number].text.size);
    bool ok = !text.failed;
    for (int i = e->done - 1; ok && i >= 0; i--) {
        const text_splice *splice = splice_of(&m->history[i], number);
        ok = !splice || apply_in_place(splice, 0, &text);
    }
    ok = ok && rewrite(m, file, &text);
    for (int i = 0; ok && i < e->history.count; i++) {
        text_splice *splice = splice_of(&m->history[i], number);
        if (!splice)
            continue;
        fk_buffer before = text_copy(file->text.bytes, file->text.size);
        ok = !before.failed && apply_in_place(splice, 1, &text) && rewrite(m, file, &text) &&
             splice_between(&e->arena, number, &before, &file->text, splice);
        fk_buffer_free(&before);
    }
    fk_buffer_free(&text);
    return ok;
}

static bool copy_history(move *m) {
    editing *e = m->e;
    m->history = fk_arena_take(&m->context.arena, (size_t)e->history.count + 1, sizeof *m->history);
    for (int i = 0; m->history && i < e->history.count; i++) {
        history_step *step = &m->history[i];
        *step = e->history.items[i];
        step->splices.items = fk_arena_copy(&e->arena, step->splices.items,
                                            (size_t)step->splices.count, sizeof(text_splice));
        if (!step->splices.items)
            return false;
    }
    return m->history != NULL;
}

/* The old folder may have been deleted, and then its path is all that is left of it. */
static bool send_to(move *m, int number, const char *path) {
    fk_arena *arena = &m->context.arena;
    const flick_file *old = &m->e->files.items[number];
    destination *file = &m->files[number];
    file->from = in_real_folder(arena, old->path);
    file->from = file->from ? file->from : old->identity;
    if (!path || !(file->path = fk_arena_print(&m->e->arena, "%s", path)))
        return false;
    return (file->to = in_real_folder(&m->e->arena, path)) ||
           fk_fail(arena->error, FK_ERROR_FILE, "%s: cannot be written: %s", path, strerror(errno));
}

/* An included file goes beside the first one, and its name starts with that one's. */
static bool send_along(move *m, int number) {
    fk_arena *arena = &m->context.arena;
    if (number == FK_NONE || m->files[number].path)
        return true;
    const char *first = fk_path_stem(arena, m->files[0].path);
    const char *own = fk_path_stem(arena, fk_path_file_name(m->e->files.items[number].path));
    const char *stem = first && own ? fk_arena_print(arena, "%s-%s", first, own) : NULL;
    return stem && send_to(m, number, unused_path(arena, stem, ".flick"));
}

/* A file is copied if it has work in it, or if it includes one that is copied. */
static bool choose_files(move *m, const char *path) {
    const editing *e = m->e;
    const fk_script *script = &e->current->script;
    m->files = fk_arena_take(&m->context.arena, (size_t)e->files.count, sizeof *m->files);
    bool ok = m->files && send_to(m, 0, path);
    for (int i = 1; ok && i < e->files.count; i++)
        ok = !file_has_work(&e->files.items[i]) || send_along(m, i);
    for (int i = script->inclusions.count - 1; ok && i >= 0; i--) {
        fk_inclusion inclusion = script->inclusions.items[i];
        int included = editing_known_file(e, inclusion.path);
        if (included != FK_NONE && m->files[included].path)
            ok = send_along(m, editing_known_file(e, inclusion.line.path));
    }
    return ok;
}

static bool write_files(move *m) {
    editing *e = m->e;
    fk_outputs outputs = fk_outputs_start(NULL, &m->context.error);
    outputs.force = true;
    bool ok = true;
    for (int i = 0; ok && i < e->files.count; i++) {
        destination *file = &m->files[i];
        ok = !file->path || (rewrite_history(m, i) && rewrite(m, file, &e->files.items[i].text) &&
                             fk_watch_add(&e->text_watch, file->path) &&
                             add_output(&outputs, file->path, &file->text));
    }
    return fk_outputs_finish(&outputs, ok);
}

static void take_new_places(move *m) {
    editing *e = m->e;
    editing_remove_rescued(e);
    for (int i = 0; i < e->history.count; i++)
        e->history.items[i] = m->history[i];
    for (int i = 0; i < e->files.count; i++) {
        flick_file *file = &e->files.items[i];
        destination *moved = &m->files[i];
        if (!moved->path)
            continue;
        const char *identity = fk_disk_resolve(&e->arena, moved->path);
        fk_buffer_free(&file->text);
        fk_buffer_free(&file->seen);
        *file = (flick_file){.path = moved->path,
                             .identity = identity ? identity : moved->to,
                             .text = text_copy(moved->text.bytes, moved->text.size),
                             .seen = text_copy(moved->text.bytes, moved->text.size),
                             .exists = true};
    }
    e->state.path = e->files.items[0].path;
}

bool editing_save_as(editing *e, const char *path, fk_error *error) {
    editing_commit(e);
    int known = editing_known_file(e, path);
    if (known == 0)
        return editing_save(e, error);
    if (known != FK_NONE)
        return fk_fail(error, FK_ERROR_FILE, "%s: %s includes it, so choose another name", path,
                       fk_path_file_name(e->state.path));
    move m = {.e = e};
    fk_context_start(&m.context, NULL);
    bool ok = choose_files(&m, path) && copy_history(&m) && write_files(&m);
    if (ok)
        take_new_places(&m);
    else if (m.context.error.status == FK_OK)
        fk_fail_memory(error);
    else if (error)
        *error = m.context.error;
    for (int i = 0; m.files && i < e->files.count; i++)
        fk_buffer_free(&m.files[i].text);
    fk_context_free(&m.context);
    if (ok)
        editing_load_again(e);
    return ok;
}
