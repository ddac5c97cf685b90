#include "play/rules.h"

#include "play/player.h"

void fk_inputs_clear(fk_inputs *inputs, const fk_book *book, uint32_t triggers) {
    inputs->set &= ~triggers;
    if (book->buffered && !(inputs->set & book->buffered))
        inputs->numbers[book->buffer_slot] = 0;
}

fk_time fk_buffers_left(const fk_inputs *inputs, const fk_book *book) {
    fk_time least = INT64_MAX;
    for (uint32_t waiting = inputs->set & book->buffered, i = 0; waiting; waiting >>= 1, i++)
        if (waiting & 1)
            least = FK_MIN(least,
                           book->inputs.items[i].input.buffer - inputs->numbers[book->buffer_slot]);
    return least;
}

void fk_buffers_age(fk_inputs *inputs, const fk_book *book, fk_time time) {
    int32_t *clock = &inputs->numbers[book->buffer_slot];
    *clock += (int32_t)FK_MIN(time, FK_MAX_BUFFER - *clock);
    uint32_t expired = 0;
    for (uint32_t waiting = inputs->set & book->buffered, i = 0; waiting; waiting >>= 1, i++)
        if (waiting & 1 && book->inputs.items[i].input.buffer <= *clock)
            expired |= 1U << i;
    fk_inputs_clear(inputs, book, expired);
}

/* Returns a number from 0 to 99. Saved games and replays depend on this hash, so it never changes,
 * and docs/timing.md states it. */
static int draw_percent(int32_t *number) {
    uint32_t state = (uint32_t)*number, count_mask = (1U << FK_DRAW_BITS) - 1;
    *number = (int32_t)((state & ~count_mask) | ((state + 1) & count_mask));
    uint32_t hash = state + 0x9E3779B9U;
    hash = (hash ^ hash >> 16) * 0x85EBCA6BU;
    hash = (hash ^ hash >> 13) * 0xC2B2AE35U;
    return (int)((uint64_t)(hash ^ hash >> 16) * 100 >> 32);
}

/* A set of rules. Clearing it all would cost as much as a try, so `used` has a bit for each word
 * that holds anything, and the other words are left unset. */
typedef struct rule_set {
    uint32_t used;
    uint32_t words[FK_MAX_RULES / 32];
} rule_set;

_Static_assert(FK_MAX_RULES <= 32 * 32, "`used` has a bit for each word");

static uint32_t rule_set_word(const rule_set *set, int word) {
    return set->used >> word & 1 ? set->words[word] : 0;
}

static bool rule_set_has(const rule_set *set, int rule) {
    return rule_set_word(set, rule / 32) >> rule % 32 & 1;
}

static void rule_set_add(rule_set *set, int rule) {
    set->words[rule / 32] = rule_set_word(set, rule / 32) | 1U << rule % 32;
    set->used |= 1U << rule / 32;
}

typedef struct rule_try {
    const fk_book *book;
    fk_player *player;
    fk_inputs *inputs;
    rule_set entered; /* by fk_book_rule.target */
    rule_set drawn, lucky;
} rule_try;

static bool is_in_window(const fk_player *player, const fk_book *book, const fk_rule *rule) {
    /* A clip that has just looped is at its loop's start, but it ended on its last step. */
    int step = rule->at_end ? fk_player_clip(player, book)->step_count - 1 : player->step;
    int position = fk_clip_steps(book, player->clip)[step].position;
    return position >= rule->first && position <= rule->last;
}

/* A rule that is looked at again in the same try keeps the outcome of its first draw. */
static bool is_lucky(rule_try *t, int number) {
    if (!rule_set_has(&t->drawn, number)) {
        rule_set_add(&t->drawn, number);
        if (draw_percent(&t->inputs->numbers[t->book->chance_slot]) <
            t->book->rules.items[number].rule.chance)
            rule_set_add(&t->lucky, number);
    }
    return rule_set_has(&t->lucky, number);
}

static bool tests_pass(const rule_try *t, const fk_book_rule *rule) {
    if (!fk_guard_passes(&rule->tests, t->inputs))
        return false;
    for (int i = 0; rule->has_other_tests && i < rule->rule.test_count; i++) {
        fk_test test = rule->rule.tests[i];
        if (!fk_test_passes(test, fk_inputs_value(t->inputs, t->book, test.input)))
            return false;
    }
    return true;
}

static bool rule_holds(rule_try *t, int number, bool at_end) {
    const fk_rule *rule = &t->book->rules.items[number].rule;
    return (at_end || !rule->at_end) && tests_pass(t, &t->book->rules.items[number]) &&
           (!rule->during || is_in_window(t->player, t->book, rule)) &&
           (!rule->has_chance || is_lucky(t, number));
}

static uint32_t triggers_pulled(const rule_try *t, const fk_book_rule *rule) {
    return rule->inputs & t->book->triggers & t->inputs->set;
}

static const fk_book_rule *winning_rule(rule_try *t, bool looped) {
    const fk_book_clip *clip = &t->book->clips.items[t->player->clip];
    bool at_end = looped || !t->player->left, silenced = false;
    if (fk_guard_passes(at_end ? &clip->end_guard : &clip->guard, t->inputs))
        return NULL;
    fk_clip_rules rules = fk_clip_rules_start(t->book, t->player->clip);
    for (int number; (number = fk_clip_rules_next(&rules)) != FK_NONE;) {
        const fk_book_rule *candidate = &t->book->rules.items[number];
        const fk_rule *rule = &candidate->rule;
        if ((rule->any && silenced) || !rule_holds(t, number, at_end))
            continue;
        if (rule->any && rule->to == t->player->clip) {
            silenced = true;
            if (!triggers_pulled(t, candidate))
                continue;
        }
        if (!rule_set_has(&t->entered, candidate->target))
            return candidate;
    }
    return NULL;
}

/* Takes and returns `quiet`, as in fk_rules_try. */
static bool fire_rule(rule_try *t, const fk_book_rule *winner, bool quiet) {
    const fk_rule *rule = &winner->rule;
    rule_set_add(&t->entered, winner->target);
    fk_inputs_clear(t->inputs, t->book, triggers_pulled(t, winner));
    if (rule->quiet)
        return fk_player_enter_quietly(t->player, t->book, rule->to, quiet);
    if (rule->keep_phase)
        fk_player_enter_at_phase(t->player, t->book, rule->to);
    else
        fk_player_enter_clip(t->player, t->book, rule->to);
    return false;
}

bool fk_rules_try(const fk_book *book, fk_player *player, fk_inputs *inputs, bool looped,
                  bool *quiet, fk_fired_rules *fired) {
    rule_try t;
    t.book = book;
    t.player = player;
    t.inputs = inputs;
    t.entered.used = t.drawn.used = t.lucky.used = 0;
    for (const fk_book_rule *winner; (winner = winning_rule(&t, looped)); looped = false) {
        *quiet = fire_rule(&t, winner, *quiet);
        if (fired)
            fired->rules[fired->count++] = (int)(winner - book->rules.items);
    }
    inputs->set &= ~(book->triggers & ~book->buffered);
    inputs->changed = 0;
    return t.entered.used != 0;
}
