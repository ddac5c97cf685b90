/* What JavaScript needs beside the core's own calls; src/core.ts declares both.
 *
 * JavaScript knows the layout of no struct. It keeps actors, events and sprites as opaque bytes,
 * which it lays on the desk for the length of a call, and it reads results as a row of doubles. */
#include <flickbook/actor.h>
#include <flickbook/builder.h>
#include <flickbook/fkb.h>

#include <stdlib.h>
#include <string.h>

static struct {
    fk_actor actor;
    fk_events events;
    fk_sprite sprites[2];
    fk_place places[2];
    fk_error error;
    double results[16];
} desk;

#define GIVE(...) memcpy(desk.results, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))
#define ADDRESS(pointer) ((double)(uintptr_t)(pointer))
#define SPAN(object) ADDRESS(&(object)), sizeof(object)

/* vsnprintf brings stderr with it, and stderr three imports that nothing here ever calls. With
 * these in their place, the module has none. */
#define WASI(name) __asm__("__imported_wasi_snapshot_preview1_" #name)
int fk_web_no_close(int file) WASI(fd_close);
int fk_web_no_seek(int file, int64_t offset, int whence, int result) WASI(fd_seek);
int fk_web_no_write(int file, int parts, int count, int result) WASI(fd_write);

int fk_web_no_close(int file) {
    (void)file;
    abort();
}

int fk_web_no_seek(int file, int64_t offset, int whence, int result) {
    (void)file, (void)offset, (void)whence, (void)result;
    abort();
}

int fk_web_no_write(int file, int parts, int count, int result) {
    (void)file, (void)parts, (void)count, (void)result;
    abort();
}

static fk_time from_milliseconds(double milliseconds) {
    return fk_seconds(milliseconds / 1000);
}

static double in_milliseconds(fk_time time) {
    const fk_time unit = FK_MILLISECOND;
    return (double)time / (double)unit;
}

static void give_rect(fk_rect rect) {
    GIVE(rect.x, rect.y, rect.width, rect.height);
}

const double *fk_web_desk(void) {
    GIVE(SPAN(desk.actor), SPAN(desk.events), SPAN(desk.sprites[0]), SPAN(desk.sprites[1]));
    return desk.results;
}

const char *fk_web_error(void) {
    return desk.error.message;
}

/* Books */

fk_book *fk_web_load(const void *bytes, size_t size) {
    return fk_fkb_load(bytes, size, NULL, &desk.error);
}

fk_builder *fk_web_sheet(int width, int height, int cell_width, int cell_height, int margin,
                         int spacing, bool has_pivot, float pivot_x, float pivot_y) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    int page = fk_builder_page(builder, &(fk_page){.width = width, .height = height});
    fk_builder_grid(builder, page, (fk_grid){cell_width, cell_height, margin, spacing},
                    has_pivot ? &(fk_vec2){pivot_x, pivot_y} : NULL);
    return builder;
}

void fk_web_add_clip(fk_builder *builder, const char *name, const int *drawings, int count,
                     double hold, bool reverse, bool pingpong, bool once, const char *then) {
    fk_builder_clip(builder, &(fk_clip_plan){.name = name,
                                             .count = count,
                                             .drawings = drawings,
                                             .hold = from_milliseconds(hold),
                                             .reverse = reverse,
                                             .pingpong = pingpong,
                                             .once = once,
                                             .then = then});
}

fk_book *fk_web_finish(fk_builder *builder) {
    return fk_builder_finish(builder, &desk.error);
}

void fk_web_page(const fk_book *book, int number) {
    const fk_page *page = fk_page_get(book, number);
    size_t size;
    const void *png = fk_page_png(book, number, &size);
    GIVE(page->width, page->height, page->pixels != NULL, ADDRESS(png), (double)size);
}

void fk_web_clip(const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number);
    GIVE(ADDRESS(clip->name), clip->step_count, in_milliseconds(clip->length),
         clip->loop_from != FK_NONE);
}

void fk_web_input(const fk_book *book, int number) {
    const fk_input *input = fk_input_get(book, number);
    GIVE(ADDRESS(input->name), input->kind);
}

/* Players */

void fk_web_start(const fk_book *book, int clip) {
    desk.actor = fk_actor_start(book, clip);
}

void fk_web_player(const fk_book *book) {
    const fk_player *player = &desk.actor.player;
    GIVE(player->clip, player->step, (double)player->speed / FK_SPEED_NORMAL,
         in_milliseconds(fk_player_time(player, book)));
}

void fk_web_seek(const fk_book *book, double time) {
    fk_player_seek(&desk.actor.player, book, from_milliseconds(time));
}

/* False if there is nothing worth keeping, as after most advances. */
static bool keep_events(fk_events events) {
    fk_event first;
    desk.events = events;
    return events.move.x != 0 || events.move.y != 0 || fk_events_next(&events, &first);
}

bool fk_web_advance(const fk_book *book, double milliseconds, bool ruled) {
    fk_time time = from_milliseconds(milliseconds);
    return keep_events(ruled ? fk_actor_advance(&desk.actor, book, time)
                             : fk_player_advance(&desk.actor.player, book, time));
}

bool fk_web_walk(const fk_book *book, double distance) {
    return keep_events(fk_player_walk(&desk.actor.player, book, distance));
}

bool fk_web_next_event(const fk_book *book) {
    fk_event event;
    if (!fk_events_next(&desk.events, &event))
        return false;
    GIVE(event.kind, in_milliseconds(event.at), event.clip, event.step,
         fk_step_get(book, event.clip, event.step)->drawing, ADDRESS(event.name));
    return true;
}

void fk_web_move(void) {
    fk_vec2 move = fk_place_vector(desk.places[0], desk.events.move);
    GIVE(move.x, move.y);
}

/* Sprites */

int fk_web_player_sprite(const fk_book *book) {
    desk.sprites[0] = fk_player_sprite(&desk.actor.player, book);
    return desk.sprites[0].drawing;
}

int fk_web_step_sprite(const fk_book *book, int clip, int step) {
    fk_player player = fk_player_start(book, clip);
    fk_player_seek(&player, book, fk_step_get(book, clip, step)->start);
    desk.sprites[0] = fk_player_sprite(&player, book);
    return desk.sprites[0].drawing;
}

void fk_web_drawing_sprite(const fk_book *book, int drawing) {
    desk.sprites[0] = fk_drawing_sprite(book, drawing);
}

void fk_web_place(int which, float x, float y, float scale_x, float scale_y, float rotation,
                  fk_flip flip) {
    fk_place *place = &desk.places[which];
    *place = fk_at(x, y);
    place->scale_x = scale_x;
    place->scale_y = scale_y;
    place->rotation = rotation;
    place->flip = flip;
}

bool fk_web_quad(void) {
    fk_quad quad;
    if (!fk_sprite_quad(desk.sprites[0], desk.places[0], &quad))
        return false;
    const fk_vec2 *at = quad.corners;
    GIVE(quad.page, quad.area.x, quad.area.y, quad.area.width, quad.area.height, at[0].x, at[0].y,
         at[1].x, at[1].y, at[3].x, at[3].y);
    return true;
}

void fk_web_bounds(void) {
    give_rect(fk_sprite_bounds(desk.sprites[0], desk.places[0]));
}

bool fk_web_box(const char *name, int index) {
    fk_rect box;
    if (!fk_sprite_box(desk.sprites[0], desk.places[0], name, index, &box))
        return false;
    give_rect(box);
    return true;
}

bool fk_web_point(const char *name) {
    fk_vec2 point;
    if (!fk_sprite_point(desk.sprites[0], desk.places[0], name, &point))
        return false;
    GIVE(point.x, point.y);
    return true;
}

bool fk_web_boxes_meet(const char *a, const char *b) {
    return fk_boxes_meet(desk.sprites[0], desk.places[0], a, desk.sprites[1], desk.places[1], b);
}
