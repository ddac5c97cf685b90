/* Advancing a crowd, and telling afterwards what happened. */
#include "play/crowd.h"

#include <string.h>

/* A member's old state notes, in its top byte, how many steps it went on after the first. */
enum { EXTRA_STEPS_SHIFT = 24, MOST_STEPS = 64 };

/* Inlined into one another, the two hot loops spill registers and run a fifth slower. */
#ifdef __GNUC__
#define OWN_REGISTERS __attribute__((noinline))
#else
#define OWN_REGISTERS
#endif

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

/* A bit for each of 16 deadlines that has passed. Packing keeps the sign of the difference. */
static unsigned overdue_bits(const uint32_t *deadlines, uint32_t now) {
    const __m128i *four = (const __m128i *)deadlines;
    __m128i clock = _mm_set1_epi32((int)now);
    __m128i low = _mm_packs_epi32(_mm_sub_epi32(_mm_loadu_si128(four), clock),
                                  _mm_sub_epi32(_mm_loadu_si128(four + 1), clock));
    __m128i high = _mm_packs_epi32(_mm_sub_epi32(_mm_loadu_si128(four + 2), clock),
                                   _mm_sub_epi32(_mm_loadu_si128(four + 3), clock));
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(low, high));
}
#else
static unsigned overdue_bits(const uint32_t *deadlines, uint32_t now) {
    unsigned bits = 0;
    for (int i = 0; i < 16; i++)
        bits |= (deadlines[i] - now) >> 31 << i;
    return bits;
}
#endif

static bool is_overdue(uint32_t deadline, uint32_t now) {
    return (deadline - now) >> 31;
}

/* Lists the places in a block of those who are due, eight at a time and with no branch to guess. */
OWN_REGISTERS static size_t list_due(const fk_bit_places *bits, const uint32_t *deadlines,
                                     uint32_t now, uint8_t *due) {
    enum { BYTES = FK_CROWD_BLOCK / 8, GROUP = 4 };
    uint8_t overdue[BYTES];
    for (size_t i = 0; i < BYTES; i += 2) {
        unsigned sixteen = overdue_bits(deadlines + i * 8, now);
        overdue[i] = (uint8_t)sixteen;
        overdue[i + 1] = (uint8_t)(sixteen >> 8);
    }
    size_t count = 0;
    for (size_t i = 0; i < BYTES; i += GROUP) { /* loads before stores, so that they overlap */
        uint64_t places[GROUP];
        size_t counts[GROUP];
        for (size_t k = 0; k < GROUP; k++) {
            places[k] = bits->places[overdue[i + k]] + (i + k) * (uint64_t)0x0808080808080808U;
            counts[k] = bits->counts[overdue[i + k]];
        }
        for (size_t k = 0; k < GROUP; count += counts[k++])
            memcpy(due + count, &places[k], sizeof *places);
    }
    return count;
}

static void leave_behind(fk_crowd *crowd, int member) {
    if (crowd->states[member] & FK_MEMBER_VACANT) {
        crowd->deadlines[member] = fk_crowd_horizon(crowd);
        return;
    }
    crowd->states[member] |= FK_MEMBER_BEHIND;
    crowd->behind[crowd->behind_count++] = member;
}

/* Takes a member on through the table at any speed, and through several steps. Returns how many,
 * or 0, with nothing changed, if the table cannot. */
static uint32_t step_far(fk_crowd *crowd, int member) {
    uint32_t own_speed = crowd->states[member] & FK_MEMBER_OWN_SPEED;
    uint32_t step = crowd->states[member] ^ own_speed, count = 0;
    if (step > FK_MEMBER_STEP)
        return 0;
    fk_member *own = &crowd->members[member];
    int64_t speed = own->speed, ahead = -(int64_t)own->as.running.overshoot;
    fk_time late = (uint32_t)(crowd->now - crowd->deadlines[member] - 1);
    for (; ahead <= late * speed; step = crowd->next_steps[step]) {
        if (!crowd->next_holds[step] || ++count > MOST_STEPS)
            return 0;
        ahead += (int64_t)crowd->next_holds[step] * FK_SPEED_NORMAL;
    }
    fk_time wait = (ahead + speed - 1) / speed;
    if (wait - late > FK_CROWD_HORIZON)
        return 0;
    own->as.running.overshoot = (uint32_t)(wait * speed - ahead);
    crowd->deadlines[member] += (uint32_t)wait;
    crowd->states[member] = step | own_speed;
    return count;
}

/* Takes a block's members on through the table, until one is not plain, whose turn it returns. */
OWN_REGISTERS static size_t step_plain(const fk_crowd *crowd, uint32_t *deadlines, uint32_t *states,
                                       size_t turn, size_t end) {
    uint32_t *due_states = crowd->due_states, now = crowd->now;
    const uint32_t *next_steps = crowd->next_steps, *next_holds = crowd->next_holds;
    for (const uint8_t *due = crowd->due_places; turn < end; turn++) {
        size_t place = due[turn];
        uint32_t state = due_states[turn] = states[place];
        if (state > FK_MEMBER_STEP)
            break;
        uint32_t deadline = deadlines[place] + next_holds[state];
        if (is_overdue(deadline, now))
            break;
        states[place] = next_steps[state];
        deadlines[place] = deadline;
    }
    return turn;
}

static void advance_block(fk_crowd *crowd, int first) {
    uint32_t *deadlines = crowd->deadlines + first, *states = crowd->states + first;
    size_t turn = (size_t)crowd->due_count;
    size_t end = turn + list_due(&crowd->bits, deadlines, crowd->now, crowd->due_places + turn);
    for (; (turn = step_plain(crowd, deadlines, states, turn, end)) < end; turn++) {
        int member = first + crowd->due_places[turn];
        uint32_t count = step_far(crowd, member);
        if (count)
            crowd->due_states[turn] |= (count - 1) << EXTRA_STEPS_SHIFT;
        else
            leave_behind(crowd, member);
    }
    crowd->due_count = (int)end;
}

/* For an advance in which the clock may have gone right round. */
static void leave_block_behind(fk_crowd *crowd, int first) {
    for (int place = 0; place < FK_CROWD_BLOCK; place++) {
        crowd->due_places[crowd->due_count++] = (uint8_t)place;
        leave_behind(crowd, first + place);
    }
}

static void catch_up(fk_crowd *crowd) {
    for (int i = 0; i < crowd->behind_count; i++) {
        int member = crowd->behind[i];
        if (crowd->states[member] & FK_MEMBER_BEHIND) {
            fk_player player = fk_crowd_get(crowd, member);
            fk_member_pack(crowd, member, &player);
        }
    }
    crowd->behind_count = crowd->due_count = crowd->reported = crowd->reported_blocks = 0;
}

void fk_crowd_advance(fk_crowd *crowd, fk_time time) {
    catch_up(crowd);
    crowd->elapsed = FK_MAX(time, 0);
    crowd->now += (uint32_t)crowd->elapsed;
    for (int first = 0; first < crowd->used; first += FK_CROWD_BLOCK) {
        if (time <= FK_CROWD_HORIZON)
            advance_block(crowd, first);
        else
            leave_block_behind(crowd, first);
        crowd->block_ends[first / FK_CROWD_BLOCK] = crowd->due_count;
    }
}

/* Undoes step_plain or step_far. False if the member only changed step. */
static bool undo_steps(const fk_crowd *crowd, int number, uint32_t old_state, fk_player *player) {
    uint32_t old_step = old_state & FK_MEMBER_STEP, step = old_step;
    fk_time passed = 0;
    bool notable = false;
    for (uint32_t i = 0; i <= old_state >> EXTRA_STEPS_SHIFT; i++, step = crowd->next_steps[step]) {
        passed += crowd->next_holds[step];
        notable |= crowd->notable[step];
    }
    if (!notable)
        return false;
    fk_member member = crowd->members[number];
    int64_t span = passed * FK_SPEED_NORMAL + member.as.running.overshoot;
    member.as.running.overshoot = (uint32_t)(span % member.speed);
    uint32_t deadline = crowd->deadlines[number] - (uint32_t)(span / member.speed);
    *player =
        fk_member_unpack(crowd, old_step, deadline, member, crowd->now - (uint32_t)crowd->elapsed);
    return true;
}

/* False if there is nothing to tell, or the member has been changed or removed since. */
static bool recall_player(const fk_crowd *crowd, int member, uint32_t old_state,
                          fk_player *player) {
    uint32_t state = crowd->states[member];
    if (!(state & FK_MEMBER_BEHIND))
        return !(state & (FK_MEMBER_STORED | FK_MEMBER_VACANT)) &&
               undo_steps(crowd, member, old_state, player);
    *player = fk_member_before(crowd, member);
    return true;
}

bool fk_crowd_next(fk_crowd *crowd, int *member, fk_events *events) {
    while (crowd->reported < crowd->due_count) {
        int turn = crowd->reported++;
        while (turn >= crowd->block_ends[crowd->reported_blocks])
            crowd->reported_blocks++;
        int number = crowd->reported_blocks * FK_CROWD_BLOCK + crowd->due_places[turn];
        fk_player player;
        if (!recall_player(crowd, number, crowd->due_states[turn], &player))
            continue;
        fk_events found = fk_player_advance(&player, crowd->book, crowd->elapsed);
        if (found.count || found.move.x != 0 || found.move.y != 0) {
            *member = number;
            *events = found;
            return true;
        }
    }
    return false;
}
