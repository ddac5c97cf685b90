/* Writes numbers for other programs to read. A game may have set a locale with a decimal comma, so
 * printf alone will not do. */
#ifndef FK_BASE_NUMBERS_H
#define FK_BASE_NUMBERS_H

#include "base/memory.h"

/* Appends a finite number to 15 digits, with no exponent, and with a point whatever the locale. */
void fk_put_number(fk_buffer *out, double number);

/* The same for a float, in the fewest digits that give it back. */
void fk_put_float(fk_buffer *out, float number);

#endif
