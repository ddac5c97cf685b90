#include "support/books.h"

#define TICK (FK_SECOND / 60)

enum { STAND, JAB, FLURRY, TURN };

static const fk_value damage = {"damage", NULL, 12}, armour = {"armour", NULL, 3};
static const fk_box body = {"body", {0, 0, 8, 8}, {&armour, 1}};
static const fk_box fists[] = {{"hit", {8, 2, 6, 2}, {&damage, 1}},
                               {.name = "body", .rect = {0, 0, 20, 8}},
                               {.name = "hit", .rect = {8, 4, 6, 2}}};
static const fk_box above = {.name = "hit", .rect = {0, -6, 8, 6}};

/* Every step lasts one tick. `jab` has one step that hits, the looping `flurry` has the swings 1-2
 * and 4, and `turn` hits on step 1 to the right and on steps 1 and 2 upwards. */
static fk_book *fight_book(void) {
    const fk_step rest = {0}, punch = {.boxes = fists, .box_count = 3},
                  uppercut = {.boxes = &above, .box_count = 1};
    const fk_step stand = {.boxes = &body, .box_count = 1}, jab[] = {rest, rest, punch, rest},
                  flurry[] = {rest, punch, punch, rest, punch},
                  turn[] = {rest, punch, rest, rest, uppercut, uppercut};
    fk_builder *builder = sheet_builder();
    fk_builder_clip(builder, &(fk_clip_plan){.name = "stand", .count = 1, .steps = &stand});
    fk_builder_clip(builder, &(fk_clip_plan){"jab", 4, jab, .hold = TICK, .then = "stand"});
    fk_builder_clip(builder, &(fk_clip_plan){"flurry", 5, flurry, .hold = TICK});
    fk_builder_clip(builder, &(fk_clip_plan){"turn", 3, turn, .hold = TICK, .once = true,
                                             .facings = (float[]){0, 270}, .facing_count = 2});
    return must_finish(builder);
}

static fk_target target_at(const fk_book *book, float x, float y, int id) {
    return (fk_target){.sprite = fk_clip_sprite(book, STAND, 0), .place = fk_at(x, y), .id = id};
}

static fk_attack attack_on(const fk_target *targets, int count, fk_hit_memory *memory) {
    return (fk_attack){"hit", fk_at(0, 0), {0, 0}, "body", targets, count, memory};
}

static int count_hits(fk_events events, const fk_attack *attack) {
    int count = 0;
    fk_hits hits = fk_hits_start(events, attack);
    for (fk_hit hit; fk_hits_next(&hits, &hit);)
        count++;
    return count;
}

TEST(a_box_of_one_tick_lands_exactly_once_at_every_speed) {
    fk_book *book = fight_book();
    fk_target foe = target_at(book, 10, 0, 0);
    fk_hit_memory memory = {0};
    fk_attack attack = attack_on(&foe, 1, &memory);
    for (int hundredths = 25; hundredths <= 800; hundredths++) {
        for (int ticked = 0; ticked < 2; ticked++) {
            fk_player player = fk_player_start(book, JAB);
            fk_player_set_speed(&player, hundredths / 100.0);
            int count = 0;
            for (int i = 0; i < 20; i++)
                count += count_hits(ticked ? fk_player_tick(&player, book)
                                           : fk_player_advance(&player, book, TICK),
                                    &attack);
            assert_int_equal(count, 1);
        }
    }
    fk_book_free(book);
}

TEST(a_hit_has_both_boxes_and_their_overlap_even_after_the_events_were_pulled) {
    fk_book *book = fight_book();
    const fk_target foes[] = {target_at(book, 50, 0, 0), {.id = 1}, target_at(book, 10, 0, 2)};
    fk_attack attack = attack_on(foes, 3, NULL);
    for (int start = 0; start < 2; start++) {
        fk_player player = fk_player_start(book, JAB);
        fk_player_seek(&player, book, start * TICK);
        fk_events events = fk_player_advance(&player, book, (2 - start) * TICK);
        for (fk_event event; fk_events_next(&events, &event);)
            assert_int_equal(event.clip, JAB);
        fk_hits hits = fk_hits_start(events, &attack);
        fk_hit hit;
        assert_true(fk_hits_next(&hits, &hit));
        assert_true(hit.target == 2 && hit.clip == JAB && hit.step == 2 && hit.swing == 2);
        assert_int_equal(hit.at, (2 - start) * TICK);
        assert_true(fk_value_number(hit.box->values, "damage", 0) == 12);
        assert_true(fk_value_number(hit.target_box->values, "armour", 0) == 3);
        assert_memory_equal(&hit.overlap, (&(fk_rect){10, 2, 4, 2}), sizeof hit.overlap);
        assert_true(fk_hits_next(&hits, &hit) && hit.overlap.y == 4);
        assert_false(fk_hits_next(&hits, &hit));
    }
    assert_int_equal(count_hits((fk_events){0}, &attack), 0);
    fk_book_free(book);
}

TEST(a_tick_tests_a_box_in_just_the_calls_after_which_it_is_current) {
    fk_book *book = fight_book();
    fk_target foe = target_at(book, 10, 0, 0);
    fk_attack attack = attack_on(&foe, 1, NULL);
    fk_player player = fk_player_start(book, FLURRY);
    for (int i = 0; i < 12; i++)
        assert_int_equal(count_hits(fk_player_tick(&player, book), &attack), "02202"[i % 5] - '0');

    /* An advance covers a span of time, and so also the step that it leaves. */
    fk_player_seek(&player, book, 2 * TICK);
    assert_int_equal(count_hits(fk_player_advance(&player, book, TICK), &attack), 2);
    fk_book_free(book);
}

TEST(each_swing_lands_once_on_each_target_in_each_lap) {
    fk_book *book = fight_book();
    const fk_target foes[] = {target_at(book, 10, 0, 0), target_at(book, 11, 0, -5)};
    fk_hit_memory memory = {0};
    fk_attack attack = attack_on(foes, 2, &memory);
    fk_player player = fk_player_start(book, FLURRY);
    assert_int_equal(count_hits(fk_player_advance(&player, book, 14 * TICK), &attack), 12);
    assert_int_equal(count_hits(fk_player_advance(&player, book, 0), &attack), 0);

    /* The loop is noticed with no target near. */
    attack.target_count = 0;
    assert_int_equal(count_hits(fk_player_advance(&player, book, 2 * TICK), &attack), 0);
    attack.target_count = 2;
    assert_int_equal(count_hits(fk_player_advance(&player, book, TICK), &attack), 2);
    fk_book_free(book);
}

TEST(directions_choose_the_boxes_and_turning_begins_no_new_swing) {
    fk_book *book = fight_book();
    const fk_target foes[] = {target_at(book, 10, 0, 0), target_at(book, -10, 0, 1),
                              target_at(book, 7, -5, 2)};
    fk_hit_memory memory = {0};
    fk_attack attack = attack_on(foes, 3, &memory);
    fk_player player = fk_player_start(book, TURN);
    attack.direction = (fk_vec2){-1, 0};
    fk_hits hits = fk_hits_start(fk_player_advance(&player, book, TICK), &attack);
    fk_hit hit;
    assert_true(fk_hits_next(&hits, &hit) && hit.target == 1 && hit.step == 1);
    assert_false(fk_hits_next(&hits, &hit));
    attack.direction = (fk_vec2){1, 0};
    assert_int_equal(count_hits(fk_player_advance(&player, book, 0), &attack), 2);
    attack.direction = (fk_vec2){0, -1};
    assert_int_equal(count_hits(fk_player_advance(&player, book, TICK), &attack), 0);
    attack.memory = NULL;
    hits = fk_hits_start(fk_player_advance(&player, book, 0), &attack);
    assert_true(fk_hits_next(&hits, &hit) && hit.target == 2 && hit.step == 2 && hit.swing == 1);
    fk_book_free(book);
}

TEST(a_full_memory_never_lands_a_blow_twice_and_makes_room_for_the_next_swing) {
    enum { FOES = FK_MAX_HITS + 5 };
    fk_book *book = fight_book();
    fk_target foes[FOES];
    for (int i = 0; i < FOES; i++)
        foes[i] = target_at(book, 10, 0, i);
    fk_hit_memory memory = {0};
    fk_attack attack = attack_on(foes, FOES, &memory);
    fk_player player = fk_player_start(book, FLURRY);
    for (int i = 0; i < 5; i++)
        assert_int_equal(count_hits(fk_player_tick(&player, book), &attack),
                         i == 1 || i == 4 ? FK_MAX_HITS : 0);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_of_one_tick_lands_exactly_once_at_every_speed),
        cmocka_unit_test(a_hit_has_both_boxes_and_their_overlap_even_after_the_events_were_pulled),
        cmocka_unit_test(a_tick_tests_a_box_in_just_the_calls_after_which_it_is_current),
        cmocka_unit_test(each_swing_lands_once_on_each_target_in_each_lap),
        cmocka_unit_test(directions_choose_the_boxes_and_turning_begins_no_new_swing),
        cmocka_unit_test(a_full_memory_never_lands_a_blow_twice_and_makes_room_for_the_next_swing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
