/* Between a player and a crowd's member, with nothing lost either way. */
#include "play/crowd.h"
#include "play/position.h"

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
    if (speed <= 0 || !player->left || player->flags & (FK_PLAYER_FRESH | FK_PLAYER_PAUSED)) {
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
