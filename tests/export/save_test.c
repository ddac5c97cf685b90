/* Writing PNG, APNG and GIF, judged by reading them back. */
#include "codecs/png.h"
#include "support/letters.h"

enum { SIDE = 40, PIXELS = SIDE * SIDE, MAX_FRAMES = 8 };

typedef struct recording {
    uint8_t frames[MAX_FRAMES][PIXELS * 4];
    fk_time holds[MAX_FRAMES];
} recording;

static recording taken;
static char warning[256];

static void keep_warning(void *user, fk_warning kind, const char *message) {
    (void)user;
    assert_int_equal(kind, FK_WARNING_LOSS);
    snprintf(warning, sizeof warning, "%s", message);
}

/* A longer film goes round the recording again. */
static fk_time paint_taken(void *user, int frame, uint8_t *rgba) {
    (void)user;
    memcpy(rgba, taken.frames[frame % MAX_FRAMES], sizeof *taken.frames);
    return taken.holds[frame % MAX_FRAMES];
}

static fk_book *save_and_load(const char *name, int count, int plays) {
    fk_film film = {SIDE, SIDE, count, plays, paint_taken, NULL};
    fk_error error;
    warning[0] = '\0';
    if (!fk_save_film(&film, scratch_path(name),
                      &(fk_save_options){.on_warning_kind = keep_warning}, &error))
        fail_msg("%s", error.message);
    return must_load(scratch_path(name), NULL);
}

static void check_frame(const fk_book *book, int drawing, int frame) {
    uint8_t rgba[PIXELS * 4];
    assert_true(fk_drawing_read(book, drawing, rgba, NULL));
    assert_memory_equal(rgba, taken.frames[frame], sizeof rgba);
}

/* Colours with different numbers differ. */
static fk_colour numbered_colour(int number) {
    return (fk_colour){number, number / 256 * 16, number * 7, 255};
}

/* Each frame is the last with a few patches of noise, of one colour, or cleared. */
static void record_patches(uint64_t *seed, int colours) {
    memset(&taken, 0, sizeof taken);
    for (int frame = 0; frame < MAX_FRAMES; frame++) {
        if (frame)
            memcpy(taken.frames[frame], taken.frames[frame - 1], sizeof *taken.frames);
        taken.holds[frame] = random_between(seed, 2, 50) * 10 * MS;
        for (int patches = random_between(seed, 0, 4); patches; patches--) {
            int left = random_between(seed, 0, SIDE - 1), right = random_between(seed, left, SIDE);
            int top = random_between(seed, 0, SIDE - 1), bottom = random_between(seed, top, SIDE);
            int kind = random_between(seed, 0, 2);
            for (int y = top; y < bottom; y++)
                for (int x = left; x < right; x++) {
                    int number = kind == 1 ? left % colours : random_between(seed, 0, colours - 1);
                    fk_colour colour = kind ? numbered_colour(number) : (fk_colour){0};
                    memcpy(taken.frames[frame] + (y * SIDE + x) * 4, &colour, 4);
                }
        }
    }
}

static void record_distinct_frames(fk_time hold) {
    memset(&taken, 0, sizeof taken);
    for (int frame = 0; frame < MAX_FRAMES; frame++) {
        taken.frames[frame][frame * 4 + 3] = 255;
        taken.holds[frame] = hold;
    }
}

TEST(png_keeps_every_byte) {
    static const int colour_counts[] = {1, 2, 3, 5, 16, 17, 256, 257, 100000};
    uint64_t seed = 1;
    for (int round = 0; round < 180; round++) {
        int width = random_between(&seed, 1, SIDE), height = random_between(&seed, 1, SIDE);
        uint8_t rgba[PIXELS * 4], back[PIXELS * 4];
        for (int i = 0; i < width * height; i++) { /* noise or a ramp, to try both filters */
            int count = colour_counts[round % 9];
            int number = round % 5 ? random_between(&seed, 0, count - 1) : i % count;
            fk_colour colour = numbered_colour(number + 1);
            colour.a = round % 2 ? 255 : number % 3 * 127;
            memcpy(rgba + i * 4, &colour, 4);
        }
        fk_buffer png = fk_buffer_start(NULL);
        assert_true(fk_png_encode(&png, rgba, width, height, NULL));
        assert_true(fk_png_decode(png.bytes, png.size, back, width, height, NULL, NULL));
        assert_memory_equal(back, rgba, (size_t)width * height * 4);
        fk_buffer_free(&png);
    }
}

TEST(films_come_back_exactly) {
    uint64_t seed = 2;
    for (int round = 0; round < 120; round++) {
        bool gif = round % 3;
        record_patches(&seed, random_between(&seed, 1, round % 2 ? 5 : gif ? 255 : 900));
        int plays = random_between(&seed, 0, 3);
        fk_book *book = save_and_load(gif ? "film.gif" : "film.apng", MAX_FRAMES, plays);
        assert_string_equal(warning, "");
        assert_int_equal(fk_clip_get(book, 0)->loop_from, plays ? FK_NONE : 0);
        assert_int_equal(fk_clip_get(book, 0)->step_count, MAX_FRAMES * (plays ? plays : 1));
        for (int frame = 0; frame < MAX_FRAMES; frame++) {
            check_frame(book, frame, frame);
            assert_int_equal(fk_step_get(book, 0, frame)->hold, taken.holds[frame]);
        }
        fk_book_free(book);
    }
}

TEST(gif_gives_frames_palettes_of_their_own) {
    record_distinct_frames(100 * MS);
    for (int frame = 0; frame < MAX_FRAMES - 1; frame++)
        for (int i = 0; i < PIXELS; i++) {
            fk_colour colour = numbered_colour(frame * 100 + i % (frame % 2 ? 256 : 200));
            memcpy(taken.frames[frame] + i * 4, &colour, 4);
        }
    fk_book *book = save_and_load("own.gif", MAX_FRAMES, 0);
    assert_string_equal(warning, "");
    for (int frame = 0; frame < MAX_FRAMES; frame++)
        check_frame(book, frame, frame);
    fk_book_free(book);
}

TEST(gif_reduces_only_the_frames_that_need_it) {
    record_distinct_frames(100 * MS);
    for (int i = 1; i < PIXELS; i++)
        memcpy(taken.frames[1] + i * 4, &(fk_colour){i % SIDE * 6, i / SIDE * 6, 90, 255}, 4);
    memset(taken.frames[1], 0, 4);
    fk_book *book = save_and_load("reduced.gif", 3, 0);
    assert_contains(warning, "reduced");
    check_frame(book, 0, 0);
    check_frame(book, 2, 2);

    /* 255 equal squares of these colours would leave a mean squared error of about 16. */
    uint8_t rgba[PIXELS * 4];
    assert_true(fk_drawing_read(book, 1, rgba, NULL));
    int squares = 0;
    for (int i = 0; i < PIXELS * 4; i++) {
        int off = abs(rgba[i] - taken.frames[1][i]);
        assert_in_range(off, 0, i % 4 < 2 ? 12 : 0);
        squares += off * off;
    }
    assert_in_range(squares / (PIXELS * 2), 1, 20);
    fk_book_free(book);
}

TEST(gif_rounds_the_running_total) {
    record_distinct_frames(FK_SECOND / 30);
    fk_book *book = save_and_load("30.gif", 300, 0);
    assert_int_equal(fk_clip_get(book, 0)->length, 10 * FK_SECOND);
    for (int i = 0; i < 300; i++)
        assert_int_equal(fk_step_get(book, 0, i)->hold, (i % 3 == 1 ? 40 : 30) * MS);
    fk_book_free(book);
}

/* A delay that was too short would be read as 100 ms, and show in the length. */
TEST(gif_drops_brief_frames_but_never_the_last) {
    for (int rate = 50; rate <= 300; rate += 10)
        for (int count = 1; count <= 24; count++) {
            record_distinct_frames(FK_SECOND / rate);
            fk_book *book = save_and_load("brief.gif", count, 1);
            fk_time hundredths = (FK_SECOND / rate * count + 5 * MS) / (10 * MS);
            assert_int_equal(fk_clip_get(book, 0)->length, FK_MAX(hundredths, 2) * 10 * MS);
            check_frame(book, fk_drawing_count(book) - 1, (count - 1) % MAX_FRAMES);
            fk_book_free(book);
        }
}

TEST(long_and_odd_holds_keep_their_total) {
    record_distinct_frames(3600 * FK_SECOND);
    fk_book *book = save_and_load("hours.gif", 2, 0);
    assert_int_equal(fk_clip_get(book, 0)->length, 7200 * FK_SECOND);
    fk_book_free(book);

    fk_time odd = FK_SECOND / 11;
    record_distinct_frames(odd);
    book = save_and_load("odd.apng", 220, 0);
    assert_true(llabs(fk_clip_get(book, 0)->length - odd * 220) <= FK_SECOND / 120000);
    fk_book_free(book);
}

/* A drawing with a pivot, then a smaller one that is trimmed and turned. */
static fk_book *build_pair(fk_clip_plan plan) {
    uint8_t rgba[3 * 2 * 4];
    paint_letters("RrG WKB", rgba);
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = 3, .height = 2, .pixels = rgba});
    fk_builder_drawing(builder,
                       &(fk_drawing){.area = {0, 0, 2, 2}, .has_pivot = true, .pivot = {2, 2}});
    fk_builder_drawing(builder, &(fk_drawing){.area = {2, 0, 1, 2},
                                              .width = 3,
                                              .height = 1,
                                              .trim_x = 1,
                                              .turn = FK_TURN_CLOCKWISE,
                                              .has_pivot = true,
                                              .pivot = {1, 1}});
    plan.name = "pair";
    plan.count = 2;
    fk_builder_clip(builder, &plan);
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    return book;
}

static void check_clip(const char *name, fk_clip_plan plan, fk_save_options options,
                       const char *first, const char *second) {
    fk_book *book = build_pair(plan);
    warning[0] = '\0';
    options.on_warning_kind = keep_warning;
    assert_true(fk_save_clip(book, 0, scratch_path(name), &options, NULL));
    fk_book_free(book);
    book = must_load(scratch_path(name), NULL);
    assert_string_equal(spell_drawing(book, 0), first);
    assert_string_equal(spell_drawing(book, 1), second);
    assert_int_equal(fk_clip_get(book, 0)->loop_from, plan.once ? FK_NONE : 0);
    fk_book_free(book);
}

TEST(clips_line_up_by_their_pivots) {
    fk_clip_plan loop = {0}, once = {.once = true}, flipped = {.flip = FK_FLIP_X};
    fk_save_options plain = {0};
    check_clip("a.apng", once, plain, "Rr.. WK..", ".... ..GB");
    check_clip("b/%03d.png", loop, plain, "Rr.. WK..", ".... ..GB");
    check_clip("c.png", flipped, plain, "..rR ..KW", ".... BG..");
    check_clip("d.apng", flipped, (fk_save_options){.flip = FK_FLIP_XY}, "WK.. Rr..", "..GB ....");
    check_clip("e.gif", loop, (fk_save_options){.scale = 2, .background = {0, 0, 0, 255}},
               "RRkkKKKK RRkkKKKK WWKKKKKK WWKKKKKK", "KKKKKKKK KKKKKKKK KKKKGGBB KKKKGGBB");
    assert_string_equal(warning, "");
}

TEST(what_cannot_be_held_is_warned_of) {
    fk_save_options plain = {0};
    check_clip("soft.gif", (fk_clip_plan){0}, plain, "RR.. WK..", ".... ..GB");
    assert_contains(warning, "partly transparent pixels");
    check_clip("intro.apng", (fk_clip_plan){.intro = 1}, plain, "Rr.. WK..", ".... ..GB");
    assert_contains(warning, "introduction");
}

TEST(a_drawing_is_saved_whole_and_upright) {
    fk_book *book = build_pair((fk_clip_plan){0});
    const char *path = scratch_path("one.png");
    assert_true(fk_save_drawing(book, 1, path, &(fk_save_options){.flip = FK_FLIP_X}, NULL));
    assert_false(fk_save_drawing(book, 2, path, NULL, NULL));
    fk_book_free(book);
    book = must_load(path, NULL);
    assert_string_equal(spell_drawing(book, 0), "BG.");
    fk_book_free(book);
}

static void *allocate_some(void *user, size_t size) {
    return (*(int *)user)-- == 0 ? NULL : malloc(size);
}

static void release_any(void *user, void *memory) {
    (void)user;
    free(memory);
}

TEST(failing_for_memory_leaves_the_old_file) {
    static const char *const names[][2] = {
        {"old.gif", "old.gif"}, {"old.apng", "old.apng"}, {"old%d.png", "old0.png"}};
    uint64_t seed = 3;
    record_patches(&seed, 900);
    fk_film film = {SIDE, SIDE, MAX_FRAMES, 0, paint_taken, NULL};
    for (int i = 0; i < 3; i++) {
        const char *old = scratch_text(names[i][1], "old"), *path = scratch_path(names[i][0]);
        int left, allowed = 0;
        fk_save_options options = {
            .scale = 2, .allocator = {allocate_some, release_any, &left}, .force = true};
        for (fk_error error; left = allowed++, !fk_save_film(&film, path, &options, &error);) {
            assert_int_equal(error.status, FK_ERROR_MEMORY);
            char *text = read_whole_file(old, NULL);
            assert_string_equal(text, "old");
            free(text);
        }
        assert_true(left >= 0 && allowed > 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_keeps_every_byte),
        cmocka_unit_test(films_come_back_exactly),
        cmocka_unit_test(gif_gives_frames_palettes_of_their_own),
        cmocka_unit_test(gif_reduces_only_the_frames_that_need_it),
        cmocka_unit_test(gif_rounds_the_running_total),
        cmocka_unit_test(gif_drops_brief_frames_but_never_the_last),
        cmocka_unit_test(long_and_odd_holds_keep_their_total),
        cmocka_unit_test(clips_line_up_by_their_pivots),
        cmocka_unit_test(what_cannot_be_held_is_warned_of),
        cmocka_unit_test(a_drawing_is_saved_whole_and_upright),
        cmocka_unit_test(failing_for_memory_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
