/* Loads any mix of files and folders into one book, as `pack` reads them. */
#include "base/time.h"
#include "import/atlas/atlas.h"
#include "import/loader.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

/* Assets are read in this order, since a file can refer only to its own kind or a later one. */
typedef enum asset_kind {
    FLICK,
    INCLUDER,  /* a .flick whose sources all come from those that it includes */
    SHARED,    /* a .flick with no source, which only makes sense inside another */
    PACKED,    /* in a folder, something that packing wrote */
    ANIMATED,  /* a file with clips of its own */
    IMAGE,     /* named as an input */
    FRAME,     /* an image in a folder */
    LATE_FILE, /* These two are in a folder, and are of kinds that release 1.0 passed over. */
    LATE_FRAME,
    OTHER /* a folder, or text that proved to be no atlas */
} asset_kind;

typedef struct asset {
    const char *path;
    const char *name; /* in a folder, its path from there without the extension; otherwise NULL */
    asset_kind kind;
    bool may_be_stranger; /* It is text in a folder, and is not plainly an atlas. */
    fk_document *document;
} asset;

typedef struct input {
    const char *path;
    const char *name; /* of the file or folder: "hero" */
    bool is_folder;
    FK_LIST(asset) assets;
} input;

typedef struct part {
    fk_document *document;
    const char *prefix, *path;
} part;

typedef struct collection {
    fk_loader loader;
    fk_context *context;
    fk_arena *arena;
    fk_load_options caller; /* The loader's own callbacks come here first. */
    FK_LIST(input) inputs;
    FK_LIST(part) parts;
    int first_late; /* among the parts */
    const asset *reading;
    int asset_count, assets_read;
    fk_names claimed, reported; /* the identities of files that another reads, and of all */
    fk_strings claims;          /* those that the latest file has added */
    bool out_of_memory;         /* in a call that cannot fail */
} collection;

/* Finding the assets. */

static bool recognises_utf16(const fk_format *format, const fk_file *file, bool *recognised) {
    fk_file narrow = *file;
    uint8_t *bytes =
        fk_allocate(&file->context->options.allocator, file->size, 1, &file->context->error);
    narrow.bytes = bytes;
    narrow.size = 0;
    for (size_t i = 0; bytes && i < file->size; i++)
        if (file->bytes[i] && file->bytes[i] < 0xFE) /* FE and FF make the byte-order mark. */
            bytes[narrow.size++] = file->bytes[i];
    *recognised = bytes && format->recognise(&narrow);
    fk_release(&file->context->options.allocator, bytes);
    return bytes != NULL;
}

/* A game's folder holds JSON and XML of all sorts, so there the content decides. What may have been
 * meant as an atlas is not left out in silence. */
static bool classify_text(const fk_format *format, const fk_file *file, asset_kind *kind) {
    if (fk_atlas_mentions(file, "\"app\": \"Flickbook\"", 64))
        *kind = PACKED;
    if (*kind == PACKED || !format->recognise || format->recognise(file))
        return true;
    bool is_utf16 = false;
    if (file->size && memchr(file->bytes, 0, file->size) &&
        !recognises_utf16(format, file, &is_utf16))
        return false;
    if (is_utf16 && format == &fk_format_sparrow) /* XML may be in any encoding. */
        return true;
    *kind = OTHER;
    const char *reason = is_utf16 ? "its text is not UTF-8, so save it again with that encoding"
                                  : fk_format_advice(file);
    if (!reason && fk_path_has_extension(file->path, "atlas"))
        reason = "it does not start as an atlas does, so name it as an input to read it";
    if (reason)
        fk_context_warn(file->context, FK_WARNING_SKIPPED, "left out: %s", reason);
    return true;
}

/* Such a file is damaged if it cannot be read, and a game would miss its art. */
static bool is_plainly_atlas(const fk_file *file) {
    return fk_path_has_extension(file->path, "atlas") ||
           fk_atlas_mentions(file, "<TextureAtlas", file->size) ||
           fk_atlas_mentions(file, "\"sourceSize\"", file->size) ||
           (fk_atlas_mentions(file, "\"frame\"", file->size) &&
            fk_atlas_mentions(file, "\"w\"", file->size));
}

static asset_kind kind_of(const fk_format *format, bool in_folder) {
    if (format == &fk_format_flick)
        return FLICK;
    if (format && format->comes_last && in_folder)
        return LATE_FILE;
    if (format == &fk_format_fkb && in_folder)
        return PACKED;
    if (format == &fk_format_image)
        return in_folder ? FRAME : IMAGE;
    return format || !in_folder ? ANIMATED : OTHER;
}

static bool add_asset(void *user, const char *path, const char *name, const fk_format *format) {
    collection *c = user;
    asset found = {
        .path = path, .name = fk_path_stem(c->arena, name), .kind = kind_of(format, true)};
    if (found.kind == FRAME && fk_image_comes_last(path))
        found.kind = LATE_FRAME;
    if (format && format->is_text && found.kind == ANIMATED) {
        fk_location outer = fk_context_enter(c->context, path);
        fk_file file;
        bool ok = fk_file_open(&c->loader, path, &file);
        if (ok) {
            ok = classify_text(format, &file, &found.kind);
            const fk_format *content = fk_format_of(&file);
            if (content && content->comes_last && found.kind != PACKED)
                found.kind = LATE_FILE;
            found.may_be_stranger = !is_plainly_atlas(&file);
            fk_file_close(&file);
        }
        if (!fk_context_leave(c->context, outer, ok))
            return false;
    }
    return found.name && FK_PUSH(c->arena, &c->inputs.items[c->inputs.count - 1].assets, found);
}

/* "art/hero.flick" and "art/hero/" are "hero", and so are "hero_%02d.png" and "hero/%d.png". */
static const char *name_of(fk_arena *arena, const char *path, bool is_folder) {
    char *name = fk_path_tidy(arena, path);
    if (!name)
        return NULL;
    if (!is_folder) {
        size_t length = (size_t)(fk_path_extension(name) - name);
        const char *mark = strrchr(fk_path_base(name), '%');
        if (mark && mark[1 + strspn(mark + 1, FK_DIGITS)] == 'd')
            for (length = (size_t)(mark - name); length && strchr(" _-./", name[length - 1]);)
                length--;
        name[length] = 0;
    }
    return strcmp(fk_path_base(name), "..") == 0 ? "" : fk_path_base(name);
}

static bool add_input(collection *c, const char *path) {
    fk_listing *listing = NULL;
    c->context->at.path = "";
    if (!path || !*path)
        return fk_fail(&c->context->error, FK_ERROR_FILE, "no path was given");
    if (!fk_loader_begin_input(&c->loader, path, true) ||
        !fk_folder_list(&c->loader, path, &listing))
        return false;
    input added = {.path = path, .name = name_of(c->arena, path, listing), .is_folder = listing};
    asset alone = {.path = path, .kind = kind_of(fk_format_of_path(path), false)};
    return added.name && (listing || FK_PUSH(c->arena, &added.assets, alone)) &&
           FK_PUSH(c->arena, &c->inputs, added) &&
           (!listing || fk_folder_walk(&c->loader, path, listing, add_asset, c));
}

/* A pattern is not one image, since it has frames of its own. */
static bool is_one_image(const input *in) {
    return !in->is_folder && in->assets.items[0].kind == IMAGE &&
           !strchr(fk_path_base(in->path), '%');
}

static bool count_if_numbered(fk_arena *arena, const input *in, fk_names *counts) {
    if (!is_one_image(in) || !*in->name || !fk_is_digit(strchr(in->name, 0)[-1]))
        return true;
    const char *folder = fk_path_folder(arena, in->path);
    return folder &&
           fk_names_set(counts, arena, folder, FK_MAX(fk_names_find(counts, folder), 0) + 1);
}

static int compare_paths(const void *left, const void *right) {
    const asset *a = left, *b = right;
    return fk_natural_compare(a->path, b->path);
}

/* A shell turns a wildcard into one input for each image. Where two or more from a folder are
 * numbered, all from there become one input, which is that folder as if it held nothing else. */
static bool join_numbered_images(collection *c) {
    input *inputs = c->inputs.items;
    fk_names numbered = {0}, places = {0}; /* by folder */
    for (int i = 0; i < c->inputs.count; i++)
        if (!count_if_numbered(c->arena, &inputs[i], &numbered))
            return false;
    int kept = 0;
    for (int i = 0; i < c->inputs.count; i++) {
        input in = inputs[i];
        const char *folder = fk_path_folder(c->arena, in.path);
        if (!folder)
            return false;
        if (!is_one_image(&in) || fk_names_find(&numbered, folder) < 2) {
            inputs[kept++] = in;
            continue;
        }
        if (fk_names_find(&places, folder) == FK_NONE) {
            const char *path = *folder ? folder : ".", *name = name_of(c->arena, path, true);
            if (!name || !fk_names_set(&places, c->arena, folder, kept))
                return false;
            inputs[kept++] = (input){.path = path, .name = name, .is_folder = true};
        }
        asset frame = {.path = in.path, .name = in.name, .kind = FRAME};
        if (!FK_PUSH(c->arena, &inputs[fk_names_find(&places, folder)].assets, frame))
            return false;
    }
    c->inputs.count = kept;
    for (input *in = inputs; in < inputs + kept; in++)
        if (in->assets.items[0].kind == FRAME) /* Each shell has its own order. */
            qsort(in->assets.items, (size_t)in->assets.count, sizeof(asset), compare_paths);
    return true;
}

static bool find_assets(collection *c, const char *const *paths, int count) {
    const fk_source_options *source = &c->caller.source;
    for (int i = 0; i < count; i++)
        if (!add_input(c, paths[i]))
            return false;
    bool are_sheets = source->grid.cell_width || source->guess == FK_GUESS_ALWAYS;
    if (!are_sheets && !join_numbered_images(c))
        return false;
    for (const input *in = c->inputs.items; in < c->inputs.items + c->inputs.count; in++)
        for (int i = 0; i < in->assets.count; i++)
            c->asset_count += in->assets.items[i].kind != OTHER;
    return true;
}

/* Reading them. A file that another reads is claimed, and is not also read by itself. */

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

static bool forget_failure(fk_context *context) {
    if (context->error.status == FK_ERROR_MEMORY)
        return false;
    context->error.status = FK_OK;
    context->located = false;
    return true;
}

/* A game's own data can look enough like a known format to be tried. If it then cannot be read, it
 * is left out, and the files that it had claimed are free again. */
static bool leave_out_stranger(collection *c, asset *file) {
    if (!file->may_be_stranger || fk_context_is_exhausted(c->context))
        return false;
    fk_warn(&c->caller, FK_WARNING_SKIPPED, "%s; so it is left out", c->context->error.message);
    file->kind = OTHER;
    for (int i = 0; i < c->claims.count; i++)
        if (!fk_names_set(&c->claimed, c->arena, c->claims.items[i], FK_NONE))
            return false;
    return forget_failure(c->context);
}

static bool read_asset(collection *c, asset *file) {
    start_reading(c, file);
    fk_source_options options = options_for(c, file);
    if (file->kind != FLICK &&
        is_claimed(c, file)) { /* It is whole, even if another includes it. */
        if (!file->name)
            fk_warn(&c->caller, FK_WARNING_SKIPPED,
                    "%s: another input reads it, so it is not packed twice", file->path);
        file->kind = OTHER;
        return true;
    }
    if (file->kind != PACKED) {
        c->claims.count = 0;
        file->document = fk_read_input(&c->loader, file->path, &options);
        return file->document || leave_out_stranger(c, file);
    }

    /* It is read only to claim its pages, so it does not matter if it is damaged. */
    if (fk_format_of_path(file->path) != &fk_format_fkb)
        fk_read_input(&c->loader, file->path, &options);
    return forget_failure(c->context);
}

/* A file that cannot be opened fails when its turn comes. */
static bool classify_flick(collection *c, asset *flick) {
    fk_file file;
    if (!fk_loader_begin_input(&c->loader, flick->path, false) ||
        !fk_file_open(&c->loader, flick->path, &file))
        return forget_failure(c->context);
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

/* The late assets. A folder that release 1.0 packed must still pack, with the same numbers. So
 * these come after all the others, and one that cannot be read is left out, even for passing a
 * limit. */

static bool leave_out_late(collection *c, const fk_format *format) {
    const fk_error *error = &c->context->error;
    bool is_empty = format && format->if_empty && strstr(error->message, format->if_empty);
    if (error->status != FK_ERROR_MEMORY && !is_empty)
        fk_warn(&c->caller, FK_WARNING_SKIPPED, "%s; so it is left out", error->message);
    return forget_failure(c->context);
}

/* Damage to the pixels must be found while the file can still be left out. */
static bool decodes(const fk_document *document) {
    bool ok = document != NULL;
    for (int i = 0; ok && i < document->frames.count; i++)
        ok = fk_image_load(document->context, document->frames.items[i]->image);
    return ok;
}

/* Most files named .txt or .tsx are no atlas or tile set. `*format` is then NULL. */
static bool recognise_late(collection *c, const asset *late, const fk_format **format) {
    fk_location outer = fk_context_enter(c->context, late->path);
    fk_file file;
    bool ok = fk_file_open(&c->loader, late->path, &file);
    if (ok) {
        const fk_format *found = fk_format_of(&file);
        *format =
            found && found->is_text && found->recognise && found->recognise(&file) ? found : NULL;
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
        return leave_out_late(c, NULL);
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
        if (!ok && !leave_out_late(c, NULL))
            return false;
    }
    if (!frames->frames.count)
        return true;
    fk_source_options options = c->caller.source;
    options.layer_count = 0;
    part added = {.prefix = prefix, .path = in->path};
    bool ok = fk_tag_sequences(frames, 0) &&
              (added.document = fk_apply_options(frames, &options, !c->parts.count));
    return ok ? FK_PUSH(c->arena, &c->parts, added) : leave_out_late(c, NULL);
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
    *rest = *late->document;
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
    bool ok = find_assets(&c, paths, count) && read_assets(&c);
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
        return leave_out_late(c, NULL);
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
    bool ok = find_assets(&c, &folder, 1) && use_assets(&c, use, user);
    if (ok)
        fk_give_hints(&c.loader, NULL);
    fk_loader_finish(&c.loader, NULL, ok ? NULL : error);
    return ok;
}
