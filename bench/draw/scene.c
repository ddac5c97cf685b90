/* Makes a scene, and draws it with Flickbook. */
#include "draw/scene.h"

#include "bench.h"

#include <math.h>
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
static fk_place random_place(const draw_scene *scene, uint64_t *seed) {
    draw_effect effect = scene->effect;
    fk_place place = fk_at(0, 0);
    place.x = (float)bench_random(seed, SCENE_WIDTH);
    place.y = (float)bench_random(seed, SCENE_HEIGHT);
    int bits = bench_random(seed, 1 << 24);
    if (effect == FLIP)
        place.flip = FK_FLIP_X;
    place.scale_x = place.scale_y = scene->scale;
    if (effect == TINT)
        place.tint = (fk_colour){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
    if (effect == ROTATE)
        place.rotation = (float)bits * 360 / (1 << 24);
    return place;
}

/* It covers the pixels whose centres are within the frame, or within `fringe` of it. */
static draw_copy copy_of(draw_sprite sprite, fk_area area, float fringe) {
    fk_place place = sprite.place;
    float scale = place.scale_x, width = (float)area.width, height = (float)area.height;
    float x = sprite.sprite.anchor->pivot.x - (float)area.x;
    float y = sprite.sprite.anchor->pivot.y - (float)area.y;
    float before = place.flip ? width - x : x;
    int left = (int)roundf((before + fringe) * scale), top = (int)roundf((y + fringe) * scale);
    int right = (int)roundf((width - before + fringe) * scale);
    int bottom = (int)roundf((height - y + fringe) * scale);
    return (draw_copy){
        .frame = sprite.sprite.drawing,
        .to = {(int)place.x - left, (int)place.y - top, left + right, top + bottom},
        .pivot_x = left,
        .pivot_y = top,
        .from = {x - (float)(place.flip ? -left : left) / scale, y - (float)top / scale},
        .rotation = place.rotation,
        .tint = place.tint};
}

static void scatter_sprites(draw_scene *scene) {
    uint64_t seed = 1;
    float fringe = scene->canvas.smooth && scene->effect == ZOOM ? 0.5f : 0;
    for (int i = 0; i < scene->count;) {
        int frame = bench_random(&seed, scene->frame_count);
        if (!scene->frames[frame].area.width)
            continue;
        scene->sprites[i].sprite = fk_drawing_sprite(scene->book, frame);
        scene->sprites[i].place = random_place(scene, &seed);
        scene->copies[i] = copy_of(scene->sprites[i], scene->frames[frame].area, fringe);
        i++;
    }
}

draw_scene scene_make(int art_set, draw_style style) {
    draw_scene scene = {.art = art_sets[art_set].name,
                        .effect = style.effect,
                        .scale = style.effect & (SCALE | ZOOM) ? style.scale : 1,
                        .book = load_art(art_set)};
    scene.frame_count = fk_drawing_count(scene.book);
    scene.frames = bench_allocate((size_t)scene.frame_count, sizeof *scene.frames);
    for (int i = 0; i < scene.frame_count; i++)
        scene.frames[i] = trim_frame(scene.book, i);
    scene.count = art_sets[art_set].sprites / (scene.scale != 1 || style.smooth ? 4 : 1);
    scene.sprites = bench_allocate((size_t)scene.count, sizeof *scene.sprites);
    scene.copies = bench_allocate((size_t)scene.count, sizeof *scene.copies);
    scene.canvas = (fk_canvas){.pixels = bench_allocate(SCENE_WIDTH * SCENE_HEIGHT, 4),
                               .width = SCENE_WIDTH,
                               .height = SCENE_HEIGHT,
                               .channels = FK_BGRA,
                               .smooth = style.smooth};
    scatter_sprites(&scene);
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
