/* Searches for few sprites that cover a pose. Finding the very fewest is NP-hard, so both searches
 * here do a bounded amount of work, and the caller keeps the best of what they find. */
#include "export/retro/sprites.h"

#include <string.h>

/* The beam is how many unfinished layouts the free search keeps. A row is no longer than the widest
 * screen, and has a spare word so that a sprite's bits can always be read from two. */
enum { BEAM = 16, MOST_ROW_WORDS = 320 / 32 + 2 };

typedef struct layer {
    int palette;
    int step_x, step_y; /* A sprite's place is a multiple of these. */
    uint32_t *shown;    /* a bit for each pixel that the palette can show */
} layer;

/* This is a layout that is not finished. */
typedef struct attempt {
    /* This has a bit for each pixel that no sprite shows yet, and then a longest row of padding. */
    uint32_t *bare;
    int work; /* an estimate of what is left to do, which is 0 when nothing is */
    fk_layout layout;
} attempt;

/* A move adds a sprite, in the board's coordinates, to an attempt. */
typedef struct move {
    const attempt *from;
    const layer *layer;
    int x, y, work;
} move;

struct fk_board {
    fk_area region;
    bool sideways, backwards;
    int width, height, sprite_width, sprite_height;
    int row_words, words;
    uint32_t *solid;
    layer layers[FK_MOST_SPRITE_PALETTES];
    int layer_count, strip_step;
    attempt beams[2][BEAM];
};

/* Gives the corner, on the picture, of an area of the board that is `height` rows high. */
static fk_retro_pixel on_picture(const fk_board *board, int x, int y, int height) {
    y = board->backwards ? board->height - height - y : y;
    return (fk_retro_pixel){board->region.x + (board->sideways ? y : x),
                            board->region.y + (board->sideways ? x : y)};
}

static uint32_t *bits_of(fk_arena *arena, const fk_board *board, const fk_pose *pose,
                         fk_colour_set colours) {
    uint32_t *bits = fk_arena_take(arena, (size_t)board->words, sizeof *bits);
    for (int y = 0; bits && y < board->height; y++) {
        for (int x = 0; x < board->width; x++) {
            fk_retro_pixel at = on_picture(board, x, y, 1);
            uint32_t bit = colours >> fk_pose_at(pose, at.x, at.y) & 1;
            bits[y * board->row_words + x / 32] |= bit << x % 32;
        }
    }
    return bits;
}

/* Whether an earlier palette does just the same for these colours. */
static bool repeats(const fk_sprite_rules *rules, int palette, fk_colour_set colours) {
    const fk_sprite_palette *own = &rules->palettes[palette];
    for (const fk_sprite_palette *other = rules->palettes; other < own; other++)
        if (other->paired == own->paired &&
            !((fk_palette_colours(other) ^ fk_palette_colours(own)) & colours))
            return true;
    return false;
}

static bool add_layers(fk_arena *arena, fk_board *board, const fk_pose *pose,
                       const fk_sprite_rules *rules) {
    fk_colour_set present = fk_pose_colours(pose, pose->bounds);
    for (int i = 0; i < rules->palette_count; i++) {
        fk_colour_set colours = fk_palette_colours(&rules->palettes[i]) & present;
        if (!colours || repeats(rules, i, present))
            continue;
        int step = rules->palettes[i].paired ? 2 : 1;
        layer added = {i, board->sideways ? 1 : step, board->sideways ? step : 1,
                       bits_of(arena, board, pose, colours)};
        if (!added.shown)
            return false;
        board->layers[board->layer_count++] = added;
        board->strip_step = FK_MAX(board->strip_step, added.step_y);
    }
    board->solid = bits_of(arena, board, pose, present);
    return board->solid != NULL;
}

fk_board *fk_board_make(fk_arena *arena, const fk_pose *pose, const fk_sprite_rules *rules,
                        fk_sweep sweep) {
    fk_board *board = fk_arena_take(arena, 1, sizeof *board);
    if (!board)
        return NULL;
    board->region = fk_pose_grid(pose, rules, true).region;
    board->sideways = sweep == FK_SWEEP_RIGHT || sweep == FK_SWEEP_LEFT;
    board->backwards = sweep == FK_SWEEP_UP || sweep == FK_SWEEP_LEFT;
    board->width = board->sideways ? board->region.height : board->region.width;
    board->height = board->sideways ? board->region.width : board->region.height;
    board->sprite_width = board->sideways ? rules->height : rules->width;
    board->sprite_height = board->sideways ? rules->width : rules->height;
    board->row_words = board->width / 32 + 2;
    board->words = board->row_words * board->height;
    for (int i = 0; i < 2 * BEAM; i++) {
        attempt *next = &board->beams[i / BEAM][i % BEAM];
        next->bare =
            fk_arena_take(arena, (size_t)board->words + MOST_ROW_WORDS, sizeof *next->bare);
        if (!next->bare)
            return NULL;
    }
    return add_layers(arena, board, pose, rules) ? board : NULL;
}

static size_t row_start(const fk_board *board, int y) {
    return (size_t)y * (size_t)board->row_words;
}

/* Gives the bits of a row that lie under a sprite at x. */
static uint32_t under_sprite(const fk_board *board, const uint32_t *row, int x) {
    uint64_t both = row[x / 32] | (uint64_t)row[x / 32 + 1] << 32;
    return (uint32_t)(both >> x % 32) & ((1U << board->sprite_width) - 1);
}

/* Gives the bare pixels of row y that a sprite at x would show. */
static uint32_t gained(const fk_board *board, const uint32_t *row, const layer *with, int x,
                       int y) {
    return under_sprite(board, row, x) & under_sprite(board, with->shown + row_start(board, y), x);
}

static void erase(uint32_t *row, int x, uint32_t bits) {
    uint64_t both = (uint64_t)bits << x % 32;
    row[x / 32] &= ~(uint32_t)both;
    row[x / 32 + 1] &= ~(uint32_t)(both >> 32);
}

/* Gives the board's width if the row is empty. */
static int first_in_row(const fk_board *board, const uint32_t *row) {
    for (int i = 0; i < board->row_words; i++)
        if (row[i])
            return i * 32 + fk_lowest_bit(row[i]);
    return board->width;
}

/* Gives the leftmost bare pixel in some rows. Its x is the board's width if there is none. */
static fk_retro_pixel leftmost(const fk_board *board, const uint32_t *bare, int top, int end) {
    fk_retro_pixel first = {board->width, top};
    for (int y = FK_MAX(top, 0); y < FK_MIN(end, board->height); y++) {
        int x = first_in_row(board, bare + row_start(board, y));
        first = x < first.x ? (fk_retro_pixel){x, y} : first;
    }
    return first;
}

/* Gives the board's height if no row has a bare pixel. */
static int first_row(const fk_board *board, const uint32_t *bare) {
    int word = 0;
    while (word < board->words && !bare[word])
        word++;
    return word / board->row_words;
}

static bool can_show(const fk_board *board, const layer *with, fk_retro_pixel at) {
    return under_sprite(board, with->shown + row_start(board, at.y), at.x) & 1;
}

static int end_row(const fk_board *board, move next) {
    return FK_MIN(next.y + board->sprite_height, board->height);
}

/* Gives how many bare pixels a move shows, and sets a bit for each column that they are in. */
static int count_gain(const fk_board *board, move next, uint32_t *columns) {
    int gain = 0;
    *columns = 0;
    for (int y = FK_MAX(next.y, 0); y < end_row(board, next); y++) {
        uint32_t bits = gained(board, next.from->bare + row_start(board, y), next.layer, next.x, y);
        gain += fk_count_bits(bits);
        *columns |= bits;
    }
    return gain;
}

static void make_move(const fk_board *board, move next, attempt *to) {
    if (to != next.from) {
        memcpy(to->bare, next.from->bare, (size_t)board->words * sizeof *to->bare);
        to->layout = next.from->layout;
    }
    for (int y = FK_MAX(next.y, 0); y < end_row(board, next); y++) {
        uint32_t *row = to->bare + row_start(board, y);
        erase(row, next.x, gained(board, row, next.layer, next.x, y));
    }
    fk_layout_add(&to->layout, (fk_spot){next.x, next.y, next.layer->palette});
    to->work = next.work;
}

static attempt *start_attempt(fk_board *board) {
    attempt *first = &board->beams[0][0];
    memcpy(first->bare, board->solid, (size_t)board->words * sizeof *first->bare);
    first->layout.count = 0;
    return first;
}

static fk_layout finish_attempt(const fk_board *board, const attempt *done) {
    fk_layout layout = {.region = board->region};
    for (int i = 0; i < FK_MIN(done->layout.count, FK_COUNT(layout.spots)); i++) {
        fk_spot spot = done->layout.spots[i];
        fk_retro_pixel at = on_picture(board, spot.x, spot.y, board->sprite_height);
        layout.spots[i] = (fk_spot){at.x, at.y, spot.palette};
    }
    layout.count = done->layout.count;
    return layout;
}

/* With one palette, starting each sprite at the leftmost bare pixel takes the fewest. */
static void fill_strip(const fk_board *board, attempt *state, int top) {
    for (fk_retro_pixel at;
         (at = leftmost(board, state->bare, top, top + board->sprite_height)).x < board->width;) {
        move best = {state, board->layers, at.x, top, 0};
        int most = 0;
        for (const layer *with = board->layers; with < board->layers + board->layer_count; with++) {
            move next = {state, with, at.x - at.x % with->step_x, top, 0};
            uint32_t columns;
            int gain = can_show(board, with, at) ? count_gain(board, next, &columns) : 0;
            best = gain > most ? next : best;
            most = FK_MAX(gain, most);
        }
        make_move(board, best, state);
    }
}

bool fk_board_strips(fk_board *board, int offset, fk_layout *layout) {
    if (offset >= board->sprite_height || offset % board->strip_step)
        return false;
    attempt *state = start_attempt(board);
    fill_strip(board, state, -offset);
    for (int y; (y = first_row(board, state->bare)) < board->height;)
        fill_strip(board, state, y - y % board->strip_step);
    *layout = finish_attempt(board, state);
    return true;
}

/* A row's work is mostly the sprites that it would need by itself, so that a stray pixel counts for
 * almost as much as a sprite's width of them. The bits in `without`, from x, are left out. */
static int row_work(const fk_board *board, const uint32_t *bare, int y, int x, uint32_t without) {
    uint32_t row[MOST_ROW_WORDS];
    memcpy(row, bare + row_start(board, y), sizeof row);
    erase(row, x, without);
    int work = 0;
    while ((x = first_in_row(board, row)) < board->width) {
        uint32_t best = 0;
        int most = 0;
        for (int i = 0; i < board->layer_count; i++) {
            uint32_t bits = gained(board, row, &board->layers[i], x, y);
            int count = bits & 1 ? fk_count_bits(bits) : 0;
            best = count > most ? bits : best;
            most = FK_MAX(count, most);
        }
        erase(row, x, best);
        work += 2 * board->sprite_width + most;
    }
    return work;
}

/* Gives the work that is left in the rows that a move touches. */
static int work_in_rows(const fk_board *board, move next, bool made) {
    const uint32_t *bare = next.from->bare;
    int work = 0;
    for (int y = next.y; y < end_row(board, next); y++)
        work +=
            row_work(board, bare, y, next.x,
                     made ? gained(board, bare + row_start(board, y), next.layer, next.x, y) : 0);
    return work;
}

/* These are the best moves so far, with the one that leaves the least work first. */
typedef struct shortlist {
    move moves[BEAM];
    int count;
} shortlist;

static void offer(shortlist *list, move next) {
    if (list->count == BEAM && next.work >= list->moves[BEAM - 1].work)
        return;
    int at = list->count < BEAM ? list->count++ : BEAM - 1;
    for (; at && list->moves[at - 1].work > next.work; at--)
        list->moves[at] = list->moves[at - 1];
    list->moves[at] = next;
}

/* Some sprite must show the first bare pixel, and nothing is gained by starting it above that
 * pixel's row, or in a column where it shows nothing new. */
static void offer_moves(const fk_board *board, const attempt *from, int on_a_row, shortlist *list) {
    int top = first_row(board, from->bare), crowd = 0;
    fk_retro_pixel at = leftmost(board, from->bare, top, top + 1);
    for (int i = 0; i < from->layout.count; i++)
        crowd += from->layout.spots[i].y + board->sprite_height > top;
    for (int i = 0; crowd < on_a_row && i < board->layer_count; i++) {
        const layer *with = &board->layers[i];
        if (!can_show(board, with, at))
            continue;
        int first = FK_MAX(at.x - board->sprite_width + 1, 0);
        move next = {from, with, first, top - top % with->step_y, 0};
        uint32_t columns;
        count_gain(board, next, &columns);
        int elsewhere = from->work - work_in_rows(board, next, false);
        for (next.x = at.x - at.x % with->step_x; next.x >= first; next.x -= with->step_x) {
            if (columns >> (next.x - first) & ((1U << with->step_x) - 1)) {
                next.work = elsewhere + work_in_rows(board, next, true);
                offer(list, next);
            }
        }
    }
}

/* This is a beam search, which adds one sprite in each round. */
bool fk_board_search(fk_board *board, int most, int on_a_row, fk_layout *layout) {
    attempt *beam = start_attempt(board);
    beam->work = 0;
    for (int y = 0; y < board->height; y++)
        beam->work += row_work(board, beam->bare, y, 0, 0);
    for (int round = 1, count = 1; count && round <= FK_MIN(most, FK_MOST_SPRITES); round++) {
        shortlist list = {.count = 0};
        for (int i = 0; i < count; i++)
            offer_moves(board, &beam[i], on_a_row, &list);
        beam = board->beams[round % 2];
        for (count = 0; count < list.count; count++)
            make_move(board, list.moves[count], &beam[count]);
        if (count && !beam->work) {
            *layout = finish_attempt(board, beam);
            return true;
        }
    }
    return false;
}
