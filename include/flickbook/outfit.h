/** @file
 * Dresses a character in clothes, weapons and skins.
 *
 * A book has slots, such as "hat", and each slot has choices, such as "crown". An outfit holds one
 * choice, or none, for each slot. The book owns its slots, and the game owns its outfits. These
 * calls never allocate, and different threads may dress different characters of the same book. */
#ifndef FLICKBOOK_OUTFIT_H
#define FLICKBOOK_OUTFIT_H

#include "sprite.h"

FK_BEGIN_C

#define FK_MAX_SLOTS 16      /**< The most slots that a book can have. */
#define FK_MAX_CHOICES 65535 /**< The most choices that a slot can have. */

/** A place where a character can wear something. Slots are drawn over the character in the order of
 * their numbers. The slot named "base" is drawn instead of the character. */
typedef struct fk_slot {
    const char *name;           /**< The name of the slot. */
    const char *const *choices; /**< The names of its choices. */
    int choice_count;           /**< The length of `choices`. */
} fk_slot;

/** Returns the number of slots. */
FK_API int fk_slot_count(const fk_book *book);

/** Returns a slot, or NULL if the book has no such slot. */
FK_API const fk_slot *fk_slot_get(const fk_book *book, int slot);

/** Returns the number of the slot with this name, or FK_NONE. */
FK_API int fk_slot_find(const fk_book *book, const char *name);

/** What one character wears. It is plain bytes, and a zeroed outfit is the bare character. */
typedef struct fk_outfit {
    /** The choice for each slot. These count from 1, because 0 means that the slot is empty. A
     * number that the slot does not have shows nothing, so any bytes are safe to use. */
    uint16_t choices[FK_MAX_SLOTS];
} fk_outfit;

/** Puts on a choice, or empties the slot if `choice` is NULL. If the book has no such slot or
 * choice, the call returns false and changes nothing. */
FK_API bool fk_outfit_wear(fk_outfit *outfit, const fk_book *book, const char *slot,
                           const char *choice);

/** Carries the choices over by name to a newly loaded book. If the new book does not have one of
 * them, the call leaves that one off and returns false. */
FK_API bool fk_outfit_reload(fk_outfit *outfit, const fk_book *old_book, const fk_book *new_book);

/** The pictures of a dressed character. Take them with fk_layers_next(). The book must stay alive
 * until you have taken them. */
typedef struct fk_layers {
    /** @privatesection */
    fk_sprite sprite;
    fk_place place;
    fk_outfit outfit;
    int turn, layer;
    bool skinned;
} fk_layers;

/** Dresses a sprite in an outfit. Turn the sprite with fk_sprite_facing() before you dress it. You
 * can draw the pictures with any renderer:
 *
 * ```
 * fk_layers layers = fk_sprite_dress(sprite, place, outfit);
 * while (fk_layers_next(&layers, &sprite, &place))
 *     fk_batch_add(batch, sprite, place);
 * ```
 */
FK_API fk_layers fk_sprite_dress(fk_sprite sprite, fk_place place, fk_outfit outfit);

/** Takes the next picture, or returns false when there are no more. The pictures come from back to
 * front, and the character itself is one of them. */
FK_API bool fk_layers_next(fk_layers *layers, fk_sprite *sprite, fk_place *place);

FK_END_C
#endif
