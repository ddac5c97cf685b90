/* No move is chosen here. The game sets inputs, and art/fight/fighter.flick decides. */
#include "game.h"

#include <math.h>

enum { FLOOR = 130, WALL = 28, CLOSEST = 32, FULL_COMBO = 3 };

/* The fighters cannot pass each other, so the first always faces right. */
static const float forwards[2] = {1, -1};

static fk_place mirrored(int side, float x, float y) {
    fk_place place = fk_at(x, y);
    place.flip = side ? FK_FLIP_X : FK_FLIP_NONE;
    return place;
}

static void tell(fighter *f, const fk_book *moves, const char *input, int value) {
    fk_actor_set(&f->actor, moves, fk_input_find(moves, input), value);
}

static bool is_in(const fighter *f, const fk_book *moves, const char *clip) {
    return f->actor.player.clip == fk_clip_find(moves, clip);
}

static void start_round(game *g, const fk_book *moves) {
    g->round++;
    for (int side = 0; side < 2; side++) {
        fighter *f = &g->fighters[side];
        *f = (fighter){.actor = fk_actor_start(moves, fk_clip_find(moves, "idle")),
                       .x = VIEW_WIDTH / 2.0F - 44 * forwards[side],
                       .health = FULL_HEALTH};
        fk_actor_seed(&f->actor, moves, (uint32_t)(2 * g->round + side));
    }
}

void game_start(game *g, const fk_book *book) {
    *g = (game){.spark = fk_player_start(fk_book_part(book, "stage"), FK_NONE)};
    start_round(g, fk_book_part(book, "fighter"));
}

static fk_events move(fighter *f, const fk_book *moves, int side) {
    fk_events events = fk_actor_tick(&f->actor, moves);
    int slid = (f->slide + 7) / 8;
    f->slide -= slid;
    f->x += (events.move.x - (float)slid) * forwards[side];
    return events;
}

/* A fighter with his back to the wall does not give way, so the other must. */
static void keep_apart(fighter *left, fighter *right) {
    float overlap = fmaxf(CLOSEST - (right->x - left->x), 0);
    left->x = fminf(fmaxf(left->x - overlap / 2, WALL), VIEW_WIDTH - WALL - CLOSEST);
    right->x = fminf(fmaxf(right->x + overlap / 2, left->x + CLOSEST), VIEW_WIDTH - WALL);
}

static void land(game *g, const fk_book *book, fighter *victim, const fk_hit *hit) {
    const fk_book *moves = fk_book_part(book, "fighter"), *stage = fk_book_part(book, "stage");
    fk_values blow = hit->box->values;
    victim->health = (int)fmax(victim->health - fk_value_number(blow, "damage", 0), 0);
    victim->slide = (int)fk_value_number(blow, "knockback", 0);
    victim->combo = is_in(victim, moves, "hurt") ? victim->combo + 1 : 1;
    tell(victim, moves, victim->health ? fk_value_text(blow, "causes", "") : "floored", true);
    tell(victim, moves, "beaten", victim->health == 0);

    g->stop = (int)fmax(g->stop, fk_value_number(blow, "stop", 0));
    g->spark = fk_player_start(stage, fk_clip_find(stage, "spark"));
    g->spark_at = (fk_vec2){hit->overlap.x + hit->overlap.width / 2,
                            hit->overlap.y + hit->overlap.height / 2};
    g->hits++;
    g->full_combos += victim->combo == FULL_COMBO;
}

static void strike(game *g, const fk_book *book, int side, fk_events events) {
    fighter *f = &g->fighters[side], *other = &g->fighters[!side];
    fk_sprite sprite = fk_player_sprite(&other->actor.player, fk_book_part(book, "fighter"));
    fk_target target = {.sprite = sprite, .place = mirrored(!side, other->x, FLOOR)};
    fk_attack attack = {.box = "hit",
                        .place = mirrored(side, f->x, FLOOR),
                        .target_box = "body",
                        .targets = &target,
                        .target_count = 1,
                        .memory = &f->memory};
    fk_hits hits = fk_hits_start(events, &attack);
    for (fk_hit hit; fk_hits_next(&hits, &hit);)
        land(g, book, other, &hit);
}

void game_tick(game *g, const fk_book *book, unsigned buttons) {
    const fk_book *moves = fk_book_part(book, "fighter");
    fighter *f = g->fighters;
    for (int side = 0; side < 2; side++, buttons >>= BUTTONS_EACH) {
        int way = !!(buttons & RIGHT) - !!(buttons & LEFT);
        tell(&f[side], moves, "way", way * (int)forwards[side]);
        tell(&f[side], moves, "attack", (buttons & ATTACK) != 0);
    }
    fk_player_tick(&g->spark, fk_book_part(book, "stage"));
    if (g->stop > 0) { /* The fighters' time stands still, so their buffered presses wait. */
        g->stop--;
        return;
    }
    /* Both move before either strikes, and both strike before either reels, so trades are fair. */
    fk_events events[2] = {move(&f[0], moves, 0), move(&f[1], moves, 1)};
    keep_apart(&f[0], &f[1]);
    int32_t health[2] = {f[0].health, f[1].health};
    for (int side = 0; side < 2; side++)
        strike(g, book, side, events[side]);
    for (int side = 0; side < 2; side++) {
        if (f[side].health < health[side]) /* He reels at once, to be seen so in the hit-stop. */
            fk_actor_advance(&f[side].actor, moves, 0);
        if (is_in(&f[side], moves, "out") && fk_player_is_finished(&f[side].actor.player))
            start_round(g, moves);
    }
}

void game_reload(game *g, const fk_book *old_book, const fk_book *new_book) {
    g->spark = fk_player_start(fk_book_part(new_book, "stage"), FK_NONE);
    for (int side = 0; side < 2; side++)
        fk_actor_reload(&g->fighters[side].actor, fk_book_part(old_book, "fighter"),
                        fk_book_part(new_book, "fighter"));
}

static void draw_fighter(const fighter *f, const fk_book *moves, int side, fk_batch *batch) {
    fk_sprite sprite = fk_player_sprite(&f->actor.player, moves);
    fk_place place = mirrored(side, roundf(f->x), FLOOR);
    double flash = sprite.step ? fk_value_number(sprite.step->values, "flash", 0) : 0;
    place.flash = (fk_colour){255, 255, 255, (uint8_t)flash};
    place.depth = f->slide > 0 ? 1 : 2; /* The blow is seen in front of whoever takes it. */
    fk_outfit outfit = {0};
    fk_outfit_wear(&outfit, moves, "base", side ? "wolf" : NULL);
    fk_layers layers = fk_sprite_dress(sprite, place, outfit);
    while (fk_layers_next(&layers, &sprite, &place))
        fk_batch_add(batch, sprite, place);
}

static void draw_still(const fk_book *stage, const char *clip, fk_place place, fk_batch *batch) {
    fk_batch_add(batch, fk_clip_sprite(stage, fk_clip_find(stage, clip), 0), place);
}

void game_draw(const game *g, const fk_book *book, fk_batch *batch) {
    const fk_book *stage = fk_book_part(book, "stage");
    draw_still(stage, "stage", fk_at(0, 0), batch);
    for (int side = 0; side < 2; side++) {
        const fighter *f = &g->fighters[side];
        fk_place bar = mirrored(!side, VIEW_WIDTH / 2.0F - 14 * forwards[side], 10);
        draw_still(stage, "frame", bar, batch);
        bar.scale_x = (float)f->health / FULL_HEALTH;
        draw_still(stage, "health", bar, batch);
        draw_still(stage, "shadow", fk_at(roundf(f->x), FLOOR), batch);
        draw_fighter(f, fk_book_part(book, "fighter"), side, batch);
    }
    fk_place spark = fk_at(roundf(g->spark_at.x), roundf(g->spark_at.y));
    spark.depth = 3;
    if (!fk_player_is_finished(&g->spark))
        fk_batch_add(batch, fk_player_sprite(&g->spark, stage), spark);
}
