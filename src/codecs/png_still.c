/* Any still PNG is decoded by libpng's classic calls. Its simplified ones change pixel values. The
 * web package has no libpng, and links web/readers/png.c in this file's place. */
#include "base/error.h"
#include "codecs/png.h"

#include <png.h>
#include <string.h>

typedef struct libpng_input {
    const uint8_t *bytes;
    size_t left;
    const fk_allocator *allocator;
    fk_error *error;
    bool out_of_memory;
} libpng_input;

static void *allocate(png_structp png, png_alloc_size_t size) {
    libpng_input *job = png_get_mem_ptr(png);
    void *memory = fk_allocate(job->allocator, 1, size, NULL);
    job->out_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, void *memory) {
    const libpng_input *job = png_get_mem_ptr(png);
    fk_release(job->allocator, memory);
}

static void on_error(png_structp png, const char *message) {
    const libpng_input *job = png_get_error_ptr(png);
    fk_error_set(job->error, FK_ERROR_INVALID, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

/* libpng warns of what it has put right, or of chunks that do not bear on the pixels. */
static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep into, size_t size) {
    libpng_input *job = png_get_io_ptr(png);
    if (size > job->left)
        png_error(png, "the file is cut short");
    memcpy(into, job->bytes, size);
    job->bytes += size;
    job->left -= size;
}

static void read_pixels(png_structp png, png_infop info, uint8_t *rgba, size_t width,
                        size_t height) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but the pixels' */
    png_read_info(png, info);
    if (png_get_image_width(png, info) != width || png_get_image_height(png, info) != height)
        png_error(png, "the image does not have the size that is stated for it");

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, rgba + y * width * 4, NULL);
    png_read_end(png, NULL);
}

static bool try_reading(png_structp png, png_infop info, uint8_t *rgba, int width, int height) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_pixels(png, info, rgba, (size_t)width, (size_t)height);
    return true;
}

bool fk_png_decode(const uint8_t *bytes, size_t size, uint8_t *rgba, int width, int height,
                   const fk_allocator *allocator, fk_error *error) {
    libpng_input job = {.bytes = bytes, .left = size, .allocator = allocator, .error = error};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning,
                                               &job, allocate, release);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &job, read_bytes);
    bool ok = info && try_reading(png, info, rgba, width, height);
    job.out_of_memory |= !info;
    png_destroy_read_struct(&png, &info, NULL);
    return job.out_of_memory ? fk_fail_memory(error) : ok;
}
