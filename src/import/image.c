/* Image files, which every codec reads in the same two steps. */
#include "codecs/image.h"

#include "import/format.h"
#include "system/path.h"

const fk_codec *fk_codec_of_path(const char *path) {
    const fk_codec *const *codec = fk_codecs;
    while (*codec && !fk_path_has_extension(path, (*codec)->extensions))
        codec++;
    return *codec;
}

bool fk_image_comes_last(const char *path) {
    return fk_codec_of_path(path) == &fk_codec_jpeg;
}

static void pass_on_warning(void *context, fk_warning kind, const char *message) {
    fk_context_warn(context, kind, "%s", message);
}

static fk_image_file for_codec(const fk_file *file) {
    fk_context *context = file->context;
    return (fk_image_file){.bytes = file->bytes,
                           .size = file->size,
                           .allocator = &context->options.allocator,
                           .limits = &context->options.limits,
                           .listener = {.on_warning_kind = pass_on_warning, .user = context},
                           .error = &context->error};
}

static bool decode_frames(const fk_file *file, void *header, uint8_t *const *pixels) {
    fk_image_file coded = for_codec(file);
    return fk_image_decode(header, &coded, pixels);
}

static bool read_image(fk_document *document, const fk_file *file) {
    fk_context *context = file->context;
    const fk_codec *codec = fk_codec_of(file->bytes, file->size);
    fk_image_file coded = for_codec(file);
    fk_image_header *header = fk_arena_take(&context->arena, 1, sizeof *header);
    int64_t pixels = context->pixels;
    if (!header || !fk_image_read_header(codec ? codec : fk_codec_of_path(file->path), &coded,
                                         &context->arena, &pixels, header))
        return false;
    fk_image *images = fk_file_images(file, header->width, header->height, header->frame_count,
                                      decode_frames, header);
    context->pixels = pixels; /* The codec's count includes its working room. */
    /* The blocks of a JPEG look like a grid, and it is seldom a sheet. */
    document->plain = header->frame_count == 1 && header->codec != &fk_codec_jpeg;
    document->plays = header->plays;
    bool ok = images != NULL;
    for (int i = 0; ok && i < header->frame_count; i++)
        ok = fk_document_add_image(document, &images[i], header->holds[i]);
    return ok;
}

static bool recognise_image(const fk_file *file) {
    return fk_codec_of(file->bytes, file->size) != NULL;
}

/* Its names and extensions are those of the codecs. */
const fk_format fk_format_image = {
    .name = "image", .recognise = recognise_image, .read = read_image};
