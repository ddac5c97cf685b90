/* The OpenGL example's renderer and shaders, on Mesa, against the canvas. */
#include "renderer.h"
#include "support/display.h"
#include "support/gallery.h"

enum { SIDE = 128, SPRITES = 12, SCENES = 40 };

static uint8_t expected[SIDE][SIDE][4];
static const fk_canvas canvas = {.pixels = expected, .width = SIDE, .height = SIDE};
static fk_book *book;
static fk_batch *quads, *instances;

static void open_scenes(bool soft) {
    book = gallery_book(soft);
    quads = fk_batch_create(NULL, NULL);
    instances = fk_batch_create_instanced(NULL, NULL);
    if (!renderer_open("test", SIDE, SIDE, book))
        fail_msg("%s", SDL_GetError());
}

static int close_scenes(void **state) {
    (void)state;
    renderer_close();
    fk_batch_free(quads);
    fk_batch_free(instances);
    fk_book_free(book);
    return 0;
}

/* The scenes take turns between the whole book and its part. */
static const fk_book *begin_scene(int number) {
    fk_canvas_clear(&canvas, (fk_colour){51, 102, 153, 255});
    fk_batch_clear(quads);
    fk_batch_clear(instances);
    return number % 2 ? book : fk_book_part(book, "late");
}

static void add_to_scene(fk_sprite sprite, fk_place place) {
    assert_true(fk_canvas_draw(&canvas, sprite, place, NULL));
    fk_batch_add(quads, sprite, place);
    fk_batch_add(instances, sprite, place);
}

/* Counts the pixels that differ from the canvas's. */
static int pixels_apart(int tolerance) {
    static uint8_t shown[SIDE][SIDE][4];
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, shown);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    int count = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const uint8_t *a = shown[SIDE - 1 - y][x], *b = expected[y][x];
            count += abs(a[0] - b[0]) > tolerance || abs(a[1] - b[1]) > tolerance ||
                     abs(a[2] - b[2]) > tolerance;
        }
    }
    return count;
}

static void check_scene(int tolerance, int most_apart) {
    fk_mesh mesh;
    fk_instances list;
    assert_true(fk_batch_mesh(quads, FK_ORDER_ADDED, &mesh, NULL));
    assert_true(fk_batch_instances(instances, FK_ORDER_ADDED, &list, NULL));
    glClearColor(0.2F, 0.4F, 0.6F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_true(pixels_apart(tolerance) > 200 + most_apart); /* There is something to draw. */
    renderer_draw_mesh(&mesh);
    assert_in_range(pixels_apart(tolerance), 0, most_apart);
    glClear(GL_COLOR_BUFFER_BIT);
    renderer_draw_instances(&list);
    assert_in_range(pixels_apart(tolerance), 0, most_apart);
}

static void check_scenes(void (*change)(fk_place *, uint64_t *), int tolerance, int most_apart) {
    uint64_t seed = 1;
    for (int scene = 0; scene < SCENES; scene++) {
        const fk_book *from = begin_scene(scene);
        for (int i = 0; i < SPRITES; i++) {
            fk_place place = gallery_place(SIDE, &seed);
            if (change)
                change(&place, &seed);
            add_to_scene(gallery_sprite(from, &seed), place);
        }
        check_scene(tolerance, most_apart);
    }
}

TEST(flips_turns_trims_pivots_parts_and_whole_scales_are_exact) {
    open_scenes(false);
    check_scenes(NULL, 0, 0);
}

static void move_between_pixels(fk_place *place, uint64_t *seed) {
    place->x += (float)random_between(seed, 0, 3) / 4;
    place->y += (float)random_between(seed, 0, 3) / 4;
    place->rotation = 0;
    place->scale_x = place->scale_x < 0 ? -1 : 1;
    place->scale_y = 1;
}

TEST(between_pixels_nothing_bleeds_and_no_texel_doubles) {
    open_scenes(false);
    check_scenes(move_between_pixels, 0, 0);
}

TEST(soft_alpha_tints_flashes_and_adding_differ_only_by_rounding) {
    open_scenes(true);
    check_scenes(gallery_colour, 3, 0);
}

static void rotate_freely(fk_place *place, uint64_t *seed) {
    place->rotation = (float)random_between(seed, -4000, 4000) / 7;
}

/* Texture coordinates are inset, so a pixel on the line between two texels may take either. */
TEST(any_angle_differs_in_few_pixels) {
    open_scenes(false);
    check_scenes(rotate_freely, 0, 70);
}

TEST(a_crowd_is_drawn_as_its_sprites_are) {
    open_scenes(false);
    uint64_t seed = 2;
    for (int scene = 0; scene < SCENES; scene++) {
        fk_crowd *crowd = gallery_crowd(begin_scene(scene), SPRITES, &seed);
        fk_place places[SPRITES];
        fk_crowd_advance(crowd, scene * 3 * MS);
        for (int i = 0; i < SPRITES; i++) {
            places[i] = gallery_place(SIDE, &seed);
            gallery_colour(&places[i], &seed);
            assert_true(fk_canvas_draw(&canvas, fk_crowd_sprite(crowd, i), places[i], NULL));
        }
        fk_crowd_fill(crowd, quads, places);
        fk_crowd_fill(crowd, instances, places);
        check_scene(3, 0);
        fk_crowd_free(crowd);
    }
}

int main(void) {
    display_start(SIDE, SIDE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(flips_turns_trims_pivots_parts_and_whole_scales_are_exact,
                                  close_scenes),
        cmocka_unit_test_teardown(between_pixels_nothing_bleeds_and_no_texel_doubles, close_scenes),
        cmocka_unit_test_teardown(soft_alpha_tints_flashes_and_adding_differ_only_by_rounding,
                                  close_scenes),
        cmocka_unit_test_teardown(any_angle_differs_in_few_pixels, close_scenes),
        cmocka_unit_test_teardown(a_crowd_is_drawn_as_its_sprites_are, close_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
