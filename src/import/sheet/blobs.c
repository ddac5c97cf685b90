/* The connected patches of ink, found in one pass by joining each run to those that it touches in
 * the row above, corners included. */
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

void fk_blob_absorb(fk_blob *blob, const fk_blob *other) {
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
            fk_blob_absorb(&patches[whole].blob, &patches[other].blob);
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
            fk_blob_absorb(&patches->items[label].blob, &run);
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
