/* A character with every kind of layer, and a plain composite of its sheets to hold it to. The
 * composite is worked out from the sheets alone, with no call to the library. It needs only libc.
 */
#ifndef TESTS_WARDROBE_H
#define TESTS_WARDROBE_H

#include <flickbook/flickbook.h>
#include <flickbook/pack.h>

enum { WARDROBE_SIDE = 64, WARDROBE_POSES = 2 * 3 * 4 * 4, WARDROBE_PACKS = 32 };

typedef struct wardrobe_pose {
    int clip, step;
    fk_vec2 direction;
    fk_flip flip;
    fk_outfit outfit;
} wardrobe_pose;

/* The clips are "walk" and "slash", of three steps. They face down, up and right, and so left too.
 * Every pixel is clear or opaque. NULL on failure. */
fk_book *wardrobe_book(bool with_pivots);

/* A book whose parts "a", "b" and so on are the character in different shades, so that no two share
 * a picture. The last has the character's own colours. */
fk_book *wardrobe_cast(const fk_book *character, int count);

/* The numbers below WARDROBE_PACKS give every mix of the options that move pictures. */
fk_pack_options wardrobe_pack_options(int way);

/* The numbers below WARDROBE_POSES go through every clip, step, facing and flip. Each larger number
 * repeats one of those in another outfit. */
wardrobe_pose wardrobe_pose_of(int number);

/* The pose, turned but not yet dressed, and where it goes on a picture of WARDROBE_SIDE squared. */
fk_sprite wardrobe_sprite(const fk_book *book, wardrobe_pose pose);
fk_place wardrobe_place(wardrobe_pose pose);

/* Paints what that picture must show over what it has. */
void wardrobe_composite(wardrobe_pose pose, bool with_pivots, fk_colour *picture);

#endif
