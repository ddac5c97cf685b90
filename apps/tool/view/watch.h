/* Notices when files change. It asks the disk about each by name, which works the same on every
 * system and network share, for saves by rename, and for files that do not exist yet. */
#ifndef FK_VIEW_WATCH_H
#define FK_VIEW_WATCH_H

#include <stdbool.h>

/* Starts zeroed. */
typedef struct watch {
    struct watched *first;
    int count;
} watch;

/* Call it before reading the file, so that a save during the read is noticed. False if memory runs
 * out. */
bool watch_add(watch *w, const char *path);

/* Whether any of the files may differ from when it was added. */
bool watch_has_changed(const watch *w);

void watch_free(watch *w);

#endif
