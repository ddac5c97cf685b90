/* Loads any mix of files and folders into one book, as `pack` reads them. */
#include "import/assets.h"

#include "base/time.h"
#include "system/path.h"

#include <string.h>

/* Reading the assets. A file that another reads is claimed, and is not also read by itself. */

static const char *identify(collection *c, const char *path) {
    const char *identity = fk_file_identity(&c->loader, path);
    c->out_of_memory |= !identity;
    return identity ? identity : "";
}

static bool is_claimed(collection *c, const asset *file) {
    return c->claimed.count && fk_names_find(&c->claimed, identify(c, file->path)) != FK_NONE;
}

static void report_file(collection *c, const char *path, const char *identity) {
    if (!c->caller.on_file || fk_names_find(&c->reported, identity) != FK_NONE)
        return;
    c->caller.on_file(c->caller.user, path);
    c->out_of_memory |= !fk_names_set(&c->reported, c->arena, identity, 0);
}

static void hear_of_file(void *user, const char *path) {
    collection *c = user;
    if (!c->reading)
        return;
    const char *identity = identify(c, path);
    if (c->reading->kind != PACKED)
        report_file(c, path, identity);
    bool claims =
        c->reading->kind < IMAGE || (c->reading->kind == LATE_FILE && fk_image_comes_last(path));
    if (claims && strcmp(path, c->reading->path) != 0 &&
        fk_names_find(&c->claimed, identity) == FK_NONE)
        c->out_of_memory |= !fk_names_set(&c->claimed, c->arena, identity, 0) ||
                            !FK_PUSH(c->arena, &c->claims, identity);
}

static void hear_warning(void *user, fk_warning kind, const char *message) {
    const collection *c = user;
    if (!c->reading || c->reading->kind != PACKED)
        fk_warn(&c->caller, kind, "%s", message);
}

static void hear_progress(void *user, const char *task, int done, int total) {
    const collection *c = user;
    if (c->caller.on_progress)
        c->caller.on_progress(c->caller.user, task, done, total);
}

static void start_reading(collection *c, const asset *file) {
    c->reading = file;
    hear_progress(c, "reading", c->assets_read++, c->asset_count);
}

/* Of the options given for a whole folder, each file takes those that can apply to it. */
static fk_source_options options_for(const collection *c, const asset *file) {
    fk_source_options options = c->caller.source;
    if (c->inputs.count > 1 && options.guess == FK_GUESS_LONE_IMAGE)
        options.guess = FK_GUESS_NEVER;
    if (!file->name)
        return options;
    options.grid = (fk_grid){0};
    if (fk_format_of_path(file->path) != &fk_format_aseprite)
        options.layer_count = 0;
    return file->kind == ANIMATED || file->kind == LATE_FILE ? options : (fk_source_options){0};
}

/* Turns the latest failure into a warning that names its file. */
static bool leave_out(collection *c) {
    fk_context *context = c->context;
    if (!context->located)
        fk_context_leave(context, context->at, false);
    if (context->error.status != FK_ERROR_MEMORY)
        fk_warn(&c->caller, FK_WARNING_SKIPPED, "%s; so it is left out", context->error.message);
    return fk_context_forget_failure(context);
}

/* A game's own data can look enough like a known format to be tried. If it then cannot be read, it
 * is left out, and the files that it had claimed are free again. */
static bool leave_out_game_data(collection *c, asset *file) {
    if (!file->may_be_game_data || fk_context_is_exhausted(c->context))
        return false;
    file->kind = OTHER;
    for (int i = 0; i < c->claims.count; i++)
        if (!fk_names_set(&c->claimed, c->arena, c->claims.items[i], FK_NONE))
            return false;
    return leave_out(c);
}

static bool read_asset(collection *c, asset *file) {
    start_reading(c, file);
    fk_source_options options = options_for(c, file);
    /* A .flick that has a source is whole, even if another includes it. */
    if (file->kind != FLICK && is_claimed(c, file)) {
        if (!file->name)
            fk_warn(&c->caller, FK_WARNING_SKIPPED,
                    "%s: another input reads it, so it is not packed twice", file->path);
        file->kind = OTHER;
        return true;
    }
    if (file->kind != PACKED) {
        c->claims.count = 0;
        file->document = fk_read_input(&c->loader, file->path, &options);
        return file->document || leave_out_game_data(c, file);
    }

    /* It is read only to claim its pages, so it does not matter if it is damaged. */
    if (fk_format_of_path(file->path) != &fk_format_fkb)
        fk_read_input(&c->loader, file->path, &options);
    return fk_context_forget_failure(c->context);
}

/* A file that cannot be opened fails when its turn comes. */
static bool classify_flick(collection *c, asset *flick) {
    fk_file file;
    if (!fk_loader_begin_input(&c->loader, flick->path, false) ||
        !fk_file_open(&c->loader, flick->path, &file))
        return fk_context_forget_failure(c->context);
    if (!fk_flick_has_statement(&file, "source"))
        flick->kind = fk_flick_has_statement(&file, "include") ? INCLUDER : SHARED;
    fk_file_close(&file);
    return true;
}

static bool read_assets(collection *c) {
    for (const input *in = c->inputs.items; in < c->inputs.items + c->inputs.count; in++)
        for (int i = 0; c->asset_count > 1 && i < in->assets.count; i++)
            if (in->assets.items[i].kind == FLICK && !classify_flick(c, &in->assets.items[i]))
                return false;
    for (asset_kind kind = FLICK; kind < FRAME; kind++)
        for (const input *in = c->inputs.items; in < c->inputs.items + c->inputs.count; in++)
            for (int i = 0; i < in->assets.count; i++)
                if (in->assets.items[i].kind == kind && !read_asset(c, &in->assets.items[i]))
                    return false;
    return true;
}

/* This differs from any other folder of frames in that an animation plays as often as it says. */
static bool add_frames(collection *c, fk_document *frames, const asset *file) {
    start_reading(c, file);
    if (is_claimed(c, file))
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

static void note_left_out(collection *c, const asset *file) {
    if ((file->kind != OTHER && file->kind != PACKED) || is_claimed(c, file))
        return;
    const char *identity = identify(c, file->path);
    if (file->kind == OTHER)
        report_file(c, file->path, identity);
    else if (!c->caller.output || strcmp(identity, identify(c, c->caller.output)) != 0)
        fk_warn(&c->caller, FK_WARNING_SKIPPED,
                "%s: left out, as it is packed already; name it as an input to take it in",
                file->path);
}

static const char *prefix_of(collection *c, const input *in) {
    return c->inputs.count > 1 && *in->name ? fk_arena_print(c->arena, "%s/", in->name) : "";
}

static bool add_parts(collection *c, const input *in) {
    const char *prefix = prefix_of(c, in);
    int before = c->parts.count;
    for (int i = 0; prefix && i < in->assets.count; i++) {
        const asset *file = &in->assets.items[i];
        note_left_out(c, file);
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

/* The late assets. A folder that version 1.0.0 packed must still pack, with the same numbers. So
 * these come after all the others, and one that cannot be read is left out, even for passing a
 * limit. */

/* A file of another engine that holds no animation is not worth a warning. */
static bool leave_out_late(collection *c, const fk_format *format) {
    bool is_empty = format->if_empty && strstr(c->context->error.message, format->if_empty);
    return is_empty ? fk_context_forget_failure(c->context) : leave_out(c);
}

/* Damage to the pixels must be found while the file can still be left out. */
static bool decodes(const fk_document *document) {
    bool ok = document != NULL;
    for (int i = 0; ok && i < document->frames.count; i++)
        ok = fk_image_load(document->context, document->frames.items[i]->image);
    return ok;
}

/* Most files named .txt or .tsx are no atlas or tile set. `*format` is then NULL. One in UTF-16 is
 * tried, so that it is either read or left out with its reason. */
static bool recognise_late(collection *c, const asset *late, const fk_format **format) {
    fk_location outer = fk_context_enter(c->context, late->path);
    fk_file file;
    bool ok = fk_file_open(&c->loader, late->path, &file);
    if (ok) {
        const fk_format *found = fk_format_of(&file);
        bool recognised = false;
        if (found && found->is_text && found->recognise && !(recognised = found->recognise(&file)))
            ok = fk_format_recognises_utf16(found, &file, &recognised);
        *format = recognised ? found : NULL;
        fk_file_close(&file);
    }
    return fk_context_leave(c->context, outer, ok);
}

static bool add_late_file(collection *c, const input *in, const asset *file, const char *prefix) {
    const fk_format *format = NULL;
    fk_source_options options = options_for(c, file);
    start_reading(c, file);
    if (is_claimed(c, file))
        return true;
    if (!fk_loader_begin_input(&c->loader, in->path, true) || !recognise_late(c, file, &format))
        return leave_out(c);
    if (!format)
        return true;
    part added = {fk_apply_options(fk_read_file(&c->loader, file->path, &options), &options, true),
                  prefix_within(c->arena, prefix, file->name), file->path};
    return decodes(added.document) && added.prefix ? FK_PUSH(c->arena, &c->parts, added)
                                                   : leave_out_late(c, format);
}

static bool add_late_frames(collection *c, const input *in, const char *prefix) {
    fk_document *frames = fk_document_create(c->context);
    c->reading = NULL;
    if (!frames || !fk_loader_begin_input(&c->loader, in->path, true))
        return false;
    frames->loose = true;
    for (const asset *file = in->assets.items; file < in->assets.items + in->assets.count; file++) {
        if (file->kind != LATE_FRAME)
            continue;
        c->reading = file;
        bool ok = (is_claimed(c, file) || decodes(fk_read_image(&c->loader, file->path))) &&
                  add_frames(c, frames, file);
        if (!ok && !leave_out(c))
            return false;
    }
    if (!frames->frames.count)
        return true;
    fk_source_options options = c->caller.source;
    options.layer_count = 0;
    part added = {.prefix = prefix, .path = in->path};
    bool ok = fk_tag_sequences(frames, 0) &&
              (added.document = fk_apply_options(frames, &options, !c->parts.count));
    return ok ? FK_PUSH(c->arena, &c->parts, added) : leave_out(c);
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

/* In the whole book, a late part's clip gives way to another of its name. The part keeps it. */
static bool join_late_part(collection *c, fk_document *whole, const part *late) {
    if (!fk_document_settle_late_clips(whole) || !fk_document_settle_late_clips(late->document))
        return false;
    const fk_limits *limits = &c->context->options.limits;
    if (late->document->frames.count > limits->drawings - whole->frames.count ||
        late->document->step_count > limits->steps - whole->step_count) {
        fk_context_warn(c->context, FK_WARNING_SKIPPED,
                        "left out, as the book has no room for its drawings or steps");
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

/* Holds are times, so the tick changes none of them. A file with the default tick gives way. */
static fk_time choose_tick(const collection *c) {
    const part *chosen = NULL;
    for (const part *p = c->parts.items; p < c->parts.items + c->parts.count; p++) {
        if (p->document->tick == FK_DEFAULT_TICK)
            continue;
        if (!chosen)
            chosen = p;
        else if (p->document->tick != chosen->document->tick)
            fk_warn(&c->caller, FK_WARNING_LOSS,
                    "%s: its tick differs from that of %s, which the book takes; "
                    "every step keeps its time",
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
    for (const part *p = c->parts.items; p < c->parts.items + c->parts.count; p++) {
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

static void start_collection(collection *c, const fk_load_options *options) {
    *c = (collection){0};
    if (options)
        c->caller = *options;
    fk_load_options own = c->caller;
    own.on_warning = NULL;
    own.on_warning_kind = hear_warning;
    own.on_file = hear_of_file;
    own.on_progress = hear_progress;
    own.on_layer = NULL;
    own.user = c;
    fk_loader_start(&c->loader, &own);
    c->context = &c->loader.context;
    c->arena = &c->context->arena;
}

fk_book *fk_load_assets(const char *const *paths, int count, const fk_load_options *options,
                        fk_error *error) {
    collection c;
    start_collection(&c, options);
    bool ok = fk_assets_find(&c, paths, count) && read_assets(&c);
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

/* A sound JPEG is an image like any other. Another engine's file is only pointed out, since its
 * images are there to be used without it. */
static bool try_late(collection *c, asset *file) {
    const fk_format *format = NULL;
    if (file->kind == LATE_FRAME && decodes(fk_read_image(&c->loader, file->path)))
        file->kind = FRAME;
    if (file->kind == LATE_FRAME || (file->kind == LATE_FILE && !recognise_late(c, file, &format)))
        return leave_out(c);
    if (format)
        fk_warn(&c->caller, FK_WARNING_SKIPPED,
                "%s: left out; if it has animations, a `source` line brings them in", file->path);
    return true;
}

static bool use_assets(collection *c, fk_assets_user *use, void *user) {
    const input *in = c->inputs.items;
    for (asset *file = in->assets.items; file < in->assets.items + in->assets.count; file++)
        if (file->kind == FLICK &&
            strcmp(identify(c, file->path), identify(c, c->caller.output)) == 0)
            file->kind = OTHER;
    if (!read_assets(c))
        return false;
    c->reading = NULL;
    FK_LIST(fk_asset) found = {0};
    for (asset *file = in->assets.items; file < in->assets.items + in->assets.count; file++) {
        if (!file->document && is_claimed(c, file))
            continue;
        if (!fk_loader_begin_input(&c->loader, in->path, true) || !try_late(c, file))
            return false;
        if ((file->document || file->kind == FRAME) &&
            !FK_PUSH(c->arena, &found, (fk_asset){file->path, file->name, file->document}))
            return false;
    }
    if (c->out_of_memory)
        return fk_fail_memory(&c->context->error);
    return fk_loader_begin_input(&c->loader, in->path, true) &&
           use(user, &c->loader, found.items, found.count);
}

bool fk_use_assets(const char *folder, const fk_load_options *options, fk_assets_user *use,
                   void *user, fk_error *error) {
    collection c;
    start_collection(&c, options);
    bool ok = fk_assets_find(&c, &folder, 1) && use_assets(&c, use, user);
    if (ok)
        fk_give_hints(&c.loader, NULL);
    fk_loader_finish(&c.loader, NULL, ok ? NULL : error);
    return ok;
}
