/* Tells the images that Flickbook wrote from those that an artist saved. */
#ifndef FK_EXPORT_EARLIER_IMAGES_H
#define FK_EXPORT_EARLIER_IMAGES_H

#include "system/output.h"

/* These accept any file of the kind. They are for a file that the user has named. */
fk_recogniser fk_is_gif, fk_is_png, fk_is_animated_png;

/* Adds an empty chunk to the PNG in `png`, by which it is recognised later. The chunk's name tells
 * an editor to drop it, so a picture that has been touched up counts as the artist's own. */
void fk_png_sign(fk_buffer *png);

/* The same, with some words in the chunk. */
void fk_png_sign_with(fk_buffer *png, const char *words);

/* Accepts a signed PNG, and one that is just what the encoder makes of its pixels. This is for a
 * file whose name Flickbook chose, such as a numbered frame. */
fk_recogniser fk_is_own_png;

/* Reads a PNG's size from its header. False if it is no PNG. */
bool fk_old_png_size(const fk_old_file *old, int *width, int *height);

#endif
