/* The game's NES: one screen of background, the first pad, and the noise channel. */
#include "machine.h"

#include <string.h>

#define REGISTER(address) (*(volatile unsigned char *)(address))
#define PPU_CONTROL REGISTER(0x2000)
#define PPU_MASK REGISTER(0x2001)
#define PPU_SCROLL REGISTER(0x2005)
#define PPU_ADDRESS REGISTER(0x2006)
#define PPU_DATA REGISTER(0x2007)
#define OAM_DMA REGISTER(0x4014)
#define PAD REGISTER(0x4016)
#define OAM ((unsigned char *)0x0200)

enum { SKY_TILE, GRASS_TILE, EARTH_TILE, POINT_TILE }; /* in start.s */

void wait_for_blank(void); /* likewise */

const int screen_width = 256;

static void aim_ppu(unsigned address) {
    PPU_ADDRESS = address >> 8;
    PPU_ADDRESS = address;
}

static void send(unsigned address, const unsigned char *bytes, unsigned char count) {
    aim_ppu(address);
    while (count--)
        PPU_DATA = *bytes++;
}

void start_machine(void) {
    static const unsigned char scenery[] = {0x21, 0x19, 0x07, 0x38};
    unsigned char row, column;
    send(0x3F10, beetle_palettes, 16); /* These hold the fox's too. */
    send(0x3F00, scenery, sizeof scenery);
    aim_ppu(0x2000);
    for (row = 0; row < 32; row++) /* The last two are the attributes. */
        for (column = 0; column < 32; column++)
            PPU_DATA = row < GROUND / 8 || row >= 30 ? SKY_TILE
                       : row == GROUND / 8           ? GRASS_TILE
                                                     : EARTH_TILE;
    REGISTER(0x4015) = 0x08; /* noise */
    PPU_CONTROL = 0x90;      /* An interrupt comes each frame, and the background is at $1000. */
}

void show_frame(unsigned char score) {
    unsigned char who;
    memset(OAM, 0xFF, 256);
    fk_oam_next = 0;
    for (who = 0; who < CHARACTERS; who++)
        fk_draw(who);
    wait_for_blank();
    OAM_DMA = 0x02;
    aim_ppu(0x2043 + score);
    PPU_DATA = score ? POINT_TILE : SKY_TILE;
    PPU_SCROLL = 0;
    PPU_SCROLL = 0;
    PPU_MASK = 0x1E;
}

unsigned char read_buttons(void) {
    static const unsigned char meanings[] = {FIRE, 0, 0, 0, 0, 0, LEFT, RIGHT};
    unsigned char i, held = 0;
    PAD = 1;
    PAD = 0;
    for (i = 0; i < sizeof meanings; i++)
        if (PAD & 1)
            held |= meanings[i];
    return held;
}

/* The hardware flips sprites, so the art faces only one way. */
void turn(unsigned char who, signed char direction) {
    fk_flip[who] = direction < 0 ? FK_FLIP_X : 0;
}

void play_noise(unsigned char pitch) {
    REGISTER(0x400C) = 0x14;
    REGISTER(0x400E) = pitch;
    REGISTER(0x400F) = 0x28;
}
