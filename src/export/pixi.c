/* Writes a Pixi spritesheet for each page. Loading the first one loads them all.
 *
 * A sheet's own `animations` have no times, and cannot reach another page. So the first sheet also
 * has the table of clips, whose steps name frames in Pixi's cache. All sheets share that cache, so
 * a frame's name starts with the file's. Each step is a frame, with its own `duration`. */
#include "book/book.h"
#include "export/clip_table.h"
#include "export/web.h"
#include "system/path.h"

typedef struct pixi_frame {
    const char *name;
    const fk_drawing *drawing;
    fk_time hold; /* 0 for a drawing that no clip shows */
} pixi_frame;

typedef struct sheets {
    fk_export *job;
    FK_LIST(pixi_frame) frames; /* The book's steps come first, in its order. */
    fk_names names;
} sheets;

static bool add_frame(sheets *all, const char *name, int drawing, fk_time hold) {
    fk_arena *arena = all->job->arena;
    name = name ? fk_unique_name(&all->names, arena, name, '.') : NULL;
    return name && FK_PUSH(arena, &all->frames,
                           (pixi_frame){name, fk_drawing_get(all->job->book, drawing), hold});
}

static bool list_frames(sheets *all) {
    const fk_book *book = all->job->book;
    fk_arena *arena = all->job->arena;
    const char *file = fk_path_base(all->job->stem);
    bool *shown = fk_arena_take(arena, (size_t)book->drawings.count, sizeof *shown);
    bool ok = shown;
    for (int i = 0; ok && i < book->steps.count; i++) {
        const fk_step *step = &book->steps.items[i];
        const fk_book_clip *clip = &book->clips.items[step->clip];
        char *name = fk_arena_print(arena, "%s/%s/%d", file, clip->clip.name, i - clip->first_step);
        ok = add_frame(all, name, step->drawing, step->hold);
        shown[step->drawing] = true;
    }
    for (int i = 0; ok && i < book->drawings.count; i++)
        if (!shown[i])
            ok = add_frame(all, fk_arena_print(arena, "%s/%s", file, book->drawings.items[i].name),
                           i, 0);
    return ok;
}

static const pixi_frame *frame_of(const sheets *all, const fk_step *step) {
    return &all->frames.items[step - all->job->book->steps.items];
}

static bool put_other_sheets(fk_literal *json, const fk_export *job) {
    fk_literal_open(json, "related_multi_packs", FK_ARRAY);
    for (int i = 1; i < fk_page_count(job->book); i++) {
        const char *url = fk_export_page_url(job, i, ".json");
        if (!url)
            return false;
        fk_literal_text(json, NULL, url);
    }
    fk_literal_close(json);
    return true;
}

static bool put_meta(fk_literal *json, const fk_export *job, int page) {
    fk_literal_open(json, "meta", FK_TALL_OBJECT);
    fk_literal_text(json, "app", FK_EXPORT_MARK);
    bool links = page == 0 && fk_page_count(job->book) > 1;
    bool ok = fk_put_page_fields(json, job, page) && (!links || put_other_sheets(json, job));
    fk_literal_close(json);
    return ok;
}

static void put_frames(fk_literal *json, const sheets *all, int page) {
    bool anchored = fk_has_pivots(all->job->book);
    fk_literal_open(json, "frames", FK_TALL_OBJECT);
    for (int i = 0; i < all->frames.count; i++) {
        pixi_frame frame = all->frames.items[i];
        if (frame.drawing->page != page)
            continue;
        fk_literal_open(json, frame.name, FK_OBJECT);
        fk_put_frame_fields(json, frame.drawing, anchored);
        if (frame.hold)
            fk_literal_number(json, "duration", fk_milliseconds(frame.hold));
        fk_literal_close(json);
    }
    fk_literal_close(json);
}

static bool lies_on_page(const fk_step *steps, int count, int page) {
    for (int i = 0; i < count; i++)
        if (steps[i].anchor->page != page)
            return false;
    return true;
}

static void put_animations(fk_literal *json, const sheets *all, int page) {
    const fk_book *book = all->job->book;
    fk_literal_open(json, "animations", FK_TALL_OBJECT);
    for (int number = 0; number < fk_clip_count(book); number++) {
        const fk_clip *clip = fk_clip_get(book, number);
        const fk_step *steps = fk_clip_steps(book, number);
        if (!lies_on_page(steps, clip->step_count, page))
            continue;
        fk_literal_open(json, clip->name, FK_ARRAY);
        for (int i = 0; i < clip->step_count; i++)
            fk_literal_text(json, NULL, frame_of(all, &steps[i])->name);
        fk_literal_close(json);
    }
    fk_literal_close(json);
}

static void put_frame_name(fk_literal *json, const void *all, const fk_step *step) {
    fk_literal_text(json, "frame", frame_of(all, step)->name);
}

static bool add_sheet(const sheets *all, int page) {
    fk_export *job = all->job;
    fk_buffer out = fk_export_buffer(job);
    fk_literal json = {.out = &out};
    fk_literal_open(&json, NULL, FK_TALL_OBJECT);
    bool ok = put_meta(&json, job, page);
    put_frames(&json, all, page);
    put_animations(&json, all, page);
    if (page == 0)
        fk_put_clip_table(&json, "clips", job->book,
                          (fk_clip_fields){.of_step = put_frame_name, .user = all});
    fk_literal_close(&json);
    const char *path = page ? fk_export_page_path(job, page, ".json") : job->path;
    return fk_export_add(job, ok ? path : NULL, &out, fk_is_marked);
}

static bool write_pixi(fk_export *job) {
    sheets all = {.job = job};
    bool ok = list_frames(&all);
    for (int i = 0; ok && i < fk_page_count(job->book); i++)
        ok = add_sheet(&all, i);
    if (ok)
        fk_export_find_leftovers(job, ".json", fk_is_marked);
    return ok && fk_export_pages(job, NULL);
}

const fk_writer fk_writer_pixi = {.name = "pixi",
                                  .title = "Pixi",
                                  .extension = "json",
                                  .plain = true,
                                  .turns = true,
                                  .keeps = FK_CLIP_TABLE_FEATURES | FK_FEATURE_STILLS,
                                  .write = write_pixi};
