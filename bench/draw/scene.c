#include "draw/scene.h"

#include "bench.h"

#include <stdlib.h>

typedef struct sheet {
    const char *file;
    int cell_width, cell_height;
} sheet;

static const struct {
    const char *name;
    int sprites;
    sheet usual, stand_in;
} art_sets[ART_SETS] = {
    {"small", 10000, {"draw-small_16x16.png", 16, 16}, {ART "tiles.png", 16, 16}},
    {"sparse", 10000, {"draw-sparse_32x32.png", 32, 32}, {ART "hero.png", 32, 32}},
    {"large", 4000, {"draw-large_63x66.png", 63, 66}, {ART "hero.png", 64, 64}},
    {"soft", 1000, {"draw-soft_128x128.png", 128, 128}, {ART "explosion.png", 128, 32}},
};

static fk_book *load_art(int art_set) {
    const char *path = bench_art(art_sets[art_set].usual.file);
    sheet chosen = path ? art_sets[art_set].usual : art_sets[art_set].stand_in;
    fk_load_options options = {0};
    options.source.grid = (fk_grid){chosen.cell_width, chosen.cell_height, 0, 0};
    options.source.pivot_kind = FK_PIVOT_AT;
    options.source.pivot =
        (fk_vec2){(float)(chosen.cell_width >> 1), (float)(chosen.cell_height >> 1)};
    return bench_load(path ? path : chosen.file, &options);
}

static fk_area visible_area(const fk_colour *pixels, int width, int height) {
    int left = width, top = height, right = 0, bottom = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (pixels[y * width + x].a) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x < right ? right : x + 1;
                bottom = y + 1;
            }
    return right ? (fk_area){left, top, right - left, bottom - top} : (fk_area){0};
}

static uint32_t argb(fk_colour colour, uint32_t factor) {
    return (uint32_t)colour.a << 24 | (colour.r * factor + 127) / 255 << 16 |
           (colour.g * factor + 127) / 255 << 8 | (colour.b * factor + 127) / 255;
}

static draw_frame trim_frame(const fk_book *book, int number) {
    const fk_drawing *drawing = fk_drawing_get(book, number);
    fk_colour *whole = bench_allocate((size_t)drawing->width * (size_t)drawing->height, 4);
    fk_drawing_read(book, number, (uint8_t *)whole, NULL);
    fk_area area = visible_area(whole, drawing->width, drawing->height);
    size_t count = (size_t)area.width * (size_t)area.height;
    draw_frame frame = {area, bench_allocate(count, 4), bench_allocate(count, 4)};
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++) {
            fk_colour colour = whole[(area.y + y) * drawing->width + area.x + x];
            frame.straight[y * area.width + x] = argb(colour, 255);
            frame.premultiplied[y * area.width + x] = argb(colour, colour.a);
        }
    free(whole);
    return frame;
}

/* Pivots fall anywhere on the canvas, so the sprites near its edges are clipped. */
static fk_place random_place(draw_effect effect, uint64_t *seed) {
    fk_place place = fk_at(0, 0);
    place.x = (float)bench_random(seed, SCENE_WIDTH);
    place.y = (float)bench_random(seed, SCENE_HEIGHT);
    int bits = bench_random(seed, 1 << 24);
    if (effect == FLIP)
        place.flip = FK_FLIP_X;
    if (effect == SCALE)
        place.scale_x = place.scale_y = 3;
    if (effect == TINT)
        place.tint = (fk_colour){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
    if (effect == ROTATE)
        place.rotation = (float)bits * 360 / (1 << 24);
    return place;
}

static draw_copy copy_of(draw_sprite sprite, fk_area area) {
    fk_place place = sprite.place;
    int scale = (int)place.scale_x;
    int x = (int)sprite.sprite.anchor->pivot.x - area.x;
    int y = (int)sprite.sprite.anchor->pivot.y - area.y;
    x = (place.flip ? area.width - x : x) * scale;
    y *= scale;
    fk_area to = {(int)place.x - x, (int)place.y - y, area.width * scale, area.height * scale};
    return (draw_copy){sprite.sprite.drawing, to, x, y, place.rotation, place.tint};
}

static void scatter_sprites(draw_scene *scene) {
    uint64_t seed = 1;
    for (int i = 0; i < scene->count;) {
        int frame = bench_random(&seed, scene->frame_count);
        if (!scene->frames[frame].area.width)
            continue;
        scene->sprites[i].sprite = fk_drawing_sprite(scene->book, frame);
        scene->sprites[i].place = random_place(scene->effect, &seed);
        scene->copies[i] = copy_of(scene->sprites[i], scene->frames[frame].area);
        i++;
    }
}

draw_scene scene_make(int art_set, draw_effect effect) {
    draw_scene scene = {.art = art_sets[art_set].name, .effect = effect, .book = load_art(art_set)};
    scene.frame_count = fk_drawing_count(scene.book);
    scene.frames = bench_allocate((size_t)scene.frame_count, sizeof *scene.frames);
    for (int i = 0; i < scene.frame_count; i++)
        scene.frames[i] = trim_frame(scene.book, i);
    scene.count = art_sets[art_set].sprites / (effect == SCALE ? 4 : 1);
    scene.sprites = bench_allocate((size_t)scene.count, sizeof *scene.sprites);
    scene.copies = bench_allocate((size_t)scene.count, sizeof *scene.copies);
    scatter_sprites(&scene);
    scene.canvas = (fk_canvas){.pixels = bench_allocate(SCENE_WIDTH * SCENE_HEIGHT, 4),
                               .width = SCENE_WIDTH,
                               .height = SCENE_HEIGHT,
                               .channels = FK_BGRA};
    return scene;
}

void scene_free(draw_scene *scene) {
    for (int i = 0; i < scene->frame_count; i++) {
        free(scene->frames[i].straight);
        free(scene->frames[i].premultiplied);
    }
    free(scene->frames);
    free(scene->sprites);
    free(scene->copies);
    free(scene->canvas.pixels);
    fk_book_free(scene->book);
}

void scene_clear(const draw_scene *scene) {
    fk_canvas_clear(&scene->canvas, (fk_colour){40, 60, 90, 255});
}
