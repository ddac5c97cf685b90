/* Writes files of any size and number of frames, in the fewest bytes. The caller frees each. */
#ifndef TESTS_FORGE_H
#define TESTS_FORGE_H

#include "system/output.h"

/* Square and plain, with each frame after the first changing one pixel. A PNG of over 8192 pixels
 * a side only claims its size. A BMP has one frame whatever is asked. */
fk_buffer forge_png(int side, int frames);
fk_buffer forge_gif(int side, int frames);
fk_buffer forge_webp(int side, int frames);
fk_buffer forge_bmp(int side, int frames);
fk_buffer forge_aseprite(int side, int frames);

/* A page for each frame, and nothing else. */
fk_buffer forge_fkb(int side, int frames);

typedef struct forged_aseprite {
    int side, frames;
    int cel_side; /* of each frame's own cel; 1 if 0 */
    int tags;     /* each over all the frames, or if `nested` inside the one before */
    bool nested;
    int repeats;
    int slices;
} forged_aseprite;

fk_buffer forge_aseprite_with(forged_aseprite plan);

/* Frames of "page.png", named in sequences of ten. */
typedef struct forged_atlas {
    int frames;
    int side;       /* of each rectangle */
    int untrimmed;  /* its side; if 0, the same */
    bool staggered; /* no two start at the same place */
    int tags;       /* in JSON, each over all the frames */
} forged_atlas;

fk_buffer forge_json(forged_atlas plan);
fk_buffer forge_sparrow(forged_atlas plan);
fk_buffer forge_libgdx(forged_atlas plan);

/* `head`, then `count` times `line`, whose format may use the count so far and the one after. */
fk_buffer forge_text(const char *head, const char *line, int count, const char *tail);

#endif
