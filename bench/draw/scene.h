/* One frame's worth of sprites, as Flickbook and as its peers take them, and what a peer offers. */
#ifndef BENCH_DRAW_SCENE_H
#define BENCH_DRAW_SCENE_H

#include <flickbook/flickbook.h>

enum { SCENE_WIDTH = 1280, SCENE_HEIGHT = 720, ART_SETS = 4 };

/* What is done to every sprite of a scene. SCALE is by a whole number, and ZOOM by a fraction. */
typedef enum draw_effect {
    PLAIN = 1,
    FLIP = 2,
    SCALE = 4,
    TINT = 8,
    ROTATE = 16,
    ZOOM = 32
} draw_effect;

typedef struct draw_style {
    draw_effect effect;
    float scale; /* for SCALE and ZOOM */
    bool smooth;
} draw_style;

/* A drawing with its clear edges cut off. Pixels are 0xAARRGGBB, in rows with no gaps. */
typedef struct draw_frame {
    fk_area area; /* within the drawing */
    uint32_t *straight, *premultiplied;
} draw_frame;

typedef struct draw_sprite {
    fk_sprite sprite;
    fk_place place;
} draw_sprite;

/* The same sprite, with all worked out that a peer would have to work out from its place. */
typedef struct draw_copy {
    int frame;
    fk_area to;           /* flipped and scaled, but not yet rotated */
    int pivot_x, pivot_y; /* within `to` */
    fk_vec2 from;         /* the point of the frame that lands on the top left of `to` */
    float rotation;
    fk_colour tint;
} draw_copy;

typedef struct draw_scene {
    const char *art;
    draw_effect effect;
    float scale;
    fk_book *book;
    draw_frame *frames;
    draw_sprite *sprites;
    draw_copy *copies;
    int frame_count, count;
    fk_canvas canvas; /* opaque BGRA, which is 0xAARRGGBB */
} draw_scene;

draw_scene scene_make(int art_set, draw_style style);
void scene_free(draw_scene *scene);
void scene_clear(const draw_scene *scene);

/* One way to draw a scene into its canvas. A peer's module has an array of them, `draw_ways`, that
 * ends with one with no name. SDL's also has `mirrored_ways`, which keep a flipped copy of each
 * frame. */
typedef struct draw_way {
    const char *name;
    unsigned effects;  /* those that it can do as it draws */
    unsigned settings; /* the peer's own */
    void *(*open)(const draw_scene *scene, unsigned settings); /* NULL on failure */
    void (*draw)(void *state);
    void (*close)(void *state);
} draw_way;

extern const draw_way flickbook_way;

#endif
