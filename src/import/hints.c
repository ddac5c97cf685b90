/* Warnings about a load that has worked, but probably not as its user meant. */
#include "import/file_names.h"
#include "import/loader.h"
#include "system/path.h"

enum { FEWEST_FRAMES = 3, MOST_FRAMES = 256 };

bool fk_note_uncut(fk_loader *loader, const fk_document *document,
                   const fk_source_options *options) {
    for (int i = 0; !options->whole && i < document->frames.count; i++) {
        const fk_image *image = document->frames.items[i]->image;
        const fk_image *before = i ? document->frames.items[i - 1]->image : NULL;
        /* The frames of an animated image all have its name. */
        if ((!before || before->name != image->name) &&
            !FK_PUSH(&loader->context.arena, &loader->uncut, image))
            return false;
    }
    return true;
}

/* A line runs across the page's shorter side. */
static bool is_clear_line(const fk_page *page, int line) {
    bool wide = page->width > page->height;
    size_t row = (size_t)page->width * 4, step = wide ? row : 4;
    const uint8_t *alpha = page->pixels + (size_t)line * (wide ? 4 : row) + 3;
    for (int i = 0; i < FK_MIN(page->width, page->height); i++)
        if (alpha[(size_t)i * step])
            return false;
    return true;
}

/* Whether most cells have a picture in their middle, and a clear line at their end. */
static bool falls_into_cells(const fk_page *page, int count, int cell) {
    int apart = 0;
    for (int start = 0; start < count * cell; start += cell)
        apart += !is_clear_line(page, start + cell / 2) &&
                 (is_clear_line(page, start) || is_clear_line(page, start + cell - 1));
    return apart * 3 > count * 2;
}

/* This runs on every load, so it reads only a few lines of each long image. */
static bool looks_like_strip(const fk_page *page) {
    int width, height, count = fk_name_count(page->name, NULL);
    if (count > 1 && page->width % count == 0)
        return true;
    if (fk_name_size(page->name, &width, &height, NULL) && height == page->height)
        return page->width > width && page->width % width == 0;
    int length = FK_MAX(page->width, page->height), breadth = FK_MIN(page->width, page->height);
    if (!page->pixels || length < 2 * breadth)
        return false;
    for (count = FEWEST_FRAMES; count <= MOST_FRAMES && length / count * 2 >= breadth; count++)
        if (length % count == 0 && falls_into_cells(page, count, length / count))
            return true;
    return false;
}

static void hint_at_strips(const fk_loader *loader, const fk_book *book) {
    const fk_load_options *options = &loader->context.options;
    const char *first = NULL;
    int count = 0;
    for (int i = 0; i < loader->uncut.count; i++) {
        const fk_page *page = fk_page_get(book, loader->uncut.items[i]->page);
        if (page && looks_like_strip(page) && !count++)
            first = page->name;
    }
    if (count == 1)
        fk_warn(options, FK_WARNING_MISTAKE,
                "%s: it looks like a strip of frames, but is left whole; "
                "`flickbook init` on it or its folder writes a .flick that cuts it",
                first);
    else if (count)
        fk_warn(options, FK_WARNING_MISTAKE,
                "%s: it and %d more look like strips of frames, but are left whole; "
                "`flickbook init FOLDER` writes a .flick that cuts them",
                first, count - 1);
}

static void warn_of_key(fk_context *context, const fk_keyed_image *use) {
    fk_location outer = context->at;
    context->at = use->location;
    fk_context_warn(
        context, FK_WARNING_MISTAKE,
        "the key #%02x%02x%02x matches no pixel; check the colour, or give a `tolerance`",
        use->key.r, use->key.g, use->key.b);
    context->at = outer;
}

static bool is_same_use(const fk_keyed_image *a, const fk_keyed_image *b) {
    return a->location.line == b->location.line &&
           (!a->location.line || a->location.path == b->location.path);
}

/* A key need match only one of the images that its line, or its option, applies to. */
static void hint_at_keys(fk_context *context) {
    const fk_keyed_image *all = context->keyed_images.items;
    bool option_matched = false;
    const fk_keyed_image *option = NULL;
    for (int first = 0, end = 0; first < context->keyed_images.count; first = end) {
        bool matched = false;
        for (; end < context->keyed_images.count && is_same_use(&all[first], &all[end]); end++)
            matched |= !all[end].image->unchanged;
        if (!all[first].location.line) {
            option = option ? option : &all[first];
            option_matched |= matched;
        }
        if (!matched && all[first].location.line)
            warn_of_key(context, &all[first]);
    }
    if (option && !option_matched)
        warn_of_key(context, option);
}

void fk_give_hints(fk_loader *loader, const fk_book *book) {
    const fk_load_options *options = &loader->context.options;
    if (!options->on_warning && !options->on_warning_kind)
        return;
    if (book)
        hint_at_strips(loader, book);
    hint_at_keys(&loader->context);
    for (int i = 0; i < options->exclude_count; i++)
        if (fk_names_find(&loader->used_excludes, options->excludes[i]) == FK_NONE)
            fk_warn(options, FK_WARNING_MISTAKE, "nothing in a folder matches the exclusion '%s'",
                    options->excludes[i]);
}
