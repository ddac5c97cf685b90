#include "export/flick_clips.h"

#include "book/book.h"
#include "flick/write.h"

#include <string.h>

fk_flick_text fk_flick_text_start(const fk_export *job) {
    fk_flick_text text = {job, fk_export_buffer(job),
                          fk_export_plain_clip_names(job, &(fk_names){0}, NULL)};
    fk_buffer_print(&text.out, "# " FK_EXPORT_MARK ". The next export replaces this file.\n");
    text.out.failed |= !text.names;
    return text;
}

void fk_flick_text_add_source(fk_flick_text *text, const char *image, const fk_drawing *cell,
                              int margin, int spacing) {
    fk_source_options options = {.grid = {cell->width, cell->height, margin, spacing},
                                 .pivot_kind = cell->has_pivot ? FK_PIVOT_AT : FK_PIVOT_OWN,
                                 .pivot = cell->pivot};
    fk_buffer_print(&text->out, "\n");
    fk_flick_put_source(&text->out, image, &options);
}

/* No word can hold a line break. */
static void flatten_lines(fk_buffer *out, size_t from) {
    for (size_t at = from; at < out->size; at++)
        if (out->bytes[at] < ' ')
            out->bytes[at] = '_';
}

static void put_named(fk_buffer *out, const char *keyword, const char *name) {
    fk_buffer_print(out, "  %s ", keyword);
    fk_flick_put_word(out, name);
}

static void put_values(fk_buffer *out, fk_values values) {
    for (int i = 0; i < values.count; i++) {
        fk_buffer_print(out, " ");
        for (const char *at = values.items[i].name; *at; at++) /* It cannot be quoted. */
            fk_buffer_append(out, strchr(" \",#=", *at) ? "_" : at, 1);
        fk_buffer_print(out, "=");
        if (values.items[i].text)
            fk_flick_put_quoted(out, values.items[i].text);
        else
            fk_put_number(out, values.items[i].number);
    }
}

static void put_hold(fk_buffer *out, fk_time hold) {
    fk_buffer_print(out, "  ");
    fk_flick_put_hold_in(out, hold, FK_MILLISECOND, "ms");
}

/* The step's own values come first, or they would belong to an event or a shape. */
static void put_step_options(fk_buffer *out, const fk_book *book, const fk_step *step) {
    put_values(out, step->values);
    if (step->hold != fk_clip_steps(book, step->clip)->hold)
        put_hold(out, step->hold);
    if (step->move_x || step->move_y)
        fk_buffer_print(out, "  move %d %d%s", step->move_x, step->move_y,
                        step->smooth ? " smooth" : "");
    for (int i = 0; i < step->event_count; i++) {
        put_named(out, "event", fk_event_name(book, step->events[i]));
        put_values(out, step->event_values ? step->event_values[i] : (fk_values){0});
    }
    for (const fk_box *box = step->boxes; box && box < step->boxes + step->box_count; box++) {
        put_named(out, "box", box->name);
        fk_flick_put_pair(out, box->rect.x, box->rect.y);
        fk_flick_put_pair(out, box->rect.width, box->rect.height);
        put_values(out, box->values);
    }
    for (int i = 0; i < step->point_count; i++) {
        put_named(out, "point", step->points[i].name);
        fk_flick_put_pair(out, step->points[i].at.x, step->points[i].at.y);
        put_values(out, step->points[i].values);
    }
}

static void end_line(fk_buffer *out, size_t start) {
    flatten_lines(out, start);
    fk_buffer_print(out, "\n");
}

static void put_step(fk_buffer *out, const fk_book *book, int clip, int number) {
    size_t start = out->size;
    fk_buffer_print(out, "  step %d", number);
    size_t bare = out->size;
    put_step_options(out, book, fk_step_get(book, clip, number));
    if (out->size == bare)
        out->size = start;
    else
        end_line(out, start);
}

void fk_flick_text_add_clip(fk_flick_text *text, int number, const int *frames) {
    const fk_book *book = text->job->book;
    const fk_clip *clip = fk_clip_get(book, number);
    fk_buffer *out = &text->out;
    if (!text->names)
        return;
    size_t start = out->size;
    fk_buffer_print(out, "clip ");
    fk_flick_put_word(out, text->names[number]);
    put_values(out, clip->values);
    fk_buffer_print(out, "  ");
    fk_flick_put_frames(out, frames, clip->step_count);
    put_hold(out, fk_clip_steps(book, number)->hold);
    if (clip->next != FK_NONE)
        put_named(out, "then", text->names[clip->next]);
    else if (clip->loop_from == FK_NONE)
        fk_buffer_print(out, "  once");
    else if (clip->loop_from)
        fk_buffer_print(out, "  loop-from %d", clip->loop_from);
    end_line(out, start);
    for (int i = 0; i < clip->step_count; i++)
        put_step(out, book, number, i);
}
