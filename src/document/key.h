/* Colour keys. */
#ifndef FK_DOCUMENT_KEY_H
#define FK_DOCUMENT_KEY_H

#include "document/loader.h"

/* A copy of the image with the key made clear, shared by all who ask for the same. NULL on failure.
 */
fk_image *fk_image_keyed(fk_loader *loader, fk_image *image, fk_colour key, int tolerance);

#endif
