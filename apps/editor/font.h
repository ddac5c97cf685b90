/* A small proportional bitmap font. Text is UTF-8; what the font lacks shows as an empty box. */
#ifndef FK_EDITOR_FONT_H
#define FK_EDITOR_FONT_H

#include <stddef.h>
#include <stdint.h>

enum {
    FONT_ABOVE = 3, /* rows over the capitals, for their accents */
    FONT_CAPITAL = 9,
    FONT_HEIGHT = 14,
    FONT_LINE = 17
};

typedef struct glyph {
    uint16_t rows[FONT_HEIGHT]; /* bit 0 is the leftmost pixel */
    int advance;
} glyph;

/* Takes one character, with any accents that follow it, from text that has not ended. */
glyph font_next(const char **text);

int font_width(const char *text);

/* How many bytes of whole characters fit both a width and a count of bytes. */
size_t font_fit(const char *text, int width, size_t most);

#endif
