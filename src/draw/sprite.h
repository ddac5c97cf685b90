/* Making a sprite, inline because a crowd asks for each of its members. */
#ifndef FK_DRAW_SPRITE_H
#define FK_DRAW_SPRITE_H

#include "book/book.h"

#include <flickbook/sprite.h>

static inline fk_sprite fk_step_sprite(const fk_book *book, const fk_step *step) {
    return (fk_sprite){book, step, &book->drawings.items[step->drawing], step->drawing, step->flip};
}

#endif
