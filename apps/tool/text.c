#include "tool/text.h"

#include "flick/write.h"
#include "tool/cli.h"

#include <string.h>

enum { MOST_COLUMNS = 8, WIDEST_COLUMN = 48, COLUMN_GAP = 2 };

int cli_text_width(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

void cli_add_values(fk_buffer *out, fk_values values) {
    for (int i = 0; i < values.count; i++) {
        fk_buffer_print(out, "%s", i ? " " : "");
        fk_flick_put_value(out, &values.items[i]);
    }
}

const char *cli_test_sign(const fk_test *test) {
    static const char *const signs[] = {[FK_IS_LESS] = "<",
                                        [FK_IS_AT_MOST] = "<=",
                                        [FK_IS_EQUAL] = "=",
                                        [FK_IS_AT_LEAST] = ">=",
                                        [FK_IS_MORE] = ">"};
    return signs[test->is];
}

void cli_add_test(fk_buffer *out, const fk_book *book, const fk_test *test) {
    const char *name = fk_input_get(book, test->input)->name, *sign = cli_test_sign(test);
    if (sign)
        fk_buffer_print(out, "%s %s %ld", name, sign, (long)test->value);
    else
        fk_buffer_print(out, "%s%s", test->is == FK_IS_CLEAR ? "not " : "", name);
}

void cli_add_time(fk_buffer *out, const fk_book *book, fk_time time) {
    if (time % fk_book_tick(book) == 0)
        fk_buffer_print(out, "%lldt", (long long)(time / fk_book_tick(book)));
    else
        fk_buffer_print(out, "%gms", (double)time / (double)FK_MILLISECOND);
}

void cli_end_cell(fk_buffer *table) {
    fk_buffer_extend(table, 1);
}

void cli_put_buffer(fk_buffer *text) {
    cli_end_cell(text);
    if (!text->failed)
        cli_put_text((const char *)text->bytes, stdout);
    text->size = 0;
}

static void measure_columns(const fk_buffer *table, int columns, int *widths) {
    for (size_t at = 0, i = 0; at < table->size; i++) {
        const char *cell = (const char *)table->bytes + at;
        int width = cli_text_width(cell), *column = &widths[i % (size_t)columns];
        *column = width > *column && width <= WIDEST_COLUMN ? width : *column;
        at += strlen(cell) + 1;
    }
}

void cli_put_table(const fk_buffer *table, const char *alignments) {
    int columns = (int)strlen(alignments), widths[MOST_COLUMNS] = {0};
    int column = 0, spaces = 0; /* They are owed until text follows, so that no line ends in one. */
    measure_columns(table, columns, widths);
    for (size_t at = 0; at < table->size;) {
        const char *cell = (const char *)table->bytes + at;
        int room = FK_MAX(widths[column] - cli_text_width(cell), 0);
        bool to_right = alignments[column] == 'r';
        spaces += to_right ? room : 0;
        if (*cell) {
            printf("%*s", spaces, "");
            cli_put_text(cell, stdout);
            spaces = 0;
        }
        spaces += (to_right ? 0 : room) + COLUMN_GAP;
        if (++column == columns) {
            putchar('\n');
            column = spaces = 0;
        }
        at += strlen(cell) + 1;
    }
}
