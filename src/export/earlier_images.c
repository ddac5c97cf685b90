#include "export/earlier_images.h"

#include "codecs/bytes.h"
#include "codecs/png.h"

#include <string.h>

/* The letters' cases say that the chunk is optional, private, and not safe to copy. */
#define SIGNATURE_CHUNK "flIK"

enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_END = 33 };

bool fk_is_gif(const fk_old_file *old) {
    return strncmp(old->bytes, "GIF8", 4) == 0;
}

bool fk_is_png(const fk_old_file *old) {
    return old->size >= HEADER_END &&
           memcmp(old->bytes, FK_PNG_SIGNATURE, FK_PNG_SIGNATURE_SIZE) == 0;
}

static uint32_t number_at(const fk_old_file *old, size_t at) {
    return fk_big32((const uint8_t *)old->bytes + at);
}

static bool has_chunk(const fk_old_file *old, const char *type) {
    if (!fk_is_png(old))
        return false;
    for (uint64_t at = HEADER_END; at + FK_PNG_CHUNK_OVERHEAD <= old->size;
         at += (uint64_t)number_at(old, (size_t)at) + FK_PNG_CHUNK_OVERHEAD)
        if (memcmp(old->bytes + at + 4, type, 4) == 0)
            return true;
    return false;
}

bool fk_is_animated_png(const fk_old_file *old) {
    return has_chunk(old, "acTL");
}

bool fk_old_png_size(const fk_old_file *old, int *width, int *height) {
    if (!fk_is_png(old))
        return false;
    *width = (int)(number_at(old, WIDTH_AT) & INT32_MAX);
    *height = (int)(number_at(old, HEIGHT_AT) & INT32_MAX);
    return true;
}

void fk_png_sign(fk_buffer *png) {
    fk_png_sign_with(png, "");
}

void fk_png_sign_with(fk_buffer *png, const char *words) {
    if (png->failed)
        return;
    png->size -= FK_PNG_CHUNK_OVERHEAD; /* The end chunk must stay last. */
    fk_png_put_chunk(png, SIGNATURE_CHUNK, words, strlen(words));
    fk_png_put_chunk(png, "IEND", NULL, 0);
}

/* Version 1.0.0 signed nothing, and an atlas's pages are still not signed. */
bool fk_is_own_png(const fk_old_file *old) {
    if (has_chunk(old, SIGNATURE_CHUNK))
        return true;
    int width, height;
    if (!fk_old_png_size(old, &width, &height) ||
        (int64_t)width * height > fk_default_limits().pixels)
        return false;
    fk_arena *arena = old->arena;
    uint8_t *rgba = fk_arena_take(arena, (size_t)width * (size_t)height, 4);
    const uint8_t *bytes = (const uint8_t *)old->bytes;
    return rgba &&
           fk_png_decode(bytes, old->size, rgba, width, height, &arena->allocator, arena->error) &&
           fk_png_is_own(bytes, old->size, rgba, width, height, &arena->allocator, arena->error);
}
