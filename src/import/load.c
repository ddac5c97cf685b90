/* The two ways into a load. */
#include "document/draft.h"
#include "flick/flick.h"
#include "import/files.h"
#include "import/read.h"
#include "system/path.h"

#include <string.h>

static bool changes_anything(const fk_source_options *options) {
    return options->grid.cell_width || options->grid.cell_height || options->grid.margin ||
           options->grid.spacing || options->keyed || options->tolerance || options->pivot_kind ||
           options->layer_count || (options->prefix && *options->prefix) || options->hold;
}

static fk_book *book_of_source(fk_loader *loader, const fk_source *source) {
    const fk_source_options *options = &loader->options.source;
    if (source->book && !changes_anything(options))
        return loader->books.items[--loader->books.count];
    if (source->book)
        fk_builder_tick(loader->builder, fk_book_tick(source->book));
    fk_draft draft = {.loader = loader};
    fk_stock *stock = fk_draft_add_source(&draft, source, options);
    return stock && (source->book || fk_draft_add_defaults(&draft, stock)) ? fk_draft_build(&draft)
                                                                           : NULL;
}

static fk_book *book_of_file(fk_loader *loader, const fk_file *file) {
    loader->input = file;
    if (fk_format_of(file) == &fk_format_flick) {
        if (changes_anything(&loader->options.source))
            fk_loader_warn(loader,
                           "a .flick states its own sources' options, so others are ignored");
        return fk_flick_read(loader, file);
    }
    const fk_source *source = fk_read_bytes(loader, file, &loader->options.source);
    loader->line = source ? 0 : loader->line;
    return source ? book_of_source(loader, source) : NULL;
}

static fk_book *book_at_path(fk_loader *loader, const char *path) {
    bool piped = loader->on_disk && strcmp(path, "-") == 0;
    fk_source *loose = NULL;
    if (piped)
        loader->path = "standard input";
    else if (!fk_read_loose(loader, path, &loose))
        return NULL;
    if (loose)
        return book_of_source(loader, loose);
    fk_file file;
    if (!(piped ? fk_file_open_standard_input(loader, &file) : fk_file_open(loader, path, &file)))
        return NULL;
    fk_book *book = book_of_file(loader, &file);
    fk_file_close(loader, &file);
    return book;
}

/* The input's own folder: itself, if it is one. */
static bool find_root(fk_loader *loader, const char *path, bool may_be_folder) {
    if (!loader->options.confined)
        return true;
    fk_listing names;
    bool is_folder = false;
    if (!(loader->root = fk_path_tidy(&loader->arena, path)) ||
        (may_be_folder && !fk_folder_list(loader, path, &names, &is_folder)))
        return false;
    const char *folder = is_folder ? path : fk_path_folder(&loader->arena, path);
    return folder && (loader->root = fk_path_tidy(&loader->arena, folder));
}

static bool measure_input(fk_loader *loader, const fk_file *input) {
    const fk_source_options *options = &loader->options.source;
    if (input->bytes && fk_format_of(input) == &fk_format_flick)
        return fk_flick_measure(loader, input);
    fk_source *loose = NULL;
    if (!input->bytes && !fk_read_loose(loader, input->path, &loose))
        return false;
    const fk_source *source = input->bytes ? fk_read_bytes(loader, input, options) : loose;
    return source && fk_stock_measure(loader, source, options);
}

static bool measure_load(fk_loader *loader, const void *input) {
    const fk_file *file = input;
    if (file->bytes && fk_format_of(file) == &fk_format_fkb)
        return true; /* it counts its own pages first */
    fk_location outside = fk_loader_enter(loader, file->path);
    return fk_loader_leave(loader, outside, measure_input(loader, file));
}

/* With no bytes, `file` only says where to look. */
static fk_book *load(fk_file file, const fk_load_options *options, fk_error *error) {
    fk_loader loader;
    fk_book *book = NULL;
    bool started = fk_loader_start(&loader, options);
    loader.on_disk = !file.bytes && !loader.options.files.open;
    loader.input = &file;
    loader.measure = measure_load;
    fk_location outside = fk_loader_enter(&loader, file.path);
    if (started && find_root(&loader, file.path, !file.bytes))
        book = file.bytes ? book_of_file(&loader, &file) : book_at_path(&loader, file.path);
    if (!fk_loader_leave(&loader, outside, book != NULL) && error)
        *error = loader.error;
    fk_loader_finish(&loader);
    return book;
}

fk_book *fk_load(const char *path, const fk_load_options *options, fk_error *error) {
    if (!path || !*path) {
        fk_fail(error, FK_ERROR_FILE, "no path was given");
        return NULL;
    }
    return load((fk_file){.path = path}, options, error);
}

fk_book *fk_load_memory(const void *bytes, size_t size, const char *name,
                        const fk_load_options *options, fk_error *error) {
    return load((fk_file){name ? name : "memory", bytes ? bytes : "", bytes ? size : 0}, options,
                error);
}
