/* Loose frames: the images of a folder, or numbered files. */
#include "import/file_names.h"
#include "import/loader.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST_NUMBER = 8 };

const fk_document *fk_add_loose_image(fk_loader *loader, fk_document *document, const char *path,
                                      const char *name) {
    const fk_document *image = path && name ? fk_read_image(loader, path) : NULL;
    int count = image ? image->frames.count : 0;
    for (int i = 0; i < count; i++) {
        fk_frame frame = *image->frames.items[i];
        frame.drawing.name =
            count > 1 ? fk_context_print(&loader->context, "%s/%d", name, i) : name;
        if (count == 1 && !frame.step.hold)
            frame.step.hold = fk_name_delay(name, NULL);
        if (!frame.drawing.name || !fk_document_add_frame(document, frame))
            return NULL;
    }
    return image;
}

typedef struct loose_reader {
    fk_loader *loader;
    fk_document *document;
    bool may_warn; /* A .flick that names a folder has chosen its images alone. */
    fk_strings jpeg_paths, jpeg_names;
} loose_reader;

/* Without this warning, an atlas's page would become a frame, and the user would not know why its
 * clips are missing. */
static bool warn_of_unread(loose_reader *reader, const char *path, const fk_format *format) {
    fk_context *context = &reader->loader->context;
    fk_file file;
    if (!reader->may_warn || !format || !format->recognise || format == &fk_format_flick ||
        format == &fk_format_fkb)
        return true;
    if (!fk_file_open(reader->loader, path, &file))
        return fk_context_forget_failure(context);
    reader->may_warn = !format->recognise(&file);
    fk_file_close(&file);
    if (!reader->may_warn)
        fk_warn(&context->options, FK_WARNING_SKIPPED,
                "%s: it is left out, because opening a folder reads only its images; open this "
                "file itself, or read the folder with `flickbook pack` or fk_load_assets",
                path);
    return true;
}

static bool add_if_image(void *user, const char *path, const char *name, const fk_format *format) {
    loose_reader *reader = user;
    fk_arena *arena = &reader->loader->context.arena;
    if (format != &fk_format_image)
        return warn_of_unread(reader, path, format);
    name = fk_path_stem(arena, name);
    if (fk_image_comes_last(path))
        return FK_PUSH(arena, &reader->jpeg_paths, path) &&
               FK_PUSH(arena, &reader->jpeg_names, name);
    return fk_add_loose_image(reader->loader, reader->document, path, name);
}

/* Beside other images a JPEG is left out, as in version 1.0.0. It would lengthen the clip `all`,
 * and move the drawings of a .flick's later sources. */
static bool read_folder(fk_loader *loader, fk_document *document, const char *path,
                        const fk_listing *listing, bool is_input) {
    loose_reader reader = {.loader = loader, .document = document, .may_warn = is_input};
    bool ok = fk_folder_walk(loader, path, listing, add_if_image, &reader);
    bool has_others = document->frames.count > 0;
    for (int i = 0; ok && i < reader.jpeg_paths.count; i++) {
        const char *jpeg = reader.jpeg_paths.items[i];
        if (has_others)
            fk_warn(&loader->context.options, FK_WARNING_SKIPPED,
                    "%s: it is left out, because it is a JPEG among other images; name it by "
                    "itself to read it",
                    jpeg);
        else
            ok = fk_add_loose_image(loader, document, jpeg, reader.jpeg_names.items[i]);
    }
    return ok &&
           (document->frames.count || fk_invalid(&loader->context, "the folder has no images"));
}

/* "walk%03d.png" has the head "walk" and the tail ".png". Any padding matches. In the tail, * is
 * any text. */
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
    size_t digits = strspn(name + head, FK_DIGITS);
    if (digits && strchr(wanted->tail, '*'))
        return fk_glob(wanted->tail, name + head + digits);
    size_t length = strlen(name), tail = strlen(wanted->tail);
    return length > head + tail && strspn(name + head, FK_DIGITS) >= length - head - tail &&
           strcmp(name + length - tail, wanted->tail) == 0;
}

/* The name of the file with that number, or NULL if it is not there. */
static const char *find_numbered(fk_loader *loader, const pattern *wanted, int width, int number) {
    const char *path =
        fk_context_print(&loader->context, "%s%.*s%0*d%s", wanted->folder, wanted->head_length,
                         wanted->head, width, number, wanted->tail);
    return path && fk_file_exists(loader, path) ? fk_path_base(path) : NULL;
}

/* With no way to list a folder, counts up from 0 or 1 in the first padding that is there. */
static bool count_numbered(fk_loader *loader, const pattern *wanted, fk_strings *names) {
    for (int width = 1; width <= WIDEST_NUMBER && !names->count; width++) {
        for (int number = 0; fk_context_admit_frames(&loader->context, names->count); number++) {
            const char *name = find_numbered(loader, wanted, width, number);
            if (name ? !FK_PUSH(&loader->context.arena, names, name) : number > 0)
                break;
        }
    }
    return !fk_context_is_exhausted(&loader->context);
}

typedef struct fk_folded_name {
    const char *folded, *name; /* in lower case, and as it is */
} fk_folded_name;

static char *fold_case(fk_context *context, const char *text) {
    char *folded = fk_arena_text(&context->arena, text, strlen(text));
    for (char *at = folded; at && *at; at++)
        *at = (char)fk_lower(*at);
    return folded;
}

static int compare_folded(const void *left, const void *right) {
    const fk_folded_name *a = left, *b = right;
    int order = fk_natural_compare(a->folded, b->folded);
    return order ? order : strcmp(a->name, b->name);
}

static bool fold_listing(fk_context *context, fk_listing *listing) {
    if (listing->folded)
        return true;
    size_t count = (size_t)listing->names.count;
    fk_folded_name *names = fk_arena_take(&context->arena, count, sizeof *names);
    if (!names)
        return false;
    for (size_t i = 0; i < count; i++) {
        names[i].name = listing->names.items[i];
        if (!(names[i].folded = fold_case(context, names[i].name)))
            return false;
    }
    qsort(names, count, sizeof *names, compare_folded);
    listing->folded = names;
    return true;
}

/* Counts the names that come before the pattern's head, with `last` in place of its digits. */
static int count_before(fk_context *context, const fk_listing *listing, const pattern *folded,
                        char last) {
    int length = folded->head_length, low = 0, high = listing->names.count;
    while (length && fk_is_digit(folded->head[length - 1]))
        length--;
    const char *bound = fk_context_print(context, "%.*s%c", length, folded->head, last);
    while (bound && low < high) {
        int middle = low + (high - low) / 2;
        if (fk_natural_compare(listing->folded[middle].folded, bound) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A name in another case is not taken, since it would change the numbers of the frames after it. */
static bool list_numbered(fk_loader *loader, const pattern *wanted, fk_strings *names) {
    fk_context *context = &loader->context;
    fk_listing *listing;
    if (!fk_folder_list(loader, wanted->folder, &listing))
        return false;
    if (!listing)
        return true;
    pattern folded = *wanted;
    if (!fold_listing(context, listing) || !(folded.head = fold_case(context, wanted->head)))
        return false;
    folded.tail = folded.head + (wanted->tail - wanted->head);
    int end = count_before(context, listing, &folded, '9' + 1);
    for (int i = count_before(context, listing, &folded, '0' - 1); i < end; i++) {
        fk_folded_name found = listing->folded[i];
        if (!matches(&folded, found.folded))
            continue;
        if (!matches(wanted, found.name))
            fk_context_warn(
                context, FK_WARNING_SKIPPED,
                "'%s' is left out, because its capital letters differ from the pattern's",
                found.name);
        else if (!FK_PUSH(&context->arena, names, found.name))
            return false;
    }
    return !fk_context_is_exhausted(context);
}

static bool read_numbered(fk_loader *loader, fk_document *document, const char *path,
                          pattern *wanted) {
    fk_context *context = &loader->context;
    fk_strings names = {0};
    if (!(wanted->folder = fk_path_folder(&context->arena, path)) ||
        !(fk_loader_can_list(loader) ? list_numbered : count_numbered)(loader, wanted, &names))
        return false;
    for (int i = 0; i < names.count; i++) {
        const char *image = fk_context_print(context, "%s%s", wanted->folder, names.items[i]);
        if (!fk_add_loose_image(loader, document, image,
                                fk_path_stem(&context->arena, names.items[i])))
            return false;
    }
    return names.count || fk_fail(&context->error, FK_ERROR_FILE, "no file matches the pattern");
}

/* "my%20dog.png" only looks like a pattern. */
static bool is_pattern(fk_loader *loader, const char *path, pattern *wanted) {
    return parse_pattern(path, wanted) && !fk_file_exists(loader, path);
}

bool fk_read_loose(fk_loader *loader, const char *path, bool name_pattern, fk_document **document) {
    fk_context *context = &loader->context;
    fk_location outer = fk_context_enter(context, path);
    fk_listing *listing;
    pattern wanted;
    bool ok = fk_folder_list(loader, path, &listing);
    *document = NULL;
    if (ok && (listing || is_pattern(loader, path, &wanted)) &&
        (*document = fk_document_create(context))) {
        (*document)->loose = true;
        ok = (listing ? read_folder(loader, *document, path, listing, name_pattern)
                      : read_numbered(loader, *document, path, &wanted)) &&
             (!(listing || name_pattern) || fk_tag_sequences(*document, 0));
    }
    return fk_context_leave(context, outer, ok && !fk_context_is_exhausted(context));
}
