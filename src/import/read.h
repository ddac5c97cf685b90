/* From a path to a source. Each returns NULL on failure. */
#ifndef FK_IMPORT_READ_H
#define FK_IMPORT_READ_H

#include "import/format.h"

/* A file that is open, and has been entered. */
const fk_source *fk_read_bytes(fk_loader *loader, const fk_file *file,
                               const fk_source_options *options);

/* Each file is read once, however often it is asked for. */
const fk_source *fk_read_file(fk_loader *loader, const char *path,
                              const fk_source_options *options);

/* The same, but it must be an image, which can refer to no other file. */
const fk_source *fk_read_image(fk_loader *loader, const char *path);

/* The images of a folder, or of a pattern such as "walk%d.png". If `path` is neither, it succeeds
 * and leaves `*source` NULL. */
bool fk_read_loose(fk_loader *loader, const char *path, fk_source **source);

#endif
