/* Runs the examples of docs/timing.md, and checks what the page says about them. */
#include "page.inc"

#include <assert.h>
#include <flickbook/io.h>
#include <stdio.h>
#include <string.h>

#define MS FK_MILLISECOND

static fk_book *book;
static char sounds[256];

void play_sound(const char *name) {
    size_t used = strlen(sounds);
    snprintf(sounds + used, sizeof sounds - used, "%s ", name);
}

static int clip(const char *name) {
    return fk_clip_find(book, name);
}

static fk_player player_of(const char *name) {
    return fk_player_start(book, clip(name));
}

static fk_actor idler(void) {
    return fk_actor_start(book, clip("idle"));
}

static void check_time(void) {
    fk_player once = player_of("walk"), twice = once;
    animate(&once, book, 0.03);
    animate(&twice, book, 0.01);
    animate(&twice, book, 0.02);
    assert(memcmp(&once, &twice, sizeof once) == 0);
    assert(animate(&once, book, 0.069).drawing == 8);
    assert(animate(&once, book, 0.001).drawing == 9);

    start_jab(&once, book, 0.5);
    fk_player_advance(&once, book, 499 * MS);
    assert(once.clip == clip("jab"));
    fk_player_advance(&once, book, MS);
    assert(once.clip == clip("idle"));
}

static void check_events(void) {
    fk_player hero = player_of("walk");
    play_sounds(&hero, book, 1600 * MS);
    choose_pace(&hero, book, true);
    play_sounds(&hero, book, MS);
    assert(hero.clip == clip("run"));
    fk_player_play(&hero, book, clip("jab"));
    play_sounds(&hero, book, 0);
    assert(strcmp(sounds, "grass.wav grass.wav grass.wav whoosh ") == 0);
}

/* The clip that follows a jab of six ticks, if the button is pressed again in the middle. */
static int after_second_press(bool opens_menu) {
    fk_actor hero = idler();
    control(&hero, book, false, true, 3 * fk_book_tick(book));
    control(&hero, book, false, true, fk_book_tick(book));
    if (opens_menu)
        open_menu(&hero, book);
    control(&hero, book, false, false, 2 * fk_book_tick(book));
    return hero.player.clip;
}

static void check_rules(void) {
    assert(after_second_press(false) == clip("jab"));
    assert(after_second_press(true) == clip("idle"));

    fk_actor paused = idler();
    fk_player_pause(&paused.player, true);
    control(&paused, book, true, false, FK_SECOND);
    assert(paused.player.clip == clip("walk") && paused.player.step == 0);
}

static void check_chance(void) {
    fk_actor hero = idler();
    fk_actor_seed(&hero, book, 77);
    for (uint32_t count = 0; count < 1100; count++) {
        fk_player_restart(&hero.player, book, clip("idle"));
        fk_actor_advance(&hero, book, fk_clip_get(book, clip("idle"))->length);
        assert((hero.player.clip == clip("yawn")) == (random_percent(77, count % 1024) < 15));
    }
}

static void check_movement(void) {
    fk_player walker = player_of("walk"), runner = player_of("run");
    fk_place place = fk_at(0, 0);
    move_by_animation(&walker, book, &place, 199 * MS);
    assert(place.x == 2);
    place.flip = FK_FLIP_X;
    move_by_animation(&runner, book, &place, 10 * MS);
    assert(place.x == 2 - 307 / 256.0F);

    fk_actor hero = fk_actor_start(book, clip("walk"));
    follow_physics(&hero, book, 7);
    assert(hero.player.step == 3);
    follow_physics(&hero, book, -4);
    assert(hero.player.step == 1);
    follow_physics(&hero, book, 0);
    assert(hero.player.clip == clip("idle"));
    follow_physics(&hero, book, 5);
    assert(hero.player.clip == clip("walk") && hero.player.step == 2);
}

static void check_ticks(void) {
    const int ticked[] = {0, 0, 0, 1, 2, 2}, advanced[] = {0, 0, 1, 2, 2, 0};
    fk_actor a = idler(), b = a;
    for (int i = 0; i < 6; i++) {
        assert(fixed_update(&a, book, i == 0) == ticked[i]);
        control(&b, book, false, i == 0, fk_book_tick(book));
        assert(b.player.step == advanced[i]);
    }
    assert(a.player.clip == clip("jab") && b.player.clip == clip("idle"));
}

static void check_hits(void) {
    fighter hero = {.actor = fk_actor_start(book, clip("jab")), .place = fk_at(0, 0)};
    fighter foe = {.actor = idler(), .place = fk_at(16, 0), .life = 10};
    for (int call = 1; call <= 8; call++) {
        attack_foe(&hero, &foe, book);
        assert(foe.life == (call < 4 ? 10 : 4));
    }
    static_assert(sizeof hero.memory == 256, "bytes of a hit memory");
}

int main(void) {
    book = fk_load("timed.flick", NULL, NULL);
    assert(book);
    check_time();
    check_events();
    check_rules();
    check_chance();
    check_movement();
    check_ticks();
    check_hits();
    fk_book_free(book);
}
