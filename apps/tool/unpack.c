/* `flickbook unpack` writes each drawing as a PNG, and a .flick that plays them as before. */
#include "base/names.h"
#include "base/time.h"
#include "flick/write.h"
#include "system/output.h"
#include "system/path.h"
#include "tool/cli.h"
#include "tool/unpack_rules.h"

#include <string.h>

typedef enum loss { FACINGS, LAYERS, RULES, FLIPS, VALUES, LINE_BREAKS, LOSSES } loss;

static const char *const losses[LOSSES] = {
    [FACINGS] = "it has only the first facing of each clip; use --facing to choose another",
    [LAYERS] = "it has no layers; use --wear SLOT=CHOICE to draw them into the frames",
    [RULES] =
        ("it has no inputs or rules, because one of them cannot be written exactly; copy them "
         "from the original .flick, or use --part if the input is a pack"),
    [FLIPS] = "a clip flips only some of its steps, so all of them get the flip of the first",
    [VALUES] = "a value is left out or a name is changed, because a .flick cannot hold its text",
    [LINE_BREAKS] = "a line break in a name is replaced with a space"};

typedef struct writer {
    const fk_book *book;
    fk_arena *arena;
    fk_buffer text;
    const char **names; /* of the clips */
    bool pivot_is_shared, lost[LOSSES], failed;
} writer;

/* No word of a .flick can hold a line break. */
static const char *on_one_line(writer *w, const char *name) {
    char *copy = fk_arena_text(w->arena, name, strlen(name));
    w->failed |= !copy;
    for (char *at = copy; at && (at = strpbrk(at, "\r\n")); w->lost[LINE_BREAKS] = true)
        *at = ' ';
    return copy ? copy : "";
}

typedef struct pivot {
    bool is_set;
    fk_vec2 at;
} pivot;

static pivot pivot_of_drawing(const fk_book *book, int number) {
    const fk_drawing *drawing = fk_drawing_get(book, number);
    return (pivot){drawing->has_pivot, drawing->pivot};
}

/* What the source's line does not give already. */
static pivot pivot_of_step(const writer *w, const fk_step *step) {
    if (step->has_pivot)
        return (pivot){true, step->pivot};
    return w->pivot_is_shared ? (pivot){0} : pivot_of_drawing(w->book, step->drawing);
}

static bool same_pivot(pivot a, pivot b) {
    return a.is_set == b.is_set && (!a.is_set || (a.at.x == b.at.x && a.at.y == b.at.y));
}

static void put_pivot(writer *w, pivot given) {
    if (!given.is_set)
        return;
    fk_buffer_print(&w->text, "  pivot");
    fk_flick_put_pair(&w->text, given.at.x, given.at.y);
}

static void put_hold(writer *w, const fk_step *step) {
    fk_buffer_print(&w->text, "  ");
    if (step->in_ticks)
        fk_flick_put_hold_in(&w->text, step->hold, fk_book_tick(w->book), "t");
    else
        fk_flick_put_hold(&w->text, step->hold, false);
}

/* A step gets a line only for what its clip's line does not say. */
static void put_step(writer *w, const fk_step *steps, int position, bool has_own_pivot) {
    const fk_step *step = &steps[position];
    size_t before = w->text.size;
    fk_buffer_print(&w->text, "  step %d", position);
    size_t bare = w->text.size;
    if (step->hold != steps->hold || step->in_ticks != steps->in_ticks)
        put_hold(w, step);
    if (has_own_pivot)
        put_pivot(w, pivot_of_step(w, step));
    w->lost[VALUES] |= !fk_flick_put_step(&w->text, w->book, step);
    w->lost[FLIPS] |= step->flip != steps->flip;
    if (w->text.size == bare)
        w->text.size = before;
    else
        fk_buffer_print(&w->text, "\n");
}

static void put_clip(writer *w, int number) {
    static const char *const flips[] = {"", "  flip x", "  flip y", "  flip xy"};
    const fk_clip *clip = fk_clip_get(w->book, number);
    const fk_step *steps = fk_step_get(w->book, number, 0);
    int *frames = fk_arena_take(w->arena, (size_t)clip->step_count, sizeof *frames);
    bool one_pivot = true;
    if ((w->failed |= !frames))
        return;
    for (int i = 0; i < clip->step_count; i++) {
        frames[i] = steps[i].drawing;
        one_pivot &= same_pivot(pivot_of_step(w, steps), pivot_of_step(w, &steps[i]));
    }
    fk_buffer_print(&w->text, "clip ");
    fk_flick_put_word(&w->text, w->names[number]);
    fk_buffer_print(&w->text, "  ");
    fk_flick_put_frames(&w->text, frames, clip->step_count);
    put_hold(w, steps);
    if (one_pivot)
        put_pivot(w, pivot_of_step(w, steps));
    fk_flick_put_ending(&w->text, clip, w->names);
    w->lost[VALUES] |= !fk_flick_put_values(&w->text, clip->values);
    fk_buffer_print(&w->text, "%s\n", flips[steps->flip]);
    for (int i = 0; i < clip->step_count; i++)
        put_step(w, steps, i, !one_pivot);
    w->lost[FACINGS] |= clip->facing_count > 0;
}

static void put_book(writer *w) {
    const fk_book *book = w->book;
    int count = fk_clip_count(book);
    fk_names taken = {0};
    w->names = fk_arena_take(w->arena, (size_t)count + 1, sizeof *w->names);
    w->failed |= !w->names;
    for (int i = 0; i < count && !w->failed; i++)
        w->failed |= !(w->names[i] = fk_unique_name(
                           &taken, w->arena, on_one_line(w, fk_clip_get(book, i)->name), '.'));
    w->pivot_is_shared = true;
    for (int i = 1; i < fk_drawing_count(book); i++)
        w->pivot_is_shared &= same_pivot(pivot_of_drawing(book, 0), pivot_of_drawing(book, i));
    if (fk_book_tick(book) != FK_DEFAULT_TICK)
        fk_buffer_print(&w->text, "tick %.9f\n", (double)FK_SECOND / (double)fk_book_tick(book));
    fk_buffer_print(&w->text, "source %%d.png");
    if (w->pivot_is_shared)
        put_pivot(w, pivot_of_drawing(book, 0));
    fk_buffer_print(&w->text, "\n\n");
    for (int i = 0; i < count && !w->failed; i++)
        put_clip(w, i);
    w->lost[LAYERS] = fk_slot_count(book) > 0;
    w->lost[RULES] = !w->failed && !cli_put_rules(&w->text, book, w->names);
}

static bool is_unedited(const fk_old_file *old) {
    return fk_flick_is_unedited(old->bytes, old->size);
}

static bool add_flick(fk_outputs *outputs, const fk_book *book, const char *folder,
                      const fk_save_options *options) {
    const char *path = fk_arena_print(&outputs->arena, "%s%s" FK_UNPACKED_FLICK, folder,
                                      *fk_path_base(folder) ? "/" : "");
    if (!path)
        return false;
    if (!options->may_write(options->user, path))
        return fk_fail(outputs->arena.error, FK_ERROR_FILE, "%s: writing this file is not allowed",
                       path);
    writer w = {.book = book, .arena = &outputs->arena, .text = fk_buffer_start(NULL)};
    fk_buffer whole = fk_buffer_start(NULL);
    put_book(&w);
    fk_flick_put_signed(&whole, w.text.bytes, w.text.size);
    whole.failed |= w.failed || w.text.failed;
    bool ok = fk_outputs_add(outputs, path, &whole, is_unedited);
    for (int i = 0; ok && i < LOSSES; i++)
        if (w.lost[i])
            fk_warn(options, FK_WARNING_LOSS, "%s: %s", path, losses[i]);
    fk_buffer_free(&w.text);
    fk_buffer_free(&whole);
    return ok;
}

/* The .flick is staged first and takes its name last, so a refusal of any file changes none. */
static bool save_drawings(const fk_book *book, int clip, const char *folder,
                          const fk_save_options *options, fk_error *error) {
    (void)clip;
    fk_outputs outputs = fk_outputs_start(NULL, error);
    outputs.force = options->force;
    bool ok = (!fk_drawing_count(book) || add_flick(&outputs, book, folder, options)) &&
              fk_save_drawings(book, folder, options, error);
    return fk_outputs_finish(&outputs, ok);
}

static int run_unpack(const cli_arguments *arguments) {
    fk_save_options options = {.only_shown = cli_value(arguments, "--facing")};
    return cli_load_and_save(arguments, options, save_drawings);
}

static const cli_flag flags[] = {
    {"--output", "DIR", "Write the PNGs into this folder, with " FK_UNPACKED_FLICK "."},
    CLI_FORCE_FLAG,
    {0}};

const cli_command cli_unpack = {
    .name = "unpack",
    .usage = "FILE -o DIR",
    .summary = "Write each drawing as a PNG, and a .flick that plays them",
    .flags = flags,
    .examples = "flickbook unpack atlas.json -o frames\n"
                "flickbook unpack sheet.png --cell 32x32 -o frames\n"
                "ffmpeg -i film.mp4 -r 24 -f apng - | flickbook unpack - --key 00ff00 "
                "--tolerance 40 -o frames\n",
    .run = run_unpack};
