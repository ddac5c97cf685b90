/* Image files as sources, through their codecs. */
#include "codecs/image.h"

#include "import/format.h"

static void pass_on_warning(void *loader, fk_warning kind, const char *message) {
    (void)kind;
    fk_loader_warn(loader, "%s", message);
}

static bool read_image(const fk_codec *codec, fk_loader *loader, const fk_file *file,
                       fk_source *source) {
    fk_image_file image_file = {.bytes = file->bytes,
                                .size = file->size,
                                .allocator = &loader->options.allocator,
                                .limits = &loader->options.limits,
                                .listener = {.on_warning_kind = pass_on_warning, .user = loader},
                                .error = &loader->error};
    fk_image_header header;
    if (!fk_image_read_header(codec, &image_file, &loader->arena, &loader->pixels, &header))
        return false;
    int64_t before = loader->pixels - (int64_t)header.width * header.height * header.frame_count;
    loader->pixels = before; /* The loader counts the frames itself, and may rehearse first. */
    if (!fk_loader_admit(loader, header.width, header.height, header.frame_count))
        return false;
    loader->pixels = before;

    uint8_t **frames = fk_arena_take(&loader->arena, (size_t)header.frame_count, sizeof *frames);
    if (!frames)
        return false;
    for (int i = 0; i < header.frame_count; i++) {
        fk_image *image = fk_loader_new_image(loader, header.width, header.height);
        if (!image || !fk_source_add_frame(loader, source, fk_frame_of(image, header.holds[i])))
            return false;
        frames[i] = image->pixels;
    }
    source->plain = header.frame_count == 1;
    source->plays = header.plays;
    return loader->measuring || fk_image_decode(&header, &image_file, frames);
}

#define IMAGE_FORMAT(codec, title, endings)                                                        \
    static bool recognise_##codec(const fk_file *file) {                                           \
        return fk_codec_##codec.recognise(file->bytes, file->size);                                \
    }                                                                                              \
    static bool read_##codec(fk_loader *loader, const fk_file *file,                               \
                             const fk_source_options *options, fk_source *source) {                \
        (void)options;                                                                             \
        return read_image(&fk_codec_##codec, loader, file, source);                                \
    }                                                                                              \
    const fk_format fk_format_##codec = {.name = (title),                                          \
                                         .extensions = (endings),                                  \
                                         .is_image = true,                                         \
                                         .can_measure = true,                                      \
                                         .recognise = recognise_##codec,                           \
                                         .read = read_##codec}

IMAGE_FORMAT(png, "PNG", "png apng");
IMAGE_FORMAT(bmp, "BMP", "bmp");
IMAGE_FORMAT(gif, "GIF", "gif");
IMAGE_FORMAT(webp, "WebP", "webp");
