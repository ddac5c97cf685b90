/* The two steps of reading an image. What each format's pixels are is tested through fk_load. */
#include "codecs/image.h"
#include "support/forge.h"
#include "support/ledger.h"
#include "support/support.h"

enum { SIDE = 4, FRAME_BYTES = SIDE * SIDE * 4 };

static fk_error error;
static int warning_count;
static fk_warning last_kind;

static void count_warning(void *user, fk_warning kind, const char *message) {
    (void)user;
    (void)message;
    warning_count++;
    last_kind = kind;
}

static fk_image_file file_of(const void *bytes, size_t size) {
    warning_count = 0;
    return (fk_image_file){
        .bytes = bytes, .size = size, .listener.on_warning_kind = count_warning, .error = &error};
}

static fk_image_header header_of(const fk_image_file *file, fk_arena *arena) {
    const fk_codec *codec = fk_codec_of(file->bytes, file->size);
    fk_image_header header;
    assert_non_null(codec);
    assert_true(fk_image_read_header(codec, file, arena, &(int64_t){0}, &header));
    return header;
}

/* The frames start full of `fill`, and follow one another. The caller frees them. */
static uint8_t *decode(const fk_image_header *header, const fk_image_file *file, int fill,
                       size_t *size) {
    size_t frame_size = (size_t)header->width * header->height * 4;
    *size = frame_size * header->frame_count;
    uint8_t *pixels = malloc(*size), *frames[64];
    assert_true(pixels && header->frame_count <= FK_COUNT(frames));
    memset(pixels, fill, *size);
    for (int i = 0; i < header->frame_count; i++)
        frames[i] = pixels + i * frame_size;
    assert_true(fk_image_decode(header, file, frames));
    return pixels;
}

TEST(a_header_counts_the_pixels_and_takes_no_memory_for_them) {
    fk_buffer (*const forges[])(int, int) = {forge_png, forge_gif};
    for (int i = 0; i < FK_COUNT(forges); i++) {
        fk_buffer bytes = forges[i](1024, 3);
        ledger accounts = {0};
        fk_allocator allocator = ledger_allocator(&accounts);
        fk_arena arena = fk_arena_start(&allocator, NULL);
        fk_image_file file = file_of(bytes.bytes, bytes.size);
        file.allocator = &allocator;
        file.limits = &(fk_limits){.pixels = 4 << 20};
        const fk_codec *codec = fk_codec_of(file.bytes, file.size);
        fk_image_header header;
        int64_t pixels = 5;
        assert_true(fk_image_read_header(codec, &file, &arena, &pixels, &header));
        assert_true(header.width == 1024 && header.height == 1024 && header.frame_count == 3);
        assert_int_equal(pixels, 5 + (3 << 20));
        assert_true(accounts.peak < 1 << 20);
        assert_false(fk_image_read_header(codec, &file, &arena, &pixels, &header));
        assert_int_equal(error.status, FK_ERROR_LIMIT);
        fk_arena_free(&arena);
        fk_buffer_free(&bytes);
    }
}

TEST(decoding_writes_every_byte_and_repeats_no_warning) {
    static const struct {
        const char *path;
        int warnings;
    } files[] = {{FIXTURES "image/disposal.apng", 0},
                 {FIXTURES "image/disposal.gif", 1}, /* One of its frames overhangs. */
                 {FIXTURES "image/rle8.bmp", 0},
                 {FIXTURES "image/rgba.png", 0},
                 {FIXTURES "image/text.gif", 1}};
    for (int i = 0; i < FK_COUNT(files); i++) {
        size_t size;
        char *bytes = read_whole_file(files[i].path, &size);
        fk_arena arena = fk_arena_start(NULL, NULL);
        fk_image_file file = file_of(bytes, size);
        fk_image_header header = header_of(&file, &arena);
        assert_int_equal(warning_count, files[i].warnings);
        uint8_t *clean = decode(&header, &file, 0, &size),
                *dirty = decode(&header, &file, 0xA5, &size);
        assert_memory_equal(clean, dirty, size);
        assert_int_equal(warning_count, files[i].warnings);
        free(clean);
        free(dirty);
        free(bytes);
        fk_arena_free(&arena);
    }
    assert_int_equal(last_kind, FK_WARNING_UNSUPPORTED);
}

TEST(a_file_that_has_changed_since_its_header_is_refused) {
    fk_buffer first = forge_gif(SIDE, 1),
              later[] = {forge_gif(SIDE + 1, 1), forge_gif(SIDE, 2), forge_png(SIDE, 1)};
    fk_arena arena = fk_arena_start(NULL, NULL);
    fk_image_file file = file_of(first.bytes, first.size);
    fk_image_header header = header_of(&file, &arena);
    for (int i = 0; i < FK_COUNT(later); i++) {
        uint8_t pixels[FRAME_BYTES], *frames[] = {pixels};
        file = file_of(later[i].bytes, later[i].size);
        assert_false(fk_image_decode(&header, &file, frames));
        assert_contains(error.message, i < 2 ? "it changed" : "not a GIF");
        fk_buffer_free(&later[i]);
    }
    assert_null(fk_codec_of((const uint8_t *)"no image", 8));
    fk_arena_free(&arena);
    fk_buffer_free(&first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_header_counts_the_pixels_and_takes_no_memory_for_them),
        cmocka_unit_test(decoding_writes_every_byte_and_repeats_no_warning),
        cmocka_unit_test(a_file_that_has_changed_since_its_header_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
