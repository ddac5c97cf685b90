/* Loose frames: the images of a folder, or numbered files. */
#include "import/files.h"
#include "import/read.h"
#include "system/path.h"

#include <string.h>

enum { DEEPEST_FOLDER = 24, WIDEST_NUMBER = 8 };

/* Its frames are named after `name`, the image's path within the folder. */
static bool add_image(fk_loader *loader, fk_source *source, const char *path, const char *name) {
    const fk_source *image = path && name ? fk_read_image(loader, path) : NULL;
    const char *stem = image ? fk_path_stem(&loader->arena, name) : NULL;
    if (!stem || !fk_source_admit(loader, (int64_t)source->frames.count + image->frames.count))
        return false;
    for (int i = 0; i < image->frames.count; i++) {
        fk_frame frame = image->frames.items[i];
        frame.drawing.name =
            image->frames.count > 1 ? fk_loader_print(loader, "%s/%d", stem, i) : stem;
        if (!frame.drawing.name || !fk_source_add_frame(loader, source, frame))
            return false;
    }
    return true;
}

/* `within` leads from `root` to the folder that `names` lists. Both end in a slash or are empty. */
static bool add_folder(fk_loader *loader, fk_source *source, const char *root, const char *within,
                       const fk_listing *names, int depth) {
    if (depth > DEEPEST_FOLDER)
        return fk_fail(&loader->error, FK_ERROR_LIMIT,
                       "past the limit of %d folders within folders; does a link lead back?",
                       DEEPEST_FOLDER);
    for (int i = 0; i < names->count; i++) {
        const char *name = fk_loader_print(loader, "%s%s", within, names->items[i]);
        const char *path = name ? fk_loader_print(loader, "%s%s", root, name) : NULL;
        fk_listing inner;
        bool is_folder;
        if (!path || !fk_folder_list(loader, path, &inner, &is_folder))
            return false;
        const fk_format *format = fk_format_of_path(name);
        if (is_folder) {
            const char *deeper = fk_loader_print(loader, "%s/", name);
            if (!deeper || !add_folder(loader, source, root, deeper, &inner, depth + 1))
                return false;
        } else if (!format) {
            fk_format_pass_over(loader, path);
        } else if (format->is_image && !add_image(loader, source, path, name)) {
            return false;
        }
    }
    return true;
}

static bool read_folder(fk_loader *loader, fk_source *source, const char *path,
                        const fk_listing *names) {
    const char *root = *fk_path_base(path) ? fk_loader_print(loader, "%s/", path) : path;
    return root && add_folder(loader, source, root, "", names, 0) &&
           (source->frames.count || fk_loader_fail(loader, "the folder has no images"));
}

/* "walk%03d.png" has the head "walk" and the tail ".png". Any padding matches. */
typedef struct pattern {
    const char *folder, *head, *tail;
    int head_length;
} pattern;

static bool parse_pattern(const char *path, pattern *found) {
    fk_numbering number;
    if (!fk_path_numbering(path, &number))
        return false;
    found->head = fk_path_base(path);
    found->head_length = (int)(number.start - found->head);
    found->tail = number.end;
    return true;
}

static bool matches(const pattern *wanted, const char *name) {
    size_t head = (size_t)wanted->head_length;
    if (strncmp(name, wanted->head, head) != 0)
        return false;
    size_t length = strlen(name), tail = strlen(wanted->tail);
    return length > head + tail && strspn(name + head, FK_DIGITS) >= length - head - tail &&
           strcmp(name + length - tail, wanted->tail) == 0;
}

/* The name of the file with that number, or NULL if it is not there. */
static const char *find_numbered(fk_loader *loader, const pattern *wanted, int width, int number) {
    const char *path = fk_loader_print(loader, "%s%.*s%0*d%s", wanted->folder, wanted->head_length,
                                       wanted->head, width, number, wanted->tail);
    return path && fk_file_exists(loader, path) ? fk_path_base(path) : NULL;
}

/* With no way to list a folder, counts up from 0 or 1 in the first padding that is there. */
static bool count_numbered(fk_loader *loader, const pattern *wanted, fk_listing *names) {
    for (int width = 1; width <= WIDEST_NUMBER && !names->count; width++) {
        for (int number = 0; fk_source_admit(loader, names->count); number++) {
            const char *name = find_numbered(loader, wanted, width, number);
            if (name ? !FK_PUSH(&loader->arena, names, name) : number > 0)
                break;
        }
    }
    return !fk_loader_is_exhausted(loader);
}

/* How many of the sorted names come before the pattern's head with `last` in place of its digits.
 */
static int count_before(fk_loader *loader, const fk_listing *names, const pattern *wanted,
                        char last) {
    int length = wanted->head_length, low = 0, high = names->count;
    while (length && fk_is_digit(wanted->head[length - 1]))
        length--;
    const char *bound = fk_loader_print(loader, "%.*s%c", length, wanted->head, last);
    while (bound && low < high) {
        int middle = low + (high - low) / 2;
        if (fk_natural_compare(names->items[middle], bound) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool read_numbered(fk_loader *loader, fk_source *source, const char *path, pattern *wanted) {
    fk_listing names = {0};
    bool is_folder;
    if (!(wanted->folder = fk_path_folder(&loader->arena, path)) ||
        !(fk_loader_can_list(loader) ? fk_folder_list(loader, wanted->folder, &names, &is_folder)
                                     : count_numbered(loader, wanted, &names)))
        return false;
    int first = count_before(loader, &names, wanted, '0' - 1);
    int end = count_before(loader, &names, wanted, '9' + 1);
    if (fk_loader_is_exhausted(loader))
        return false;
    for (int i = first; i < end; i++) {
        const char *name = names.items[i];
        if (matches(wanted, name) &&
            !add_image(loader, source, fk_loader_print(loader, "%s%s", wanted->folder, name), name))
            return false;
    }
    return source->frames.count ||
           fk_fail(&loader->error, FK_ERROR_FILE, "no file matches the pattern");
}

/* "my%20dog.png" only looks like a pattern. */
static bool is_pattern(fk_loader *loader, const char *path, pattern *wanted) {
    return parse_pattern(path, wanted) && !fk_file_exists(loader, path);
}

bool fk_read_loose(fk_loader *loader, const char *path, fk_source **source) {
    fk_location outer = fk_loader_enter(loader, path);
    fk_listing names;
    pattern wanted;
    bool is_folder, ok = fk_folder_list(loader, path, &names, &is_folder);
    *source = NULL;
    if (ok && (is_folder || is_pattern(loader, path, &wanted))) {
        fk_source loose = {.loose = true, .group_by_name = true};
        ok = is_folder ? read_folder(loader, &loose, path, &names)
                       : read_numbered(loader, &loose, path, &wanted);
        loose.numbered = !is_folder;
        ok = ok && (*source = fk_arena_copy(&loader->arena, &loose, 1, sizeof loose));
    }
    return fk_loader_leave(loader, outer, ok && !fk_loader_is_exhausted(loader));
}
