/* Trying a book's rules. */
#ifndef FK_PLAY_RULES_H
#define FK_PLAY_RULES_H

#include "book/book.h"

#include <flickbook/player.h>

static inline int32_t fk_inputs_value(const fk_inputs *inputs, const fk_book *book, int input) {
    const fk_book_input *declared = &book->inputs.items[input];
    if (declared->input.kind == FK_INPUT_NUMBER)
        return inputs->numbers[declared->slot];
    return (int32_t)(inputs->set >> input & 1);
}

/* Fires rules until none holds, and spends the triggers. Says whether any fired. */
bool fk_rules_try(const fk_book *book, fk_player *player, fk_inputs *inputs, bool looped);

#endif
