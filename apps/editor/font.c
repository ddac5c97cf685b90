#include "editor/font.h"

#include <stdbool.h>
#include <string.h>

enum { DRAWN_ROWS = FONT_HEIGHT - FONT_ABOVE, MOST_GLYPHS = 160, SPACE = 4, ACCENT_WIDTH = 5 };

/* A character's UTF-8 bytes, as one number. They are only ever compared. */
typedef uint32_t character;

static const struct strip {
    const char *characters;
    const char *rows[DRAWN_ROWS];
} strips[] = {
#include "editor/glyphs.def"
};

static const struct accent {
    const char *combining; /* as it follows its letter, in a file name from macOS */
    const char *letters, *bases;
    const char *rows[2];
    bool below;
} accents[] = {
    {"\u0300", "ÀÈÌÒÙàèìòù", "AEIOUaeiou", {".#...", "..#.."}, false},
    {"\u0301", "ÁÉÍÓÚÝĆĹŃŔŚŹáéíóúýćĺńŕśź", "AEIOUYCLNRSZaeiouyclnrsz", {"...#.", "..#.."}, false},
    {"\u0302", "ÂÊÎÔÛŴŶâêîôûŵŷ", "AEIOUWYaeiouwy", {"..#..", ".#.#."}, false},
    {"\u0303", "ÃÑÕãñõ", "ANOano", {".##.#", "#..#."}, false},
    {"\u0304", "ĀĒĪŌŪāēīōū", "AEIOUaeiou", {".....", ".###."}, false},
    {"\u0306", "ĂĞăğ", "AGag", {"#...#", ".###."}, false},
    {"\u0307", "ĖİŻėż", "EIZez", {".....", "..#.."}, false},
    {"\u0308", "ÄËÏÖÜŸäëïöüÿ", "AEIOUYaeiouy", {".....", ".#.#."}, false},
    {"\u030A", "ÅŮåů", "AUau", {".###.", ".#.#."}, false},
    {"\u030B", "ŐŰőű", "OUou", {"..#.#", ".#.#."}, false},
    {"\u030C", "ČĎĚĽŇŘŠŤŽčďěľňřšťž", "CDELNRSTZcdelnrstz", {".#.#.", "..#.."}, false},
    {"\u0326", "ȘȚșț", "STst", {".....", "..#.."}, true},
    {"\u0327", "ÇŞŢçşţ", "CSTcst", {"..#..", ".##.."}, true},
    {"\u0328", "ĄĘĮŲąęįų", "AEIUaeiu", {"...#.", "...##"}, true},
};
static const struct accent *const accents_end = accents + sizeof accents / sizeof *accents;

static character take_character(const char **text) {
    character code = (unsigned char)*(*text)++;
    for (int more = code >= 0xC0 ? 3 : 0; more && (**text & 0xC0) == 0x80; more--)
        code = code << 8 | (unsigned char)*(*text)++;
    return code;
}

static character first_character(const char *text) {
    return take_character(&text);
}

static unsigned row_bits(const char *row, int width) {
    unsigned bits = 0;
    for (int x = 0; x < width; x++)
        bits |= (unsigned)(row[x] == '#') << x;
    return bits;
}

typedef struct typeface {
    character codes[MOST_GLYPHS];
    glyph glyphs[MOST_GLYPHS];
    int count;
} typeface;

static void cut_strip(typeface *face, const struct strip *strip) {
    int x = 0;
    for (const char *name = strip->characters; *name && face->count < MOST_GLYPHS; face->count++) {
        glyph *cut = &face->glyphs[face->count];
        int width = (int)strcspn(strip->rows[0] + x, " ");
        face->codes[face->count] = take_character(&name);
        for (int y = 0; y < DRAWN_ROWS; y++)
            cut->rows[FONT_ABOVE + y] = (uint16_t)row_bits(strip->rows[y] + x, width);
        cut->advance = width + 1;
        x += width + 1;
    }
}

static glyph plain_glyph(character code) {
    static typeface face;
    if (!face.count)
        for (size_t i = 0; i < sizeof strips / sizeof *strips; i++)
            cut_strip(&face, &strips[i]);
    if (code == ' ')
        return (glyph){.advance = SPACE};
    int index = code > ' ' && code <= '~' ? (int)code - '!' : 0;
    while (index < face.count - 1 && face.codes[index] != code)
        index++;
    return face.glyphs[index];
}

static glyph accented_glyph(character base, const struct accent *accent) {
    glyph letter = plain_glyph(base == 'i' && !accent->below ? first_character("ı") : base);
    if (letter.advance < 4) { /* a lone stem is narrower than its accent */
        for (int y = 0; y < FONT_HEIGHT; y++)
            letter.rows[y] = (uint16_t)(letter.rows[y] << 1);
        letter.advance = 4;
    }
    int top = FONT_ABOVE;
    while (top < FONT_HEIGHT && !letter.rows[top])
        top++;
    top = accent->below ? FONT_ABOVE + FONT_CAPITAL : top - 3;
    for (int y = 0; y < 2; y++) {
        unsigned bits = row_bits(accent->rows[y], ACCENT_WIDTH) << (letter.advance - 1) / 2;
        letter.rows[top + y] |= (uint16_t)(bits >> ACCENT_WIDTH / 2);
    }
    return letter;
}

glyph font_next(const char **text) {
    character code = take_character(text);
    if (code < 0x80 && !(**text & 0x80))
        return plain_glyph(code);
    for (const struct accent *accent = accents; accent < accents_end; accent++) {
        if (**text && first_character(*text) == first_character(accent->combining)) {
            take_character(text);
            return accented_glyph(code, accent);
        }
        const char *letters = accent->letters;
        for (const char *base = accent->bases; *base; base++)
            if (take_character(&letters) == code)
                return accented_glyph((character)*base, accent);
    }
    return plain_glyph(code);
}

int font_width(const char *text) {
    int width = 0;
    while (*text)
        width += font_next(&text).advance;
    return width ? width - 1 : 0;
}

size_t font_fit(const char *text, int width, size_t most) {
    size_t fits = 0;
    for (const char *at = text; *at; fits = (size_t)(at - text)) {
        width -= font_next(&at).advance;
        if (width < -1 || (size_t)(at - text) > most)
            break;
    }
    return fits;
}
