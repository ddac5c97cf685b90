#include "pack/skyline.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { WALL = INT_MAX, PLACED = INT_MAX };

/* A piece that is waiting, either upright or turned. In the index by height its `length` is its
 * height, and in the index by width it is its width. */
typedef struct entry {
    int length, breadth;
    int id; /* its place in `chosen`, times the number of orientations, plus 1 if turned */
} entry;

/* Finds the longest waiting piece that fits a gap, in logarithmic time. */
typedef struct size_index {
    entry *entries; /* the longest first, and of those the broadest */
    int *places;    /* in `entries`, by id */
    int *narrowest; /* a binary tree over `entries`, of the least breadth below each node */
    int count, leaves;
} size_index;

/* A level stretch of the skyline. It ends where the next one begins. */
typedef struct segment {
    int x, y;
} segment;

struct fk_skyline {
    fk_piece *pieces;
    const int *chosen;
    int count;
    int orientations; /* 2 if pieces may turn, and otherwise 1 */
    size_index by_height, by_width;
    segment *segments; /* from left to right, between two walls */
    int segment_count;
};

typedef struct gap {
    int width, height;
    int left_rise, right_rise; /* to its neighbours */
} gap;

typedef struct choice {
    int id, width, height;
    bool at_right;
} choice;

static int compare_entries(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->length != b->length)
        return b->length - a->length;
    return a->breadth != b->breadth ? b->breadth - a->breadth : a->id - b->id;
}

static bool index_start(size_index *index, fk_arena *arena, entry *entries, int count) {
    *index = (size_index){.entries = entries, .count = count, .leaves = 1};
    while (index->leaves <= count) /* a search that nothing fits starts at a spare leaf */
        index->leaves *= 2;
    index->places = fk_arena_take(arena, (size_t)count, sizeof(int));
    index->narrowest = fk_arena_take(arena, (size_t)index->leaves * 2, sizeof(int));
    if (!index->places || !index->narrowest)
        return false;
    qsort(entries, (size_t)count, sizeof *entries, compare_entries);
    for (int i = 0; i < count; i++)
        index->places[entries[i].id] = i;
    return true;
}

static int narrower_child(const size_index *index, int node) {
    const int *children = &index->narrowest[(size_t)node * 2];
    return FK_MIN(children[0], children[1]);
}

static void index_reset(size_index *index) {
    for (int i = 0; i < index->leaves; i++)
        index->narrowest[index->leaves + i] = i < index->count ? index->entries[i].breadth : PLACED;
    for (int node = index->leaves - 1; node; node--)
        index->narrowest[node] = narrower_child(index, node);
}

static void index_remove(size_index *index, int id) {
    int node = index->leaves + index->places[id];
    index->narrowest[node] = PLACED;
    for (node /= 2; node && index->narrowest[node] != narrower_child(index, node); node /= 2)
        index->narrowest[node] = narrower_child(index, node);
}

static int first_within(const size_index *index, int length) {
    int low = 0, high = index->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (index->entries[middle].length > length)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Returns the first waiting entry that is within both measures, or NULL. */
static const entry *index_find(const size_index *index, int length, int breadth) {
    int node = index->leaves + first_within(index, length);
    while (index->narrowest[node] > breadth) { /* move on to the next subtree to the right */
        while (node % 2)
            node /= 2;
        if (!node++)
            return NULL;
    }
    while (node < index->leaves) {
        node *= 2;
        node += index->narrowest[node] > breadth;
    }
    return &index->entries[node - index->leaves];
}

fk_skyline *fk_skyline_create(fk_arena *arena, fk_piece *pieces, const int *chosen, int count,
                              bool turn) {
    int orientations = turn ? 2 : 1, total = count * orientations;
    fk_skyline *skyline = fk_arena_take(arena, 1, sizeof *skyline);
    entry *tall = fk_arena_take(arena, (size_t)total, sizeof *tall);
    entry *wide = fk_arena_take(arena, (size_t)total, sizeof *wide);
    segment *segments = fk_arena_take(arena, (size_t)count + 3, sizeof *segments);
    if (!skyline || !tall || !wide || !segments)
        return NULL;
    *skyline = (fk_skyline){pieces, chosen, count, orientations, .segments = segments};
    for (int id = 0; id < total; id++) {
        const fk_piece *piece = &pieces[chosen[id / orientations]];
        int width = id % orientations ? piece->height : piece->width;
        int height = id % orientations ? piece->width : piece->height;
        tall[id] = (entry){height, width, id};
        wide[id] = (entry){width, height, id};
    }
    bool ok = index_start(&skyline->by_height, arena, tall, total) &&
              index_start(&skyline->by_width, arena, wide, total);
    return ok ? skyline : NULL;
}

static int lowest_segment(const fk_skyline *skyline) {
    int lowest = 1, y = WALL;
    for (int i = 1; i < skyline->segment_count - 1; i++) {
        if (skyline->segments[i].y < y) {
            lowest = i;
            y = skyline->segments[i].y;
        }
    }
    return lowest;
}

/* Finds the widest piece whose top would be level with a neighbour, or gives a width of 0. */
static choice choose_level(const fk_skyline *skyline, gap open) {
    choice best = {0};
    for (int right = 0; right < 2; right++) {
        int rise = right ? open.right_rise : open.left_rise;
        const entry *found =
            rise <= open.height ? index_find(&skyline->by_height, rise, open.width) : NULL;
        if (found && found->length == rise && found->breadth > best.width)
            best = (choice){found->id, found->breadth, rise, right};
    }
    return best;
}

static int64_t area_of(choice piece) {
    return (int64_t)piece.width * piece.height;
}

/* The best piece is as wide as the gap, and the next best is level with a neighbour, because both
 * leave fewer segments. Otherwise a large piece goes beside the taller neighbour. Small pieces are
 * needed to finish the top, so a very small one is not used up just because it would be level. */
static choice choose(const fk_skyline *skyline, gap open) {
    const entry *widest = index_find(&skyline->by_width, open.width, open.height);
    if (!widest)
        return (choice){0};
    bool at_right = open.right_rise > open.left_rise;
    choice level = choose_level(skyline, open);
    choice wide = {widest->id, widest->length, widest->breadth, at_right};
    if (wide.width == open.width)
        return level.width == open.width ? level : wide;
    const entry *tallest = index_find(&skyline->by_height, open.height, open.width);
    choice tall = {tallest->id, tallest->breadth, tallest->length, at_right};
    if (area_of(level) * 4 >= area_of(tall))
        return level;
    return area_of(wide) > area_of(tall) ? wide : tall;
}

static void remove_segment(fk_skyline *skyline, int at) {
    segment *here = &skyline->segments[at];
    memmove(here, here + 1, (size_t)(--skyline->segment_count - at) * sizeof *here);
}

static void split_segment(fk_skyline *skyline, int at, int x) {
    segment *here = &skyline->segments[at];
    memmove(here + 1, here, (size_t)(skyline->segment_count++ - at) * sizeof *here);
    here[1].x = x;
}

static void raise_segment(fk_skyline *skyline, int at, int rise) {
    int y = skyline->segments[at].y += rise;
    if (skyline->segments[at + 1].y == y)
        remove_segment(skyline, at + 1);
    if (skyline->segments[at - 1].y == y)
        remove_segment(skyline, at);
}

/* Returns the corner that is furthest from the page's top left. */
static fk_extent place_piece(fk_skyline *skyline, int at, gap open, choice chosen) {
    if (chosen.width < open.width) {
        int left_part = chosen.at_right ? open.width - chosen.width : chosen.width;
        split_segment(skyline, at, skyline->segments[at].x + left_part);
        at += chosen.at_right;
    }
    int number = chosen.id / skyline->orientations;
    fk_piece *piece = &skyline->pieces[skyline->chosen[number]];
    piece->x = skyline->segments[at].x;
    piece->y = skyline->segments[at].y;
    piece->turned = chosen.id % skyline->orientations;
    for (int turned = 0; turned < skyline->orientations; turned++) {
        index_remove(&skyline->by_height, number * skyline->orientations + turned);
        index_remove(&skyline->by_width, number * skyline->orientations + turned);
    }
    raise_segment(skyline, at, chosen.height);
    return (fk_extent){piece->x + chosen.width, piece->y + chosen.height};
}

fk_extent fk_skyline_fill(fk_skyline *skyline, fk_extent room) {
    const segment empty[] = {{0, WALL}, {0, 0}, {room.width, WALL}};
    memcpy(skyline->segments, empty, sizeof empty);
    skyline->segment_count = FK_COUNT(empty);
    index_reset(&skyline->by_height);
    index_reset(&skyline->by_width);

    fk_extent used = {0, 0};
    for (int left = skyline->count; left;) {
        int at = lowest_segment(skyline);
        const segment *here = &skyline->segments[at];
        gap open = {here[1].x - here->x, room.height - here->y, here[-1].y - here->y,
                    here[1].y - here->y};
        choice chosen = choose(skyline, open);
        if (chosen.width) {
            fk_extent corner = place_piece(skyline, at, open, chosen);
            used =
                (fk_extent){FK_MAX(used.width, corner.width), FK_MAX(used.height, corner.height)};
            left--;
        } else if (open.width < room.width) { /* nothing fits, so this gap is wasted */
            raise_segment(skyline, at, FK_MIN(open.left_rise, open.right_rise));
        } else {
            return (fk_extent){0, 0};
        }
    }
    return used;
}
