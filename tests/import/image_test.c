/* Reading PNG, APNG, BMP, GIF and WebP. No fixture was written by Flickbook. */
#include "codecs/png.h"
#include "support/letters.h"

#include <libdeflate.h>

#define IMAGES FIXTURES "image/"
#define OPAQUE_PICTURE "RGBWK KKRRW BGBGR"
#define SOFT_PICTURE "RG.Wr .KRRW bGBG."

static const struct {
    const char *path, *letters;
} stills[] = {
    {IMAGES "rgb.png", OPAQUE_PICTURE},          {IMAGES "rgba.png", SOFT_PICTURE},
    {IMAGES "palette.png", SOFT_PICTURE},        {IMAGES "interlaced16.png", SOFT_PICTURE},
    {IMAGES "grey-gamma.png", "KmW."},           {IMAGES "rgb24.bmp", OPAQUE_PICTURE},
    {IMAGES "masks565.bmp", OPAQUE_PICTURE},     {IMAGES "masks-alpha.bmp", SOFT_PICTURE},
    {IMAGES "unused-alpha.bmp", OPAQUE_PICTURE}, {IMAGES "unstated-alpha.bmp", SOFT_PICTURE},
    {IMAGES "os2.bmp", OPAQUE_PICTURE},          {IMAGES "os2-short.bmp", OPAQUE_PICTURE},
    {IMAGES "rle4.bmp", OPAQUE_PICTURE},         {IMAGES "rle8.bmp", "...RR K.... RGBWW"},
    {IMAGES "interlaced.gif", "RR GG BB W. KK"},
#if FK_WITH_WEBP
    {IMAGES "still.webp", SOFT_PICTURE},
#endif
};

typedef struct frame {
    const char *letters;
    fk_time hold;
} frame;

static char warnings[1024];

static void keep_warning(void *user, const char *message) {
    (void)user;
    snprintf(warnings, sizeof warnings, "%s", message);
}

static fk_book *load_listening(const char *path) {
    warnings[0] = '\0';
    return must_load(path, &(fk_load_options){.on_warning = keep_warning});
}

static void check_cuts_are_refused(const char *path) {
    size_t size;
    char *bytes = read_whole_file(path, &size);
    for (size_t length = 1; length < size; length++) {
        fk_error error;
        warnings[0] = '\0';
        fk_book *book = fk_load_memory(bytes, length, path,
                                       &(fk_load_options){.on_warning = keep_warning}, &error);
        if (book && !strstr(path, ".gif")) /* A GIF may end after any image, with no trailer. */
            fail_msg("%s loads when cut to %zu bytes", path, length);
        assert_contains(book ? warnings : error.message, "cut short");
        fk_book_free(book);
    }
    free(bytes);
}

/* `plays` is 0 for ever. */
static void check_animation(const char *path, const frame *frames, int count, int plays) {
    fk_book *book = load_listening(path);
    if (strstr(path, "disposal.gif")) /* Its last image hangs over the edge. */
        assert_contains(warnings, "outside the GIF's stated size");
    else
        assert_string_equal(warnings, "");
    assert_int_equal(fk_drawing_count(book), count);
    int all = fk_clip_find(book, "all");
    assert_int_equal(fk_clip_get(book, all)->loop_from, plays ? FK_NONE : 0);
    assert_int_equal(fk_clip_get(book, all)->step_count, count * (plays ? plays : 1));
    for (int i = 0; i < count; i++) {
        assert_string_equal(spell_drawing(book, i), frames[i].letters);
        assert_int_equal(fk_step_get(book, all, i)->hold, frames[i].hold);
    }
    fk_book_free(book);
    check_cuts_are_refused(path);
}

TEST(stills_are_exact_and_whole) {
    for (size_t i = 0; i < sizeof stills / sizeof *stills; i++)
        check_animation(stills[i].path, &(frame){stills[i].letters, 100 * MS}, 1, 0);
}

TEST(a_lone_frame_can_be_cut_as_a_sheet) {
    fk_book *book =
        must_load(IMAGES "interlaced.gif", &(fk_load_options){.source.grid = {2, 1, 0, 0}});
    assert_int_equal(fk_drawing_count(book), 5);
    assert_string_equal(spell_drawing(book, 3), "W.");
    fk_book_free(book);
}

TEST(gif_disposes_clips_and_repeats) {
    const frame frames[] = {
        {"RRR RRR", 30 * MS}, {"RGR RRR", 50 * MS}, {"RRR BRR", 100 * MS}, {"RRR .RW", 2000 * MS}};
    check_animation(IMAGES "disposal.gif", frames, 4, 2);
}

TEST(gif_warns_of_text) {
    fk_book_free(load_listening(IMAGES "text.gif"));
    assert_contains(warnings, "plain text");
}

TEST(apng_disposes_blends_and_leaves_out_its_default_image) {
    const frame frames[] = {{"RRR RRR", FK_SECOND / 30},
                            {"RGR RRR", 50 * MS},
                            {"RRR BRR", 250 * MS},
                            {"RRp .RR", 100 * MS},
                            {"RRp .Rr", 2000 * MS}};
    check_animation(IMAGES "disposal.apng", frames, 5, 1);
}

TEST(pngs_piped_one_after_another_are_warned_of) {
    size_t size;
    char *one = read_whole_file(IMAGES "rgb.png", &size), *two = malloc(2 * size);
    assert_non_null(two);
    memcpy(two, one, size);
    memcpy(two + size, one, size);
    fk_load_options listening = {.on_warning = keep_warning};
    warnings[0] = '\0';
    fk_book_free(fk_load_memory(two, size + 5, "junk.png", &listening, NULL));
    assert_string_equal(warnings, "");
    fk_book_free(fk_load_memory(two, 2 * size, "two.png", &listening, NULL));
    assert_contains(warnings, "several PNGs, and only the first is read");
    free(one);
    free(two);
}

TEST(apng_from_a_pipe_has_no_frame_count) {
    const frame frames[] = {{"RRR RRR", FK_SECOND / 24}, {"RRR RGR", FK_SECOND / 24}};
    check_animation(IMAGES "piped.apng", frames, 2, 0);
}

#if FK_WITH_WEBP
TEST(webp) {
    const frame frames[] = {
        {"RRRR RRRR", 40 * MS}, {"RRGR RRRR", 70 * MS}, {"RR.. RRBr", 250 * MS}};
    check_animation(IMAGES "animated.webp", frames, 3, 1);
    const frame patched[] = {
        {"RRRR RRRR", 40 * MS}, {"RRpp RRRR", 100 * MS}, {"rR.. RRRR", 30 * MS}};
    check_animation(IMAGES "disposal.webp", patched, 3, 0);

    fk_book *book = must_load(IMAGES "lossy.webp", NULL);
    const uint8_t *pixel = fk_page_get(book, 0)->pixels;
    assert_in_range(pixel[0], 196, 204);
    assert_in_range(pixel[2], 36, 44);
    fk_book_free(book);
}
#else
TEST(webp) {
    fk_error error;
    assert_null(fk_load(IMAGES "still.webp", NULL, &error));
    assert_contains(error.message, "FLICKBOOK_WEBP");
}
#endif

#define PATCH(at, text) at, text, sizeof(text) - 1

static const struct damage {
    const char *path;
    size_t at;
    const char *bytes;
    size_t size;
    size_t chunk; /* where a PNG's chunk starts whose checksum is to be put right, or 0 */
    const char *message;
} damages[] = {
    {IMAGES "rgb.png", PATCH(45, "x"), 0, "checksum"},
    {IMAGES "rgb.png", PATCH(16, "\0\0\x40\0\0\0\x40\0"), 8, "too little data"},
    {IMAGES "rgb.png", PATCH(16, "\0\0\1\0\0\0\x7f\0"), 8, "too little data"},
    {IMAGES "rgb.png", PATCH(16, "\x7f"), 8, "limit"},
    {IMAGES "piped.apng", PATCH(64, "\5"), 53, "out of order"},
    {IMAGES "piped.apng", PATCH(76, "\1"), 53, "not inside"},
    {IMAGES "piped.apng", PATCH(85, "\3"), 53, "unknown disposal"},
    {IMAGES "rgb24.bmp", PATCH(18, "\0\x40\0\0\0\x40"), 0, "cut short"},
    {IMAGES "rgb24.bmp", PATCH(22, "\0\0\0\x80"), 0, "limit"},
    {IMAGES "rgb24.bmp", PATCH(28, "\7"), 0, "7 bits"},
    {IMAGES "rgb24.bmp", PATCH(30, "\4"), 0, "JPEG"},
    {IMAGES "disposal.gif", PATCH(6, "\0\x40\0\x40"), 0, "limit"},
    {IMAGES "interlaced.gif", PATCH(50, "\0\x40\0\x40"), 0, "too little data"},
#if FK_WITH_WEBP
    {IMAGES "disposal.webp", PATCH(52, "\1"), 0, "not inside"},
    {IMAGES "disposal.webp", PATCH(58, "\2"), 0, "cannot be decoded"},
    {IMAGES "disposal.webp", PATCH(24, "\xff\x3f\0\xff\x3f"), 0, "limit"},
#endif
};

static void mend_checksum(uint8_t *chunk) {
    size_t size = chunk[3];
    uint32_t checksum = libdeflate_crc32(0, chunk + 4, size + 4);
    for (int i = 0; i < 4; i++)
        chunk[8 + size + i] = checksum >> (24 - 8 * i);
}

TEST(damage_is_named) {
    for (const struct damage *d = damages; d < damages + sizeof damages / sizeof *d; d++) {
        size_t size;
        char *bytes = read_whole_file(d->path, &size);
        memcpy(bytes + d->at, d->bytes, d->size);
        if (d->chunk)
            mend_checksum((uint8_t *)bytes + d->chunk);
        fk_error error;
        assert_null(fk_load_memory(bytes, size, d->path, NULL, &error));
        assert_contains(error.message, d->message);
        free(bytes);
    }
}

TEST(decoding_refuses_a_png_of_another_size) {
    size_t size;
    uint8_t *bytes = (uint8_t *)read_whole_file(IMAGES "rgb.png", &size), rgba[5 * 3 * 4];
    fk_error error;
    assert_true(fk_png_decode(bytes, size, rgba, 5, 3, NULL, &error));
    assert_false(fk_png_decode(bytes, size, rgba, 3, 5, NULL, &error));
    assert_contains(error.message, "size");
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stills_are_exact_and_whole),
        cmocka_unit_test(a_lone_frame_can_be_cut_as_a_sheet),
        cmocka_unit_test(gif_disposes_clips_and_repeats),
        cmocka_unit_test(gif_warns_of_text),
        cmocka_unit_test(apng_disposes_blends_and_leaves_out_its_default_image),
        cmocka_unit_test(pngs_piped_one_after_another_are_warned_of),
        cmocka_unit_test(apng_from_a_pipe_has_no_frame_count),
        cmocka_unit_test(webp),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(decoding_refuses_a_png_of_another_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
