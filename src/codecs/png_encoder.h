/* The parts of writing a PNG that an APNG shares. Running out of memory shows in the buffer. */
#ifndef FK_CODECS_PNG_ENCODER_H
#define FK_CODECS_PNG_ENCODER_H

#include "codecs/palette.h"
#include "codecs/png_chunks.h"

#include <flickbook/geometry.h>

typedef struct fk_png_encoder {
    const fk_palette *palette; /* holds every colour; NULL for true colour */
    bool opaque;               /* true colour needs no alpha */
    bool whole_bytes;          /* never packs several pixels into one */
    bool quick;                /* gives up some size for time */
    struct libdeflate_compressor *compressor;
    fk_buffer rows;
} fk_png_encoder;

/* Zero the encoder before its first use, and free it whatever happens. */
bool fk_png_encoder_start(fk_png_encoder *encoder, const fk_allocator *allocator, fk_error *error);
void fk_png_encoder_free(fk_png_encoder *encoder);

/* The signature, the header and any palette. */
void fk_png_put_head(const fk_png_encoder *encoder, fk_buffer *out, int width, int height);

/* Appends `area` of a picture that is `width` across, filtered and compressed. */
void fk_png_put_pixels(fk_png_encoder *encoder, fk_buffer *out, const uint8_t *rgba, int width,
                       fk_area area);

bool fk_pixels_are_opaque(const uint8_t *rgba, size_t count);

#endif
