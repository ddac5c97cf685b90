/* Comparing books, and starving the calls that make them. */
#ifndef TESTS_ALIKE_H
#define TESTS_ALIKE_H

#include "support/support.h"

/* The same size, pivot and pixels, whole and upright. All clear pixels count as equal. */
void assert_drawings_alike(const fk_book *a, int a_drawing, const fk_book *b, int b_drawing);

/* The same in all but where the drawings are stored. */
void assert_books_alike(const fk_book *a, const fk_book *b);

/* An allocator that refuses one request, counted from 0, and counts the blocks that are out. */
typedef struct ration {
    int refused, asked, held;
} ration;

fk_allocator rationed(ration *state);

#endif
