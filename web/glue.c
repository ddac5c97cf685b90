/* What JavaScript needs beside the core's own calls; src/core.ts declares both.
 *
 * JavaScript knows the layout of no struct. It keeps actors, events and sprites as opaque bytes,
 * which it lays on the desk for the length of a call, and it reads results as a row of doubles.
 * Fractions that are passed for every sprite come in such a row too, since JavaScript would
 * allocate each one that was an argument. */
#include <flickbook/actor.h>
#include <flickbook/batch.h>
#include <flickbook/builder.h>
#include <flickbook/copy.h>
#include <flickbook/fkb.h>
#include <flickbook/hit.h>

#include <stdlib.h>
#include <string.h>

/* The order of the numbers in which src/place.ts gives a place. */
enum {
    X,
    Y,
    SCALE_X,
    SCALE_Y,
    ROTATION,
    FLIP,
    FACING_X,
    FACING_Y,
    TINT,
    FLASH,
    BLEND,
    DEPTH,
    WORN
};

typedef struct figure {
    fk_sprite sprite;
    fk_place place;
    fk_vec2 direction;
    fk_outfit outfit;
} figure;

static struct {
    fk_actor actor;
    fk_events events;
    figure figures[2];
    fk_layers layers;
    fk_hits hits;
    fk_hit_memory memory;
    fk_mesh mesh;
    fk_error error;
    double given[WORN + FK_MAX_SLOTS], results[16];
} desk;

_Static_assert(sizeof(fk_hit_memory) == 256, "src/attack.ts relies on this");

#define GIVE(...) memcpy(desk.results, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))
#define ADDRESS(pointer) ((double)(uintptr_t)(pointer))
#define SPAN(object) ADDRESS(&(object)), sizeof(object)
#define RECT(rect) (rect).x, (rect).y, (rect).width, (rect).height
#define VALUES(values) ADDRESS((values).items), (values).count

static fk_time from_milliseconds(double milliseconds) {
    return fk_seconds(milliseconds / 1000);
}

static double in_milliseconds(fk_time time) {
    const fk_time unit = FK_MILLISECOND;
    return (double)time / (double)unit;
}

const double *fk_web_desk(void) {
    GIVE(SPAN(desk.actor), SPAN(desk.events), SPAN(desk.figures[0].sprite),
         SPAN(desk.figures[1].sprite), SPAN(desk.memory), ADDRESS(desk.given), sizeof(fk_target));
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

/* Gives a page that the browser decoded a copy of its pixels, for the calls that read them. Nothing
 * else in a book depends on them, and they stay the caller's. */
void fk_web_lend_pixels(const fk_book *book, int number, uint8_t *rgba) {
    fk_page *page = (fk_page *)fk_page_get(book, number);
    page->pixels = rgba;

    /* A canvas has rounded them by premultiplying, and the core allows for that if it knows. */
    page->premultiplied = true;
    for (size_t i = 0; i < (size_t)page->width * (size_t)page->height * 4; i++)
        if (i % 4 != 3)
            rgba[i] = (uint8_t)((rgba[i] * rgba[i | 3] + 127) / 255);
}

fk_book *fk_web_recolour(const fk_book *book, const fk_colour_pair *pairs, int count) {
    return fk_book_recolour(book, pairs, count, NULL, &desk.error);
}

double fk_web_tick_length(const fk_book *book) {
    return in_milliseconds(fk_book_tick(book));
}

void fk_web_clip(const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number);
    GIVE(ADDRESS(clip->name), clip->step_count, in_milliseconds(clip->length),
         clip->loop_from != FK_NONE, clip->facing_count, VALUES(clip->values));
}

const char *fk_web_facing_name(const fk_book *book, int clip, int facing) {
    return fk_clip_get(book, clip)->facings[facing].name;
}

void fk_web_input(const fk_book *book, int number) {
    const fk_input *input = fk_input_get(book, number);
    GIVE(ADDRESS(input->name), input->kind, in_milliseconds(input->buffer));
}

void fk_web_slot(const fk_book *book, int number) {
    const fk_slot *slot = fk_slot_get(book, number);
    GIVE(ADDRESS(slot->name), slot->choice_count);
}

const char *fk_web_choice_name(const fk_book *book, int slot, int choice) {
    return fk_slot_get(book, slot)->choices[choice];
}

void fk_web_value(const fk_value *values, int index) {
    GIVE(ADDRESS(values[index].name), ADDRESS(values[index].text), values[index].number);
}

/* Places */

static fk_colour unpack_colour(double packed) {
    uint32_t bits = (uint32_t)packed;
    fk_colour colour;
    memcpy(&colour, &bits, sizeof colour);
    return colour;
}

void fk_web_place(int which, int slot_count) {
    const double *given = desk.given;
    figure *placed = &desk.figures[which];
    placed->place = (fk_place){.x = (float)given[X],
                               .y = (float)given[Y],
                               .scale_x = (float)given[SCALE_X],
                               .scale_y = (float)given[SCALE_Y],
                               .rotation = (float)given[ROTATION],
                               .flip = (fk_flip)given[FLIP],
                               .tint = unpack_colour(given[TINT]),
                               .flash = unpack_colour(given[FLASH]),
                               .blend = (fk_blend)given[BLEND],
                               .depth = (float)given[DEPTH]};
    placed->direction = (fk_vec2){(float)given[FACING_X], (float)given[FACING_Y]};
    placed->outfit = (fk_outfit){0};
    for (int slot = 0; slot < slot_count; slot++)
        placed->outfit.choices[slot] = (uint16_t)given[WORN + slot];
}

/* Does the same, and turns the figure's sprite to the place's facing. */
void fk_web_place_sprite(int which, int slot_count) {
    fk_web_place(which, slot_count);
    figure *placed = &desk.figures[which];
    placed->sprite = fk_sprite_facing(placed->sprite, placed->direction);
}

static fk_layers dress(const figure *worn) {
    return fk_sprite_dress(worn->sprite, worn->place, worn->outfit);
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

void fk_web_fit(const fk_book *book, double time) {
    fk_player_fit(&desk.actor.player, book, from_milliseconds(time));
}

/* The milliseconds are the first of the given numbers. */
void fk_web_advance(const fk_book *book, bool ruled) {
    fk_time time = from_milliseconds(desk.given[0]);
    desk.events = ruled ? fk_actor_advance(&desk.actor, book, time)
                        : fk_player_advance(&desk.actor.player, book, time);
}

void fk_web_tick(const fk_book *book, bool ruled) {
    desk.events =
        ruled ? fk_actor_tick(&desk.actor, book) : fk_player_tick(&desk.actor.player, book);
}

void fk_web_walk(const fk_book *book, double distance, bool ruled) {
    desk.events = ruled ? fk_actor_walk(&desk.actor, book, distance)
                        : fk_player_walk(&desk.actor.player, book, distance);
}

bool fk_web_next_event(const fk_book *book) {
    fk_event event;
    if (!fk_events_next(&desk.events, &event))
        return false;
    GIVE(event.kind, in_milliseconds(event.at), event.clip, event.step,
         fk_step_get(book, event.clip, event.step)->drawing, ADDRESS(event.name), event.begins_clip,
         event.from_clip, VALUES(event.values));
    return true;
}

void fk_web_move(void) {
    fk_vec2 move = desk.events.move, direction = desk.figures[0].direction;
    if (direction.x != 0 || direction.y != 0)
        move = fk_facing_move(move, direction);
    move = fk_place_vector(desk.figures[0].place, move);
    GIVE(move.x, move.y);
}

/* Sprites. A call about one sprite uses the first figure. */

static figure *const first = &desk.figures[0], *const second = &desk.figures[1];

void fk_web_player_sprite(const fk_book *book) {
    first->sprite = fk_player_sprite(&desk.actor.player, book);
}

void fk_web_step_sprite(const fk_book *book, int clip, int step) {
    first->sprite = fk_clip_sprite(book, clip, step);
}

void fk_web_drawing_sprite(const fk_book *book, int drawing) {
    first->sprite = fk_drawing_sprite(book, drawing);
}

bool fk_web_layer_sprite(const fk_book *layer) {
    first->sprite = fk_sprite_layer(first->sprite, layer);
    return first->sprite.book != NULL;
}

void fk_web_sprite(void) {
    fk_values values = first->sprite.step ? first->sprite.step->values : (fk_values){0};
    GIVE(first->sprite.drawing, VALUES(values));
}

void fk_web_dress(void) {
    desk.layers = dress(first);
}

/* Each of these two takes the next of the layers that fk_web_dress began. */
bool fk_web_next_quad(void) {
    fk_sprite sprite;
    fk_place place;
    fk_quad quad;
    do {
        if (!fk_layers_next(&desk.layers, &sprite, &place))
            return false;
    } while (!fk_sprite_quad(sprite, place, &quad));
    const fk_vec2 *at = quad.corners;
    GIVE(sprite.drawing, quad.page, RECT(quad.area), at[0].x, at[0].y, at[1].x, at[1].y, at[3].x,
         at[3].y);
    return true;
}

bool fk_web_next_bounds(void) {
    fk_sprite sprite;
    fk_place place;
    if (!fk_layers_next(&desk.layers, &sprite, &place))
        return false;
    fk_rect bounds = fk_sprite_bounds(sprite, place);
    GIVE(RECT(bounds));
    return true;
}

bool fk_web_box(const char *name, int index) {
    fk_rect rect;
    if (!fk_sprite_box(first->sprite, first->place, name, index, &rect))
        return false;
    const fk_box *box = first->sprite.step->boxes;
    while (strcmp(box->name, name) != 0 || index--)
        box++;
    GIVE(RECT(rect), VALUES(box->values));
    return true;
}

bool fk_web_point(const char *name) {
    fk_vec2 at, aim;
    if (!fk_sprite_point(first->sprite, first->place, name, &at) ||
        !fk_sprite_aim(first->sprite, first->place, name, &aim))
        return false;
    const fk_point *point = first->sprite.step->points;
    while (strcmp(point->name, name) != 0)
        point++;
    GIVE(at.x, at.y, aim.x, aim.y, VALUES(point->values));
    return true;
}

bool fk_web_boxes_meet(const char *a, const char *b) {
    return fk_boxes_meet(first->sprite, first->place, a, second->sprite, second->place, b);
}

bool fk_web_pixels_touch(void) {
    fk_sprite a, b;
    fk_place a_place, b_place;
    for (fk_layers ours = dress(first); fk_layers_next(&ours, &a, &a_place);)
        for (fk_layers theirs = dress(second); fk_layers_next(&theirs, &b, &b_place);)
            if (fk_pixels_touch(a, a_place, b, b_place, NULL))
                return true;
    return false;
}

/* Hits. The first figure attacks, and the second is each target in turn. */

void fk_web_target(fk_target *targets, int index, int32_t id) {
    targets[index] = (fk_target){.sprite = second->sprite, .place = second->place, .id = id};
}

void fk_web_attack(const char *box, const char *target_box, const fk_target *targets, int count) {
    desk.hits = fk_hits_start(desk.events, &(fk_attack){box, first->place, first->direction,
                                                        target_box, targets, count, &desk.memory});
}

bool fk_web_next_hit(void) {
    fk_hit hit;
    if (!fk_hits_next(&desk.hits, &hit))
        return false;
    GIVE(hit.target, hit.clip, hit.step, hit.swing, in_milliseconds(hit.at), RECT(hit.overlap),
         VALUES(hit.box->values), VALUES(hit.target_box->values));
    return true;
}

/* Batches */

void fk_web_batch_add(fk_batch *batch, int slot_count) {
    fk_web_place_sprite(0, slot_count);
    if (!slot_count) {
        fk_batch_add_call(batch, &first->sprite, &first->place);
        return;
    }
    fk_sprite sprite;
    fk_place place;
    for (fk_layers layers = dress(first); fk_layers_next(&layers, &sprite, &place);)
        fk_batch_add_call(batch, &sprite, &place);
}

bool fk_web_mesh(fk_batch *batch, fk_order order) {
    fk_mesh *mesh = &desk.mesh;
    bool made = fk_batch_mesh(batch, order, mesh, NULL);
    GIVE(ADDRESS(mesh->vertices), ADDRESS(mesh->indices), mesh->quad_count, mesh->run_count);
    return made;
}

void fk_web_run(int index) {
    const fk_run *run = &desk.mesh.runs[index];
    GIVE(ADDRESS(run->book), run->page, run->blend, run->first_quad, run->quad_count,
         run->silhouette);
}
