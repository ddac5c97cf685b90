/* Turning players and actors into members of a crowd, and back with nothing lost. */
#include "play/crowd.h"

#include "play/player.h"
#include "play/rules.h"

uint32_t fk_member_step(const fk_crowd *crowd, int member, int clip, int step) {
    const fk_book *book = crowd->book;
    if (clip == FK_NONE)
        return (uint32_t)book->steps.count + FK_STEP_OF_NO_CLIP;
    if (!crowd->directions)
        return (uint32_t)(book->clips.items[clip].first_step + step);
    fk_sprite turned =
        fk_sprite_facing(fk_clip_sprite(book, clip, step), crowd->directions[member]);
    return (uint32_t)(turned.step - book->steps.items);
}

/* Whether no rule can fire at any step of the clip until an input is set. A guard often answers
 * that. Otherwise the rules are tried once, which is enough unless a rule tests the step. */
static bool rules_are_idle(const fk_crowd *crowd, const fk_actor *actor, bool looped) {
    const fk_book_clip *clip = &crowd->book->clips.items[actor->player.clip];
    if (fk_guard_passes(looped ? &clip->end_guard : &clip->guard, &actor->inputs))
        return true;
    if (crowd->transitions[clip->first_step].has_windows)
        return false;
    fk_actor trial = *actor;
    bool quiet = false;
    return !fk_rules_try(crowd->book, &trial.player, &trial.inputs, looped, &quiet, NULL) &&
           memcmp(&trial.inputs, &actor->inputs, sizeof trial.inputs) == 0;
}

static uint32_t watch_rules(const fk_crowd *crowd, const fk_actor *actor) {
    if (!rules_are_idle(crowd, actor, false))
        return FK_MEMBER_WATCHED;
    bool loops = fk_player_clip(&actor->player, crowd->book)->loop_from != FK_NONE;
    return loops && rules_are_idle(crowd, actor, true) ? 0 : FK_MEMBER_WATCHED_AT_END;
}

/* Nothing happens to a player at rest, so it is due only as often as the wrapping clock
 * requires. */
static bool is_at_rest(const fk_player *player) {
    return player->flags & FK_PLAYER_PAUSED || !player->speed || player->clip == FK_NONE ||
           (!player->left && player->speed > 0);
}

static uint32_t store_player(fk_crowd *crowd, int member, const fk_player *player, bool rests) {
    uint64_t stored = (uint64_t)player->left << 16 | player->remainder;
    crowd->members[member] =
        (fk_member){player->speed, .as.stored = {(uint32_t)stored, (uint32_t)(stored >> 32)}};
    crowd->deadlines[member] = rests ? fk_crowd_horizon(crowd) : crowd->now - 1;
    return FK_MEMBER_STORED;
}

static uint32_t set_deadline(fk_crowd *crowd, int member, const fk_player *player) {
    int64_t speed = player->speed, ahead = player->left * FK_SPEED_NORMAL - player->remainder;
    fk_time wait = (ahead + speed - 1) / speed, horizons = (wait - 1) / FK_CROWD_HORIZON;
    crowd->members[member] = (fk_member){
        player->speed, .as.running = {(uint32_t)(wait * speed - ahead), (uint32_t)horizons}};
    crowd->deadlines[member] = crowd->now + (uint32_t)((wait - 1) % FK_CROWD_HORIZON);
    return (horizons ? FK_MEMBER_WATCHED : 0U) |
           (speed != FK_SPEED_NORMAL ? FK_MEMBER_OWN_SPEED : 0U);
}

void fk_member_pack(fk_crowd *crowd, int member, const fk_actor *actor) {
    const fk_player *player = &actor->player;
    const fk_inputs *inputs = fk_member_is_actor(crowd, member) ? &actor->inputs : NULL;
    uint32_t step = fk_member_step(crowd, member, player->clip, player->step), bits;
    bool has_news = player->flags & FK_PLAYER_FRESH ||
                    (inputs && (inputs->changed || inputs->set & crowd->book->buffered));
    if (has_news || is_at_rest(player) || player->speed < 0 || crowd->transitions[step].smooth)
        bits = store_player(crowd, member, player, !has_news && is_at_rest(player));
    else
        bits = set_deadline(crowd, member, player) | (inputs ? watch_rules(crowd, actor) : 0);
    crowd->states[member] = step | bits | (uint32_t)player->flags << FK_MEMBER_FLAGS_SHIFT;
    crowd->drawings[member] = crowd->steps[step].drawing;
    if (crowd->is_actor)
        crowd->woken[member / 8] &= (uint8_t) ~(1U << member % 8);
    if (inputs)
        fk_member_save_inputs(crowd, member, inputs);
}

/* Gives all of a member but its time. */
static void unpack_step(const fk_crowd *crowd, int member, uint32_t step, fk_actor *actor) {
    actor->player.clip = crowd->steps[step].clip;
    actor->player.step = crowd->steps[step].step;
    actor->player.speed = crowd->members[member].speed;
    actor->player.flags = (uint16_t)(crowd->states[member] >> FK_MEMBER_FLAGS_SHIFT);
    if (fk_member_is_actor(crowd, member))
        fk_member_load_inputs(crowd, member, &actor->inputs);
}

/* `ahead` is the time to the step's end, in 60,000ths of a flick. */
static void set_time_ahead(fk_player *player, int64_t ahead) {
    player->left = (ahead + FK_SPEED_NORMAL - 1) / FK_SPEED_NORMAL;
    player->remainder = (uint16_t)(player->left * FK_SPEED_NORMAL - ahead);
}

void fk_member_unpack(const fk_crowd *crowd, int member, uint32_t clock, fk_actor *actor) {
    const fk_member *own = &crowd->members[member];
    fk_time wait = (uint32_t)(crowd->deadlines[member] + 1 - clock);
    unpack_step(crowd, member, crowd->states[member] & FK_MEMBER_STEP, actor);
    if (!(crowd->states[member] & FK_MEMBER_STORED)) {
        wait += own->as.running.horizons * FK_CROWD_HORIZON;
        set_time_ahead(&actor->player, wait * own->speed - own->as.running.overshoot);
        return;
    }
    uint64_t stored = (uint64_t)own->as.stored[1] << 32 | own->as.stored[0];
    actor->player.left = (fk_time)(stored >> 16);
    actor->player.remainder = (uint16_t)stored;
    if (wait) /* It has been at rest for less than a horizon. */
        fk_player_advance_call(&actor->player, crowd->book, FK_CROWD_HORIZON - wait);
}

void fk_member_undo(const fk_crowd *crowd, int member, uint32_t report, fk_actor *actor) {
    const fk_member *own = &crowd->members[member];
    fk_time wait = (uint32_t)(crowd->deadlines[member] + 1 - crowd->now) + crowd->elapsed;
    int64_t ahead = wait * own->speed - own->as.running.overshoot;
    uint32_t step = report & FK_MEMBER_STEP;
    unpack_step(crowd, member, step, actor);
    for (uint32_t i = 0; i <= report >> FK_REPORT_EXTRA_SHIFT;
         i++, step += crowd->transitions[step].stride)
        ahead -= (int64_t)crowd->transitions[step].hold * FK_SPEED_NORMAL;
    set_time_ahead(&actor->player, ahead);
}

void fk_member_advance(const fk_crowd *crowd, int member, fk_actor *actor, fk_events *events) {
    if (fk_member_is_actor(crowd, member))
        *events = (fk_actor_advance)(actor, crowd->book, crowd->elapsed);
    else
        *events = fk_player_advance_call(&actor->player, crowd->book, crowd->elapsed);
}

void fk_member_read(const fk_crowd *crowd, int member, fk_actor *actor) {
    bool is_behind = crowd->states[member] & FK_MEMBER_BEHIND;
    fk_member_unpack(crowd, member, is_behind ? fk_crowd_earlier(crowd) : crowd->now, actor);
    fk_events unheard;
    if (is_behind)
        fk_member_advance(crowd, member, actor, &unheard);
}

void fk_member_catch_up(fk_crowd *crowd, int member) {
    fk_actor actor = {0};
    fk_member_read(crowd, member, &actor);
    fk_member_pack(crowd, member, &actor);
}
