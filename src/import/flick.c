/* A .flick as an input. The language itself is in src/flick, which knows nothing of files. */
#include "flick/flick.h"

#include "import/loader.h"
#include "system/path.h"

#include <string.h>

static const fk_document *read_source(void *user, const char *written,
                                      const fk_source_options *options) {
    fk_loader *loader = user;
    const char *path = fk_path_beside(&loader->context.arena, loader->context.at.path, written);
    fk_document *loose;
    if (!path || !fk_read_loose(loader, path, false, &loose))
        return NULL;
    return loose ? loose : fk_read_file(loader, path, options);
}

fk_document *fk_read_flick(const fk_file *file) {
    fk_statements statements = {0};
    const char *text = fk_file_text(file);
    fk_document *document = text ? fk_document_create(file->context) : NULL;
    bool ok = document && fk_flick_parse(file->context, text, &statements) &&
              fk_flick_evaluate(document, &statements, (fk_flick_files){read_source, file->loader});
    return ok ? document : NULL;
}

/* Without its extension, a .flick is known by the first word that is not in a comment. */
static bool recognise_flick(const fk_file *file) {
    if (*fk_path_extension(file->path) && !fk_path_has_extension(file->path, "txt"))
        return fk_path_has_extension(file->path, "flick");
    const char *at = (const char *)file->bytes, *end = at + file->size;
    for (bool in_comment = false; at < end; at++) {
        in_comment = *at == '#' || (in_comment && *at != '\n' && *at != '\r');
        if (!in_comment && !strchr(" \t\r\n\xEF\xBB\xBF", *at))
            break;
    }
    char word[8] = {0};
    for (size_t i = 0; i < sizeof word - 1 && at + i < end && at[i] != ' ' && at[i] != '\t'; i++)
        word[i] = at[i];
    return fk_is_keyword(word, "source") || fk_is_keyword(word, "tick") ||
           fk_is_keyword(word, "input");
}

static bool refuse_as_source(fk_document *document, const fk_file *file) {
    (void)document;
    return fk_invalid(file->context, "a .flick cannot be the source of another");
}

const fk_format fk_format_flick = {.name = ".flick",
                                   .extensions = "flick",
                                   .is_text = true,
                                   .recognise = recognise_flick,
                                   .read = refuse_as_source};
