/* The short cuts of crowds and batches, against fk_sprite_runs and fk_sprite_quad. */
#include "support/gallery.h"
#include "support/ledger.h"

#include <math.h>

enum { MEMBERS = 700 };

static fk_place odd_place(uint64_t *seed) {
    static const float oddities[] = {0, -0.0F, NAN, INFINITY, -INFINITY, 1e-30F, 0.5F, -7.3F, 33};
    fk_place place = gallery_place(500, seed);
    float *fields[] = {&place.x, &place.y, &place.scale_x, &place.scale_y, &place.rotation};
    place.x /= 6;
    place.y /= 2;
    gallery_colour(&place, seed);
    int field = random_between(seed, 0, 19);
    if (field < 5)
        *fields[field] = oddities[random_between(seed, 0, 8)];
    if (field == 5)
        place.tint.a = 0;
    return place;
}

static void check_run(const fk_run *runs, int run_count, int quad, const fk_run *want) {
    const fk_run *run = runs;
    while (quad >= run->first_quad + run->quad_count)
        assert_true(++run < runs + run_count);
    assert_true(run->book == want->book && run->page == want->page && run->blend == want->blend);
    assert_int_equal(run->silhouette, want->silhouette);
}

static void check_quads(fk_batch *batch, const fk_crowd *crowd, const fk_place *places) {
    fk_mesh mesh;
    assert_true(fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL));
    int quad = 0;
    for (int member = 0; member < MEMBERS; member++) {
        fk_vertex want[8];
        fk_run runs[2];
        int count = fk_sprite_runs(fk_crowd_sprite(crowd, member), places[member], want, runs);
        for (int i = 0; i < 4 * count; i++) {
            check_run(mesh.runs, mesh.run_count, quad + i / 4, &runs[i / 4]);
            const fk_vertex *got = &mesh.vertices[4 * quad + i];
            assert_true(got->x == want[i].x && got->y == want[i].y);
            assert_true(got->u == want[i].u && got->v == want[i].v);
            assert_memory_equal(&got->tint, &want[i].tint, sizeof(fk_colour));
        }
        quad += count;
    }
    assert_int_equal(mesh.quad_count, quad);
}

/* This does a vertex shader's work. */
static void check_corners(const fk_instance *item, const fk_corner *table, const fk_quad *quad) {
    float cosine = cosf(item->rotation * (float)(M_PI / 180));
    float sine = sinf(item->rotation * (float)(M_PI / 180));
    for (int i = 0; i < 4; i++) {
        const fk_corner *corner = &table[4 * item->drawing + i];
        float x = corner->x * item->scale_x, y = corner->y * item->scale_y;
        assert_true(fabsf(item->x + cosine * x - sine * y - quad->corners[i].x) < 0.001F);
        assert_true(fabsf(item->y + sine * x + cosine * y - quad->corners[i].y) < 0.001F);
    }
}

static void check_instances(fk_batch *batch, const fk_crowd *crowd, const fk_place *places) {
    fk_instances list;
    assert_true(fk_batch_instances(batch, FK_ORDER_ADDED, &list, NULL));
    fk_corner *table = calloc(fk_book_corners(list.runs->book, NULL), sizeof *table);
    fk_book_corners(fk_book_part(list.runs->book, "late"), table);
    int count = 0;
    for (int member = 0; member < MEMBERS; member++) {
        fk_sprite sprite = fk_crowd_sprite(crowd, member);
        const fk_place *place = &places[member];
        fk_quad quad;
        if (!fk_sprite_quad(sprite, *place, &quad))
            continue;
        fk_run run = {.book = fk_book_whole(sprite.book), .page = quad.page, .blend = place->blend};
        check_run(list.runs, list.run_count, count, &run);
        const fk_instance *item = &list.items[count++];
        check_corners(item, table, &quad);
        assert_memory_equal(&fk_drawing_get(run.book, item->drawing)->area, &quad.area,
                            sizeof quad.area);
        assert_memory_equal(&item->tint, &place->tint, sizeof(fk_colour));
        assert_memory_equal(&item->flash, &place->flash, sizeof(fk_colour));
    }
    assert_int_equal(list.count, count);
    free(table);
}

static void fill(fk_batch *batch, const fk_crowd *crowd, const fk_place *places, bool one_by_one) {
    fk_batch_clear(batch);
    if (!one_by_one)
        fk_crowd_fill(crowd, batch, places);
    for (int member = 0; one_by_one && member < MEMBERS; member++)
        fk_batch_add(batch, fk_crowd_sprite(crowd, member), places[member]);
}

TEST(every_way_to_fill_a_batch_agrees_with_the_plain_one) {
    fk_book *book = gallery_book(false);
    static fk_place places[MEMBERS];
    for (uint64_t round = 0, seed = 1; round < 6; round++) {
        fk_crowd *crowd =
            gallery_crowd(round % 2 ? book : fk_book_part(book, "late"), MEMBERS, &seed);
        fk_batch *quads = fk_batch_create(NULL, NULL);
        fk_batch *instances = fk_batch_create_instanced(NULL, NULL);
        for (int frame = 0; frame < 10; frame++) {
            for (int i = 0; i < MEMBERS; i++)
                places[i] = odd_place(&seed);
            fk_crowd_remove(crowd, random_between(&seed, 0, MEMBERS - 1));
            fk_crowd_advance(crowd, 20 * MS);
            fill(quads, crowd, places, frame % 3 == 2);
            fill(instances, crowd, places, frame % 3 == 2);
            check_quads(quads, crowd, places);
            check_instances(instances, crowd, places);
        }
        fk_batch_free(quads);
        fk_batch_free(instances);
        fk_crowd_free(crowd);
    }
    fk_book_free(book);
}

/* Leaves a member paused on a step that shows, on that page. */
static void pause_on_page(fk_crowd *crowd, const fk_book *book, int member, int page,
                          uint64_t *seed) {
    for (const fk_drawing *shown = NULL; !shown || shown->page != page || !shown->area.width;) {
        fk_player player = fk_player_start(book, random_between(seed, 0, 5));
        fk_player_seek(&player, book, random_between(seed, 0, 149) * MS);
        fk_player_pause(&player, true);
        fk_crowd_set(crowd, member, player);
        shown = fk_drawing_get(book, fk_crowd_drawings(crowd)[member]);
    }
}

static void make_odd(fk_crowd *crowd, const fk_book *book, int member, fk_place *place,
                     uint64_t *seed) {
    static const float oddities[] = {0, NAN, INFINITY, -INFINITY, 30};
    float *fields[] = {&place->x, &place->y, &place->scale_x, &place->scale_y, &place->rotation};
    int kind = random_between(seed, 0, 9);
    if (kind < 5)
        *fields[kind] = oddities[random_between(seed, 0, 4)];
    else if (kind == 5)
        place->tint.a = 0;
    else if (kind == 6)
        place->blend ^= 1;
    else if (kind == 7)
        fk_crowd_remove(crowd, member);
    else if (kind == 8)
        pause_on_page(crowd, book, member, !fk_crowd_sprite(crowd, member).anchor->page, seed);
    else
        fk_crowd_set(crowd, member, fk_player_start(book, 1)); /* The advance leaves it behind. */
    fk_crowd_advance(crowd, 40 * MS);
}

/* Instances of a long run are written many at a time, and checked afterwards. */
TEST(one_odd_member_is_noticed_in_a_long_run) {
    fk_book *whole = gallery_book(false);
    fk_batch *batch = fk_batch_create_instanced(NULL, NULL);
    static fk_place places[MEMBERS];
    for (uint64_t round = 0, seed = 4; round < 200; round++) {
        const fk_book *book = round % 3 ? whole : fk_book_part(whole, "late");
        fk_crowd *crowd = gallery_crowd(book, MEMBERS, &seed);
        for (int i = 0; i < MEMBERS; i++) {
            pause_on_page(crowd, book, i, round % 7 == 0, &seed);
            places[i] = gallery_place(500, &seed);
            places[i].rotation = 0;
            places[i].blend = round % 2;
            places[i].tint.g = places[i].flash.a = i % 256;
        }
        int odd = random_between(&seed, MEMBERS / 2, MEMBERS - 1);
        make_odd(crowd, book, odd, &places[odd], &seed);
        fill(batch, crowd, places, false);
        check_instances(batch, crowd, places);
        fk_crowd_free(crowd);
    }
    fk_batch_free(batch);
    fk_book_free(whole);
}

/* Each sprite's number is in its tint. */
TEST(instances_are_sorted_as_quads_are) {
    fk_book *book = gallery_book(false);
    uint64_t seed = 2;
    fk_crowd *crowd = gallery_crowd(book, MEMBERS, &seed);
    fk_batch *quads = fk_batch_create(NULL, NULL),
             *instances = fk_batch_create_instanced(NULL, NULL);
    static fk_place places[MEMBERS];
    for (int i = 0; i < MEMBERS; i++) {
        places[i] = gallery_place(500, &seed);
        places[i].tint = (fk_colour){i % 256, i / 256, 0, 255};
        places[i].blend = i % 9 == 0;
    }
    fill(quads, crowd, places, true);
    fill(instances, crowd, places, false);
    for (int order = FK_ORDER_PAGE; order >= FK_ORDER_ADDED; order--) {
        fk_mesh mesh;
        fk_instances list;
        assert_true(fk_batch_mesh(quads, order, &mesh, NULL));
        assert_true(fk_batch_instances(instances, order, &list, NULL));
        assert_true(list.count == mesh.quad_count && list.run_count == mesh.run_count);
        for (int i = 0; i < list.count; i++)
            assert_memory_equal(&list.items[i].tint, &mesh.vertices[4 * i].tint, sizeof(fk_colour));
        for (int i = 0; i < list.run_count; i++)
            assert_int_equal(list.runs[i].quad_count, mesh.runs[i].quad_count);
    }
    fk_batch_free(quads);
    fk_batch_free(instances);
    fk_crowd_free(crowd);
    fk_book_free(book);
}

TEST(each_kind_of_batch_refuses_the_other_kinds_call) {
    fk_batch *quads = fk_batch_create(NULL, NULL),
             *instances = fk_batch_create_instanced(NULL, NULL);
    fk_error error;
    assert_false(fk_batch_mesh(instances, FK_ORDER_ADDED, &(fk_mesh){0}, &error));
    assert_contains(error.message, "fk_batch_instances");
    assert_false(fk_batch_instances(quads, FK_ORDER_ADDED, &(fk_instances){0}, &error));
    assert_contains(error.message, "fk_batch_create_instanced");
    fk_batch_free(quads);
    fk_batch_free(instances);
}

TEST(an_instanced_batch_reports_a_lack_of_memory) {
    fk_book *book = gallery_book(false);
    fk_crowd *crowd = gallery_crowd(book, MEMBERS, &(uint64_t){3});
    static fk_place places[MEMBERS];
    for (int i = 0; i < MEMBERS; i++)
        places[i] = fk_at(0, 0);
    ledger accounts = {0};
    for (long failing = 1; failing == 1 || ledger_has_refused(&accounts); failing++) {
        accounts = (ledger){.fail_at = failing};
        fk_allocator allocator = ledger_allocator(&accounts);
        fk_error error = {0};
        fk_batch *batch = fk_batch_create_instanced(&allocator, &error);
        if (batch) {
            fk_crowd_fill(crowd, batch, places);
            fk_batch_instances(batch, FK_ORDER_PAGE, &(fk_instances){0}, &error);
        }
        assert_int_equal(error.status, ledger_has_refused(&accounts) ? FK_ERROR_MEMORY : FK_OK);
        fk_batch_free(batch);
        assert_int_equal(accounts.held, 0);
    }
    fk_crowd_free(crowd);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_fill_a_batch_agrees_with_the_plain_one),
        cmocka_unit_test(one_odd_member_is_noticed_in_a_long_run),
        cmocka_unit_test(instances_are_sorted_as_quads_are),
        cmocka_unit_test(each_kind_of_batch_refuses_the_other_kinds_call),
        cmocka_unit_test(an_instanced_batch_reports_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
