#include "support/support.h"

enum { PAGES = 3, DRAWINGS = 48, SPRITES = 700 };

/* Pages with no pixels. Drawing 0 is a plain 8x4 at 16,8; the rest are stored in every way. */
static fk_book *varied_book(void) {
    uint64_t seed = 1;
    fk_builder *builder = fk_builder_create(NULL, NULL);
    for (int i = 0; i < PAGES; i++)
        fk_builder_page(builder, &(fk_page){.width = 64 + 3 * i, .height = 32 + i});
    fk_builder_drawing(builder, &(fk_drawing){.area = {16, 8, 8, 4}});
    for (int i = 1; i < DRAWINGS; i++)
        fk_builder_drawing(builder,
                           &(fk_drawing){.page = random_between(&seed, 0, PAGES - 1),
                                         .area = {i, i / 3, random_between(&seed, 1, 9), 7},
                                         .width = 16,
                                         .height = 15,
                                         .trim_x = i % 5,
                                         .trim_y = i % 4,
                                         .turn = i < 24 ? i % 3 : 0,
                                         .mirror = i < 24 ? i % 4 : 0,
                                         .has_pivot = i % 7 > 2,
                                         .pivot = {7.5F, 14}});
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    return book;
}

typedef struct entry {
    fk_sprite sprite;
    fk_place place;
    int number;
    double key;
} entry;

static entry random_entry(uint64_t *seed, fk_book *books[2], int number) {
    fk_book *book = books[random_between(seed, 0, 1)];
    entry made = {.sprite = fk_drawing_sprite(book, random_between(seed, 0, DRAWINGS - 1)),
                  .place = fk_at((float)random_between(seed, -99, 99) / 4, (float)number / 6),
                  .number = number};
    made.sprite.flip = random_between(seed, 0, 3);
    made.place.flip = random_between(seed, 0, 3);
    made.place.scale_x = (float)(random_between(seed, -3, 3) * 2 + 1) / 3;
    made.place.scale_y = (float)random_between(seed, 1, 3);
    made.place.rotation = number % 4 ? 0 : (float)random_between(seed, 0, 24) * 15;
    made.place.tint = (fk_colour){number % 256, number / 256, 3, 200};
    made.place.blend = number % 5 ? FK_BLEND_OVER : FK_BLEND_ADD;
    made.place.depth = (float)random_between(seed, -9, 9) * (number % 2 ? 0.37F : -1e6F);
    return made;
}

static bool belongs_in(const entry *item, const fk_run *run) {
    return item->sprite.book == run->book && item->sprite.anchor->page == run->page &&
           item->place.blend == run->blend;
}

static double key_of(const entry *entries, int i, fk_order order) {
    if (order != FK_ORDER_PAGE)
        return order == FK_ORDER_DEPTH ? entries[i].place.depth : 0;
    fk_run run = {entries[i].sprite.book,
                  entries[i].sprite.anchor->page,
                  entries[i].place.blend,
                  0,
                  0,
                  false};
    int first = 0;
    while (!belongs_in(&entries[first], &run))
        first++;
    return first;
}

static int by_key(const void *left, const void *right) {
    const entry *a = left, *b = right;
    return a->key == b->key ? a->number - b->number : a->key < b->key ? -1 : 1;
}

static void check_quad(const fk_mesh *mesh, int quad, const entry *item) {
    fk_vertex alone[4];
    assert_int_equal(fk_sprite_vertices(item->sprite, item->place, alone),
                     item->sprite.anchor->page);
    for (int i = 0; i < 6; i++) {
        const fk_vertex *got = &mesh->vertices[mesh->indices[6 * quad + i]];
        const fk_vertex *want = &alone[(int[]){0, 1, 2, 0, 2, 3}[i]];
        assert_true(got->x == want->x && got->y == want->y);
        assert_true(got->u == want->u && got->v == want->v);
        assert_memory_equal(&got->tint, &item->place.tint, sizeof(fk_colour));
    }
}

static void check_mesh(const fk_mesh *mesh, const entry *entries) {
    int quad = 0;
    for (const fk_run *run = mesh->runs; run < mesh->runs + mesh->run_count; run++) {
        assert_int_equal(run->first_quad, quad);
        for (; quad < run->first_quad + run->quad_count; quad++) {
            assert_true(belongs_in(&entries[quad], run));
            check_quad(mesh, quad, &entries[quad]);
        }
        assert_true(quad == SPRITES || !belongs_in(&entries[quad], run));
    }
    assert_int_equal(quad, SPRITES);
    assert_int_equal(mesh->quad_count, SPRITES);
}

TEST(every_order_is_stable_and_has_the_longest_runs) {
    fk_book *books[] = {varied_book(), varied_book()};
    fk_batch *batch = fk_batch_create(NULL, NULL);
    static entry added[SPRITES], expected[SPRITES];
    for (uint64_t round = 0, seed = 7; round < 4; round++) {
        fk_mesh mesh;
        fk_batch_clear(batch);
        for (int i = 0; i < SPRITES; i++) {
            added[i] = random_entry(&seed, books, i);
            fk_batch_add(batch, added[i].sprite, added[i].place);
            if (i == 100) /* a sort must not disturb what follows */
                assert_true(fk_batch_mesh(batch, FK_ORDER_DEPTH, &mesh, NULL));
        }
        for (int order = FK_ORDER_PAGE; order >= FK_ORDER_ADDED; order--) {
            for (int i = 0; i < SPRITES; i++) {
                expected[i] = added[i];
                expected[i].key = key_of(added, i, order);
            }
            qsort(expected, SPRITES, sizeof *expected, by_key);
            assert_true(fk_batch_mesh(batch, order, &mesh, NULL));
            check_mesh(&mesh, expected);
        }
    }
    fk_batch_free(batch);
    fk_book_free(books[0]);
    fk_book_free(books[1]);
}

TEST(at_half_a_pixel_each_texel_is_sampled_once) {
    fk_book *book = varied_book();
    fk_vertex v[4];
    fk_sprite_vertices(fk_drawing_sprite(book, 0), fk_at(10, 20), v);
    assert_true(v[0].x == 10 && v[0].y == 20 && v[2].x == 18 && v[2].y == 24);
    assert_true(v[0].u * 64 > 16 && v[2].u * 64 < 24 && v[0].v * 32 > 8 && v[2].v * 32 < 12);

    fk_sprite_vertices(fk_drawing_sprite(book, 0), fk_at(10.5F, 20), v);
    assert_true(v[0].x < 10.5 && v[1].x < 18.5);
    for (int i = 0; i < 8; i++) {
        double along = (10.5 + i - v[0].x) / (v[1].x - v[0].x);
        double texel = (v[0].u + along * (v[1].u - v[0].u)) * 64;
        assert_true(texel > 16 + i + 1.0 / 256 && texel < 16 + i + 0.5);
    }
    fk_book_free(book);
}

TEST(what_shows_nothing_is_left_out) {
    fk_book *book = varied_book();
    fk_batch *batch = fk_batch_create(NULL, NULL);
    fk_place flat = fk_at(0, 0), clear = fk_at(0, 0);
    flat.scale_y = 0;
    clear.tint.a = 0;
    fk_batch_add(batch, (fk_sprite){0}, fk_at(0, 0));
    fk_batch_add(batch, fk_drawing_sprite(book, 0), flat);
    fk_batch_add(batch, fk_drawing_sprite(book, 0), clear);
    fk_mesh mesh;
    assert_true(fk_batch_mesh(batch, FK_ORDER_DEPTH, &mesh, NULL));
    assert_int_equal(mesh.quad_count + mesh.run_count, 0);
    fk_batch_free(batch);
    fk_book_free(book);
}

/* Fails only the allocation at which the count reaches 0. */
static void *allocate_all_but_one(void *countdown, size_t size) {
    return --*(int *)countdown ? test_malloc(size) : NULL;
}

static void release(void *user, void *memory) {
    (void)user;
    test_free(memory);
}

static bool fill_and_sort(fk_batch *batch, const fk_book *book, fk_error *error) {
    fk_mesh mesh;
    fk_batch_clear(batch);
    for (int i = 0; i < SPRITES; i++)
        fk_batch_add(batch, fk_drawing_sprite(book, i % DRAWINGS), fk_at(0, 0));
    bool made = fk_batch_mesh(batch, FK_ORDER_PAGE, &mesh, error);
    assert_int_equal(mesh.quad_count, made ? SPRITES : 0);
    return made;
}

TEST(lack_of_memory_is_reported_and_passes) {
    fk_book *book = varied_book();
    for (int failing = 1, countdown = 0; countdown <= 0; failing++) {
        countdown = failing;
        fk_error error = {0};
        fk_allocator allocator = {allocate_all_but_one, release, &countdown};
        fk_batch *batch = fk_batch_create(&allocator, &error);
        bool made = batch && fill_and_sort(batch, book, &error);
        assert_int_equal(made, countdown > 0);
        assert_int_equal(error.status, made ? FK_OK : FK_ERROR_MEMORY);

        int before = countdown;
        assert_true(!batch || fill_and_sort(batch, book, NULL));
        assert_true(!made || countdown == before); /* a second frame allocates nothing */
        fk_batch_free(batch);
    }
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_order_is_stable_and_has_the_longest_runs),
        cmocka_unit_test(at_half_a_pixel_each_texel_is_sampled_once),
        cmocka_unit_test(what_shows_nothing_is_left_out),
        cmocka_unit_test(lack_of_memory_is_reported_and_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
