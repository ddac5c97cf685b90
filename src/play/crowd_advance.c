/* Advancing a crowd, and telling afterwards what happened. */
#include "play/crowd.h"

#include <string.h>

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
static size_t list_due(const fk_bit_places *bits, const uint32_t *deadlines, uint32_t now,
                       uint8_t *due) {
    const uint64_t eight_on = 0x0808080808080808U;
    uint64_t base = 0;
    size_t count = 0;
    for (int i = 0; i < FK_CROWD_BLOCK; i += 16, base += 2 * eight_on) {
        unsigned overdue = overdue_bits(deadlines + i, now), low = overdue & 255,
                 high = overdue >> 8;
        uint64_t first = bits->places[low] + base, second = bits->places[high] + base + eight_on;
        memcpy(due + count, &first, sizeof first);
        count += bits->counts[low];
        memcpy(due + count, &second, sizeof second);
        count += bits->counts[high];
    }
    return count;
}

static void leave_behind(fk_crowd *crowd, uint32_t member) {
    if (crowd->states[member] & FK_MEMBER_VACANT) {
        crowd->deadlines[member] = fk_crowd_horizon(crowd);
        return;
    }
    crowd->states[member] |= FK_MEMBER_BEHIND;
    crowd->log[crowd->capacity - ++crowd->behind].member = member;
}

/* False, with nothing changed, unless it enters just one step, which ends within the horizon. */
static bool step_at_own_speed(fk_crowd *crowd, uint32_t member) {
    uint32_t step = crowd->states[member] & FK_MEMBER_STEP;
    const fk_successor *next = &crowd->successors[step];
    fk_member *own = &crowd->members[member];
    int64_t speed = own->speed,
            ahead = (int64_t)next->hold * FK_SPEED_NORMAL - own->as.running.overshoot;
    fk_time wait = (ahead + speed - 1) / speed;
    if (wait > FK_CROWD_HORIZON ||
        is_overdue(crowd->deadlines[member] + (uint32_t)wait, crowd->now))
        return false;
    own->as.running.overshoot = (uint32_t)(wait * speed - ahead);
    crowd->deadlines[member] += (uint32_t)wait;
    crowd->states[member] = next->step | FK_MEMBER_OWN_SPEED;
    crowd->log[crowd->passed] = (fk_passage){member, step};
    crowd->passed += (int)next->notable;
    return true;
}

/* Takes the plain members on, and returns how many others there are, now at the front of `due`. */
static size_t step_plain(fk_crowd *crowd, uint32_t first, uint8_t *due, size_t count) {
    uint32_t *deadlines = crowd->deadlines + first, *states = crowd->states + first,
             now = crowd->now;
    const fk_successor *successors = crowd->successors;
    fk_passage *log = crowd->log + crowd->passed;
    size_t others = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t place = due[i], state = states[place], deadline = 0;
        if (state > FK_MEMBER_STEP ||
            is_overdue(deadline = deadlines[place] + successors[state].hold, now)) {
            due[others++] = (uint8_t)place;
            continue;
        }
        deadlines[place] = deadline;
        states[place] = successors[state].step;
        *log = (fk_passage){first + place, state};
        log += successors[state].notable;
    }
    crowd->passed = (int)(log - crowd->log);
    return others;
}

static void advance_block(fk_crowd *crowd, uint32_t first) {
    uint8_t due[FK_CROWD_BLOCK];
    size_t count = list_due(&crowd->bits, crowd->deadlines + first, crowd->now, due);
    size_t others = step_plain(crowd, first, due, count);
    for (size_t i = 0; i < others; i++) {
        uint32_t member = first + due[i];
        bool only_speed =
            (crowd->states[member] & ~(uint32_t)FK_MEMBER_STEP) == FK_MEMBER_OWN_SPEED;
        if (!only_speed || !step_at_own_speed(crowd, member))
            leave_behind(crowd, member);
    }
}

static void catch_up(fk_crowd *crowd) {
    for (int i = crowd->capacity - crowd->behind; i < crowd->capacity; i++) {
        int member = (int)crowd->log[i].member;
        if (crowd->states[member] & FK_MEMBER_BEHIND) {
            fk_player player = fk_crowd_get(crowd, member);
            fk_member_pack(crowd, member, &player);
        }
    }
    crowd->passed = crowd->behind = crowd->reported = 0;
}

void fk_crowd_advance(fk_crowd *crowd, fk_time time) {
    catch_up(crowd);
    crowd->elapsed = FK_MAX(time, 0);
    crowd->now += (uint32_t)crowd->elapsed;
    for (uint32_t first = 0; first < (uint32_t)crowd->used; first += FK_CROWD_BLOCK) {
        if (time <= FK_CROWD_HORIZON)
            advance_block(crowd, first);
        else /* the clock may have gone right round */
            for (uint32_t i = 0; i < FK_CROWD_BLOCK; i++)
                leave_behind(crowd, first + i);
    }
}

/* Undoes step_plain or step_at_own_speed. */
static fk_player before_passage(const fk_crowd *crowd, fk_passage passage) {
    fk_member member = crowd->members[passage.member];
    int64_t span = (int64_t)crowd->successors[passage.from_step].hold * FK_SPEED_NORMAL +
                   member.as.running.overshoot;
    member.as.running.overshoot = (uint32_t)(span % member.speed);
    uint32_t deadline = crowd->deadlines[passage.member] - (uint32_t)(span / member.speed);
    return fk_member_unpack(crowd, passage.from_step, deadline, member,
                            crowd->now - (uint32_t)crowd->elapsed);
}

bool fk_crowd_next(fk_crowd *crowd, int *member, fk_events *events) {
    while (crowd->reported < crowd->passed + crowd->behind) {
        int turn = crowd->reported++;
        bool passed = turn < crowd->passed;
        fk_passage passage =
            crowd->log[passed ? turn : crowd->capacity - 1 - (turn - crowd->passed)];
        uint32_t state = crowd->states[passage.member];
        if (passed ? state & (FK_MEMBER_STORED | FK_MEMBER_VACANT) : !(state & FK_MEMBER_BEHIND))
            continue; /* changed or removed since */
        fk_player player =
            passed ? before_passage(crowd, passage) : fk_member_before(crowd, (int)passage.member);
        fk_events found = fk_player_advance(&player, crowd->book, crowd->elapsed);
        if (found.replay.book || found.move.x != 0 || found.move.y != 0) {
            *member = (int)passage.member;
            *events = found;
            return true;
        }
    }
    return false;
}
