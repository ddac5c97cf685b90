#include "export/whole_clips.h"

#include "pack/pack.h"

#include <string.h>

typedef struct gatherer {
    const fk_export *job;
    const fk_book *book;
    fk_builder *builder;
    FK_LIST(int) clips; /* the clips on the page that is being filled */
    fk_book *page;      /* their drawings, packed */
    fk_pack_report report;
    int *numbers;       /* each drawing's number in the latest trial, counted from 1 */
    int *step_drawings; /* for each step, its drawing in the copy */
} gatherer;

bool fk_clip_is_split(const fk_book *book, int clip) {
    const fk_step *steps = fk_clip_steps(book, clip);
    for (int i = 1; i < fk_clip_get(book, clip)->step_count; i++)
        if (steps[i].anchor->page != steps->anchor->page)
            return true;
    return false;
}

static void borrow_pages(fk_builder *builder, const fk_book *book) {
    for (int i = 0; i < book->pages.count; i++)
        fk_builder_adopt_page(builder, fk_page_get(book, i), &(fk_arena){0});
}

/* Numbers the drawings that some clips show, and adds them to `trial` unless that is NULL. */
static void list_drawings(gatherer *g, const int *clips, int count, fk_builder *trial) {
    int listed = 0;
    memset(g->numbers, 0, (size_t)g->book->drawings.count * sizeof *g->numbers);
    for (int i = 0; i < count; i++)
        for (int k = 0; k < fk_clip_get(g->book, clips[i])->step_count; k++) {
            int drawing = fk_step_get(g->book, clips[i], k)->drawing;
            if (g->numbers[drawing])
                continue;
            g->numbers[drawing] = ++listed;
            fk_builder_drawing(trial, fk_drawing_get(g->book, drawing));
        }
}

/* Gives the clips' drawings packed, or NULL if they take more than one page. */
static fk_book *try_page(gatherer *g, const int *clips, int count, fk_pack_report *report) {
    fk_pack_options options = *g->job->options;
    options.on_progress = NULL;
    fk_builder *trial = fk_builder_create(&options.load.allocator, &options.load.limits);
    borrow_pages(trial, g->book);
    list_drawings(g, clips, count, trial);
    fk_error error = {0};
    fk_book *drawings = fk_builder_finish(trial, &error);
    fk_book *packed = drawings ? fk_pack_book(drawings, &options, true, report, &error) : NULL;
    fk_book_free(drawings);
    if (!packed)
        g->builder->error = error;
    if (!packed || packed->pages.count == 1)
        return packed;
    fk_book_free(packed);
    return NULL;
}

static void close_page(gatherer *g) {
    if (!g->page)
        return;
    int first = g->builder->book->drawings.count;
    int page = fk_builder_page(g->builder, fk_page_get(g->page, 0));
    for (int i = 0; i < g->page->drawings.count; i++) {
        fk_drawing drawing = *fk_drawing_get(g->page, i);
        drawing.page = page;
        fk_builder_drawing(g->builder, &drawing);
    }
    list_drawings(g, g->clips.items, g->clips.count, NULL);
    for (int i = 0; i < g->clips.count; i++) {
        const fk_book_clip *clip = &g->book->clips.items[g->clips.items[i]];
        for (int k = clip->first_step; k < clip->first_step + clip->clip.step_count; k++)
            g->step_drawings[k] = first + g->numbers[g->step_drawings[k]] - 1;
    }
    fk_pack_report *total = g->job->report;
    total->pages++;
    total->pictures += g->report.pictures;
    total->picture_pixels += g->report.picture_pixels;
    total->page_pixels += g->report.page_pixels;
    g->clips.count = 0;
}

static void gather_clip(gatherer *g, int clip) {
    fk_pack_report report, shared_report;
    fk_book *alone = try_page(g, &clip, 1, &report), *shared = NULL;
    if (!alone)
        return;
    if (FK_PUSH(&g->builder->scratch, &g->clips, clip)) {
        shared = g->page ? try_page(g, g->clips.items, g->clips.count, &shared_report) : NULL;
        g->clips.count--;
        if (!shared)
            close_page(g);
        g->clips.items[g->clips.count++] = clip;
    }
    fk_book_free(g->page);
    fk_book_free(shared ? alone : NULL);
    g->page = shared ? shared : alone;
    g->report = shared ? shared_report : report;
}

static void renumber_steps(void *user, fk_arena *arena, const fk_book *book, int clip,
                           fk_step *steps) {
    const gatherer *g = user;
    (void)arena;
    for (int i = 0; book == g->book && i < fk_clip_get(book, clip)->step_count; i++)
        steps[i].drawing = g->step_drawings[book->clips.items[clip].first_step + i];
}

static void gather_clips(gatherer *g) {
    const fk_book *book = g->book;
    fk_arena *arena = &g->builder->scratch;
    g->numbers = fk_arena_take(arena, (size_t)book->drawings.count, sizeof(int));
    g->step_drawings = fk_arena_take(arena, (size_t)book->steps.count, sizeof(int));
    if (!g->numbers || !g->step_drawings)
        return;
    borrow_pages(g->builder, book);
    for (int i = 0; i < book->drawings.count; i++)
        fk_builder_drawing(g->builder, fk_drawing_get(book, i));
    for (int i = 0; i < book->steps.count; i++)
        g->step_drawings[i] = book->steps.items[i].drawing;
    for (int i = 0; fk_builder_ok(g->builder) && i < book->clips.count; i++)
        if (fk_clip_is_split(book, i))
            gather_clip(g, i);
    close_page(g);
    fk_book_free(g->page);
    fk_builder_copy_edited_animation(g->builder, book, renumber_steps, g);
}

fk_book *fk_make_clips_whole(const fk_export *job) {
    const fk_load_options *load = &job->options->load;
    gatherer g = {.job = job, .book = job->book};
    if ((g.builder = fk_builder_create(&load->allocator, &load->limits)))
        gather_clips(&g);
    return fk_builder_finish(g.builder, job->arena->error);
}
