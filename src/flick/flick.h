/* The .flick file. */
#ifndef FK_FLICK_FLICK_H
#define FK_FLICK_FLICK_H

#include "import/format.h"

/* NULL on failure, with the loader's line at the cause. */
fk_book *fk_flick_read(fk_loader *loader, const fk_file *file);

/* For a rehearsal: reads its sources, and no more. */
bool fk_flick_measure(fk_loader *loader, const fk_file *file);

#endif
