/* Making a crowd, and turning players into members and back with nothing lost. */
#include "play/crowd.h"

#include "base/error.h"
#include "draw/sprite.h"
#include "play/player.h"

/* Time passes for such a player, but nothing happens to it, so it is due only once a horizon. */
static bool is_resting(const fk_player *player) {
    bool is_still = player->flags & FK_PLAYER_PAUSED || !player->speed || player->clip == FK_NONE ||
                    (!player->left && player->speed > 0);
    return is_still && !(player->flags & FK_PLAYER_FRESH);
}

static uint32_t state_of(const fk_crowd *crowd, const fk_player *player) {
    int step = player->clip == FK_NONE
                   ? FK_MEMBER_STEP
                   : crowd->book->clips.items[player->clip].first_step + player->step;
    return (uint32_t)step | (uint32_t)player->flags << FK_MEMBER_FLAGS_SHIFT;
}

void fk_member_store(fk_crowd *crowd, int member, const fk_player *player) {
    uint64_t stored = (uint64_t)player->left << 16 | player->remainder;
    crowd->members[member] =
        (fk_member){player->speed, .as.stored = {(uint32_t)stored, (uint32_t)(stored >> 32)}};
    crowd->states[member] = state_of(crowd, player) | FK_MEMBER_STORED;
    crowd->deadlines[member] = is_resting(player) ? fk_crowd_horizon(crowd) : crowd->now - 1;
}

void fk_member_pack(fk_crowd *crowd, int member, const fk_player *player) {
    int64_t speed = player->speed;
    if (speed <= 0 || !player->left || player->flags & (FK_PLAYER_FRESH | FK_PLAYER_PAUSED) ||
        fk_step_moves_smoothly(fk_player_step(player, crowd->book))) {
        fk_member_store(crowd, member, player);
        return;
    }
    int64_t ahead = player->left * FK_SPEED_NORMAL - player->remainder;
    fk_time wait = (ahead + speed - 1) / speed, horizons = (wait - 1) / FK_CROWD_HORIZON;
    crowd->members[member] = (fk_member){
        player->speed, .as.running = {(uint32_t)(wait * speed - ahead), (uint32_t)horizons}};
    crowd->states[member] = state_of(crowd, player) | (horizons ? FK_MEMBER_FAR : 0U) |
                            (speed != FK_SPEED_NORMAL ? FK_MEMBER_OWN_SPEED : 0U);
    crowd->deadlines[member] = crowd->now + (uint32_t)((wait - 1) % FK_CROWD_HORIZON);
}

fk_player fk_member_unpack(const fk_crowd *crowd, uint32_t state, uint32_t deadline,
                           fk_member member, uint32_t clock) {
    fk_player player = {.clip = FK_NONE,
                        .speed = member.speed,
                        .flags = (uint16_t)(state >> FK_MEMBER_FLAGS_SHIFT)};
    int step = (int)(state & FK_MEMBER_STEP);
    if (step != FK_MEMBER_STEP) {
        player.clip = crowd->clips[step];
        player.step = step - crowd->book->clips.items[player.clip].first_step;
    }
    fk_time wait = (uint32_t)(deadline + 1 - clock);
    if (state & FK_MEMBER_STORED) {
        uint64_t stored = (uint64_t)member.as.stored[1] << 32 | member.as.stored[0];
        player.left = (fk_time)(stored >> 16);
        player.remainder = (uint16_t)stored;
        if (is_resting(&player))
            fk_player_advance(&player, crowd->book, FK_CROWD_HORIZON - wait);
    } else {
        wait += member.as.running.horizons * FK_CROWD_HORIZON;
        int64_t ahead = wait * member.speed - member.as.running.overshoot;
        player.left = (ahead + FK_SPEED_NORMAL - 1) / FK_SPEED_NORMAL;
        player.remainder = (uint16_t)(player.left * FK_SPEED_NORMAL - ahead);
    }
    return player;
}

fk_player fk_member_before(const fk_crowd *crowd, int member) {
    return fk_member_unpack(crowd, crowd->states[member], crowd->deadlines[member],
                            crowd->members[member], crowd->now - (uint32_t)crowd->elapsed);
}

/* The book's step that follows a clip's last, or FK_NONE. */
static int step_after_end(const fk_book *book, const fk_book_clip *clip) {
    if (clip->clip.loop_from != FK_NONE)
        return clip->first_step + clip->clip.loop_from;
    return clip->clip.next == FK_NONE ? FK_NONE : book->clips.items[clip->clip.next].first_step;
}

static void link_steps(fk_crowd *crowd, int clip_number) {
    const fk_book_clip *clip = &crowd->book->clips.items[clip_number];
    const fk_step *steps = crowd->book->steps.items;
    int last = clip->first_step + clip->clip.step_count - 1;
    for (int step = clip->first_step; step <= last; step++) {
        int next = step < last ? step + 1 : step_after_end(crowd->book, clip);
        crowd->clips[step] = clip_number;
        if (next == FK_NONE || steps[next].hold > FK_CROWD_HORIZON ||
            fk_step_moves_smoothly(&steps[next]))
            continue;
        crowd->next_steps[step] = (uint32_t)next;
        crowd->next_holds[step] = (uint32_t)steps[next].hold;
        crowd->notable[step] =
            step == last || steps[next].event_count || steps[step].move_x || steps[step].move_y;
    }
}

static void fill_tables(fk_crowd *crowd) {
    for (int clip = 0; clip < crowd->book->clips.count; clip++)
        link_steps(crowd, clip);
    for (int byte = 0; byte < 256; byte++)
        for (int bit = 0; bit < 8; bit++)
            if (byte >> bit & 1)
                ((uint8_t *)&crowd->bits.places[byte])[crowd->bits.counts[byte]++] = (uint8_t)bit;
}

#define TAKE(array, count) (crowd->array = fk_arena_take(arena, count, sizeof *crowd->array))

static bool take_arrays(fk_crowd *crowd, fk_arena *arena, size_t capacity, size_t steps) {
    size_t blocks = (capacity + FK_CROWD_BLOCK - 1) / FK_CROWD_BLOCK,
           room = blocks * FK_CROWD_BLOCK;
    return TAKE(deadlines, room) && TAKE(states, room) && TAKE(members, capacity) &&
           TAKE(clips, steps) && TAKE(next_steps, steps) && TAKE(next_holds, steps) &&
           TAKE(notable, steps) && TAKE(due_places, room) && TAKE(due_states, room) &&
           TAKE(block_ends, blocks) && TAKE(behind, capacity);
}

fk_crowd *fk_crowd_create(const fk_book *book, int capacity, const fk_allocator *allocator,
                          fk_error *error) {
    if (capacity < 0 || capacity > INT32_MAX - FK_CROWD_BLOCK ||
        book->steps.count >= FK_MEMBER_STEP) {
        fk_fail(error, FK_ERROR_INVALID, "there can be no crowd of %d on a book of %d steps",
                capacity, book->steps.count);
        return NULL;
    }
    fk_arena arena = fk_arena_start(allocator, error);
    fk_crowd *crowd = fk_arena_take(&arena, 1, sizeof *crowd);
    if (!crowd || !take_arrays(crowd, &arena, (size_t)capacity, (size_t)book->steps.count)) {
        fk_arena_free(&arena);
        return NULL;
    }
    crowd->arena = arena;
    crowd->book = book;
    crowd->capacity = capacity;
    crowd->first_vacant = FK_NONE;
    fill_tables(crowd);
    return crowd;
}

void fk_crowd_free(fk_crowd *crowd) {
    if (crowd)
        fk_arena_free(&crowd->arena);
}

int fk_crowd_count(const fk_crowd *crowd) {
    return crowd->count;
}

static bool is_member(const fk_crowd *crowd, int member) {
    return member >= 0 && member < crowd->used && !(crowd->states[member] & FK_MEMBER_VACANT);
}

static void vacate(fk_crowd *crowd, int member) {
    crowd->states[member] = FK_MEMBER_VACANT;
    crowd->deadlines[member] = fk_crowd_horizon(crowd);
}

static int take_vacancy(fk_crowd *crowd) {
    int member = crowd->first_vacant;
    if (member != FK_NONE) {
        crowd->first_vacant = crowd->members[member].as.next_vacant;
        return member;
    }
    for (int i = 0; crowd->used % FK_CROWD_BLOCK == 0 && i < FK_CROWD_BLOCK; i++)
        vacate(crowd, crowd->used + i); /* the scan is about to cover this block */
    return crowd->used++;
}

int fk_crowd_add(fk_crowd *crowd, fk_player player) {
    if (crowd->count == crowd->capacity || !fk_player_is_valid(&player, crowd->book))
        return FK_NONE;
    int member = take_vacancy(crowd);
    fk_member_store(crowd, member, &player);
    crowd->count++;
    return member;
}

void fk_crowd_remove(fk_crowd *crowd, int member) {
    if (!is_member(crowd, member))
        return;
    vacate(crowd, member);
    crowd->members[member].as.next_vacant = crowd->first_vacant;
    crowd->first_vacant = member;
    crowd->count--;
}

fk_player fk_crowd_get(const fk_crowd *crowd, int member) {
    if (!is_member(crowd, member))
        return fk_player_start(crowd->book, FK_NONE);
    if (!(crowd->states[member] & FK_MEMBER_BEHIND))
        return fk_member_unpack(crowd, crowd->states[member], crowd->deadlines[member],
                                crowd->members[member], crowd->now);
    fk_player player = fk_member_before(crowd, member);
    fk_player_advance(&player, crowd->book, crowd->elapsed);
    return player;
}

bool fk_crowd_set(fk_crowd *crowd, int member, fk_player player) {
    if (!is_member(crowd, member) || !fk_player_is_valid(&player, crowd->book))
        return false;
    fk_member_store(crowd, member, &player);
    return true;
}

void fk_crowd_play(fk_crowd *crowd, int member, int clip) {
    fk_player player = fk_crowd_get(crowd, member);
    if (clip == player.clip || !fk_clip_get(crowd->book, clip))
        return;
    fk_player_restart(&player, crowd->book, clip);
    fk_crowd_set(crowd, member, player);
}

fk_sprite fk_crowd_sprite(const fk_crowd *crowd, int member) {
    const fk_book *book = crowd->book;
    if (is_member(crowd, member) &&
        !(crowd->states[member] & (FK_MEMBER_BEHIND | FK_MEMBER_STORED)))
        return fk_step_sprite(book, &book->steps.items[crowd->states[member] & FK_MEMBER_STEP]);
    fk_player player = fk_crowd_get(crowd, member);
    return fk_player_sprite(&player, book);
}

void fk_crowd_fill(const fk_crowd *crowd, fk_batch *batch, const fk_place *places) {
    for (int member = 0; member < crowd->used; member++) {
        fk_sprite sprite = fk_crowd_sprite(crowd, member);
        if (sprite.book)
            fk_batch_add_call(batch, &sprite, &places[member]);
    }
}
