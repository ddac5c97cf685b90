#include "export/writer.h"

#include "base/time.h"
#include "book/book.h"
#include "codecs/png.h"
#include "export/choices.h"

#include <stdio.h>

fk_buffer fk_export_buffer(const fk_export *job) {
    return fk_buffer_start(&job->arena->allocator);
}

bool fk_export_add(fk_export *job, const char *path, fk_buffer *content,
                   fk_recogniser *is_earlier) {
    bool ok = path && fk_outputs_add(&job->outputs, path, content, is_earlier);
    job->bytes += (int64_t)content->size;
    fk_buffer_free(content);
    return ok;
}

const char *fk_export_page_path(const fk_export *job, int page, const char *extension) {
    return page ? fk_arena_print(job->arena, "%s-%d%s", job->stem, page, extension)
                : fk_arena_print(job->arena, "%s%s", job->stem, extension);
}

void fk_export_find_leftovers(fk_export *job, const char *extension, fk_recogniser *is_earlier) {
    int page = fk_page_count(job->book);
    while (fk_outputs_find_leftover(&job->outputs, fk_export_page_path(job, page, extension),
                                    is_earlier))
        page++;
}

bool fk_export_pages(fk_export *job, fk_recogniser *is_earlier) {
    const fk_pack_options *options = job->options;
    for (int i = 0, count = fk_page_count(job->book); i < count; i++) {
        if (options->on_progress)
            options->on_progress(options->load.user, "writing", i, count);
        const fk_page *page = fk_page_get(job->book, i);
        fk_buffer png = fk_export_buffer(job);
        bool ok = fk_png_encode(&png, page->pixels, page->width, page->height, job->arena->error);
        if (!fk_export_add(job, ok ? fk_export_page_path(job, i, ".png") : NULL, &png, is_earlier))
            return false;
    }
    fk_export_find_leftovers(job, ".png", is_earlier);
    return true;
}

void fk_export_warn_of_loss(const fk_export *job, const char *what,
                            bool (*is_lost)(const void *user, int clip), const void *user) {
    int count = 0, first = 0;
    for (int clip = 0; clip < fk_clip_count(job->book); clip++)
        if (is_lost(user, clip) && !count++)
            first = clip;
    char others[32] = "";
    if (count > 1)
        snprintf(others, sizeof others, " and %d more", count - 1);
    if (count)
        fk_warn(&job->options->load, FK_WARNING_LOSS, "%s: %s cannot hold %s: clip '%s'%s",
                job->path, job->writer->title, what, fk_clip_get(job->book, first)->name, others);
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

void fk_export_warn_of_features(const fk_export *job, unsigned kept) {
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
                    {FK_FEATURE_NEXT_CLIP, "the clip that follows"}};
    const fk_book *book = job->book;
    for (int i = 0; i < FK_COUNT(of_clips); i++)
        fk_export_warn_of_loss(job, of_clips[i].words, clip_has_feature,
                               &(feature_search){book, of_clips[i].feature & ~kept});
    if (!(kept & FK_FEATURE_FACINGS))
        fk_warn_of_facings(FK_LISTENER(&job->options->load), book, FK_NONE);
    if (!(kept & FK_FEATURE_LAYERS))
        fk_warn_of_layers(FK_LISTENER(&job->options->load), book);
    if (!(kept & FK_FEATURE_RULES) && (fk_input_count(book) || fk_rule_count(book)))
        fk_warn(&job->options->load, FK_WARNING_LOSS, "%s: %s cannot hold inputs or rules",
                job->path, job->writer->title);
    if (!(kept & FK_FEATURE_TICK) && fk_book_tick(book) != FK_DEFAULT_TICK)
        fk_warn(&job->options->load, FK_WARNING_LOSS, "%s: %s cannot hold the tick", job->path,
                job->writer->title);
}
