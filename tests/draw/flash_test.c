/* Flashes against real arithmetic, in software and as the runs that a GPU would draw. */
#include "support/books.h"

#include <math.h>

/* Drawing 0 is one pixel of that colour, and drawing 1 is on another page. */
static fk_book *dot_of(fk_colour colour) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    for (int i = 0; i < 2; i++)
        fk_builder_grid(
            builder,
            fk_builder_page(builder,
                            &(fk_page){.width = 1, .height = 1, .pixels = (uint8_t *)&colour}),
            (fk_grid){1, 1, 0, 0}, NULL);
    fk_builder_clip(builder, &(fk_clip_plan){.name = "dot", .count = 1});
    return must_finish(builder);
}

/* The ends of the range come often. */
static fk_colour random_colour(uint64_t *seed) {
    uint64_t bits = random_bits(seed);
    int alpha = random_between(seed, -60, 360);
    return (fk_colour){bits, bits >> 8, bits >> 16, alpha < 0 ? 0 : alpha > 255 ? 255 : alpha};
}

static double blended(double under, double colour, double alpha, fk_blend blend) {
    return fmin(255, colour * alpha + under * (blend == FK_BLEND_ADD ? 1 : 1 - alpha));
}

static double green_of_runs(fk_sprite sprite, fk_place place, fk_colour art, double green) {
    fk_vertex vertices[8];
    fk_run runs[2];
    for (int i = 0, count = fk_sprite_runs(sprite, place, vertices, runs); i < count; i++) {
        fk_colour tint = vertices[4 * runs[i].first_quad + i].tint;
        green = blended(green, (runs[i].silhouette ? 255 : art.g) * tint.g / 255.0,
                        art.a * tint.a / 65025.0, runs[i].blend);
    }
    return green;
}

TEST(a_flash_mixes_the_tinted_picture_and_leaves_its_alpha) {
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        fk_colour art = random_colour(&seed), pixel = {9, 70, 9, 128}, plain = pixel;
        fk_book *book = dot_of(art);
        fk_sprite sprite = fk_drawing_sprite(book, 0);
        fk_place place = fk_at(0, 0);
        place.blend = i % 2;
        place.tint = random_colour(&seed);
        fk_canvas_draw(&(fk_canvas){.pixels = &plain, .width = 1, .height = 1}, sprite, place,
                       NULL);
        place.flash = random_colour(&seed);
        fk_canvas_draw(&(fk_canvas){.pixels = &pixel, .width = 1, .height = 1}, sprite, place,
                       NULL);

        double tinted = art.g * place.tint.g / 255.0;
        double mixed = tinted + (place.flash.g - tinted) * place.flash.a / 255;
        double expected = blended(70, mixed, art.a * place.tint.a / 65025.0, place.blend);
        assert_true(fabs(pixel.g - expected) < 2.5);
        assert_true(fabs(green_of_runs(sprite, place, art, 70) - expected) <= 1);
        assert_int_equal(pixel.a, plain.a);
        fk_book_free(book);
    }
}

TEST(a_full_flash_gives_its_very_colour_in_either_order_of_channels) {
    fk_book *book = dot_of((fk_colour){1, 2, 3, 255});
    fk_place place = fk_at(0, 0);
    place.flash = (fk_colour){250, 130, 7, 255};
    fk_colour pixel = {0};
    fk_canvas_draw(&(fk_canvas){.pixels = &pixel, .width = 1, .height = 1},
                   fk_drawing_sprite(book, 0), place, NULL);
    assert_memory_equal(&pixel, &place.flash, 4);
    fk_canvas_draw(&(fk_canvas){.pixels = &pixel, .width = 1, .height = 1, .channels = FK_BGRA},
                   fk_drawing_sprite(book, 0), place, NULL);
    assert_memory_equal(&pixel, (&(fk_colour){7, 130, 250, 255}), 4);
    fk_book_free(book);
}

/* Each quad is the x of its sprite, then "s" for a silhouette and "+" for adding. Bars divide runs.
 */
static const char *mesh_text(fk_batch *batch, fk_order order) {
    static char text[128];
    fk_mesh mesh;
    int length = 0;
    assert_true(fk_batch_mesh(batch, order, &mesh, NULL));
    for (const fk_run *run = mesh.runs; run < mesh.runs + mesh.run_count; run++)
        for (int i = 0; i < run->quad_count; i++)
            length += snprintf(text + length, sizeof text - length, "%s%.0f%s%s", i ? " " : "|",
                               mesh.vertices[4 * (run->first_quad + i)].x,
                               run->silhouette ? "s" : "", run->blend == FK_BLEND_ADD ? "+" : "");
    return text;
}

TEST(a_flash_stays_with_its_sprite_in_every_order) {
    fk_book *book = dot_of((fk_colour){0});
    fk_batch *batch = fk_batch_create(NULL, NULL);
    const int flashes[] = {255, 255, 0, 100, 0, 255, 0}, drawings[] = {0, 0, 1, 0, 0, 0, 1};
    for (int i = 0; i < 7; i++) {
        fk_place place = fk_at((float)i, 0);
        place.flash = (fk_colour){255, 255, 255, flashes[i]};
        place.blend = i == 5 ? FK_BLEND_ADD : FK_BLEND_OVER;
        place.depth = (float)-i;
        fk_batch_add(batch, fk_drawing_sprite(book, drawings[i]), place);
        fk_batch_add(batch, (fk_sprite){0}, place);
    }
    assert_string_equal(mesh_text(batch, FK_ORDER_ADDED), "|0s 1s|2|3|3s+|4|5+|5s+|6");
    assert_string_equal(mesh_text(batch, FK_ORDER_DEPTH), "|6|5+|5s+|4 3|3s+|2|1s 0s");
    assert_string_equal(mesh_text(batch, FK_ORDER_PAGE), "|0s 1s|3|3s+|4|2 6|5+|5s+");
    fk_batch_free(batch);
    fk_book_free(book);
}

/* The first member is not flashed, so the batch must grow between a picture and its silhouette. */
TEST(a_crowd_flashes_while_its_batch_grows) {
    enum { MEMBERS = 300 };
    fk_book *book = dot_of((fk_colour){0});
    fk_batch *batch = fk_batch_create(NULL, NULL);
    fk_crowd *crowd = fk_crowd_create(book, MEMBERS, NULL, NULL);
    fk_place places[MEMBERS];
    for (int i = 0; i < MEMBERS; i++) {
        places[fk_crowd_add(crowd, fk_player_start(book, 0))] = fk_at((float)i, 0);
        places[i].flash.a = i ? 9 : 0;
    }
    fk_crowd_fill(crowd, batch, places);
    fk_mesh mesh;
    assert_true(fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL));
    assert_int_equal(mesh.quad_count, 2 * MEMBERS - 1);
    for (int i = 1; i < mesh.quad_count; i++) {
        assert_int_equal(mesh.vertices[4 * i].x, (i + 1) / 2);
        assert_int_equal(mesh.runs[i - 1].silhouette, i % 2 == 0);
    }
    fk_crowd_free(crowd);
    fk_batch_free(batch);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flash_mixes_the_tinted_picture_and_leaves_its_alpha),
        cmocka_unit_test(a_full_flash_gives_its_very_colour_in_either_order_of_channels),
        cmocka_unit_test(a_flash_stays_with_its_sprite_in_every_order),
        cmocka_unit_test(a_crowd_flashes_while_its_batch_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
