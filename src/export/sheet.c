/* Writes frames untrimmed, in cells of one size with their pivots lined up: a grid with a row for
 * each clip, or a strip for each clip. A .flick beside the images holds what they cannot. */
#include "book/pixels.h"
#include "export/earlier_images.h"
#include "export/fixed_rate.h"
#include "export/flick_clips.h"
#include "export/losses.h"
#include "pack/pack.h"
#include "system/path.h"

#include <flickbook/detail/bleed.h>

#include <string.h>

#define FEATURES_OF_FLICK                                                                          \
    (FK_FEATURE_EVENTS | FK_FEATURE_BOXES | FK_FEATURE_POINTS | FK_FEATURE_MOVEMENT |              \
     FK_FEATURE_VALUES | FK_FEATURE_NEXT_CLIP)

typedef struct sheet {
    fk_export *job;
    fk_sheet_flick flick;
    const fk_drawing *cell; /* Any drawing has the size and the pivot of all. */
    uint8_t *picture;       /* room for one cell's pixels */
    int *frames;            /* room for the cell of each step of a clip */
    int margin, spacing;
    int max_size;
    fk_limits limits;
    fk_names strips; /* the paths of the strips written so far */
    fk_page image;   /* the image that is being drawn */
    uint8_t *pixels;
    int columns;
} sheet;

static int cells_within(const sheet *s, int length, int cell) {
    return FK_MAX(length - 2 * s->margin + s->spacing, 0) / (cell + s->spacing);
}

static int length_of_cells(const sheet *s, int count, int cell) {
    int length = count * (cell + s->spacing) - s->spacing + 2 * s->margin, power = 1;
    while (power < length)
        power *= 2;
    return s->job->options->power_of_two ? power : length;
}

static bool start_sheet(sheet *s, fk_export *job) {
    const fk_pack_options *options = job->options;
    *s = (sheet){.job = job,
                 .flick = fk_sheet_flick_start(job),
                 .cell = fk_drawing_get(job->book, 0),
                 .margin = options->extrude,
                 .spacing = options->padding + 2 * options->extrude,
                 .max_size = fk_pack_max_size(options),
                 .limits = fk_limits_resolve(&options->load.limits)};
    s->picture = fk_arena_take(job->arena, (size_t)s->cell->height, (size_t)s->cell->width * 4);
    s->frames = fk_arena_take(job->arena, (size_t)job->book->steps.count, sizeof *s->frames);
    *job->report = (fk_pack_report){.drawings = fk_drawing_count(job->book),
                                    .clips = fk_clip_count(job->book)};
    job->report->drawing_pixels = (int64_t)job->report->drawings * s->cell->width * s->cell->height;
    return s->picture && s->frames;
}

static bool finish_sheet(sheet *s, const char *flick_path, bool ok) {
    return fk_export_add(s->job, ok ? flick_path : NULL, &s->flick.out, fk_is_marked);
}

static bool begin_image(sheet *s, const char *path, int columns, int rows) {
    fk_export *job = s->job;
    int width = length_of_cells(s, columns, s->cell->width);
    int height = length_of_cells(s, rows, s->cell->height);
    if (!path || !fk_limits_admit_image(&s->limits, width, height, &job->report->page_pixels,
                                        job->arena->error))
        return false;
    s->pixels =
        fk_allocate(&job->arena->allocator, (size_t)height, (size_t)width * 4, job->arena->error);
    s->image = (fk_page){.name = path, .width = width, .height = height, .pixels = s->pixels};
    s->columns = cells_within(s, width, s->cell->width);
    fk_sheet_flick_add_source(&s->flick, fk_path_base(path), s->cell, s->margin, s->spacing);
    job->report->pages++;
    return s->pixels != NULL;
}

static bool end_image(sheet *s, bool ok) {
    if (ok)
        fk_bleed(s->pixels, s->image.width, s->image.height);
    ok = ok && fk_export_image(s->job, s->image.name, &s->image, NULL);
    fk_release(&s->job->arena->allocator, s->pixels);
    return ok;
}

/* The margin around a cell repeats its edge. */
static void paste(sheet *s, int cell) {
    int width = s->cell->width, height = s->cell->height, margin = s->margin;
    fk_area area = fk_grid_cell((fk_grid){width, height, margin, s->spacing}, cell % s->columns,
                                cell / s->columns);
    for (int y = -margin; y < height + margin; y++) {
        const uint8_t *row = s->picture + (ptrdiff_t)FK_MIN(FK_MAX(y, 0), height - 1) * width * 4;
        uint8_t *out = s->pixels + ((ptrdiff_t)(area.y + y) * s->image.width + area.x) * 4;
        for (ptrdiff_t x = -margin; x < width + margin; x++)
            memcpy(out + x * 4, row + FK_MIN(FK_MAX(x, 0), width - 1) * 4, 4);
    }
    s->job->report->pictures++;
    s->job->report->picture_pixels += (int64_t)width * height;
}

/* Draws a clip from a cell onwards. With a rate of no frames, each step has one cell. */
static bool add_cells(sheet *s, int clip, int cell, fk_fixed_rate rate) {
    const fk_book *book = s->job->book;
    fk_pack_progress(s->job->options, "writing", clip, fk_clip_count(book));
    for (int i = 0; i < fk_clip_get(book, clip)->step_count; i++) {
        const fk_step *step = fk_step_get(book, clip, i);
        if (!fk_drawing_read(book, step->drawing, s->picture, s->job->arena->error))
            return false;
        s->frames[i] = cell;
        for (int64_t left = rate.count ? fk_step_repeats(step, rate) : 1; left > 0; left--)
            paste(s, cell++);
    }
    fk_sheet_flick_add_clip(&s->flick, clip, s->frames);
    return true;
}

static bool fail_too_large(const sheet *s, int number, const char *advice) {
    const fk_clip *clip = fk_clip_get(s->job->book, number);
    return fk_fail(s->job->arena->error, FK_ERROR_INVALID,
                   "%s: clip '%s' needs %d cell%s of %dx%d, which an image of at most %d across "
                   "cannot hold; %s",
                   s->job->path, clip->name, clip->step_count, clip->step_count == 1 ? "" : "s",
                   s->cell->width, s->cell->height, s->max_size, advice);
}

/* The grid. */

static int rows_of(const sheet *s, int clip, int columns) {
    return (fk_clip_get(s->job->book, clip)->step_count + columns - 1) / columns;
}

/* The clip `all` is as long as the others together, and would leave their rows nearly empty. */
static bool is_all(const sheet *s, int clip) {
    const char *name = fk_clip_get(s->job->book, clip)->name, *slash = strrchr(name, '/');
    const char *prefix = s->job->options->load.source.prefix;
    name = slash ? slash + 1 : name;
    if (prefix && strncmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    return strcmp(name, "all") == 0;
}

static int rows_between(const sheet *s, int first, int end, int columns) {
    int rows = 0;
    for (int clip = first; clip < end; clip++)
        rows += rows_of(s, clip, columns);
    return rows;
}

/* Adds a page with as many clips as fit, and moves `*clip` past them. */
static bool add_grid_page(sheet *s, int *clip) {
    fk_export *job = s->job;
    int most_columns = cells_within(s, s->max_size, s->cell->width);
    int most_rows = cells_within(s, s->max_size, s->cell->height);
    int end = *clip, columns = 1;
    for (; most_columns && end < fk_clip_count(job->book); end++) {
        int wanted = end > *clip && is_all(s, end) ? 1 : fk_clip_get(job->book, end)->step_count;
        int wider = FK_MIN(FK_MAX(columns, wanted), most_columns);
        if (rows_between(s, *clip, end + 1, wider) > most_rows)
            break;
        columns = wider;
    }
    if (end == *clip)
        return fail_too_large(s, end, "raise the maximum size with --max-size");
    const char *path = fk_export_page_path(job, job->report->pages, fk_path_extension(job->path));
    if (!begin_image(s, path, columns, rows_between(s, *clip, end, columns)))
        return false;
    bool ok = true;
    for (int row = 0; ok && *clip < end; row += rows_of(s, (*clip)++, columns))
        ok = add_cells(s, *clip, row * s->columns, (fk_fixed_rate){0});
    return end_image(s, ok);
}

static bool has_unequal_holds(const void *book, int clip) {
    return fk_clip_has_unequal_holds(book, clip);
}

static bool write_grid(fk_export *job) {
    sheet s;
    bool ok = start_sheet(&s, job);
    for (int clip = 0; ok && clip < fk_clip_count(job->book);)
        ok = add_grid_page(&s, &clip);
    if (ok)
        fk_export_find_leftovers(job, fk_path_extension(job->path), fk_is_own_png);
    fk_export_warn_of_loss(job, "unequal durations without its .flick", has_unequal_holds,
                           job->book);
    return finish_sheet(&s, fk_export_page_path(job, 0, ".flick"), ok);
}

const fk_writer fk_writer_sheet = {.name = "sheet",
                                   .title = "a sheet",
                                   .extension = "png",
                                   .own_pages = true,
                                   .keeps = FEATURES_OF_FLICK | FK_FEATURE_INTRODUCTION,
                                   .canvas = FK_CANVAS_OF_BOOK,
                                   .write = write_grid};

/* The strips. GameMaker cuts an image named "..._strip8" into 8 frames, and plays them at one rate.
 */

/* Gives a rate of no frames if the repeats would make the strip too long, or leave a step out. */
static fk_fixed_rate strip_rate(const sheet *s, int clip) {
    const fk_book *book = s->job->book;
    fk_fixed_rate rate = fk_clip_fixed_rate(book, clip, FK_SECOND / 60);
    bool fits = rate.count <= s->max_size / s->cell->width;
    for (int i = 0; fits && i < fk_clip_get(book, clip)->step_count; i++)
        fits = fk_step_repeats(fk_step_get(book, clip, i), rate) > 0;
    return fits ? rate : (fk_fixed_rate){0};
}

static bool has_inexact_strip(const void *user, int clip) {
    fk_fixed_rate rate = strip_rate(user, clip);
    return !rate.count || rate.error > FK_MILLISECOND;
}

static bool add_strip(sheet *s, int number, const char *name) {
    fk_export *job = s->job;
    const fk_clip *clip = fk_clip_get(job->book, number);
    fk_fixed_rate rate = strip_rate(s, number);
    int count = rate.count ? (int)rate.count : clip->step_count;
    if (count > s->max_size / s->cell->width)
        return fail_too_large(s, number, "use --format sheet, which can wrap it onto several rows");
    const char *path = fk_arena_print(job->arena, "%s_%s_strip%d.png", job->stem, name, count);
    if (!path || !fk_names_set(&s->strips, job->arena, path, 0) || !begin_image(s, path, count, 1))
        return false;
    fk_buffer_print(&s->flick.out, "# The strip plays at ");
    fk_put_float(&s->flick.out,
                 (float)fk_frames_per_second((fk_fixed_rate){clip->length, count, 0}));
    fk_buffer_print(&s->flick.out, " frames a second.\n");
    return end_image(s, add_cells(s, number, 0, rate));
}

/* A strip's name changes with its length, so the earlier .flick says which strips may be left. */
static void find_old_strips(const sheet *s, const char *folder, const char *earlier) {
    fk_export *job = s->job;
    static const char keyword[] = "\nsource ", ending[] = ".png";
    for (const char *at = earlier; (at = strstr(at, keyword));) {
        at += strlen(keyword) + (at[strlen(keyword)] == '"');
        const char *end = strstr(at, ending);
        const char *path =
            fk_arena_print(job->arena, "%s%.*s%s", folder, end ? (int)(end - at) : 0, at, ending);
        if (fk_names_find(&s->strips, path) == FK_NONE)
            fk_outputs_find_leftover(&job->outputs, path, fk_is_own_png);
    }
}

static bool write_strips(fk_export *job) {
    const fk_pack_options *options = job->options;
    if (options->padding || options->extrude || options->power_of_two)
        return fk_fail(job->arena->error, FK_ERROR_INVALID,
                       "%s: a strip is cut by its width alone, so it takes no padding, extrusion "
                       "or power of two",
                       job->path);
    sheet s;
    const char **names = fk_export_clip_names(job, "");
    bool ok = start_sheet(&s, job) && names;
    s.max_size = FK_MIN(FK_MAX_PAGE_SIZE, s.limits.image_side); /* A sheet need not fit a GPU. */
    for (int i = 0; ok && i < fk_clip_count(job->book); i++)
        ok = add_strip(&s, i, names[i]);
    fk_export_warn_of_loss(job, "exact durations without their .flick", has_inexact_strip, &s);
    const char *folder = fk_path_folder(job->arena, job->path);
    fk_old_file earlier = fk_old_file_read(job->arena, job->path);
    ok = ok && folder && job->arena->error->status != FK_ERROR_MEMORY;
    if (ok && earlier.bytes && fk_is_marked(&earlier))
        find_old_strips(&s, folder, earlier.bytes);
    return finish_sheet(&s, job->path, ok);
}

const fk_writer fk_writer_strips = {.name = "strips",
                                    .title = "strips",
                                    .extension = "flick",
                                    .own_pages = true,
                                    .keeps = FEATURES_OF_FLICK,
                                    .canvas = FK_CANVAS_OF_BOOK,
                                    .write = write_strips};
