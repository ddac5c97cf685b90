#include "flick/values.h"

#include "base/text.h"
#include "base/time.h"
#include "flick/edit.h"

#include <flickbook/book.h>

#include <limits.h>
#include <math.h>
#include <string.h>

#define EN_DASH "\xE2\x80\x93"
#define TIMES_SIGN "\xC3\x97"

/* Its value is digits / scale, where the scale is a power of ten. */
typedef struct decimal {
    int64_t digits, scale;
} decimal;

/* Returns what follows the number, or NULL if the text starts with none. */
static const char *scan_decimal(const char *text, decimal *number) {
    const int64_t most_digits = 100000000000000000, finest = 1000000000;
    bool negative = *text == '-', in_fraction = false, any = false;
    *number = (decimal){0, 1};
    for (text += negative || *text == '+'; fk_is_digit(*text) || (*text == '.' && !in_fraction);
         text++) {
        if (*text == '.') {
            in_fraction = true;
        } else if (number->scale < finest) {
            if (number->digits >= most_digits)
                return NULL;
            number->digits = number->digits * 10 + (*text - '0');
            number->scale *= in_fraction ? 10 : 1;
            any = true;
        }
    }
    number->digits *= negative ? -1 : 1;
    return any ? text : NULL;
}

static const char *scan_integer(const char *text, int low, int high, int *value) {
    decimal number;
    const char *rest = scan_decimal(text, &number);
    int64_t whole = number.digits / number.scale;
    if (!rest || number.digits % number.scale || whole < low || whole > high)
        return NULL;
    *value = (int)whole;
    return rest;
}

bool fk_words_at_number(const fk_words *words) {
    decimal number;
    const fk_word *word = fk_words_peek(words);
    return word && !word->quoted && !word->value && scan_decimal(word->text, &number);
}

bool fk_take_integer(fk_words *words, int low, int high, const char *expected, int *value) {
    const char *text = fk_words_take(words, expected);
    const char *rest = text ? scan_integer(text, low, high, value) : NULL;
    if (!text || (rest && !*rest))
        return text != NULL;
    if (high == INT_MAX && low != INT_MIN)
        return fk_words_fail(words, "%s must be a whole number from %d up, not '%s'", expected, low,
                             text);
    return fk_words_fail(words, "%s must be a whole number from %d to %d, not '%s'", expected, low,
                         high, text);
}

static bool take_coordinate(fk_words *words, float *value) {
    decimal number;
    const char *text = fk_words_take(words, "a number of pixels");
    const char *rest = text ? scan_decimal(text, &number) : NULL;
    if (!rest || *rest)
        return text && fk_words_fail(words, "expected a number of pixels, not '%s'", text);
    *value = (float)((double)number.digits / (double)number.scale);
    return true;
}

bool fk_take_point(fk_words *words, fk_vec2 *point) {
    return take_coordinate(words, &point->x) && take_coordinate(words, &point->y);
}

/* What follows one of the joiners, if the text starts with one and then has a number or nothing. */
static const char *after_joiner(const char *text, const char *const *joiners) {
    for (; *joiners; joiners++) {
        size_t length = strlen(*joiners);
        if (strncmp(text, *joiners, length) == 0 && (!text[length] || fk_is_digit(text[length])))
            return text + length;
    }
    return NULL;
}

/* Takes "A" or "AxB", with or without spaces around the joiner. With only A, both are A. */
static bool take_pair(fk_words *words, const char *const *joiners, int low, const char *expected,
                      fk_range *pair) {
    const char *text = fk_words_take(words, expected);
    if (!text)
        return false;
    const char *rest = scan_integer(text, low, INT_MAX, &pair->first);
    if (rest)
        pair->last = pair->first;
    const fk_word *next = fk_words_peek(words);
    if (rest && !*rest && next && after_joiner(next->text, joiners))
        rest = text = fk_words_take(words, expected);
    if (rest && *rest && (rest = after_joiner(rest, joiners))) {
        if (!*rest && !(rest = text = fk_words_take(words, expected)))
            return false;
        rest = scan_integer(rest, low, INT_MAX, &pair->last);
    }
    return (rest && !*rest) || fk_words_fail(words, "expected %s, not '%s'", expected, text);
}

bool fk_take_range(fk_words *words, const char *expected, fk_range *range) {
    static const char *const dashes[] = {"-", EN_DASH, NULL};
    return take_pair(words, dashes, 0, expected, range);
}

bool fk_take_size(fk_words *words, int *width, int *height) {
    static const char *const crosses[] = {"x", "X", TIMES_SIGN, NULL};
    fk_range size;
    if (!take_pair(words, crosses, 1, "a size such as 32x32", &size))
        return false;
    *width = size.first;
    *height = size.last;
    return true;
}

/* A comma separates words, so "0,5s" arrives as two. */
static bool check_decimal_point(fk_words *words, const char *text) {
    const fk_word *next = fk_words_peek(words);
    return !next || !next->after_comma || !fk_is_digit(*next->text) ||
           fk_words_fail(words,
                         "'%s,%s' has a comma; write a decimal number with a point, as in 1.5",
                         text, next->text);
}

static fk_time unit_named(const char *name, fk_time tick) {
    if (fk_is_keyword(name, "ms"))
        return FK_MILLISECOND;
    if (fk_is_keyword(name, "s"))
        return FK_SECOND;
    return fk_is_keyword(name, "t") ? tick : 0;
}

static bool take_time_and_unit(fk_words *words, fk_time tick, fk_time *time, bool *in_ticks) {
    decimal number;
    const char *text = fk_words_take(words, "a time such as 120ms");
    const char *rest = text ? scan_decimal(text, &number) : NULL;
    if (!rest || number.digits < 0)
        return text &&
               fk_words_fail(words, "expected a time such as 120ms, 0.12s or 4t, not '%s'", text);
    if (!*rest && !check_decimal_point(words, text))
        return false;
    const fk_word *next = fk_words_peek(words);
    if (!*rest && next && unit_named(next->text, tick))
        rest = fk_words_take(words, "a unit");
    fk_time unit = rest ? unit_named(rest, tick) : 0;
    if (unit <= 0)
        return fk_words_fail(words, "the time '%s' needs a unit: ms, s, or t for ticks", text);
    int64_t whole = number.digits / number.scale;
    if (whole >= FK_MAX_TIME / unit)
        return fk_words_fail(words, "the time '%s' is too long", text);
    *time = whole * unit + (fk_share(2 * unit, number.digits % number.scale, number.scale) + 1) / 2;
    *in_ticks = fk_is_keyword(rest, "t");
    return true;
}

bool fk_take_time(fk_words *words, fk_time tick, fk_time *time) {
    return take_time_and_unit(words, tick, time, &(bool){false});
}

static bool check_hold(fk_words *words, fk_time hold) {
    return (hold > 0 && hold <= FK_MAX_HOLD) ||
           fk_words_fail(words, "a step must last longer than 0, and at most a day");
}

bool fk_take_hold(fk_words *words, fk_time tick, fk_time *hold, bool *in_ticks) {
    return take_time_and_unit(words, tick, hold, in_ticks) && check_hold(words, *hold);
}

bool fk_take_rate(fk_words *words, fk_time *period) {
    decimal number;
    const char *text = fk_words_take(words, "a rate per second");
    const char *rest = text ? scan_decimal(text, &number) : NULL;
    if (!rest || *rest || number.digits <= 0)
        return text &&
               fk_words_fail(words, "expected a rate per second that is above 0, not '%s'", text);
    *period = (FK_SECOND * number.scale + number.digits / 2) / number.digits;
    return check_decimal_point(words, text) && check_hold(words, *period);
}

static bool scan_hex_colour(const char *text, fk_colour *colour) {
    static const char digits[] = "0123456789abcdef";
    if (*text == '#')
        text++;
    else if (text[0] == '0' && fk_lower(text[1]) == 'x')
        text += 2;
    size_t length = strlen(text), width = length > 4 ? 2 : 1;
    uint8_t channels[4] = {0, 0, 0, 255};
    if (length != 3 && length != 6 && length != 8)
        return false;
    for (size_t i = 0; i < length; i += width) {
        const char *high = strchr(digits, fk_lower(text[i]));
        const char *low = strchr(digits, fk_lower(text[i + width - 1]));
        if (!high || !low)
            return false;
        channels[i / width] = (uint8_t)((high - digits) * 16 + (low - digits));
    }
    *colour = (fk_colour){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

/* Takes a colour such as "255, 0, 255". */
static bool take_channels(fk_words *words, fk_colour *colour) {
    int channels[3];
    for (int i = 0; i < 3; i++)
        if (!fk_take_integer(words, 0, 255, "a colour's channel", &channels[i]))
            return false;
    *colour = (fk_colour){(uint8_t)channels[0], (uint8_t)channels[1], (uint8_t)channels[2], 255};
    return true;
}

static bool scan_colour_name(const char *text, fk_colour *colour) {
    /* A name's place in the list has a bit each for red, green, blue. */
    static const char *const names[] = {"black", "blue",    "green",  "cyan",
                                        "red",   "magenta", "yellow", "white"};
    for (int i = 0; i < FK_COUNT(names); i++) {
        if (fk_is_keyword(text, names[i])) {
            *colour = (fk_colour){i & 4 ? 255 : 0, i & 2 ? 255 : 0, i & 1 ? 255 : 0, 255};
            return true;
        }
    }
    return false;
}

static bool scan_colour(const char *text, fk_colour *colour) {
    return scan_colour_name(text, colour) || scan_hex_colour(text, colour);
}

bool fk_take_colour(fk_words *words, fk_colour *colour) {
    const char *text = fk_words_take(words, "a colour");
    if (!text || scan_colour_name(text, colour))
        return text != NULL;
    if (fk_words_at_number(words)) {
        words->next--;
        return take_channels(words, colour);
    }
    return scan_hex_colour(text, colour) ||
           fk_words_fail(words, "expected a colour such as #ff00ff or white, not '%s'", text);
}

bool fk_take_colour_pair(fk_words *words, fk_colour_pair *pair) {
    const char *text = fk_words_take(words, "a pair of colours");
    const char *from = text ? fk_arena_text(words->arena, text, strcspn(text, "=")) : NULL;
    if (!from)
        return false;
    const char *equals = text + strlen(from);
    return (*equals && scan_colour(from, &pair->from) && scan_colour(equals + 1, &pair->to)) ||
           fk_words_fail(words, "expected a pair of colours such as #e0b090=#70a050, not '%s'",
                         text);
}

bool fk_take_percent(fk_words *words, int *percent) {
    const char *text = fk_words_take(words, "a chance such as 15%");
    if (!text || !check_decimal_point(words, text))
        return false;
    const char *rest = scan_integer(text, 0, 100, percent);
    return (rest && (*rest ? strcmp(rest, "%") == 0 : fk_words_accept(words, "%"))) ||
           fk_words_fail(
               words, "a chance must be a whole percent from 0%% to 100%%, such as 15%%, not '%s'",
               text);
}

/* Whether the whole text is a decimal. Unlike scan_decimal, this takes any number of digits. */
static bool scan_number(const char *text, double *number) {
    double digits = 0, scale = *text == '-' ? -1 : 1;
    const char *point = NULL;
    bool any = false;
    for (text += *text == '-' || *text == '+'; *text; text++) {
        if (*text == '.' && !point) {
            point = text;
        } else if (fk_is_digit(*text)) {
            digits = digits * 10 + (*text - '0');
            scale *= point ? 10 : 1;
            any = true;
        } else {
            return false;
        }
    }
    *number = digits > 0 ? digits / scale : 0;
    return any;
}

fk_value fk_typed_value(const char *name, const char *typed) {
    double number;
    return scan_number(typed, &number) ? (fk_value){.name = name, .number = number}
                                       : (fk_value){.name = name, .text = typed};
}

bool fk_take_value(fk_words *words, fk_value *value) {
    const fk_word *word = &words->all[words->next++];
    size_t length = (size_t)(word->value - word->text) - 1;
    if (!length || !*word->value)
        return fk_words_fail(words,
                             "'%s' needs a name and a value, with no spaces around the =; "
                             "put a value in double quotes if it has a #",
                             word->text);
    *value = (fk_value){.name = fk_arena_text(words->arena, word->text, length)};
    if (word->quoted || !scan_number(word->value, &value->number))
        value->text = word->value;
    return value->name && (value->text || check_decimal_point(words, word->text));
}

/* Spells a facing in the letters of the compass, so that "down-left" is "sw". It leaves `letters`
 * empty if the text is not made of such words. */
static void spell_as_compass(const char *text, char letters[static 4]) {
    static const char *const words[] = {"north", "up",    "back", "south", "down", "front",
                                        "east",  "right", "side", "west",  "left"};
    static const char meanings[] = "nnnssseeeww";
    for (int count = 0, i = 0; *text; text += strlen(words[i])) {
        for (i = 0; i < FK_COUNT(words) && strncmp(text, words[i], strlen(words[i])) != 0;)
            i++;
        if (i == FK_COUNT(words) || count == 3) {
            *letters = 0;
            return;
        }
        letters[count++] = meanings[i];
    }
    if (strlen(letters) == 2 && strchr("ns", letters[1]) && strchr("ew", letters[0]))
        memcpy(letters, (char[]){letters[1], letters[0]}, 2);
}

bool fk_facing_angle(const char *text, float *angle) {
    static const char *const points[] = {"e", "ese", "se", "sse", "s", "ssw", "sw", "wsw",
                                         "w", "wnw", "nw", "nnw", "n", "nne", "ne", "ene"};
    double degrees;
    if (scan_number(text, &degrees) && isfinite(degrees)) {
        *angle = (float)(degrees - 360 * floor(degrees / 360));
        return *angle >= 0 && *angle <= 360;
    }
    char plain[16] = "", letters[4] = "";
    for (size_t length = 0; *text; text++) {
        if (strchr(FK_SEPARATORS, *text))
            continue;
        if (length == sizeof plain - 1)
            return false;
        plain[length++] = (char)fk_lower(*text);
    }
    spell_as_compass(plain, letters);
    for (int i = 0; i < FK_COUNT(points); i++) {
        if (strcmp(*letters ? letters : plain, points[i]) == 0) {
            *angle = 22.5F * (float)i;
            return true;
        }
    }
    return false;
}

bool fk_take_facing(fk_words *words, float *angle) {
    static const char *const usual[] = {"right",      "down",      "left",    "up",
                                        "down-right", "down-left", "up-left", "up-right"};
    fk_suggestion suggestion = {.typed = fk_words_take(words, "a facing such as `down`")};
    if (!suggestion.typed || fk_facing_angle(suggestion.typed, angle))
        return suggestion.typed != NULL;
    for (int i = 0; i < FK_COUNT(usual); i++)
        fk_suggest(&suggestion, usual[i]);
    if (suggestion.best)
        return fk_words_fail(words, "'%s' is not a facing; did you mean '%s'?", suggestion.typed,
                             suggestion.best);
    return fk_words_fail(words,
                         "'%s' is not a facing; use right, down, left, up, a diagonal such as "
                         "down-right, a compass point, or degrees",
                         suggestion.typed);
}
