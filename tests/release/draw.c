/* Sprites, collisions, the batch and the software renderer. */
#include "release.h"

static fk_place turned_place(void) {
    return (fk_place){.x = 30,
                      .y = 20,
                      .scale_x = 2,
                      .scale_y = 1.5F,
                      .rotation = 90,
                      .flip = FK_FLIP_X,
                      .tint = {.r = 255, .g = 128, .b = 64, .a = 200},
                      .blend = FK_BLEND_ADD,
                      .depth = -1};
}

/* Adding zero turns a negative zero into a plain one. */
static void show_vector(const char *label, fk_vec2 v) {
    printf("%s %.3f %.3f\n", label, v.x + 0.0, v.y + 0.0);
}

static void show_rect(const char *label, fk_rect r) {
    printf("%s %.3f %.3f %.3f %.3f\n", label, r.x + 0.0, r.y + 0.0, r.width, r.height);
}

static void show_vertices(const fk_vertex *v, int count) {
    for (int i = 0; i < count; i++)
        printf("vertex %.3f %.3f tint %d %d %d %d at %.4f %.4f\n", v[i].x + 0.0, v[i].y + 0.0,
               v[i].tint.r, v[i].tint.g, v[i].tint.b, v[i].tint.a, v[i].u, v[i].v);
}

static void use_placement(fk_sprite sprite, fk_place place) {
    fk_quad quad;
    fk_rect box;
    fk_vec2 point;
    fk_vertex vertices[4];
    NEED(fk_sprite_quad(sprite, place, &quad));
    printf("quad %d %d %d %d %d\n", quad.page, quad.area.x, quad.area.y, quad.area.width,
           quad.area.height);
    for (int i = 0; i < 4; i++)
        show_vector("corner", quad.corners[i]);
    show_rect("bounds", fk_sprite_bounds(sprite, place));
    NEED(fk_sprite_box(sprite, place, "hit", 1, &box));
    show_rect("box", box);
    SHOW(fk_sprite_box(sprite, place, "hit", 2, &box));
    NEED(fk_sprite_point(sprite, place, "tip", &point));
    show_vector("point", point);
    show_vector("vector", fk_place_vector(place, (fk_vec2){3, 4}));
    NEED(fk_sprite_vertices(sprite, place, vertices) == quad.page);
    show_vertices(vertices, 4);
}

static void use_collisions(fk_sprite attack, fk_sprite idle) {
    fk_rect rect = {.x = 1, .y = 2, .width = 4, .height = 6};
    SHOW(fk_rect_contains(rect, (fk_vec2){1, 2}));
    SHOW(fk_rect_contains(rect, (fk_vec2){5, 2}));
    SHOW(fk_rect_intersects(rect, (fk_rect){4, 7, 2, 2}));
    SHOW(fk_rect_intersects(rect, (fk_rect){5, 7, 2, 2}));
    show_vector("centre", fk_rect_centre(rect));
    fk_error error;
    SHOW(fk_boxes_meet(attack, fk_at(0, 0), "hit", idle, fk_at(16, 0), "body"));
    SHOW(fk_boxes_meet(attack, fk_at(0, 0), "hit", idle, fk_at(17, 0), "body"));
    SHOW(fk_pixels_touch(attack, fk_at(0, 0), idle, fk_at(3, 0), &error));
    SHOW(fk_pixels_touch(attack, fk_at(0, 0), idle, fk_at(16, 0), &error));
    SHOW(error.status == FK_OK);
}

static void use_batch(fk_sprite sprite, fk_sprite other) {
    fk_allocator allocator = counting_allocator();
    fk_batch *batch = fk_batch_create(&allocator, NULL);
    NEED(batch != NULL);
    fk_place place = turned_place();
    const fk_order orders[] = {FK_ORDER_ADDED, FK_ORDER_DEPTH, FK_ORDER_PAGE};
    for (int i = 0; i < 3; i++) {
        fk_batch_clear(batch);
        fk_batch_add(batch, sprite, fk_at(10, 20));
        fk_batch_add_call(batch, &other, &place);
        fk_batch_add(batch, sprite, fk_at(40, 20));
        fk_mesh mesh;
        NEED(fk_batch_mesh(batch, orders[i], &mesh, NULL));
        show_vertices(mesh.vertices, mesh.quad_count * 4);
        SHOW(mesh.indices[11]);
        for (const fk_run *run = mesh.runs; run < mesh.runs + mesh.run_count; run++)
            printf("run %d page %d blend %d quads %d %d\n", run->book == sprite.book, run->page,
                   (int)run->blend, run->first_quad, run->quad_count);
    }
    fk_batch_free(batch);
}

static void use_canvas(fk_sprite sprite, fk_channels channels) {
    static uint8_t pixels[64 * 48 * 4];
    fk_allocator allocator = counting_allocator();
    fk_painter *painter = fk_painter_create(sprite.book, &allocator, NULL);
    NEED(painter != NULL);
    fk_canvas canvas = {
        .pixels = pixels, .width = 60, .height = 48, .stride = 256, .channels = channels};
    fk_canvas_clear(&canvas, (fk_colour){10, 20, 30, 255});
    fk_canvas part = fk_canvas_clip(&canvas, (fk_area){.x = 8, .y = 2, .width = 40, .height = 40});
    fk_canvas band = fk_canvas_band(&canvas, 1, 3);
    printf("band %d %d %d %d %d\n", band.has_clip, band.clip.x, band.clip.y, band.clip.width,
           band.clip.height);
    fk_place place = fk_at(10, 20);
    SHOW(place.blend == FK_BLEND_OVER && place.flip == FK_FLIP_NONE);
    NEED(fk_canvas_draw(&part, sprite, place, NULL));
    NEED(fk_canvas_draw(&canvas, sprite, turned_place(), NULL));
    SHOW(hash_pixels(pixels, 64 * 48));
    NEED(fk_painter_draw(painter, &band, sprite, fk_at(50, 20), NULL));
    NEED(fk_painter_draw(painter, &canvas, sprite, turned_place(), NULL));
    SHOW(hash_pixels(pixels, 64 * 48));
    fk_painter_free(painter);
}

void use_drawing(const fk_book *book) {
    fk_sprite attack = fk_clip_sprite(book, fk_clip_find(book, "attack"), 1);
    SHOW(attack.book == book && attack.anchor == fk_drawing_get(book, attack.drawing));
    SHOW(attack.step->box_count);
    SHOW(attack.flip);
    SHOW(fk_sprite_layer(attack, book).drawing);
    use_placement(attack, fk_at(10, 20));
    use_placement(attack, turned_place());
    use_collisions(attack, fk_clip_sprite(book, 0, 0));
    use_batch(attack, fk_drawing_sprite(book, 12));
    use_canvas(attack, FK_RGBA);
    use_canvas(attack, FK_BGRA);
}
