/* A GIF's records, through giflib. Pictures are RGBA in which every pixel is opaque or 0. */
#ifndef FK_CODECS_GIF_WRITER_H
#define FK_CODECS_GIF_WRITER_H

#include "codecs/palette.h"
#include "system/output.h"

#include <flickbook/geometry.h>

/* The caller sets the first five fields. Any failure is for want of memory, and shows in `out`. */
typedef struct fk_gif_writer {
    fk_buffer *out;
    int width, height;
    const fk_palette *shared; /* may be empty */
    uint8_t *indices;         /* room for a row */
    struct GifFileType *file;
} fk_gif_writer;

typedef struct fk_gif_frame {
    const uint8_t *before; /* what is on the screen */
    const uint8_t *after;  /* of 256 colours at most; clear only where `before` is */
    fk_area area;          /* holds all that differs */
    int centiseconds;
    bool then_clear; /* the area, once it has been shown */
} fk_gif_frame;

void fk_gif_begin(fk_gif_writer *writer, int plays);
void fk_gif_put_frame(fk_gif_writer *writer, const fk_gif_frame *frame);
void fk_gif_end(fk_gif_writer *writer);

#endif
