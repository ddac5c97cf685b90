#include "support/books.h"
#include "support/gallery.h"
#include "support/ledger.h"

#include <math.h>

enum { CAPACITY = 300 };

/* A member as it would be alone, with what its last advance returned. */
typedef struct single {
    fk_actor actor;
    fk_vec2 direction;
    bool present, is_actor;
    fk_events events;
    bool may_be_heard; /* Its turn has neither come nor been lost. */
} single;

/* A crowd, and beside it the single players and actors that it must equal. */
typedef struct twins {
    const fk_book *book;
    fk_crowd *crowd;
    single singles[CAPACITY];
    bool has_actors;
    uint64_t seed;
} twins;

static int roll(twins *t, int low, int high) {
    return random_between(&t->seed, low, high);
}

static void disturb(twins *t, fk_player *player) {
    static const double speeds[] = {1, 1, 1, 1.25, 0.8, 1.0 / 3, 9.1, -1, 0, 1.0 / 60000, 30};
    int choice = roll(t, 0, 9);
    if (choice < 5)
        fk_player_set_speed(player, speeds[roll(t, 0, 10)]);
    else if (choice == 5)
        fk_player_pause(player, !fk_player_is_paused(player));
    else if (choice == 7)
        fk_player_switch_quietly(player, t->book, roll(t, 0, 5));
    else if (choice == 6)
        fk_player_stop_at_end(player, t->book, roll(t, 0, 1));
    else
        fk_player_seek(player, t->book, roll(t, 0, FK_SECOND));
}

static void add_one(twins *t) {
    single one = {.actor = fk_actor_start(t->book, roll(t, FK_NONE, 5)), .present = true};
    one.is_actor = t->has_actors && roll(t, 0, 4);
    if (one.is_actor)
        fk_actor_seed(&one.actor, t->book, roll(t, 0, 9999));
    int member = one.is_actor ? fk_crowd_add_actor(t->crowd, one.actor)
                              : fk_crowd_add(t->crowd, one.actor.player);
    assert_true(member >= 0 && member < CAPACITY && !t->singles[member].present);
    t->singles[member] = one;
}

static void change_one(twins *t) {
    int member = roll(t, 0, CAPACITY - 1), choice = roll(t, 0, 9), clip = roll(t, FK_NONE, 5);
    single *one = &t->singles[member];
    if (!one->present) {
        add_one(t);
        return;
    }
    if (choice == 0) {
        fk_crowd_remove(t->crowd, member);
        one->present = false;
    } else if (choice < 5) {
        fk_crowd_play(t->crowd, member, clip);
        if (clip == FK_NONE || clip == one->actor.player.clip)
            return;
        fk_player_play(&one->actor.player, t->book, clip);
    } else if (choice == 5 && t->has_actors) {
        fk_actor_cancel(&one->actor, t->book, roll(t, 0, 5));
        one->is_actor = fk_crowd_set_actor(t->crowd, member, one->actor);
        assert_true(one->is_actor);
    } else {
        disturb(t, &one->actor.player);
        assert_true(fk_crowd_set(t->crowd, member, one->actor.player));
    }
    one->may_be_heard = false;
}

/* Neither of these changes loses a turn. They go to any member, input and direction. */
static void steer_one(twins *t) {
    static const float ways[] = {0, 1, -1, 0.3F, NAN};
    int member = roll(t, 0, CAPACITY - 1), input = roll(t, -1, 6), value = roll(t, -1, 2);
    single *one = &t->singles[member];
    fk_crowd_set_input(t->crowd, member, input, value);
    if (one->is_actor)
        fk_actor_set(&one->actor, t->book, input, value);

    fk_vec2 direction = {.x = ways[roll(t, 0, 4)]};
    direction.y = ways[roll(t, 0, 3)];
    fk_crowd_face(t->crowd, member, direction);
    if (fabsf(direction.x) + fabsf(direction.y) > 0)
        one->direction = direction;
}

static bool is_notable(fk_events events) {
    for (fk_event event; fk_events_next(&events, &event);)
        if (event.kind != FK_EVENT_STEP || event.begins_clip)
            return true;
    return events.move.x != 0 || events.move.y != 0;
}

static void advance_both(twins *t, fk_time time) {
    fk_crowd_advance(t->crowd, time);
    for (single *one = t->singles; one < t->singles + CAPACITY; one++) {
        one->may_be_heard = one->present;
        if (one->present)
            one->events = one->is_actor ? fk_actor_advance(&one->actor, t->book, time)
                                        : fk_player_advance(&one->actor.player, t->book, time);
    }
}

/* Members are changed between the turns, as a game changes them. */
static void compare_events(twins *t) {
    int member;
    for (fk_events events; fk_crowd_next(t->crowd, &member, &events);) {
        single *one = &t->singles[member];
        assert_true(one->may_be_heard);
        assert_int_equal(hash_events(0, events, 0), hash_events(0, one->events, 0));
        assert_true(events.move.x == one->events.move.x && events.move.y == one->events.move.y);
        one->may_be_heard = false;
        if (!roll(t, 0, 7))
            steer_one(t);
        if (!roll(t, 0, 60))
            change_one(t);
    }
    for (const single *one = t->singles; one < t->singles + CAPACITY; one++)
        assert_true(!one->may_be_heard || !is_notable(one->events));
}

static void compare_members(twins *t) {
    const int *drawings = fk_crowd_drawings(t->crowd);
    for (int i = 0; i < 8; i++)
        steer_one(t); /* The array must stay true without being asked for again. */
    for (int i = 0; i < CAPACITY; i++) {
        const single *one = &t->singles[i];
        fk_sprite want = {0}, got = fk_crowd_sprite(t->crowd, i);
        if (one->present) {
            fk_actor actor = fk_crowd_get_actor(t->crowd, i);
            assert_memory_equal(&actor, &one->actor, sizeof actor);
            want = fk_sprite_facing(fk_player_sprite(&actor.player, t->book), one->direction);
        }
        assert_true(got.book == want.book && got.step == want.step && got.flip == want.flip);
        assert_int_equal(drawings[i], want.book ? want.drawing : FK_NONE);
    }
}

/* Frees the book. */
static void play_twins(fk_book *book, bool has_actors, uint64_t seed, int updates) {
    static const fk_time times[] = {0, -5, 1, (1 << 30), (1 << 30) + 1, (fk_time)1 << 32, 400 * MS};
    static twins t;
    t = (twins){book, fk_crowd_create(book, CAPACITY, NULL, NULL), .has_actors = has_actors, seed};
    for (int update = 0; update < updates; update++) {
        for (int changes = update ? 4 : 600; changes; changes--) {
            change_one(&t);
            steer_one(&t);
        }
        int odd = roll(&t, 0, 150);
        advance_both(&t, odd < 7 ? times[odd] : odd < 30 ? odd * 9 * MS : FK_SECOND / 60);
        if (!roll(&t, 0, 3))
            compare_members(&t);
        if (roll(&t, 0, 9))
            compare_events(&t);
        compare_members(&t);
    }
    fk_crowd_free(t.crowd);
    fk_book_free(book);
}

TEST(a_crowd_equals_single_players_exactly) {
    for (uint64_t round = 0; round < 12; round++) {
        uint64_t seed = round;
        fk_book *book = round < 8 ? random_book(&seed) : random_action_book(&seed);
        play_twins(book, false, seed, 400);
    }
}

TEST(a_crowd_equals_single_actors_exactly) {
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        fk_book *book = round % 2 ? random_book(&seed) : random_action_book(&seed);
        play_twins(book, true, seed, 100);
    }
}

TEST(members_keep_facing_their_way_through_every_change_of_clip) {
    play_twins(gallery_book(false), false, 1, 300);
    play_twins(gallery_book(false), true, 2, 300);
}

/* Reports are kept by groups of 65,536 members. */
TEST(a_large_crowd_tells_of_the_right_members) {
    enum { LARGE = 140000, EVERY = 7 };
    fk_book *book = must_flick("clip still frames 0 hold 10s\nclip beat frames 1");
    fk_crowd *crowd = fk_crowd_create(book, LARGE, NULL, NULL);
    for (int i = 0; i < LARGE; i++) {
        fk_player player = fk_player_start(book, i % EVERY == 0);
        fk_player_seek(&player, book, 0);
        fk_crowd_add(crowd, player);
    }
    fk_crowd_advance(crowd, 150 * MS);
    for (int i = 0; i < LARGE; i += 2 * EVERY)
        fk_crowd_remove(crowd, i);
    int member, expected = EVERY;
    for (fk_events events; fk_crowd_next(crowd, &member, &events); expected += 2 * EVERY)
        assert_int_equal(member, expected);
    assert_int_equal(expected, LARGE + EVERY);
    fk_crowd_free(crowd);
    fk_book_free(book);
}

TEST(a_failed_allocation_leaves_a_crowd_usable) {
    fk_book *book = gallery_book(false);
    fk_actor actor = fk_actor_start(book, 0);
    ledger accounts = {0};
    for (long failing = 1; failing == 1 || ledger_has_refused(&accounts); failing++) {
        accounts = (ledger){.fail_at = failing};
        fk_allocator allocator = ledger_allocator(&accounts);
        fk_error error = {0};
        fk_crowd *crowd = fk_crowd_create(book, 5000, &allocator, &error);
        assert_int_equal(error.status, crowd ? FK_OK : FK_ERROR_MEMORY);
        if (crowd) {
            int member = fk_crowd_add_actor(crowd, actor);
            assert_int_equal(member, ledger_has_refused(&accounts) ? FK_NONE : 0);
            assert_int_equal(fk_crowd_add_actor(crowd, actor), member + 1);
            assert_false(fk_crowd_set_actor(crowd, 0, (fk_actor){.player.clip = 99}));
            assert_int_equal(fk_crowd_add_actor(crowd, (fk_actor){.player.clip = 99}), FK_NONE);
        }
        fk_crowd_free(crowd);
        assert_int_equal(accounts.held, 0);
    }
    fk_book_free(book);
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
        cmocka_unit_test(a_crowd_equals_single_actors_exactly),
        cmocka_unit_test(members_keep_facing_their_way_through_every_change_of_clip),
        cmocka_unit_test(a_large_crowd_tells_of_the_right_members),
        cmocka_unit_test(a_failed_allocation_leaves_a_crowd_usable),
        cmocka_unit_test(members_can_be_removed_as_their_events_are_pulled),
        cmocka_unit_test(a_member_takes_under_32_bytes_and_nothing_is_allocated_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
