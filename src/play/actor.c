/* A player with inputs. */
#include "play/rules.h"
#include "play/trip.h"

#include <flickbook/actor.h>

_Static_assert(sizeof(fk_actor) == 64, "with no padding, equal actors are equal bytes");

fk_actor fk_actor_start(const fk_book *book, int clip) {
    return (fk_actor){.player = fk_player_start(book, clip), .inputs.changed = 1};
}

int32_t fk_actor_get(const fk_actor *actor, const fk_book *book, int input) {
    return fk_input_get(book, input) ? fk_inputs_value(&actor->inputs, book, input) : 0;
}

void fk_actor_set(fk_actor *actor, const fk_book *book, int input, int32_t value) {
    if (!fk_input_get(book, input))
        return;
    const fk_book_input *declared = &book->inputs.items[input];
    bool is_number = declared->input.kind == FK_INPUT_NUMBER;
    if (fk_inputs_value(&actor->inputs, book, input) == (is_number ? value : value != 0))
        return;
    if (is_number)
        actor->inputs.numbers[declared->slot] = value;
    else
        actor->inputs.set ^= 1U << input;
    actor->inputs.changed = 1;
}

fk_events fk_actor_advance(fk_actor *actor, const fk_book *book, fk_time time) {
    return fk_trip_take_time(book, &actor->player, &actor->inputs, time);
}

bool fk_actor_is_valid(const fk_actor *actor, const fk_book *book) {
    fk_inputs stray = actor->inputs;
    for (int i = 0; i < book->inputs.count; i++) {
        if (book->inputs.items[i].input.kind == FK_INPUT_NUMBER)
            stray.numbers[book->inputs.items[i].slot] = 0;
        else
            stray.set &= ~(1U << i);
    }
    for (int slot = 0; slot < FK_MAX_NUMBERS; slot++)
        if (stray.numbers[slot])
            return false;
    bool stale_trigger = actor->inputs.set & book->triggers && !actor->inputs.changed;
    return !stray.set && stray.changed <= 1 && !stale_trigger &&
           fk_player_is_valid(&actor->player, book);
}

bool fk_actor_reload(fk_actor *actor, const fk_book *old_book, const fk_book *new_book) {
    fk_inputs old = actor->inputs;
    actor->inputs = (fk_inputs){.changed = 1}; /* the rules may have changed too */
    for (int i = 0; i < old_book->inputs.count; i++) {
        int input = fk_input_find(new_book, old_book->inputs.items[i].input.name);
        fk_actor_set(actor, new_book, input, fk_inputs_value(&old, old_book, i));
    }
    return fk_player_reload(&actor->player, old_book, new_book);
}
