#include "everywhere/workout.h"

#include <string.h>

enum { SCENES = 24, SPRITES = 60 };

static fk_sprite pick_sprite(uint64_t *seed, const fk_book *book) {
    if (pick(seed, 0, 1))
        return fk_drawing_sprite(book, pick(seed, 0, fk_drawing_count(book) - 1));
    fk_player player = fk_player_start(book, pick(seed, 0, fk_clip_count(book) - 1));
    fk_player_seek(&player, book, pick(seed, 0, 400) * FK_MILLISECOND);
    return fk_player_sprite(&player, book);
}

/* Each of the renderer's ways gets its share: plain, whole scales, any scale, and rotated. */
fk_place pick_place(uint64_t *seed) {
    fk_place place = fk_at(0, 0);
    int way = pick(seed, 0, 4);
    place.x = (float)pick(seed, -70, SCENE_WIDTH * 7 + 70) / 7;
    place.y = (float)pick(seed, -20, SCENE_HEIGHT * 2 + 20) / 2;
    if (way > 0) {
        place.scale_x = way == 1 ? (float)pick(seed, 1, 3) : (float)pick(seed, -90, 250) / 97;
        place.scale_y = way == 1 ? (float)pick(seed, 1, 3) : (float)pick(seed, 20, 250) / 97;
    }
    if (way > 2)
        place.rotation = way == 3 ? (float)pick(seed, -9, 9) * 45 : (float)pick(seed, 0, 9999) / 13;
    if (pick(seed, 0, 1)) {
        place.tint.r = (uint8_t)pick(seed, 0, 255);
        place.tint.g = (uint8_t)pick(seed, 0, 255);
        place.tint.b = (uint8_t)pick(seed, 0, 255);
    }
    if (!pick(seed, 0, 2))
        place.tint.a = (uint8_t)pick(seed, 0, 255);
    place.flip = (fk_flip)pick(seed, FK_FLIP_NONE, FK_FLIP_XY);
    place.blend = pick(seed, 0, 4) ? FK_BLEND_OVER : FK_BLEND_ADD;
    place.depth = (float)pick(seed, -9, 9) / 3;
    return place;
}

void draw_scene(const fk_book *book, const fk_painter *painter, const fk_canvas *canvas,
                int scene) {
    uint64_t seed = (uint64_t)scene;
    fk_canvas_clear(canvas, (fk_colour){40, 90, 160, (uint8_t)(255 - scene % 3 * 127)});
    for (int i = 0; i < SPRITES; i++) {
        fk_sprite sprite = pick_sprite(&seed, book);
        fk_place place = pick_place(&seed);
        if (canvas->smooth && i % 4 == 0)
            place.flash = (fk_colour){250, 200, 30, (uint8_t)pick(&seed, 1, 255)};
        if (painter)
            fk_painter_draw(painter, canvas, sprite, place, NULL);
        else
            fk_canvas_draw(canvas, sprite, place, NULL);
    }
}

static uint64_t hash_scenes(const fk_book *book, const fk_painter *painter, bool smooth) {
    uint64_t hash = HASH_START;
    uint8_t pixels[SCENE_BYTES];
    for (int scene = 0; scene < SCENES; scene++) {
        fk_canvas canvas = {.pixels = pixels,
                            .width = SCENE_WIDTH,
                            .height = SCENE_HEIGHT,
                            .channels = scene % 2 ? FK_BGRA : FK_RGBA,
                            .smooth = smooth};
        draw_scene(book, painter, &canvas, scene);
        for (int i = 0; i < SCENE_BYTES; i++)
            hash_number(&hash, pixels[i]);
    }
    return hash;
}

uint64_t hash_pixels(const fk_book *book, const fk_painter *painter) {
    return hash_scenes(book, painter, false);
}

uint64_t hash_smooth_pixels(const fk_book *book, const fk_painter *painter) {
    return hash_scenes(book, painter, true);
}

void hash_pair(uint64_t *hash, float x, float y) {
    const float pair[] = {x == 0 ? 0 : x, y == 0 ? 0 : y};
    uint32_t bits[2];
    memcpy(bits, pair, sizeof bits);
    hash_number(hash, bits[0]);
    hash_number(hash, bits[1]);
}

static void hash_rect(uint64_t *hash, fk_rect rect) {
    hash_pair(hash, rect.x, rect.y);
    hash_pair(hash, rect.width, rect.height);
}

static void hash_mesh(uint64_t *hash, const fk_mesh *mesh) {
    for (int i = 0; i < mesh->quad_count * 4; i++) {
        const fk_vertex *vertex = &mesh->vertices[i];
        fk_colour tint = vertex->tint;
        hash_pair(hash, vertex->x, vertex->y);
        hash_pair(hash, vertex->u, vertex->v);
        hash_number(hash, (int64_t)tint.r << 24 | tint.g << 16 | tint.b << 8 | tint.a);
    }
    for (int i = 0; i < mesh->quad_count * 6; i++)
        hash_number(hash, mesh->indices[i]);
    for (int i = 0; i < mesh->run_count; i++) {
        hash_number(hash, mesh->runs[i].page * 2 + (int)mesh->runs[i].blend);
        hash_number(hash, mesh->runs[i].quad_count);
    }
}

static void hash_contact(uint64_t *hash, fk_sprite sprite, fk_place place, fk_place other) {
    fk_rect box = {0};
    fk_vec2 point = {0}, move = fk_place_vector(place, (fk_vec2){3, -2});
    fk_sprite_box(sprite, place, "body", 0, &box);
    fk_sprite_point(sprite, place, "hand", &point);
    hash_rect(hash, box);
    hash_rect(hash, fk_sprite_bounds(sprite, place));
    hash_pair(hash, point.x, point.y);
    hash_pair(hash, move.x, move.y);
    hash_number(hash, fk_boxes_meet(sprite, place, "body", sprite, other, "body"));
    hash_number(hash, fk_pixels_touch(sprite, place, sprite, other, NULL));
}

uint64_t hash_geometry(const fk_book *book) {
    uint64_t hash = HASH_START, seed = HASH_START;
    fk_batch *batch = fk_batch_create(NULL, NULL);
    for (int order = FK_ORDER_ADDED; batch && order <= FK_ORDER_PAGE; order++) {
        fk_batch_clear(batch);
        for (int i = 0; i < SPRITES * 5; i++) {
            fk_sprite sprite = pick_sprite(&seed, book);
            fk_place place = pick_place(&seed);
            fk_batch_add(batch, sprite, place);
            hash_contact(&hash, sprite, place, pick_place(&seed));
        }
        fk_mesh mesh;
        fk_batch_mesh(batch, (fk_order)order, &mesh, NULL);
        hash_mesh(&hash, &mesh);
    }
    fk_batch_free(batch);
    return hash;
}
