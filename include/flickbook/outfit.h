/* Clothes, weapons and skins. A book has slots, such as "hat", and each slot has choices, such as
 * "crown". An outfit holds one choice, or none, for each slot. Nothing here allocates. */
#ifndef FLICKBOOK_OUTFIT_H
#define FLICKBOOK_OUTFIT_H

#include "sprite.h"

FK_BEGIN_C

#define FK_MAX_SLOTS 16
#define FK_MAX_CHOICES 65535

/* Slots are drawn over the character in the order of their numbers. The slot named "base" is
 * drawn in place of the character. */
typedef struct fk_slot {
    const char *name;
    const char *const *choices;
    int choice_count;
} fk_slot;

FK_API int fk_slot_count(const fk_book *book);
FK_API const fk_slot *fk_slot_get(const fk_book *book, int slot);
FK_API int fk_slot_find(const fk_book *book, const char *name);

/* An outfit is plain bytes, and a zeroed one is the bare character. For each slot, 0 is nothing, 1
 * is the first choice, and so on. A number that the slot lacks shows nothing, so any bytes are
 * safe. */
typedef struct fk_outfit {
    uint16_t choices[FK_MAX_SLOTS];
} fk_outfit;

/* Puts a choice on, or empties the slot if `choice` is NULL. If the book lacks the slot or the
 * choice, it returns false and changes nothing. */
FK_API bool fk_outfit_wear(fk_outfit *outfit, const fk_book *book, const char *slot,
                           const char *choice);

/* Carries the choices over by name to a newly loaded book. It returns false if one has gone. */
FK_API bool fk_outfit_reload(fk_outfit *outfit, const fk_book *old_book, const fk_book *new_book);

/* The pictures of a dressed character that are still to come. The fields are the library's own. */
typedef struct fk_layers {
    fk_sprite sprite;
    fk_place place;
    fk_outfit outfit;
    int turn, layer;
    bool skinned;
} fk_layers;

/* Dresses a sprite. Turn the sprite first, with fk_sprite_facing. Then draw it with any renderer:
 *
 *     fk_layers layers = fk_sprite_dress(sprite, place, outfit);
 *     while (fk_layers_next(&layers, &sprite, &place))
 *         fk_batch_add(batch, sprite, place);
 */
FK_API fk_layers fk_sprite_dress(fk_sprite sprite, fk_place place, fk_outfit outfit);

/* Takes the next picture, from back to front, or returns false when there are no more. The
 * character itself is among them. */
FK_API bool fk_layers_next(fk_layers *layers, fk_sprite *sprite, fk_place *place);

FK_END_C
#endif
