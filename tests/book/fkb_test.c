#include "book/fkb.h"
#include "export/fkb_write.h"
#include "support/alike.h"
#include "support/books.h"
#include "support/exercise.h"

/* These three files never change: every later version must load them. */
#define RAW_FILE FIXTURES "fkb/version1-raw.fkb"
#define PNG_FILE FIXTURES "fkb/version1-png.fkb"
#define SECTIONS_FILE FIXTURES "fkb/version2.fkb"

static void add_pictures(fk_builder *builder) {
    uint8_t rgba[4 * 2 * 4];
    for (size_t i = 0; i < sizeof rgba; i++)
        rgba[i] = (uint8_t)(i * 8 + 1);
    fk_builder_page(builder, &(fk_page){.name = "own texture", .width = 64, .height = 32});
    fk_builder_page(builder, &(fk_page){.name = "sheet", .width = 4, .height = 2, .pixels = rgba});
    fk_builder_page(builder,
                    &(fk_page){.width = 2, .height = 3, .pixels = rgba, .premultiplied = true});
    fk_builder_grid(builder, 1, (fk_grid){2, 2, 0, 0}, &(fk_vec2){0.5F, -2});
    fk_builder_drawing(builder, &(fk_drawing){.name = "t\xC3\xBCrned",
                                              .page = 2,
                                              .area = {0, 1, 1, 2},
                                              .width = 7,
                                              .height = 6,
                                              .trim_x = 4,
                                              .trim_y = 3,
                                              .mirror = FK_FLIP_X,
                                              .turn = FK_TURN_ANTICLOCKWISE});
    fk_builder_drawing(builder, &(fk_drawing){.name = "clear", .page = 1, .width = 3, .height = 5});
}

/* What the files of version 1 hold: something in every field. */
static fk_book *book_of_everything(void) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_tick(builder, FK_SECOND / 50);
    add_pictures(builder);
    fk_builder_event(builder, "unused");
    int foot = fk_builder_event(builder, "foot"), dust = fk_builder_event(builder, "dust");
    fk_step steps[] = {
        {.drawing = 2, .hold = 1, .flip = FK_FLIP_Y, .move_x = -3, .move_y = 32767},
        {.drawing = 0,
         .hold = FK_MAX_HOLD,
         .events = (int[]){dust, foot},
         .event_count = 2,
         .boxes = (fk_box[]){{.name = "hit", .rect = {-1, 2.25F, 3, 4}},
                             {.name = "", .rect = {0, 0, 0, 0}}},
         .box_count = 2},
        {.drawing = 3, .points = &(fk_point){.name = "hand", .at = {5, -6}}, .point_count = 1},
        {.drawing = 1}};
    fk_builder_clip(builder,
                    &(fk_clip_plan){.name = "strike", 4, steps, .reverse = true, .then = "walk"});
    fk_builder_clip(builder,
                    &(fk_clip_plan){.name = "walk", 4, steps, .pingpong = true, .intro = 1});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "fall", 2, .once = true});
    fk_builder_input(builder, "moving", FK_INPUT_FLAG);
    fk_builder_input(builder, "speed", FK_INPUT_NUMBER);
    fk_builder_input(builder, "hit", FK_INPUT_TRIGGER);
    fk_test tests[] = {{2, FK_IS_SET, 0}, {1, FK_IS_AT_LEAST, INT32_MIN}};
    fk_builder_rule(builder, &(fk_rule){.to = 0, .tests = tests, .test_count = 2, .at_end = true});
    fk_builder_rule(builder, &(fk_rule){.from = (int[]){1, 0},
                                        2,
                                        .to = 2,
                                        .during = true,
                                        .first = 1,
                                        .last = 3,
                                        .keep_phase = true});
    fk_builder_rule(builder, &(fk_rule){.from = (int[]){2}, 1, .any = true, .to = 1});
    return must_finish(builder);
}

/* Adds something in every field that version 2 has, to a builder with four drawings. */
static void add_additions(fk_builder *builder) {
    fk_value values[] = {{.name = "damage", .number = -0.1}, {.name = "sound", .text = "thud"}};
    fk_values one = {values, 1}, both = {values, 2};
    int event = fk_builder_event(builder, "foot");
    fk_step steps[] = {{.events = &event,
                        .event_count = 1,
                        .event_values = &both,
                        .values = one,
                        .smooth = true,
                        .move_x = 4},
                       {.drawing = 1,
                        .boxes = &(fk_box){"hit", {1, 2, 3, 4}, both},
                        .box_count = 1,
                        .behind = 0x102},
                       {.drawing = 2, .points = &(fk_point){"hand", {1, 2}, one}, .point_count = 1},
                       {.drawing = 3, .flip = FK_FLIP_Y, .has_pivot = true, .pivot = {2, 3}}};
    int clip = fk_builder_clip(builder, &(fk_clip_plan){.name = "turn",
                                                        2,
                                                        steps,
                                                        .reverse = true,
                                                        .facings = (float[]){90, 22.5F},
                                                        .facing_count = 2,
                                                        .values = both});
    int hat = fk_builder_slot(builder, "hat"), base = fk_builder_slot(builder, "base");
    fk_builder_layer(builder, &(fk_layer_plan){base, "orc", .first = 2, .count = 2, .over = 1});
    fk_builder_layer(builder,
                     &(fk_layer_plan){hat, "cap", .first = 3, .point = "hand", .behind = true});
    fk_builder_layer(builder,
                     &(fk_layer_plan){hat, "cap", .count = 2, .clip = clip,
                                      .drawings = (int[]){1, FK_NONE, 0, 3},
                                      .behind_angles = (float[]){90}, .behind_angle_count = 1});
    fk_test punch = {.input = fk_builder_input(builder, "punch", FK_INPUT_TRIGGER)};
    fk_builder_buffer(builder, punch.input, 80 * MS);
    fk_builder_rule(builder, &(fk_rule){.tests = &punch,
                                        .test_count = 1,
                                        .keep_phase = true,
                                        .quiet = true,
                                        .has_chance = true,
                                        .chance = 15});
}

/* The same with those additions and two parts, which need version 2. */
static fk_book *book_of_sections(void) {
    fk_book *plain = book_of_everything();
    fk_builder *builder = fk_builder_create(NULL, NULL);
    add_pictures(builder);
    fk_builder_copy_animation(builder, plain);
    add_additions(builder);
    fk_builder *part = fk_builder_begin_part(builder, "all", 0, fk_drawing_count(plain));
    add_additions(part);
    fk_builder_end_part(builder, part);
    fk_builder_end_part(builder, fk_builder_begin_part(builder, "bare", 1, 2));
    fk_book_free(plain);
    return must_finish(builder);
}

/* Frees the book. */
static fk_buffer bytes_of(fk_book *book) {
    fk_buffer written = fk_buffer_start(NULL);
    assert_true(fk_fkb_write(&written, book, true, NULL));
    fk_book_free(book);
    return written;
}

static void assert_stored_alike(const fk_book *a, const fk_book *b) {
    assert_int_equal(fk_page_count(a), fk_page_count(b));
    for (int i = 0; i < fk_page_count(a); i++) {
        const fk_page *x = fk_page_get(a, i), *y = fk_page_get(b, i);
        assert_string_equal(x->name, y->name);
        assert_true(x->width == y->width && x->height == y->height);
        assert_true(x->premultiplied == y->premultiplied && !x->pixels == !y->pixels);
        assert_memory_equal(&x->grid, &y->grid, sizeof x->grid);
        if (x->pixels)
            assert_memory_equal(x->pixels, y->pixels, (size_t)x->width * x->height * 4);
    }
    assert_books_alike(a, b);
}

TEST(version_1_files_load_whole) {
    fk_book *expected = book_of_everything();
    const char *paths[] = {RAW_FILE, PNG_FILE};
    for (int i = 0; i < 2; i++) {
        fk_book *loaded = must_load(paths[i], NULL);
        assert_stored_alike(expected, loaded);
        fk_book_free(loaded);
    }
    fk_book_free(expected);
}

TEST(the_writer_gives_the_bytes_of_version_1) {
    fk_book *book = book_of_everything();
    fk_buffer written = fk_buffer_start(NULL);
    size_t size;
    char *kept = read_whole_file(RAW_FILE, &size);
    assert_true(fk_fkb_write(&written, book, true, NULL));
    assert_int_equal(written.size, size);
    assert_memory_equal(written.bytes, kept, size);
    free(kept);
    fk_buffer_free(&written);
    fk_book_free(book);
}

TEST(without_a_decoder_the_pngs_are_handed_out) {
    size_t size;
    char *bytes = read_whole_file(PNG_FILE, &size);
    fk_book *book = fk_fkb_load(bytes, size, NULL, NULL), *expected = book_of_everything();
    free(bytes);
    assert_non_null(book);
    assert_null(fk_page_get(book, 1)->pixels);
    const void *png = fk_page_png(book, 1, &size);
    uint8_t rgba[4 * 2 * 4];
    assert_true(fk_decode_png(NULL, png, size, rgba, 4, 2, NULL));
    assert_memory_equal(rgba, fk_page_get(expected, 1)->pixels, sizeof rgba);
    assert_null(fk_page_png(book, 0, &size));
    assert_int_equal(size, 0);
    assert_null(fk_page_png(book, 3, &size));
    assert_null(fk_page_png(book, FK_NONE, &size));
    fk_book_free(expected);
    fk_book_free(book);
}

static void assert_refused(const void *bytes, size_t size, const char *why) {
    fk_error error;
    assert_null(fk_fkb_load(bytes, size, &(fk_fkb_options){.decode_png = fk_decode_png}, &error));
    assert_contains(error.message, why);
}

TEST(damage_and_newer_versions_are_refused_by_name) {
    size_t size;
    char *bytes = read_whole_file(PNG_FILE, &size);
    for (size_t at = 0; at < size; at++) {
        assert_refused(bytes, at, "damaged");
        bytes[at] ^= 4;
        assert_refused(bytes, size,
                       at / 4 == FK_FKB_VERSION_AT / 4 ? "a newer Flickbook" : "damaged");
        bytes[at] ^= 4;
    }
    assert_refused(bytes, size + 1, "damaged");
    bytes[FK_FKB_VERSION_AT] = 3;
    assert_refused(bytes, size, "version 3");
    assert_refused(NULL, 0, "not a .fkb");
    free(bytes);
}

TEST(sections_come_back_whole) {
    fk_buffer written = bytes_of(book_of_sections());
    assert_int_equal(written.bytes[FK_FKB_VERSION_AT], 2);
    fk_book *expected = book_of_sections();
    size_t size;
    char *kept = read_whole_file(SECTIONS_FILE, &size);
    assert_int_equal(written.size, size);
    assert_memory_equal(written.bytes, kept, size);
    fk_book *loaded = fk_fkb_load(kept, size, NULL, NULL);
    free(kept);
    assert_non_null(loaded);
    assert_int_equal(fk_part_count(loaded), 2);
    assert_stored_alike(expected, loaded);

    fk_builder *builder = fk_builder_create(NULL, NULL);
    add_pictures(builder);
    fk_builder_copy_animation(builder, loaded);
    fk_buffer copied = bytes_of(must_finish(builder));
    assert_int_equal(copied.size, written.size);
    assert_memory_equal(copied.bytes, written.bytes, written.size);
    fk_buffer_free(&copied);
    fk_book_free(loaded);
    fk_book_free(expected);
    fk_buffer_free(&written);
}

/* A program that knows nothing of values may copy a step, give it more events, and build it. */
TEST(a_step_whose_events_have_no_values_has_no_list_of_them) {
    fk_buffer file = bytes_of(must_flick("clip a frames 0 speed=2\nstep 0 event foot\n"));
    fk_book *book = fk_fkb_load(file.bytes, file.size, NULL, NULL);
    assert_non_null(book);
    assert_int_equal(fk_step_get(book, 0, 0)->event_count, 1);
    assert_null(fk_step_get(book, 0, 0)->event_values);
    fk_book_free(book);
    fk_buffer_free(&file);
}

TEST(an_unknown_section_is_skipped_if_optional_and_named_if_needed) {
    fk_buffer file = bytes_of(book_of_everything());
    size_t needed = file.size + FK_FKB_TAG_SIZE;
    fk_buffer_append(&file, "NEXT\0\3\0\0\0\0\0\0\0abc", 16);
    fk_fkb_seal(file.bytes, file.size);
    fk_book *expected = book_of_everything(),
            *loaded = fk_fkb_load(file.bytes, file.size, NULL, NULL);
    assert_non_null(loaded);
    assert_stored_alike(expected, loaded);

    file.bytes[FK_FKB_VERSION_AT] = 1;
    assert_refused(file.bytes, file.size, "bytes after the last rule");
    file.bytes[needed] = 1;
    fk_fkb_seal(file.bytes, file.size);
    assert_refused(file.bytes, file.size, "needs its section 'NEXT'");
    fk_book_free(loaded);
    fk_book_free(expected);
    fk_buffer_free(&file);
}

/* With the checksum put right, only the records' own checks stand in the way. */
static void load_resealed(const char *original, size_t size, size_t at, int value) {
    uint8_t *bytes = memcpy(malloc(size), original, size);
    bytes[at] = (uint8_t)value;
    fk_fkb_seal(bytes, size);
    fk_error error = {0};
    fk_book *book =
        fk_fkb_load(bytes, size, &(fk_fkb_options){.decode_png = fk_decode_png}, &error);
    assert_true(book || error.status == FK_ERROR_INVALID || error.status == FK_ERROR_LIMIT);
    if (book && (at + value) % 4 == 0) /* Playing every one of them would take many seconds. */
        exercise_book(book, at);
    for (int clip = 0; book && clip < fk_clip_count(book); clip++)
        for (int i = 0; i < fk_clip_get(book, clip)->step_count; i++)
            assert_non_null(fk_drawing_get(book, fk_step_get(book, clip, i)->drawing));
    fk_book_free(book);
    free(bytes);
}

TEST(nonsense_with_a_right_checksum_gives_an_error_or_a_sound_book) {
    const char *paths[] = {RAW_FILE, PNG_FILE, SECTIONS_FILE};
    const int values[] = {0, 1, 9, 0x7F, 0x80, 0xFF};
    for (int i = 0; i < FK_COUNT(paths); i++) {
        size_t size;
        char *bytes = read_whole_file(paths[i], &size);
        for (size_t at = FK_FKB_BODY_AT; at < size; at++)
            for (int v = 0; v < FK_COUNT(values); v++)
                load_resealed(bytes, size, at, values[v]);
        while (i < 2 && --size >= FK_FKB_BODY_AT) { /* A file may end after any section. */
            fk_fkb_seal((uint8_t *)bytes, size);
            assert_refused(bytes, size, "damaged");
        }
        free(bytes);
    }
}

TEST(limits_and_lack_of_memory_are_reported) {
    size_t size;
    char *bytes = read_whole_file(PNG_FILE, &size);
    fk_error error;
    fk_fkb_options options = {.limits.pixels = 9, .decode_png = fk_decode_png};
    assert_null(fk_fkb_load(bytes, size, &options, &error));
    assert_int_equal(error.status, FK_ERROR_LIMIT);

    for (int decoding = 0; decoding < 3; decoding++) {
        if (decoding == 2) {
            free(bytes);
            bytes = read_whole_file(SECTIONS_FILE, &size);
        }
        fk_book *book = NULL;
        for (int refused = 0; !book; refused++) {
            ration memory = {.refused = refused};
            options = (fk_fkb_options){.allocator = rationed(&memory),
                                       .decode_png = decoding ? fk_decode_png : NULL};
            book = fk_fkb_load(bytes, size, &options, &error);
            assert_true(book ? memory.asked <= refused : error.status == FK_ERROR_MEMORY);
            fk_book_free(book);
            assert_int_equal(memory.held, 0);
        }
    }
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_files_load_whole),
        cmocka_unit_test(the_writer_gives_the_bytes_of_version_1),
        cmocka_unit_test(without_a_decoder_the_pngs_are_handed_out),
        cmocka_unit_test(damage_and_newer_versions_are_refused_by_name),
        cmocka_unit_test(sections_come_back_whole),
        cmocka_unit_test(a_step_whose_events_have_no_values_has_no_list_of_them),
        cmocka_unit_test(an_unknown_section_is_skipped_if_optional_and_named_if_needed),
        cmocka_unit_test(nonsense_with_a_right_checksum_gives_an_error_or_a_sound_book),
        cmocka_unit_test(limits_and_lack_of_memory_are_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
