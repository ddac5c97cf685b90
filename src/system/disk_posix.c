/* NOLINTBEGIN(bugprone-reserved-identifier): how POSIX and flock are asked for */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier) */

#include "system/disk.h"

#ifndef _WIN32

#include "system/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum { LONGEST_LINK = 4096, MOST_LINKS = 40 };

fk_entry_kind fk_disk_look(const char *path, int64_t *size) {
    struct stat info;
    if (stat(path, &info) != 0)
        return FK_ENTRY_MISSING;
    if (size)
        *size = info.st_size;
    if (S_ISDIR(info.st_mode))
        return FK_ENTRY_FOLDER;
    return S_ISREG(info.st_mode) ? FK_ENTRY_FILE : FK_ENTRY_OTHER;
}

bool fk_disk_identify(const char *path, fk_file_id *id) {
    struct stat info;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &info) : stat(path, &info)) != 0)
        return false;
    *id = (fk_file_id){(uint64_t)info.st_dev, (uint64_t)info.st_ino};
    return true;
}

static int64_t microseconds(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

fk_stamp fk_disk_stamp(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        return (fk_stamp){0};
    return (fk_stamp){microseconds(info.st_mtim), microseconds(info.st_ctim), info.st_size,
                      (int64_t)info.st_ino};
}

int64_t fk_disk_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return microseconds(now);
}

bool fk_disk_list(const char *path, void (*add)(void *names, const char *name), void *names) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        add(names, entry->d_name);
    closedir(folder);
    return true;
}

FILE *fk_disk_open(const char *path) {
    return fopen(path, "rb");
}

FILE *fk_disk_standard_input(void) {
    return stdin;
}

FILE *fk_disk_create(const char *path) {
    return fopen(path, "wbx");
}

bool fk_disk_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

void fk_disk_remove_empty_folder(const char *path) {
    rmdir(path);
}

bool fk_disk_replace(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0)
        chmod(from, old.st_mode & 0777);
    return rename(from, to) == 0;
}

void fk_disk_remove(const char *path) {
    remove(path);
}

char *fk_disk_resolve(fk_arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    char *copy = real ? fk_arena_text(arena, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

const char *fk_disk_follow(fk_arena *arena, const char *path) {
    for (int links = 0; path && links < MOST_LINKS; links++) {
        char target[LONGEST_LINK];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            return path;
        int folder = *target == '/' ? 0 : (int)(fk_path_file_name(path) - path);
        path = fk_arena_print(arena, "%.*s%.*s", folder, path, (int)length, target);
    }
    errno = ELOOP;
    return NULL;
}

/* The folder itself is locked, so there is no lock file to leave behind. */
intptr_t fk_disk_lock(const char *folder) {
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    for (int ms = 0; ms < FK_LOCK_SECONDS * 1000; ms++) {
        if (flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            break;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return lock;
}

void fk_disk_unlock(intptr_t lock) {
    flock((int)lock, LOCK_UN); /* Closing is not enough if another thread has forked. */
    close((int)lock);
}

#endif
