/* Every compiler, processor and vector path must give these hashes. Their parts are printed, to
 * show where two platforms differ. */
#include "draw/painter.h"
#include "everywhere/workout.h"
#include "support/wardrobe.h"

#include <inttypes.h>
#include <stdio.h>

/* A change to this is a change to what players' saved games and replays do, or to their pixels. */
#define PINNED UINT64_C(0x590b6c4ff77fe2e4)

/* This one is of facings, layers and flashes. */
#define PINNED_OUTFITS UINT64_C(0x077af248bc67c5f7)

/* This one is of smooth sampling. */
#define PINNED_SMOOTH UINT64_C(0x0f5c25eadbf6db32)

static uint64_t shown(const char *name, uint64_t hash) {
    printf("%-9s %016" PRIx64 "\n", name, hash);
    return hash;
}

static bool every_path_gives(uint64_t pixels, uint64_t (*draw)(const fk_book *, const fk_painter *),
                             const fk_book *book) {
    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    if (!painter)
        return false;
    const struct {
        const char *name;
        fk_kernels kernels;
    } paths[] = {{"plain", fk_plain_kernels()},
                 {"sse2", fk_sse2_kernels()},
                 {"avx2", fk_avx2_kernels()},
                 {"neon", fk_neon_kernels()}};
    bool same = true;
    for (int i = 0; i < FK_COUNT(paths); i++) {
        painter->kernels = paths[i].kernels;
        if (painter->kernels.blit && shown(paths[i].name, draw(book, painter)) != pixels)
            same = false;
    }
    fk_painter_free(painter);
    return same;
}

static bool outfits_are_as_pinned(void) {
    fk_book *book = wardrobe_book(true);
    bool same = book && shown("outfits", hash_outfits(book, NULL)) == PINNED_OUTFITS &&
                every_path_gives(PINNED_OUTFITS, hash_outfits, book);
    fk_book_free(book);
    return same;
}

static bool smooth_is_as_pinned(const fk_book *book) {
    return shown("smooth", hash_smooth_pixels(book, NULL)) == PINNED_SMOOTH &&
           every_path_gives(PINNED_SMOOTH, hash_smooth_pixels, book);
}

int main(void) {
    fk_error error;
    fk_book *book = workout_book(&error);
    if (!book) {
        puts(error.message);
        return 1;
    }
    uint64_t hash = shown("traces", hash_traces(book));
    hash_number(&hash, (int64_t)shown("geometry", hash_geometry(book)));
    uint64_t pixels = shown("canvas", hash_pixels(book, NULL));
    hash_number(&hash, (int64_t)pixels);
    bool paths_agree = every_path_gives(pixels, hash_pixels, book);
    bool same = shown("all", hash) == PINNED && paths_agree && outfits_are_as_pinned() &&
                smooth_is_as_pinned(book);
    puts(same ? "as pinned" : "NOT as pinned");
    fk_book_free(book);
    return !same;
}
