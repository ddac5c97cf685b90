/* Pixels to animated image files. An encoder asks a film for its frames, and flips them, scales
 * them and puts them on their background. */
#ifndef FK_CODECS_ENCODER_H
#define FK_CODECS_ENCODER_H

#include "base/memory.h"

#include <flickbook/save.h>

typedef struct fk_encoder {
    fk_film film;
    fk_save_options options;
    int width, height; /* after scaling */
    size_t pixels;
    fk_arena arena; /* for writers too; sets its error when it runs out */
    uint8_t *unscaled;
} fk_encoder;

/* Free the encoder whatever happens. */
bool fk_encoder_start(fk_encoder *encoder, const fk_film *film, const fk_save_options *options,
                      fk_error *error);
void fk_encoder_free(fk_encoder *encoder);

/* Gives clear room for one frame, or NULL. */
uint8_t *fk_encoder_new_frame(fk_encoder *encoder);

/* Gives the frame's hold. Go through all the frames in order, as the film was promised. */
fk_time fk_encoder_paint(fk_encoder *encoder, int frame, uint8_t *picture);

/* Gives the rectangle around the pixels that differ, which is empty if none does. */
fk_area fk_encoder_changes(const fk_encoder *encoder, const uint8_t *before, const uint8_t *after);

/* These append a whole file, or fail into the encoder's error. */
bool fk_gif_encode(fk_buffer *out, fk_encoder *encoder);
bool fk_apng_encode(fk_buffer *out, fk_encoder *encoder);

#endif
