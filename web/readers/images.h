#ifndef FK_WEB_IMAGES_H
#define FK_WEB_IMAGES_H

#include <stdint.h>

/* The header of an image that is large enough to be the page of almost any atlas. It has no pixels,
 * and the browser is never asked for them. */
extern const uint8_t fk_web_blank_page[10];

#endif
