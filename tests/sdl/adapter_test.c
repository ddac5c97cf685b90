/* sdl.h against the canvas, with whichever SDL it is compiled for: on SDL's software renderer, or,
 * given the argument "opengl", on that one in a window. */
#include "support/display.h"
#include "support/wardrobe.h"

#include <flickbook/sdl.h>

enum { SIDE = 96, PAGE_WIDTH = 50, PAGE_HEIGHT = 37, DRAWINGS = 24 };

static const fk_colour ground = {40, 90, 160, 255};
static SDL_Renderer *renderer;
static uint8_t art[PAGE_HEIGHT][PAGE_WIDTH][4], expected[SIDE][SIDE][4], shown[SIDE][SIDE][4];
static const fk_canvas canvas = {.pixels = expected, .width = SIDE, .height = SIDE};

#if SDL_MAJOR_VERSION >= 3
#define LINEAR SDL_SCALEMODE_LINEAR
#define set_scale SDL_SetRenderScale
#define get_scale SDL_GetRenderScale
#define set_viewport SDL_SetRenderViewport
#define set_clip SDL_SetRenderClipRect
#define set_logical_side(side)                                                                     \
    SDL_SetRenderLogicalPresentation(renderer, side, side,                                         \
                                     (side) ? SDL_LOGICAL_PRESENTATION_LETTERBOX                   \
                                            : SDL_LOGICAL_PRESENTATION_DISABLED)

static SDL_Renderer *open_renderer(const char *name) {
    return SDL_CreateRenderer(SDL_CreateWindow("test", SIDE, SIDE, 0), name);
}

static void read_renderer(void) {
    SDL_Surface *read = SDL_RenderReadPixels(renderer, NULL);
    assert_true(read && SDL_ConvertPixels(SIDE, SIDE, read->format, read->pixels, read->pitch,
                                          SDL_PIXELFORMAT_RGBA32, shown, SIDE * 4));
    SDL_DestroySurface(read);
}
#else
#define LINEAR SDL_ScaleModeLinear
#define set_scale SDL_RenderSetScale
#define get_scale SDL_RenderGetScale
#define set_viewport SDL_RenderSetViewport
#define set_clip SDL_RenderSetClipRect
#define set_logical_side(side) SDL_RenderSetLogicalSize(renderer, side, side)

static SDL_Renderer *open_renderer(const char *name) {
    SDL_RendererInfo info;
    for (int i = 0; SDL_GetRenderDriverInfo(i, &info) == 0; i++)
        if (strcmp(info.name, name) == 0)
            return SDL_CreateRenderer(SDL_CreateWindow("test", 0, 0, SIDE, SIDE, 0), i, 0);
    return NULL;
}

static void read_renderer(void) {
    assert_true(SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, shown, SIDE * 4) == 0);
}
#endif

static void clear_both(fk_colour colour) {
    fk_canvas_clear(&canvas, colour);
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderClear(renderer);
}

static void draw_both(fk_sdl *gfx, fk_sprite sprite, fk_place place) {
    assert_true(fk_canvas_draw(&canvas, sprite, place, NULL));
    assert_true(fk_sdl_draw(gfx, sprite, place));
}

static int pixels_apart(int tolerance) {
    int count = 0;
    read_renderer();
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            count += abs(shown[y][x][0] - expected[y][x][0]) > tolerance ||
                     abs(shown[y][x][1] - expected[y][x][1]) > tolerance ||
                     abs(shown[y][x][2] - expected[y][x][2]) > tolerance;
    return count;
}

/* Noise, so that a wrong texel shows, with alphas picked from those given. */
static void paint_art(uint64_t seed, const uint8_t *alphas, int count) {
    for (int y = 0; y < PAGE_HEIGHT; y++)
        for (int x = 0; x < PAGE_WIDTH; x++)
            for (int channel = 0; channel < 4; channel++)
                art[y][x][channel] = channel < 3 ? random_between(&seed, 0, 255)
                                                 : alphas[random_between(&seed, 0, count - 1)];
}

/* Drawings stored in every way, on a page that holds `pixels`, or none. */
static fk_book *book_of(const void *pixels) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder,
                    &(fk_page){.width = PAGE_WIDTH, .height = PAGE_HEIGHT, .pixels = pixels});
    for (int i = 0; i < DRAWINGS; i++)
        fk_builder_drawing(builder, &(fk_drawing){.area = {i + 9, i + 2, 11, 8},
                                                  .width = 16,
                                                  .height = 15,
                                                  .trim_x = 3,
                                                  .trim_y = 1,
                                                  .turn = i % 3,
                                                  .mirror = i % 4,
                                                  .has_pivot = i >= 12,
                                                  .pivot = {7, 12}});
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    return book;
}

static fk_book *crisp_book(uint64_t seed) {
    paint_art(seed, (const uint8_t[]){0, 255, 255, 255}, 4);
    return book_of(art);
}

static fk_place random_place(uint64_t *seed) {
    fk_place place =
        fk_at((float)random_between(seed, 40, 56), (float)random_between(seed, 40, 56));
    place.flip = random_between(seed, 0, 3);
    place.rotation = (float)random_between(seed, -1, 2) * 90;
    place.scale_x = (float)random_between(seed, 1, 2);
    place.scale_y = (float)random_between(seed, 1, 2);
    return place;
}

TEST(every_flip_turn_trim_and_whole_scale_is_exact) {
    fk_book *book = crisp_book(1);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    uint64_t seed = 2;
    for (int i = 0; i < 20 * DRAWINGS; i++) {
        clear_both(ground);
        draw_both(gfx, fk_drawing_sprite(book, i % DRAWINGS), random_place(&seed));
        assert_int_equal(pixels_apart(0), 0);
    }
    fk_sdl_free(gfx);
    fk_book_free(book);
}

TEST(between_pixels_nothing_bleeds_and_no_texel_doubles) {
    fk_book *book = crisp_book(3);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    static const float offsets[] = {10.5F, 11.5F, 10.25F, 10.75F, -3.5F};
    for (int i = 0; i < 4 * 5 * 12; i++) {
        fk_place place = fk_at(offsets[i % 5], offsets[i / 3 % 5]);
        fk_sprite sprite = fk_drawing_sprite(book, i % 12);
        sprite.flip = i / 60;
        clear_both(ground);
        draw_both(gfx, sprite, place);
        assert_int_equal(pixels_apart(0), 0);
    }
    fk_sdl_free(gfx);
    fk_book_free(book);
}

TEST(the_renderers_own_scale_is_followed) {
    fk_book *book = crisp_book(12);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    uint64_t seed = 13;
    for (int i = 0; i < 2 * DRAWINGS; i++) {
        fk_sprite sprite = fk_drawing_sprite(book, i % DRAWINGS);
        fk_place small = random_place(&seed), large = small;
        small.x = small.y = SIDE / 6.0F, small.scale_x = small.scale_y = 1;
        large.x = large.y = SIDE / 2.0F, large.scale_x = large.scale_y = 3;
        clear_both(ground);
        assert_true(fk_canvas_draw(&canvas, sprite, large, NULL));
        set_scale(renderer, 3, 3);
        assert_true(fk_sdl_draw(gfx, sprite, small));
        set_scale(renderer, 1, 1);
        assert_int_equal(pixels_apart(0), 0);
    }
    fk_sdl_free(gfx);
    fk_book_free(book);
}

/* A game may count in metres or tiles, so that a whole sprite is smaller than one unit. */
TEST(sprites_smaller_than_a_unit_of_the_renderers_scale_are_exact) {
    fk_book *book = crisp_book(14);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    uint64_t seed = 15;
    for (int i = 0; i < 4 * DRAWINGS; i++) {
        fk_sprite sprite = fk_drawing_sprite(book, i % DRAWINGS);
        fk_place in_pixels = random_place(&seed), in_units = in_pixels;
        float unit = i % 3 ? 32 : 0.5F;
        in_units.x /= unit, in_units.y /= unit, in_units.scale_x /= unit, in_units.scale_y /= unit;
        clear_both(ground);
        assert_true(fk_canvas_draw(&canvas, sprite, in_pixels, NULL));
        set_scale(renderer, unit, unit);
        assert_true(fk_sdl_draw(gfx, sprite, in_units));
        set_scale(renderer, 1, 1);
        assert_int_equal(pixels_apart(0), 0);
    }
    fk_sdl_free(gfx);
    fk_book_free(book);
}

/* The second sprite shows that the first left all three as they were. */
TEST(a_scale_a_viewport_and_a_clip_are_followed_together_and_kept) {
    fk_book *book = crisp_book(16);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    fk_canvas clipped = fk_canvas_clip(&canvas, (fk_area){8 + 12, 4 + 8, 28, 20});
    clear_both(ground);
    set_scale(renderer, 4, 2);
    set_viewport(renderer, &(SDL_Rect){2, 2, 20, 40});
    set_clip(renderer, &(SDL_Rect){3, 4, 7, 10});
    for (int i = 0; i < 2; i++) {
        fk_sprite sprite = fk_drawing_sprite(book, 3 * i);
        fk_place in_pixels = fk_at(8, 4);
        in_pixels.scale_x = 4, in_pixels.scale_y = 2;
        assert_true(fk_canvas_draw(&clipped, sprite, in_pixels, NULL));
        assert_true(fk_sdl_draw(gfx, sprite, fk_at(0, 0)));
    }
    fk_vec2 scale;
    get_scale(renderer, &scale.x, &scale.y);
    set_scale(renderer, 1, 1);
    set_clip(renderer, NULL);
    set_viewport(renderer, NULL);
    assert_true(scale.x == 4 && scale.y == 2);
    assert_int_equal(pixels_apart(0), 0);
    fk_sdl_free(gfx);
    fk_book_free(book);
}

TEST(a_logical_size_is_followed_and_kept) {
    fk_book *book = crisp_book(17);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    fk_place large = fk_at(8, 4);
    large.scale_x = large.scale_y = 4;
    clear_both(ground);
    set_logical_side(SIDE / 4);
    for (int i = 0; i < 4; i++) {
        assert_true(fk_canvas_draw(&canvas, fk_drawing_sprite(book, i), large, NULL));
        assert_true(fk_sdl_draw(gfx, fk_drawing_sprite(book, i), fk_at(2, 1)));
    }
    set_logical_side(0);
    set_scale(renderer, 1, 1);
    assert_int_equal(pixels_apart(0), 0);
    fk_sdl_free(gfx);
    fk_book_free(book);
}

TEST(tiles_meet_at_a_fractional_scale) {
    memset(art, 255, sizeof art);
    fk_book *book = book_of(art);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    clear_both(ground);
    fk_canvas_clear(&canvas, (fk_colour){255, 255, 255, 255});
    set_scale(renderer, 1.3F, 1.3F);
    for (int y = -1; y < SIDE; y += 8) /* drawing 0 shows 11x8 pixels, from (3, 1) */
        for (int x = -3; x < SIDE; x += 11)
            assert_true(fk_sdl_draw(gfx, fk_drawing_sprite(book, 0), fk_at((float)x, (float)y)));
    set_scale(renderer, 1, 1);
    assert_int_equal(pixels_apart(0), 0);
    fk_sdl_free(gfx);
    fk_book_free(book);
}

TEST(soft_alpha_tints_and_adding_differ_only_by_rounding) {
    paint_art(4, (const uint8_t[]){0, 1, 60, 128, 200, 255}, 6);
    fk_book *book = book_of(art);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    uint64_t seed = 5;
    for (int i = 0; i < 4 * DRAWINGS; i++) {
        fk_place place = random_place(&seed);
        place.blend = random_between(&seed, 0, 1);
        if (i % 5)
            place.tint = (fk_colour){255, i, 200, random_between(&seed, 1, 255)};
        clear_both(ground);
        draw_both(gfx, fk_drawing_sprite(book, i % DRAWINGS), place);
        assert_int_equal(pixels_apart(4), 0);
    }
    fk_sdl_free(gfx);
    fk_book_free(book);
}

/* Renderers place a slanted edge differently, so this compares a shape and not its texels. */
TEST(any_angle_covers_the_same_ground) {
    memset(art, 255, sizeof art);
    fk_book *book = book_of(art);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    uint64_t seed = 6;
    for (int i = 0; i < DRAWINGS; i++) {
        fk_place place = random_place(&seed);
        place.rotation = (float)(7 + 31 * i);
        place.scale_x = place.scale_y = 2;
        clear_both(ground);
        draw_both(gfx, fk_drawing_sprite(book, i), place);
        assert_in_range(pixels_apart(0), 0, 2 * (22 + 16)); /* its perimeter */
    }
    fk_sdl_free(gfx);
    fk_book_free(book);
}

TEST(smooth_scaling_leaves_no_dark_fringe) {
    paint_art(7, (const uint8_t[]){0, 0, 128, 255}, 4);
    for (uint8_t *pixel = (uint8_t *)art; pixel < (uint8_t *)art + sizeof art; pixel += 4)
        memset(pixel, pixel[3] ? 255 : 0, 3);
    fk_book *book = book_of(art);
    fk_sdl *gfx = fk_sdl_create(renderer, book, NULL);
    SDL_SetTextureScaleMode(fk_sdl_texture(gfx, book, 0), LINEAR);
    fk_place place = fk_at(3, 3);
    place.scale_x = place.scale_y = 5;
    clear_both((fk_colour){255, 255, 255, 255});
    assert_true(fk_sdl_draw(gfx, fk_drawing_sprite(book, 0), place));
    assert_int_equal(pixels_apart(3), 0);
    fk_sdl_free(gfx);
    fk_book_free(book);
}

TEST(a_batch_of_several_books_is_drawn_by_depth) {
    fk_book *books[] = {crisp_book(8), crisp_book(9)};
    fk_sdl *gfx = fk_sdl_create(renderer, books[0], NULL);
    fk_batch *batch = fk_batch_create(NULL, NULL);
    assert_true(fk_sdl_add(gfx, books[1], NULL));
    clear_both(ground);
    uint64_t seed = 10;
    fk_sprite sprites[DRAWINGS];
    fk_place places[DRAWINGS];
    for (int i = 0; i < DRAWINGS; i++) {
        sprites[i] = fk_drawing_sprite(books[i / 3 % 2], i);
        places[i] = random_place(&seed);
        places[i].tint.g = i % 4 ? 255 : 0;
        places[i].depth = (float)i;
        assert_true(fk_canvas_draw(&canvas, sprites[i], places[i], NULL));
    }
    for (int i = DRAWINGS - 1; i >= 0; i--)
        fk_batch_add(batch, sprites[i], places[i]);
    assert_true(fk_sdl_draw_batch(gfx, batch, FK_ORDER_DEPTH));
    assert_int_equal(pixels_apart(0), 0);
    fk_batch_free(batch);
    fk_sdl_free(gfx);
    fk_book_free(books[0]);
    fk_book_free(books[1]);
}

TEST(a_game_can_lend_its_own_texture) {
    fk_book *full = crisp_book(11), *bare = book_of(NULL);
    fk_sdl *owner = fk_sdl_create(renderer, full, NULL), *gfx = fk_sdl_create(renderer, NULL, NULL);
    SDL_Texture *texture = fk_sdl_texture(owner, full, 0);
    assert_false(fk_sdl_set_texture(gfx, bare, 0, texture));
    assert_true(fk_sdl_add(gfx, bare, NULL));
    assert_false(fk_sdl_draw(gfx, fk_drawing_sprite(bare, 0), fk_at(0, 0)));
    assert_contains(SDL_GetError(), "page 0 has no texture");
    assert_false(fk_sdl_set_texture(gfx, bare, 1, texture));
    assert_true(fk_sdl_set_texture(gfx, bare, 0, texture));

    clear_both(ground);
    assert_true(fk_canvas_draw(&canvas, fk_drawing_sprite(full, 5), fk_at(9, 9), NULL));
    assert_true(fk_sdl_draw(gfx, fk_drawing_sprite(bare, 5), fk_at(9, 9)));
    fk_sdl_free(gfx);
    draw_both(owner, fk_drawing_sprite(full, 6), fk_at(40, 40)); /* it outlives the borrower */
    assert_int_equal(pixels_apart(0), 0);

    fk_sdl_remove(owner, full);
    assert_null(fk_sdl_texture(owner, full, 0));
    assert_true(fk_sdl_draw(owner, (fk_sprite){0}, fk_at(0, 0)));
    fk_sdl_free(owner);
    fk_book_free(full);
    fk_book_free(bare);
}

TEST(a_full_flash_is_exact_and_any_other_differs_only_by_rounding) {
    paint_art(18, (const uint8_t[]){0, 1, 60, 128, 200, 255}, 6);
    fk_book *soft = book_of(art), *crisp = crisp_book(19);
    fk_sdl *gfx = fk_sdl_create(renderer, soft, NULL);
    assert_true(fk_sdl_add(gfx, crisp, NULL));
    uint64_t seed = 20;
    for (int i = 0; i < 8 * DRAWINGS; i++) {
        bool full = i % 3 == 0;
        fk_place place = random_place(&seed);
        place.flash = (fk_colour){i, 255, 90, full ? 255 : random_between(&seed, 1, 255)};
        if (!full) {
            place.blend = random_between(&seed, 0, 1);
            place.tint = (fk_colour){255, i, 200, i % 2 ? 255 : random_between(&seed, 1, 255)};
        }
        clear_both(ground);
        draw_both(gfx, fk_drawing_sprite(full ? crisp : soft, i % DRAWINGS), place);
        assert_int_equal(pixels_apart(full ? 0 : 2 * 4), 0); /* It rounds in each of two quads. */
    }
    fk_sdl_free(gfx);
    fk_book_free(soft);
    fk_book_free(crisp);
}

TEST(a_silhouette_is_made_by_the_first_flash_or_lent_and_follows_the_scale_mode) {
    fk_book *full = crisp_book(21), *bare = book_of(NULL);
    fk_sdl *gfx = fk_sdl_create(renderer, full, NULL);
    assert_true(fk_sdl_add(gfx, bare, NULL) &&
                fk_sdl_set_texture(gfx, bare, 0, fk_sdl_texture(gfx, full, 0)));
    fk_place place = fk_at(9, 9);
    assert_true(fk_sdl_draw(gfx, fk_drawing_sprite(full, 5), place));
    assert_null(fk_sdl_find_page(gfx, full, 0)->silhouette.texture);
    place.flash = (fk_colour){255, 0, 0, 255};
    assert_false(fk_sdl_draw(gfx, fk_drawing_sprite(bare, 5), place));
    assert_contains(SDL_GetError(), "page 0 has no silhouette");

    SDL_Texture *silhouette = fk_sdl_silhouette(gfx, full, 0);
    assert_false(fk_sdl_set_silhouette(gfx, bare, 1, silhouette));
    assert_true(fk_sdl_set_silhouette(gfx, bare, 0, silhouette));
    clear_both(ground);
    assert_true(fk_canvas_draw(&canvas, fk_drawing_sprite(full, 5), place, NULL));
    assert_true(fk_sdl_draw(gfx, fk_drawing_sprite(bare, 5), place));
    assert_int_equal(pixels_apart(0), 0);

    SDL_ScaleMode mode;
    SDL_SetTextureScaleMode(fk_sdl_texture(gfx, full, 0), LINEAR);
    assert_true(fk_sdl_draw(gfx, fk_drawing_sprite(full, 5), place));
    SDL_GetTextureScaleMode(silhouette, &mode);
    assert_int_equal(mode, LINEAR);
    fk_sdl_free(gfx);
    fk_book_free(full);
    fk_book_free(bare);
}

static void check_outfit(fk_sdl *gfx, fk_batch *batch, const fk_book *book, wardrobe_pose pose) {
    fk_colour composite[WARDROBE_SIDE][WARDROBE_SIDE];
    fk_canvas_clear(&(fk_canvas){composite, .width = WARDROBE_SIDE, .height = WARDROBE_SIDE},
                    ground);
    wardrobe_composite(pose, true, &composite[0][0]);
    clear_both(ground);
    for (int y = 0; y < WARDROBE_SIDE; y++)
        memcpy(expected[y], composite[y], sizeof composite[y]);

    fk_sprite sprite = wardrobe_sprite(book, pose);
    fk_place place = wardrobe_place(pose);
    fk_batch_clear(batch);
    for (fk_layers layers = fk_sprite_dress(sprite, place, pose.outfit);
         fk_layers_next(&layers, &sprite, &place);)
        fk_batch_add(batch, sprite, place);
    assert_true(fk_sdl_draw_batch(gfx, batch, FK_ORDER_DEPTH));
    assert_int_equal(pixels_apart(0), 0);
}

TEST(outfits_equal_the_composite_of_their_sheets_loose_or_packed) {
    fk_book *loose = wardrobe_book(true);
    fk_batch *batch = fk_batch_create(NULL, NULL);
    for (int way = 0; way <= WARDROBE_PACKS; way++) {
        fk_pack_options options = wardrobe_pack_options(way);
        fk_book *packed = way < WARDROBE_PACKS ? fk_pack(loose, &options, NULL) : NULL;
        fk_sdl *gfx = fk_sdl_create(renderer, packed ? packed : loose, NULL);
        for (int i = 0; i < WARDROBE_POSES; i++)
            check_outfit(gfx, batch, packed ? packed : loose,
                         wardrobe_pose_of(way * WARDROBE_POSES + i));
        fk_sdl_free(gfx);
        fk_book_free(packed);
    }
    fk_batch_free(batch);
    fk_book_free(loose);
}

TEST(the_parts_of_a_book_share_its_textures) {
    fk_book *character = wardrobe_book(true), *cast = wardrobe_cast(character, 2);
    const fk_book *first = fk_book_part(cast, "a"), *last = fk_book_part(cast, "b");
    fk_sdl *gfx = fk_sdl_create(renderer, first, NULL);
    SDL_Texture *texture = fk_sdl_texture(gfx, cast, 0);
    assert_true(texture && fk_sdl_add(gfx, last, NULL));
    fk_sdl_remove(gfx, first);
    assert_ptr_equal(fk_sdl_texture(gfx, last, 0), texture);
    clear_both(ground);
    draw_both(gfx, fk_clip_sprite(first, 0, 0), fk_at(20, 20));
    draw_both(gfx, fk_clip_sprite(last, 0, 0), fk_at(40, 20));
    assert_int_equal(pixels_apart(0), 0);
    fk_sdl_remove(gfx, cast);
    assert_null(fk_sdl_texture(gfx, last, 0));
    fk_sdl_free(gfx);
    fk_book_free(cast);
    fk_book_free(character);
}

TEST(a_missing_renderer_is_named) {
    fk_error error;
    assert_null(fk_sdl_create(NULL, NULL, &error));
    assert_contains(error.message, "no renderer");
}

int main(int count, char **arguments) {
    if (count > 1)
        display_start(SIDE, SIDE);
    else
        setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_Init(SDL_INIT_VIDEO);
    renderer = open_renderer(count > 1 ? arguments[1] : "software");
    if (!renderer) {
        print_error("%s\n", SDL_GetError());
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flip_turn_trim_and_whole_scale_is_exact),
        cmocka_unit_test(between_pixels_nothing_bleeds_and_no_texel_doubles),
        cmocka_unit_test(the_renderers_own_scale_is_followed),
        cmocka_unit_test(sprites_smaller_than_a_unit_of_the_renderers_scale_are_exact),
        cmocka_unit_test(a_scale_a_viewport_and_a_clip_are_followed_together_and_kept),
        cmocka_unit_test(a_logical_size_is_followed_and_kept),
        cmocka_unit_test(tiles_meet_at_a_fractional_scale),
        cmocka_unit_test(soft_alpha_tints_and_adding_differ_only_by_rounding),
        cmocka_unit_test(any_angle_covers_the_same_ground),
        cmocka_unit_test(smooth_scaling_leaves_no_dark_fringe),
        cmocka_unit_test(a_batch_of_several_books_is_drawn_by_depth),
        cmocka_unit_test(a_game_can_lend_its_own_texture),
        cmocka_unit_test(a_full_flash_is_exact_and_any_other_differs_only_by_rounding),
        cmocka_unit_test(
            a_silhouette_is_made_by_the_first_flash_or_lent_and_follows_the_scale_mode),
        cmocka_unit_test(outfits_equal_the_composite_of_their_sheets_loose_or_packed),
        cmocka_unit_test(the_parts_of_a_book_share_its_textures),
        cmocka_unit_test(a_missing_renderer_is_named),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return failures;
}
