#include "play/rules.h"

#include "play/position.h"

typedef struct rule_try {
    const fk_book *book;
    fk_player *player;
    fk_inputs *inputs;
    bool looped;
    uint32_t entered[FK_MAX_RULES / 32]; /* a bit for each fk_book_rule.target */
} rule_try;

static bool test_passes(fk_test test, int32_t value) {
    switch (test.is) {
    case FK_IS_SET:
        return value != 0;
    case FK_IS_CLEAR:
        return value == 0;
    case FK_IS_LESS:
        return value < test.value;
    case FK_IS_AT_MOST:
        return value <= test.value;
    case FK_IS_EQUAL:
        return value == test.value;
    case FK_IS_AT_LEAST:
        return value >= test.value;
    case FK_IS_MORE:
        return value > test.value;
    }
    return false;
}

static bool is_in_window(const rule_try *t, const fk_rule *rule) {
    const fk_player *player = t->player;
    /* A clip that has just looped is at its loop's start, but it ended on its last step. */
    int step = rule->at_end ? fk_player_clip(player, t->book)->step_count - 1 : player->step;
    int position = fk_clip_steps(t->book, player->clip)[step].position;
    return position >= rule->first && position <= rule->last;
}

static bool rule_holds(const rule_try *t, const fk_rule *rule) {
    if (!fk_rule_is_from(rule, t->player->clip) ||
        (rule->at_end && !t->looped && t->player->left) || (rule->during && !is_in_window(t, rule)))
        return false;
    for (int i = 0; i < rule->test_count; i++)
        if (!test_passes(rule->tests[i], fk_inputs_value(t->inputs, t->book, rule->tests[i].input)))
            return false;
    return true;
}

static uint32_t triggers_pulled(const rule_try *t, const fk_rule *rule) {
    uint32_t tested = 0;
    for (int i = 0; i < rule->test_count; i++)
        tested |= 1U << rule->tests[i].input;
    return tested & t->book->triggers & t->inputs->set;
}

static const fk_book_rule *winning_rule(const rule_try *t) {
    bool silenced = false;
    for (int i = 0; i < t->book->rules.count; i++) {
        const fk_book_rule *candidate = &t->book->rules.items[i];
        const fk_rule *rule = &candidate->rule;
        if ((rule->any && silenced) || !rule_holds(t, rule))
            continue;
        if (rule->any && rule->to == t->player->clip) {
            silenced = true;
            if (!triggers_pulled(t, rule))
                continue;
        }
        if (!(t->entered[candidate->target / 32] >> candidate->target % 32 & 1))
            return candidate;
    }
    return NULL;
}

static void fire_rule(rule_try *t, const fk_book_rule *winner) {
    t->entered[winner->target / 32] |= 1U << winner->target % 32;
    t->inputs->set &= ~triggers_pulled(t, &winner->rule);
    t->looped = false;
    if (winner->rule.keep_phase)
        fk_player_enter_at_phase(t->player, t->book, winner->rule.to);
    else
        fk_player_enter_clip(t->player, t->book, winner->rule.to);
}

bool fk_rules_try(const fk_book *book, fk_player *player, fk_inputs *inputs, bool looped) {
    rule_try t = {.book = book, .player = player, .inputs = inputs, .looped = looped};
    bool fired = false;
    for (const fk_book_rule *winner; (winner = winning_rule(&t)); fired = true)
        fire_rule(&t, winner);
    inputs->set &= ~book->triggers;
    inputs->changed = 0;
    return fired;
}
