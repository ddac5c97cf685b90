/* A `source`, `clip` or `step` line, split into pieces that can be replaced. It keeps the author's
 * spelling and spacing. These calls do not report a lack of memory; fk_plan_edit does that at its
 * end. */
#ifndef FK_FLICK_EDIT_LINE_H
#define FK_FLICK_EDIT_LINE_H

#include "flick/edit/plan.h"

/* An option with all its words. A box, a point or an event also has its values. */
typedef struct fk_clause {
    fk_key key;
    const char *gap;     /* the space before the clause */
    const char *written; /* as the author has it */
    const char *plain;   /* with single spaces, to compare */
    fk_words words;      /* the words after the keyword, unless the clause is new */
} fk_clause;

typedef FK_LIST(fk_clause) fk_clauses;

typedef struct fk_line {
    fk_location at;
    const char *start;   /* the indentation, the keyword and the space after it */
    const char *subject; /* the path, the name or the range */
    const char *gap;     /* the space before whichever clause is first */
    fk_clauses clauses;
    const char *end; /* any space and comment after the last word */
} fk_line;

fk_line fk_line_read(fk_plan *plan, const fk_statement *statement);
const char *fk_line_write(fk_plan *plan, const fk_line *line);

/* Replaces the line in its file, unless it is the same as the statement. */
void fk_line_store(fk_plan *plan, const fk_line *line, const fk_statement *statement);

/* Removes a statement's line, but for its comment. */
void fk_line_remove(fk_plan *plan, const fk_statement *statement);

fk_clause fk_clause_of_trait(fk_plan *plan, const fk_trait *trait);

/* Adds a clause at the end. A value goes before any box, point or event, or it would belong to
 * that. */
void fk_clauses_add(fk_plan *plan, fk_clauses *clauses, fk_clause clause);

/* The first clause of a key, or NULL. */
const fk_clause *fk_line_find(const fk_line *line, fk_key key);

/* Puts clauses in the place of all those of a key. */
void fk_line_replace(fk_plan *plan, fk_line *line, fk_key key, const fk_clause *clauses, int count);

/* These two do the same for an option such as "then". The text includes the keyword, and NULL
 * removes the option. */
const fk_clause *fk_line_option(const fk_line *line, const char *keyword);
void fk_line_set(fk_plan *plan, fk_line *line, const char *keyword, const char *text);

/* The numbers of an option such as `steps 0-2 5`, with its ranges written out. */
fk_numbers fk_line_numbers(fk_plan *plan, const fk_line *line, const char *keyword);

/* The words of an option such as `steps 0-2 5`. */
const char *fk_plan_list(fk_plan *plan, const char *keyword, const int *numbers, int count);

#endif
