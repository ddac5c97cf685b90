/* An actor's inputs, and trying a book's rules on them. */
#ifndef FK_PLAY_RULES_H
#define FK_PLAY_RULES_H

#include "book/book.h"

#include <flickbook/actor.h>

/* The book's number for chance holds the seed above this many bits, which count the draws. */
enum { FK_DRAW_BITS = 10 };

static inline int32_t fk_inputs_value(const fk_inputs *inputs, const fk_book *book, int input) {
    const fk_book_input *declared = &book->inputs.items[input];
    if (declared->input.kind == FK_INPUT_NUMBER)
        return inputs->numbers[declared->slot];
    return (int32_t)(inputs->set >> input & 1);
}

/* Clears some triggers. The buffers' clock reads 0 whenever no press is waiting. */
void fk_inputs_clear(fk_inputs *inputs, const fk_book *book, uint32_t triggers);

/* The time until the first of the waiting presses runs out, or INT64_MAX if there is none. */
fk_time fk_buffers_left(const fk_inputs *inputs, const fk_book *book);

/* Lets time pass for the waiting presses, of which there must be one. */
void fk_buffers_age(fk_inputs *inputs, const fk_book *book, fk_time time);

/* The numbers of the rules that one try fired, in order. Each enters another clip, so they fit. */
typedef struct fk_fired_rules {
    int rules[FK_MAX_RULES];
    int count;
} fk_fired_rules;

/* Fires rules until none holds, and spends the triggers that have no buffer. It says whether any
 * rule fired. `quiet` says that the named events of the player's step need no report, and is kept
 * true of the step that the player ends in. The rules are added to `fired`, unless it is NULL. */
bool fk_rules_try(const fk_book *book, fk_player *player, fk_inputs *inputs, bool looped,
                  bool *quiet, fk_fired_rules *fired);

#endif
