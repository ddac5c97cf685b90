/* Image files to pixels, in two steps. Reading the header is cheap and checks the limits, so that
 * a caller knows what every image will cost before it decodes any of them. */
#ifndef FK_CODECS_IMAGE_H
#define FK_CODECS_IMAGE_H

#include "base/memory.h"

/* An image file, and the options for reading it. Messages do not name the file, so the caller adds
 * its name. */
typedef struct fk_image_file {
    const uint8_t *bytes;
    size_t size;
    const fk_allocator *allocator; /* for scratch memory; may be NULL */
    const fk_limits *limits;       /* may be NULL */
    fk_listener listener;
    fk_error *error; /* may be NULL */
} fk_image_file;

struct fk_decoder;

typedef struct fk_codec {
    const char *name;       /* for messages: "PNG" */
    const char *extensions; /* "png apng" */
    bool (*recognise)(const uint8_t *bytes, size_t size);

    /* Call these through fk_image_read_header and fk_image_decode. */
    bool (*read_header)(struct fk_decoder *decoder);
    bool (*decode)(struct fk_decoder *decoder);
} fk_codec;

extern const fk_codec fk_codec_png, fk_codec_bmp, fk_codec_gif, fk_codec_webp, fk_codec_jpeg;

/* The table ends with NULL. */
extern const fk_codec *const fk_codecs[];

/* Gives the codec that recognises these bytes, or NULL. */
const fk_codec *fk_codec_of(const uint8_t *bytes, size_t size);

/* An image with one frame is a still, whatever its file says about playing it. */
typedef struct fk_image_header {
    const fk_codec *codec;
    int width, height;    /* of every frame */
    int frame_count;      /* at least 1 */
    const fk_time *holds; /* one for each frame; 0 where the file gives none */
    int plays;            /* 0 means for ever, and a still has 0 */
} fk_image_header;

/* Decodes no pixels. The holds are put in `arena`, which is asked for nothing else. `*pixels` is
 * how many pixels the load has counted so far, and all that decoding this file takes are added to
 * it. Fails if that would pass a limit, or if the file is damaged or is not of this codec. */
bool fk_image_read_header(const fk_codec *codec, const fk_image_file *file, fk_arena *arena,
                          int64_t *pixels, fk_image_header *header);

/* `frames` has a pointer for each frame, to width * height * 4 bytes. Each is filled with a whole
 * picture, as RGBA with straight alpha. Fails if the pixels are damaged, or if the file no longer
 * agrees with the header. Give it the same limits. It repeats none of the header's warnings. */
bool fk_image_decode(const fk_image_header *header, const fk_image_file *file,
                     uint8_t *const *frames);

#endif
