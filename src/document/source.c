#include "document/source.h"

fk_frame fk_frame_of(fk_image *image, fk_time hold) {
    return (fk_frame){.image = image,
                      .drawing = {.area = {0, 0, image->width, image->height},
                                  .width = image->width,
                                  .height = image->height},
                      .step.hold = hold};
}

fk_frame fk_frame_part(const fk_frame *whole, fk_area area) {
    return (fk_frame){.image = whole->image,
                      .drawing = {.area = area, .width = area.width, .height = area.height},
                      .step.hold = whole->step.hold};
}

bool fk_source_admit(fk_loader *loader, int64_t frames) {
    int limit = loader->options.limits.drawings;
    return frames <= limit ||
           fk_fail(&loader->error, FK_ERROR_LIMIT, "past the limit of %d drawings", limit);
}

bool fk_source_add_frame(fk_loader *loader, fk_source *source, fk_frame frame) {
    return fk_source_admit(loader, (int64_t)source->frames.count + 1) &&
           FK_PUSH(&loader->arena, &source->frames, frame);
}

static bool check_tag_frame(fk_loader *loader, const fk_source *source, const fk_tag *tag,
                            int frame) {
    return (frame >= 0 && frame < source->frames.count) ||
           fk_loader_fail(loader, "tag '%s' points to frame %d, but the file has %d frames",
                          tag->name, frame, source->frames.count);
}

bool fk_source_add_tag(fk_loader *loader, fk_source *source, fk_tag tag) {
    if (tag.frames ? tag.count <= 0 : tag.span.first > tag.span.last)
        return fk_loader_fail(loader, "tag '%s' has no frames", tag.name);
    if (!tag.frames && !(check_tag_frame(loader, source, &tag, tag.span.first) &&
                         check_tag_frame(loader, source, &tag, tag.span.last)))
        return false;
    for (int i = 0; tag.frames && i < tag.count; i++)
        if (!check_tag_frame(loader, source, &tag, tag.frames[i]))
            return false;
    return FK_PUSH(&loader->arena, &source->tags, tag);
}

bool fk_source_set_book(fk_loader *loader, fk_source *source, fk_book *book) {
    if (!FK_PUSH(&loader->arena, &loader->books, book)) {
        fk_book_free(book);
        return false;
    }
    source->book = book;
    return true;
}
