/* Some engines look for all of a clip's frames on one page. */
#ifndef FK_EXPORT_WHOLE_CLIPS_H
#define FK_EXPORT_WHOLE_CLIPS_H

#include "export/writer.h"

/* Whether the first facing of a clip shows drawings of more than one page. */
bool fk_clip_is_split(const fk_book *book, int clip);

/* Copies the job's book, and gives each split clip that one page could hold its own drawings on a
 * further page. The report counts those pages. The copy borrows the book's pixels. */
fk_book *fk_make_clips_whole(const fk_export *job);

#endif
