/* Packs a book or some files, and hands the result to the writer that the output's name asks for.
 */
#include "book/fkb.h"
#include "export/choices.h"
#include "export/fkb_write.h"
#include "export/writer.h"
#include "pack/pack.h"
#include "system/path.h"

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

const fk_writer fk_writer_fkb = {.title = "a .fkb", .extension = "fkb", .write = write_fkb};

static const fk_writer *find_writer(const char *path, fk_error *error) {
    static const fk_writer *const writers[] = {
#define WRITER(name) &fk_writer_##name,
#include "export/writers.def"
#undef WRITER
    };
    for (int i = 0; path && i < FK_COUNT(writers); i++)
        if (fk_path_has_extension(path, writers[i]->extension))
            return writers[i];
    fk_fail(error, FK_ERROR_INVALID, "%s: the output must end in .fkb, .json or .c",
            path ? path : "");
    return NULL;
}

/* One call of fk_pack_save or fk_pack_files. */
typedef struct packing {
    fk_pack_options options;
    const fk_writer *writer;
    const char *output;
    fk_read_files inputs;
    fk_pack_report report;
    fk_error error;
} packing;

/* The load has one `user`, so to hear of its files is to pass on all of its callbacks. */
static void pass_on_file(void *user, const char *path) {
    packing *call = user;
    fk_read_files_note(&call->inputs, path);
    if (call->options.load.on_file)
        call->options.load.on_file(call->options.load.user, path);
}

static void pass_on_warning(void *user, const char *message) {
    const fk_load_options *load = &((const packing *)user)->options.load;
    load->on_warning(load->user, message);
}

static void pass_on_warning_kind(void *user, fk_warning kind, const char *message) {
    const fk_load_options *load = &((const packing *)user)->options.load;
    load->on_warning_kind(load->user, kind, message);
}

static void pass_on_progress(void *user, const char *task, int done, int total) {
    fk_pack_progress(&((const packing *)user)->options, task, done, total);
}

static fk_book *pack_book(packing *call, const fk_book *book) {
    return fk_pack_book(book, &call->options, call->writer->plain, &call->report, &call->error);
}

static fk_book *flatten_and_pack(packing *call, const fk_book *book) {
    const fk_pack_options *options = &call->options;
    fk_flatten_options choice = {.direction = options->direction,
                                 .allocator = options->load.allocator,
                                 .limits = options->load.limits};
    if (options->wear_count <= 0 && choice.direction.x == 0 && choice.direction.y == 0)
        return pack_book(call, book);
    if (options->wear_count <= 0)
        fk_warn_of_layers(FK_LISTENER(&options->load), book);
    if (!fk_outfit_parse(book, options->wear, options->wear_count, &choice.outfit, &call->error))
        return NULL;
    fk_book *flat = fk_book_flatten(book, &choice, &call->error);
    fk_book *packed = flat ? pack_book(call, flat) : NULL;
    fk_book_free(flat);
    return packed;
}

static fk_book *load_and_pack(packing *call, const char *const *inputs, int count) {
    fk_load_options options = call->options.load;
    options.on_progress = pass_on_progress;
    options.on_file = pass_on_file;
    options.on_warning = options.on_warning ? pass_on_warning : NULL;
    options.on_warning_kind = options.on_warning_kind ? pass_on_warning_kind : NULL;
    options.user = call;
    options.output = call->output;
    fk_book *loaded = fk_load_assets(inputs, count, &options, &call->error);
    const char *part = call->options.part;
    const fk_book *book = loaded && part ? fk_book_part(loaded, part) : loaded;
    if (loaded && !book)
        fk_fail(&call->error, FK_ERROR_INVALID, "the inputs have no part named '%s'", part);
    fk_book *packed = book ? flatten_and_pack(call, book) : NULL;
    fk_book_free(loaded);
    return packed;
}

static bool write_book(packing *call, const fk_book *book) {
    const fk_pack_options *options = &call->options;
    fk_export job = {.writer = call->writer,
                     .book = book,
                     .path = call->output,
                     .options = options,
                     .outputs = fk_outputs_start(&options->load.allocator, &call->error)};
    job.outputs.force = options->force;
    job.outputs.inputs = &call->inputs;
    job.outputs.listener = FK_LISTENER(&options->load);
    job.arena = &job.outputs.arena;
    job.stem = fk_path_stem(job.arena, job.path);
    fk_pack_progress(options, "writing", 0, 1);
    bool ok = job.stem && job.writer->write(&job);
    call->report.bytes = job.bytes;
    ok = ok && (!options->depfile || fk_export_depfile(&job, options->depfile, &call->inputs));
    return fk_outputs_finish(&job.outputs, ok);
}

/* Packs `book` if there is one, and otherwise the inputs. */
static bool pack(const fk_book *book, const char *const *inputs, int count, const char *output,
                 const fk_pack_options *options, fk_pack_report *report, fk_error *error) {
    packing call = {.options = options ? *options : (fk_pack_options){0}, .output = output};
    call.inputs.arena = fk_arena_start(&call.options.load.allocator, NULL);
    call.writer = find_writer(output, &call.error);
    fk_book *packed = NULL;
    if (call.writer)
        packed = book ? pack_book(&call, book) : load_and_pack(&call, inputs, FK_MAX(count, 0));
    bool ok = packed && write_book(&call, packed);
    fk_book_free(packed);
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
