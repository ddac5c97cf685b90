/* The quick way through an RGBA PNG must agree with libpng on every filter, and on damage. */
#include "codecs/bytes.h"
#include "codecs/png.h"
#include "support/books.h"

enum { MOST_SIDE = 9, MOST_BYTES = MOST_SIDE * (1 + MOST_SIDE * 4) };

typedef struct sample {
    int width, height;
    uint8_t rows[MOST_BYTES];
    size_t size;
} sample;

/* Any bytes are sound rows. Many zeros make flat areas, and small steps make Paeth's ties. */
static sample random_rows(uint64_t seed) {
    sample made = {.width = random_between(&seed, 1, MOST_SIDE)};
    made.height = random_between(&seed, 1, MOST_SIDE);
    int most = random_between(&seed, 0, 1) ? 255 : 2, zeros = random_between(&seed, 0, 9);
    for (int y = 0; y < made.height; y++) {
        made.rows[made.size++] = random_between(&seed, FK_FILTER_NONE, FK_FILTER_PAETH);
        for (int i = 0; i < made.width * 4; i++)
            made.rows[made.size++] =
                random_between(&seed, 0, 9) < zeros ? 0 : random_between(&seed, 0, most);
    }
    return made;
}

/* A zlib stream of one stored block. */
static fk_buffer stream_of(const sample *made) {
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < made->size; i++) {
        low = (low + made->rows[i]) % 65521;
        high = (high + low) % 65521;
    }
    uint8_t head[] = {0x78, 1, 1, made->size, made->size >> 8, ~made->size, ~made->size >> 8};
    fk_buffer stream = fk_buffer_start(NULL);
    fk_buffer_append(&stream, head, sizeof head);
    fk_buffer_append(&stream, made->rows, made->size);
    fk_put_big32(fk_buffer_extend(&stream, 4), high << 16 | low);
    return stream;
}

static fk_buffer file_of(const sample *made, const char *extra_chunk) {
    uint8_t header[FK_PNG_HEADER_SIZE] = {0, 0, 0, made->width, 0, 0, 0, made->height, 8, 6};
    fk_buffer file = fk_buffer_start(NULL), stream = stream_of(made);
    fk_buffer_append(&file, FK_PNG_SIGNATURE, FK_PNG_SIGNATURE_SIZE);
    fk_png_put_chunk(&file, "IHDR", header, sizeof header);
    fk_png_put_chunk(&file, extra_chunk, NULL, 0);
    fk_png_put_chunk(&file, "IDAT", stream.bytes, 5);
    fk_png_put_chunk(&file, "IDAT", stream.bytes + 5, stream.size - 5);
    fk_png_put_chunk(&file, "IEND", NULL, 0);
    fk_buffer_free(&stream);
    return file;
}

TEST(every_filter_gives_what_libpng_gives) {
    for (uint64_t seed = 0; seed < 500; seed++) {
        sample made = random_rows(seed);
        fk_buffer file = file_of(&made, "noTe"), stream = stream_of(&made);
        uint8_t expected[MOST_BYTES] = {0}, found[MOST_BYTES] = {0};
        assert_true(
            fk_png_decode(file.bytes, file.size, expected, made.width, made.height, NULL, NULL));
        assert_true(fk_png_inflate_rgba(stream.bytes, stream.size, found, made.width, made.height,
                                        NULL, NULL));
        assert_memory_equal(found, expected, sizeof found);
        fk_buffer_free(&stream);
        fk_buffer_free(&file);
    }
}

static bool loads(const sample *made, const char *extra_chunk) {
    fk_buffer file = file_of(made, extra_chunk);
    fk_error error;
    fk_book *book = fk_load_memory(file.bytes, file.size, "a.png", NULL, &error);
    bool loaded = book != NULL;
    if (!loaded)
        assert_contains(error.message, "damaged PNG");
    fk_book_free(book);
    fk_buffer_free(&file);
    return loaded;
}

TEST(damage_is_still_named) {
    sample sound = random_rows(1), cut = sound, misfiltered = sound;
    cut.size--;
    misfiltered.rows[0] = FK_FILTER_PAETH + 1;
    assert_true(loads(&sound, "noTe"));
    assert_false(loads(&sound, "NoTe"));
    assert_false(loads(&cut, "noTe"));
    assert_false(loads(&misfiltered, "noTe"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_filter_gives_what_libpng_gives),
                                       cmocka_unit_test(damage_is_still_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
