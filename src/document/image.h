/* In a document, an image is a size and a way to decode it. It is counted against the limits when
 * it is added, and is decoded at most once, when its pixels are first needed. */
#ifndef FK_DOCUMENT_IMAGE_H
#define FK_DOCUMENT_IMAGE_H

#include "document/context.h"

#include <flickbook/copy.h>

/* Images that are decoded together, such as the frames of a GIF. */
typedef struct fk_image_set fk_image_set;

struct fk_image {
    const char *name; /* the file that it came from */
    int width, height;
    uint8_t *pixels; /* RGBA with straight alpha, in rows with no gaps; NULL until it is loaded */
    fk_grid grid;    /* how it was first cut, if it was */
    fk_location named_at; /* the line that first asked for it, for messages */

    fk_image_set *set;
    fk_arena holder;     /* owns the pixels until a book takes them */
    int page;            /* its number in that book, or FK_NONE */
    fk_image *original;  /* of a filtered copy */
    bool unchanged;      /* The filter has run, and has changed no pixel. */
    int users;           /* the copies and frames that still need its pixels */
    fk_names copy_names; /* from the name of a filter to its place in `copies` */
    FK_LIST(fk_image *) copies;
};

/* Fills a cleared buffer for each image of a set, or fails through the context. */
typedef bool fk_image_decoder(fk_context *context, void *data, uint8_t *const *pixels);

/* Gives an array of `count` images, or NULL if they are past the limits or memory runs out. The
 * context owns them, and `data` must last as long as it does. */
fk_image *fk_images_add(fk_context *context, int width, int height, int count,
                        fk_image_decoder *decode, void *data);
void fk_image_set_free(fk_image_set *set);

/* Decodes the image, unless that has been done. */
bool fk_image_load(fk_context *context, fk_image *image);

static inline uint8_t *fk_image_pixel(const fk_image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

/* A change to each pixel of an image. Filters that have the same name must do the same. */
typedef struct fk_filter {
    const char *name;
    bool (*apply)(fk_context *context, const void *settings, uint8_t *rgba, size_t count);
    const void *settings;
} fk_filter;

/* A copy of the image, which is shared by all who ask for the same filter. NULL on failure. */
fk_image *fk_image_filtered(fk_context *context, fk_image *image, const fk_filter *filter);

/* The filter that makes a colour clear, or NULL when memory runs out. */
const fk_filter *fk_key_filter(fk_context *context, fk_colour key, int tolerance);

/* In recolouring.c: filters that replace colours, or NULL on failure. The first borrows its pairs.
 * The second maps each colour of `from` to the commonest at the same pixels of `to`, and decodes
 * both images at once. */
const fk_filter *fk_recolour_filter(fk_context *context, const fk_colour_pair *pairs, int count);
const fk_filter *fk_palette_filter(fk_context *context, fk_image *from, fk_image *to);

#endif
