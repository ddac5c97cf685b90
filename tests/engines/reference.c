/* engines_reference play|list PIXELS INPUT...
 *
 * Shows what an engine must show. It takes shots of every clip, draws them side by side into the
 * file PIXELS as RGBA, and describes them as JSON on standard output. `play` takes a shot near each
 * end of each step while the clip plays. `list` takes one of each step's unflipped drawing.
 *
 * It works on the book as it was loaded, so it shares no code with the exports. */
#include <flickbook/flickbook.h>
#include <flickbook/io.h>

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHEET_WIDTH = 1024, GAP = 2, MARGIN_MS = 2, MOST_SHOTS = 8192 };

typedef struct sheet {
    const fk_book *book;
    fk_sprite sprites[MOST_SHOTS];
    fk_place places[MOST_SHOTS];
    int count;
    int right, top, bottom; /* They bound the row that is being filled. */
} sheet;

static json_t *describe_values(fk_values values) {
    json_t *object = json_object();
    for (int i = 0; i < values.count; i++) {
        fk_value value = values.items[i];
        json_object_set_new(object, value.name,
                            value.text ? json_string(value.text) : json_real(value.number));
    }
    return object;
}

static json_t *describe_event(const char *name, fk_values values) {
    return json_pack("{ss so}", "name", name, "values", describe_values(values));
}

static json_t *describe_boxes(fk_sprite sprite) {
    json_t *list = json_array();
    const fk_box *boxes = sprite.step->boxes;
    for (int i = 0; i < sprite.step->box_count; i++) {
        int namesakes = 0;
        for (int before = 0; before < i; before++)
            namesakes += strcmp(boxes[before].name, boxes[i].name) == 0;
        fk_rect box = {0};
        fk_sprite_box(sprite, fk_at(0, 0), boxes[i].name, namesakes, &box);
        json_array_append_new(list,
                              json_pack("{ss sf sf sf sf so}", "name", boxes[i].name, "x", box.x,
                                        "y", box.y, "width", box.width, "height", box.height,
                                        "values", describe_values(boxes[i].values)));
    }
    return list;
}

static json_t *describe_points(fk_sprite sprite) {
    json_t *list = json_array();
    for (int i = 0; i < sprite.step->point_count; i++) {
        const fk_point *point = &sprite.step->points[i];
        fk_vec2 at = {0};
        fk_sprite_point(sprite, fk_at(0, 0), point->name, &at);
        json_array_append_new(list, json_pack("{ss sf sf so}", "name", point->name, "x", at.x, "y",
                                              at.y, "values", describe_values(point->values)));
    }
    return list;
}

static json_t *describe_step(fk_sprite sprite) {
    const fk_step *step = sprite.step;
    json_t *events = json_array();
    for (int i = 0; i < step->event_count; i++)
        json_array_append_new(
            events, describe_event(fk_event_name(sprite.book, step->events[i]),
                                   step->event_values ? step->event_values[i] : (fk_values){0}));
    return json_pack("{so so so so}", "events", events, "boxes", describe_boxes(sprite), "points",
                     describe_points(sprite), "values", describe_values(step->values));
}

/* Finds the sprite a cell on the sheet. The shot's x and y are where its pivot goes. */
static json_t *take_shot(sheet *s, fk_sprite sprite) {
    fk_rect bounds = fk_sprite_bounds(sprite, fk_at(0, 0));
    int width = (int)bounds.width + 2 * GAP, height = (int)bounds.height + 2 * GAP;
    if (s->count == MOST_SHOTS || width > SHEET_WIDTH) {
        fputs("the shots do not fit on the sheet\n", stderr);
        exit(1);
    }
    if (s->right + width > SHEET_WIDTH) {
        s->right = 0;
        s->top = s->bottom;
    }
    int x = s->right + GAP - (int)floorf(bounds.x), y = s->top + GAP - (int)floorf(bounds.y);
    json_t *shot =
        json_pack("{si si s[iiii]}", "x", x, "y", y, "cell", s->right, s->top, width, height);
    s->sprites[s->count] = sprite;
    s->places[s->count++] = fk_at((float)x, (float)y);
    s->right += width;
    if (s->top + height > s->bottom)
        s->bottom = s->top + height;
    return shot;
}

static json_t *shoot_moment(sheet *s, int clip, fk_vec2 direction, fk_time ms) {
    fk_player player = fk_player_start(s->book, clip);
    fk_events events = fk_player_advance(&player, s->book, ms * FK_MILLISECOND);
    fk_vec2 move =
        direction.x || direction.y ? fk_facing_move(events.move, direction) : events.move;
    json_t *heard = json_array();
    for (fk_event event; fk_events_next(&events, &event);)
        if (event.kind == FK_EVENT_NAMED)
            json_array_append_new(heard, describe_event(event.name, event.values));
    fk_sprite sprite = fk_sprite_facing(fk_player_sprite(&player, s->book), direction);
    json_t *shot = take_shot(s, sprite);
    json_object_update_new(shot, json_pack("{sI so so s[ff]}", "ms", (json_int_t)ms, "step",
                                           describe_step(sprite), "heard", heard, "moved", move.x,
                                           move.y));
    return shot;
}

/* After a clip has finished, the last shot shows that its picture stays. */
static json_t *play_clip(sheet *s, int clip, fk_vec2 direction) {
    json_t *shots = json_array();
    fk_player player = fk_player_start(s->book, clip);
    fk_time now = 0, ms = FK_MILLISECOND, end = 2 * fk_clip_get(s->book, clip)->length;
    while (now <= end && !fk_player_is_finished(&player)) {
        fk_time hold = player.left;
        json_array_append_new(shots,
                              shoot_moment(s, clip, direction, (now + ms - 1) / ms + MARGIN_MS));
        now += hold;
        json_array_append_new(shots, shoot_moment(s, clip, direction, now / ms - MARGIN_MS));
        fk_player_advance(&player, s->book, hold);
    }
    json_array_append_new(shots, shoot_moment(s, clip, direction, now / ms + 1 + MARGIN_MS));
    return shots;
}

static json_t *list_clip(sheet *s, int clip) {
    json_t *shots = json_array();
    for (int i = 0; i < fk_clip_get(s->book, clip)->step_count; i++) {
        fk_sprite sprite = fk_clip_sprite(s->book, clip, i);
        sprite.flip = FK_FLIP_NONE;
        json_array_append_new(shots, take_shot(s, sprite));
    }
    return shots;
}

static json_t *shoot_clips(sheet *s, bool plays) {
    json_t *clips = json_array();
    for (int i = 0; i < fk_clip_count(s->book); i++) {
        const fk_clip *clip = fk_clip_get(s->book, i);
        if (!plays || !clip->facing_count)
            json_array_append_new(
                clips, json_pack("{ss so}", "name", clip->name, "shots",
                                 plays ? play_clip(s, i, (fk_vec2){0}) : list_clip(s, i)));
        for (int side = 0; plays && side < clip->facing_count; side++) {
            fk_facing facing = clip->facings[side];
            json_array_append_new(clips,
                                  json_pack("{ss++ so}", "name", clip->name, "_", facing.name,
                                            "shots", play_clip(s, i, facing.direction)));
        }
    }
    return clips;
}

static bool save_pixels(const sheet *s, const char *path) {
    size_t count = (size_t)SHEET_WIDTH * s->bottom;
    fk_canvas canvas = {.pixels = calloc(count + 1, 4), .width = SHEET_WIDTH, .height = s->bottom};
    FILE *file = canvas.pixels ? fopen(path, "wb") : NULL;
    bool ok = file;
    if (ok)
        fk_canvas_clear(&canvas, (fk_colour){0x60, 0x70, 0x80, 255});
    for (int i = 0; ok && i < s->count; i++)
        ok = fk_canvas_draw(&canvas, s->sprites[i], s->places[i], NULL);
    ok = ok && fwrite(canvas.pixels, 4, count, file) == count;
    free(canvas.pixels);
    return file && fclose(file) == 0 && ok;
}

int main(int argc, char **argv) {
    static sheet s;
    fk_error error = {.message = "usage: engines_reference play|list PIXELS INPUT..."};
    fk_book *book =
        argc > 3 ? fk_load_assets((const char *const *)argv + 3, argc - 3, NULL, &error) : NULL;
    if (!book) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    s.book = book;
    json_t *clips = shoot_clips(&s, strcmp(argv[1], "play") == 0);
    s.bottom += s.bottom % 2; /* Phaser 3 draws half a pixel off on a canvas of odd height. */
    bool has_pivot = false;
    for (int i = 0; i < s.count; i++)
        has_pivot |= s.sprites[i].anchor->has_pivot;
    json_t *plan = json_pack("{si si sb so}", "width", SHEET_WIDTH, "height", s.bottom, "hasPivot",
                             has_pivot, "clips", clips);
    bool ok = save_pixels(&s, argv[2]) && json_dumpf(plan, stdout, 0) == 0;
    json_decref(plan);
    fk_book_free(book);
    return !ok;
}
