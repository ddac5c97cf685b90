/* Outfits against a plain composite of their sheets: in software, through a batch, packed in every
 * way, as parts, and in a crowd. The adapters' tests hold SDL and raylib to the same composite. */
#include "draw/painter.h"
#include "support/books.h"
#include "support/ledger.h"
#include "support/wardrobe.h"

enum { SIDE = WARDROBE_SIDE, OUTFITS = 36 };

/* With no painter, it uses the plain renderer. A painter draws in bands. */
static void draw_dressed(const fk_painter *painter, fk_colour *picture, fk_sprite sprite,
                         wardrobe_pose pose) {
    fk_canvas canvas = {.pixels = picture, .width = SIDE, .height = SIDE};
    fk_place place = wardrobe_place(pose);
    for (fk_layers layers = fk_sprite_dress(sprite, place, pose.outfit);
         fk_layers_next(&layers, &sprite, &place);) {
        if (!painter)
            assert_true(fk_canvas_draw(&canvas, sprite, place, NULL));
        for (int i = 0; painter && i < 8; i++) {
            fk_canvas band = fk_canvas_band(&canvas, i, 8);
            assert_true(fk_painter_draw(painter, &band, sprite, place, NULL));
        }
    }
}

static void check_pose(const fk_painter *painter, fk_sprite sprite, int number, bool with_pivots) {
    fk_colour expected[SIDE * SIDE] = {0}, shown[SIDE * SIDE] = {0};
    wardrobe_composite(wardrobe_pose_of(number), with_pivots, expected);
    draw_dressed(painter, shown, sprite, wardrobe_pose_of(number));
    if (memcmp(shown, expected, sizeof shown) != 0)
        fail_msg("pose %d differs in the %s", number, painter ? "painter" : "plain renderer");
}

static void check_outfits(const fk_book *book, int outfits, bool with_pivots) {
    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    assert_non_null(painter);
    for (int i = 0; i < outfits * WARDROBE_POSES; i++) {
        fk_sprite sprite = wardrobe_sprite(book, wardrobe_pose_of(i));
        check_pose(NULL, sprite, i, with_pivots);
        check_pose(painter, sprite, i, with_pivots);
    }
    fk_painter_free(painter);
}

TEST(every_outfit_equals_the_composite_under_every_facing_and_flip) {
    for (int with_pivots = 0; with_pivots < 2; with_pivots++) {
        fk_book *book = wardrobe_book(with_pivots);
        check_outfits(book, OUTFITS, with_pivots);
        fk_book_free(book);
    }
}

TEST(so_it_does_under_every_pack_option) {
    for (int i = 0; i < 2 * WARDROBE_PACKS; i++) {
        fk_pack_options options = wardrobe_pack_options(i / 2);
        fk_book *book = wardrobe_book(i % 2), *packed = fk_pack(book, &options, NULL);
        assert_non_null(packed);
        check_outfits(packed, 3, i % 2);
        fk_book_free(packed);
        fk_book_free(book);
    }
}

static void add_dressed(fk_batch *batch, const fk_book *book, wardrobe_pose pose) {
    fk_sprite sprite = wardrobe_sprite(book, pose);
    fk_place place = wardrobe_place(pose);
    for (fk_layers layers = fk_sprite_dress(sprite, place, pose.outfit);
         fk_layers_next(&layers, &sprite, &place);)
        fk_batch_add(batch, sprite, place);
}

static int take_runs(fk_batch *batch, const fk_book *whole) {
    fk_mesh mesh;
    assert_true(fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL));
    for (int i = 0; i < mesh.run_count; i++)
        assert_ptr_equal(mesh.runs[i].book, whole);
    fk_batch_clear(batch);
    return mesh.run_count;
}

/* Counts the runs of every outfit and pose of a clip, or of both clips if that is FK_NONE. */
static int runs_of(const fk_book *book, int clip, bool with_gun) {
    fk_batch *batch = fk_batch_create(NULL, NULL);
    for (int i = 0; i < OUTFITS * WARDROBE_POSES; i++) {
        wardrobe_pose pose = wardrobe_pose_of(i);
        if (!with_gun)
            fk_outfit_wear(&pose.outfit, book, "gun", NULL);
        if (clip == FK_NONE || pose.clip == clip)
            add_dressed(batch, book, pose);
    }
    int runs = take_runs(batch, fk_book_whole(book));
    fk_batch_free(batch);
    return runs;
}

TEST(parts_share_a_run_and_a_painter) {
    fk_book *character = wardrobe_book(true), *cast = wardrobe_cast(character, 3),
            *packed = fk_pack(cast, NULL, NULL);
    const fk_book *first = fk_book_part(packed, "a"), *last = fk_book_part(packed, "c");
    fk_batch *batch = fk_batch_create(NULL, NULL);
    add_dressed(batch, first, wardrobe_pose_of(5));
    add_dressed(batch, last, wardrobe_pose_of(5));
    assert_int_equal(take_runs(batch, packed), 1);
    fk_batch_free(batch);

    /* With its pages wiped, only the painter's own blocks can still show the character. */
    fk_painter *painter = fk_painter_create(first, NULL, NULL);
    check_outfits(last, 3, true);
    const fk_page *page = fk_page_get(packed, 0);
    memset((uint8_t *)page->pixels, 0, (size_t)page->width * page->height * 4);
    for (int i = WARDROBE_POSES * 3; i < WARDROBE_POSES * 4; i++)
        check_pose(painter, wardrobe_sprite(last, wardrobe_pose_of(i)), i, true);
    fk_painter_free(painter);
    fk_book_free(packed);
    fk_book_free(cast);
    fk_book_free(character);
}

TEST(a_packed_character_shares_one_page_with_its_layers) {
    fk_book *character = wardrobe_book(true), *cast = wardrobe_cast(character, 5);
    fk_book *packed = fk_pack(cast, &(fk_pack_options){.max_size = 200}, NULL);
    assert_in_range(fk_page_count(packed), 3, 5);
    for (int i = 0; i < fk_part_count(packed); i++)
        assert_int_equal(runs_of(fk_book_part(packed, fk_part_name(packed, i)), FK_NONE, true), 1);
    fk_book_free(packed);
    fk_book_free(cast);
    fk_book_free(character);
}

TEST(a_character_that_outgrows_a_page_keeps_each_clip_on_one) {
    fk_book *book = wardrobe_book(true),
            *packed = fk_pack(book, &(fk_pack_options){.max_size = 144}, NULL);
    assert_int_equal(fk_page_count(packed), 2);
    assert_int_equal(runs_of(packed, 0, false), 1);
    assert_int_equal(runs_of(packed, 1, false), 1);

    /* The blue hair repeats the red, but for its first row. */
    for (int i = 0; i < 18; i++)
        assert_int_equal(fk_drawing_compare_stored(fk_drawing_get(packed, 18 + i),
                                                   fk_drawing_get(packed, 36 + i)) == 0,
                         i >= 3);
    fk_book_free(packed);
    fk_book_free(book);
}

TEST(a_crowds_members_are_turned_and_dressed_with_no_allocation) {
    ledger accounts = {0};
    fk_allocator allocator = ledger_allocator(&accounts);
    fk_book *original = wardrobe_book(true),
            *book = fk_book_recolour(original, NULL, 0, &allocator, NULL);
    fk_crowd *crowd = fk_crowd_create(book, 2, &allocator, NULL);
    fk_painter *painter = fk_painter_create(book, &allocator, NULL);
    long requests = accounts.requests;
    for (int clip = 0; clip < 2; clip++)
        assert_int_equal(fk_crowd_add(crowd, fk_player_start(book, clip)), clip);
    for (int step = 0; step < 3; step++, fk_crowd_advance(crowd, 100 * MS))
        for (int i = 0; i < 3 * WARDROBE_POSES; i++) {
            wardrobe_pose pose = wardrobe_pose_of(i);
            if (pose.step == step)
                check_pose(painter,
                           fk_sprite_facing(fk_crowd_sprite(crowd, pose.clip), pose.direction), i,
                           true);
        }
    assert_int_equal(accounts.requests, requests);
    fk_painter_free(painter);
    fk_crowd_free(crowd);
    fk_book_free(book);
    fk_book_free(original);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_outfit_equals_the_composite_under_every_facing_and_flip),
        cmocka_unit_test(so_it_does_under_every_pack_option),
        cmocka_unit_test(parts_share_a_run_and_a_painter),
        cmocka_unit_test(a_packed_character_shares_one_page_with_its_layers),
        cmocka_unit_test(a_character_that_outgrows_a_page_keeps_each_clip_on_one),
        cmocka_unit_test(a_crowds_members_are_turned_and_dressed_with_no_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
