#include "system/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

const char *fk_path_file_name(const char *path) {
    for (const char *slash; (slash = strpbrk(path, FK_SLASHES));)
        path = slash + 1;
    return path;
}

const char *fk_path_base(const char *path) {
    const char *base = path + strlen(path);
    while (base > path && !is_slash(base[-1]))
        base--;
    return base;
}

const char *fk_path_extension(const char *path) {
    const char *base = fk_path_base(path), *dot = strrchr(base, '.');
    return dot ? dot : base + strlen(base);
}

bool fk_path_has_extension(const char *path, const char *extensions) {
    const char *dot = fk_path_extension(path);
    while (*dot && extensions && *extensions) {
        size_t length = strcspn(extensions, " "), same = 0;
        while (same < length && fk_lower(dot[1 + same]) == extensions[same])
            same++;
        if (same == length && !dot[1 + same])
            return true;
        extensions += length + (extensions[length] == ' ');
    }
    return false;
}

bool fk_path_is_absolute(const char *path) {
    return is_slash(path[0]) || (fk_is_letter(path[0]) && path[1] == ':');
}

char *fk_path_folder(fk_arena *arena, const char *path) {
    return fk_arena_text(arena, path, (size_t)(fk_path_base(path) - path));
}

char *fk_path_stem(fk_arena *arena, const char *path) {
    return fk_arena_text(arena, path, (size_t)(fk_path_extension(path) - path));
}

char *fk_path_beside(fk_arena *arena, const char *from, const char *reference) {
    int folder = fk_path_is_absolute(reference) ? 0 : (int)(fk_path_base(from) - from);
    char *path = fk_arena_print(arena, "%.*s%s", folder, from, reference);
    for (char *at = path ? path + folder : NULL; at && (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

char *fk_path_tidy(fk_arena *arena, const char *path) {
    char *tidy = fk_arena_take(arena, strlen(path) + 2, 1);
    if (!tidy)
        return NULL;
    char *end = tidy;
    if (is_slash(*path))
        *end++ = '/';
    const char *first = end, *kept = end; /* nothing before `kept` can be cancelled */
    for (size_t length; *path; path += length + (path[length] != 0)) {
        length = strcspn(path, "/\\");
        bool up = length == 2 && path[0] == '.' && path[1] == '.';
        if (up && end > kept) {
            for (end--; end > kept && end[-1] != '/';)
                end--;
        } else if (length > 1 || (length && *path != '.')) {
            memcpy(end, path, length);
            end += length;
            *end++ = '/';
            kept = up ? end : kept;
        }
    }
    end[end > first ? -1 : 0] = 0;
    return tidy;
}

bool fk_path_numbering(const char *path, fk_numbering *found) {
    for (const char *at = fk_path_base(path); (at = strchr(at, '%')); at++) {
        size_t length = strspn(at + 1, FK_DIGITS);
        if (at[1 + length] == 'd' && length <= 2) {
            *found = (fk_numbering){at, at + length + 2, (int)strtol(at + 1, NULL, 10)};
            return true;
        }
    }
    return false;
}
