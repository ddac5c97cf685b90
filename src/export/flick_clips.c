#include "export/flick_clips.h"

#include "book/book.h"
#include "flick/write.h"

fk_sheet_flick fk_sheet_flick_start(const fk_export *job) {
    fk_sheet_flick text = {job, fk_export_buffer(job),
                           fk_export_plain_clip_names(job, &(fk_names){0}, NULL)};
    fk_buffer_print(&text.out, "# " FK_EXPORT_MARK ". The next export replaces this file.\n");
    text.out.failed |= !text.names;
    return text;
}

void fk_sheet_flick_add_source(fk_sheet_flick *text, const char *image, const fk_drawing *cell,
                               int margin, int spacing) {
    fk_source_options options = {.grid = {cell->width, cell->height, margin, spacing},
                                 .pivot_kind = cell->has_pivot ? FK_PIVOT_AT : FK_PIVOT_OWN,
                                 .pivot = cell->pivot};
    fk_buffer_print(&text->out, "\n");
    fk_flick_put_source(&text->out, image, &options);
}

static void put_hold(fk_buffer *out, fk_time hold) {
    fk_buffer_print(out, "  ");
    fk_flick_put_hold_in(out, hold, FK_MILLISECOND, "ms");
}

/* A step gets a line only for what its clip's line does not say. */
static void put_step(fk_buffer *out, const fk_book *book, int clip, int number) {
    const fk_step *step = fk_step_get(book, clip, number);
    size_t start = out->size;
    fk_buffer_print(out, "  step %d", number);
    size_t bare = out->size;
    if (step->hold != fk_clip_steps(book, clip)->hold)
        put_hold(out, step->hold);
    fk_flick_put_step(out, book, step);
    if (out->size == bare)
        out->size = start;
    else
        fk_buffer_print(out, "\n");
}

void fk_sheet_flick_add_clip(fk_sheet_flick *text, int number, const int *frames) {
    const fk_book *book = text->job->book;
    const fk_clip *clip = fk_clip_get(book, number);
    fk_buffer *out = &text->out;
    if (!text->names)
        return;
    fk_buffer_print(out, "clip ");
    fk_flick_put_word(out, text->names[number]);
    fk_flick_put_values(out, clip->values);
    fk_buffer_print(out, "  ");
    fk_flick_put_frames(out, frames, clip->step_count);
    put_hold(out, fk_clip_steps(book, number)->hold);
    fk_flick_put_ending(out, clip, text->names);
    fk_buffer_print(out, "\n");
    for (int i = 0; i < clip->step_count; i++)
        put_step(out, book, number, i);
}
