/* A drawing as a textured quad, worked out once so that placing it takes little arithmetic. */
#ifndef FK_BOOK_OUTLINE_H
#define FK_BOOK_OUTLINE_H

#include <flickbook/book.h>

/* In texels. A GPU rounds both vertices and texture coordinates to about a 256th. */
#define FK_TEXEL_INSET (1.0F / 128)

/* Both go clockwise around the drawing's area on its page, from the top left. */
typedef struct fk_outline {
    fk_vec2 corners[4]; /* where each belongs in the untrimmed picture */
    fk_vec2 uvs[4];     /* 0 to 1 across the page, moved in by the inset */
} fk_outline;

fk_outline fk_outline_of(const fk_drawing *drawing, const fk_page *page);

#endif
