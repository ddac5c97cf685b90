/* Working out a crowd's tables, which have a row for each step of each facing of its book. */
#include "play/crowd.h"

#include "draw/batch.h"
#include "play/player.h"

static bool clip_has_windows(const fk_book *book, int clip) {
    fk_clip_rules rules = fk_clip_rules_start(book, clip);
    for (int rule; (rule = fk_clip_rules_next(&rules)) != FK_NONE;)
        if (book->rules.items[rule].rule.during)
            return true;
    return false;
}

static fk_transition transition_from(const fk_book *book, int clip, int number, int facing) {
    const fk_link *link = &book->tables.links[clip][number];
    fk_transition transition = {.blockers = UINT32_MAX, .smooth = link->smooth, .link = link};
    if (!link->next_hold || link->next_hold > FK_CROWD_HORIZON)
        return transition;
    const fk_step *step = fk_step_turned(book, link->sprite.step, facing);
    const fk_step *next = fk_step_get(book, link->next_clip, link->next_step);
    if (link->next_clip == clip)
        next = fk_step_turned(book, next, facing);
    else if (fk_clip_get(book, link->next_clip)->facing_count)
        return transition; /* Only the member's direction can say which facing comes next. */
    transition.stride = (uint32_t)(next - step);
    transition.hold = (uint32_t)link->next_hold;
    transition.blockers = FK_MEMBER_OWN_SPEED | FK_MEMBER_WATCHED | FK_MEMBER_STORED;
    if (number == fk_clip_get(book, clip)->step_count - 1)
        transition.blockers |= FK_MEMBER_WATCHED_AT_END | (uint32_t)FK_PLAYER_STOPPING
                                                              << FK_MEMBER_FLAGS_SHIFT;
    transition.drawing = next->drawing;
    transition.notable = link->event_count > 1 || link->move.x != 0 || link->move.y != 0;
    return transition;
}

static void find_transitions(fk_crowd *crowd, int clip) {
    const fk_book_clip *found = &crowd->book->clips.items[clip];
    fk_transition *transition = &crowd->transitions[found->first_step];
    bool has_windows = clip_has_windows(crowd->book, clip);
    for (int facing = 0; facing < FK_MAX(found->clip.facing_count, 1); facing++) {
        for (int step = 0; step < found->clip.step_count; step++, transition++) {
            *transition = transition_from(crowd->book, clip, step, facing);
            transition->has_windows = has_windows;
        }
    }
}

static void describe_step(fk_crowd *crowd, int step) {
    fk_sprite sprite = fk_step_sprite(crowd->book, &crowd->book->steps.items[step]);
    const fk_drawing *drawing = &crowd->book->drawings.items[sprite.drawing];
    int number =
        (int)(crowd->transitions[step].link - crowd->book->tables.links[sprite.step->clip]);
    crowd->steps[step] = (fk_step_info){
        sprite.step->clip, number, drawing->area.width ? drawing->page : FK_NONE, sprite.drawing};
    for (fk_place place = fk_at(0, 0); place.flip <= FK_FLIP_XY; place.flip++) {
        fk_instance instance = fk_instance_of(&sprite, &place);
        crowd->templates[step][place.flip] = (fk_instance_template){
            .local = {instance.x, instance.y, instance.scale_x, instance.scale_y},
            .drawing = instance.drawing,
            .run = 2 * crowd->steps[step].page};
        fk_lanes_store(&crowd->placements[step][place.flip],
                       fk_local_placement(sprite.anchor, sprite.flip ^ place.flip));
    }
}

static void list_bit_places(fk_bit_places *bits) {
    for (int byte = 0; byte < 256; byte++)
        for (int bit = 0; bit < 8; bit++)
            if (byte >> bit & 1)
                ((uint8_t *)&bits->places[byte])[bits->counts[byte]++] = (uint8_t)bit;
}

void fk_crowd_fill_tables(fk_crowd *crowd) {
    const fk_book *book = crowd->book;
    for (int clip = 0; clip < book->clips.count; clip++)
        find_transitions(crowd, clip);
    for (int step = 0; step < book->steps.count; step++)
        describe_step(crowd, step);
    for (int extra = 0; extra < FK_EXTRA_STEPS; extra++) {
        crowd->transitions[book->steps.count + extra].blockers = UINT32_MAX;
        crowd->steps[book->steps.count + extra] = (fk_step_info){FK_NONE, 0, FK_NONE, FK_NONE};
        for (int flip = 0; flip <= FK_FLIP_XY; flip++)
            crowd->templates[book->steps.count + extra][flip].run = 2 * FK_NONE;
    }
    list_bit_places(&crowd->bits);
}
