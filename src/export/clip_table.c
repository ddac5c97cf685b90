#include "export/clip_table.h"

#include "book/book.h"

static void put_values(fk_literal *literal, fk_values values) {
    if (!values.count)
        return;
    fk_literal_open(literal, "values", FK_OBJECT);
    for (const fk_value *value = values.items; value != FK_END(values); value++) {
        if (value->text)
            fk_literal_text(literal, value->name, value->text);
        else
            fk_literal_number(literal, value->name, value->number);
    }
    fk_literal_close(literal);
}

static void put_events(fk_literal *literal, const fk_book *book, const fk_step *step) {
    fk_literal_open(literal, "events", FK_ARRAY);
    for (int i = 0; i < step->event_count; i++) {
        fk_literal_open(literal, NULL, FK_OBJECT);
        fk_literal_text(literal, "name", fk_event_name(book, step->events[i]));
        if (step->event_values)
            put_values(literal, step->event_values[i]);
        fk_literal_close(literal);
    }
    fk_literal_close(literal);
}

/* Opens a box or a point. Its place counts from the pivot, which is where the game has its sprite.
 */
static void open_shape(fk_literal *literal, const fk_step *step, const char *name, fk_vec2 at) {
    fk_vec2 origin = fk_drawing_origin(step->anchor);
    fk_literal_open(literal, NULL, FK_OBJECT);
    fk_literal_text(literal, "name", name);
    fk_literal_float(literal, "x", at.x - origin.x);
    fk_literal_float(literal, "y", at.y - origin.y);
}

static void put_boxes(fk_literal *literal, const fk_step *step) {
    fk_literal_open(literal, "boxes", FK_ARRAY);
    for (const fk_box *box = step->boxes; box && box < step->boxes + step->box_count; box++) {
        open_shape(literal, step, box->name, (fk_vec2){box->rect.x, box->rect.y});
        fk_literal_float(literal, "width", box->rect.width);
        fk_literal_float(literal, "height", box->rect.height);
        put_values(literal, box->values);
        fk_literal_close(literal);
    }
    fk_literal_close(literal);
}

static void put_points(fk_literal *literal, const fk_step *step) {
    fk_literal_open(literal, "points", FK_ARRAY);
    for (const fk_point *point = step->points; point && point < step->points + step->point_count;
         point++) {
        open_shape(literal, step, point->name, point->at);
        put_values(literal, point->values);
        fk_literal_close(literal);
    }
    fk_literal_close(literal);
}

static void put_move(fk_literal *literal, const fk_step *step) {
    fk_literal_open(literal, "move", FK_OBJECT);
    fk_literal_number(literal, "x", step->move_x);
    fk_literal_number(literal, "y", step->move_y);
    fk_literal_bool(literal, "smooth", step->smooth);
    fk_literal_close(literal);
}

static void put_step(fk_literal *literal, const fk_book *book, const fk_step *step,
                     fk_clip_fields fields) {
    fk_literal_open(literal, NULL, FK_OBJECT);
    if (fields.of_step)
        fields.of_step(literal, fields.user, step);
    fk_literal_number(literal, "time", fk_milliseconds(step->hold));
    if (step->event_count)
        put_events(literal, book, step);
    if (step->box_count)
        put_boxes(literal, step);
    if (step->point_count)
        put_points(literal, step);
    if (step->move_x || step->move_y)
        put_move(literal, step);
    put_values(literal, step->values);
    fk_literal_close(literal);
}

static void put_clip(fk_literal *literal, const fk_book *book, int number, fk_clip_fields fields) {
    const fk_clip *clip = fk_clip_get(book, number);
    bool repeats = fk_clip_repeats(book, number);
    fk_literal_open(literal, clip->name, FK_TALL_OBJECT);
    fk_literal_bool(literal, "loop", repeats);
    if (!repeats && clip->next != FK_NONE)
        fk_literal_text(literal, "next", fk_clip_get(book, clip->next)->name);
    if (fields.of_clip)
        fields.of_clip(literal, fields.user, number);
    put_values(literal, clip->values);
    fk_literal_open(literal, "steps", FK_TALL_ARRAY);
    for (int i = 0; i < clip->step_count; i++)
        put_step(literal, book, fk_step_get(book, number, i), fields);
    fk_literal_close(literal);
    fk_literal_close(literal);
}

void fk_put_clip_table(fk_literal *literal, const char *key, const fk_book *book,
                       fk_clip_fields fields) {
    fk_literal_open(literal, key, FK_TALL_OBJECT);
    for (int i = 0; i < fk_clip_count(book); i++)
        put_clip(literal, book, i, fields);
    fk_literal_close(literal);
}
