#include "editor/firing.h"

bool firing_has(const firing *f, int rule) {
    for (int i = 0; i < f->count; i++)
        if (f->rules[i] == rule)
            return true;
    return false;
}

bool rule_starts_from(const fk_rule *rule, int clip) {
    for (int i = 0; i < rule->from_count; i++)
        if (rule->from[i] == clip)
            return true;
    return !rule->from_count;
}

bool test_holds(const fk_actor *actor, const fk_book *book, const fk_test *test) {
    int32_t value = fk_actor_get(actor, book, test->input);
    const bool answers[] = {
        [FK_IS_SET] = value != 0,
        [FK_IS_CLEAR] = value == 0,
        [FK_IS_LESS] = (value < test->value),
        [FK_IS_AT_MOST] = (value <= test->value),
        [FK_IS_EQUAL] = value == test->value,
        [FK_IS_AT_LEAST] = (value >= test->value),
        [FK_IS_MORE] = (value > test->value),
    };
    return answers[test->is];
}

/* The instant at which the rules were tried. The actor is there for its inputs. */
typedef struct moment {
    fk_actor actor;
    int clip, step;
    bool ended; /* The clip has finished, or has just looped. */
} moment;

typedef struct search {
    const fk_book *book;
    int goal;
    bool tried[FK_MAX_RULES];
    firing found;
} search;

/* A chance is taken to hold. If it did not, the rule does not lead to the clip that was entered. */
static bool may_fire(const fk_book *book, const fk_rule *rule, const moment *m) {
    if (!rule_starts_from(rule, m->clip) || (rule->at_end && !m->ended))
        return false;
    bool pulled = false;
    for (int i = 0; i < rule->test_count; i++) {
        const fk_test *test = &rule->tests[i];
        if (!test_holds(&m->actor, book, test))
            return false;
        pulled |= fk_input_get(book, test->input)->kind == FK_INPUT_TRIGGER &&
                  fk_actor_get(&m->actor, book, test->input);
    }
    int step = rule->at_end ? fk_clip_get(book, m->clip)->step_count - 1 : m->step;
    int position = fk_step_get(book, m->clip, step)->position;
    return (pulled || !rule->any || rule->to != m->clip) &&
           (!rule->during || (position >= rule->first && position <= rule->last));
}

static moment after_rule(const fk_book *book, const fk_rule *rule, moment m) {
    for (int i = 0; i < rule->test_count; i++)
        fk_actor_cancel(&m.actor, book, rule->tests[i].input);
    fk_player player = fk_player_start(book, m.clip);
    fk_player_seek(&player, book, fk_step_get(book, m.clip, m.step)->start);
    fk_player_switch(&player, book, rule->to);
    return (moment){m.actor, rule->to, rule->keep_phase ? player.step : 0, false};
}

static bool find_rules(search *s, const moment *m) {
    for (int i = 0; i < fk_rule_count(s->book); i++) {
        const fk_rule *rule = fk_rule_get(s->book, i);
        if (s->tried[i] || !may_fire(s->book, rule, m))
            continue;
        s->tried[i] = true;
        s->found.rules[s->found.count++] = i;
        moment next = after_rule(s->book, rule, *m);
        if (rule->to == s->goal || find_rules(s, &next))
            return true;
        s->found.count--;
    }
    return false;
}

/* Rules come before `then`, and are tried again after it. */
static void explain(const fk_book *book, moment m, int entered, firing *latest) {
    search s = {.book = book, .goal = entered};
    moment then = {m.actor, fk_clip_get(book, m.clip)->next, 0, false};
    if (find_rules(&s, &m) ||
        (m.ended && then.clip != FK_NONE && then.clip != entered && find_rules(&s, &then)))
        *latest = s.found;
}

/* `time` reaches the end of the present step at most, so the rules are tried only once. */
static void advance_once(fk_actor *actor, const fk_book *book, fk_time time, firing *latest) {
    const fk_player *player = &actor->player;
    moment m = {*actor, player->clip, player->step, fk_player_is_finished(player)};
    const fk_clip *clip = fk_clip_get(book, m.clip);
    if (time && m.step + 1 < clip->step_count) {
        m.step++;
    } else if (time) {
        m.ended = true;
        m.step = clip->loop_from == FK_NONE ? m.step : clip->loop_from;
    }
    fk_events events = fk_actor_advance(actor, book, time);
    for (fk_event event; fk_events_next(&events, &event);)
        if (event.begins_clip && event.from_clip != FK_NONE)
            explain(book, m, event.clip, latest);
}

/* After a long sleep of the machine, only this many steps are looked at one by one. */
enum { MOST_STEPS = 1000 };

void advance_and_explain(fk_actor *actor, const fk_book *book, fk_time time, firing *latest) {
    const fk_player *player = &actor->player;
    advance_once(actor, book, 0, latest);
    for (int i = 0; i < MOST_STEPS && player->left && player->speed > 0; i++) {
        fk_time left = player->left * FK_SPEED_NORMAL - player->remainder;
        fk_time to_end = (left + player->speed - 1) / player->speed;
        if (to_end > time || fk_player_is_paused(player))
            break;
        fk_actor_advance(actor, book, to_end - 1); /* A buffered press may run out on the way. */
        advance_once(actor, book, 1, latest);
        time -= to_end;
    }
    fk_actor_advance(actor, book, time);
}
