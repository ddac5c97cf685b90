/* NOLINTBEGIN(bugprone-reserved-identifier): how POSIX is asked for */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier) */

#include "tool/view/watch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Zeroed for a file that is not there. Times are in microseconds. */
typedef struct stamp {
    int64_t written, touched, size, identity;
} stamp;

typedef struct watched {
    struct watched *next;
    stamp stamp;
    bool too_new; /* for its stamp to be sure of telling another save from it */
    char path[];
} watched;

enum { SECOND = 1000000 };

#ifdef _WIN32

#include <windows.h>

static int64_t microseconds(FILETIME time) {
    return ((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 10;
}

static int64_t time_now(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return microseconds(now);
}

static stamp stamp_of(const char *path) {
    wchar_t wide[32768];
    WIN32_FILE_ATTRIBUTE_DATA info;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, sizeof wide / sizeof *wide) ||
        !GetFileAttributesExW(wide, GetFileExInfoStandard, &info))
        return (stamp){0};
    return (stamp){microseconds(info.ftLastWriteTime), microseconds(info.ftCreationTime),
                   (int64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow, 0};
}

#else

#include <sys/stat.h>
#include <time.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static int64_t microseconds(struct timespec time) {
    return (int64_t)time.tv_sec * SECOND + time.tv_nsec / 1000;
}

static int64_t time_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return microseconds(now);
}

static stamp stamp_of(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        return (stamp){0};
    return (stamp){microseconds(info.st_mtim), microseconds(info.st_ctim), info.st_size,
                   (int64_t)info.st_ino};
}

#endif

/* A disk's clock ticks every few milliseconds at best, and FAT's every two seconds. */
static bool is_too_new(stamp taken) {
    int64_t tick = taken.written % SECOND ? SECOND / 50 : 2 * SECOND;
    return llabs(time_now() - taken.written) <= tick;
}

bool watch_add(watch *w, const char *path) {
    size_t size = strlen(path) + 1;
    watched *file = malloc(sizeof *file + size);
    if (!file)
        return false;
    file->next = w->first;
    file->stamp = stamp_of(path);
    file->too_new = is_too_new(file->stamp);
    memcpy(file->path, path, size);
    w->first = file;
    w->count++;
    return true;
}

bool watch_has_changed(const watch *w) {
    for (const watched *file = w->first; file; file = file->next) {
        stamp now = stamp_of(file->path);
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
