#include "export/regions.h"

#include "book/book.h"
#include "export/losses.h"

/* A repeat costs only a line of text, so the rate may be higher than a screen's. */
#define SHORTEST_FRAME (FK_SECOND / 240)

static bool add_clip_regions(fk_export *job, fk_region region, int clip, fk_regions *regions) {
    int limit = fk_limits_resolve(&job->options->load.limits).steps;
    if (region.rate.count > limit - regions->list.count)
        return fk_fail(job->arena->error, FK_ERROR_LIMIT,
                       "%s: this format repeats frames to show the durations of clip '%s', which "
                       "goes past the limit of %d steps",
                       job->path, region.clip->name, limit);
    for (int i = 0; i < region.clip->step_count; i++) {
        const fk_step *step = fk_step_get(job->book, clip, i);
        region.drawing = fk_drawing_get(job->book, step->drawing);
        for (int64_t left = fk_step_repeats(step, region.rate); left > 0; left--, region.index++)
            if (!FK_PUSH(job->arena, &regions->list, region))
                return false;
    }
    return true;
}

static bool add_stills(fk_export *job, fk_name_fault *fault, fk_names *taken, fk_regions *regions) {
    const fk_book *book = job->book;
    int shown = 0; /* Baking puts the others last. */
    for (int i = 0; i < book->steps.count; i++)
        shown = FK_MAX(shown, book->steps.items[i].drawing + 1);
    for (int i = shown; i < book->drawings.count; i++) {
        fk_region still = {.drawing = fk_drawing_get(book, i)};
        still.name = fk_export_plain_name(job, taken, still.drawing->name, fault);
        if (!still.name || !FK_PUSH(job->arena, &regions->list, still))
            return false;
    }
    return true;
}

bool fk_list_regions(fk_export *job, fk_name_fault *fault, fk_regions *regions) {
    int count = fk_clip_count(job->book);
    fk_names taken = {0};
    const char **names = fk_export_plain_clip_names(job, &taken, fault);
    fk_fixed_rate *rates = fk_arena_take(job->arena, (size_t)count, sizeof *rates);
    if (!names || !rates)
        return false;
    for (int i = 0; i < count; i++) {
        rates[i] = fk_clip_fixed_rate(job->book, i, SHORTEST_FRAME);
        fk_region first = {.name = names[i], .clip = fk_clip_get(job->book, i), .rate = rates[i]};
        if (!add_clip_regions(job, first, i, regions))
            return false;
    }
    fk_export_warn_of_loss(job, "durations to the millisecond", fk_rate_is_inexact, rates);
    return add_stills(job, fault, &taken, regions);
}
