#include "flick/write.h"

#include "base/names.h"
#include "base/text.h"
#include "flick/words.h"

#include <stdio.h>
#include <string.h>

/* The reader takes several characters past ASCII for spaces and quotes, and gives meanings to
 * signs. So a word stays bare only if it is made of characters that will never have one. */
static bool needs_quotes(const char *word) {
    for (const char *at = word; *at; at++)
        if (!fk_is_digit(*at) && !fk_is_letter(*at) && !strchr("._-/%", *at))
            return true;
    return !*word;
}

void fk_flick_put_quoted(fk_buffer *out, const char *word) {
    fk_buffer_print(out, "\"");
    for (; *word; word++)
        fk_buffer_print(out, "%s%c", *word == '"' ? "\"" : "", *word);
    fk_buffer_print(out, "\"");
}

void fk_flick_put_word(fk_buffer *out, const char *word) {
    if (needs_quotes(word))
        fk_flick_put_quoted(out, word);
    else
        fk_buffer_print(out, "%s", word);
}

void fk_flick_put_pair(fk_buffer *out, float x, float y) {
    fk_buffer_print(out, " ");
    fk_put_float(out, x);
    fk_buffer_print(out, " ");
    fk_put_float(out, y);
}

void fk_flick_put_value(fk_buffer *out, const fk_value *value) {
    fk_buffer_print(out, "%s=", value->name);
    if (value->text)
        fk_flick_put_quoted(out, value->text);
    else
        fk_put_number(out, value->number);
}

/* Returns false if the text since `start` had a line break, which no word can hold. */
static bool keep_on_one_line(fk_buffer *out, size_t start) {
    bool exact = true;
    for (size_t at = start; at < out->size; at++)
        if (out->bytes[at] == '\r' || out->bytes[at] == '\n') {
            out->bytes[at] = ' ';
            exact = false;
        }
    return exact;
}

bool fk_flick_put_named(fk_buffer *out, const char *keyword, const char *name) {
    size_t start = out->size;
    fk_buffer_print(out, "  %s ", keyword);
    fk_flick_put_word(out, name);
    return keep_on_one_line(out, start);
}

static size_t forbidden_length(const char *text) {
    static const char *const forbidden[] = {FK_BLANKS, FK_QUOTES, "#", "=", "\r", "\n"};
    for (int i = 0; i < FK_COUNT(forbidden); i++)
        if (strncmp(text, forbidden[i], strlen(forbidden[i])) == 0)
            return strlen(forbidden[i]);
    return 0;
}

/* A value's name cannot be quoted, so '_' replaces each character that would need quotes. */
static bool put_value_name(fk_buffer *out, const char *name) {
    bool exact = true;
    for (size_t length; *name; name += FK_MAX(length, 1)) {
        length = forbidden_length(name);
        fk_buffer_append(out, length ? "_" : name, 1);
        exact &= !length;
    }
    return exact;
}

bool fk_flick_put_values(fk_buffer *out, fk_values values) {
    size_t start = out->size;
    bool exact = true;
    for (int i = 0; i < values.count; i++) {
        fk_value value = values.items[i];
        if (!*value.name || (value.text && !*value.text)) {
            exact = false;
            continue;
        }
        fk_buffer_print(out, " ");
        exact &= put_value_name(out, value.name);
        fk_flick_put_value(out, &(fk_value){"", value.text, value.number});
    }
    return keep_on_one_line(out, start) && exact;
}

/* The step's own values come first, or they would belong to an event or a shape. */
bool fk_flick_put_step(fk_buffer *out, const fk_book *book, const fk_step *step) {
    bool exact = fk_flick_put_values(out, step->values);
    if (step->move_x || step->move_y)
        fk_buffer_print(out, "  move %d %d%s", step->move_x, step->move_y,
                        step->smooth ? " smooth" : "");
    for (int i = 0; i < step->event_count; i++) {
        exact &= fk_flick_put_named(out, "event", fk_event_name(book, step->events[i]));
        exact &= !step->event_values || fk_flick_put_values(out, step->event_values[i]);
    }
    for (int i = 0; i < step->box_count; i++) {
        const fk_box *box = &step->boxes[i];
        exact &= fk_flick_put_named(out, "box", box->name);
        fk_flick_put_pair(out, box->rect.x, box->rect.y);
        fk_flick_put_pair(out, box->rect.width, box->rect.height);
        exact &= fk_flick_put_values(out, box->values);
    }
    for (int i = 0; i < step->point_count; i++) {
        const fk_point *point = &step->points[i];
        exact &= fk_flick_put_named(out, "point", point->name);
        fk_flick_put_pair(out, point->at.x, point->at.y);
        exact &= fk_flick_put_values(out, point->values);
    }
    return exact;
}

void fk_flick_put_ending(fk_buffer *out, const fk_clip *clip, const char *const *clip_names) {
    if (clip->next != FK_NONE)
        fk_flick_put_named(out, "then", clip_names[clip->next]);
    else if (clip->loop_from == FK_NONE)
        fk_buffer_print(out, "  once");
    else if (clip->loop_from)
        fk_buffer_print(out, "  loop-from %d", clip->loop_from);
}

void fk_flick_put_frames(fk_buffer *out, const int *frames, int count) {
    fk_buffer_print(out, "frames");
    for (int first = 0, last = 0; first < count; first = ++last) {
        int direction = first + 1 < count && frames[first + 1] < frames[first] ? -1 : 1;
        while (last + 1 < count && frames[last + 1] == frames[last] + direction)
            last++;
        fk_buffer_print(out, " %d", frames[first]);
        if (last > first)
            fk_buffer_print(out, "-%d", frames[last]);
    }
}

void fk_flick_put_key(fk_buffer *out, fk_colour key) {
    fk_buffer_print(out, "key #%02x%02x%02x", key.r, key.g, key.b);
}

static void put_grid(fk_buffer *out, fk_grid grid) {
    if (grid.cell_width)
        fk_buffer_print(out, " cell %dx%d", grid.cell_width, grid.cell_height);
    if (grid.margin)
        fk_buffer_print(out, " margin %d", grid.margin);
    if (grid.spacing)
        fk_buffer_print(out, " spacing %d", grid.spacing);
}

void fk_flick_put_source(fk_buffer *out, const char *path, const fk_source_options *options) {
    fk_buffer_print(out, "source ");
    fk_flick_put_word(out, path);
    put_grid(out, options->grid);
    if (options->keyed) {
        fk_buffer_print(out, " ");
        fk_flick_put_key(out, options->key);
    }
    if (options->keyed && options->tolerance)
        fk_buffer_print(out, " tolerance %d", options->tolerance);
    if (options->pivot_kind == FK_PIVOT_AT) {
        fk_buffer_print(out, " pivot");
        fk_flick_put_pair(out, options->pivot.x, options->pivot.y);
    } else if (options->pivot_kind != FK_PIVOT_OWN) {
        fk_buffer_print(out, " pivot %s",
                        options->pivot_kind == FK_PIVOT_CENTRE ? "centre" : "bottom");
    }
    if (options->prefix) {
        fk_buffer_print(out, " prefix ");
        fk_flick_put_word(out, options->prefix);
    }
    for (int i = 0; i < options->layer_count; i++) {
        fk_buffer_print(out, "%s", i ? " " : " layers ");
        fk_flick_put_quoted(out,
                            options->layers[i]); /* A bare "key" or "cell" would end the list. */
    }
    fk_buffer_print(out, "\n");
}

void fk_flick_put_hold_in(fk_buffer *out, fk_time hold, fk_time unit, const char *suffix) {
    fk_buffer_print(out, "hold ");
    fk_put_number(out, (double)hold / (double)unit);
    fk_buffer_print(out, "%s", suffix);
}

void fk_flick_put_hold(fk_buffer *out, fk_time hold, bool in_ticks) {
    if (in_ticks)
        fk_flick_put_hold_in(out, hold, FK_SECOND / 60, "t");
    else if (hold % FK_MILLISECOND && FK_SECOND % hold == 0)
        fk_buffer_print(out, "fps %d", (int)(FK_SECOND / hold));
    else
        fk_flick_put_hold_in(out, hold, FK_MILLISECOND, "ms");
}

typedef struct signature {
    char line[96];
} signature;

/* Git may change the line ends, and that is no edit. */
static signature sign(const char *text, size_t size) {
    uint64_t hash = FK_FIRST_HASH;
    for (size_t i = 0; i < size; i++)
        hash = text[i] == '\r' ? hash : fk_hash_bytes(hash, &text[i], 1);
    signature made;
    snprintf(made.line, sizeof made.line,
             "# From `flickbook unpack`, which replaces this file until you edit it (%08lx).",
             (unsigned long)(uint32_t)hash);
    return made;
}

void fk_flick_put_signed(fk_buffer *out, const void *text, size_t size) {
    fk_buffer_print(out, "%s\n", sign(text, size).line);
    fk_buffer_append(out, text, size);
}

bool fk_flick_is_unedited(const void *text, size_t size) {
    const char *end = size ? memchr(text, '\n', size) : NULL;
    if (!end)
        return false;
    size_t length = (size_t)(end - (const char *)text);
    signature wanted = sign(end + 1, size - length - 1);
    length -= length && end[-1] == '\r';
    return length == strlen(wanted.line) && memcmp(text, wanted.line, length) == 0;
}
