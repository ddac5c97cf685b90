/* Writes a multi-atlas for Phaser's load.multiatlas, and beside it the animations for
 * load.animation. They name the texture after the file: "hero" for hero.json. */
#include "book/book.h"
#include "export/clip_table.h"
#include "export/fixed_rate.h"
#include "export/web.h"
#include "system/path.h"

#include <string.h>

/* Phaser keeps frames and animations in plain objects, where these keys are taken. */
static bool check_name(const fk_export *job, const char *name) {
    static const char *const taken[] = {"__BASE", "__proto__", "hasOwnProperty"};
    for (int i = 0; i < FK_COUNT(taken); i++)
        if (strcmp(name, taken[i]) == 0)
            return fk_fail(job->arena->error, FK_ERROR_INVALID,
                           "%s: Phaser cannot take the name '%s', so choose another", job->path,
                           name);
    return true;
}

static bool check_names(const fk_export *job) {
    bool ok = true;
    for (int i = 0; ok && i < fk_drawing_count(job->book); i++)
        ok = check_name(job, fk_drawing_get(job->book, i)->name);
    for (int i = 0; ok && i < fk_clip_count(job->book); i++)
        ok = check_name(job, fk_clip_get(job->book, i)->name);
    return ok;
}

static void open_file(fk_literal *json) {
    fk_literal_open(json, NULL, FK_TALL_OBJECT);
    fk_literal_open(json, "meta", FK_OBJECT);
    fk_literal_text(json, "app", FK_EXPORT_MARK);
    fk_literal_close(json);
}

static void put_frames(fk_literal *json, const fk_book *book, int page) {
    bool anchored = fk_has_pivots(book);
    fk_literal_open(json, "frames", FK_TALL_ARRAY);
    for (int i = 0; i < fk_drawing_count(book); i++) {
        const fk_drawing *drawing = fk_drawing_get(book, i);
        if (drawing->page != page)
            continue;
        fk_literal_open(json, NULL, FK_OBJECT);
        fk_literal_text(json, "filename", drawing->name);
        fk_put_frame_fields(json, drawing, anchored);
        fk_literal_close(json);
    }
    fk_literal_close(json);
}

static bool add_atlas(fk_export *job) {
    fk_buffer out = fk_export_buffer(job);
    fk_literal json = {.out = &out};
    bool ok = true;
    open_file(&json);
    fk_literal_open(&json, "textures", FK_TALL_ARRAY);
    for (int i = 0; ok && i < fk_page_count(job->book); i++) {
        fk_literal_open(&json, NULL, FK_TALL_OBJECT);
        ok = fk_put_page_fields(&json, job, i);
        put_frames(&json, job->book, i);
        fk_literal_close(&json);
    }
    fk_literal_close(&json);
    fk_literal_close(&json);
    return fk_export_add(job, ok ? job->path : NULL, &out, fk_is_marked);
}

/* A frame's own duration replaces the frame rate, so it is given only where the holds differ. */
static void put_animation(fk_literal *json, const fk_export *job, int number) {
    const fk_clip *clip = fk_clip_get(job->book, number);
    const fk_step *steps = fk_clip_steps(job->book, number);
    bool even = !fk_clip_has_unequal_holds(job->book, number);
    fk_literal_open(json, NULL, FK_TALL_OBJECT);
    fk_literal_text(json, "key", clip->name);
    fk_literal_text(json, "type", "frame");
    fk_literal_number(
        json, "frameRate",
        fk_frames_per_second((fk_fixed_rate){.length = clip->length, .count = clip->step_count}));
    fk_literal_number(json, "repeat", fk_clip_repeats(job->book, number) ? -1 : 0);
    fk_literal_open(json, "frames", FK_TALL_ARRAY);
    for (int i = 0; i < clip->step_count; i++) {
        fk_literal_open(json, NULL, FK_OBJECT);
        fk_literal_text(json, "key", fk_path_base(job->stem));
        fk_literal_text(json, "frame", fk_drawing_get(job->book, steps[i].drawing)->name);
        if (!even)
            fk_literal_number(json, "duration", fk_milliseconds(steps[i].hold));
        fk_literal_close(json);
    }
    fk_literal_close(json);
    fk_literal_close(json);
}

static bool add_animations(fk_export *job) {
    fk_buffer out = fk_export_buffer(job);
    fk_literal json = {.out = &out};
    open_file(&json);
    fk_literal_open(&json, "anims", FK_TALL_ARRAY);
    for (int i = 0; i < fk_clip_count(job->book); i++)
        put_animation(&json, job, i);
    fk_literal_close(&json);
    fk_put_clip_table(&json, "clips", job->book, (fk_clip_fields){0});
    fk_literal_close(&json);
    return fk_export_add(job, fk_export_page_path(job, 0, ".anims.json"), &out, fk_is_marked);
}

static bool write_phaser(fk_export *job) {
    return check_names(job) && add_atlas(job) && add_animations(job) && fk_export_pages(job, NULL);
}

const fk_writer fk_writer_phaser = {.name = "phaser",
                                    .title = "Phaser",
                                    .extension = "json",
                                    .plain = true,
                                    .keeps = FK_CLIP_TABLE_FEATURES | FK_FEATURE_STILLS,
                                    .write = write_phaser};
