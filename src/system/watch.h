/* Notices when files have been saved. It asks the disk about each by name, which works the same on
 * every system and network share, for saves by rename, and for files that do not exist yet. */
#ifndef FK_SYSTEM_WATCH_H
#define FK_SYSTEM_WATCH_H

#include "base/names.h"

/* In microseconds, as every time here is. */
enum {
    FK_WATCH_QUIET = 50000,          /* A save has finished when nothing changes for this long. */
    FK_WATCH_ROUND = 100000,         /* Each file is looked at this often, */
    FK_WATCH_LONGEST_ROUND = 1000000 /* or less often if there are hundreds, down to this. */
};

typedef struct fk_watch {
    fk_arena arena;
    FK_LIST(struct fk_watched_file) files;
    fk_names paths;
    int64_t started, looked_at;
    int next;    /* the file to check next */
    bool saving; /* A change has been seen, and more may follow. */
} fk_watch;

/* Start a watch just before the files are read, so that a save during the read is noticed. */
fk_watch fk_watch_start(const fk_allocator *allocator);
void fk_watch_free(fk_watch *watch);

/* These add a file or a folder, or all that another watch has. They fail if memory runs out. */
bool fk_watch_add(fk_watch *watch, const char *path);
bool fk_watch_add_all(fk_watch *watch, const fk_watch *from);

/* A program that writes into a watched folder calls these before and after it writes. Names for
 * which `is_own` is true may then come and go between the calls without counting as a save. */
typedef struct fk_own_names {
    bool (*is_own)(const void *user, const char *name);
    const void *user;
} fk_own_names;
void fk_watch_before_writing(fk_watch *watch, fk_own_names own);
void fk_watch_after_writing(fk_watch *watch, fk_own_names own);

/* Looks at the files whose turn has come, and returns true once for each save that has finished.
 * `now` is from fk_disk_time. */
bool fk_watch_poll(fk_watch *watch, int64_t now);

#endif
