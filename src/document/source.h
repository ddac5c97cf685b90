/* What a reader makes of one file: frames, and the clips that the file names. Cutting, colour keys,
 * pivots, repeated names and default clips are dealt with afterwards, once for all formats. */
#ifndef FK_DOCUMENT_SOURCE_H
#define FK_DOCUMENT_SOURCE_H

#include "document/loader.h"

/* Whatever a frame or a tag points to must last as long as the loader's arena. */
typedef struct fk_frame {
    fk_image *image;
    fk_drawing drawing; /* but for `page`; `name` may be NULL */
    fk_step step;       /* hold (0 if unknown), boxes, points, and events from fk_builder_event */
} fk_frame;

/* A clip that the file names: a list of frames if it has one, else a range, which can nest. */
typedef struct fk_tag {
    const char *name;
    const int *frames;
    int count;
    fk_span span; /* 0 passes make it loop; with a list, `first` and `last` are ignored */
} fk_tag;

typedef struct fk_source {
    FK_LIST(fk_frame) frames;
    FK_LIST(fk_tag) tags;
    int plays;           /* how often the whole plays; 0, or over 255, is for ever */
    bool plain;          /* one still image with nothing said about it, so perhaps a sheet */
    bool group_by_name;  /* frames whose names differ only in a final number are clips too */
    int number_digits;   /* if not 0, any digits before that many are part of the clip's name */
    bool loose;          /* separate images from a folder or a pattern: each may be a sheet */
    bool numbered;       /* from a pattern, so one sequence, which a .flick names for itself */
    bool has_layers;     /* the reader has dealt with the `layers` option */
    const fk_book *book; /* instead of all the above, a finished book; see fk_source_set_book */
} fk_source;

/* A frame that shows all of an image. */
fk_frame fk_frame_of(fk_image *image, fk_time hold);

/* A frame that shows part of another's image, for the same time. */
fk_frame fk_frame_part(const fk_frame *whole, fk_area area);

/* These fail past the limit of drawings. */
bool fk_source_admit(fk_loader *loader, int64_t frames);
bool fk_source_add_frame(fk_loader *loader, fk_source *source, fk_frame frame);

/* Call it after adding the frames: it fails if the tag points past them. */
bool fk_source_add_tag(fk_loader *loader, fk_source *source, fk_tag tag);

/* Makes the source a finished book, which the loader then owns. It must use the loader's allocator.
 */
bool fk_source_set_book(fk_loader *loader, fk_source *source, fk_book *book);

#endif
