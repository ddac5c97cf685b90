/* An animated image is painted a patch at a time. Each frame read is the whole screen after one. */
#ifndef FK_CODECS_SCREEN_H
#define FK_CODECS_SCREEN_H

#include "document/source.h"

/* What becomes of a patch once its frame has been shown. In the order of APNG's numbers. */
typedef enum fk_disposal { FK_DISPOSE_KEEP, FK_DISPOSE_CLEAR, FK_DISPOSE_UNDO } fk_disposal;

typedef struct fk_screen {
    fk_loader *loader;
    fk_source *source;
    int width, height;
    const fk_image *base; /* the next frame starts as this, or clear, */
    fk_area cleared;      /* but for this part */
    uint8_t *patch;
} fk_screen;

/* Refuses an image that would pass the limits before any of it is decoded. If the loader is
 * measuring it adds the frames too, and the reader has no more to do. */
bool fk_screen_start(fk_screen *screen, fk_loader *loader, fk_source *source, int64_t width,
                     int64_t height, int64_t frames);

/* Adds a frame for the caller to paint `area` of, which must lie inside. NULL on failure. */
fk_image *fk_screen_add_frame(fk_screen *screen, fk_area area, fk_disposal disposal, fk_time hold);

/* The same, for an image that has only the one. */
fk_image *fk_screen_add_still(fk_screen *screen);

/* Room to decode any patch into, as rows with no gaps, or NULL. The second call adds a frame with
 * that patch laid over `area`, or put in its place. */
uint8_t *fk_screen_patch(fk_screen *screen);
bool fk_screen_add_patch(fk_screen *screen, fk_area area, bool blend, fk_disposal disposal,
                         fk_time hold);

/* A lone frame is a still, and so perhaps a sheet, whatever the file says about playing it. */
void fk_screen_finish(const fk_screen *screen, uint32_t plays);

#endif
