/* Threads that share a book get what one thread gets. ThreadSanitizer runs this too. */
#include "everywhere/workout.h"
#include "support/support.h"

#include <pthread.h>

enum { THREADS = 4 };

typedef struct job {
    void (*work)(struct job *);
    const fk_book *book;
    const fk_painter *painter;
    fk_canvas canvas;
    uint64_t hash;
} job;

static void *do_job(void *given) {
    job *mine = given;
    mine->work(mine);
    return NULL;
}

static void run_at_once(job jobs[THREADS]) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, do_job, &jobs[i]), 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
}

/* The threads go first, so that it is they who would race to fill any cache. */
static void check_together_as_alone(job alone) {
    job jobs[THREADS];
    for (int i = 0; i < THREADS; i++)
        jobs[i] = alone;
    run_at_once(jobs);
    alone.work(&alone);
    assert_true(alone.hash != 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(jobs[i].hash, alone.hash);
}

static void play(job *mine) {
    mine->hash = hash_traces(mine->book) ^ hash_geometry(mine->book);
}

TEST(players_crowds_and_batches_share_a_book) {
    fk_book *book = workout_book(NULL);
    assert_non_null(book);
    check_together_as_alone((job){.work = play, .book = book});
    fk_book_free(book);
}

static void paint(job *mine) {
    draw_scene(mine->book, mine->painter, &mine->canvas, 1);
}

TEST(bands_share_a_painter_and_a_canvas) {
    static uint8_t alone[SCENE_BYTES], together[SCENE_BYTES];
    fk_book *book = workout_book(NULL);
    assert_non_null(book);
    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    assert_non_null(painter);
    fk_canvas canvas = {.pixels = together, .width = SCENE_WIDTH, .height = SCENE_HEIGHT};
    job jobs[THREADS];
    for (int i = 0; i < THREADS; i++)
        jobs[i] = (job){paint, book, i ? painter : NULL, fk_canvas_band(&canvas, i, THREADS), 0};
    run_at_once(jobs);
    canvas.pixels = alone;
    draw_scene(book, NULL, &canvas, 1);
    assert_memory_equal(together, alone, SCENE_BYTES);
    fk_painter_free(painter);
    fk_book_free(book);
}

/* A file that does not load leaves a hash of 0. */
static void load(job *mine) {
    static const char *const paths[] = {
        ART "hero.flick",
        ART "bat",
        ART "coin.png",
        FIXTURES "aseprite/layers.aseprite",
        FIXTURES "atlas/hash.json",
        FIXTURES "atlas/new.atlas",
        FIXTURES "atlas/sparrow.xml",
        FIXTURES "image/disposal.apng",
        FIXTURES "image/disposal.gif",
#if FK_WITH_WEBP
        FIXTURES "image/animated.webp",
#endif
    };
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        fk_load_options options = {.source.guess = i == 2 ? FK_GUESS_LONE_IMAGE : FK_GUESS_NEVER};
        fk_book *book = fk_load(paths[i], &options, NULL);
        if (!book)
            return;
        hash_number(&hash, (int64_t)hash_geometry(book));
        const fk_page *page = fk_page_get(book, 0);
        for (int byte = 0; byte < page->width * page->height * 4; byte++)
            hash_number(&hash, page->pixels[byte]);
        fk_book_free(book);
    }
    mine->hash = hash;
}

TEST(loads_are_independent) {
    check_together_as_alone((job){.work = load});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_crowds_and_batches_share_a_book),
        cmocka_unit_test(bands_share_a_painter_and_a_canvas),
        cmocka_unit_test(loads_are_independent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
