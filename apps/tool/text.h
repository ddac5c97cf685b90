/* Writes the things in a book as text for a person. */
#ifndef FK_CLI_TEXT_H
#define FK_CLI_TEXT_H

#include "base/memory.h"

#include <flickbook/rules.h>

/* Counts characters, not bytes, so that accented names line up. */
int cli_text_width(const char *text);

/* Gives a sign such as "<=", or NULL for a test of whether an input is set. */
const char *cli_test_sign(const fk_test *test);

/* These append words as a .flick has them: `damage=12 sound="thud"`, and `not moving`. */
void cli_add_values(fk_buffer *out, fk_values values);
void cli_add_test(fk_buffer *out, const fk_book *book, const fk_test *test);

/* Appends "8t" if the time is a whole number of the book's ticks, and otherwise "80ms". */
void cli_add_time(fk_buffer *out, const fk_book *book, fk_time time);

/* Prints what has been appended, as cli_put_text does, and empties the buffer. */
void cli_put_buffer(fk_buffer *text);

/* A table is a buffer of cells, row by row. The first row has the headings. */
void cli_end_cell(fk_buffer *table);

/* `alignments` has an 'l' or an 'r' for each column, of which there are at most 8. */
void cli_put_table(const fk_buffer *table, const char *alignments);

#endif
