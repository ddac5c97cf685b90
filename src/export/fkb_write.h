/* A book as the bytes of a .fkb. */
#ifndef FK_EXPORT_FKB_WRITE_H
#define FK_EXPORT_FKB_WRITE_H

#include "system/output.h"

#include <flickbook/book.h>

/* `out` must be empty. Pages are stored as PNG unless `raw`. */
bool fk_fkb_write(fk_buffer *out, const fk_book *book, bool raw, fk_error *error);

#endif
