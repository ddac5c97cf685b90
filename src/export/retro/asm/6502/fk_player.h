/* The Flickbook player for cc65. Include flickbook.h, which adds the machine's own calls.
 *
 * `who` is a character's number, from 0 to 7, or below FK_CHARACTERS if flickbook.s was assembled
 * with that. No argument is checked. The calls use cc65's zero page as C functions do, so do not
 * make them from an interrupt. */
#ifndef FK_PLAYER_H
#define FK_PLAYER_H

/* Gives a character its book, resets it to the place 0, 0, and starts the book's first clip. Call
 * it before anything else for that character. */
void __fastcall__ fk_set_book(unsigned char who, const unsigned char *book);

/* fk_start begins a clip. fk_play does the same unless that clip is already playing, so a game can
 * call it every frame. */
void __fastcall__ fk_start(unsigned char who, unsigned char clip);
void __fastcall__ fk_play(unsigned char who, unsigned char clip);

/* Lets one video frame pass, and adds the clip's movement to the place. */
void __fastcall__ fk_tick(unsigned char who);

/* Each of the four calls above puts the events that it passes here. All characters share them. */
extern unsigned char fk_event_count, fk_events[];

/* A game may read these for each character. fk_step is the low byte of the step's number, and
 * fk_left counts the frames of its hold: it is 0 once the clip has finished. */
extern unsigned char fk_clip[], fk_step[], fk_pose[], fk_left[];

/* Set a character's choice to one of its book's CHOICE_ numbers, or to 0 for the art's colours. */
extern unsigned char fk_choice[];

/* The place is that of the pivot, in pixels from the top left of the screen. */
void __fastcall__ fk_set_place(unsigned char who, int x, int y);
int __fastcall__ fk_x(unsigned char who);
int __fastcall__ fk_y(unsigned char who);

/* Turns a character. Only the signs of x and y count, and y points down. The character shows the
 * nearest facing, and its clips move it that way. If both are 0, nothing changes. */
void __fastcall__ fk_face(unsigned char who, signed char x, signed char y);

/* `right` and `bottom` are the first pixels past the box. */
extern struct fk_box { int left, top, right, bottom; } fk_box;

/* If the character's step has that box or point, these put it in fk_box and give 1. `index` counts
 * the boxes of that name from 0. A point is a box with no size. */
unsigned char __fastcall__ fk_find_box(unsigned char who, unsigned char name, unsigned char index);
unsigned char __fastcall__ fk_find_point(unsigned char who, unsigned char name);

/* Gives 1 if any box of one name overlaps any of the other. It changes fk_box. */
unsigned char __fastcall__ fk_boxes_meet(unsigned char who, unsigned char box, unsigned char other,
                                         unsigned char other_box);

#endif
