#include "pack/skyline.h"

#include <limits.h>
#include <string.h>

enum { WALL = INT_MAX };

/* A level stretch of the skyline. It ends where the next begins. */
typedef struct fk_ledge {
    int x, y;
} fk_ledge;

typedef struct gap {
    int width, height;
    int left_rise, right_rise; /* to its neighbours */
} gap;

typedef struct choice {
    int id, width, height;
    bool at_right;
} choice;

bool fk_skyline_start(fk_skyline *skyline, fk_arena *arena, fk_piece *pieces, const int *chosen,
                      int count, bool turn) {
    int ways = turn ? 2 : 1, total = count * ways;
    *skyline = (fk_skyline){.pieces = pieces, .chosen = chosen, .count = count, .ways = ways};
    fk_rack_entry *tall = fk_arena_take(arena, (size_t)total, sizeof *tall);
    fk_rack_entry *wide = fk_arena_take(arena, (size_t)total, sizeof *wide);
    skyline->ledges = fk_arena_take(arena, (size_t)count + 3, sizeof(fk_ledge));
    if (!tall || !wide || !skyline->ledges)
        return false;
    for (int id = 0; id < total; id++) {
        const fk_piece *piece = &pieces[chosen[id / ways]];
        int width = id % ways ? piece->height : piece->width;
        int height = id % ways ? piece->width : piece->height;
        tall[id] = (fk_rack_entry){height, width, id};
        wide[id] = (fk_rack_entry){width, height, id};
    }
    return fk_rack_start(&skyline->by_height, arena, tall, total) &&
           fk_rack_start(&skyline->by_width, arena, wide, total);
}

static int lowest_ledge(const fk_skyline *skyline) {
    int lowest = 1, y = WALL;
    for (int i = 1; i < skyline->ledge_count - 1; i++) {
        if (skyline->ledges[i].y < y) {
            lowest = i;
            y = skyline->ledges[i].y;
        }
    }
    return lowest;
}

/* The widest piece that comes level with a neighbour. Its width is 0 if there is none. */
static choice choose_level(const fk_skyline *skyline, gap open) {
    choice best = {0};
    for (int right = 0; right < 2; right++) {
        int rise = right ? open.right_rise : open.left_rise;
        const fk_rack_entry *found =
            rise <= open.height ? fk_rack_find(&skyline->by_height, rise, open.width) : NULL;
        if (found && found->length == rise && found->breadth > best.width)
            best = (choice){found->id, found->breadth, rise, right};
    }
    return best;
}

static int64_t area_of(choice piece) {
    return (int64_t)piece.width * piece.height;
}

/* Best is a piece as wide as the gap, then one level with a neighbour: each leaves fewer ledges.
 * Otherwise a large one goes, beside the taller neighbour. Small pieces are needed to finish the
 * top, so a very small one is not spent on coming level. */
static choice choose(const fk_skyline *skyline, gap open) {
    const fk_rack_entry *widest = fk_rack_find(&skyline->by_width, open.width, open.height);
    if (!widest)
        return (choice){0};
    bool at_right = open.right_rise > open.left_rise;
    choice level = choose_level(skyline, open);
    choice wide = {widest->id, widest->length, widest->breadth, at_right};
    if (wide.width == open.width)
        return level.width == open.width ? level : wide;
    const fk_rack_entry *tallest = fk_rack_find(&skyline->by_height, open.height, open.width);
    choice tall = {tallest->id, tallest->breadth, tallest->length, at_right};
    if (area_of(level) * 4 >= area_of(tall))
        return level;
    return area_of(wide) > area_of(tall) ? wide : tall;
}

static void remove_ledge(fk_skyline *skyline, int at) {
    fk_ledge *ledge = &skyline->ledges[at];
    memmove(ledge, ledge + 1, (size_t)(--skyline->ledge_count - at) * sizeof *ledge);
}

static void split_ledge(fk_skyline *skyline, int at, int x) {
    fk_ledge *ledge = &skyline->ledges[at];
    memmove(ledge + 1, ledge, (size_t)(skyline->ledge_count++ - at) * sizeof *ledge);
    ledge[1].x = x;
}

static void raise_ledge(fk_skyline *skyline, int at, int rise) {
    int y = skyline->ledges[at].y += rise;
    if (skyline->ledges[at + 1].y == y)
        remove_ledge(skyline, at + 1);
    if (skyline->ledges[at - 1].y == y)
        remove_ledge(skyline, at);
}

/* Returns the corner that is furthest from the page's top left. */
static fk_extent put(fk_skyline *skyline, int at, gap open, choice chosen) {
    if (chosen.width < open.width) {
        int left_part = chosen.at_right ? open.width - chosen.width : chosen.width;
        split_ledge(skyline, at, skyline->ledges[at].x + left_part);
        at += chosen.at_right;
    }
    int index = chosen.id / skyline->ways;
    fk_piece *piece = &skyline->pieces[skyline->chosen[index]];
    piece->x = skyline->ledges[at].x;
    piece->y = skyline->ledges[at].y;
    piece->turned = chosen.id % skyline->ways;
    for (int way = 0; way < skyline->ways; way++) {
        fk_rack_remove(&skyline->by_height, index * skyline->ways + way);
        fk_rack_remove(&skyline->by_width, index * skyline->ways + way);
    }
    raise_ledge(skyline, at, chosen.height);
    return (fk_extent){piece->x + chosen.width, piece->y + chosen.height};
}

fk_extent fk_skyline_fill(fk_skyline *skyline, fk_extent room) {
    const fk_ledge empty[] = {{0, WALL}, {0, 0}, {room.width, WALL}};
    memcpy(skyline->ledges, empty, sizeof empty);
    skyline->ledge_count = FK_COUNT(empty);
    fk_rack_fill(&skyline->by_height);
    fk_rack_fill(&skyline->by_width);

    fk_extent used = {0, 0};
    for (int left = skyline->count; left;) {
        int at = lowest_ledge(skyline);
        const fk_ledge *ledge = &skyline->ledges[at];
        gap open = {ledge[1].x - ledge->x, room.height - ledge->y, ledge[-1].y - ledge->y,
                    ledge[1].y - ledge->y};
        choice chosen = choose(skyline, open);
        if (chosen.width) {
            fk_extent corner = put(skyline, at, open, chosen);
            used =
                (fk_extent){FK_MAX(used.width, corner.width), FK_MAX(used.height, corner.height)};
            left--;
        } else if (open.width < room.width) { /* the gap is lost */
            raise_ledge(skyline, at, FK_MIN(open.left_rise, open.right_rise));
        } else {
            return (fk_extent){0, 0};
        }
    }
    return used;
}
