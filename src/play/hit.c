/* Testing the boxes of the steps that an advance passed, and remembering whom they hit. */
#include "draw/sprite.h"
#include "play/cursor.h"

#include <flickbook/hit.h>

#include <string.h>

static bool box_is_named(const fk_box *box, const char *name) {
    return name && strcmp(box->name, name) == 0;
}

static bool step_has_box(const fk_step *step, const char *name) {
    for (int i = 0; i < step->box_count; i++)
        if (box_is_named(&step->boxes[i], name))
            return true;
    return false;
}

static bool any_facing_has_box(const fk_book *book, int clip, int step, const char *name) {
    const fk_step *steps = fk_clip_steps(book, clip);
    int stride = book->clips.items[clip].clip.step_count;
    for (int i = step; i < fk_clip_own_steps(book, clip); i += stride)
        if (step_has_box(&steps[i], name))
            return true;
    return false;
}

/* All the facings count, so that turning in the middle of a swing cannot begin another. */
static int swing_of(const fk_book *book, int clip, int step, const char *name) {
    while (step && any_facing_has_box(book, clip, step - 1, name))
        step--;
    return step;
}

/* Returns false if the swing may not hit the target. An entry holds its swing plus one, so that a
 * zeroed entry is free. */
static bool remember_hit(fk_hit_memory *memory, int swing, int32_t id) {
    struct fk_landed added = {swing + 1, id}, *room = NULL;
    for (struct fk_landed *entry = memory->landed; entry < memory->landed + FK_MAX_HITS; entry++) {
        if (entry->swing == added.swing && entry->id == id)
            return false;
        if (entry->swing != added.swing && (!room || entry->swing < room->swing))
            room = entry;
    }
    if (room)
        *room = added;
    return room != NULL;
}

/* Goes on through the pairs of boxes of the present step and target, to the next that meet. */
static bool next_meeting(fk_hits *hits, fk_hit *hit) {
    const fk_attack *attack = &hits->attack;
    const fk_target *target = &attack->targets[hits->target];
    fk_sprite other = fk_sprite_facing(target->sprite, target->direction);
    for (; other.step && hits->box < hits->sprite.step->box_count; hits->box++) {
        hit->box = &hits->sprite.step->boxes[hits->box];
        while (box_is_named(hit->box, attack->box) && hits->target_box < other.step->box_count) {
            hit->target_box = &other.step->boxes[hits->target_box++];
            if (box_is_named(hit->target_box, attack->target_box) &&
                fk_box_overlap(hits->sprite, attack->place, hit->box, other, target->place,
                               hit->target_box, &hit->overlap))
                return true;
        }
        hits->target_box = 0;
    }
    return false;
}

static bool next_hit_of_step(fk_hits *hits, fk_hit *hit) {
    const fk_attack *attack = &hits->attack;
    const fk_book *book = hits->sprite.book;
    for (; book && hits->target < attack->target_count; hits->target++) {
        fk_hit found = {.target = hits->target, .clip = hits->sprite.step->clip, .at = hits->at};
        if (next_meeting(hits, &found)) {
            found.step =
                (int)(fk_step_turned(book, hits->sprite.step, 0) - fk_clip_steps(book, found.clip));
            found.swing = swing_of(book, found.clip, found.step, attack->box);
            if (!attack->memory ||
                remember_hit(attack->memory, found.swing, attack->targets[found.target].id)) {
                *hit = found;
                return true;
            }
        }
        hits->box = hits->target_box = 0;
    }
    return false;
}

static void visit_step(fk_hits *hits, const fk_step *step, fk_time at) {
    fk_sprite sprite = fk_sprite_facing(fk_step_sprite(hits->events.link->sprite.book, step),
                                        hits->attack.direction);
    hits->sprite = step_has_box(sprite.step, hits->attack.box) ? sprite : (fk_sprite){0};
    hits->at = at;
    hits->target = hits->box = hits->target_box = 0;
}

fk_hits fk_hits_start(fk_events events, const fk_attack *attack) {
    fk_hits hits = {.events = events, .attack = *attack};
    hits.events.pending = events.count;
    if (events.count == FK_EVENTS_REPLAYED)
        hits.events.replay.now = events.replay.start;
    if (events.link && !events.skips_link)
        visit_step(&hits, events.link->sprite.step, 0);
    return hits;
}

/* The memory is empty where a lap begins. So a lap that hit nobody will hit nobody the next time,
 * and need not be replayed. */
static void begin_lap(fk_hits *hits, fk_lap_finder *laps) {
    fk_cursor *cursor = &hits->events.replay.now;
    if (hits->attack.memory)
        *hits->attack.memory = (fk_hit_memory){0};
    if (hits->events.count == FK_EVENTS_REPLAYED && fk_laps_close(laps, cursor))
        fk_laps_skip(laps, cursor, INT64_MAX);
}

bool fk_hits_next(fk_hits *hits, fk_hit *hit) {
    fk_lap_finder laps = {0};
    while (!next_hit_of_step(hits, hit)) {
        fk_event event;
        if (!fk_events_next(&hits->events, &event))
            return false;
        if (event.kind == FK_EVENT_STEP)
            visit_step(hits, fk_step_get(hits->events.link->sprite.book, event.clip, event.step),
                       event.at);
        if (event.kind == FK_EVENT_LOOP || event.begins_clip)
            begin_lap(hits, &laps);
    }
    return true;
}
