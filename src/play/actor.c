/* An actor's inputs: setting them, checking them, and carrying them to a reloaded book. */
#include "play/rules.h"

#include <flickbook/actor.h>

_Static_assert(sizeof(fk_actor) == 64, "with no padding, equal actors are equal bytes");

fk_actor fk_actor_start(const fk_book *book, int clip) {
    return (fk_actor){.player = fk_player_start(book, clip), .inputs.changed = FK_INPUTS_CHANGED};
}

int32_t fk_actor_get(const fk_actor *actor, const fk_book *book, int input) {
    return fk_input_get(book, input) ? fk_inputs_value(&actor->inputs, book, input) : 0;
}

/* The buffers share one clock, so the presses that it was timing have to go. */
static void press_buffered(fk_inputs *inputs, const fk_book *book, int input) {
    if (!(inputs->changed & FK_INPUTS_PRESSED))
        fk_inputs_clear(inputs, book, book->buffered);
    inputs->set |= 1U << input;
    inputs->changed = FK_INPUTS_CHANGED | FK_INPUTS_PRESSED;
}

void(fk_actor_set)(fk_actor *actor, const fk_book *book, int input, int32_t value) {
    if (input < 0 || input >= book->inputs.count)
        return;
    const fk_book_input *declared = &book->inputs.items[input];
    if (declared->input.buffer) {
        if (value)
            press_buffered(&actor->inputs, book, input);
        return;
    }
    bool is_number = declared->input.kind == FK_INPUT_NUMBER;
    if (fk_inputs_value(&actor->inputs, book, input) == (is_number ? value : value != 0))
        return;
    if (is_number)
        actor->inputs.numbers[declared->slot] = value;
    else
        actor->inputs.set ^= 1U << input;
    actor->inputs.changed |= FK_INPUTS_CHANGED;
}

void fk_actor_cancel(fk_actor *actor, const fk_book *book, int input) {
    if (!fk_actor_get(actor, book, input) || !(book->triggers >> input & 1))
        return;
    fk_inputs_clear(&actor->inputs, book, 1U << input);
    actor->inputs.changed |= FK_INPUTS_CHANGED;
}

void fk_actor_seed(fk_actor *actor, const fk_book *book, uint32_t seed) {
    if (book->chance_slot != FK_NONE)
        actor->inputs.numbers[book->chance_slot] = (int32_t)(seed << FK_DRAW_BITS);
}

/* Whether anything is stored where the book has no use for it. */
static bool has_stray_inputs(fk_inputs stray, const fk_book *book) {
    if (stray.set & book->buffered)
        stray.numbers[book->buffer_slot] = 0;
    if (book->chance_slot != FK_NONE)
        stray.numbers[book->chance_slot] = 0;
    for (int i = 0; i < book->inputs.count; i++) {
        if (book->inputs.items[i].input.kind == FK_INPUT_NUMBER)
            stray.numbers[book->inputs.items[i].slot] = 0;
        else
            stray.set &= ~(1U << i);
    }
    for (int slot = 0; slot < FK_MAX_NUMBERS; slot++)
        if (stray.numbers[slot])
            return true;
    return stray.set != 0;
}

static bool has_valid_triggers(const fk_inputs *inputs, const fk_book *book) {
    int32_t age = book->buffered ? inputs->numbers[book->buffer_slot] : 0;
    if (age < 0 || fk_buffers_left(inputs, book) <= 0)
        return false;
    if (inputs->changed == (FK_INPUTS_CHANGED | FK_INPUTS_PRESSED))
        return book->buffered && !age;
    return inputs->changed == FK_INPUTS_CHANGED ||
           (!inputs->changed && !(inputs->set & book->triggers & ~book->buffered));
}

bool fk_actor_is_valid(const fk_actor *actor, const fk_book *book) {
    return !has_stray_inputs(actor->inputs, book) && has_valid_triggers(&actor->inputs, book) &&
           fk_player_is_valid(&actor->player, book);
}

/* Setting the waiting presses again made them new, so this gives them back their age. */
static void restore_age(fk_inputs *inputs, const fk_book *book, const fk_inputs *old,
                        const fk_book *old_book) {
    if (!(inputs->set & book->buffered) || !(old->set & old_book->buffered) ||
        old->changed & FK_INPUTS_PRESSED)
        return;
    inputs->changed = FK_INPUTS_CHANGED;
    fk_buffers_age(inputs, book, old->numbers[old_book->buffer_slot]);
}

bool fk_actor_reload(fk_actor *actor, const fk_book *old_book, const fk_book *new_book) {
    fk_inputs old = actor->inputs;
    actor->inputs = (fk_inputs){.changed = FK_INPUTS_CHANGED}; /* The rules may have changed too. */
    for (int i = 0; i < old_book->inputs.count; i++) {
        int input = fk_input_find(new_book, old_book->inputs.items[i].input.name);
        fk_actor_set(actor, new_book, input, fk_inputs_value(&old, old_book, i));
    }
    restore_age(&actor->inputs, new_book, &old, old_book);
    if (old_book->chance_slot != FK_NONE && new_book->chance_slot != FK_NONE)
        actor->inputs.numbers[new_book->chance_slot] = old.numbers[old_book->chance_slot];
    return fk_player_reload(&actor->player, old_book, new_book);
}
