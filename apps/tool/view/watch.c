#include "tool/view/watch.h"

#include "system/disk.h"

#include <stdlib.h>
#include <string.h>

typedef struct watched {
    struct watched *next;
    fk_stamp stamp;
    bool too_new; /* for its stamp to be sure of telling another save from it */
    char path[];
} watched;

enum { SECOND = 1000000 };

/* A disk's clock ticks every few milliseconds at best, and FAT's every two seconds. */
static bool is_too_new(fk_stamp taken) {
    int64_t tick = taken.written % SECOND ? SECOND / 50 : 2 * SECOND;
    return llabs(fk_disk_time() - taken.written) <= tick;
}

bool watch_add(watch *w, const char *path) {
    size_t size = strlen(path) + 1;
    watched *file = malloc(sizeof *file + size);
    if (!file)
        return false;
    file->next = w->first;
    file->stamp = fk_disk_stamp(path);
    file->too_new = is_too_new(file->stamp);
    memcpy(file->path, path, size);
    w->first = file;
    w->count++;
    return true;
}

bool watch_has_changed(const watch *w) {
    for (const watched *file = w->first; file; file = file->next) {
        fk_stamp now = fk_disk_stamp(file->path);
        if (file->too_new || memcmp(&now, &file->stamp, sizeof now) != 0)
            return true;
    }
    return false;
}

void watch_free(watch *w) {
    while (w->first) {
        watched *file = w->first;
        w->first = file->next;
        free(file);
    }
    w->count = 0;
}
