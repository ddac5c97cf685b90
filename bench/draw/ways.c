/* The ways to draw a scene that need no other library: ours, and the copy that is its limit. */
#include "bench.h"
#include "draw/scene.h"

#include <stdlib.h>
#include <string.h>

typedef struct painted_scene {
    draw_scene scene;
    fk_painter *painter;
} painted_scene;

static void *open_scene(const draw_scene *scene, unsigned settings) {
    (void)settings;
    painted_scene *painted = bench_allocate(1, sizeof *painted);
    *painted = (painted_scene){*scene, fk_painter_create(scene->book, NULL, NULL)};
    if (!painted->painter)
        bench_fail("out of memory");
    return painted;
}

static void close_scene(void *state) {
    fk_painter_free(((painted_scene *)state)->painter);
    free(state);
}

static void paint_sprites(void *state) {
    const painted_scene *painted = state;
    const draw_scene *scene = &painted->scene;
    for (const draw_sprite *next = scene->sprites; next < scene->sprites + scene->count; next++)
        fk_painter_draw(painted->painter, &scene->canvas, next->sprite, next->place, NULL);
}

const draw_way flickbook_way = {"Flickbook", ~0U, 0, open_scene, paint_sprites, close_scene};

static int clamp(int value, int most) {
    return value < 0 ? 0 : value > most ? most : value;
}

/* Draws the clear pixels too, so its picture is not the scene's. */
static void copy_rows(void *state) {
    const draw_scene *scene = &((painted_scene *)state)->scene;
    uint32_t *pixels = scene->canvas.pixels;
    for (int i = 0; i < scene->count; i++) {
        fk_area to = scene->copies[i].to;
        const uint32_t *from = scene->frames[scene->copies[i].frame].straight;
        int left = clamp(to.x, SCENE_WIDTH), right = clamp(to.x + to.width, SCENE_WIDTH);
        int top = clamp(to.y, SCENE_HEIGHT), bottom = clamp(to.y + to.height, SCENE_HEIGHT);
        for (int y = top; y < bottom && left < right; y++)
            memcpy(&pixels[y * SCENE_WIDTH + left], &from[(y - to.y) * to.width + left - to.x],
                   (size_t)(right - left) * 4);
    }
}

const draw_way memcpy_way = {"row memcpy", PLAIN, 0, open_scene, copy_rows, close_scene};
