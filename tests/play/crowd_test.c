#include "support/books.h"

enum { CAPACITY = 300 };

/* A crowd, and beside it the single players that it must equal. */
typedef struct twins {
    const fk_book *book;
    fk_crowd *crowd;
    fk_player players[CAPACITY];
    bool present[CAPACITY];
    uint64_t seed;
} twins;

static void disturb(twins *t, fk_player *player) {
    static const double speeds[] = {1, 1, 1, 1.25, 0.8, 1.0 / 3, 9.1, -1, 0, 1.0 / 60000, 30};
    int choice = random_between(&t->seed, 0, 9);
    if (choice < 5)
        fk_player_set_speed(player, speeds[random_between(&t->seed, 0, 10)]);
    else if (choice == 5)
        fk_player_pause(player, !fk_player_is_paused(player));
    else if (choice == 7)
        fk_player_switch_quietly(player, t->book, random_between(&t->seed, 0, 5));
    else if (choice == 6)
        fk_player_stop_at_end(player, t->book, random_between(&t->seed, 0, 1));
    else
        fk_player_seek(player, t->book, random_between(&t->seed, 0, FK_SECOND));
}

static void change_one(twins *t) {
    int member = random_between(&t->seed, 0, CAPACITY - 1), choice = random_between(&t->seed, 0, 9);
    int clip = random_between(&t->seed, FK_NONE, 5);
    if (!t->present[member]) {
        fk_player player = fk_player_start(t->book, clip);
        member = fk_crowd_add(t->crowd, player);
        assert_true(member >= 0 && member < CAPACITY && !t->present[member]);
        t->players[member] = player;
        t->present[member] = true;
    } else if (choice == 0) {
        fk_crowd_remove(t->crowd, member);
        t->present[member] = false;
    } else if (choice < 5) {
        fk_crowd_play(t->crowd, member, clip);
        fk_player_play(&t->players[member], t->book, clip);
    } else {
        disturb(t, &t->players[member]);
        assert_true(fk_crowd_set(t->crowd, member, t->players[member]));
    }
}

static bool is_notable(fk_events events) {
    for (fk_event event; fk_events_next(&events, &event);)
        if (event.kind != FK_EVENT_STEP)
            return true;
    return events.move.x != 0 || events.move.y != 0;
}

static void advance_and_compare(twins *t, fk_time time) {
    static fk_events expected[CAPACITY];
    bool heard[CAPACITY] = {0};
    fk_crowd_advance(t->crowd, time);
    for (int i = 0; i < CAPACITY; i++)
        expected[i] =
            t->present[i] ? fk_player_advance(&t->players[i], t->book, time) : (fk_events){0};

    int member;
    for (fk_events events; fk_crowd_next(t->crowd, &member, &events); heard[member] = true) {
        assert_true(t->present[member] && !heard[member]);
        assert_int_equal(hash_events(0, events, 0), hash_events(0, expected[member], 0));
        assert_true(events.move.x == expected[member].move.x &&
                    events.move.y == expected[member].move.y);
    }
    for (int i = 0; i < CAPACITY; i++) {
        if (!t->present[i])
            continue;
        fk_player got = fk_crowd_get(t->crowd, i);
        assert_memory_equal(&got, &t->players[i], sizeof got);
        assert_true(heard[i] || !is_notable(expected[i]));
        assert_ptr_equal(fk_crowd_sprite(t->crowd, i).step, fk_player_sprite(&got, t->book).step);
    }
}

TEST(a_crowd_equals_single_players_exactly) {
    static const fk_time times[] = {0, -5, 1, (1 << 30), (1 << 30) + 1, (fk_time)1 << 32, 400 * MS};
    for (uint64_t round = 0; round < 12; round++) {
        twins t = {.seed = round};
        fk_book *book = round < 8 ? random_book(&t.seed) : random_action_book(&t.seed);
        t.book = book;
        t.crowd = fk_crowd_create(book, CAPACITY, NULL, NULL);
        for (int update = 0; update < 400; update++) {
            for (int changes = update ? 4 : 600; changes; changes--)
                change_one(&t);
            int odd = random_between(&t.seed, 0, 150);
            advance_and_compare(&t, odd < 7    ? times[odd]
                                    : odd < 30 ? odd * 9 * MS
                                               : FK_SECOND / 60);
        }
        fk_crowd_free(t.crowd);
        fk_book_free(book);
    }
}

TEST(members_can_be_removed_as_their_events_are_pulled) {
    fk_book *book = must_flick("clip spark frames 0-1 once\nclip flame frames 2-3");
    fk_crowd *crowd = fk_crowd_create(book, 10, NULL, NULL);
    for (int i = 0; i < 10; i++)
        assert_int_equal(fk_crowd_add(crowd, fk_player_start(book, i % 2)), i);
    assert_int_equal(fk_crowd_add(crowd, fk_player_start(book, 0)), FK_NONE);
    for (int update = 0; update < 20; update++) {
        fk_crowd_advance(crowd, FK_SECOND / 60);
        int member;
        for (fk_events events; fk_crowd_next(crowd, &member, &events);)
            for (fk_event event; fk_events_next(&events, &event);)
                if (event.kind == FK_EVENT_FINISH)
                    fk_crowd_remove(crowd, member);
    }
    assert_int_equal(fk_crowd_count(crowd), 5);
    assert_int_equal(fk_crowd_get(crowd, 0).clip, FK_NONE);
    assert_false(fk_crowd_set(crowd, 0, fk_player_start(book, 0)));
    assert_int_equal(fk_crowd_add(crowd, (fk_player){.clip = 99}), FK_NONE);

    fk_place places[10];
    for (int i = 0; i < 10; i++)
        places[i] = fk_at(100.0F * (float)i, 0);
    fk_batch *batch = fk_batch_create(NULL, NULL);
    fk_mesh mesh;
    fk_crowd_fill(crowd, batch, places);
    assert_true(fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL));
    assert_int_equal(mesh.quad_count, 5);
    assert_true(mesh.vertices[4].x == 300 - 16);
    fk_batch_free(batch);
    fk_crowd_free(crowd);
    fk_book_free(book);
}

static void *count_bytes(void *total, size_t size) {
    *(size_t *)total += size;
    return malloc(size);
}

static void release_bytes(void *total, void *memory) {
    (void)total;
    free(memory);
}

TEST(a_member_takes_under_32_bytes_and_nothing_is_allocated_later) {
    fk_book *book = must_flick("clip a frames 0-3");
    size_t total = 0;
    fk_crowd *crowd =
        fk_crowd_create(book, 10000, &(fk_allocator){count_bytes, release_bytes, &total}, NULL);
    size_t created = total;
    assert_true(created <= 32 * 10000);
    while (fk_crowd_add(crowd, fk_player_start(book, 0)) != FK_NONE)
        ;
    fk_crowd_advance(crowd, FK_SECOND);
    assert_int_equal(total, created);
    assert_null(fk_crowd_create(book, -1, NULL, NULL));
    fk_crowd_free(crowd);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_equals_single_players_exactly),
        cmocka_unit_test(members_can_be_removed_as_their_events_are_pulled),
        cmocka_unit_test(a_member_takes_under_32_bytes_and_nothing_is_allocated_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
