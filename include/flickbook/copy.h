/** @file
 * Makes recoloured or flattened copies of a book.
 *
 * A copy does not depend on its original, and the caller frees it with fk_book_free(). The copy of
 * a part is a whole book. These calls only read the original, so any thread may make them. */
#ifndef FLICKBOOK_COPY_H
#define FLICKBOOK_COPY_H

#include "outfit.h"

FK_BEGIN_C

/** A colour and its replacement. The alpha of both is ignored. */
typedef struct fk_colour_pair {
    fk_colour from; /**< The colour to find. */
    fk_colour to;   /**< The colour to put in its place. */
} fk_colour_pair;

/** Returns a copy of a book with some colours replaced.
 *
 * Each pixel is changed only once, by the first pair that matches it, and keeps its alpha.
 * Everything in the book keeps its number, so the same players and outfits work with both books.
 * The call returns NULL if a page has no pixels, or if memory runs out. */
FK_API fk_book *fk_book_recolour(const fk_book *book, const fk_colour_pair *pairs, int count,
                                 const fk_allocator *allocator, fk_error *error);

/** The options of fk_book_flatten(). */
typedef struct fk_flatten_options {
    fk_outfit outfit; /**< What the character wears in the copy. */

    /** Unless this is zero, each clip keeps only the facing that fk_sprite_facing() would pick. A
     * clip that is left with one facing moves towards that facing, to the nearest pixel. */
    fk_vec2 direction;

    /** Makes each facing a clip of its own, such as "walk_down", if `direction` is zero.
     *
     * A `then` keeps the facing, but rules lead only from first facings to first facings. The book
     * may already have a clip with the new name. If that clip shows the same drawings, the facing
     * replaces it. Otherwise the facing's clip gets a number in its name. */
    bool split_facings;

    fk_allocator allocator; /**< Where the copy gets its memory. */
    fk_limits limits;       /**< The limits that the copy must keep within. */
} fk_flatten_options;

/** Returns a copy of a book for tools and engines that have no layers or facings. The copy has no
 * slots, and each of its steps shows one drawing of the dressed character.
 *
 * The character's drawings keep their numbers. If steps dress one drawing in several ways, the
 * first way keeps the number, and the other ways come after all the character's drawings. A drawing
 * grows to hold its layers, while its pivot, boxes and points stay where they were in the world. If
 * it had no pivot it gets one, so fk_place.flip no longer mirrors it within its own rectangle.
 *
 * Each dressed drawing has a page of its own until you pack the copy. The copy keeps the book's
 * parts only if nothing is worn. The call returns NULL if the copy would pass a limit, if a page
 * that it must read has no pixels, or if memory runs out. */
FK_API fk_book *fk_book_flatten(const fk_book *book, const fk_flatten_options *options,
                                fk_error *error);

FK_END_C
#endif
