/* Writes the text of a .flick, so that the reader takes back just what was meant. */
#ifndef FK_FLICK_WRITE_H
#define FK_FLICK_WRITE_H

#include "base/numbers.h"

#include <flickbook/load.h>

/* Appends a name or a path, in quotes if it needs them. No word can hold a line break. */
void fk_flick_put_word(fk_buffer *out, const char *word);

/* The same, but always in quotes. */
void fk_flick_put_quoted(fk_buffer *out, const char *word);

/* Appends a whole `source` line. A hold belongs on the lines of the clips, and is left out. */
void fk_flick_put_source(fk_buffer *out, const char *path, const fk_source_options *options);

/* Appends two numbers, with a space before each. */
void fk_flick_put_pair(fk_buffer *out, float x, float y);

/* Appends NAME=VALUE. The reader takes it back only if a .flick can hold its name and its text. */
void fk_flick_put_value(fk_buffer *out, const fk_value *value);

/* These append options to a `clip` or `step` line, with spaces before them. They return false if
 * they had to change or leave out something that a .flick cannot hold, such as a line break.
 * The last writes all that a step has, except its drawing, hold, pivot and flip. */
bool fk_flick_put_named(fk_buffer *out, const char *keyword, const char *name);
bool fk_flick_put_values(fk_buffer *out, fk_values values);
bool fk_flick_put_step(fk_buffer *out, const fk_book *book, const fk_step *step);

/* Appends "  once", "  loop-from 2" or "  then idle", or nothing for a plain loop. */
void fk_flick_put_ending(fk_buffer *out, const fk_clip *clip, const char *const *clip_names);

/* Appends "frames 0-3 7 5-4". */
void fk_flick_put_frames(fk_buffer *out, const int *frames, int count);

/* Appends "key #ff00ff". */
void fk_flick_put_key(fk_buffer *out, fk_colour key);

/* Appends "fps 12", "hold 120ms" or "hold 4t", where a tick has its default length. */
void fk_flick_put_hold(fk_buffer *out, fk_time hold, bool in_ticks);

/* Appends "hold 4t" or the like, where `suffix` names a unit of that length. */
void fk_flick_put_hold_in(fk_buffer *out, fk_time hold, fk_time unit, const char *suffix);

/* `unpack` writes this file beside the drawings. Its first line holds a hash of the rest, which
 * shows whether the user has edited it. */
#define FK_UNPACKED_FLICK "clips.flick"
void fk_flick_put_signed(fk_buffer *out, const void *text, size_t size);
bool fk_flick_is_unedited(const void *text, size_t size);

#endif
