/* A painter's memory, and the sprites that it leaves to the plain renderer. */
#include "support/ledger.h"
#include "support/support.h"

#include "book/pixels.h"
#include "draw/painter.h"

#include <limits.h>

static fk_book *cut_sheet(const char *path, int cell_width, int cell_height) {
    return must_load(path, &(fk_load_options){.source.grid = {cell_width, cell_height, 0, 0}});
}

static size_t painter_memory(const fk_book *book) {
    ledger accounts = {0};
    fk_allocator allocator = ledger_allocator(&accounts);
    fk_painter *painter = fk_painter_create(book, &allocator, NULL);
    assert_non_null(painter);
    size_t memory = accounts.held;
    fk_painter_free(painter);
    return memory;
}

/* Of the smallest rectangles around what shows, found without the painter's help. */
static size_t trimmed_bytes(const fk_book *book) {
    size_t bytes = 0;
    for (int i = 0; i < fk_drawing_count(book); i++) {
        fk_view view = fk_drawing_view(book, fk_drawing_get(book, i));
        int left = INT_MAX, top = INT_MAX, right = -1, bottom = -1;
        for (int y = 0; y < view.trimmed.height; y++)
            for (int x = 0; x < view.trimmed.width; x++)
                if (fk_view_pixel(&view, x, y)[3]) {
                    left = FK_MIN(left, x);
                    top = FK_MIN(top, y);
                    right = FK_MAX(right, x);
                    bottom = y;
                }
        bytes += right < 0 ? 0 : (size_t)(right - left + 1) * (bottom - top + 1) * 4;
    }
    return bytes;
}

TEST(real_art_takes_at_most_twice_its_trimmed_pixels) {
    const struct {
        const char *path;
        int width, height;
    } sheets[] = {{ART "hero.png", 32, 32},
                  {ART "coin.png", 16, 16},
                  {ART "explosion.png", 32, 32},
                  {ART "backdrop.png", 320, 180}};
    for (int i = 0; i < FK_COUNT(sheets); i++) {
        fk_book *book = cut_sheet(sheets[i].path, sheets[i].width, sheets[i].height);
        assert_in_range(painter_memory(book), 1, 2 * trimmed_bytes(book));
        fk_book_free(book);
    }
}

TEST(no_width_takes_more_than_is_promised) {
    for (int width = 1; width <= 18; width++) {
        fk_book *book = cut_sheet(ART "backdrop.png", width, 90);
        size_t promised = 2 * trimmed_bytes(book) + 64 * (size_t)fk_drawing_count(book) + 256;
        assert_in_range(painter_memory(book), 1, promised);
        fk_book_free(book);
    }
}

static fk_book *copies_of_a_square(int copies, bool with_pixels) {
    static uint8_t white[64 * 64 * 4];
    memset(white, 255, sizeof white);
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){"", 64, 64, .pixels = with_pixels ? white : NULL});
    for (int i = 0; i < copies; i++)
        fk_builder_drawing(builder, &(fk_drawing){.area = {0, 0, 64, 64}});
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    return book;
}

TEST(drawings_that_share_pixels_are_compiled_once) {
    fk_book *one = copies_of_a_square(1, true), *many = copies_of_a_square(1001, true);
    assert_in_range(painter_memory(many) - painter_memory(one), 1, 64 * 1000);
    fk_book_free(one);
    fk_book_free(many);
}

TEST(narrow_drawings_are_compiled_while_wide_ones_leave_room) {
    static uint8_t white[64 * 64 * 4];
    memset(white, 255, sizeof white);
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){"", 64, 64, .pixels = white});
    for (int x = 0; x < 64; x++)
        fk_builder_drawing(builder, &(fk_drawing){.area = {x, 0, x ? 1 : 16, 64}});
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    assert_non_null(painter);
    int compiled = 0;
    for (int i = 0; i < 64; i++)
        compiled += painter->drawings[i].blocks != NULL;
    assert_int_equal(compiled, 1 + 2); /* each row spares 56 bytes, and a narrow one lacks 28 */
    fk_painter_free(painter);
    fk_book_free(book);
}

TEST(other_sprites_are_drawn_as_the_plain_renderer_draws_them) {
    fk_book *bare = copies_of_a_square(1, false), *other = copies_of_a_square(2, true);
    fk_painter *painter = fk_painter_create(bare, NULL, NULL);
    assert_non_null(painter);
    uint32_t pixels[16] = {0};
    fk_canvas canvas = {.pixels = pixels, .width = 16, .height = 1};
    fk_error error;
    assert_false(
        fk_painter_draw(painter, &canvas, fk_drawing_sprite(bare, 0), fk_at(0, 0), &error));
    assert_contains(error.message, "without its pixels");
    assert_true(fk_painter_draw(painter, &canvas, (fk_sprite){0}, fk_at(0, 0), NULL));
    assert_true(fk_painter_draw(painter, &canvas, fk_drawing_sprite(other, 1), fk_at(1, 0), NULL));
    assert_int_equal(pixels[0], 0);
    assert_int_equal(pixels[1], UINT32_MAX);
    fk_painter_free(painter);
    fk_book_free(bare);
    fk_book_free(other);
}

typedef struct ration {
    int left, live;
} ration;

static void *allocate_rationed(void *user, size_t size) {
    ration *allowed = user;
    if (allowed->left-- <= 0)
        return NULL;
    allowed->live++;
    return malloc(size);
}

static void release_rationed(void *user, void *memory) {
    ((ration *)user)->live--;
    free(memory);
}

TEST(running_out_of_memory_is_an_error_and_leaks_nothing) {
    fk_book *book = copies_of_a_square(2, true);
    bool made = false;
    for (int allocations = 0; !made; allocations++) {
        ration allowed = {allocations, 0};
        fk_error error = {0};
        fk_painter *painter = fk_painter_create(
            book, &(fk_allocator){allocate_rationed, release_rationed, &allowed}, &error);
        made = painter != NULL;
        assert_int_equal(error.status, made ? FK_OK : FK_ERROR_MEMORY);
        assert_true(!made || allowed.live > 0);
        fk_painter_free(painter);
        assert_int_equal(allowed.live, 0);
    }
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_art_takes_at_most_twice_its_trimmed_pixels),
        cmocka_unit_test(no_width_takes_more_than_is_promised),
        cmocka_unit_test(drawings_that_share_pixels_are_compiled_once),
        cmocka_unit_test(narrow_drawings_are_compiled_while_wide_ones_leave_room),
        cmocka_unit_test(other_sprites_are_drawn_as_the_plain_renderer_draws_them),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
