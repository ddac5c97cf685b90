/* The full player, called from C with two books, against the C player. The calls are random. */
#include "retro/emulated/tools.h"

enum { CALLS = 6000, FIRST = 4, CHARACTERS = 4, WIDTH = 256, HEIGHT = 240, FIRST_TILE = 128 };

typedef struct order {
    char call;
    int who, a, b;
} order;

static const char *const books[] = {
    "cell 12x18 pivot 5 17\nfacings down right up\n"
    "clip walk  rows 0-2  frames 0-3  hold 2t  move 3 0  box body 1 2 9 14\n"
    "  step 0 event foot\n"
    "  step 1-2 facing right box hit 8 4 20 6 box hit -3 9 2 30 point hand 11 7\n"
    "  step 2 facing up box hit 0 -20 12 22 point hand 2 1 pivot 3 9\n"
    "facings up-right down\n"
    "clip leap  rows 1 0  frames 2 1 3  hold 30ms  move -5 -2  then walk\n"
    "  step 1 event swing event foot box hit -30 0 70 9 box body 0 0 4 4 box body 8 8 4 4\n"
    "clip fall  frames 5 6  hold 3t  flip xy  move 1 4  once  point hand 0 0  box body 1 2 3 4",
    /* Without a pivot, these flip in place. */
    "cell 16x27\n"
    "clip spin  frames 0 1 0 2  hold 1t  move 2 1  loop-from 1  box body 2 3 9 20\n"
    "  step 2 event whirr box hit -10 5 30 4 point hand 3 26\n"
    "clip back  like spin  flip x\n"
    "clip blur  frames 0-2 0-2  hold 9ms  move 0 -1  box body 0 0 16 27\n"
    "  step 1 event whirr"};

static char letter(int x, int y) {
    return "abc.."[(x * x * 7 + y * 13 + x * y * y) / 3 % 5];
}

static int next_number(FILE *trace) {
    int16_t number;
    assert_int_equal(fread(&number, sizeof number, 1, trace), 1);
    return number;
}

static order random_order(uint64_t *seed) {
    char call = "tttttttttttttttttspfffmm@@b"[random_between(seed, 0, 26)];
    order next = {call, FIRST + random_between(seed, 0, CHARACTERS - 1), 0, 0};
    int reach = random_between(seed, 0, 4) ? 25 : 160;
    next.a = call == 'f'   ? 5 * random_between(seed, -1, 1)
             : call == '@' ? 120 + random_between(seed, -reach, reach)
                           : random_between(seed, 0, call == 'm' ? 3 : 2);
    next.b = call == 'f' ? random_between(seed, -1, 1) : 120 + random_between(seed, -reach, reach);
    return next;
}

static void obey(figure *c, order next) {
    c->model.event_count = 0;
    if (next.call == 'b')
        figure_reset(c);
    else if (next.call == 's' || (next.call == 'p' && c->model.player.clip != next.a))
        figure_start(c, next.a);
    else if (next.call == 't')
        figure_tick(c);
    else if (next.call == 'f' && (next.a || next.b))
        c->direction = (fk_vec2){(float)next.a / 5, (float)next.b};
    else if (next.call == 'm')
        c->place.flip = (fk_flip)next.a;
    else if (next.call == '@')
        c->place.x = (float)next.a, c->place.y = (float)next.b;
}

static void check_box(FILE *trace, bool found, fk_rect box) {
    assert_int_equal(next_number(trace), found);
    const float edges[] = {box.x, box.y, box.x + box.width, box.y + box.height};
    for (int i = 0; found && i < 4; i++)
        assert_int_equal(next_number(trace), (int)edges[i]);
}

/* Gives whether the character hits the other. */
static bool check_state(FILE *trace, const figure *c, const figure *other) {
    fk_sprite sprite = figure_sprite(c);
    assert_int_equal(next_number(trace), c->model.player.clip);
    assert_int_equal(next_number(trace), c->model.player.step);
    assert_int_equal(next_number(trace), (int)c->place.x);
    assert_int_equal(next_number(trace), (int)c->place.y);
    assert_int_equal(next_number(trace), c->model.event_count);
    for (int i = 0; i < c->model.event_count; i++)
        assert_int_equal(next_number(trace), c->model.events[i]);
    for (int i = 0; i < 6; i++) {
        fk_rect box = {0};
        bool found = fk_sprite_box(sprite, c->place, i / 3 ? "body" : "hit", i % 3, &box);
        check_box(trace, found, box);
    }
    fk_vec2 hand = {0};
    bool found = fk_sprite_point(sprite, c->place, "hand", &hand);
    check_box(trace, found, (fk_rect){hand.x, hand.y, 0, 0});
    bool hits = fk_boxes_meet(sprite, c->place, "hit", figure_sprite(other), other->place, "body");
    assert_int_equal(next_number(trace), hits);
    return hits;
}

/* Marks the pixels that one of the NES's sprites covers. */
static void show_sprite(const uint8_t sprite[4], const uint8_t *tiles, int height,
                        bool shown[HEIGHT][WIDTH]) {
    for (int i = 0; i < 8 * height; i++) {
        int x = sprite[3] + i % 8, y = sprite[0] + 1 + i / 8;
        int bit = sprite[2] & 0x40 ? i % 8 : 7 - i % 8;
        int row = sprite[2] & 0x80 ? height - 1 - i / 8 : i / 8;
        const uint8_t *planes = &tiles[(sprite[1] + row / 8) * 16 + row % 8];
        if (x < WIDTH && y < HEIGHT)
            shown[y][x] |= (planes[0] | planes[8]) >> bit & 1;
    }
}

/* A sprite that starts off the left or the top cannot be shown, so those edges may lack pixels. */
static void check_sprites(FILE *trace, const figure *c, const uint8_t *tiles, int height) {
    static bool shown[HEIGHT][WIDTH];
    static uint8_t wanted[HEIGHT][WIDTH][4];
    memset(shown, 0, sizeof shown);
    memset(wanted, 0, sizeof wanted);
    for (int bytes = next_number(trace); bytes; bytes -= 4) {
        uint8_t sprite[4];
        assert_int_equal(fread(sprite, sizeof sprite, 1, trace), 1);
        show_sprite(sprite, tiles, height, shown);
    }
    figure_draw(c, &(fk_canvas){.pixels = wanted, .width = WIDTH, .height = HEIGHT});
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (shown[y][x] != (wanted[y][x][3] > 0) && (shown[y][x] || (x >= 8 && y >= height)))
                fail_msg("pixel %d,%d is wrong in clip %d\n", x, y, c->model.player.clip);
}

/* Gives the book, and puts its tiles in their place. */
static fk_book *write_book(int number, int height, uint8_t *tiles) {
    const char *name = number ? "two" : "one", *path = write_art(48, 54, letter, books[number]);
    tool_run run =
        run_tool("retro '%s' --machine nes --sprites 8x%d --label-prefix %s --first-tile %d "
                 "--output=\"${FOLDER##*/}\"/%s",
                 path, height, name, number * FIRST_TILE, name);
    if (run.status)
        fail_msg("%s", run.err);
    size_t size;
    char *bytes = read_whole_file(
        scratch_path(number ? FOLDER "/two/tiles.chr" : FOLDER "/one/tiles.chr"), &size);
    assert_in_range(size, 1, FIRST_TILE * 16);
    memcpy(tiles + number * FIRST_TILE * 16, bytes, size);
    free(bytes);
    return must_load(path, NULL);
}

static FILE *run_orders(const order *orders) {
    static uint8_t bytes[CALLS][6];
    for (int i = 0; i < CALLS; i++) {
        order o = orders[i];
        memcpy(bytes[i], (uint8_t[]){o.call, o.who, o.a, o.a >> 8, o.b, o.b >> 8}, 6);
    }
    scratch_file(FOLDER "/orders", bytes, sizeof bytes);
    scratch_copy(FOLDER "/obey.c", HERE "obey.c");
    return read_command("cl65 -t sim6502 -O --asm-define FK_OAM=49152 -o obey obey.c "
                        "one/one_book.s two/two_book.s two/flickbook.s && sim65 obey < orders");
}

static void check_player(int height) {
    static uint8_t tiles[256 * 16];
    static order orders[CALLS];
    uint64_t seed = (uint64_t)height;
    for (int i = 0; i < CALLS; i++)
        orders[i] = random_order(&seed);
    setenv("FOLDER", scratch_path(FOLDER), 1);
    fk_book *loaded[] = {write_book(0, height, tiles), write_book(1, height, tiles)};
    figure characters[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++)
        characters[i] = figure_of(loaded[i % 2], 60.0988);
    FILE *trace = run_orders(orders);
    int hits = 0;
    for (int i = 0; i < CALLS; i++) {
        int who = orders[i].who - FIRST;
        obey(&characters[who], orders[i]);
        hits += check_state(trace, &characters[who], &characters[who ^ 1]);
        check_sprites(trace, &characters[who], tiles, height);
    }
    assert_in_range(hits, 50, CALLS - 50);
    assert_int_equal(fgetc(trace), EOF);
    assert_int_equal(pclose(trace), 0);
    for (int i = 0; i < CHARACTERS; i++)
        fk_book_free(characters[i].model.book);
    fk_book_free(loaded[0]);
    fk_book_free(loaded[1]);
}

TEST(two_books_play_turn_flip_and_meet_as_in_c) {
    check_player(8);
}

TEST(so_do_tall_sprites) {
    check_player(16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_books_play_turn_flip_and_meet_as_in_c),
        cmocka_unit_test(so_do_tall_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
