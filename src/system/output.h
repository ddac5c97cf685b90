/* Writing files so that a failure leaves the old ones whole. */
#ifndef FK_SYSTEM_OUTPUT_H
#define FK_SYSTEM_OUTPUT_H

#include "base/error.h"
#include "base/memory.h"

/* Files that are written under temporary names, and take their own only when all are complete. */
typedef struct fk_outputs {
    fk_arena arena; /* may be used for paths; sets the error when it runs out */
    FK_LIST(struct fk_staged) staged;
} fk_outputs;

fk_outputs fk_outputs_start(const fk_allocator *allocator, fk_error *error);

/* Makes the folders on the way. Fails, into the error given at the start, if the buffer has. */
bool fk_outputs_add(fk_outputs *outputs, const char *path, const fk_buffer *content);

/* Renames the files if `ok`, and otherwise removes them. Frees `outputs`, and says if all went
 * well. */
bool fk_outputs_finish(fk_outputs *outputs, bool ok);

#endif
