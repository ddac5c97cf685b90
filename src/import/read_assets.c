/* Reading the files of a pack. A file that another reads is claimed, and is not also read by
 * itself. */
#include "import/assets.h"

#include <string.h>

static const char *identify(collection *c, const char *path) {
    const char *identity = fk_file_identity(&c->loader, path);
    c->out_of_memory |= !identity;
    return identity ? identity : "";
}

bool fk_assets_is_claimed(collection *c, const asset *file) {
    return c->claimed.count && fk_names_find(&c->claimed, identify(c, file->path)) != FK_NONE;
}

static void report_file(collection *c, const char *path, const char *identity) {
    if (!c->caller.on_file || fk_names_find(&c->reported, identity) != FK_NONE)
        return;
    c->caller.on_file(c->caller.user, path);
    c->out_of_memory |= !fk_names_set(&c->reported, c->arena, identity, 0);
}

/* Version 1.0.0 packed the images of a late file by themselves, all but its JPEGs. */
static bool would_claim(const collection *c, const char *path) {
    if (c->reading->kind != LATE_FILE)
        return c->reading->kind < IMAGE;
    return c->late_claims_images ? fk_format_of_path(path) == &fk_format_image
                                 : fk_image_comes_last(path);
}

static void hear_of_file(void *user, const char *path) {
    collection *c = user;
    if (!c->reading)
        return;
    const char *identity = identify(c, path);
    if (c->reading->kind != PACKED)
        report_file(c, path, identity);
    if (would_claim(c, path) && strcmp(path, c->reading->path) != 0 &&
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

void fk_assets_start(collection *c, const char *output, const fk_load_options *options) {
    *c = (collection){.output = output};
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

void fk_assets_begin_file(collection *c, const asset *file) {
    c->reading = file;
    c->claims.count = 0;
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

bool fk_assets_leave_out(collection *c) {
    fk_context *context = c->context;
    if (!context->located)
        fk_context_leave(context, context->at, false);
    if (context->error.status != FK_ERROR_MEMORY)
        fk_warn(&c->caller, FK_WARNING_SKIPPED, "%s; the file is left out", context->error.message);
    return fk_context_forget_failure(context);
}

/* The files that the latest one had claimed are free again. */
static bool release_claims(collection *c) {
    for (int i = 0; i < c->claims.count; i++)
        if (!fk_names_set(&c->claimed, c->arena, c->claims.items[i], FK_NONE))
            return false;
    return true;
}

/* A game's own data can look enough like a known format to be tried. If it then cannot be read, it
 * is left out, as any damaged file is for a draft. */
static bool leave_out_unreadable(collection *c, asset *file) {
    if (!(file->may_be_game_data || c->skips_damaged) || fk_context_is_exhausted(c->context))
        return false;
    file->document = NULL;
    file->kind = OTHER;
    return release_claims(c) && fk_assets_leave_out(c);
}

static bool read_asset(collection *c, asset *file) {
    fk_assets_begin_file(c, file);
    fk_source_options options = options_for(c, file);
    /* A .flick that has a source is whole, even if another includes it. */
    if (file->kind != FLICK && fk_assets_is_claimed(c, file)) {
        if (!file->name)
            fk_warn(&c->caller, FK_WARNING_SKIPPED,
                    "%s: another input reads it, so it is not packed twice", file->path);
        file->kind = OTHER;
        return true;
    }
    if (file->kind != PACKED) {
        file->document = fk_read_input(&c->loader, file->path, &options);
        bool ok = c->skips_damaged ? fk_assets_decode(file->document) : file->document != NULL;
        return ok || leave_out_unreadable(c, file);
    }

    /* The file is read only to claim its pages, so it does not matter if it is damaged. */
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

bool fk_assets_read(collection *c) {
    for (const input *in = c->inputs.items; in != FK_END(c->inputs); in++)
        for (int i = 0; c->asset_count > 1 && i < in->assets.count; i++)
            if (in->assets.items[i].kind == FLICK && !classify_flick(c, &in->assets.items[i]))
                return false;
    for (asset_kind kind = FLICK; kind < FRAME; kind++)
        for (const input *in = c->inputs.items; in != FK_END(c->inputs); in++)
            for (int i = 0; i < in->assets.count; i++)
                if (in->assets.items[i].kind == kind && !read_asset(c, &in->assets.items[i]))
                    return false;
    return true;
}

void fk_assets_note_left_out(collection *c, const asset *file) {
    if ((file->kind != OTHER && file->kind != PACKED) || fk_assets_is_claimed(c, file))
        return;
    const char *identity = identify(c, file->path);
    if (file->kind == OTHER)
        report_file(c, file->path, identity);
    else if (!c->output || strcmp(identity, identify(c, c->output)) != 0)
        fk_warn(
            &c->caller, FK_WARNING_SKIPPED,
            "%s: it is left out, because it is packed already; name it as an input to include it",
            file->path);
}

/* The late assets. One that cannot be read is left out, since its folder packed before. */

/* A file of another engine that holds no animation is not worth a warning. */
static bool leave_out_late(collection *c, const fk_format *format) {
    bool is_empty = format->if_empty && strstr(c->context->error.message, format->if_empty);
    return is_empty ? fk_context_forget_failure(c->context) : fk_assets_leave_out(c);
}

bool fk_assets_decode(const fk_document *document) {
    bool ok = document != NULL;
    for (int i = 0; ok && i < document->frames.count; i++)
        ok = fk_image_load(document->context, document->frames.items[i]->image);
    return ok;
}

/* Most files named .txt or .tsx are no atlas or tile set. `*format` is then NULL. One in UTF-16 is
 * tried, so that it is either read or left out with its reason. */
static bool recognise_late(collection *c, const asset *late, const fk_format **format) {
    fk_file file;
    if (!fk_file_enter(&c->loader, late->path, &file))
        return false;
    const fk_format *found = fk_format_of(&file);
    bool ok = true, recognised = false;
    if (found && found->is_text && found->recognise && !(recognised = found->recognise(&file)))
        ok = fk_format_recognises_utf16(found, &file, &recognised);
    *format = recognised ? found : NULL;
    return fk_file_leave(&file, ok);
}

/* The images of a tile set stay free, since a game also needs the tiles that do not move. */
bool fk_assets_read_late(collection *c, const input *in, asset *file, bool claim_images) {
    const fk_format *format = NULL;
    fk_source_options options = options_for(c, file);
    fk_assets_begin_file(c, file);
    if (fk_assets_is_claimed(c, file))
        return true;
    if (!fk_loader_begin_input(&c->loader, in->path, true) || !recognise_late(c, file, &format))
        return fk_assets_leave_out(c);
    if (!format)
        return true;
    c->late_claims_images = claim_images && format != &fk_format_tiled;
    fk_document *read =
        fk_apply_options(fk_read_file(&c->loader, file->path, &options), &options, true);
    if (!fk_assets_decode(read))
        return release_claims(c) && leave_out_late(c, format);
    file->document = read;
    return true;
}

/* For fk_use_assets, a sound JPEG is an image like any other. */
static bool try_frame(collection *c, asset *file) {
    c->claims.count = 0;
    if (file->kind == FRAME && c->skips_damaged)
        return fk_assets_decode(fk_read_image(&c->loader, file->path)) ||
               leave_out_unreadable(c, file);
    if (file->kind != LATE_FRAME)
        return true;
    if (!fk_assets_decode(fk_read_image(&c->loader, file->path)))
        return fk_assets_leave_out(c);
    file->kind = FRAME;
    return true;
}

static bool use_assets(collection *c, fk_assets_user *use, void *user) {
    const input *in = c->inputs.items;
    for (asset *file = in->assets.items; file != FK_END(in->assets); file++)
        if (file->kind == FLICK && strcmp(identify(c, file->path), identify(c, c->output)) == 0)
            file->kind = OTHER;
    if (!fk_assets_read(c))
        return false;
    for (asset *file = in->assets.items; file != FK_END(in->assets); file++)
        if (file->kind == LATE_FILE && !fk_assets_read_late(c, in, file, true))
            return false;
    c->reading = NULL;
    FK_LIST(fk_asset) found = {0};
    for (asset *file = in->assets.items; file != FK_END(in->assets); file++) {
        if (!file->document && fk_assets_is_claimed(c, file))
            continue;
        if (!fk_loader_begin_input(&c->loader, in->path, true) || !try_frame(c, file))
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

static bool use_folder(collection *c, const char *folder, fk_assets_user *use, void *user,
                       fk_error *error) {
    bool ok = fk_assets_find(c, &folder, 1) && use_assets(c, use, user);
    if (ok)
        fk_give_hints(&c->loader, NULL);
    fk_loader_finish(&c->loader, NULL, ok ? NULL : error);
    return ok;
}

bool fk_use_assets(const char *folder, const char *flick, const fk_load_options *options,
                   fk_assets_user *use, void *user, fk_error *error) {
    collection c;
    fk_assets_start(&c, flick, options);
    return use_folder(&c, folder, use, user, error);
}

bool fk_use_sound_assets(const char *folder, const char *flick, const fk_load_options *options,
                         fk_assets_user *use, void *user, fk_error *error) {
    collection c;
    fk_assets_start(&c, flick, options);
    c.skips_damaged = true;
    return use_folder(&c, folder, use, user, error);
}
