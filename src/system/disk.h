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

/* Says what is at a path, with links followed. `size` may be NULL. */
fk_entry_kind fk_disk_look(const char *path, int64_t *size);

/* Tells one file from another, under whatever names they are reached. */
typedef struct fk_file_id {
    uint64_t device, number;
} fk_file_id;

/* The path "-" stands for standard input. */
bool fk_disk_identify(const char *path, fk_file_id *id);

/* Changes whenever a file is saved, and is zeroed for one that is not there. */
typedef struct fk_stamp {
    int64_t written, touched; /* in microseconds, on the clock that fk_disk_time reads */
    int64_t size, number;
} fk_stamp;

fk_stamp fk_disk_stamp(const char *path);
int64_t fk_disk_time(void);

/* Calls `add` with each name in a folder, as fk_files.list does. */
bool fk_disk_list(const char *path, void (*add)(void *names, const char *name), void *names);

/* These streams give bytes, with no change to line ends. */
FILE *fk_disk_open(const char *path);
FILE *fk_disk_standard_input(void);

/* Fails with EEXIST if the file is there already. */
FILE *fk_disk_create(const char *path);

bool fk_disk_make_folder(const char *path);
void fk_disk_remove_empty_folder(const char *path);
void fk_disk_remove(const char *path);

/* Renames a file in one step. On POSIX it takes the permissions of the file that it replaces. */
bool fk_disk_replace(const char *from, const char *to);

/* The absolute path of something that exists, with links followed and forward slashes. */
char *fk_disk_resolve(fk_arena *arena, const char *path);

/* The path that a link leads to, even if nothing is there yet. Any other path is returned as it is.
 */
const char *fk_disk_follow(fk_arena *arena, const char *path);

/* Waits until no other thread or process holds the lock on a folder, and takes it. The system frees
 * the lock if the process dies. The work goes on without a lock on a disk that has none, or after
 * FK_LOCK_SECONDS, since the holder may be a script that is waiting for this very process. */
enum { FK_LOCK_SECONDS = 5 };
intptr_t fk_disk_lock(const char *folder);
void fk_disk_unlock(intptr_t lock);

#endif
