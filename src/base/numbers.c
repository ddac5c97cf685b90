#include "base/numbers.h"

#include "base/text.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_digits(fk_buffer *out, double number, int digits) {
    char text[DBL_MAX_10_EXP + 64];
    snprintf(text, sizeof text, "%.*g", digits, number + 0.0); /* The sum is never -0. */
    const char *exponent = strchr(text, 'e');
    if (exponent)
        snprintf(text, sizeof text, "%.*f",
                 FK_MAX(digits - 1 - (int)strtol(exponent + 1, NULL, 10), 0), number);
    size_t whole = strspn(text, FK_DIGITS "-");
    for (char *last = strchr(text, 0) - 1; text[whole] && *last == '0'; last--)
        *last = 0;
    fk_buffer_append(out, text, whole);
    if (strpbrk(text + whole, FK_DIGITS))
        fk_buffer_print(out, ".%s", text + whole + strcspn(text + whole, FK_DIGITS));
}

void fk_put_number(fk_buffer *out, double number) {
    put_digits(out, number, DBL_DIG);
}

void fk_put_float(fk_buffer *out, float number) {
    char text[48];
    int digits = FLT_DIG - 1;
    do
        snprintf(text, sizeof text, "%.*g", ++digits, (double)number);
    while (digits < FLT_DIG + 3 && strtof(text, NULL) != number);
    put_digits(out, number, digits);
}
