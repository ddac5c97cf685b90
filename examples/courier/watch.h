/* Loads a book, and notices when any file that went into it is saved. */
#ifndef COURIER_WATCH_H
#define COURIER_WATCH_H

#include <flickbook/io.h>

typedef struct watch {
    const char *path;
    struct watched_file *files;
} watch;

/* Gives NULL, having said why, if the files are broken. They are watched all the same. */
fk_book *watch_load(watch *w);
bool watch_changed(const watch *w);
void watch_free(watch *w);

#endif
