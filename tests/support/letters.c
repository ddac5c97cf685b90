#include "support/letters.h"

enum { MAX_PIXELS = 256 };

static const char alphabet[] = ".RGBWKmrbpk";
static const fk_colour colours[] = {{0, 0, 0, 0},         {255, 0, 0, 255},     {0, 255, 0, 255},
                                    {0, 0, 255, 255},     {255, 255, 255, 255}, {0, 0, 0, 255},
                                    {128, 128, 128, 255}, {255, 0, 0, 128},     {0, 0, 255, 128},
                                    {127, 0, 128, 255},   {128, 0, 0, 255}};

fk_area paint_letters(const char *letters, uint8_t *rgba) {
    fk_area size = {0, 0, (int)strcspn(letters, " "), 1};
    for (; *letters; letters++) {
        if (*letters == ' ') {
            size.height++;
        } else {
            memcpy(rgba, &colours[strchr(alphabet, *letters) - alphabet], 4);
            rgba += 4;
        }
    }
    return size;
}

static char letter_of(const uint8_t *pixel) {
    for (int i = 0; alphabet[i]; i++)
        if (pixel[3] ? memcmp(pixel, &colours[i], 4) == 0 : !colours[i].a)
            return alphabet[i];
    return '?';
}

const char *spell_drawing(const fk_book *book, int drawing) {
    static char letters[MAX_PIXELS * 2];
    uint8_t rgba[MAX_PIXELS * 4];
    const fk_drawing *found = fk_drawing_get(book, drawing);
    assert_non_null(found);
    assert_true(found->width * found->height <= MAX_PIXELS);
    assert_true(fk_drawing_read(book, drawing, rgba, NULL));
    char *next = letters;
    for (int i = 0; i < found->width * found->height; i++) {
        if (i && i % found->width == 0)
            *next++ = ' ';
        *next++ = letter_of(rgba + i * 4);
    }
    *next = '\0';
    return letters;
}
