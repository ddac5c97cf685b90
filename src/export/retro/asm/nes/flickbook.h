/* The Flickbook player for cc65 on the NES. Link one copy of flickbook.s with the game. */
#ifndef FLICKBOOK_NES_H
#define FLICKBOOK_NES_H

#include "fk_player.h"

/* Set these bits for a character, to flip its sprites, boxes, points and movement. */
#define FK_FLIP_X 1
#define FK_FLIP_Y 2
extern unsigned char fk_flip[];

/* This is the offset of the next free sprite in the page at $0200, as neslib's `sprid` is. */
extern unsigned char fk_oam_next;

/* Adds those of a character's sprites that are on the screen, from fk_oam_next on. */
void __fastcall__ fk_draw(unsigned char who);

#endif
