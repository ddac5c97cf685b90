#include "cli/open.h"

#include "export/choices.h"
#include "system/disk.h"

bool cli_is_asset_folder(const char *path, const char *part) {
    return part && fk_disk_look(path, NULL) == FK_ENTRY_FOLDER;
}

const fk_book *cli_open(const char *path, const char *part, const fk_load_options *options,
                        fk_error *error) {
    fk_book *whole = cli_is_asset_folder(path, part) ? fk_load_assets(&path, 1, options, error)
                                                     : fk_load(path, options, error);
    const fk_book *book = whole ? fk_choose_part(whole, part, path, error) : NULL;
    if (!book)
        fk_book_free(whole);
    return book;
}

void cli_close(const fk_book *book) {
    if (book)
        fk_book_free((fk_book *)fk_book_whole(book));
}

static const char *clip_name(const void *book, int clip) {
    return fk_clip_get(book, clip)->name;
}

int cli_find_clip(const fk_book *book, const char *name, const char *path, fk_error *error) {
    int count = fk_clip_count(book), clip = name ? fk_clip_find(book, name) : 0;
    if (fk_clip_get(book, clip))
        return clip;
    if (count)
        fk_fail(error, FK_ERROR_INVALID, "%s: there is no clip named '%s'", path, name);
    else
        fk_fail(error, FK_ERROR_INVALID,
                "%s: it has no clips; to make one, write a `clip` line in a .flick", path);
    fk_list_choices(error, book, count, clip_name);
    return FK_NONE;
}
