/* What the game needs of a machine. nes/machine.c and c64/machine.c each provide it. */
#ifndef MACHINE_H
#define MACHINE_H

#include "beetle_book.h"
#include "hero_book.h"

enum { HERO, GREEN_BEETLE, RED_BEETLE, CHARACTERS };
enum { LEFT = 1, RIGHT = 2, FIRE = 4 };
enum { GROUND = 176, MOST_POINTS = 24 };

extern const int screen_width;

void start_machine(void);

/* Shows the characters and the score, and returns when it is time for the next frame's work. */
void show_frame(unsigned char score);

unsigned char read_buttons(void);

/* `direction` is -1 for the left, and 1 for the right. */
void turn(unsigned char who, signed char direction);

/* A lower number is a higher sound, from 0 to 15. */
void play_noise(unsigned char pitch);

#endif
