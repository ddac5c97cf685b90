/* For formats that list the steps of each clip, and have no list of frames. */
#ifndef FK_IMPORT_CLIPS_H
#define FK_IMPORT_CLIPS_H

#include "import/format.h"

/* Zeroed apart from its document, it is ready for the first clip. */
typedef struct fk_clip_maker {
    fk_document *document;
    fk_names pictures; /* from a description of each frame to its number */
    fk_image *blank;
    FK_LIST(fk_step) steps; /* of the clip that is being made */
} fk_clip_maker;

/* Adds a step that shows a picture, with the hold and flip of `picture.step`. The picture becomes a
 * frame when it is first shown. If it has no image, it is clear. */
bool fk_clip_maker_show(fk_clip_maker *maker, fk_frame picture);

/* Makes a clip of the steps so far, with the direction and passes of `span`. The name must last as
 * long as the context. A clip with no steps is left out, with a warning. */
bool fk_clip_maker_finish(fk_clip_maker *maker, const char *name, fk_span span);

/* The hold for a time in seconds. It is never 0, which would mean that the time is unknown. */
fk_time fk_hold_of(double seconds);

/* A frame that shows all of an image. */
fk_frame fk_picture_of(fk_image *image);

#endif
