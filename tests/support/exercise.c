#include "support/exercise.h"

#include "base/memory.h"
#include "base/text.h"
#include "support/support.h"

enum { SIDE = 24, CLIPS_PLAYED = 3, TURNS = 6, MOST_EVENTS = 40, MOST_PIXELS_READ = 1 << 14 };

void give_up(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

void check_message(const char *message) {
    insist(*message && fk_text_valid_length(message, strlen(message)) == strlen(message));
    for (const uint8_t *at = (const uint8_t *)message; *at; at++)
        insist(*at >= ' ' && *at != 0x7F && !(at[0] == 0xC2 && at[1] < 0xA0));
}

static void check_drawing(const fk_book *book, const fk_drawing *drawing) {
    const fk_page *page = fk_page_get(book, drawing->page);
    fk_area area = drawing->area;
    insist(page && drawing->name && drawing->width > 0 && drawing->height > 0);
    insist(area.x >= 0 && area.width >= 0 && area.width <= page->width - area.x);
    insist(area.y >= 0 && area.height >= 0 && area.height <= page->height - area.y);
}

static void check_clip(const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number);
    insist(fk_clip_find(book, clip->name) == number);
    insist(clip->step_count > 0 && clip->loop_from < clip->step_count);
    insist(clip->next == FK_NONE || fk_clip_get(book, clip->next));
    fk_time start = 0;
    for (int i = 0; i < clip->step_count; i++) {
        const fk_step *step = fk_step_get(book, number, i);
        insist(fk_drawing_get(book, step->drawing) && step->hold > 0 && step->start == start);
        for (int event = 0; event < step->event_count; event++)
            insist(fk_event_name(book, step->events[event]));
        start += step->hold;
    }
    insist(clip->length == start);
}

static void pull_events(fk_events events, const fk_book *book, fk_time time) {
    fk_time last = 0;
    fk_event event;
    for (int i = 0; i < MOST_EVENTS && fk_events_next(&events, &event); i++) {
        insist(event.at >= last && event.at <= time);
        insist(fk_step_get(book, event.clip, event.step) && event.name);
        last = event.at;
    }
}

static void use_marks(fk_sprite sprite, fk_place place) {
    fk_rect box;
    fk_vec2 point;
    if (sprite.step && sprite.step->box_count) {
        const char *name = sprite.step->boxes[0].name;
        insist(fk_sprite_box(sprite, place, name, 0, &box));
        fk_boxes_meet(sprite, place, name, sprite, fk_at(0, 0), name);
    }
    if (sprite.step && sprite.step->point_count)
        insist(fk_sprite_point(sprite, place, sprite.step->points[0].name, &point));
}

static fk_place random_place(uint64_t *seed) {
    static const float scales[] = {1, 1, 2, -1, 0.3F}, rotations[] = {0, 0, 90, 33};
    fk_place place = fk_at((float)random_between(seed, -2, SIDE), SIDE / 2.0F);
    place.scale_x = place.scale_y = scales[random_between(seed, 0, FK_COUNT(scales) - 1)];
    place.rotation = rotations[random_between(seed, 0, FK_COUNT(rotations) - 1)];
    place.flip = random_between(seed, FK_FLIP_NONE, FK_FLIP_XY);
    return place;
}

static void draw(const fk_painter *painter, fk_sprite sprite, fk_place place) {
    uint8_t plain[SIDE * SIDE * 4] = {0}, painted[sizeof plain] = {0};
    fk_canvas canvas = {.pixels = plain, .width = SIDE, .height = SIDE};
    bool drawn = fk_canvas_draw(&canvas, sprite, place, NULL);
    canvas.pixels = painted;
    insist(fk_painter_draw(painter, &canvas, sprite, place, NULL) == drawn);
    insist(memcmp(plain, painted, sizeof plain) == 0);
    fk_vertex vertices[4];
    fk_sprite_vertices(sprite, place, vertices);
    use_marks(sprite, place);
}

static void turn_and_dress(const fk_painter *painter, fk_sprite sprite, uint64_t *seed) {
    enum { MOST_LAYERS = 8 };
    fk_vec2 direction = {(float)random_between(seed, -2, 2), 0};
    direction.y = (float)random_between(seed, -2, 2);
    fk_outfit outfit = {0};
    for (int i = 0; i < fk_slot_count(sprite.book); i++)
        outfit.choices[i] =
            (uint16_t)random_between(seed, 0, fk_slot_get(sprite.book, i)->choice_count);
    fk_place place = random_place(seed);
    fk_layers layers = fk_sprite_dress(fk_sprite_facing(sprite, direction), place, outfit);
    for (int i = 0; i < MOST_LAYERS && fk_layers_next(&layers, &sprite, &place); i++)
        draw(painter, sprite, place);
}

static void read_drawing(const fk_book *book, int number) {
    const fk_drawing *drawing = fk_drawing_get(book, number);
    if (!drawing || (int64_t)drawing->width * drawing->height > MOST_PIXELS_READ)
        return;
    uint8_t *rgba = malloc((size_t)drawing->width * drawing->height * 4);
    insist(fk_drawing_read(book, number, rgba, NULL) || !fk_page_get(book, drawing->page)->pixels);
    free(rgba);
    fk_sprite sprite = fk_drawing_sprite(book, number);
    fk_pixels_touch(sprite, fk_at(0, 0), sprite, fk_at(1, 1), NULL);
}

static fk_time random_time(const fk_book *book, int clip, uint64_t *seed) {
    fk_time length = FK_MIN(fk_clip_get(book, clip)->length, 60 * FK_SECOND);
    return length * random_between(seed, 0, 20) / 8;
}

static void play(const fk_book *book, const fk_painter *painter, int clip, uint64_t *seed) {
    static const double speeds[] = {1, 1, 0.37, -1.5};
    fk_actor actor = fk_actor_start(book, clip);
    for (int turn = 0; turn < TURNS; turn++) {
        int input = random_between(seed, 0, fk_input_count(book));
        fk_actor_set(&actor, book, input, random_between(seed, -1, 2));
        fk_player_set_speed(&actor.player, speeds[random_between(seed, 0, FK_COUNT(speeds) - 1)]);
        fk_time time = random_time(book, actor.player.clip, seed);
        pull_events(fk_actor_advance(&actor, book, time), book, time);
        insist(fk_actor_is_valid(&actor, book));
    }
    fk_player player = actor.player;
    turn_and_dress(painter, fk_player_sprite(&player, book), seed);
    pull_events(fk_player_walk(&player, book, random_between(seed, -99, 999)), book, 0);
    insist(fk_player_is_valid(&player, book));
    pull_events(fk_player_advance(&player, book, FK_MAX_HOLD), book, FK_MAX_HOLD);
    fk_player_switch(&player, book, clip);
    fk_player_seek(&player, book, random_time(book, clip, seed));
    insist(fk_player_is_valid(&player, book));
}

void exercise_book(const fk_book *book, uint64_t seed) {
    int drawings = fk_drawing_count(book), clips = fk_clip_count(book);
    for (int i = 0; i < drawings; i++)
        check_drawing(book, fk_drawing_get(book, i));
    for (int i = 0; i < clips; i++)
        check_clip(book, i);

    fk_painter *painter = fk_painter_create(book, NULL, NULL);
    insist(painter);
    for (int i = 0; i < FK_MIN(clips, CLIPS_PLAYED); i++)
        play(book, painter, random_between(&seed, 0, clips - 1), &seed);
    int drawing = drawings ? random_between(&seed, 0, drawings - 1) : FK_NONE;
    draw(painter, fk_drawing_sprite(book, drawing), random_place(&seed));
    read_drawing(book, drawing);
    fk_painter_free(painter);

    int parts = fk_part_count(book);
    if (parts)
        exercise_book(fk_book_part(book, fk_part_name(book, random_between(&seed, 0, parts - 1))),
                      seed);
}
