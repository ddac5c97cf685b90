/* Writes the clips of a baked book as lines of a .flick, for a sheet that holds their drawings. */
#ifndef FK_EXPORT_FLICK_CLIPS_H
#define FK_EXPORT_FLICK_CLIPS_H

#include "export/writer.h"

typedef struct fk_sheet_flick {
    const fk_export *job;
    fk_buffer out;
    const char **names; /* of the clips */
} fk_sheet_flick;

/* Starts the text with the mark of an export. `out.failed` is set if memory runs out. */
fk_sheet_flick fk_sheet_flick_start(const fk_export *job);

/* Appends a `source` line, with the size and the pivot that `cell` has. */
void fk_sheet_flick_add_source(fk_sheet_flick *text, const char *image, const fk_drawing *cell,
                               int margin, int spacing);

/* Appends a clip. `frames` has the latest source's frame for each step. */
void fk_sheet_flick_add_clip(fk_sheet_flick *text, int number, const int *frames);

#endif
