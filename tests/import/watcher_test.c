/* Live reloading, as a game uses it. */
#include "support/ledger.h"
#include "support/support.h"

#include <time.h>

#define HERO "source hero.png cell 32x32\n"

/* Updates every millisecond until something happens, or the time is up. */
static fk_reload update_for(fk_watcher *watcher, int milliseconds, fk_error *error) {
    fk_reload result;
    while (!(result = fk_watcher_update(watcher, error)) && milliseconds--)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    return result;
}

#define assert_next(watcher, result) assert_int_equal(update_for(watcher, 10000, NULL), result)
#define assert_quiet(watcher) assert_int_equal(update_for(watcher, 200, NULL), FK_RELOAD_NONE)

static fk_watcher *watch_hero(const fk_load_options *options) {
    scratch_copy("hero.png", ART "hero.png");
    const char *path = scratch_text("hero.flick", HERO "clip idle row 0\nclip walk row 1\n");
    fk_watcher *watcher = fk_watcher_create(path, options, NULL);
    assert_non_null(watcher);
    return watcher;
}

TEST(a_save_gives_a_new_book_and_the_old_one_lives_until_the_next_update) {
    ledger accounts = {0};
    fk_watcher *watcher = watch_hero(&(fk_load_options){.allocator = ledger_allocator(&accounts)});
    const fk_book *book = fk_watcher_book(watcher);
    fk_player player = fk_player_start(book, 1);
    long requests = accounts.requests;
    assert_quiet(watcher);
    assert_int_equal(accounts.requests, requests);

    scratch_text("hero.flick", HERO "clip walk row 1\n");
    assert_next(watcher, FK_RELOAD_DONE);
    assert_true(fk_player_reload(&player, book, fk_watcher_book(watcher)));
    assert_int_equal(player.clip, 0);
    size_t held = accounts.held;
    assert_quiet(watcher);
    assert_true(accounts.held < held);
    fk_watcher_free(watcher);
    assert_int_equal(accounts.held, 0);
}

TEST(a_broken_save_is_told_once_and_the_missing_file_is_watched) {
    fk_watcher *watcher = watch_hero(NULL);
    const fk_book *book = fk_watcher_book(watcher);
    fk_error error;
    scratch_text("hero.flick", "source later.png cell 32x32\nclip run row 2\n");
    assert_int_equal(update_for(watcher, 10000, &error), FK_RELOAD_FAILED);
    assert_contains(error.message, "later.png");
    assert_quiet(watcher);
    fk_watcher_revert(watcher);
    assert_ptr_equal(fk_watcher_book(watcher), book);
    scratch_copy("later.png", ART "hero.png");
    assert_next(watcher, FK_RELOAD_DONE);
    assert_int_equal(fk_clip_find(fk_watcher_book(watcher), "run"), 0);
    fk_watcher_free(watcher);
}

TEST(a_game_can_refuse_a_book) {
    fk_watcher *watcher = watch_hero(NULL);
    const fk_book *book = fk_watcher_book(watcher);
    scratch_text("hero.flick", HERO);
    assert_next(watcher, FK_RELOAD_DONE);
    fk_watcher_revert(watcher);
    assert_quiet(watcher);
    assert_ptr_equal(fk_watcher_book(watcher), book);
    assert_int_equal(fk_clip_count(book), 2);
    fk_watcher_free(watcher);
}

TEST(an_asset_folder_gains_a_part_and_survives_being_moved_away) {
    scratch_copy("game/hero.png", ART "hero.png");
    scratch_text("game/ally.flick", HERO "clip wave row 0\n");
    scratch_text("game/foes/imp.flick", "source ../hero.png cell 32x32\nclip lurk row 1\n");
    const char *folder = scratch_path("game");
    fk_watcher *watcher = fk_watcher_create_assets(&folder, 1, NULL, NULL);
    assert_non_null(watcher);
    scratch_copy("game/foes/orc.flick", scratch_path("game/foes/imp.flick"));
    assert_next(watcher, FK_RELOAD_DONE);
    assert_non_null(fk_book_part(fk_watcher_book(watcher), "foes/orc"));
    assert_int_equal(rename(folder, scratch_path("away")), 0);
    assert_next(watcher, FK_RELOAD_FAILED);
    assert_int_equal(rename(scratch_path("away"), folder), 0);
    assert_next(watcher, FK_RELOAD_DONE);
    fk_watcher_free(watcher);
}

typedef struct heard {
    int warnings, files, tasks;
} heard;

static void count_warning(void *user, const char *message) {
    ((heard *)user)->warnings += strstr(message, "guessed") != NULL;
}

static void count_file(void *user, const char *path) {
    ((heard *)user)->files += strstr(path, "coin.png") != NULL;
}

static void count_task(void *user, const char *task, int done, int total) {
    ((heard *)user)->tasks += *task && done < total;
}

TEST(the_callbacks_hear_of_every_load) {
    heard counts = {0};
    fk_load_options options = {.source.guess = FK_GUESS_ALWAYS,
                               .on_warning = count_warning,
                               .on_file = count_file,
                               .on_progress = count_task,
                               .user = &counts};
    fk_watcher *watcher =
        fk_watcher_create(scratch_copy("coin.png", ART "coin.png"), &options, NULL);
    counts = (heard){0};
    remove(scratch_path("coin.png"));
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    scratch_copy("coin.png", ART "coin.png");
    assert_next(watcher, FK_RELOAD_DONE);
    assert_true(counts.warnings == 1 && counts.files == 1 && counts.tasks > 0);
    fk_watcher_free(watcher);
}

TEST(a_first_load_that_fails_gives_no_watcher) {
    fk_error error;
    assert_null(fk_watcher_create(scratch_path("absent.flick"), NULL, &error));
    assert_contains(error.message, "absent.flick");
    assert_null(fk_watcher_create(NULL, NULL, &error));
    assert_contains(error.message, "no path");
    assert_null(fk_watcher_create_assets(NULL, 0, NULL, &error));
    assert_contains(error.message, "nothing to pack");
    fk_watcher_free(NULL);
}

TEST(running_out_of_memory_leaks_nothing) {
    fk_watcher_free(watch_hero(NULL));
    ledger accounts = {0};
    for (long request = 1; request == 1 || ledger_has_refused(&accounts); request++) {
        accounts = (ledger){.fail_at = request};
        fk_load_options options = {.allocator = ledger_allocator(&accounts)};
        fk_error error;
        fk_watcher *watcher = fk_watcher_create(scratch_path("hero.flick"), &options, &error);
        assert_true(watcher || error.status == FK_ERROR_MEMORY);
        fk_watcher_free(watcher);
        assert_int_equal(accounts.held, 0);
    }
}

TEST(a_reload_with_no_memory_keeps_the_book_and_the_watch) {
    ledger accounts = {0};
    fk_watcher *watcher = watch_hero(&(fk_load_options){.allocator = ledger_allocator(&accounts)});
    accounts.fail_at = accounts.requests + 1;
    accounts.stay_dry = true;
    scratch_text("hero.flick", HERO);
    assert_next(watcher, FK_RELOAD_FAILED);
    accounts.fail_at = 0;
    scratch_text("hero.flick", HERO "clip run row 2\n");
    assert_next(watcher, FK_RELOAD_DONE);
    fk_watcher_free(watcher);
    assert_int_equal(accounts.held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_gives_a_new_book_and_the_old_one_lives_until_the_next_update),
        cmocka_unit_test(a_broken_save_is_told_once_and_the_missing_file_is_watched),
        cmocka_unit_test(a_game_can_refuse_a_book),
        cmocka_unit_test(an_asset_folder_gains_a_part_and_survives_being_moved_away),
        cmocka_unit_test(the_callbacks_hear_of_every_load),
        cmocka_unit_test(a_first_load_that_fails_gives_no_watcher),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_reload_with_no_memory_keeps_the_book_and_the_watch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
