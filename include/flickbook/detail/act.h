/* The short cuts of actor.h, which includes this. Nothing here is for use. See advance.h. */
#ifndef FLICKBOOK_DETAIL_ACT_H
#define FLICKBOOK_DETAIL_ACT_H

FK_BEGIN_C

/* fk_inputs.changed: what has happened since the rules were last tried. */
enum { FK_INPUTS_CHANGED = 1, FK_INPUTS_PRESSED = 2 /* A buffered trigger was set. */ };

FK_SHORT_CUT void fk_actor_set_inline(fk_actor *actor, const fk_book *book, int input,
                                      int32_t value) {
    const fk_tables *tables = fk_tables_of(book);
    fk_inputs *inputs = &actor->inputs;
    if (FK_RARELY((unsigned)input >= FK_MAX_INPUTS))
        return;
    int slot = tables->slots[input];
    if (!FK_RARELY(slot != FK_SLOT_FLAG)) {
        if (!FK_RARELY((inputs->set >> input & 1) != (value != 0)))
            return;
        inputs->set ^= 1U << input;
        inputs->changed |= FK_INPUTS_CHANGED;
    } else if (slot == FK_SLOT_OTHER) {
        if (value)
            fk_actor_set(actor, book, input, value);
    } else if (inputs->numbers[slot] != value) {
        inputs->numbers[slot] = value;
        inputs->changed |= FK_INPUTS_CHANGED;
    }
}

FK_SHORT_CUT fk_events fk_actor_advance_inline(fk_actor *actor, const fk_book *book, fk_time time) {
    fk_events events;
    if (fk_take_short_cut(&actor->player, &actor->inputs, book, time, &events))
        return events;
    return fk_events_from_call(fk_actor_advance(actor, book, time));
}

FK_SHORT_CUT fk_events fk_actor_tick_inline(fk_actor *actor, const fk_book *book) {
    fk_events events;
    if (!fk_take_short_cut(&actor->player, &actor->inputs, book, fk_tables_of(book)->tick, &events))
        return fk_events_from_call(fk_actor_tick(actor, book));
    events.skips_link = events.count != 0;
    return events;
}

/* Each of these is also an exported call, whose address a program can take. */
#define fk_actor_set(...) fk_actor_set_inline(__VA_ARGS__)
#define fk_actor_advance(...) fk_actor_advance_inline(__VA_ARGS__)
#define fk_actor_tick(...) fk_actor_tick_inline(__VA_ARGS__)

FK_END_C
#endif
