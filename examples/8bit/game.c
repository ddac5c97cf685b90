/* A fox dashes into beetles. The fox and the beetles are two books, which share one player. */
#include "machine.h"

unsigned char buttons, score, frames;

static void tick_hero(void) {
    unsigned char i;
    fk_tick(HERO);
    for (i = 0; i < fk_event_count; i++)
        if (fk_events[i] == HERO_EVENT_FOOT)
            play_noise(12);
}

static void steer_hero(void) {
    if (fk_clip[HERO] == HERO_CLIP_DASH)
        return;
    if (buttons & (LEFT | RIGHT))
        turn(HERO, buttons & LEFT ? -1 : 1);
    if (buttons & FIRE)
        fk_start(HERO, HERO_CLIP_DASH);
    else
        fk_play(HERO, buttons ? HERO_CLIP_WALK : HERO_CLIP_STAND);
}

static void keep_hero_on_screen(void) {
    fk_find_box(HERO, HERO_BOX_BODY, 0);
    if (fk_box.left < 16)
        fk_set_place(HERO, fk_x(HERO) + 16 - fk_box.left, GROUND);
    if (fk_box.right > screen_width - 16)
        fk_set_place(HERO, fk_x(HERO) + screen_width - 16 - fk_box.right, GROUND);
}

/* A tumbling beetle has no body, so one dash hits it only once. */
static void update_beetle(unsigned char who) {
    fk_tick(who);
    if (!fk_find_box(who, BEETLE_BOX_BODY, 0))
        return;
    if (fk_box.left < 16)
        turn(who, 1);
    if (fk_box.right > screen_width - 16)
        turn(who, -1);
    if (fk_boxes_meet(HERO, HERO_BOX_HIT, who, BEETLE_BOX_BODY)) {
        fk_start(who, BEETLE_CLIP_TUMBLE);
        play_noise(4);
        score += score < MOST_POINTS;
    }
}

static void place_characters(void) {
    fk_set_book(HERO, hero_book);
    fk_set_place(HERO, 120, GROUND);
    fk_set_book(GREEN_BEETLE, beetle_book);
    fk_set_place(GREEN_BEETLE, 40, GROUND);
    turn(GREEN_BEETLE, -1);
    fk_set_book(RED_BEETLE, beetle_book);
    fk_set_place(RED_BEETLE, 170, GROUND);
    fk_choice[RED_BEETLE] = BEETLE_CHOICE_RED;
}

void main(void) {
    start_machine();
    place_characters();
    for (;;) {
        show_frame(score);
        buttons = read_buttons();
        tick_hero();
        steer_hero();
        keep_hero_on_screen();
        update_beetle(GREEN_BEETLE);
        update_beetle(RED_BEETLE);
        frames++;
    }
}
