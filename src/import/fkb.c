/* A .fkb as an input, which options can change and which can be joined with other files. */
#include "book/fkb.h"

#include "book/pixels.h"
#include "codecs/png.h"
#include "import/loader.h"

bool fk_decode_png(void *allocator, const void *png, size_t size, uint8_t *rgba, int width,
                   int height, fk_error *error) {
    return fk_png_decode(png, size, rgba, width, height, allocator, error);
}

fk_book *fk_read_fkb_whole(const fk_file *file) {
    fk_load_options *load = &file->context->options;
    fk_fkb_options options = {load->allocator, load->limits, fk_decode_png, &load->allocator};
    return fk_fkb_load(file->bytes, file->size, &options, &file->context->error);
}

typedef struct stored_page {
    const fk_book *book;
    int number;
} stored_page;

static bool decode_page(fk_context *context, void *data, uint8_t *const *pixels) {
    const stored_page *stored = data;
    const fk_page *page = fk_page_get(stored->book, stored->number);
    size_t size;
    const void *png = fk_page_png(stored->book, stored->number, &size);
    if (!png)
        return fk_page_read(stored->book, stored->number, pixels[0], &context->error);
    if (!fk_decode_png(&context->options.allocator, png, size, pixels[0], page->width, page->height,
                       &context->error))
        return false;
    if (page->premultiplied)
        fk_unpremultiply(pixels[0], (size_t)page->width * (size_t)page->height);
    return true;
}

static fk_image **add_pages(fk_context *context, const fk_book *book) {
    size_t count = (size_t)fk_page_count(book);
    fk_image **images = fk_arena_take(&context->arena, count, sizeof(fk_image *));
    stored_page *stored = fk_arena_take(&context->arena, count, sizeof *stored);
    if (!images || !stored)
        return NULL;
    for (int i = 0; i < fk_page_count(book); i++) {
        const fk_page *page = fk_page_get(book, i);
        stored[i] = (stored_page){book, i};
        images[i] = fk_images_add(context, page->width, page->height, 1, decode_page, &stored[i]);
        if (!images[i])
            return NULL;
        images[i]->name = page->name;
    }
    return images;
}

static bool read_fkb(fk_document *document, const fk_file *file) {
    fk_context *context = file->context;
    fk_fkb_options options = {.allocator = context->options.allocator,
                              .limits = context->options.limits};
    fk_book *book = fk_fkb_load(file->bytes, file->size, &options, &context->error);
    if (!book || !FK_PUSH(&context->arena, &file->loader->books, book)) {
        fk_book_free(book);
        return false;
    }
    fk_image **pages = add_pages(context, book);
    return pages && fk_document_from_book(document, book, pages);
}

static bool recognise_fkb(const fk_file *file) {
    return fk_fkb_has_signature(file->bytes, file->size);
}

const fk_format fk_format_fkb = {
    .name = ".fkb", .extensions = "fkb", .recognise = recognise_fkb, .read = read_fkb};
