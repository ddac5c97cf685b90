/* Advances a crowd, and reports afterwards what happened. */
#include "play/crowd.h"

#include "draw/inlining.h"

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
FK_OUT_OF_LINE size_t list_due(const fk_bit_places *bits, const uint32_t *deadlines, uint32_t now,
                               uint8_t *woken, uint8_t *due) {
    enum { BYTES = FK_CROWD_BLOCK / 8 };
    uint8_t overdue[BYTES];
    FK_UNROLL
    for (size_t i = 0; i < BYTES; i += 2) {
        unsigned sixteen = overdue_bits(deadlines + i * 8, now);
        overdue[i] = (uint8_t)sixteen;
        overdue[i + 1] = (uint8_t)(sixteen >> 8);
    }
    if (woken) {
        for (size_t i = 0; i < BYTES; i++)
            overdue[i] |= woken[i];
        memset(woken, 0, BYTES);
    }
    size_t count = 0;
    FK_UNROLL
    for (size_t i = 0; i < BYTES; i++) {
        memcpy(due + count,
               &(uint64_t){bits->places[overdue[i]] + i * (uint64_t)0x0808080808080808U}, 8);
        count += bits->counts[overdue[i]];
    }
    return count;
}

static void add_report(fk_crowd *crowd, int member, uint32_t report) {
    crowd->report_places[crowd->report_count] = (uint16_t)member;
    crowd->reports[crowd->report_count++] = report;
}

static void leave_behind(fk_crowd *crowd, int member) {
    if (!fk_crowd_has(crowd, member)) {
        crowd->deadlines[member] = fk_crowd_horizon(crowd);
        return;
    }
    crowd->states[member] |= FK_MEMBER_BEHIND;
    add_report(crowd, member, FK_REPORT_BEHIND);
}

/* Takes a member on through the table at any speed, and through several steps. It returns false,
 * with nothing changed, if the table cannot. */
static bool step_far(fk_crowd *crowd, int member) {
    uint32_t state = crowd->states[member], first = state & FK_MEMBER_STEP, count = 0;
    const fk_transition *transition = &crowd->transitions[first];
    if (!transition->hold)
        return false;
    fk_member *own = &crowd->members[member];
    int64_t speed = own->speed, ahead = -(int64_t)own->as.running.overshoot;
    fk_time late = (uint32_t)(crowd->now - crowd->deadlines[member] - 1);
    bool notable = false;
    do {
        transition = &crowd->transitions[state & FK_MEMBER_STEP];
        if (!transition->hold || state & transition->blockers & ~(uint32_t)FK_MEMBER_OWN_SPEED ||
            ++count > FK_REPORT_MOST_STEPS)
            return false;
        ahead += (int64_t)transition->hold * FK_SPEED_NORMAL;
        notable |= transition->notable;
        state += transition->stride;
    } while (ahead <= late * speed);
    fk_time wait = (ahead + speed - 1) / speed;
    if (wait - late > FK_CROWD_HORIZON)
        return false;
    own->as.running.overshoot = (uint32_t)(wait * speed - ahead);
    crowd->deadlines[member] += (uint32_t)wait;
    crowd->states[member] = state;
    crowd->drawings[member] = transition->drawing;
    add_report(crowd, member, first | (count - 1) << FK_REPORT_EXTRA_SHIFT);
    crowd->report_count -= !notable; /* A branch here could not be predicted. */
    return true;
}

/* Advances the members of a block that end one step at normal speed. It stops at the first other
 * member, and returns it. Each member gets a report, which the next one overwrites unless it is
 * notable. */
FK_OUT_OF_LINE const uint8_t *step_plain(fk_crowd *crowd, int first, const uint8_t *due,
                                         const uint8_t *end) {
    uint32_t *deadlines = crowd->deadlines + first, *states = crowd->states + first;
    uint32_t *reports = crowd->reports, now = crowd->now;
    int *drawings = crowd->drawings + first;
    uint16_t *report_places = crowd->report_places;
    const fk_transition *transitions = crowd->transitions;
    size_t count = (size_t)crowd->report_count;
    for (; due < end; due++) {
        size_t place = *due;
        uint32_t state = states[place], step = state & FK_MEMBER_STEP;
        const fk_transition *transition = &transitions[step];
        uint32_t deadline = deadlines[place] + transition->hold;
        report_places[count] = (uint16_t)((size_t)first + place);
        if (FK_RARELY(state & transition->blockers || is_overdue(deadline, now))) {
            if (!(state & (FK_MEMBER_WATCHED | FK_MEMBER_STORED)))
                break;
            states[place] = state | FK_MEMBER_BEHIND;
            reports[count++] = FK_REPORT_BEHIND;
            continue;
        }
        states[place] = state + transition->stride;
        deadlines[place] = deadline;
        drawings[place] = transition->drawing;
        reports[count] = step;
        count += transition->notable;
    }
    crowd->report_count = (int)count;
    return due;
}

static void advance_block(fk_crowd *crowd, int first) {
    uint8_t places[FK_CROWD_BLOCK];
    const uint8_t *due = places;
    uint8_t *woken = crowd->is_actor ? crowd->woken + first / 8 : NULL;
    const uint8_t *end =
        due + list_due(&crowd->bits, crowd->deadlines + first, crowd->now, woken, places);
    for (; due < end; due++) {
        if (!(crowd->states[first + *due] & FK_MEMBER_OWN_SPEED) &&
            (due = step_plain(crowd, first, due, end)) == end)
            return;
        if (!step_far(crowd, first + *due))
            leave_behind(crowd, first + *due);
    }
}

/* `group` must not be past the report's own, and is brought up to it. */
static int member_of_report(const fk_crowd *crowd, int report, int *group) {
    while (report >= crowd->group_ends[*group])
        ++*group;
    return *group * FK_CROWD_GROUP + crowd->report_places[report];
}

uint32_t *fk_member_report(const fk_crowd *crowd, int member) {
    int group = member / FK_CROWD_GROUP, place = member % FK_CROWD_GROUP;
    int low = FK_MAX(crowd->next_report, group ? crowd->group_ends[group - 1] : 0);
    for (int high = crowd->group_ends[group]; low < high;) {
        int middle = low + (high - low) / 2;
        if (crowd->report_places[middle] == place)
            return &crowd->reports[middle];
        if (crowd->report_places[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/* Brings up to date the members whose events were never pulled. */
static void catch_up(fk_crowd *crowd) {
    for (int report = crowd->next_report; report < crowd->report_count; report++)
        if (crowd->reports[report] == FK_REPORT_BEHIND)
            fk_member_catch_up(crowd, member_of_report(crowd, report, &crowd->next_group));
    crowd->report_count = crowd->next_report = crowd->next_group = 0;
}

void fk_crowd_advance(fk_crowd *crowd, fk_time time) {
    catch_up(crowd);
    crowd->elapsed = FK_MAX(time, 0);
    crowd->now += (uint32_t)crowd->elapsed;
    for (int first = 0; first < crowd->used; first += FK_CROWD_BLOCK) {
        if (time <= FK_CROWD_HORIZON)
            advance_block(crowd, first);
        else /* The clock may have gone right round. */
            for (int place = 0; place < FK_CROWD_BLOCK; place++)
                leave_behind(crowd, first + place);
        crowd->group_ends[first / FK_CROWD_GROUP] = crowd->report_count;
    }
}

/* The time in the last advance at which a member came by this transition into the step that it is
 * in. */
static fk_time time_of_transition(const fk_crowd *crowd, int member,
                                  const fk_transition *transition) {
    uint32_t wait = transition->hold;
    if (crowd->states[member] & FK_MEMBER_OWN_SPEED) {
        const fk_member *own = &crowd->members[member];
        wait =
            (uint32_t)(((int64_t)wait * FK_SPEED_NORMAL + own->as.running.overshoot) / own->speed);
    }
    return (uint32_t)(crowd->deadlines[member] + 1 - wait - fk_crowd_earlier(crowd));
}

/* Makes any report by running the member's own advance. It is false if there is nothing to tell. */
FK_OUT_OF_LINE bool replay_report(fk_crowd *crowd, int member, uint32_t report, fk_events *events) {
    fk_actor actor;
    if (report == FK_REPORT_LOST)
        return false;
    if (report == FK_REPORT_KEPT)
        actor = crowd->kept[member];
    else if (report == FK_REPORT_BEHIND)
        fk_member_unpack(crowd, member, fk_crowd_earlier(crowd), &actor);
    else
        fk_member_undo(crowd, member, report, &actor);
    fk_member_advance(crowd, member, &actor, events);
    if (report == FK_REPORT_BEHIND)
        fk_member_pack(crowd, member, &actor);
    return events->count || events->move.x != 0 || events->move.y != 0;
}

bool fk_crowd_next(fk_crowd *crowd, int *member, fk_events *events) {
    while (crowd->next_report < crowd->report_count) {
        int number = member_of_report(crowd, crowd->next_report, &crowd->next_group);
        uint32_t report = crowd->reports[crowd->next_report++];
        if (report <= FK_MEMBER_STEP) {
            const fk_transition *transition = &crowd->transitions[report];
            fk_events_across(events, transition->link,
                             time_of_transition(crowd, number, transition));
        } else if (!replay_report(crowd, number, report, events)) {
            continue;
        }
        *member = number;
        return true;
    }
    return false;
}

const int *fk_crowd_drawings(fk_crowd *crowd) {
    for (int report = crowd->next_report, group = crowd->next_group; report < crowd->report_count;
         report++) {
        if (crowd->reports[report] == FK_REPORT_BEHIND) {
            int member = member_of_report(crowd, report, &group);
            fk_sprite sprite = fk_crowd_sprite(crowd, member);
            crowd->drawings[member] = sprite.book ? sprite.drawing : FK_NONE;
        }
    }
    return crowd->drawings;
}
