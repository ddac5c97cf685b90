#include "document/loader.h"

#include "system/path.h"

#include <string.h>

enum { UNREHEARSED_SHARE = 16, LEAST_ALLOWANCE = 64 << 20 };

bool fk_loader_start(fk_loader *loader, const fk_load_options *options) {
    *loader = (fk_loader){.path = ""};
    if (options)
        loader->options = *options;
    loader->options.limits = fk_limits_resolve(&loader->options.limits);
    loader->arena = fk_arena_start(&loader->options.allocator, &loader->error);
    loader->builder = fk_builder_create(&loader->options.allocator, &loader->options.limits);
    return loader->builder || fk_fail_memory(&loader->error);
}

void fk_loader_finish(fk_loader *loader) {
    for (fk_image *image = loader->images; image; image = image->next_made)
        fk_arena_free(&image->holder);
    for (int i = 0; i < loader->books.count; i++)
        fk_book_free(loader->books.items[i]);
    fk_builder_discard(loader->builder);
    fk_arena_free(&loader->arena);
}

/* A long path keeps its end, to leave room for what is wrong. */
static void put_place_before(const fk_loader *loader, fk_error *error) {
    enum { LONGEST = 200 };
    const char *path = loader->path;
    size_t length = strlen(path);
    const char *cut = length > LONGEST ? "..." : "";
    path += length > LONGEST ? length - LONGEST : 0;
    if (loader->line)
        fk_error_set(error, error->status, "%s%s:%d: %s", cut, path, loader->line, error->message);
    else
        fk_error_set(error, error->status, "%s%s: %s", cut, path, error->message);
}

void fk_loader_warn(fk_loader *loader, const char *format, ...) {
    if (!loader->options.on_warning)
        return;
    fk_error warning;
    va_list arguments;
    va_start(arguments, format);
    fk_error_set_list(&warning, FK_OK, format, arguments);
    va_end(arguments);
    put_place_before(loader, &warning);
    loader->options.on_warning(loader->options.user, warning.message);
}

bool fk_loader_check_builder(fk_loader *loader) {
    if (fk_builder_ok(loader->builder))
        return true;
    loader->error = loader->builder->error;
    return false;
}

fk_location fk_loader_enter(fk_loader *loader, const char *path) {
    fk_location outer = {loader->path, loader->line};
    loader->path = path;
    loader->line = 0;
    return outer;
}

bool fk_loader_leave(fk_loader *loader, fk_location outer, bool ok) {
    /* The innermost file is named, and then only those that can give the line that led to it. */
    if (!ok && !loader->foreseen && (!loader->placed || loader->line))
        put_place_before(loader, &loader->error);
    loader->placed = !ok;
    loader->path = outer.path;
    loader->line = outer.line;
    return ok;
}

bool fk_loader_spend(fk_loader *loader, int64_t bytes) {
    long long most = FK_MAX(loader->options.limits.text_bytes, LEAST_ALLOWANCE);
    loader->spent += bytes;
    return loader->spent <= most ||
           fk_fail(&loader->error, FK_ERROR_LIMIT,
                   "past the limit of %lld bytes for names, events, boxes and points", most);
}

void *fk_loader_take(fk_loader *loader, size_t count, size_t size) {
    return fk_loader_spend(loader, (int64_t)count * (int64_t)size)
               ? fk_arena_take(&loader->arena, count, size)
               : NULL;
}

char *fk_loader_print(fk_loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = fk_arena_print_list(&loader->arena, format, arguments);
    va_end(arguments);
    return text && fk_loader_spend(loader, (int64_t)strlen(text)) ? text : NULL;
}

/* Whatever stops the rehearsal would stop the load too, only later. */
static bool rehearse(fk_loader *loader) {
    fk_load_options quiet = loader->options;
    quiet.on_warning = NULL;
    fk_loader stand_in;
    bool started = fk_loader_start(&stand_in, &quiet);
    stand_in.measuring = true;
    stand_in.on_disk = loader->on_disk;
    stand_in.root = loader->root;
    stand_in.host = loader;
    bool ok = started && loader->measure(&stand_in, loader->input);
    if (!ok)
        loader->error = stand_in.error;
    loader->foreseen = started && !ok;
    loader->measure = NULL;
    fk_loader_finish(&stand_in);
    return ok;
}

static bool rehearse_if_large(fk_loader *loader) {
    return !loader->measure ||
           loader->pixels <= loader->options.limits.pixels / UNREHEARSED_SHARE || rehearse(loader);
}

bool fk_loader_admit(fk_loader *loader, int64_t width, int64_t height, int64_t count) {
    const fk_limits *limits = &loader->options.limits;
    if (count <= 0)
        return true;
    if (!fk_limits_admit_image(limits, width, height, &loader->pixels, &loader->error))
        return false;
    if (count - 1 > (limits->pixels - loader->pixels) / (width * height))
        return fk_fail(
            &loader->error, FK_ERROR_LIMIT,
            "%lld images of %lldx%lld take the load past the limit of %lld decoded pixels",
            (long long)count, (long long)width, (long long)height, (long long)limits->pixels);
    loader->pixels += (count - 1) * width * height;
    return rehearse_if_large(loader);
}

fk_image *fk_loader_new_image(fk_loader *loader, int64_t width, int64_t height) {
    fk_image *image = fk_loader_admit(loader, width, height, 1)
                          ? fk_arena_take(&loader->arena, 1, sizeof *image)
                          : NULL;
    if (!image)
        return NULL;
    *image = (fk_image){.name = loader->path,
                        .width = (int)width,
                        .height = (int)height,
                        .holder = fk_arena_start(&loader->options.allocator, &loader->error),
                        .page = FK_NONE,
                        .next_made = loader->images};
    loader->images = image;
    if (loader->measuring)
        return image;
    image->pixels = fk_arena_take_alone(&image->holder, (size_t)height, (size_t)width * 4);
    return image->pixels ? image : NULL;
}
