#include "everywhere/workout.h"
#include "support/wardrobe.h"

enum { DRESSED_SCENES = 16, CHARACTERS = 12 };

static fk_colour pick_colour(uint64_t *seed) {
    int bits = pick(seed, 0, 0xFFFFFF);
    return (fk_colour){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
}

static fk_place pick_flashed_place(uint64_t *seed) {
    fk_place place = pick_place(seed);
    place.flash = pick_colour(seed);
    if (pick(seed, 0, 3))
        place.flash.a = (uint8_t)pick(seed, 0, 255);
    return place;
}

static void hash_runs(uint64_t *hash, fk_sprite sprite, fk_place place) {
    fk_vertex vertices[8];
    fk_run runs[2];
    int count = fk_sprite_runs(sprite, place, vertices, runs);
    for (int i = 0; i < 4 * count; i++) {
        fk_colour tint = vertices[i].tint;
        hash_pair(hash, vertices[i].x, vertices[i].y);
        hash_number(hash, (int64_t)tint.r << 24 | tint.g << 16 | tint.b << 8 | tint.a);
        hash_number(hash, 2 * (int)runs[i / 4].blend + runs[i / 4].silhouette);
    }
}

static void draw_character(const fk_book *book, const fk_painter *painter, const fk_canvas *canvas,
                           uint64_t *seed, uint64_t *hash) {
    wardrobe_pose pose = wardrobe_pose_of(pick(seed, 0, 9999));
    pose.direction.x = (float)pick(seed, -9, 9) / 7;
    fk_sprite sprite = wardrobe_sprite(book, pose);
    fk_place place = pick_flashed_place(seed);
    for (fk_layers layers = fk_sprite_dress(sprite, place, pose.outfit);
         fk_layers_next(&layers, &sprite, &place);) {
        hash_runs(hash, sprite, place);
        if (painter)
            fk_painter_draw(painter, canvas, sprite, place, NULL);
        else
            fk_canvas_draw(canvas, sprite, place, NULL);
    }
}

uint64_t hash_outfits(const fk_book *book, const fk_painter *painter) {
    uint64_t hash = HASH_START, seed = 1;
    uint8_t pixels[SCENE_BYTES];
    for (int scene = 0; scene < DRESSED_SCENES; scene++) {
        fk_canvas canvas = {.pixels = pixels,
                            .width = SCENE_WIDTH,
                            .height = SCENE_HEIGHT,
                            .channels = scene % 2 ? FK_BGRA : FK_RGBA};
        fk_canvas_clear(&canvas, pick_colour(&seed));
        for (int i = 0; i < CHARACTERS; i++)
            draw_character(book, painter, &canvas, &seed, &hash);
        for (int i = 0; i < SCENE_BYTES; i++)
            hash_number(&hash, pixels[i]);
    }
    return hash;
}
