/* The second module's entry: from a file that the host has fetched to the bytes of a .fkb. */
#include "base/limits.h"
#include "export/fkb_write.h"
#include "host.h"
#include "survey.h"
#include "system/path.h"

#include <flickbook/load.h>

#include <stdlib.h>

/* Copies the book, or takes the reason that there is none. */
void FK_IMPORT(host_succeed)(const void *fkb, size_t size);
void FK_IMPORT(host_fail)(const char *message);

/* Once one file is found not to have come, a reader may try others in its place, in vain. */
static const void *open_file(void *user, const char *path, size_t *size) {
    bool *lacks_file = user;
    if (!*lacks_file && !host_has_asked(path)) {
        host_want_file(path);
        *lacks_file = true;
    }
    return *lacks_file ? NULL : host_open(path, size);
}

static void close_file(void *user, const void *bytes) {
    (void)user;
    free((void *)bytes);
}

static void pass_on_warning(void *user, const char *message) {
    (void)user;
    host_warn(message);
}

void FK_EXPORT(fk_web_read)(const char *path) {
    bool lacks_file = false;
    fk_load_options options = {
        .files = {.open = open_file, .close = close_file, .user = &lacks_file},
        .on_warning = pass_on_warning};
    fk_error error = {0};
    size_t size;
    void *bytes = host_open(path, &size);
    fk_book *book = fk_load_memory(bytes, size, path, &options, &error);
    free(bytes);
    fk_buffer fkb = fk_buffer_start(NULL);
    bool past_limit = !book && error.status == FK_ERROR_LIMIT;
    if (host_is_waiting() && !past_limit)
        fk_web_survey(path);
    else if (book && fk_fkb_write(&fkb, book, true, &error))
        host_succeed(fkb.bytes, fkb.size);
    else
        host_fail(error.message);
    fk_buffer_free(&fkb);
    fk_book_free(book);
}

double FK_EXPORT(fk_web_most_pixels)(void) {
    return (double)fk_limits_resolve(NULL).pixels;
}

/* A reference is relative to where its file really is. The linker's --wrap sends each call of
 * fk_path_beside here. */
char *fk_web_beside(fk_arena *arena, const char *from,
                    const char *reference) __asm__("__wrap_fk_path_beside");
char *fk_web_plain_beside(fk_arena *arena, const char *from,
                          const char *reference) __asm__("__real_fk_path_beside");

char *fk_web_beside(fk_arena *arena, const char *from, const char *reference) {
    const char *tidy = fk_path_tidy(arena, from);
    return tidy ? fk_web_plain_beside(arena, host_location(tidy), reference) : NULL;
}
