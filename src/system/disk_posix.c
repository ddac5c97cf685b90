#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): how POSIX is asked for */

#include "system/disk.h"

#ifndef _WIN32

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

bool fk_disk_replace(const char *from, const char *to) {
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

#endif
