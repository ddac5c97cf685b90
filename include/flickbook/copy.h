/* Changed copies of a book. A copy borrows nothing from its original, and the caller frees it with
 * fk_book_free. The copy of a part is a whole book. */
#ifndef FLICKBOOK_COPY_H
#define FLICKBOOK_COPY_H

#include "outfit.h"

FK_BEGIN_C

/* The alpha of both colours is ignored. */
typedef struct fk_colour_pair {
    fk_colour from, to;
} fk_colour_pair;

/* A copy in which each pixel of a `from` colour has its `to` colour, and keeps its alpha. A pixel
 * changes only once, by the first pair that matches it. Everything keeps its number, so players and
 * outfits serve both books. It fails if a page has no pixels. */
FK_API fk_book *fk_book_recolour(const fk_book *book, const fk_colour_pair *pairs, int count,
                                 const fk_allocator *allocator, fk_error *error);

typedef struct fk_flatten_options {
    fk_outfit outfit;

    /* Unless it is zero, each clip keeps only the facing that fk_sprite_facing would pick. A clip
     * that is left with one facing moves towards it, to the nearest pixel. */
    fk_vec2 direction;

    /* With no direction, this makes each facing a clip of its own, such as "walk_down". `then`
     * keeps the facing, but rules lead only between first facings. A clip that has such a name
     * already gives way if it shows the same drawings, and otherwise the facing's gets a number. */
    bool split_facings;

    fk_allocator allocator;
    fk_limits limits;
} fk_flatten_options;

/* A copy for tools and engines that know nothing of layers or facings. It has no slots, and each
 * step shows one drawing of the dressed character.
 *
 * The character's drawings keep their numbers. One that steps dress in several ways keeps it for
 * the first, and the other ways follow all the character's drawings. A drawing grows to hold its
 * layers, and its pivot, boxes and points stay where they were in the world. If it had no pivot it
 * gains one, and so fk_place.flip no longer mirrors it in place.
 *
 * Each dressed drawing has a page of its own until the copy is packed. Parts are kept only if
 * nothing is worn. It fails past a limit, or if a page that it must read has no pixels. */
FK_API fk_book *fk_book_flatten(const fk_book *book, const fk_flatten_options *options,
                                fk_error *error);

FK_END_C
#endif
