/* The Flickbook player for cc65 on the C64. Link one copy of flickbook.s with the game. */
#ifndef FLICKBOOK_C64_H
#define FLICKBOOK_C64_H

#include "fk_player.h"

/* Shows a character on as many hardware sprites as its book's SPRITES says, from `first` up, and
 * hides those that its pose does not use. */
void __fastcall__ fk_draw(unsigned char who, unsigned char first);

#endif
