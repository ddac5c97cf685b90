/* Turns clips and drawings into films, and films into files. */
#include "book/pixels.h"
#include "codecs/encoder.h"
#include "codecs/png.h"
#include "draw/sprite.h"
#include "export/choices.h"
#include "export/earlier_images.h"
#include "system/path.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct saving {
    fk_save_options options;
    fk_outputs outputs;
    fk_buffer file;
    fk_error *error;
} saving;

static saving start_saving(const fk_save_options *options, fk_error *error) {
    fk_save_options given = options ? *options : (fk_save_options){0};
    fk_outputs outputs = fk_outputs_start(&given.allocator, error);
    outputs.force = given.force;
    outputs.listener = FK_LISTENER(&given);
    return (saving){given, outputs, fk_buffer_start(&given.allocator), error};
}

static bool finish_saving(saving *job, bool ok) {
    fk_buffer_free(&job->file);
    return fk_outputs_finish(&job->outputs, ok);
}

/* Hands on the file that has been made. `path` is NULL if memory ran out in making it. */
static bool add_file(saving *job, const char *path, fk_recogniser *is_earlier) {
    if (!path)
        return false;
    if (job->options.may_write && !job->options.may_write(job->options.user, path))
        return fk_fail(job->error, FK_ERROR_FILE, "%s: writing this file is not allowed", path);
    bool ok = fk_outputs_add(&job->outputs, path, &job->file, is_earlier);
    job->file.size = 0;
    return ok;
}

/* A file whose name the caller did not choose may replace only a picture of Flickbook's own. */
static bool add_still(saving *job, fk_encoder *encoder, int frame, uint8_t *picture,
                      const char *path, bool numbered) {
    fk_encoder_paint(encoder, frame, picture);
    if (!fk_png_encode(&job->file, picture, encoder->width, encoder->height, job->error))
        return false;
    if (numbered)
        fk_png_sign(&job->file);
    return add_file(job, path, numbered ? fk_is_own_png : fk_is_png);
}

static const char *frame_path(saving *job, const char *pattern, fk_numbering number, int frame) {
    return fk_arena_print(&job->outputs.arena, "%.*s%0*d%s", (int)(number.start - pattern), pattern,
                          number.digits, frame, number.end);
}

static bool add_numbered(saving *job, fk_encoder *encoder, const char *path, fk_numbering number) {
    uint8_t *picture = fk_encoder_new_frame(encoder);
    bool ok = picture != NULL;
    for (int frame = 0; ok && frame < encoder->film.count; frame++)
        ok = add_still(job, encoder, frame, picture, frame_path(job, path, number, frame), true);
    for (int frame = encoder->film.count; ok; frame++)
        if (!fk_outputs_find_leftover(&job->outputs, frame_path(job, path, number, frame),
                                      fk_is_own_png))
            break;
    return ok;
}

static bool add_animation(saving *job, fk_encoder *encoder, const char *path) {
    fk_numbering number;
    if (fk_path_numbering(path, &number))
        return fk_path_has_extension(path, "png")
                   ? add_numbered(job, encoder, path, number)
                   : fk_fail(job->error, FK_ERROR_INVALID, "%s: numbered frames must be .png",
                             path);
    if (fk_path_has_extension(path, "gif"))
        return fk_gif_encode(&job->file, encoder) && add_file(job, path, fk_is_gif);
    if (fk_path_has_extension(path, "apng png"))
        return fk_apng_encode(&job->file, encoder) && add_file(job, path, fk_is_animated_png);
    return fk_fail(job->error, FK_ERROR_INVALID,
                   "%s: the output must be a .gif, an .apng, or numbered PNGs such as frame%%d.png",
                   path);
}

bool fk_save_film(const fk_film *film, const char *path, const fk_save_options *options,
                  fk_error *error) {
    saving job = start_saving(options, error);
    fk_encoder encoder;
    bool ok = fk_encoder_start(&encoder, film, &job.options, error) &&
              add_animation(&job, &encoder, path);
    fk_encoder_free(&encoder);
    return finish_saving(&job, ok);
}

/* This paints the steps of a book as the frames of a film. */
typedef struct step_film {
    const fk_book *book;
    const fk_step *items;
    fk_flip flip;
    double left, top; /* of the film, from the pivot */
    int width;
} step_film;

/* Copies rather than blends, so that faint pixels keep their colours exactly. */
static fk_time paint_step(void *user, int frame, uint8_t *rgba) {
    const step_film *steps = user;
    const fk_step *step = &steps->items[frame];
    const fk_drawing *drawing = fk_drawing_get(steps->book, step->drawing);
    fk_view view = fk_drawing_view(steps->book, drawing);
    fk_flip flip = step->flip ^ steps->flip;
    fk_area corner = fk_drawing_pixel_bounds(step->anchor, flip);
    size_t left = (size_t)(corner.x - steps->left), top = (size_t)(corner.y - steps->top);
    for (int y = 0; y < view.trimmed.height; y++) {
        int down = flip & FK_FLIP_Y ? drawing->height - 1 - view.trimmed.y - y : view.trimmed.y + y;
        uint8_t *row = rgba + ((top + (size_t)down) * (size_t)steps->width + left) * 4;
        for (int x = 0; x < view.trimmed.width; x++) {
            int across =
                flip & FK_FLIP_X ? drawing->width - 1 - view.trimmed.x - x : view.trimmed.x + x;
            memcpy(row + across * 4, fk_view_pixel(&view, x, y), 4);
            if (view.premultiplied)
                fk_unpremultiply(row + across * 4, 1);
        }
    }
    return step->hold;
}

/* Sizes the film to hold every step. */
static bool start_film(step_film *steps, int count, fk_film *film, fk_error *error) {
    double right = -INFINITY, bottom = -INFINITY;
    steps->left = steps->top = INFINITY;
    for (int i = 0; i < count; i++) {
        const fk_drawing *drawing = fk_drawing_get(steps->book, steps->items[i].drawing);
        if (!fk_page_require_pixels(steps->book, drawing->page, error))
            return false;
        fk_area corner =
            fk_drawing_pixel_bounds(steps->items[i].anchor, steps->items[i].flip ^ steps->flip);
        steps->left = fmin(steps->left, corner.x);
        steps->top = fmin(steps->top, corner.y);
        right = fmax(right, (double)corner.x + drawing->width);
        bottom = fmax(bottom, (double)corner.y + drawing->height);
    }
    steps->width = (int)fmin(right - steps->left, INT_MAX);
    *film = (fk_film){.width = steps->width,
                      .height = (int)fmin(bottom - steps->top, INT_MAX),
                      .count = count,
                      .paint = paint_step,
                      .user = steps};
    return true;
}

bool fk_save_clip(const fk_book *book, int clip, const char *path, const fk_save_options *options,
                  fk_error *error) {
    const fk_clip *found = fk_clip_get(book, clip);
    if (!found)
        return fk_fail(error, FK_ERROR_INVALID, "there is no clip %d", clip);
    fk_save_options given = options ? *options : (fk_save_options){0};
    step_film steps = {.book = book, .items = fk_step_get(book, clip, 0), .flip = given.flip};
    given.flip = FK_FLIP_NONE;
    fk_film film;
    if (!start_film(&steps, found->step_count, &film, error))
        return false;
    film.plays = found->loop_from == FK_NONE;
    fk_numbering number;
    if (found->loop_from > 0 && !fk_path_numbering(path, &number))
        fk_warn(&given, FK_WARNING_LOSS,
                "an animated image loops from its start, so the clip's introduction will play "
                "again in every loop");
    fk_warn_of_facings(FK_LISTENER(&given), book, clip);
    fk_warn_of_layers(FK_LISTENER(&given), book);
    return fk_save_film(&film, path, &given, error);
}

static bool add_drawing(saving *job, const fk_book *book, int drawing, fk_flip flip,
                        const char *path, bool numbered) {
    fk_step step = {.drawing = drawing, .flip = flip, .anchor = fk_drawing_get(book, drawing)};
    step_film steps = {.book = book, .items = &step};
    fk_film film;
    if (!start_film(&steps, 1, &film, job->error))
        return false;
    fk_encoder encoder;
    uint8_t *picture = fk_encoder_start(&encoder, &film, &job->options, job->error)
                           ? fk_encoder_new_frame(&encoder)
                           : NULL;
    bool ok = picture && add_still(job, &encoder, 0, picture, path, numbered);
    fk_encoder_free(&encoder);
    return ok;
}

bool fk_save_drawing(const fk_book *book, int drawing, const char *path,
                     const fk_save_options *options, fk_error *error) {
    if (!fk_drawing_get(book, drawing))
        return fk_fail(error, FK_ERROR_INVALID, "there is no drawing %d", drawing);
    saving job = start_saving(options, error);
    return finish_saving(&job, add_drawing(&job, book, drawing, FK_FLIP_NONE, path, false));
}

static const char *drawing_path(saving *job, const char *folder, int drawing) {
    const char *slash = *fk_path_base(folder) ? "/" : "";
    return fk_arena_print(&job->outputs.arena, "%s%s%d.png", folder, slash, drawing);
}

/* Gives, for each drawing, the first step that shows it or NULL. */
static const fk_step **find_first_steps(saving *job, const fk_book *book) {
    const fk_step **firsts =
        fk_arena_take(&job->outputs.arena, (size_t)fk_drawing_count(book), sizeof(fk_step *));
    for (int clip = 0; firsts && clip < fk_clip_count(book); clip++) {
        const fk_step *step;
        for (int i = 0; (step = fk_step_get(book, clip, i)); i++)
            if (!firsts[step->drawing])
                firsts[step->drawing] = step;
    }
    return firsts;
}

bool fk_save_drawings(const fk_book *book, const char *folder, const fk_save_options *options,
                      fk_error *error) {
    saving job = start_saving(options, error);
    const fk_step **firsts = job.options.only_shown ? find_first_steps(&job, book) : NULL;
    bool ok = firsts || !job.options.only_shown;
    for (int i = 0; ok && i < fk_drawing_count(book); i++)
        if (!firsts || firsts[i])
            ok = add_drawing(&job, book, i, firsts ? firsts[i]->flip : FK_FLIP_NONE,
                             drawing_path(&job, folder, i), true);
    for (int i = fk_drawing_count(book); ok; i++)
        if (!fk_outputs_find_leftover(&job.outputs, drawing_path(&job, folder, i), fk_is_own_png))
            break;
    return finish_saving(&job, ok);
}
