/* What the codecs share: limits, messages, and building each frame of an animation on the last. */
#ifndef FK_CODECS_DECODER_H
#define FK_CODECS_DECODER_H

#include "codecs/image.h"
#include "codecs/rgba.h"

#include <flickbook/geometry.h>

/* What becomes of a frame's area once it has been shown. The numbers are those of APNG. */
typedef enum fk_disposal { FK_DISPOSE_KEEP, FK_DISPOSE_CLEAR, FK_DISPOSE_UNDO } fk_disposal;

/* A codec's `decode` is called only after its `read_header` has accepted the same bytes. */
typedef struct fk_decoder {
    fk_image_file file;
    fk_image_header header;
    fk_arena *arena;
    fk_limits limits;
    int64_t pixels; /* counted against the limit so far */
    FK_LIST(fk_time) holds;

    uint8_t *const *frames;
    int frames_done;
    const uint8_t *base; /* The next frame starts as a copy of this, or clear if it is NULL. */
    fk_area cleared;     /* This area of the copy is then cleared. */
    uint8_t *patch;
} fk_decoder;

#define fk_decoder_fail(decoder, ...) fk_fail((decoder)->file.error, FK_ERROR_INVALID, __VA_ARGS__)
#define fk_decoder_warn(decoder, ...) fk_warn(&(decoder)->file.listener, __VA_ARGS__)

/* For `read_header`. It sets the size and, for an animation, each hold and then the plays. */
bool fk_decoder_set_size(fk_decoder *decoder, int64_t width, int64_t height, int64_t frames);
bool fk_decoder_add_hold(fk_decoder *decoder, fk_time hold);
void fk_decoder_set_plays(fk_decoder *decoder, uint32_t plays);

/* Starts the next frame, of which the caller then paints `area`. The area must lie inside. */
uint8_t *fk_decoder_next_frame(fk_decoder *decoder, fk_area area, fk_disposal disposal);

/* Gives room to decode any area of a frame into, as rows with no gaps, or NULL. The second call
 * makes the next frame with those pixels blended over `area`, or put in its place. */
uint8_t *fk_decoder_patch(fk_decoder *decoder);
void fk_decoder_apply_patch(fk_decoder *decoder, fk_area area, bool blend, fk_disposal disposal);

static inline uint8_t *fk_decoder_pixel(const fk_decoder *decoder, uint8_t *frame, int x, int y) {
    return frame + ((size_t)y * (size_t)decoder->header.width + (size_t)x) * 4;
}

#endif
