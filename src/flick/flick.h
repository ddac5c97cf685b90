/* The .flick language. Parsing splits a file into statements, and needs nothing but its text.
 * Evaluating carries them out on a document, and reaches other files through a callback. */
#ifndef FK_FLICK_FLICK_H
#define FK_FLICK_FLICK_H

#include "document/document.h"
#include "flick/words.h"

typedef enum fk_statement_kind {
    FK_STATEMENT_SOURCE,
    FK_STATEMENT_CUT,
    FK_STATEMENT_TICK,
    FK_STATEMENT_CLIP,
    FK_STATEMENT_STEP,
    FK_STATEMENT_INPUT,
    FK_STATEMENT_RULE,
    FK_STATEMENT_FACINGS,
    FK_STATEMENT_LAYER,
    FK_STATEMENT_INCLUDE,
    FK_STATEMENT_GROUP,
    FK_STATEMENT_RENAME
} fk_statement_kind;

typedef struct fk_statement {
    fk_statement_kind kind;
    fk_words words; /* with the keyword taken */
    fk_location location;
    const char *line; /* not terminated; it runs to the next line end */
    int remarks;      /* how many of the comment lines below it are about it */
} fk_statement;

typedef FK_LIST(fk_statement) fk_statements;

/* Adds the statements of the context's current file. Its text is UTF-8, with "\n" for line ends. */
bool fk_flick_parse(fk_context *context, const char *text, fk_statements *statements);

/* The strings last as long as the context. */
typedef struct fk_flick_text {
    const char *path;     /* a new string each time that the file is read */
    const char *identity; /* the same for every path that leads to the file */
    const char *text;
} fk_flick_text;

/* Each call takes a path that is written in the context's current file, and fails through the
 * context. */
typedef struct fk_flick_files {
    const fk_document *(*read_source)(void *user, const char *path,
                                      const fk_source_options *options);
    bool (*read_included)(void *user, const char *path, fk_flick_text *file);
    const char *identity; /* of the file that is being evaluated */
    void *user;
} fk_flick_files;

/* Fills an empty document, and leaves the statements as they were. On failure the context's
 * location is that of the cause. */
bool fk_flick_evaluate(fk_document *document, const fk_statements *statements,
                       fk_flick_files files);

#endif
