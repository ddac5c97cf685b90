/* Writes small Aseprite files, chunk by chunk, for tests to load. */
#ifndef TESTS_FORMATS_ASEPRITE_WRITER_H
#define TESTS_FORMATS_ASEPRITE_WRITER_H

#include "reading.h"

#include <libdeflate.h>

enum { HAS_OPACITY = 1, COMPOSES_GROUPS = 2 };
enum { IMAGE, GROUP, TILEMAP };
enum { RAW_CEL, LINKED_CEL, COMPRESSED_CEL, TILEMAP_CEL };

typedef struct ase {
    uint8_t bytes[1 << 16];
    size_t size, frame, chunk; /* the last two are where the latest of each starts */
    int pixel_size, frames, chunks;
} ase;

typedef struct ase_layer {
    const char *name;
    int type, depth, mode, faded; /* `faded` is taken from the opacity */
    bool hidden, background, reference;
} ase_layer;

typedef struct ase_cel {
    int layer, x, y, z_index, faded;
} ase_cel;

static inline void ase_set(ase *file, size_t at, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        file->bytes[at + i] = i < 4 ? (uint8_t)(value >> 8 * i) : 0;
}

/* Keeps the sizes of the file, the frame and the chunk up to date. */
static inline void ase_put(ase *file, uint32_t value, int size) {
    assert_true(file->size + size <= sizeof file->bytes);
    ase_set(file, file->size, value, size);
    file->size += size;
    ase_set(file, 0, file->size, 4);
    ase_set(file, file->frame, file->size - file->frame, 4);
    ase_set(file, file->chunk, file->size - file->chunk, 4);
}

static inline void ase_bytes(ase *file, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        ase_put(file, ((const uint8_t *)bytes)[i], 1);
}

static inline void ase_string(ase *file, const char *text) {
    ase_put(file, strlen(text), 2);
    ase_bytes(file, text, strlen(text));
}

static inline void ase_compressed(ase *file, const void *bytes, size_t size) {
    uint8_t packed[1024];
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    ase_bytes(file, packed,
              libdeflate_zlib_compress(compressor, bytes, size, packed, sizeof packed));
    libdeflate_free_compressor(compressor);
}

static inline void ase_frame(ase *file, int ms) {
    file->frame = file->size;
    file->chunk = file->chunks = 0;
    ase_put(file, 0, 4);
    ase_put(file, 0xF1FA, 4);
    ase_put(file, ms, 8);
    ase_set(file, 6, ++file->frames, 2);
}

/* Begins the file, and a first frame of 100 ms. */
static inline void ase_start(ase *file, int width, int height, int pixel_size, int flags) {
    memset(file, 0, sizeof *file);
    file->pixel_size = pixel_size;
    ase_put(file, 0, 128);
    ase_set(file, 4, 0xA5E0, 2);
    ase_set(file, 8, width, 2);
    ase_set(file, 10, height, 2);
    ase_set(file, 12, pixel_size * 8, 2);
    ase_set(file, 14, flags, 4);
    ase_frame(file, 100);
}

static inline void ase_chunk(ase *file, int type) {
    file->chunk = file->size;
    ase_put(file, 0, 4);
    ase_put(file, type, 2);
    ase_set(file, file->frame + 6, ++file->chunks, 2);
}

static inline void ase_add_layer(ase *file, ase_layer layer) {
    ase_chunk(file, 0x2004);
    ase_put(file, (layer.hidden ? 0 : 1) | layer.background << 3 | layer.reference << 6, 2);
    ase_put(file, layer.type, 2);
    ase_put(file, layer.depth, 6);
    ase_put(file, layer.mode, 2);
    ase_put(file, 255 - layer.faded, 4);
    ase_string(file, layer.name ? layer.name : "layer");
    if (layer.type == TILEMAP)
        ase_put(file, 0, 4);
}

static inline void ase_begin_cel(ase *file, ase_cel cel, int type) {
    ase_chunk(file, 0x2005);
    ase_put(file, cel.layer, 2);
    ase_put(file, cel.x, 2);
    ase_put(file, cel.y, 2);
    ase_put(file, 255 - cel.faded, 1);
    ase_put(file, type, 2);
    ase_put(file, cel.z_index & 0xFFFF, 7);
}

static inline void ase_pixels(ase *file, ase_cel cel, int width, int height, const void *pixels) {
    ase_begin_cel(file, cel, COMPRESSED_CEL);
    ase_put(file, width, 2);
    ase_put(file, height, 2);
    ase_compressed(file, pixels, (size_t)width * height * file->pixel_size);
}

/* One row of an RGBA file, in the letters of colour_of_letter. */
static inline void ase_letters(ase *file, ase_cel cel, const char *letters) {
    fk_colour row[16];
    for (size_t i = 0; letters[i]; i++)
        row[i] = colour_of_letter(letters[i]);
    ase_pixels(file, cel, (int)strlen(letters), 1, row);
}

static inline void ase_link(ase *file, ase_cel cel, int frame) {
    ase_begin_cel(file, cel, LINKED_CEL);
    ase_put(file, frame, 2);
}

static inline void ase_text(ase *file, const char *text) {
    ase_chunk(file, 0x2020);
    ase_put(file, 1, 4);
    ase_string(file, text);
}

static inline void ase_palette(ase *file, int first, const char *letters) {
    ase_chunk(file, 0x2019);
    ase_put(file, 256, 4);
    ase_put(file, first, 4);
    ase_put(file, first + strlen(letters) - 1, 12);
    for (; *letters; letters++) {
        fk_colour colour = colour_of_letter(*letters);
        ase_put(file, 1, 2);
        ase_bytes(file, &colour, 4);
        ase_string(file, "a colour's name");
    }
}

static inline void ase_tag(ase *file, const char *name, int from, int to, int direction,
                           int repeat) {
    ase_chunk(file, 0x2018);
    ase_put(file, 1, 10);
    ase_put(file, from, 2);
    ase_put(file, to, 2);
    ase_put(file, direction, 1);
    ase_put(file, repeat, 12);
    ase_string(file, name);
}

/* Each key is a frame, x, y, width and height, and then perhaps a pivot's x and y. */
static inline void ase_slice(ase *file, const char *name, bool pivots, int keys,
                             const int *numbers) {
    ase_chunk(file, 0x2022);
    ase_put(file, keys, 4);
    ase_put(file, pivots ? 2 : 0, 8);
    ase_string(file, name);
    for (int i = 0; i < keys * (pivots ? 7 : 5); i++)
        ase_put(file, numbers[i], 4);
}

static inline const char *ase_save(const ase *file) {
    return scratch_file("made.aseprite", file->bytes, file->size);
}

#endif
