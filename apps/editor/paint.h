/* Turns a scene into pixels, with Flickbook's own software renderer. */
#ifndef FK_EDITOR_PAINT_H
#define FK_EDITOR_PAINT_H

#include "editor/scene.h"

#include <flickbook/canvas.h>

/* Paints the part of the scene within the canvas's clip, with `density` pixels to a point. The
 * canvas must state its stride. */
void paint_scene(const scene *s, const fk_canvas *canvas, int density);

/* Remembers what each tile of a canvas shows. Zeroed or freed, it remembers nothing, as it must
 * once the canvas or the book has been replaced. */
typedef struct tiles {
    uint64_t *shown, *wanted; /* a digest of the items that touch each */
    fk_area *painted;         /* by the latest call, in pixels */
    int columns, rows, painted_count;
} tiles;

/* Paints only the tiles that would come out differently. False if memory runs out. */
bool paint_changes(tiles *t, const scene *s, const fk_canvas *canvas, int density);
void tiles_free(tiles *t);

#endif
