/* A game with nothing but generated files: the two-file core, and a book packed into C. */
#include "flickbook.h"
#include "odd-names.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static int load(void **state) {
    return !(*state = fk_fkb_load(odd_names_fkb, odd_names_fkb_size, NULL, NULL));
}

static int unload(void **state) {
    fk_book_free(*state);
    return 0;
}

static void any_name_has_a_constant(void **state) {
    const fk_book *book = *state;
    assert_int_equal(ODD_NAMES_CLIP_COUNT, fk_clip_count(book));
    assert_int_equal(ODD_NAMES_CLIP_WALK_LEFT, fk_clip_find(book, "walk-left"));
    assert_int_equal(ODD_NAMES_CLIP_WALK_LEFT_2, fk_clip_find(book, "Walk Left"));
    assert_int_equal(ODD_NAMES_CLIP_WALK_LEFT_2_2, fk_clip_find(book, "walk_left_2"));
    assert_int_equal(ODD_NAMES_CLIP_COUNT_2, fk_clip_find(book, "count"));
    assert_int_equal(ODD_NAMES_CLIP_E6ADA9E3818F, fk_clip_find(book, "歩く"));
    assert_int_equal(ODD_NAMES_CLIP_2FAST, fk_clip_find(book, "2fast"));
    assert_int_equal(ODD_NAMES_EVENT_FOOT_STEP, fk_event_find(book, "foot step"));
    assert_int_equal(ODD_NAMES_INPUT_INT, fk_input_find(book, "int"));
}

static void the_joined_core_plays_and_draws(void **state) {
    const fk_book *book = *state;
    fk_player player = fk_player_start(book, ODD_NAMES_CLIP_PROTO);
    fk_events events = fk_player_advance(&player, book, 250 * FK_MILLISECOND);
    int footsteps = 0;
    for (fk_event event; fk_events_next(&events, &event);)
        footsteps += event.kind == FK_EVENT_NAMED;
    assert_int_equal(footsteps, 3);

    uint8_t plain[8 * 8 * 4] = {0}, fast[8 * 8 * 4] = {0}, clear[8 * 8 * 4] = {0};
    fk_sprite sprite = fk_player_sprite(&player, book);
    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    assert_true(fk_canvas_draw(&(fk_canvas){.pixels = plain, 8, 8}, sprite, fk_at(1, 1), NULL));
    assert_true(
        fk_painter_draw(painter, &(fk_canvas){.pixels = fast, 8, 8}, sprite, fk_at(1, 1), NULL));
    assert_memory_not_equal(plain, clear, sizeof plain);
    assert_memory_equal(plain, fast, sizeof plain);
    fk_painter_free(painter);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_name_has_a_constant),
                                       cmocka_unit_test(the_joined_core_plays_and_draws)};
    return cmocka_run_group_tests(tests, load, unload);
}
