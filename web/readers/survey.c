/* A load stops at the first file that has not come, so it would fetch its files one after another.
 * A survey reads each file that a .flick names by itself, and gives a reader a blank in place of a
 * file that has not come, so that it asks for the rest. It is only a forecast: the load decides
 * what is used, and reports what is wrong. */
#include "survey.h"

#include "flick/flick.h"
#include "host.h"
#include "images.h"
#include "import/loader.h"
#include "system/path.h"

#include <limits.h>
#include <stdlib.h>

static const char blank_atlas[] = "{\"textures\":[]}";

typedef struct survey {
    fk_loader loader;
    fk_strings paths; /* to be read, in turn */
    fk_names seen;
    int blanks; /* how many more the reader may have */
} survey;

static const void *open_or_blank(void *user, const char *path, size_t *size) {
    survey *s = user;
    if (host_has_asked(path)) {
        const void *bytes = host_open(path, size);
        s->blanks += bytes != NULL;
        return bytes;
    }
    if (!s->blanks)
        return NULL;
    host_want_file(path);
    bool is_atlas = fk_path_has_extension(path, "json");
    if (!is_atlas && !fk_codec_of_path(path)) { /* There is no blank of its kind. */
        s->blanks = 0;
        return NULL;
    }
    s->blanks--;
    *size = is_atlas ? sizeof blank_atlas - 1 : sizeof fk_web_blank_page;
    return is_atlas ? (const void *)blank_atlas : fk_web_blank_page;
}

static void close_unless_blank(void *user, const void *bytes) {
    (void)user;
    if (bytes != blank_atlas && bytes != fk_web_blank_page)
        free((void *)bytes);
}

static bool add_path(survey *s, const char *path) {
    fk_arena *arena = &s->loader.context.arena;
    path = path ? fk_path_tidy(arena, path) : NULL;
    return path && (fk_names_find(&s->seen, path) != FK_NONE ||
                    (fk_names_set(&s->seen, arena, path, 0) && FK_PUSH(arena, &s->paths, path)));
}

static bool add_word(survey *s, const fk_statement *statement, int index) {
    const fk_words *words = &statement->words;
    return index >= words->count ||
           add_path(s,
                    fk_path_beside(words->arena, statement->location.path, words->all[index].text));
}

/* A layer reads `layer SLOT CHOICE PATH`, and may go on with `recolour FROM TO`. */
static bool add_layer(survey *s, const fk_statement *statement) {
    fk_words words = statement->words;
    if (!add_word(s, statement, words.next + 2))
        return false;
    for (words.next += 3; words.next < words.count; words.next++)
        if ((fk_words_accept(&words, "recolour") || fk_words_accept(&words, "recolor")) &&
            words.next < words.count && *fk_path_extension(words.all[words.next].text))
            return add_word(s, statement, words.next) && add_word(s, statement, words.next + 1);
    return true;
}

static void survey_flick(survey *s, const fk_file *file) {
    fk_statements statements = {0};
    const char *text = fk_file_text(file);
    bool ok = text && fk_flick_parse(file->context, text, &statements);
    for (int i = 0; ok && i < statements.count; i++) {
        const fk_statement *statement = &statements.items[i];
        if (statement->kind == FK_STATEMENT_SOURCE || statement->kind == FK_STATEMENT_INCLUDE)
            ok = add_word(s, statement, statement->words.next);
        else if (statement->kind == FK_STATEMENT_LAYER)
            ok = add_layer(s, statement);
    }
}

/* A pattern goes on for as long as it is given blanks. So it has only two more than the files that
 * it has found, and their number doubles with each survey. */
static void survey_file(survey *s, const char *path) {
    fk_loader *loader = &s->loader;
    fk_document *loose;
    fk_file file;
    if (!host_has_asked(path)) {
        host_want_file(path);
        return;
    }
    s->blanks = fk_path_numbering(path, &(fk_numbering){0}) ? 2 : SHRT_MAX;
    if (!fk_context_forget_failure(&loader->context) ||
        !fk_loader_begin_input(loader, path, false) ||
        !fk_read_loose(loader, path, false, &loose) || loose || !fk_file_open(loader, path, &file))
        return;
    file.options = &(fk_source_options){0};
    const fk_format *format = fk_format_of(&file);
    if (!format || format == &fk_format_flick) /* An included file may have any name. */
        survey_flick(s, &file);
    else
        fk_read_open_file(&file);
    fk_file_close(&file);
}

void fk_web_survey(const char *path) {
    survey s = {0};
    fk_load_options options = {
        .files = {.open = open_or_blank, .close = close_unless_blank, .user = &s},
        .limits.pixels = (int64_t)1 << 48}; /* The blanks are large, and are never decoded. */
    fk_loader_start(&s.loader, &options);
    bool ok = add_path(&s, path);
    for (int i = 0; ok && i < s.paths.count; i++)
        survey_file(&s, s.paths.items[i]);
    fk_loader_finish(&s.loader, NULL, NULL);
}
