#include "import/clips.h"

#include "base/time.h"

#include <stdio.h>

static bool leave_clear(fk_context *context, void *data, uint8_t *const *pixels) {
    (void)context, (void)data, (void)pixels;
    return true;
}

static int frame_of(fk_clip_maker *maker, fk_frame picture) {
    fk_context *context = maker->document->context;
    const fk_drawing *d = &picture.drawing;
    char key[256];
    snprintf(key, sizeof key, "%p %d %d %d %d %d %d %d %d %d %d %d %a %a", (void *)picture.image,
             d->area.x, d->area.y, d->area.width, d->area.height, d->width, d->height, d->trim_x,
             d->trim_y, (int)d->turn, (int)d->mirror, d->has_pivot, (double)d->pivot.x,
             (double)d->pivot.y);
    int number = fk_names_find(&maker->pictures, key);
    if (number != FK_NONE)
        return number;
    number = maker->document->frames.count;
    picture.step = (fk_step){.hold = picture.step.hold};
    const char *kept = fk_context_print(context, "%s", key);
    bool ok = kept && fk_names_set(&maker->pictures, &context->arena, kept, number) &&
              fk_document_add_frame(maker->document, picture);
    return ok ? number : FK_NONE;
}

bool fk_clip_maker_show(fk_clip_maker *maker, fk_frame picture) {
    fk_context *context = maker->document->context;
    if (!picture.image) {
        if (!maker->blank && !(maker->blank = fk_images_add(context, 1, 1, 1, leave_clear, NULL)))
            return false;
        picture.image = maker->blank;
        picture.drawing = (fk_drawing){.width = 1, .height = 1};
    }
    fk_step step = {.hold = picture.step.hold, .flip = picture.step.flip};
    return fk_document_admit_steps(maker->document, 1) &&
           (step.drawing = frame_of(maker, picture)) != FK_NONE &&
           FK_PUSH(&context->arena, &maker->steps, step);
}

bool fk_clip_maker_finish(fk_clip_maker *maker, const char *name, fk_span span) {
    fk_document *document = maker->document;
    fk_arena *arena = &document->context->arena;
    int count = maker->steps.count;
    maker->steps.count = 0;
    if (!count) {
        fk_context_warn(document->context, FK_WARNING_SKIPPED,
                        "animation '%s' has no frames, so it is left out", name);
        return true;
    }
    fk_step *steps = fk_arena_copy(arena, maker->steps.items, (size_t)count, sizeof *steps);
    int *frames = steps ? fk_arena_take(arena, (size_t)count, sizeof *frames) : NULL;
    for (int i = 0; frames && i < count; i++)
        frames[i] = steps[i].drawing;
    if (!frames || !fk_document_add_tag(document, (fk_tag){name, frames, count, span}))
        return false;
    document->clips.items[document->clips.count - 1].steps = steps;
    return true;
}

fk_time fk_hold_of(double seconds) {
    fk_time hold = seconds * FK_SECOND < (double)FK_MAX_TIME ? fk_seconds(seconds) : FK_MAX_TIME;
    return FK_MAX(hold, 1);
}

fk_frame fk_picture_of(fk_image *image) {
    return (fk_frame){.image = image,
                      .drawing = {.area = {0, 0, image->width, image->height},
                                  .width = image->width,
                                  .height = image->height}};
}
