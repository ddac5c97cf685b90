/* fk_draft_flick: from a sheet or a folder to the text of a .flick. */
#include "import/draft/draft.h"

#include "book/book.h"
#include "flick/flick.h"
#include "system/disk.h"
#include "system/path.h"

#include <string.h>

bool fk_draft_doubt(fk_draft *draft, fk_entry *entry, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *doubt = fk_arena_print_list(draft->arena, format, arguments);
    va_end(arguments);
    if (!doubt)
        return false;
    fk_warn(&draft->context->options, FK_WARNING_GUESS, "%s: %s", entry->path, doubt);
    entry->note = entry->note ? entry->note : doubt;
    return true;
}

fk_grid fk_entry_grid(const fk_entry *entry, int *columns, int *rows) {
    const fk_image *image = entry->image;
    if (entry->options.grid.cell_width &&
        fk_grid_fit(entry->options.grid, image->width, image->height, columns, rows, NULL))
        return entry->options.grid;
    *columns = *rows = 1;
    return (fk_grid){image->width, image->height, 0, 0};
}

bool fk_draft_same_folder(const char *a, const char *b) {
    size_t length = (size_t)(fk_path_base(a) - a);
    return (size_t)(fk_path_base(b) - b) == length && memcmp(a, b, length) == 0;
}

typedef struct job {
    const char *path;
    const char *title, *from_flick;
    const fk_load_options *options;
    fk_buffer text;
} job;

/* A .flick can name only what it can spell, and takes a backslash for a slash. */
static bool can_be_named(const char *file) {
    size_t length = strlen(file);
    return fk_text_valid_length(file, length) == length && !strpbrk(file, "\n\r\\");
}

static bool start_entry(fk_draft *draft, fk_entry *entry, const fk_asset *asset) {
    const char *extension = fk_path_extension(asset->path);
    *entry = (fk_entry){.role = FK_ROLE_NONE,
                        .path = asset->path,
                        .file = fk_arena_print(draft->arena, "%s%s", asset->name, extension),
                        .stem = asset->name,
                        .document = asset->document,
                        .options = draft->stated};
    entry->options.grid = (fk_grid){0};
    entry->options.prefix = NULL;
    if (!entry->file)
        return false;
    if (!can_be_named(entry->file))
        return fk_draft_doubt(
            draft, entry,
            "it is left out, because its name cannot be written in a .flick; rename it");
    if (fk_path_has_extension(entry->file, "flick"))
        return fk_draft_doubt(
            draft, entry, "it is a .flick already, so it is left out with the files that it reads");
    if (!entry->document) {
        if (!(entry->document = fk_read_image(draft->loader, entry->path)))
            return false;
        entry->image = entry->document->frames.items[0]->image;
    }
    if (fk_format_of_path(entry->file) != &fk_format_aseprite)
        entry->options.layer_count = 0;
    bool is_still = entry->image && entry->document->frames.count == 1;
    entry->role = is_still ? FK_ROLE_IMAGE : FK_ROLE_ANIMATION;
    return true;
}

/* An image that another file shows has an entry only if that file is a tile set. */
static bool mark_tile_sets(fk_draft *draft) {
    fk_names shown = {0};
    for (const fk_entry *entry = draft->entries; entry < draft->end; entry++) {
        bool names_images = entry->role == FK_ROLE_ANIMATION && !entry->image;
        for (int i = 0; names_images && i < entry->document->frames.count; i++) {
            const char *name = entry->document->frames.items[i]->image->name;
            if (name && !fk_names_set(&shown, draft->arena, name, 0))
                return false;
        }
    }
    for (fk_entry *entry = draft->entries; entry < draft->end; entry++)
        entry->is_scenery = entry->image && fk_names_find(&shown, entry->image->name) != FK_NONE;
    return true;
}

/* The entries move, so no step after this one follows `members`. */
static void drop_unwritten(fk_draft *draft) {
    fk_entry *kept = draft->entries;
    for (const fk_entry *entry = draft->entries; entry < draft->end; entry++)
        if (entry->role != FK_ROLE_NONE)
            *kept++ = *entry;
    draft->end = kept;
}

static bool draft_folder(void *user, fk_loader *loader, const fk_asset *assets, int count) {
    job *call = user;
    fk_context *context = &loader->context;
    fk_draft draft = {
        loader, context, &context->arena, call->options->source, call->title, call->from_flick,
        NULL,   NULL};
    if (!(draft.entries = fk_arena_take(draft.arena, (size_t)count + 1, sizeof(fk_entry))))
        return false;
    draft.end = draft.entries + count;
    bool has_art = false;
    for (int i = 0; i < count; i++) {
        if (!start_entry(&draft, &draft.entries[i], &assets[i]))
            return false;
        has_art |= draft.entries[i].role != FK_ROLE_NONE;
    }
    if (!has_art)
        return fk_invalid(context, "the folder has no art that needs a .flick");
    if (!mark_tile_sets(&draft) || !fk_draft_find_numbered(&draft) || !fk_draft_grids(&draft))
        return false;
    drop_unwritten(&draft);
    if (!fk_draft_names(&draft))
        return false;
    fk_draft_pivots(&draft);
    return fk_draft_write(&draft, &call->text);
}

/* One spelling for a folder, which ends in a slash or is empty. The folder need not exist yet. */
static const char *locate(fk_loader *loader, const char *folder) {
    fk_arena *arena = &loader->context.arena;
    char *known = folder ? fk_arena_print(arena, "%s", folder) : NULL;
    if (!known)
        return NULL;
    const char *start = known, *rest = "";
    if (loader->on_disk) {
        for (size_t length = strlen(known);
             length && fk_disk_look(known, NULL) == FK_ENTRY_MISSING;) {
            known[length - 1] = 0;
            known[length = (size_t)(fk_path_base(known) - known)] = 0;
        }
        rest = folder + strlen(known);
        start = fk_file_identity(loader, *known ? known : ".");
    }
    const char *joined = start ? fk_arena_print(arena, "%s/%s", *start ? start : ".", rest) : NULL;
    const char *tidy = joined ? fk_path_tidy(arena, joined) : NULL;
    if (!tidy || strcmp(tidy, ".") == 0)
        return tidy ? "" : NULL;
    return *fk_path_base(tidy) ? fk_arena_print(arena, "%s/", tidy) : tidy;
}

static const char *way_between(fk_arena *arena, const char *from, const char *to) {
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    if (!shared && fk_path_is_absolute(to))
        return to; /* The path is on another drive. */
    const char *way = to + shared;
    for (const char *at = from + shared; way && (at = strchr(at, '/')); at++)
        way = fk_arena_print(arena, "../%s", way);
    return way;
}

typedef struct trial {
    fk_loader *loader;
    const char *home;
} trial;

/* The path is tidied, since the disk cannot go up from a folder that is not there yet. */
static const fk_document *read_source(void *user, const char *written,
                                      const fk_source_options *options) {
    const trial *from = user;
    fk_arena *arena = &from->loader->context.arena;
    const char *path = fk_path_beside(arena, from->home, written);
    fk_document *loose;
    if (!path || !(path = fk_path_tidy(arena, path)) ||
        !fk_read_loose(from->loader, path, false, &loose))
        return NULL;
    return loose ? loose : fk_read_file(from->loader, path, options);
}

/* The text will not load if, for example, a sheet's name has a line break. */
static bool try_text(fk_loader *loader, const job *call, const char *flick, const char *home) {
    fk_context *context = &loader->context;
    if (call->text.failed)
        return fk_fail_memory(&context->error);
    context->options.on_warning = NULL;
    context->options.on_warning_kind = NULL;
    context->options.confined = false; /* The files have been reached under that rule already. */
    context->at = (fk_location){flick, 0};
    fk_file file = {
        .path = flick, .bytes = call->text.bytes, .size = call->text.size, .context = context};
    const char *text = fk_file_text(&file);
    fk_document *document = text ? fk_document_create(context) : NULL;
    fk_statements statements = {0};
    return document && fk_flick_parse(context, text, &statements) &&
           fk_flick_evaluate(
               document, &statements,
               (fk_flick_files){.read_source = read_source, .user = &(trial){loader, home}});
}

static bool draft_text(fk_loader *loader, job *call, const char *flick) {
    fk_context *context = &loader->context;
    fk_arena *arena = &context->arena;
    fk_listing *listing;
    if (!fk_loader_begin_input(loader, call->path, true) ||
        !fk_folder_list(loader, call->path, &listing))
        return false;
    const char *art = locate(loader, listing ? call->path : fk_path_folder(arena, call->path));
    const char *home = locate(loader, fk_path_folder(arena, flick));
    const char *title = art ? fk_path_tidy(arena, art) : NULL;
    if (!title || !home || !(call->from_flick = way_between(arena, home, art)))
        return false;
    call->title = fk_path_base(title);
    const char *sheet =
        fk_arena_print(arena, "%s%s", call->from_flick, fk_path_file_name(call->path));
    fk_load_options reading = *call->options;
    reading.source = (fk_source_options){.whole = true};
    if (!sheet)
        return false;
    context->located =
        !(listing ? fk_use_sound_assets(call->path, flick, &reading, draft_folder, call,
                                        &context->error)
                  : fk_draft_sheet(call->path, sheet, call->options, &call->text, &context->error));
    return !context->located && try_text(loader, call, flick, home);
}

char *fk_draft_flick(const char *path, const char *flick, const fk_load_options *options,
                     fk_error *error) {
    if (!path || !*path || !flick || !*flick) {
        fk_fail(error, FK_ERROR_FILE, "no path was given");
        return NULL;
    }
    fk_load_options given = options ? *options : (fk_load_options){0};
    job call = {.path = path, .options = &given, .text = fk_buffer_start(&given.allocator)};
    fk_loader loader;
    fk_loader_start(&loader, options);
    loader.context.options.on_file = NULL; /* The loads inside this one report the files. */
    char *text = draft_text(&loader, &call, flick)
                     ? fk_allocate(&given.allocator, call.text.size + 1, 1, &loader.context.error)
                     : NULL;
    if (text)
        memcpy(text, call.text.bytes, call.text.size);
    fk_buffer_free(&call.text);
    fk_loader_finish(&loader, NULL, text ? NULL : error);
    return text;
}
