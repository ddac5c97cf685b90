/* Loads any mix of files and folders into one book, as `pack` reads them. */
#include "import/assets.h"
#include "import/for_output.h"

#include "base/time.h"
#include "system/path.h"

#include <string.h>

/* This differs from any other folder of frames in that an animation plays as often as it says. */
static bool add_frames(collection *c, fk_document *frames, const asset *file) {
    fk_assets_begin_file(c, file);
    if (fk_assets_is_claimed(c, file))
        return true;
    int first = frames->frames.count;
    const fk_document *image = fk_add_loose_image(&c->loader, frames, file->path, file->name);
    if (!image || !image->plays || image->plays > FK_MOST_PLAYS)
        return image != NULL;
    fk_span span = {.first = first, .last = frames->frames.count - 1, .passes = image->plays};
    return fk_document_add_tag(frames, (fk_tag){.name = file->name, .span = span});
}

static bool has_late_assets(const input *in) {
    for (int i = 0; i < in->assets.count; i++)
        if (in->assets.items[i].kind == LATE_FILE || in->assets.items[i].kind == LATE_FRAME)
            return true;
    return false;
}

/* The images that no other file reads make one part. Beside other files, it has no clip `all`. */
static bool add_loose_part(collection *c, const input *in, const char *prefix, bool mixed) {
    fk_document *frames = fk_document_create(c->context);
    c->reading = NULL;
    if (!frames || !fk_loader_begin_input(&c->loader, in->path, true))
        return false;
    frames->loose = true;
    for (int i = 0; i < in->assets.count; i++)
        if (in->assets.items[i].kind == FRAME && !add_frames(c, frames, &in->assets.items[i]))
            return false;
    if (!frames->frames.count)
        return mixed || c->inputs.count > 1 || has_late_assets(in) ||
               fk_invalid(c->context, "the folder has nothing to pack");
    fk_source_options options = c->caller.source;
    options.layer_count = mixed ? 0 : options.layer_count;
    part added = {.prefix = prefix, .path = in->path};
    return fk_tag_sequences(frames, 0) &&
           (added.document = fk_apply_options(frames, &options, !mixed)) &&
           (fk_document_is_to_be_cut(frames, &options) ||
            fk_note_uncut(&c->loader, added.document, &options)) &&
           FK_PUSH(c->arena, &c->parts, added);
}

/* "hero/hero.flick" gives "hero/", since "hero/hero/" says no more. */
static const char *prefix_within(fk_arena *arena, const char *outer, const char *name) {
    const char *base = fk_path_base(name);
    char *folder = fk_arena_print(arena, "/%s%.*s", outer, (int)(base - name), name);
    char *echo = fk_arena_print(arena, "/%s/", base);
    if (!folder || !echo)
        return NULL;
    size_t length = strlen(folder), tail = strlen(echo);
    bool repeats = length >= tail && strcmp(folder + length - tail, echo) == 0;
    return repeats ? folder + 1 : fk_arena_print(arena, "%s%s/", outer, name);
}

static const char *prefix_of(collection *c, const input *in) {
    return c->inputs.count > 1 && *in->name ? fk_arena_print(c->arena, "%s/", in->name) : "";
}

static bool add_parts(collection *c, const input *in) {
    const char *prefix = prefix_of(c, in);
    int before = c->parts.count;
    for (int i = 0; prefix && i < in->assets.count; i++) {
        const asset *file = &in->assets.items[i];
        fk_assets_note_left_out(c, file);
        if (!file->document)
            continue;
        part added = {file->document,
                      file->name ? prefix_within(c->arena, prefix, file->name) : prefix,
                      file->path};
        if (!added.prefix || !FK_PUSH(c->arena, &c->parts, added))
            return false;
    }
    return prefix && (!in->is_folder || add_loose_part(c, in, prefix, c->parts.count > before));
}

/* Late assets are files of kinds that version 1.0.0 ignored in a folder. Such a folder must still
 * pack, with the same numbers. So they come after all the others, and one that cannot be read is
 * left out, even if the cause is a limit. */

static bool add_late_file(collection *c, const input *in, asset *file, const char *prefix) {
    if (!fk_assets_read_late(c, in, file, false))
        return false;
    part added = {file->document, prefix_within(c->arena, prefix, file->name), file->path};
    return !file->document || (added.prefix && FK_PUSH(c->arena, &c->parts, added));
}

static bool add_late_frames(collection *c, const input *in, const char *prefix) {
    fk_document *frames = fk_document_create(c->context);
    c->reading = NULL;
    if (!frames || !fk_loader_begin_input(&c->loader, in->path, true))
        return false;
    frames->loose = true;
    for (const asset *file = in->assets.items; file != FK_END(in->assets); file++) {
        if (file->kind != LATE_FRAME)
            continue;
        c->reading = file;
        bool ok = (fk_assets_is_claimed(c, file) ||
                   fk_assets_decode(fk_read_image(&c->loader, file->path))) &&
                  add_frames(c, frames, file);
        if (!ok && !fk_assets_leave_out(c))
            return false;
    }
    if (!frames->frames.count)
        return true;
    fk_source_options options = c->caller.source;
    options.layer_count = 0;
    part added = {.prefix = prefix, .path = in->path};
    bool ok = fk_tag_sequences(frames, 0) &&
              (added.document = fk_apply_options(frames, &options, !c->parts.count));
    return ok ? FK_PUSH(c->arena, &c->parts, added) : fk_assets_leave_out(c);
}

static bool add_late_parts(collection *c, const input *in) {
    if (!has_late_assets(in))
        return true;
    const char *prefix = prefix_of(c, in);
    for (int i = 0; prefix && i < in->assets.count; i++)
        if (in->assets.items[i].kind == LATE_FILE &&
            !add_late_file(c, in, &in->assets.items[i], prefix))
            return false;
    return prefix && add_late_frames(c, in, prefix);
}

/* Joining them. */

/* If another clip has the same name, the whole book leaves out the late part's clip. The part keeps
 * it. */
static bool join_late_part(collection *c, fk_document *whole, const part *late) {
    if (!fk_document_settle_late_clips(whole) || !fk_document_settle_late_clips(late->document))
        return false;
    const fk_limits *limits = &c->context->options.limits;
    if (late->document->frames.count > limits->drawings - whole->frames.count ||
        late->document->step_count > limits->steps - whole->step_count) {
        fk_context_warn(c->context, FK_WARNING_SKIPPED,
                        "it is left out, because the book has no room for its drawings or steps");
        return true;
    }
    fk_document *rest = fk_arena_copy(c->arena, late->document, 1, sizeof *rest);
    if (!rest)
        return false;
    memset(&rest->clips, 0, sizeof rest->clips);
    for (int i = 0; i < late->document->clips.count; i++) {
        fk_document_clip clip = late->document->clips.items[i];
        const char *name = fk_context_print(c->context, "%s%s", late->prefix, clip.plan.name);
        if (!name || (fk_names_find(&whole->clip_names, name) == FK_NONE &&
                      !FK_PUSH(c->arena, &rest->clips, clip)))
            return false;
    }
    if (!fk_document_append_part(whole, rest, late->prefix))
        return false;
    *rest = *late->document; /* The part points here, and gets all of its clips back. */
    return true;
}

/* Holds are stored as times, so the choice of tick does not change them. Any other tick wins over
 * the default. */
static fk_time choose_tick(const collection *c) {
    const part *chosen = NULL;
    for (const part *p = c->parts.items; p != FK_END(c->parts); p++) {
        if (p->document->tick == FK_DEFAULT_TICK)
            continue;
        if (!chosen)
            chosen = p;
        else if (p->document->tick != chosen->document->tick)
            fk_warn(&c->caller, FK_WARNING_LOSS,
                    "%s: its tick differs from that of %s; no step changes its duration, but the "
                    "whole book has only that other tick" FK_USE_PARTS,
                    p->path, chosen->path);
    }
    return chosen ? chosen->document->tick : FK_DEFAULT_TICK;
}

static fk_book *join_parts(collection *c) {
    fk_context *context = c->context;
    fk_document *whole = fk_document_create(context);
    int64_t pixels = context->options.limits.pixels;
    context->at = (fk_location){"", 0};
    if (!whole || !(c->parts.count || fk_invalid(context, "the inputs have nothing to pack")))
        return NULL;
    whole->tick = choose_tick(c);
    for (const part *p = c->parts.items; p != FK_END(c->parts); p++) {
        context->at = (fk_location){p->path, 0};
        context->spent = 0;
        if (p >= c->parts.items + c->first_late
                ? !join_late_part(c, whole, p)
                : !fk_document_append_part(whole, p->document, p->prefix) ||
                      !fk_document_settle_late_clips(p->document))
            return NULL;
    }
    context->at = (fk_location){"", 0};
    context->spent = 0;
    /* Each input has been held to the limit of pixels by itself. */
    context->options.limits.pixels = FK_MIN(pixels, INT64_MAX / c->parts.count) * c->parts.count;
    return fk_document_settle_late_clips(whole) ? fk_document_build(whole) : NULL;
}

fk_book *fk_load_assets_for_output(const char *const *paths, int count, const char *output,
                                   const fk_load_options *options, fk_error *error) {
    collection c;
    fk_assets_start(&c, output, options);
    bool ok = fk_assets_find(&c, paths, count) && fk_assets_read(&c);
    for (int i = 0; ok && i < c.inputs.count; i++)
        ok = add_parts(&c, &c.inputs.items[i]);
    c.first_late = c.parts.count;
    for (int i = 0; ok && i < c.inputs.count; i++)
        ok = add_late_parts(&c, &c.inputs.items[i]);
    c.reading = NULL;
    if (c.out_of_memory)
        ok = fk_fail_memory(&c.context->error);
    return fk_loader_finish(&c.loader, ok ? join_parts(&c) : NULL, error);
}

fk_book *fk_load_assets(const char *const *paths, int count, const fk_load_options *options,
                        fk_error *error) {
    return fk_load_assets_for_output(paths, count, NULL, options, error);
}
