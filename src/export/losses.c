#include "export/losses.h"

#include "base/time.h"
#include "book/book.h"
#include "export/choices.h"

#include <stdio.h>

typedef struct fk_loss {
    const char *what;
    const char *clip; /* the first clip that loses it, or NULL for the whole book */
    int others;
} fk_loss;

static void put_clips(fk_buffer *out, fk_loss loss) {
    fk_buffer_print(out, "clip '%s'", loss.clip);
    if (loss.others)
        fk_buffer_print(out, " and %d more", loss.others);
}

static void note_loss(fk_export *job, fk_loss loss) {
    char others[32] = "";
    if (loss.others)
        snprintf(others, sizeof others, " and %d more", loss.others);
    if (!job->writer->native)
        job->outputs.failed |= !FK_PUSH(job->arena, &job->losses, loss);
    else if (loss.clip)
        fk_warn(&job->options->load, FK_WARNING_LOSS, "%s: %s cannot hold %s: clip '%s'%s",
                job->path, job->writer->title, loss.what, loss.clip, others);
    else
        fk_warn(&job->options->load, FK_WARNING_LOSS, "%s: %s cannot hold %s", job->path,
                job->writer->title, loss.what);
}

static void note_loss_of_book(fk_export *job, const char *what) {
    note_loss(job, (fk_loss){.what = what});
}

void fk_export_warn_of_loss(fk_export *job, const char *what,
                            bool (*is_lost)(const void *user, int clip), const void *user) {
    int count = 0, first = 0;
    for (int clip = 0; clip < fk_clip_count(job->book); clip++)
        if (is_lost(user, clip) && !count++)
            first = clip;
    if (count)
        note_loss(job, (fk_loss){what, fk_clip_get(job->book, first)->name, count - 1});
}

typedef struct feature_search {
    const fk_book *book;
    unsigned feature;
} feature_search;

static bool clip_has_feature(const void *user, int number) {
    const feature_search *search = user;
    const fk_clip *clip = fk_clip_get(search->book, number);
    unsigned found = (clip->loop_from > 0 ? FK_FEATURE_INTRODUCTION : 0U) |
                     (clip->next != FK_NONE ? FK_FEATURE_NEXT_CLIP : 0U) |
                     (clip->values.count ? FK_FEATURE_VALUES : 0U);
    for (int i = 0; i < clip->step_count; i++) {
        const fk_step *step = fk_step_get(search->book, number, i);
        found |= (step->event_count ? FK_FEATURE_EVENTS : 0U) |
                 (step->box_count ? FK_FEATURE_BOXES : 0U) |
                 (step->point_count ? FK_FEATURE_POINTS : 0U) |
                 (step->move_x || step->move_y ? FK_FEATURE_MOVEMENT : 0U) |
                 (step->flip ? FK_FEATURE_FLIPS : 0U) |
                 (step->values.count ? FK_FEATURE_VALUES : 0U);
    }
    return found & search->feature;
}

static bool has_rules(const fk_book *book) {
    return fk_input_count(book) || fk_rule_count(book);
}

static bool has_slots(const fk_book *book) {
    return fk_slot_count(book) > 0;
}

static bool any_part(const fk_book *book, bool (*has)(const fk_book *book)) {
    for (int i = 0; i < book->parts.count; i++)
        if (has(book->parts.items[i]))
            return true;
    return has(book);
}

static void warn_of_unbaked(fk_export *job, unsigned kept) {
    const fk_book *book = job->book;
    if (!(kept & FK_FEATURE_FACINGS))
        fk_warn_of_facings(FK_LISTENER(&job->options->load), book, FK_NONE);
    if (!(kept & FK_FEATURE_LAYERS))
        fk_warn_of_layers(FK_LISTENER(&job->options->load), book);
    if (!(kept & FK_FEATURE_RULES) && has_rules(book))
        note_loss_of_book(job, "inputs or rules");
    if (!(kept & FK_FEATURE_TICK) && fk_book_tick(book) != FK_DEFAULT_TICK)
        note_loss_of_book(job, "the tick");
}

void fk_export_warn_of_features(fk_export *job) {
    static const struct {
        unsigned feature;
        const char *words;
    } of_clips[] = {{FK_FEATURE_EVENTS, "events"},
                    {FK_FEATURE_BOXES, "boxes"},
                    {FK_FEATURE_POINTS, "points"},
                    {FK_FEATURE_MOVEMENT, "movement"},
                    {FK_FEATURE_FLIPS, "flips"},
                    {FK_FEATURE_VALUES, "values"},
                    {FK_FEATURE_INTRODUCTION, "an introduction before a loop"},
                    {FK_FEATURE_NEXT_CLIP, "the clip that plays next"}};
    unsigned kept = job->writer->keeps;
    for (int i = 0; i < FK_COUNT(of_clips); i++)
        fk_export_warn_of_loss(job, of_clips[i].words, clip_has_feature,
                               &(feature_search){job->book, of_clips[i].feature & ~kept});
    if (job->writer->native)
        warn_of_unbaked(job, kept);
}

void fk_export_warn_of_baking(fk_export *job, const fk_book *source) {
    if (job->options->wear_count <= 0 && any_part(source, has_slots))
        note_loss_of_book(job, "layers (choose them with --wear)");
    bool kept = job->writer->keeps & FK_FEATURE_RULES && has_rules(job->book);
    if (!kept && any_part(source, has_rules))
        note_loss_of_book(job, "rules");
}

static void put_losses(fk_buffer *out, const fk_export *job, bool with_clips) {
    out->size = 0;
    fk_buffer_print(out, "%s: %s cannot hold", job->path, job->writer->title);
    for (int i = 0, count = job->losses.count; i < count; i++) {
        fk_loss loss = job->losses.items[i];
        fk_buffer_print(out, "%s%s", !i ? " " : i + 1 < count ? ", " : " or ", loss.what);
        if (with_clips && loss.clip) {
            fk_buffer_print(out, " (");
            put_clips(out, loss);
            fk_buffer_print(out, ")");
        }
    }
}

/* A message has a limited length. The names of clips are left out first, so that every loss is
 * listed. */
bool fk_export_report_losses(fk_export *job) {
    if (!job->losses.count)
        return true;
    fk_buffer text = fk_export_buffer(job);
    put_losses(&text, job, true);
    if (text.size >= sizeof job->arena->error->message)
        put_losses(&text, job, false);
    bool ok = !text.failed || fk_fail_memory(job->arena->error);
    if (ok)
        fk_warn(&job->options->load, FK_WARNING_LOSS, "%.*s", (int)text.size, (char *)text.bytes);
    fk_buffer_free(&text);
    return ok;
}
