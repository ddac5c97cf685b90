/* One line of text in the system's font, by Pango, which shapes it, orders right-to-left scripts,
 * and finds another font for a letter that the first lacks. Text is UTF-8, and lengths are in
 * points. What has been measured or drawn is kept with the calling thread's font map. */
#ifndef FK_EDITOR_FONT_H
#define FK_EDITOR_FONT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FONT_HEIGHT = 16, FONT_LINE = 18 };

/* How much ink covers each pixel, from 0 to 255. */
typedef struct mask {
    const uint8_t *coverage;
    int width, height, stride;
} mask;

/* Sets how many pixels make a point. Letters are fitted to pixels, so widths change a little. */
void font_set_density(int density);

int font_width(const char *text);

/* How many bytes of whole characters fit both a width and a count of bytes. */
size_t font_fit(const char *text, int width, size_t most);

/* The mask is in pixels, and lasts until the next call of any of these functions. */
mask font_draw(const char *text);

/* These are for a caret, which is a byte offset in valid UTF-8. `way` is -1 or 1. */
size_t font_move_caret(const char *text, size_t caret, int way, bool by_word);
int font_caret_x(const char *text, size_t caret);
size_t font_caret_at(const char *text, int x);

/* These return a copy for the caller to free. In a folded text, letters that differ only
 * in case or in how an accent is stored are the same bytes. */
char *font_valid_copy(const char *text);
char *font_folded_copy(const char *text);

#endif
