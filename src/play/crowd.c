/* Making a crowd, and adding, changing and removing its members. */
#include "play/crowd.h"

#include "base/error.h"
#include "draw/inlining.h"
#include "play/rules.h"

#include <math.h>

static bool book_has_facings(const fk_book *book) {
    for (int clip = 0; clip < book->clips.count; clip++)
        if (book->clips.items[clip].clip.facing_count)
            return true;
    return false;
}

static size_t count_input_words(const fk_book *book) {
    int last = FK_MAX(book->buffer_slot, book->chance_slot);
    for (int input = 0; input < book->inputs.count; input++)
        if (book->inputs.items[input].input.kind == FK_INPUT_NUMBER)
            last = FK_MAX(last, book->inputs.items[input].slot);
    return 2 + (size_t)(last + 1);
}

/* A row of a table that lay across two cache lines would take up both. */
static void *take_aligned(fk_arena *arena, size_t count, size_t size) {
    enum { CACHE_LINE = 64 };
    char *memory = fk_arena_take(arena, count + CACHE_LINE / size + 1, size);
    return memory ? memory + (0 - (uintptr_t)memory) % CACHE_LINE : NULL;
}

#define TAKE(array, count) (crowd->array = take_aligned(arena, count, sizeof *crowd->array))

static bool take_arrays(fk_crowd *crowd, fk_arena *arena, size_t capacity, const fk_book *book) {
    size_t blocks = (capacity + FK_CROWD_BLOCK - 1) / FK_CROWD_BLOCK;
    size_t room = blocks * FK_CROWD_BLOCK, steps = (size_t)book->steps.count + FK_EXTRA_STEPS;
    return TAKE(deadlines, room) && TAKE(states, room) && TAKE(drawings, room) &&
           TAKE(members, capacity) && (!book_has_facings(book) || TAKE(directions, capacity)) &&
           TAKE(transitions, steps) && TAKE(steps, steps) && TAKE(placements, steps) &&
           TAKE(templates, steps) && TAKE(reports, room) && TAKE(report_places, room) &&
           TAKE(group_ends, capacity / FK_CROWD_GROUP + 1);
}

/* After a failure, the next call takes only what is still missing. */
static bool make_room_for_actors(fk_crowd *crowd) {
    fk_arena *arena = &crowd->arena;
    size_t capacity = (size_t)crowd->capacity;
    return (crowd->woken || TAKE(woken, (capacity + FK_CROWD_BLOCK) / 8)) &&
           (crowd->kept || TAKE(kept, capacity)) &&
           (crowd->inputs || TAKE(inputs, capacity * crowd->input_words)) &&
           (crowd->is_actor || TAKE(is_actor, capacity));
}

#undef TAKE

static void vacate(fk_crowd *crowd, int member) {
    crowd->states[member] = (uint32_t)crowd->book->steps.count + FK_STEP_OF_VACANCY;
    crowd->deadlines[member] = fk_crowd_horizon(crowd);
    crowd->drawings[member] = FK_NONE;
}

fk_crowd *fk_crowd_create(const fk_book *book, int capacity, const fk_allocator *allocator,
                          fk_error *error) {
    if (capacity < 0 || capacity > INT32_MAX - FK_CROWD_BLOCK ||
        book->steps.count >= FK_MEMBER_STEP) {
        fk_fail(error, FK_ERROR_INVALID,
                "a crowd of %d members cannot be made for a book of %d steps", capacity,
                book->steps.count);
        return NULL;
    }
    fk_arena arena = fk_arena_start(allocator, error);
    fk_crowd *crowd = fk_arena_take(&arena, 1, sizeof *crowd);
    if (!crowd || !take_arrays(crowd, &arena, (size_t)capacity, book)) {
        fk_arena_free(&arena);
        return NULL;
    }
    crowd->arena = arena;
    crowd->arena.error = NULL;
    crowd->book = book;
    crowd->capacity = capacity;
    crowd->first_vacant = FK_NONE;
    crowd->input_words = count_input_words(book);
    for (int member = 0; member < capacity; member++)
        crowd->drawings[member] = FK_NONE;
    fk_crowd_fill_tables(crowd);
    return crowd;
}

void fk_crowd_free(fk_crowd *crowd) {
    if (crowd)
        fk_arena_free(&crowd->arena);
}

int fk_crowd_count(const fk_crowd *crowd) {
    return crowd->count;
}

static int take_vacancy(fk_crowd *crowd) {
    int member = crowd->first_vacant;
    crowd->count++;
    if (member != FK_NONE) {
        crowd->first_vacant = crowd->members[member].as.next_vacant;
        return member;
    }
    for (int i = 0; crowd->used % FK_CROWD_BLOCK == 0 && i < FK_CROWD_BLOCK; i++)
        vacate(crowd, crowd->used + i); /* The scan is about to cover this block. */
    return crowd->used++;
}

int fk_crowd_add(fk_crowd *crowd, fk_player player) {
    if (crowd->count == crowd->capacity || !fk_player_is_valid(&player, crowd->book))
        return FK_NONE;
    int member = take_vacancy(crowd);
    fk_member_pack(crowd, member, &(fk_actor){.player = player});
    return member;
}

int fk_crowd_add_actor(fk_crowd *crowd, fk_actor actor) {
    if (crowd->count == crowd->capacity || !fk_actor_is_valid(&actor, crowd->book) ||
        !make_room_for_actors(crowd))
        return FK_NONE;
    int member = take_vacancy(crowd);
    crowd->is_actor[member] = true;
    fk_member_pack(crowd, member, &actor);
    return member;
}

static void lose_report(fk_crowd *crowd, int member) {
    uint32_t *report = fk_member_report(crowd, member);
    if (report)
        *report = FK_REPORT_LOST;
}

void fk_crowd_remove(fk_crowd *crowd, int member) {
    if (!fk_crowd_has(crowd, member))
        return;
    lose_report(crowd, member);
    vacate(crowd, member);
    if (crowd->is_actor)
        crowd->is_actor[member] = false;
    if (crowd->directions)
        crowd->directions[member] = (fk_vec2){0, 0};
    crowd->members[member].as.next_vacant = crowd->first_vacant;
    crowd->first_vacant = member;
    crowd->count--;
}

fk_actor fk_crowd_get_actor(const fk_crowd *crowd, int member) {
    fk_actor actor = {.player = {.clip = FK_NONE, .speed = FK_SPEED_NORMAL},
                      .inputs.changed = FK_INPUTS_CHANGED};
    if (fk_crowd_has(crowd, member))
        fk_member_read(crowd, member, &actor);
    return actor;
}

fk_player fk_crowd_get(const fk_crowd *crowd, int member) {
    return fk_crowd_get_actor(crowd, member).player;
}

bool fk_crowd_set(fk_crowd *crowd, int member, fk_player player) {
    if (!fk_crowd_has(crowd, member) || !fk_player_is_valid(&player, crowd->book))
        return false;
    fk_actor actor;
    if (fk_member_is_actor(crowd, member))
        fk_member_read(crowd, member, &actor);
    actor.player = player;
    lose_report(crowd, member);
    fk_member_pack(crowd, member, &actor);
    return true;
}

bool fk_crowd_set_actor(fk_crowd *crowd, int member, fk_actor actor) {
    if (!fk_crowd_has(crowd, member) || !fk_actor_is_valid(&actor, crowd->book) ||
        !make_room_for_actors(crowd))
        return false;
    crowd->is_actor[member] = true;
    lose_report(crowd, member);
    fk_member_pack(crowd, member, &actor);
    return true;
}

/* Keeps a copy of the actor from before the last advance, if fk_crowd_next has not yet reported
 * it. */
static void keep_report(fk_crowd *crowd, int member) {
    uint32_t *report = fk_member_report(crowd, member);
    if (!report || *report > FK_REPORT_BEHIND)
        return;
    if (*report == FK_REPORT_BEHIND) {
        fk_member_unpack(crowd, member, fk_crowd_earlier(crowd), &crowd->kept[member]);
        fk_member_catch_up(crowd, member);
    } else {
        fk_member_undo(crowd, member, *report, &crowd->kept[member]);
    }
    *report = FK_REPORT_KEPT;
}

/* The member keeps its deadline, and is woken by the next advance instead. */
FK_OUT_OF_LINE void change_input(fk_crowd *crowd, int member, int input, int32_t value) {
    if (!crowd->is_actor[member])
        return;
    fk_actor actor;
    if (crowd->next_report < crowd->report_count)
        keep_report(crowd, member);
    FK_PREFETCH(&crowd->members[member]); /* The next advance will need it. */
    fk_member_load_inputs(crowd, member, &actor.inputs);
    fk_actor_set(&actor, crowd->book, input, value);
    fk_member_save_inputs(crowd, member, &actor.inputs);
    crowd->states[member] |= FK_MEMBER_WATCHED;
    crowd->woken[member / 8] |= (uint8_t)(1U << member % 8);
}

/* An advance changes no input except a trigger that is set. So even for a member that is behind,
 * the stored value shows whether this call changes anything. */
void fk_crowd_set_input(fk_crowd *crowd, int member, int input, int32_t value) {
    if (!crowd->is_actor || (unsigned)member >= (unsigned)crowd->used ||
        (unsigned)input >= FK_MAX_INPUTS)
        return;
    const uint32_t *words = fk_member_inputs(crowd, member);
    int slot = crowd->book->tables.slots[input];
    uint32_t old = slot < FK_MAX_NUMBERS ? words[2 + slot] : words[0] >> input & 1;
    uint32_t wanted = slot < FK_MAX_NUMBERS ? (uint32_t)value : value != 0;
    if (old != wanted || crowd->book->triggers >> input & old & 1)
        change_input(crowd, member, input, value);
}

void fk_crowd_play(fk_crowd *crowd, int member, int clip) {
    fk_player player = fk_crowd_get(crowd, member);
    if (clip == player.clip || !fk_clip_get(crowd->book, clip))
        return;
    fk_player_restart(&player, crowd->book, clip);
    fk_crowd_set(crowd, member, player);
}

void fk_crowd_face(fk_crowd *crowd, int member, fk_vec2 direction) {
    if (!crowd->directions || !fk_crowd_has(crowd, member) || !isfinite(direction.x) ||
        !isfinite(direction.y) || (direction.x == 0 && direction.y == 0))
        return;
    fk_vec2 *own = &crowd->directions[member];
    if (own->x == direction.x && own->y == direction.y)
        return;
    *own = direction;
    uint32_t old = crowd->states[member] & FK_MEMBER_STEP;
    const fk_link *link = crowd->transitions[old].link;
    if (!link)
        return;
    const fk_step *step = fk_sprite_facing(link->sprite, direction).step;
    crowd->states[member] += (uint32_t)(step - crowd->book->steps.items) - old;
    bool is_behind = crowd->states[member] & FK_MEMBER_BEHIND; /* Then `step` is its old one. */
    crowd->drawings[member] = is_behind ? fk_crowd_sprite(crowd, member).drawing : step->drawing;
}
