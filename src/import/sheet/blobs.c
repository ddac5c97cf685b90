/* Blobs, which are connected patches of ink, and the pictures that they make. They are found in one
 * pass, by joining each run to those that it touches in the row above, corners included. */
#include "import/sheet/survey.h"

#include <stdlib.h>

/* An image with more patches is noise or dither. Giving up keeps the memory small. */
enum { MOST_PATCHES = 1 << 18 };

typedef struct patch {
    fk_blob blob;
    int parent; /* itself, until it is joined to another */
} patch;

typedef FK_LIST(patch) patch_list;

static int root_of(patch *patches, int at) {
    while (patches[at].parent != at)
        at = patches[at].parent = patches[patches[at].parent].parent;
    return at;
}

static void merge_blob(fk_blob *blob, const fk_blob *other) {
    *blob = (fk_blob){FK_MIN(blob->left, other->left), FK_MIN(blob->top, other->top),
                      FK_MAX(blob->right, other->right), FK_MAX(blob->bottom, other->bottom),
                      blob->ink + other->ink};
}

/* Joins the patches that a run touches, and returns the whole, or FK_NONE if there are none. */
static int join_above(patch *patches, const int *above, int from, int to) {
    int whole = FK_NONE;
    for (int x = from; x < to; x++) {
        if (above[x] == FK_NONE || above[x] == whole)
            continue;
        int other = root_of(patches, above[x]);
        if (whole == FK_NONE) {
            whole = other;
        } else if (other != whole) {
            merge_blob(&patches[whole].blob, &patches[other].blob);
            patches[other].parent = whole;
        }
    }
    return whole;
}

static bool label_row(fk_arena *arena, const fk_survey *survey, int y, const int *above,
                      int *labels, patch_list *patches) {
    int width = survey->across.length;
    for (int x = 0; x < width;) {
        int end = x;
        while (end < width && fk_survey_colour(survey, end, y))
            end++;
        if (end == x) {
            labels[x++] = FK_NONE;
            continue;
        }
        fk_blob run = {x, y, end, y + 1, end - x};
        int label = y && patches->count ? join_above(patches->items, above, FK_MAX(x - 1, 0),
                                                     FK_MIN(end + 1, width))
                                        : FK_NONE;
        if (label != FK_NONE) {
            merge_blob(&patches->items[label].blob, &run);
        } else {
            label = patches->count;
            if (!FK_PUSH(arena, patches, (patch){run, label}))
                return false;
        }
        while (x < end)
            labels[x++] = label;
    }
    return true;
}

/* Ties are broken by place, so that every qsort gives one order. */
static int largest_first(const void *first, const void *second) {
    const fk_blob *a = first, *b = second;
    if (a->ink != b->ink)
        return a->ink > b->ink ? -1 : 1;
    if (a->top != b->top)
        return a->top - b->top;
    if (a->left != b->left)
        return a->left - b->left;
    return a->bottom != b->bottom ? a->bottom - b->bottom : a->right - b->right;
}

bool fk_survey_find_blobs(fk_arena *arena, fk_survey *survey) {
    size_t width = (size_t)survey->across.length;
    int *rows[2] = {fk_arena_take(arena, width, sizeof(int)),
                    fk_arena_take(arena, width, sizeof(int))};
    if (!rows[0] || !rows[1])
        return false;
    patch_list patches = {0};
    for (int y = 0; y < survey->down.length; y++) {
        if (!label_row(arena, survey, y, rows[1 - y % 2], rows[y % 2], &patches))
            return false;
        if (patches.count > MOST_PATCHES)
            return true;
    }
    survey->blobs = fk_arena_take(arena, (size_t)patches.count + 1, sizeof *survey->blobs);
    if (!survey->blobs)
        return false;
    for (int i = 0; i < patches.count; i++)
        if (patches.items[i].parent == i)
            survey->blobs[survey->blob_count++] = patches.items[i].blob;
    qsort(survey->blobs, (size_t)survey->blob_count, sizeof *survey->blobs, largest_first);
    return true;
}

/* In a sheet with no grid, a picture is a blob with the scraps around it. */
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
static int merge_scraps(fk_blob *blobs, int count, bool scraps_too) {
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
            merge_blob(&blobs[nearest], &blobs[i]);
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
    int left = merge_scraps(blobs, survey->blob_count, true);
    /* Boxes that have grown may now overlap. */
    for (int before = 0, round = 0; left != before; round++) {
        if (round == MOST_ROUNDS)
            return true;
        before = left;
        left = merge_scraps(blobs, left, false);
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
