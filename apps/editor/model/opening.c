/* Finds the .flick for whatever was opened, or drafts one. */
#include "editor/model/model.h"

#include "flick/write.h"
#include "system/disk.h"
#include "system/output.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

void editing_close(editing *e) {
    if (!e)
        return;
    editing_remove_rescued(e);
    edition_free(e->preview);
    edition_free(e->current);
    for (edition *old = e->retired, *older; old; old = older) {
        older = old->older;
        edition_free(old);
    }
    art_store_release(e->art);
    for (flick_file *file = e->files.items; file < FK_END(e->files); file++) {
        fk_buffer_free(&file->text);
        fk_buffer_free(&file->seen);
    }
    fk_watch_free(&e->text_watch);
    fk_watch_free(&e->art_watch);
    fk_arena_free(&e->arena);
    fk_release(NULL, e);
}

static bool is_folder(const char *path) {
    return fk_disk_look(path, NULL) == FK_ENTRY_FOLDER;
}

static bool is_flick(editing *e, const char *path) {
    if (fk_disk_look(path, NULL) != FK_ENTRY_FILE || fk_format_of_path(path))
        return fk_path_has_extension(path, "flick") && !is_folder(path);
    fk_old_file read = fk_old_file_read(&e->arena, path);
    fk_file file = {.path = path, .bytes = (const uint8_t *)read.bytes, .size = read.size};
    return read.bytes && fk_format_flick.recognise(&file);
}

typedef struct part_search {
    editing *e;
    const char *name, *path;
} part_search;

static bool find_asset(void *user, fk_loader *loader, const fk_asset *assets, int count) {
    (void)loader;
    part_search *search = user;
    for (int i = 0; i < count && !search->path; i++)
        if (strcmp(assets[i].name, search->name) == 0)
            search->path = fk_arena_print(&search->e->arena, "%s", assets[i].path);
    return true;
}

/* A part of a folder is one of its files, or a folder of loose images. */
static const char *find_part(editing *e, const char *folder, const char *part, fk_error *error) {
    const char *inner =
        fk_arena_print(&e->arena, "%s%s%s", folder, *fk_path_file_name(folder) ? "/" : "", part);
    const char *flick = inner ? fk_arena_print(&e->arena, "%s.flick", inner) : NULL;
    if (!flick || fk_disk_look(flick, NULL) == FK_ENTRY_FILE)
        return flick;
    part_search search = {e, part, NULL};
    fk_load_options options = e->options;
    options.on_warning = NULL;
    if (!fk_use_assets(folder, flick, &options, find_asset, &search, error))
        return NULL;
    if (!search.path && !is_folder(inner))
        fk_fail(error, FK_ERROR_INVALID, "%s: there is no part named '%s'", folder, part);
    return search.path ? search.path : is_folder(inner) ? inner : NULL;
}

/* "hero.png" and "hero%d.png" give "hero", and the folder "hero" gives "hero/hero". */
static const char *flick_stem(fk_arena *arena, const char *art) {
    if (is_folder(art)) {
        const char *real = fk_disk_resolve(arena, art);
        const char *name = real && *fk_path_file_name(real) ? fk_path_file_name(real) : "art";
        return fk_arena_print(arena, "%s%s%s", art, *fk_path_file_name(art) ? "/" : "", name);
    }
    const char *name = fk_path_file_name(art), *end = strrchr(name, '.');
    fk_numbering numbering;
    if (fk_disk_look(art, NULL) == FK_ENTRY_MISSING && fk_path_numbering(art, &numbering))
        for (end = numbering.start; end > name && strchr(" _-.", end[-1]);)
            end--;
    end = end ? end : name + strlen(name);
    return fk_arena_print(arena, "%.*s%s", (int)(end - art), art, end > name ? "" : "art");
}

/* A file that cannot be read counts, so that opening it says what is wrong. */
static bool is_for_art(const char *flick, const char *art) {
    fk_context context;
    fk_context_start(&context, NULL);
    fk_old_file read = fk_old_file_read(&context.arena, flick);
    fk_file file = {.path = flick,
                    .bytes = (const uint8_t *)read.bytes,
                    .size = read.size,
                    .context = &context};
    const char *text = read.bytes ? fk_file_text(&file) : NULL;
    const char *wanted = fk_path_tidy(&context.arena, art);
    fk_statements statements = {0};
    bool found = is_folder(art) || !text || !wanted || !fk_flick_parse(&context, text, &statements);
    for (const fk_statement *s = statements.items; !found && s < FK_END(statements); s++) {
        bool is_source = s->kind == FK_STATEMENT_SOURCE && s->words.count > 1;
        const char *path =
            is_source ? fk_path_beside(&context.arena, flick, s->words.all[1].text) : NULL;
        found = path && (path = fk_path_tidy(&context.arena, path)) && strcmp(path, wanted) == 0;
    }
    fk_context_free(&context);
    return found;
}

/* A .flick of the usual name that is for other art is left alone, and the next name is tried. */
static const char *choose_flick(editing *e, const char *art) {
    const char *stem = flick_stem(&e->arena, art);
    const char *flick = stem ? fk_arena_print(&e->arena, "%s.flick", stem) : NULL;
    for (int n = 2;
         flick && fk_disk_look(flick, NULL) != FK_ENTRY_MISSING && !is_for_art(flick, art); n++)
        flick = fk_arena_print(&e->arena, "%s-%d.flick", stem, n);
    return flick;
}

static void hear_doubt(void *user, const char *message) {
    editing *e = user;
    const char *copy = fk_arena_print(&e->arena, "%s", message);
    if (copy)
        (void)FK_PUSH(&e->arena, &e->draft_warnings, copy);
}

/* A GIF or a pattern gets a clip of all its frames when it is opened by itself, but not as a
 * source. */
static void put_whole_clip(fk_buffer *out, const fk_book *book) {
    const fk_clip *clip = fk_clip_get(book, 0);
    if (!clip || clip->step_count % fk_drawing_count(book))
        return;
    for (int i = 0; i < clip->step_count; i++)
        if (fk_step_get(book, 0, i)->drawing != i % fk_drawing_count(book))
            return;
    int passes = clip->loop_from == FK_NONE ? clip->step_count / fk_drawing_count(book) : 0;
    fk_buffer_print(out, "\nclip ");
    fk_flick_put_word(out, clip->name);
    if (passes > 1)
        fk_buffer_print(out, "  passes %d", passes);
    fk_buffer_print(out, "%s\n", passes == 1 ? "  once" : "");
}

/* A file that has frames of its own needs only a `source` line. */
static bool draft_source(editing *e, const char *art, const fk_book *book, fk_error *error) {
    fk_source_options source = e->options.source;
    if (source.guess && !source.grid.cell_width)
        source.grid = fk_page_get(book, 0)->grid;
    fk_buffer text = fk_buffer_start(NULL);
    fk_flick_put_source(&text, fk_path_file_name(art), &source);
    if (source.hold && !text.failed) {
        text.bytes[text.size - 1] = ' ';
        fk_flick_put_hold(&text, source.hold, source.in_ticks);
        fk_buffer_print(&text, "\n");
    }
    if (fk_clip_count(book) == 1 || fk_disk_look(art, NULL) == FK_ENTRY_MISSING)
        put_whole_clip(&text, book);
    fk_buffer_append(&text, "", 1);
    bool ok = (!text.failed || fk_fail_memory(error)) &&
              editing_add_draft(e, e->state.path, (const char *)text.bytes, error);
    fk_buffer_free(&text);
    return ok;
}

static bool draft(editing *e, const char *art, fk_error *error) {
    fk_load_options options = e->options;
    options.on_warning = NULL;
    if (!is_folder(art)) {
        fk_book *book = fk_load(art, &options, error);
        const fk_format *format = fk_format_of_path(art);
        bool is_sheet = book && fk_page_count(book) == 1 &&
                        (!format || format == &fk_format_image) &&
                        fk_disk_look(art, NULL) == FK_ENTRY_FILE;
        bool ok = book && (is_sheet || draft_source(e, art, book, error));
        fk_book_free(book);
        if (!is_sheet)
            return ok;
        e->sheet = art;
    }
    options.on_warning = hear_doubt;
    options.user = e;
    char *text = fk_draft_flick(art, e->state.path, &options, error);
    bool ok = text && editing_add_draft(e, e->state.path, text, error);
    free(text);
    return ok;
}

static bool read_first_file(editing *e, const char *path, const char *part, fk_error *error) {
    if (strcmp(path, "-") == 0)
        return fk_fail(error, FK_ERROR_FILE, "a .flick must name its art, so give a file, not -");
    path = part && is_folder(path) ? find_part(e, path, part, error)
                                   : fk_arena_print(&e->arena, "%s", path);
    if (!path || !(e->state.path = is_flick(e, path) ? path : choose_flick(e, path)))
        return false;
    if (e->state.path != path && fk_disk_look(e->state.path, NULL) == FK_ENTRY_MISSING)
        return draft(e, path, error);
    return editing_find_file(e, e->state.path, error) != FK_NONE ||
           fk_fail(error, error->status, "%s: %s", e->state.path, error->message);
}

/* The copy is of the text alone, so the user can compare it with the file, or rename it. */
static const char *mention_rescued(editing *e) {
    for (const flick_file *file = e->files.items; file < FK_END(e->files); file++) {
        const char *path = fk_arena_print(&e->arena, "%s.unsaved", file->path);
        if (path && fk_disk_look(path, NULL) == FK_ENTRY_FILE)
            return fk_arena_print(
                &e->arena,
                "%s has edits from a window that was stopped. To use them, rename "
                "it to %s. Otherwise, delete it.",
                fk_path_file_name(path), fk_path_file_name(file->path));
    }
    return NULL;
}

static bool run_first(editing *e, fk_error *error) {
    e->art = art_store_create(e->state.path, &e->options, &e->art_watch, error);
    e->current = e->art ? edition_create(e, e->art, error) : NULL;
    if (!e->current || !edition_run(e->current, error))
        return false;
    const fk_script *script = &e->current->script;
    for (int i = 0; i < script->sources.count; i++)
        if (!FK_PUSH(&e->arena, &e->drafted_grids, script->sources.items[i]->options.grid))
            return false;
    e->current->notice = mention_rescued(e);
    editing_refresh(e);
    editing_tell_warnings(e);
    return true;
}

editing *editing_open(const char *path, const char *part, const fk_load_options *options,
                      fk_error *error) {
    editing *e = fk_allocate(NULL, 1, sizeof *e, error);
    if (!e)
        return NULL;
    if (options)
        e->options = (fk_load_options){.source = options->source,
                                       .limits = options->limits,
                                       .confined = options->confined,
                                       .excludes = options->excludes,
                                       .exclude_count = options->exclude_count,
                                       .on_warning = options->on_warning,
                                       .user = options->user};
    e->arena = fk_arena_start(NULL, NULL);
    e->text_watch = fk_watch_start(NULL);
    e->art_watch = fk_watch_start(NULL);
    fk_error failure = {FK_ERROR_MEMORY, "out of memory"};
    if (read_first_file(e, path, part, &failure) && run_first(e, &failure))
        return e;
    editing_close(e);
    if (error)
        *error = failure;
    return NULL;
}
