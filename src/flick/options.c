/* The options of a source, from a .flick or from a command line. */
#include "base/time.h"
#include "book/book.h"
#include "flick/values.h"

#include <limits.h>

enum { CELL, MARGIN, SPACING, KEY, TOLERANCE, PIVOT, HOLD, FPS, LAYERS, PREFIX };
static const char *const names[] = {"cell",  "margin", "spacing", "key",    "tolerance",
                                    "pivot", "hold",   "fps",     "layers", "prefix"};

bool fk_take_pivot(fk_words *words, fk_source_options *options) {
    static const char *const places[] = {"centre", "center", "bottom"};
    if (fk_words_at_number(words)) {
        options->pivot_kind = FK_PIVOT_AT;
        return fk_take_point(words, &options->pivot);
    }
    int place =
        fk_words_choose(words, places, FK_COUNT(places), "a pivot (X Y, `centre` or `bottom`)");
    options->pivot_kind = place == 2 ? FK_PIVOT_BOTTOM : FK_PIVOT_CENTRE;
    return place != FK_NONE;
}

static bool take_cell(fk_words *words, fk_source_options *options) {
    bool guessed = fk_words_accept(words, "auto");
    options->guess = guessed ? FK_GUESS_ALWAYS : FK_GUESS_NEVER;
    options->grid.cell_width = options->grid.cell_height = 0;
    options->whole = !guessed && fk_words_accept(words, "whole");
    return guessed || options->whole ||
           fk_take_size(words, &options->grid.cell_width, &options->grid.cell_height);
}

static bool take_option(fk_words *words, int option, fk_time tick, fk_source_options *options) {
    switch (option) {
    case CELL:
        return take_cell(words, options);
    case MARGIN:
        return fk_take_integer(words, 0, INT_MAX, "the margin", &options->grid.margin);
    case SPACING:
        return fk_take_integer(words, 0, INT_MAX, "the spacing", &options->grid.spacing);
    case KEY:
        options->keyed = true;
        return fk_take_colour(words, &options->key);
    case TOLERANCE:
        return fk_take_integer(words, 0, 255, "the tolerance", &options->tolerance);
    case PIVOT:
        return fk_take_pivot(words, options);
    case HOLD:
        return fk_take_hold(words, tick, &options->hold, &options->in_ticks);
    case FPS:
        options->in_ticks = false;
        return fk_take_rate(words, &options->hold);
    case LAYERS:
        return fk_words_take_names(words, names, FK_COUNT(names), "a layer's name",
                                   &options->layers, &options->layer_count);
    default:
        return (options->prefix = fk_words_take_name(words, "the prefix")) != NULL;
    }
}

bool fk_take_source_option(fk_words *words, fk_source_options *options) {
    int option = fk_words_choose(words, names, LAYERS, "an option of a source");
    return option != FK_NONE && take_option(words, option, FK_DEFAULT_TICK, options);
}

bool fk_check_no_guess(fk_words *words, const fk_source_options *options) {
    return !options->guess ||
           fk_words_fail(words, "a .flick cannot use `cell auto`; write the size, such as `cell "
                                "32x32`, or let `flickbook init` guess it and write it down");
}

bool fk_take_source_options(fk_words *words, fk_time tick, fk_source_options *options) {
    unsigned given = 0;
    while (fk_words_peek(words)) {
        int option = fk_words_choose(words, names, FK_COUNT(names), "an option of a source");
        if (option == FK_NONE || !fk_words_note_once(words, &given, option) ||
            !take_option(words, option, tick, options))
            return false;
    }
    return !(given >> HOLD & given >> FPS & 1) ||
           fk_words_fail(words, "a source cannot have both `hold` and `fps`");
}

/* Frees the words, after checking that all were used. */
static bool finish_value(fk_words *words, fk_arena *arena, bool ok) {
    ok = ok && fk_words_end(words);
    fk_arena_free(arena);
    return ok;
}

bool fk_source_option_parse(fk_source_options *options, const char *name, const char *value,
                            fk_error *error) {
    fk_arena arena = fk_arena_start(NULL, error);
    fk_word word = {.text = name};
    fk_words words = {.all = &word, .count = 1, .arena = &arena};
    int option = fk_words_choose(&words, names, LAYERS, "an option of a source");
    return finish_value(&words, &arena,
                        option != FK_NONE && fk_words_split(&arena, value, false, &words) &&
                            take_option(&words, option, FK_DEFAULT_TICK, options));
}

bool fk_time_parse(const char *text, fk_time tick, fk_time *time, fk_error *error) {
    fk_arena arena = fk_arena_start(NULL, error);
    fk_words words;
    tick = tick > 0 ? FK_MIN(tick, FK_MAX_HOLD) : FK_DEFAULT_TICK;
    return finish_value(&words, &arena,
                        fk_words_split(&arena, text, false, &words) &&
                            fk_take_time(&words, tick, time));
}

bool fk_colour_parse(const char *text, fk_colour *colour, fk_error *error) {
    fk_arena arena = fk_arena_start(NULL, error);
    fk_words words;
    return finish_value(&words, &arena,
                        fk_words_split(&arena, text, false, &words) &&
                            fk_take_colour(&words, colour));
}

bool fk_facing_parse(const char *text, fk_vec2 *direction, fk_error *error) {
    fk_arena arena = fk_arena_start(NULL, error);
    fk_words words = {.all = &(fk_word){.text = text}, .count = 1, .arena = &arena};
    float angle;
    if (!finish_value(&words, &arena, fk_take_facing(&words, &angle)))
        return false;
    *direction = fk_direction_of(angle);
    return true;
}
