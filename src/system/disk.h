/* The file system, with UTF-8 paths. Each call that fails leaves the reason in errno. */
#ifndef FK_SYSTEM_DISK_H
#define FK_SYSTEM_DISK_H

#include "base/memory.h"

#include <stdio.h>

typedef enum fk_entry_kind {
    FK_ENTRY_MISSING,
    FK_ENTRY_FILE,
    FK_ENTRY_FOLDER,
    FK_ENTRY_OTHER /* a device or a pipe */
} fk_entry_kind;

/* `size` may be NULL. */
fk_entry_kind fk_disk_look(const char *path, int64_t *size);

/* As fk_files.list. */
bool fk_disk_list(const char *path, void (*add)(void *names, const char *name), void *names);

/* Both give bytes, with no change to line ends. */
FILE *fk_disk_open(const char *path);
FILE *fk_disk_standard_input(void);

/* Fails with EEXIST rather than touch a file that is there. */
FILE *fk_disk_create(const char *path);

bool fk_disk_make_folder(const char *path);
bool fk_disk_replace(const char *from, const char *to);
void fk_disk_remove(const char *path);

/* The absolute path of something that exists, with links followed and forward slashes. */
char *fk_disk_resolve(fk_arena *arena, const char *path);

#endif
