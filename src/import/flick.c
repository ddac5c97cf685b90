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

static const char *read_text(fk_loader *loader, const char *path) {
    fk_file file;
    if (!fk_file_open(loader, path, &file))
        return NULL;
    const fk_format *format = file.size ? fk_format_of(&file) : NULL;
    const char *text = NULL;
    if (format && format != &fk_format_flick)
        fk_invalid(file.context, "`include` reads a .flick; for art, use `source` or `layer`");
    else
        text = fk_file_text(&file);
    fk_file_close(&file);
    return text;
}

static bool read_included(void *user, const char *written, fk_flick_text *file) {
    fk_loader *loader = user;
    fk_context *context = &loader->context;
    if (!(file->path = fk_path_beside(&context->arena, context->at.path, written)))
        return false;
    fk_location outer = fk_context_enter(context, file->path);
    bool ok = (file->text = read_text(loader, file->path)) &&
              (file->identity = fk_file_identity(loader, file->path));
    return fk_context_leave(context, outer, ok);
}

fk_document *fk_read_flick(const fk_file *file) {
    fk_statements statements = {0};
    fk_flick_files files = {read_source, read_included, fk_file_identity(file->loader, file->path),
                            file->loader};
    const char *text = files.identity ? fk_file_text(file) : NULL;
    fk_document *document = text ? fk_document_create(file->context) : NULL;
    bool ok = document && fk_flick_parse(file->context, text, &statements) &&
              fk_flick_evaluate(document, &statements, files);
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
    char word[sizeof "facings" + 1] = {0};
    for (size_t i = 0; i < sizeof word - 1 && at + i < end && at[i] != ' ' && at[i] != '\t'; i++)
        word[i] = at[i];
    return fk_is_keyword(word, "source") || fk_is_keyword(word, "tick") ||
           fk_is_keyword(word, "input") || fk_is_keyword(word, "include") ||
           fk_is_keyword(word, "facings");
}

bool fk_flick_has_statement(const fk_file *file, const char *keyword) {
    size_t length = strlen(keyword), matched = 0;
    bool may_match = true;
    for (size_t i = 0; i < file->size; i++) {
        char c = (char)file->bytes[i];
        bool is_space = c == ' ' || c == '\t' || file->bytes[i] >= 0x80; /* or a byte-order mark */
        if (may_match && matched == length && is_space)
            return true;
        if (c == '\n' || c == '\r') {
            may_match = true;
            matched = 0;
        } else if (may_match && (matched || !is_space)) {
            may_match = matched < length && fk_lower(c) == keyword[matched++];
        }
    }
    return false;
}

static bool refuse_as_source(fk_document *document, const fk_file *file) {
    (void)document;
    return fk_invalid(file->context, "a .flick cannot be the source of another; use `include`");
}

const fk_format fk_format_flick = {.name = ".flick",
                                   .extensions = "flick",
                                   .is_text = true,
                                   .recognise = recognise_flick,
                                   .read = refuse_as_source};
