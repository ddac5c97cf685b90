/* Writes the clips of a baked book as lines of a .flick, for a sheet that holds their drawings. */
#ifndef FK_EXPORT_FLICK_CLIPS_H
#define FK_EXPORT_FLICK_CLIPS_H

#include "export/writer.h"

typedef struct fk_flick_text {
    const fk_export *job;
    fk_buffer out;
    const char **names; /* of the clips */
} fk_flick_text;

/* Starts the text with the mark of an export. `out.failed` is set if memory runs out. */
fk_flick_text fk_flick_text_start(const fk_export *job);

/* Appends a `source` line, with the size and the pivot that `cell` has. */
void fk_flick_text_add_source(fk_flick_text *text, const char *image, const fk_drawing *cell,
                              int margin, int spacing);

/* Appends a clip. `frames` has the latest source's frame for each step. */
void fk_flick_text_add_clip(fk_flick_text *text, int number, const int *frames);

#endif
