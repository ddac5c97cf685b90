/* Opens what a command or the editor was given: a whole book, or one part of it. */
#ifndef FK_CLI_OPEN_H
#define FK_CLI_OPEN_H

#include <flickbook/load.h>

/* With a part, a folder is read as `pack` reads it, and not as frames. */
bool cli_is_asset_folder(const char *path, const char *part);

const fk_book *cli_open(const char *path, const char *part, const fk_load_options *options,
                        fk_error *error);

/* Frees the whole book, also when it is given a part. NULL is allowed. */
void cli_close(const fk_book *book);

/* Finds a clip, or the first if `name` is NULL. On FK_NONE, the error lists the clips that exist.
 */
int cli_find_clip(const fk_book *book, const char *name, const char *path, fk_error *error);

#endif
