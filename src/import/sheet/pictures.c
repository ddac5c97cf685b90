/* The separate pictures of a sheet with no grid: its blobs, each with the scraps around it. */
#include "import/sheet/survey.h"

#include <stdlib.h>

enum {
    MOST_BLOBS = 4096, /* each is compared with every other */
    MOST_ROUNDS = 16,  /* boxes that keep growing into each other are one tangle */
    LEAST_INK = 40,    /* less is a speck, not a picture */
    SCRAP_RATIO = 12   /* a blob with this many times less ink than its neighbour is part of it */
};

/* The background between two boxes; negative if they overlap. */
static int gap_between(const fk_blob *a, const fk_blob *b) {
    int across = FK_MAX(a->left, b->left) - FK_MIN(a->right, b->right);
    int down = FK_MAX(a->top, b->top) - FK_MIN(a->bottom, b->bottom);
    return FK_MAX(across, down);
}

static bool is_scrap_of(const fk_blob *blob, const fk_blob *picture, int gap) {
    int side = FK_MIN(picture->right - picture->left, picture->bottom - picture->top);
    return blob->ink < LEAST_INK || (blob->ink * SCRAP_RATIO <= picture->ink && gap <= side / 4);
}

/* Gives each blob to the nearest one before it, if they overlap or it is a scrap of that one.
 * Returns how many are left. */
static int gather(fk_blob *blobs, int count, bool scraps_too) {
    int kept = 1;
    for (int i = 1; i < count; i++) {
        int nearest = 0, least = gap_between(&blobs[i], &blobs[0]);
        for (int other = 1; other < kept && least >= 0; other++) {
            int gap = gap_between(&blobs[i], &blobs[other]);
            if (gap < least) {
                least = gap;
                nearest = other;
            }
        }
        if (least < 0 || (scraps_too && is_scrap_of(&blobs[i], &blobs[nearest], least)))
            fk_blob_absorb(&blobs[nearest], &blobs[i]);
        else
            blobs[kept++] = blobs[i];
    }
    return kept;
}

/* A body with a loose hat or shadow is still one picture. */
static bool one_dominates(const fk_blob *blobs, int count, int64_t ink) {
    for (int i = 0; i < count; i++)
        if (blobs[i].ink * 3 > ink * 2)
            return true;
    return false;
}

static int by_top(const void *first, const void *second) {
    const fk_area *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static int by_left(const void *first, const void *second) {
    const fk_area *a = first, *b = second;
    return a->x != b->x ? a->x - b->x : a->y - b->y;
}

/* A row is the highest picture left, and all that start above the foot of every one in it. */
static void put_in_reading_order(fk_area *pictures, int count) {
    qsort(pictures, (size_t)count, sizeof *pictures, by_top);
    for (int first = 0, end = 0; first < count; first = end) {
        int foot = pictures[first].y + pictures[first].height;
        for (; end < count && pictures[end].y < foot; end++)
            foot = FK_MIN(foot, pictures[end].y + pictures[end].height);
        qsort(pictures + first, (size_t)(end - first), sizeof *pictures, by_left);
    }
}

bool fk_survey_pictures(fk_arena *arena, const fk_survey *survey, fk_area **pictures, int *count) {
    *count = 0;
    if (survey->blob_count < 2 || survey->blob_count > MOST_BLOBS)
        return true;
    fk_blob *blobs = fk_arena_copy(arena, survey->blobs, (size_t)survey->blob_count, sizeof *blobs);
    if (!blobs)
        return false;
    int left = gather(blobs, survey->blob_count, true);
    /* Boxes that have grown may now overlap. */
    for (int before = 0, round = 0; left != before; round++) {
        if (round == MOST_ROUNDS)
            return true;
        before = left;
        left = gather(blobs, left, false);
    }
    if (one_dominates(blobs, left, survey->ink))
        return true;
    *pictures = fk_arena_take(arena, (size_t)left, sizeof **pictures);
    if (!*pictures)
        return false;
    for (const fk_blob *blob = blobs; blob < blobs + left; blob++)
        (*pictures)[(*count)++] =
            (fk_area){blob->left, blob->top, blob->right - blob->left, blob->bottom - blob->top};
    put_in_reading_order(*pictures, *count);
    return true;
}
