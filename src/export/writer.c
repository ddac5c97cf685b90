#include "export/writer.h"

#include "codecs/png.h"
#include "export/earlier_images.h"
#include "pack/pack.h"
#include "system/path.h"

#include <string.h>

fk_buffer fk_export_buffer(const fk_export *job) {
    return fk_buffer_start(&job->arena->allocator);
}

bool fk_export_add(fk_export *job, const char *path, fk_buffer *content,
                   fk_recogniser *is_earlier) {
    bool ok = path && fk_outputs_add(&job->outputs, path, content, is_earlier);
    job->report->bytes += (int64_t)content->size;
    fk_buffer_free(content);
    return ok;
}

bool fk_is_marked(const fk_old_file *old) {
    const char *mark = strstr(old->bytes, FK_EXPORT_MARK);
    return mark && mark - old->bytes < FK_EXPORT_MARK_REACH;
}

const char *fk_export_page_path(const fk_export *job, int page, const char *extension) {
    return page ? fk_arena_print(job->arena, "%s-%d%s", job->stem, page, extension)
                : fk_arena_print(job->arena, "%s%s", job->stem, extension);
}

const char *fk_export_page_name(const fk_export *job, int page, const char *extension) {
    const char *path = fk_export_page_path(job, page, extension);
    return path ? fk_path_base(path) : NULL;
}

void fk_export_find_leftovers(fk_export *job, const char *extension, fk_recogniser *is_earlier) {
    int page = job->report->pages;
    while (fk_outputs_find_leftover(&job->outputs, fk_export_page_path(job, page, extension),
                                    is_earlier))
        page++;
}

bool fk_export_image(fk_export *job, const char *path, const fk_page *image,
                     fk_recogniser *is_earlier) {
    fk_buffer png = fk_export_buffer(job);
    bool ok = fk_png_encode(&png, image->pixels, image->width, image->height, job->arena->error);
    if (ok && !is_earlier)
        fk_png_sign_with(&png, FK_EXPORT_MARK);
    return fk_export_add(job, ok ? path : NULL, &png, is_earlier ? is_earlier : fk_is_own_png);
}

bool fk_export_pages(fk_export *job, fk_recogniser *is_earlier) {
    for (int i = 0, count = fk_page_count(job->book); i < count; i++) {
        fk_pack_progress(job->options, "writing", i, count);
        if (!fk_export_image(job, fk_export_page_path(job, i, ".png"), fk_page_get(job->book, i),
                             is_earlier))
            return false;
    }
    fk_export_find_leftovers(job, ".png", is_earlier ? is_earlier : fk_is_own_png);
    return true;
}

static bool is_safe(char c, const char *allowed) {
    return (unsigned char)c > 127 || fk_is_digit(c) || fk_is_letter(c) || c == '_' ||
           strchr(allowed, c);
}

static bool is_safe_name(const char *name, const char *allowed) {
    while (*name && is_safe(*name, allowed))
        name++;
    return !*name;
}

/* `taken` holds names in lower case. */
static const char *safe_name(fk_arena *arena, fk_names *taken, const char *name,
                             const char *allowed) {
    size_t length = strlen(name);
    char *safe = fk_arena_text(arena, name, length), *lower = fk_arena_text(arena, name, length);
    if (!safe || !lower)
        return NULL;
    for (size_t i = 0; i < length; i++) {
        safe[i] = (char)(is_safe(name[i], allowed) ? name[i] : '_');
        lower[i] = (char)fk_lower(safe[i]);
    }
    const char *unique = fk_unique_name(taken, arena, lower, '_');
    return unique ? fk_arena_print(arena, "%s%s", safe, unique + length) : NULL;
}

/* Names that need no change are assigned first, so that a changed name cannot take one of them. */
const char **fk_export_clip_names(const fk_export *job, const char *allowed) {
    int count = fk_clip_count(job->book);
    const char **names = fk_arena_take(job->arena, (size_t)count, sizeof *names);
    fk_names taken = {0};
    for (int round = 0; names && round < 2; round++)
        for (int i = 0; i < count; i++) {
            const char *name = fk_clip_get(job->book, i)->name;
            if (is_safe_name(name, allowed) == !round &&
                !(names[i] = safe_name(job->arena, &taken, name, allowed)))
                return NULL;
        }
    return names;
}

static char *mend_name(fk_arena *arena, const char *name, fk_name_fault *fault) {
    char *mended = fk_arena_print(arena, "%s", *name ? name : "_");
    for (size_t at = 0; mended && name[at]; at++)
        memset(mended + at, '_', (unsigned char)name[at] < ' ' ? 1 : fault ? fault(name, at) : 0);
    return mended;
}

const char *fk_export_plain_name(const fk_export *job, fk_names *taken, const char *name,
                                 fk_name_fault *fault) {
    const char *mended = mend_name(job->arena, name, fault);
    return mended ? fk_unique_name(taken, job->arena, mended, '_') : NULL;
}

const char **fk_export_plain_clip_names(const fk_export *job, fk_names *taken,
                                        fk_name_fault *fault) {
    int count = fk_clip_count(job->book);
    const char **names = fk_arena_take(job->arena, (size_t)count, sizeof *names);
    for (int round = 0; names && round < 2; round++)
        for (int i = 0; i < count; i++) {
            const char *name = fk_clip_get(job->book, i)->name;
            const char *mended = mend_name(job->arena, name, fault);
            if (!mended || ((strcmp(mended, name) == 0) == !round &&
                            !(names[i] = fk_unique_name(taken, job->arena, mended, '_'))))
                return NULL;
        }
    return names;
}
