/* Files in memory, for a load to reach through fk_files. */
#ifndef TESTS_SHELF_H
#define TESTS_SHELF_H

#include "base/memory.h"

#include <flickbook/load.h>

typedef struct shelf_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
} shelf_file;

/* Zeroed, it is empty. */
typedef struct shelf {
    fk_arena arena;
    FK_LIST(shelf_file) files;
    int open_count; /* of files not yet closed */
} shelf;

/* Copies both the path and the bytes. */
void shelf_add(shelf *files, const char *path, const void *bytes, size_t size);

/* Adds all that is in a folder on the disk, or below it. `at` ends in a slash or is empty. */
void shelf_add_folder(shelf *files, const char *at, const char *folder);

shelf_file *shelf_find(const shelf *files, const char *path);
void shelf_free(shelf *files);

/* Each file is handed out in a block of its own size, so that a sanitizer sees an overrun. */
fk_files shelf_files(shelf *files);

#endif
