/* The game's C64: the usual text screen, the joystick in port 2, and the first voice. */
#include "machine.h"

#include <c64.h>
#include <string.h>

#define SCREEN ((unsigned char *)0x0400)
#define BLOCK(number) ((unsigned char *)((number)*64))

enum { COLUMNS = 40, CELLS = 1000, FIRST_EARTH = GROUND / 8 * COLUMNS };
enum { BLANK = 32, SOLID = 160, STAR = 42 };

const int screen_width = 320;

void start_machine(void) {
    __asm__("sei");
    memcpy(BLOCK(HERO_FIRST_GRAPHIC), hero_graphics, sizeof hero_graphics);
    memcpy(BLOCK(BEETLE_FIRST_GRAPHIC), beetle_graphics, sizeof beetle_graphics);
    memset(SCREEN, BLANK, FIRST_EARTH);
    memset(SCREEN + FIRST_EARTH, SOLID, CELLS - FIRST_EARTH);
    memset(COLOR_RAM, COLOR_YELLOW, FIRST_EARTH);
    memset(COLOR_RAM + FIRST_EARTH, COLOR_GREEN, COLUMNS);
    memset(COLOR_RAM + FIRST_EARTH + COLUMNS, COLOR_BROWN, CELLS - FIRST_EARTH - COLUMNS);
    VIC.bordercolor = COLOR_BLACK;
    VIC.bgcolor0 = COLOR_LIGHTBLUE;
    VIC.spr_mcolor0 = HERO_SHARED_1;
    VIC.spr_mcolor1 = HERO_SHARED_2;
    CIA1.pra = 0xFF; /* Keys do not look like the joystick. */
    SID.amp = 8;
    SID.v1.ad = 0x02;
}

/* Sprites that change below the picture never tear. */
void show_frame(unsigned char score) {
    SID.v1.ctrl = 0x80;
    while (VIC.rasterline != 251) {
    }
    fk_draw(HERO, 0);
    fk_draw(GREEN_BEETLE, HERO_SPRITES);
    fk_draw(RED_BEETLE, HERO_SPRITES + BEETLE_SPRITES);
    SCREEN[COLUMNS + score] = score ? STAR : BLANK;
}

unsigned char read_buttons(void) {
    return (unsigned char)~CIA1.pra >> 2 & (LEFT | RIGHT | FIRE);
}

/* The hardware cannot flip, so the books have facings. */
void turn(unsigned char who, signed char direction) {
    fk_face(who, direction, 0);
}

void play_noise(unsigned char pitch) {
    SID.v1.freq = (16 - pitch) << 9;
    SID.v1.ctrl = 0x81;
}
