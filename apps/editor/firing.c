#include "editor/firing.h"

#include "play/player.h"

bool has_fired(const fk_fired_rules *fired, int rule) {
    for (int i = 0; i < fired->count; i++)
        if (fired->rules[i] == rule)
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

static bool try_rules(fk_actor *copy, const fk_book *book, bool looped, fk_fired_rules *latest) {
    fk_fired_rules fired = {.count = 0};
    bool quiet = false;
    if (fk_rules_try(book, &copy->player, &copy->inputs, looped, &quiet, &fired))
        *latest = fired;
    return fired.count;
}

/* At the end of a clip, the rules come before `then`, and are tried again after it. */
static void end_step(fk_actor copy, const fk_book *book, fk_fired_rules *latest) {
    fk_player *player = &copy.player;
    const fk_clip *clip = fk_player_clip(player, book);
    bool at_end = player->step + 1 == clip->step_count, stops = player->flags & FK_PLAYER_STOPPING;
    if (copy.inputs.set & book->buffered)
        fk_buffers_age(&copy.inputs, book, player->left);
    if (!at_end || (clip->loop_from != FK_NONE && !stops)) {
        fk_player_enter_step(player, book, at_end ? clip->loop_from : player->step + 1);
        try_rules(&copy, book, at_end, latest);
        return;
    }
    player->left = 0;
    if (!try_rules(&copy, book, false, latest) && clip->next != FK_NONE && !stops) {
        fk_player_enter_clip(player, book, clip->next);
        try_rules(&copy, book, false, latest);
    }
}

/* After a long sleep of the machine, only this many steps are looked at one by one. */
enum { MOST_STEPS = 1000 };

void advance_and_explain(fk_actor *actor, const fk_book *book, fk_time time,
                         fk_fired_rules *latest) {
    const fk_player *player = &actor->player;
    fk_actor copy = *actor;
    if (player->flags & FK_PLAYER_FRESH || actor->inputs.changed)
        try_rules(&copy, book, false, latest);
    fk_actor_advance(actor, book, 0);
    for (int i = 0; i < MOST_STEPS && player->left; i++) {
        fk_time to_end = fk_time_to_step_end(player);
        if (to_end > time || fk_player_is_paused(player))
            break;
        end_step(*actor, book, latest);
        fk_actor_advance(actor, book, to_end);
        time -= to_end;
    }
    fk_actor_advance(actor, book, time);
}
