#include "formats/format.h"
#include "formats/image/bytes.h"
#include "formats/image/png_chunks.h"
#include "formats/png_read.h"

#include <string.h>

static bool recognise_png(const fk_file *file) {
    return file->size >= FK_PNG_SIGNATURE_SIZE &&
           memcmp(file->bytes, FK_PNG_SIGNATURE, FK_PNG_SIGNATURE_SIZE) == 0;
}

static bool read_png(fk_loader *loader, const fk_file *file, const fk_source_options *options,
                     fk_source *source) {
    (void)options;
    if (!recognise_png(file))
        return fk_loader_fail(loader, "not a PNG: its signature is missing");
    if (file->size < 24)
        return fk_loader_fail(loader, "damaged PNG: the file is cut short");
    fk_image *image =
        fk_loader_new_image(loader, fk_big32(file->bytes + 16), fk_big32(file->bytes + 20));
    source->plain = true;
    return image &&
           fk_png_decode(file->bytes, file->size, image->pixels, image->width, image->height,
                         &loader->options.allocator, &loader->error) &&
           fk_source_add_frame(loader, source, fk_frame_of(image, 0));
}

const fk_format fk_format_png = {"PNG", "png apng", true, recognise_png, read_png};
