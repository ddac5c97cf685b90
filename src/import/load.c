/* From one input to a book. */
#include "import/loader.h"
#include "import/sheet/guess.h"
#include "system/path.h"

#include <string.h>

void fk_loader_start(fk_loader *loader, const fk_load_options *options) {
    *loader = (fk_loader){.on_disk = !options || !options->files.open};
    fk_context_start(&loader->context, options);
    loader->context.guess_cuts = fk_guess_cuts;
}

fk_book *fk_loader_finish(fk_loader *loader, fk_book *book, fk_error *error) {
    if (book)
        fk_give_hints(loader, book);
    if (!fk_context_leave(&loader->context, loader->context.at, book != NULL) && error)
        *error = loader->context.error;
    for (int i = 0; i < loader->open_files.count; i++)
        fk_file_close(&loader->open_files.items[i]);
    for (int i = 0; i < loader->books.count; i++)
        fk_book_free(loader->books.items[i]);
    fk_context_free(&loader->context);
    return book;
}

bool fk_loader_begin_input(fk_loader *loader, const char *path, bool may_be_folder) {
    fk_context *context = &loader->context;
    context->at = (fk_location){path, 0};
    context->pixels = context->spent = 0;
    loader->input++;
    loader->reported = (fk_names){0};
    loader->detours = 0;
    if (!context->options.confined)
        return true;
    fk_listing *listing = NULL;
    if (!(loader->root = fk_path_tidy(&context->arena, path)) ||
        (may_be_folder && !fk_folder_list(loader, path, &listing)))
        return false;
    const char *folder = listing ? path : fk_path_folder(&context->arena, path);
    return folder && (loader->root = fk_path_tidy(&context->arena, folder));
}

static bool changes_anything(const fk_source_options *options) {
    return options->grid.cell_width || options->grid.cell_height || options->grid.margin ||
           options->grid.spacing || options->keyed || options->tolerance || options->pivot_kind ||
           options->layer_count || (options->prefix && *options->prefix) || options->hold;
}

fk_document *fk_apply_options(const fk_document *read, const fk_source_options *options,
                              bool default_clips) {
    fk_document *document = read ? fk_document_create(read->context) : NULL;
    if (!document)
        return NULL;
    document->tick = read->tick;
    document->loose = read->loose;
    fk_source *source = fk_document_append(document, read, options);
    bool ok = source && (!default_clips || read->complete ||
                         fk_document_add_default_clips(document, source, read->plays));
    for (int i = 0; ok && i < read->parts.count; i++) {
        fk_document_part part = read->parts.items[i];
        ok = (part.document = fk_apply_options(part.document, options, false)) &&
             FK_PUSH(&read->context->arena, &document->parts, part);
    }
    return ok ? document : NULL;
}

static fk_document *apply_to_input(fk_loader *loader, const fk_document *read,
                                   const fk_source_options *options) {
    fk_document *document = fk_apply_options(read, options, true);
    bool may_be_strips =
        document && (read->plain || read->loose) && !fk_document_is_to_be_cut(read, options);
    return !may_be_strips || fk_note_uncut(loader, document, options) ? document : NULL;
}

static fk_document *read_input_file(const fk_file *file) {
    const fk_format *format = fk_format_of(file);
    if (format == &fk_format_fkb && !changes_anything(file->options))
        return fk_read_open_file(file);
    if (format != &fk_format_flick)
        return apply_to_input(file->loader, fk_read_open_file(file), file->options);
    if (changes_anything(file->options))
        fk_context_warn(file->context, FK_WARNING_MISTAKE,
                        "a .flick gives the options of its own sources, so options such as --cell "
                        "are ignored; write them on its `source` lines");
    return fk_read_flick(file);
}

static bool keep_open(fk_file *file) {
    file->stays_open = FK_PUSH(&file->context->arena, &file->loader->open_files, *file);
    if (!file->stays_open)
        fk_file_close(file);
    return file->stays_open;
}

/* Reads a folder or a pattern into `*loose`. Anything else is opened as `*file`. */
static bool open_input(fk_loader *loader, const char *path, fk_document **loose, fk_file *file) {
    *loose = NULL;
    if (!fk_loader_begin_input(loader, path, true))
        return false;
    if (!loader->on_disk || strcmp(path, "-") != 0)
        return fk_read_loose(loader, path, true, loose) &&
               (*loose || fk_file_open(loader, path, file));
    loader->context.at.path = "standard input";
    return fk_file_open_standard_input(loader, file) && keep_open(file);
}

fk_document *fk_read_input(fk_loader *loader, const char *path, const fk_source_options *options) {
    fk_document *document;
    fk_file file;
    if (!open_input(loader, path, &document, &file))
        return NULL;
    if (document)
        return apply_to_input(loader, document, options);
    file.options = options;
    document = read_input_file(&file);
    if (!file.stays_open)
        fk_file_close(&file);
    return document;
}

static fk_book *build(fk_document *document) {
    return document && fk_document_settle_late_clips(document) ? fk_document_build(document) : NULL;
}

static fk_book *load_file(fk_file file) {
    file.options = &file.context->options.source;
    if (fk_format_of(&file) == &fk_format_fkb && file.size && !changes_anything(file.options))
        return fk_read_fkb_whole(&file);
    return build(read_input_file(&file));
}

fk_book *fk_load(const char *path, const fk_load_options *options, fk_error *error) {
    if (!path || !*path) {
        fk_fail(error, FK_ERROR_FILE, "no path was given");
        return NULL;
    }
    fk_loader loader;
    fk_loader_start(&loader, options);
    fk_document *loose;
    fk_file file;
    fk_book *book = NULL;
    bool opened = open_input(&loader, path, &loose, &file);
    if (opened && loose)
        book = build(apply_to_input(&loader, loose, &loader.context.options.source));
    else if (opened && (file.stays_open || keep_open(&file)))
        book = load_file(file);
    return fk_loader_finish(&loader, book, error);
}

fk_book *fk_load_memory(const void *bytes, size_t size, const char *name,
                        const fk_load_options *options, fk_error *error) {
    fk_loader loader;
    fk_loader_start(&loader, options);
    loader.on_disk = false;
    fk_file file = {.path = name ? name : "memory",
                    .bytes = bytes ? bytes : "",
                    .size = bytes ? size : 0,
                    .loader = &loader,
                    .context = &loader.context,
                    .stays_open = true};
    fk_book *book = fk_loader_begin_input(&loader, file.path, false) ? load_file(file) : NULL;
    return fk_loader_finish(&loader, book, error);
}
