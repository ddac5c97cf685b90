/* Every set of kernels that this processor has, against the plain renderer. */
#include "support/support.h"

#include "draw/vector/simd.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGE_SIDE = 72, DRAWINGS = 12, BOOKS = 24, SPRITES = 250 };

typedef enum art_kind { CUT_OUT, SOFT, NOISE, SPARSE, ART_KINDS } art_kind;

static bool one_in(uint64_t *seed, int chances) {
    return random_between(seed, 1, chances) == 1;
}

static float random_float(uint64_t *seed, int low, int high) {
    return (float)random_between(seed, low * 4096, high * 4096) / 4096;
}

static fk_colour random_colour(uint64_t *seed) {
    uint64_t bits = random_bits(seed);
    return (fk_colour){bits, bits >> 8, bits >> 16, bits >> 24};
}

/* Runs of clear, opaque and soft pixels. Clear ones keep a colour, unless it would show. */
static void fill_page(uint64_t *seed, fk_colour *pixels, art_kind kind, bool premultiplied) {
    int run = 0;
    for (int i = 0; i < PAGE_SIDE * PAGE_SIDE; i++) {
        if (one_in(seed, 10))
            run = kind == SPARSE ? one_in(seed, 12) : random_between(seed, 0, kind == SOFT ? 2 : 1);
        pixels[i] = random_colour(seed);
        if (kind != NOISE && run < 2)
            pixels[i].a = run ? 255 : 0;
        if (premultiplied && kind != NOISE)
            pixels[i] = fk_premultiply(pixels[i]);
    }
}

static fk_drawing random_drawing(uint64_t *seed, const fk_drawing *before) {
    int most = one_in(seed, 4) ? 6 : 40;
    fk_drawing drawing = {.turn = random_between(seed, 0, 2), .mirror = random_between(seed, 0, 3)};
    drawing.area.width = random_between(seed, 1, most);
    drawing.area.height = random_between(seed, 1, most);
    drawing.area.x = random_between(seed, 0, 1) * (PAGE_SIDE - drawing.area.width);
    drawing.area.y = random_between(seed, 0, 2) * (PAGE_SIDE - drawing.area.height) / 2;
    if (before && one_in(seed, 4))
        drawing = *before;
    drawing.trim_x = random_between(seed, 0, 5);
    drawing.trim_y = random_between(seed, 0, 5);
    drawing.width = drawing.height = 48;
    drawing.has_pivot = !one_in(seed, 3);
    drawing.pivot.x = random_float(seed, 0, 24);
    drawing.pivot.y = (float)random_between(seed, 0, 48) / 2;
    return drawing;
}

static fk_book *random_book(uint64_t *seed, art_kind kind, bool premultiplied) {
    static fk_colour pixels[PAGE_SIDE * PAGE_SIDE];
    fill_page(seed, pixels, kind, premultiplied);
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(
        builder, &(fk_page){"", PAGE_SIDE, PAGE_SIDE, &pixels->r, .premultiplied = premultiplied});
    fk_drawing drawing;
    for (int i = 0; i < DRAWINGS; i++) {
        drawing = random_drawing(seed, i ? &drawing : NULL);
        fk_builder_drawing(builder, &drawing);
    }
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    return book;
}

static float random_wild(uint64_t *seed) {
    const float wild[] = {NAN, INFINITY, 0, 1e-30f, 1e-6f, 0.01f, 64, 65, 1e3f, 1e7f, 3e9f, 3e38f};
    float chosen = wild[random_between(seed, 0, FK_COUNT(wild) - 1)];
    return one_in(seed, 2) ? -chosen : chosen;
}

/* Often on a pixel's centre or as near to it as snapping allows, where ties are broken. */
static float random_coordinate(uint64_t *seed, int side) {
    float whole = (float)random_between(seed, -20, side + 10);
    switch (random_between(seed, 0, 2)) {
    case 0:
        return whole;
    case 1:
        return whole + 0.5f + (float)random_between(seed, -4, 4) / 1024;
    default:
        return whole + random_float(seed, 0, 1);
    }
}

static float random_scale(uint64_t *seed, int kind) {
    if (kind < 2)
        return 1;
    return kind < 4 ? (float)random_between(seed, -4, 7) : random_float(seed, -3, 3);
}

static fk_place random_place(uint64_t *seed, const fk_canvas *canvas) {
    fk_place place = fk_at(0, 0);
    place.x = random_coordinate(seed, canvas->width);
    place.y = random_coordinate(seed, canvas->height);
    int scale_kind = random_between(seed, 0, 4);
    place.scale_x = random_scale(seed, scale_kind);
    place.scale_y = random_scale(seed, scale_kind);
    place.flip = random_between(seed, 0, 3);
    place.blend = one_in(seed, 5) ? FK_BLEND_ADD : FK_BLEND_OVER;
    if (one_in(seed, 3))
        place.rotation = one_in(seed, 3) ? (float)random_between(seed, -8, 8) * 45
                                         : random_float(seed, -360, 360);
    if (one_in(seed, 2))
        place.tint = random_colour(seed);
    if (one_in(seed, 2))
        place.tint.a = 255;
    if (one_in(seed, 4))
        place.flash = random_colour(seed);
    float *numbers[] = {&place.x, &place.y, &place.scale_x, &place.scale_y, &place.rotation};
    for (int i = 0; i < FK_COUNT(numbers); i++)
        if (one_in(seed, 40))
            *numbers[i] = random_wild(seed);
    return place;
}

/* Two canvases alike, each in a block that has not a byte to spare, for ASan to guard. */
typedef struct twins {
    fk_canvas ours, reference;
    uint8_t *our_bytes, *reference_bytes;
    size_t size;
} twins;

static twins random_twins(uint64_t *seed) {
    fk_canvas canvas = {.channels = one_in(seed, 2) ? FK_BGRA : FK_RGBA};
    canvas.width = random_between(seed, 1, 90);
    canvas.height = random_between(seed, 1, 70);
    size_t stride = canvas.width * 4 + (one_in(seed, 2) ? random_between(seed, 1, 9) : 0);
    size_t last_row = stride * (canvas.height - 1), size = last_row + canvas.width * 4;
    bool upwards = one_in(seed, 3);
    canvas.stride = upwards ? -(ptrdiff_t)stride : (ptrdiff_t)stride;
    int *clip[] = {&canvas.clip.x, &canvas.clip.y, &canvas.clip.width, &canvas.clip.height};
    for (int i = 0; i < FK_COUNT(clip); i++)
        *clip[i] = random_between(seed, -4, i < 2 ? 20 : 70);
    canvas.has_clip = one_in(seed, 3);

    twins pair = {canvas, canvas, malloc(size), malloc(size), size};
    assert_true(pair.our_bytes && pair.reference_bytes);
    for (size_t i = 0; i < size; i++)
        pair.our_bytes[i] = pair.reference_bytes[i] = random_bits(seed);
    pair.ours.pixels = pair.our_bytes + (upwards ? last_row : 0);
    pair.reference.pixels = pair.reference_bytes + (upwards ? last_row : 0);
    return pair;
}

static void free_twins(twins *pair) {
    free(pair->our_bytes);
    free(pair->reference_bytes);
}

/* The painter draws in bands, and the reference all at once. */
static void check_sprite(const fk_painter *painter, const twins *pair, fk_sprite sprite,
                         fk_place place, int bands) {
    assert_true(fk_canvas_draw(&pair->reference, sprite, place, NULL));
    for (int i = 0; i < bands; i++) {
        fk_canvas band = bands == 1 ? pair->ours : fk_canvas_band(&pair->ours, i, bands);
        assert_true(fk_painter_draw(painter, &band, sprite, place, NULL));
    }
    if (memcmp(pair->our_bytes, pair->reference_bytes, pair->size) != 0)
        fail_msg("drawing %d differs at %a,%a scaled %a,%a and rotated %a", sprite.drawing, place.x,
                 place.y, place.scale_x, place.scale_y, place.rotation);
}

static void check_sampling(fk_kernels kernels, bool smooth) {
    uint64_t seed = 5;
    for (int round = 0; round < (smooth ? 2 * ART_KINDS : BOOKS); round++) {
        fk_book *book = random_book(&seed, round % ART_KINDS, round / ART_KINDS % 2);
        fk_painter *painter = fk_painter_create(book, NULL, NULL);
        assert_non_null(painter);
        painter->kernels = kernels;
        for (int canvas = 0; canvas < 8; canvas++) {
            twins pair = random_twins(&seed);
            pair.ours.smooth = pair.reference.smooth = smooth;
            for (int i = 0; i < SPRITES; i++) {
                fk_sprite sprite = fk_drawing_sprite(book, random_between(&seed, 0, DRAWINGS - 1));
                sprite.flip = random_between(&seed, 0, 3);
                if (one_in(&seed, 4))
                    sprite.anchor = fk_drawing_get(book, random_between(&seed, 0, DRAWINGS - 1));
                check_sprite(painter, &pair, sprite, random_place(&seed, &pair.ours),
                             i % 4 ? 1 : 3);
            }
            free_twins(&pair);
        }
        fk_painter_free(painter);
        fk_book_free(book);
    }
}

/* An upright strip keeps a limited number of rows, and loads a limited number of columns. */
static void check_upright_limits(fk_kernels kernels) {
    enum { WIDTH = 24, HEIGHT = 5 * FK_UPRIGHT_ROWS };
    static fk_colour pixels[WIDTH * HEIGHT];
    static uint8_t bytes[2][WIDTH * HEIGHT * 4];
    uint64_t seed = 6;
    for (int i = 0; i < FK_COUNT(pixels); i++)
        pixels[i] = random_colour(&seed);
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){"", WIDTH, HEIGHT, .pixels = &pixels->r});
    fk_builder_drawing(builder, &(fk_drawing){.area = {0, 0, WIDTH, HEIGHT}});
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    assert_non_null(painter);
    painter->kernels = kernels;
    const float scales[] = {0.4999f, 0.5f, 0.5001f, 0.9999f, 1, 1.0001f, 1.1666f, 1.1667f};
    for (int i = 0; i < 8 * FK_COUNT(scales); i++) {
        fk_canvas ours = {bytes[0], WIDTH, HEIGHT, .smooth = i & 4};
        twins pair = {ours, ours, bytes[0], bytes[1], sizeof bytes[0]};
        pair.reference.pixels = bytes[1];
        fk_place place = fk_at(0, 0);
        place.x = place.y = random_float(&seed, 0, 1);
        place.scale_x = place.scale_y = scales[i / 8];
        place.flip = i % 4;
        check_sprite(painter, &pair, fk_drawing_sprite(book, 0), place, 1);
    }
    fk_painter_free(painter);
    fk_book_free(book);
}

static void check_kernels(fk_kernels kernels) {
    if (!kernels.blit)
        skip();
    check_sampling(kernels, false);
    check_sampling(kernels, true);
    check_upright_limits(kernels);
}

TEST(avx2_equals_the_reference) {
    check_kernels(fk_avx2_kernels());
}

TEST(sse2_equals_the_reference) {
    check_kernels(fk_sse2_kernels());
}

TEST(neon_equals_the_reference) {
    check_kernels(fk_neon_kernels());
}

TEST(plain_c_equals_the_reference) {
    check_kernels(fk_plain_kernels());
}

/* A blit divides where the reference adds, so they are furthest apart at the largest sizes. */
TEST(whole_scales_stay_exact_across_the_widest_canvas) {
    uint64_t seed = 9;
    fk_book *book = random_book(&seed, NOISE, false);
    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    assert_non_null(painter);
    static uint8_t bytes[2][(FK_BLIT_CANVAS_SIDE - 1) * 4];
    fk_canvas ours = {.pixels = bytes[0], .width = FK_BLIT_CANVAS_SIDE - 1, .height = 1};
    twins pair = {ours, ours, bytes[0], bytes[1], sizeof bytes[0]};
    pair.reference.pixels = bytes[1];
    for (int i = 0; i < FK_BLIT_MAX_SCALE * DRAWINGS; i++) {
        fk_sprite sprite = fk_drawing_sprite(book, i % DRAWINGS);
        fk_place place = fk_at(0, sprite.anchor->pivot.y - 6);
        place.x = (float)random_between(&seed, 60000, 64000) + (float)(128 + i % 2) / 256;
        place.scale_x = (float)(1 + i % FK_BLIT_MAX_SCALE);
        place.flip = random_between(&seed, 0, 1);
        check_sprite(painter, &pair, sprite, place, 1);
    }
    fk_painter_free(painter);
    fk_book_free(book);
}

/* A kernel may keep a stride in 16 bits only if it fits. */
TEST(long_rows_are_found_whichever_way_they_go) {
    enum { ROWS = 60, LONGEST = INT16_MAX + 2 };
    static uint8_t bytes[2][ROWS * LONGEST];
    uint64_t seed = 2;
    fk_book *book = random_book(&seed, CUT_OUT, false);
    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    assert_non_null(painter);
    for (int i = 0; i < 8 * DRAWINGS; i++) {
        ptrdiff_t stride = LONGEST - i % 4, top = i & 4 ? (ROWS - 1) * stride : 0;
        fk_canvas ours = {bytes[0] + top, 150, ROWS, .stride = top ? -stride : stride};
        twins pair = {ours, ours, bytes[0], bytes[1], sizeof bytes[0]};
        pair.reference.pixels = bytes[1] + top;
        fk_place place = fk_at(60, 20);
        place.flip = random_between(&seed, 0, 3);
        check_sprite(painter, &pair, fk_drawing_sprite(book, i / 8), place, 1);
    }
    fk_painter_free(painter);
    fk_book_free(book);
}

/* Even to write back what was there would undo the work of a thread that draws alongside. */
TEST(nothing_beside_the_clip_is_touched) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    uint8_t *row = aligned_alloc(page, 3 * page);
    assert_non_null(row);
    assert_int_equal(mprotect(row, 3 * page, PROT_NONE), 0);
    assert_int_equal(mprotect(row + page, page, PROT_READ | PROT_WRITE), 0);
    int third = (int)page / 4;
    fk_canvas canvas = {row, 3 * third, 1, .has_clip = true, .clip = {third, 0, third, 1}};
    fk_canvas_clear(&canvas, (fk_colour){0});

    uint64_t seed = 3;
    fk_book *book = random_book(&seed, SOFT, false);
    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    assert_non_null(painter);
    for (int i = 0; i < 8000; i++) {
        canvas.smooth = i >= 4000;
        fk_place place = random_place(&seed, &(fk_canvas){0});
        place.x += (float)(third * random_between(&seed, 1, 2));
        fk_painter_draw(painter, &canvas, fk_drawing_sprite(book, i % DRAWINGS), place, NULL);
    }
    assert_true(row[page + 3] && row[2 * page - 1]);
    assert_int_equal(mprotect(row, 3 * page, PROT_READ | PROT_WRITE), 0);
    free(row);
    fk_painter_free(painter);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(avx2_equals_the_reference),
        cmocka_unit_test(sse2_equals_the_reference),
        cmocka_unit_test(neon_equals_the_reference),
        cmocka_unit_test(plain_c_equals_the_reference),
        cmocka_unit_test(long_rows_are_found_whichever_way_they_go),
        cmocka_unit_test(nothing_beside_the_clip_is_touched),
        cmocka_unit_test(whole_scales_stay_exact_across_the_widest_canvas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
