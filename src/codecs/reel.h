/* A film as it is to be written: flipped, scaled and on its background. */
#ifndef FK_CODECS_REEL_H
#define FK_CODECS_REEL_H

#include "system/output.h"

#include <flickbook/save.h>

typedef struct fk_reel {
    fk_film film;
    fk_save_options options;
    int width, height; /* after scaling */
    size_t pixels;
    fk_arena arena; /* for writers too; sets its error when it runs out */
    uint8_t *unscaled;
} fk_reel;

/* Free the reel whatever happens. */
bool fk_reel_start(fk_reel *reel, const fk_film *film, const fk_save_options *options,
                   fk_error *error);
void fk_reel_free(fk_reel *reel);

/* Room for one frame, clear, or NULL. */
uint8_t *fk_reel_new_picture(fk_reel *reel);

/* Gives the frame's hold. Go through all the frames in order, as the film was promised. */
fk_time fk_reel_paint(fk_reel *reel, int frame, uint8_t *picture);

/* The rectangle around the pixels that differ; empty if none does. */
fk_area fk_reel_changes(const fk_reel *reel, const uint8_t *before, const uint8_t *after);

void fk_reel_warn(const fk_reel *reel, const char *message);

/* These append a whole file, or fail into the reel's error. */
bool fk_gif_encode(fk_buffer *out, fk_reel *reel);
bool fk_apng_encode(fk_buffer *out, fk_reel *reel);

#endif
