/* What the tests of the 8-bit machines share: small art, and the C player as the reference. */
#ifndef TESTS_RETRO_CONVERTING_H
#define TESTS_RETRO_CONVERTING_H

#include "export/retro/retro.h"
#include "support/support.h"

/* A letter of a picture, for a pixel of the sheet: '.' is clear, '~' is half clear, and 'a' to 'q'
 * are colours, of which 'a' is white, 'b' red, 'c' blue and 'd' green. */
typedef char letter_at(int x, int y);

/* Writes a sheet, and a .flick whose text goes on from the path in its `source`. Gives its path. */
const char *write_art(int width, int height, letter_at *letter, const char *flick);

/* The same, from lines of letters at the top left of a sheet that is otherwise clear. */
const char *write_picture(int width, int height, const char *rows, const char *flick);

/* A conversion lasts until the next. `refusal_of` gives the message of one that must fail.
 */
fk_retro *must_convert(const char *path, fk_machine machine, fk_retro_options options);
const char *refusal_of(const char *path, fk_machine machine);

/* Those of the last conversion, a line each. */
const char *conversion_warnings(void);

/* A cmocka teardown. */
int forget_conversion(void **state);

/* The C player, on a copy of a book whose holds are whole video frames. */
typedef struct reference {
    fk_book *book;
    fk_player player;
    int x, y;
    int events[255], event_count; /* passed by the last call */
} reference;

reference reference_of(const fk_book *book, double frames_a_second);
void reference_start(reference *character, int clip);
void reference_tick(reference *character);
const fk_step *reference_step(const reference *character);

/* A .flick's clips, to follow a source of at least four frames: every kind of order, hold and
 * ending, with events and movement. */
extern const char every_kind_of_clip[];

#endif
