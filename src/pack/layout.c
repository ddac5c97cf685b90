#include "pack/layout.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTHS_TRIED = 20 };

/* A group's pieces will share a page. They are linked in a ring through `solver.next`. */
typedef struct group {
    int first;
    int64_t area;
} group;

typedef struct solver {
    fk_layout *layout;
    fk_arena *arena;
    bool out_of_memory;
    int *leader, *next; /* by piece: its group's `first`, and the next in that group */
    group *groups;      /* by `first`, until form_groups sorts them */
    int *chosen;        /* the pieces being tried together */
    int chosen_count;
} solver;

static int full_side(const fk_layout *layout) {
    return layout->max_size + layout->padding;
}

static int64_t full_area(const fk_layout *layout) {
    return (int64_t)full_side(layout) * full_side(layout);
}

static void choose_group(solver *s, int first) {
    int piece = first;
    do {
        s->chosen[s->chosen_count++] = piece;
        piece = s->next[piece];
    } while (piece != first);
}

static fk_skyline *create_skyline(solver *s, fk_arena *scratch) {
    *scratch = fk_arena_start(&s->arena->allocator, s->arena->error);
    fk_skyline *skyline =
        fk_skyline_create(scratch, s->layout->pieces, s->chosen, s->chosen_count, s->layout->turn);
    s->out_of_memory |= !skyline;
    return s->out_of_memory ? NULL : skyline;
}

/* The answer depends only on the pieces' sizes, so what fits once fits again in any order. */
static bool chosen_fit(solver *s) {
    fk_extent room = {full_side(s->layout), full_side(s->layout)};
    fk_arena scratch;
    fk_skyline *skyline = create_skyline(s, &scratch);
    bool fit = skyline && fk_skyline_fill(skyline, room).width;
    fk_arena_free(&scratch);
    return fit;
}

static int page_side(const fk_layout *layout, int used) {
    int side = layout->power_of_two ? 1 : used - layout->padding;
    while (side < used - layout->padding)
        side *= 2;
    return side;
}

/* The smaller page is better, and of two that are equal, the squarer. */
static int64_t page_cost(const fk_layout *layout, fk_extent used) {
    int width = page_side(layout, used.width), height = page_side(layout, used.height);
    return used.width ? ((int64_t)width * height << 16) + FK_MAX(width, height) : INT64_MAX;
}

/* Tries widths from 0.75 to 1.5 times the side of a square with the pieces' area. */
static fk_extent fill_tightly(const solver *s, fk_skyline *skyline) {
    const fk_layout *layout = s->layout;
    int64_t area = 0;
    int widest = 0, full = full_side(layout);
    for (int i = 0; i < s->chosen_count; i++) {
        const fk_piece *piece = &layout->pieces[s->chosen[i]];
        area += (int64_t)piece->width * piece->height;
        widest = FK_MAX(widest, layout->turn ? FK_MIN(piece->width, piece->height) : piece->width);
    }
    int square = (int)sqrt((double)area), least = FK_MAX(square * 3 / 4, widest);
    fk_extent room = {0, full}, best = {full, full};
    int64_t lowest = INT64_MAX;
    for (int i = 0; i < WIDTHS_TRIED; i++) {
        int width = least + (square * 3 / 4 + 1) * i / (WIDTHS_TRIED - 1);
        width = FK_MIN(page_side(layout, width) + layout->padding, full);
        if (width == room.width || (int64_t)width * full < area)
            continue;
        room.width = width;
        int64_t cost = page_cost(layout, fk_skyline_fill(skyline, room));
        if (cost < lowest) {
            lowest = cost;
            best = room;
        }
    }
    return fk_skyline_fill(skyline, best);
}

/* Makes a page of the chosen pieces. Fails if they do not fit, or if memory runs out. */
static bool add_page(solver *s) {
    fk_layout *layout = s->layout;
    fk_arena scratch;
    fk_skyline *skyline = create_skyline(s, &scratch);
    fk_extent used = skyline ? fill_tightly(s, skyline) : (fk_extent){0, 0};
    fk_arena_free(&scratch);
    if (!used.width)
        return false;
    for (int i = 0; i < s->chosen_count; i++)
        layout->pieces[s->chosen[i]].page = layout->pages.count;
    fk_extent size = {page_side(layout, used.width), page_side(layout, used.height)};
    s->out_of_memory |= !FK_PUSH(s->arena, &layout->pages, size);
    return !s->out_of_memory;
}

/* Joins the groups that hold a set's pieces, if together they fit a page. `seen` holds, for each
 * group, the last set that met it. */
static void join_set(solver *s, int number, int *seen) {
    fk_piece_set set = s->layout->sets[number];
    int64_t area = 0;
    int groups = 0;
    for (int i = 0; i < set.count; i++) {
        int first = s->leader[set.pieces[i]];
        if (seen[first] != number + 1) {
            seen[first] = number + 1;
            s->chosen[groups++] = first;
            area += s->groups[first].area;
        }
    }
    if (groups < 2 || area > full_area(s->layout))
        return;
    s->chosen_count = groups;
    for (int i = 0; i < groups; i++)
        for (int piece = s->next[s->chosen[i]]; piece != s->chosen[i]; piece = s->next[piece])
            s->chosen[s->chosen_count++] = piece;
    if (!chosen_fit(s))
        return;
    s->groups[s->chosen[0]].area = area;
    for (int i = 0; i < s->chosen_count; i++) {
        s->leader[s->chosen[i]] = s->chosen[0];
        s->next[s->chosen[i]] = s->chosen[(i + 1) % s->chosen_count];
    }
}

static int compare_groups(const void *left, const void *right) {
    const group *a = left, *b = right;
    return a->area != b->area ? (a->area < b->area ? 1 : -1) : a->first - b->first;
}

/* Returns the number of groups, which are left in order with the largest first. */
static int form_groups(solver *s) {
    const fk_layout *layout = s->layout;
    int *seen = fk_arena_take(s->arena, (size_t)layout->piece_count, sizeof *seen), count = 0;
    s->out_of_memory |= !seen;
    for (int i = 0; !s->out_of_memory && i < layout->set_count; i++)
        join_set(s, i, seen);
    for (int i = 0; i < layout->piece_count; i++)
        if (s->leader[i] == i)
            s->groups[count++] = s->groups[i];
    qsort(s->groups, (size_t)count, sizeof *s->groups, compare_groups);
    return count;
}

/* Adds as many groups to the chosen pieces as still fit, going from `from` by `stride`, and says
 * how many that was. `*spare` is the area that the page has left. */
static int take_groups(solver *s, const group *from, ptrdiff_t stride, int count, int64_t *spare) {
    int fitting = 0, most = 0, kept = s->chosen_count;
    for (int64_t area = 0; most < count && (area += from[most * stride].area) <= *spare;)
        most++;
    while (fitting < most) {
        int tried = most - (most - fitting) / 2;
        for (int i = 0; i < tried; i++)
            choose_group(s, from[i * stride].first);
        if (chosen_fit(s))
            fitting = tried;
        else
            most = tried - 1;
        s->chosen_count = kept;
    }
    for (int i = 0; i < fitting; i++) {
        choose_group(s, from[i * stride].first);
        *spare -= from[i * stride].area;
    }
    return fitting;
}

/* Each page takes the largest groups that are left, and fills its gaps with the smallest. */
static bool add_pages(solver *s) {
    for (int first = 0, end = form_groups(s); first < end;) {
        int64_t spare = full_area(s->layout);
        s->chosen_count = 0;
        first += take_groups(s, &s->groups[first], 1, end - first, &spare);
        end -= take_groups(s, &s->groups[end - 1], -1, end - first, &spare);
        if (!add_page(s))
            return false;
    }
    return true;
}

bool fk_layout_solve(fk_layout *layout, fk_arena *arena) {
    size_t count = (size_t)layout->piece_count;
    solver s = {.layout = layout,
                .arena = arena,
                .leader = fk_arena_take(arena, count, sizeof(int)),
                .next = fk_arena_take(arena, count, sizeof(int)),
                .groups = fk_arena_take(arena, count, sizeof(group)),
                .chosen = fk_arena_take(arena, count, sizeof(int)),
                .chosen_count = layout->piece_count};
    if (!s.leader || !s.next || !s.groups || !s.chosen)
        return false;
    int64_t area = 0;
    for (int i = 0; i < layout->piece_count; i++) {
        s.leader[i] = s.next[i] = s.chosen[i] = i;
        s.groups[i] = (group){i, (int64_t)layout->pieces[i].width * layout->pieces[i].height};
        area += s.groups[i].area;
    }
    return !count || (area <= full_area(layout) && add_page(&s)) ||
           (!s.out_of_memory && add_pages(&s));
}
