/* Paths as text. Results are in the arena, or NULL when memory runs out. */
#ifndef FK_SYSTEM_PATH_H
#define FK_SYSTEM_PATH_H

#include "base/memory.h"
#include "base/text.h"

/* The characters that end a folder's name on this system. */
#ifdef _WIN32
#define FK_SLASHES "/\\:"
#else
#define FK_SLASHES "/"
#endif

/* The last name in a path, as this system reads it. The calls below take either slash on any. */
const char *fk_path_file_name(const char *path);

/* These two point into `path`. The extension starts at its dot, and is "" if there is none. */
const char *fk_path_base(const char *path);
const char *fk_path_extension(const char *path);

/* Whether the extension, in any case, is one of a list such as "png apng". */
bool fk_path_has_extension(const char *path, const char *extensions);

/* "/art", "\art" and "C:art" are all absolute, on any system. */
bool fk_path_is_absolute(const char *path);

/* The folder ends in a slash, or is "" for the current one. The stem is all but the extension. */
char *fk_path_folder(fk_arena *arena, const char *path);
char *fk_path_stem(fk_arena *arena, const char *path);

/* What `reference`, written in the file `from` with either slash, points to. */
char *fk_path_beside(fk_arena *arena, const char *from, const char *reference);

/* Drops "." and doubled slashes, and cancels "name/..", so that one file has one spelling. */
char *fk_path_tidy(fk_arena *arena, const char *path);

/* Where a file's name has "%d" or "%03d". */
typedef struct fk_numbering {
    const char *start, *end;
    int digits;
} fk_numbering;

bool fk_path_numbering(const char *path, fk_numbering *found);

#endif
