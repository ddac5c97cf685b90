/* Loads some files or takes a book, makes it ready for a writer, and hands it over. */
#include "book/fkb.h"
#include "export/choices.h"
#include "export/fkb_write.h"
#include "export/losses.h"
#include "import/for_output.h"
#include "pack/pack.h"
#include "pack/scale.h"
#include "system/path.h"

#include <string.h>

static bool is_fkb(const fk_old_file *old) {
    return fk_fkb_has_signature((const uint8_t *)old->bytes, old->size);
}

static bool write_fkb(fk_export *job) {
    fk_buffer bytes = fk_export_buffer(job);
    bool ok = fk_fkb_write(&bytes, job->book, job->options->raw, job->arena->error);
    return fk_export_add(job, ok ? job->path : NULL, &bytes, is_fkb);
}

#define WRITER(name) extern const fk_writer fk_writer_##name;
#include "export/writers.def"
#undef WRITER

const fk_writer fk_writer_fkb = {.name = "fkb",
                                 .title = "a .fkb",
                                 .extension = "fkb",
                                 .native = true,
                                 .turns = true,
                                 .write = write_fkb};

static const fk_writer *const writers[] = {
#define WRITER(name) &fk_writer_##name,
#include "export/writers.def"
#undef WRITER
};

static const fk_writer *writer_for_path(const char *path, fk_error *error) {
    for (int i = 0; i < FK_COUNT(writers); i++)
        if (writers[i]->native && fk_path_has_extension(path, writers[i]->extension))
            return writers[i];
    fk_fail(error, FK_ERROR_INVALID, "%s: the output must end in .fkb, .json or .c", path);
    return NULL;
}

static const fk_writer *writer_named(const char *name, fk_error *error) {
    for (int i = 0; i < FK_COUNT(writers); i++)
        if (strcmp(name, writers[i]->name) == 0)
            return writers[i];
    fk_fail(error, FK_ERROR_INVALID, "there is no format named '%s'; the formats are", name);
    for (int i = 0; i < FK_COUNT(writers); i++)
        fk_fail(error, FK_ERROR_INVALID, "%s%s %s", error->message, i ? "," : "", writers[i]->name);
    return NULL;
}

static bool is_plain_text(const char *name) {
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ')
            return false;
    return fk_text_valid_length(name, strlen(name)) == strlen(name);
}

static bool suits_writer(const fk_writer *writer, const char *path, const fk_pack_options *options,
                         fk_error *error) {
    if (!fk_path_has_extension(path, writer->extension))
        return fk_fail(error, FK_ERROR_INVALID,
                       "%s: for the format %s, the output must end in .%.*s", path, writer->name,
                       (int)strcspn(writer->extension, " "), writer->extension);
    if (options->turn && !writer->turns)
        return fk_fail(error, FK_ERROR_INVALID,
                       "%s: %s cannot show turned drawings; leave out --turn", path, writer->title);
    return writer->native || is_plain_text(fk_path_base(path)) ||
           fk_fail(error, FK_ERROR_INVALID,
                   "%s: the output must name its images, so this name must be printable UTF-8",
                   path);
}

static const fk_writer *find_writer(const char *path, const fk_pack_options *options,
                                    fk_error *error) {
    const fk_writer *writer =
        options->format ? writer_named(options->format, error) : writer_for_path(path, error);
    return writer && suits_writer(writer, path, options, error) &&
                   fk_pack_check_options(options, error)
               ? writer
               : NULL;
}

/* One call of fk_pack_save or fk_pack_files. */
typedef struct packing {
    fk_pack_options options;
    const fk_writer *writer;
    const char *output;
    fk_read_files inputs;
    const fk_book *book; /* the latest copy, or the original if there is none */
    fk_book *copy;
    fk_book *lender; /* owns the pixels that a baked copy borrows */
    fk_pack_report report;
    fk_error error;
} packing;

/* All of a load's callbacks share one `user`. To replace `on_file`, the others must be forwarded
 * too. */
static void pass_on_file(void *user, const char *path) {
    packing *call = user;
    fk_read_files_note(&call->inputs, path);
    if (call->options.load.on_file)
        call->options.load.on_file(call->options.load.user, path);
}

static void pass_on_warning(void *user, fk_warning kind, const char *message) {
    const fk_pack_options *options = &((const packing *)user)->options;
    if (!options->part || !fk_is_about_whole(message))
        fk_warn(&options->load, kind, "%s", message);
}

static void pass_on_progress(void *user, const char *task, int done, int total) {
    fk_pack_progress(&((const packing *)user)->options, task, done, total);
}

/* Moves on to a changed copy of the book, and frees the copy before it. */
static bool move_on(packing *call, fk_book *copy) {
    fk_book_free(call->copy);
    call->book = call->copy = copy;
    return copy != NULL;
}

static bool flatten(packing *call) {
    const fk_pack_options *options = &call->options;
    fk_flatten_options choice = {.direction = options->direction,
                                 .split_facings = !call->writer->native,
                                 .allocator = options->load.allocator,
                                 .limits = options->load.limits};
    bool chosen = options->wear_count > 0 || choice.direction.x != 0 || choice.direction.y != 0;
    if (call->writer->native && !chosen)
        return true;
    if (call->writer->native && options->wear_count <= 0)
        fk_warn_of_layers(FK_LISTENER(&options->load), call->book);
    return fk_outfit_parse(call->book, options->wear, options->wear_count, &choice.outfit,
                           &call->error) &&
           move_on(call, fk_book_flatten(call->book, &choice, &call->error));
}

static bool scale(packing *call) {
    return !fk_pack_scales(&call->options) ||
           move_on(call, fk_scale(call->book, &call->options, &call->error));
}

static bool bake(packing *call) {
    const fk_writer *writer = call->writer;
    fk_bake_options options = {.canvas = writer->canvas,
                               .split_introductions = !(writer->keeps & FK_FEATURE_INTRODUCTION),
                               .keep_stills = writer->keeps & FK_FEATURE_STILLS,
                               .keep_rules = writer->keeps & FK_FEATURE_RULES};
    if (!options.keep_stills && !fk_clip_count(call->book))
        return fk_fail(&call->error, FK_ERROR_INVALID, "%s: there is no clip to export",
                       call->output);
    call->lender = call->copy;
    call->copy = NULL;
    return move_on(call, fk_bake(call->book, options, &call->options.load, &call->error));
}

static bool prepare(packing *call) {
    const fk_writer *writer = call->writer;
    return flatten(call) && scale(call) && (writer->native || bake(call)) &&
           (writer->own_pages ||
            move_on(call, fk_pack_book(call->book, &call->options, writer->plain, &call->report,
                                       &call->error)));
}

static fk_book *load(packing *call, const char *const *inputs, int count) {
    fk_load_options options = call->options.load;
    options.on_progress = pass_on_progress;
    options.on_file = pass_on_file;
    options.on_warning = NULL;
    options.on_warning_kind = pass_on_warning;
    options.user = call;
    return fk_load_assets_for_output(inputs, count, call->output, &options, &call->error);
}

static bool write_book(packing *call, const fk_book *source) {
    const fk_pack_options *options = &call->options;
    fk_export job = {.writer = call->writer,
                     .book = call->book,
                     .report = &call->report,
                     .path = call->output,
                     .options = options,
                     .outputs = fk_outputs_start(&options->load.allocator, &call->error)};
    job.outputs.force = options->force;
    job.outputs.inputs = &call->inputs;
    job.outputs.listener = FK_LISTENER(&options->load);
    job.arena = &job.outputs.arena;
    job.stem = fk_path_stem(job.arena, job.path);
    fk_pack_progress(options, "writing", 0, 1);
    if (!job.writer->native) {
        fk_export_warn_of_features(&job);
        fk_export_warn_of_baking(&job, source);
    }
    bool ok = job.stem && job.writer->write(&job) && fk_export_report_losses(&job);
    ok = ok && (!options->depfile || fk_export_depfile(&job, options->depfile, &call->inputs));
    return fk_outputs_finish(&job.outputs, ok);
}

/* Packs `book` if there is one, and otherwise the inputs. */
static bool pack(const fk_book *book, const char *const *inputs, int count, const char *output,
                 const fk_pack_options *options, fk_pack_report *report, fk_error *error) {
    packing call = {.options = options ? *options : (fk_pack_options){0},
                    .output = output ? output : ""};
    call.inputs.arena = fk_arena_start(&call.options.load.allocator, NULL);
    call.writer = find_writer(call.output, &call.options, &call.error);
    fk_book *loaded = call.writer && !book ? load(&call, inputs, FK_MAX(count, 0)) : NULL;
    if (loaded)
        book = fk_choose_part(loaded, call.options.part, count == 1 ? inputs[0] : "the pack",
                              &call.error);
    call.book = book;
    bool ok = call.writer && book && prepare(&call);
    if (ok && call.writer->native) {
        /* The writer needs only the packed copy, and the pixels may be large. */
        fk_book_free(loaded);
        book = loaded = NULL;
    }
    ok = ok && write_book(&call, book);
    fk_book_free(call.copy);
    fk_book_free(call.lender);
    fk_book_free(loaded);
    fk_arena_free(&call.inputs.arena);
    if (ok && report)
        *report = call.report;
    if (!ok && error)
        *error = call.error;
    return ok;
}

bool fk_pack_save(const fk_book *book, const char *output, const fk_pack_options *options,
                  fk_pack_report *report, fk_error *error) {
    return pack(book, NULL, 0, output, options, report, error);
}

bool fk_pack_files(const char *const *inputs, int count, const char *output,
                   const fk_pack_options *options, fk_pack_report *report, fk_error *error) {
    return pack(NULL, inputs, count, output, options, report, error);
}
