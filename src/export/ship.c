/* From inputs to the files that a game ships. */
#include "export/fkb_write.h"
#include "export/writers.h"
#include "system/disk.h"
#include "system/path.h"

#include <string.h>

typedef struct output_form {
    const char *extension;
    bool plain; /* see fk_pictures */
    bool (*ship)(fk_shipment *shipment);
} output_form;

static bool may_write(fk_shipment *shipment, const char *path) {
    fk_error *error = shipment->arena->error;
    const char *identity = fk_file_identity(shipment->arena, path, true);
    if (!identity || error->status == FK_ERROR_MEMORY)
        return false;
    return fk_names_find(&shipment->inputs->identities, identity) == FK_NONE ||
           fk_disk_look(path, NULL) != FK_ENTRY_FILE ||
           fk_fail(error, FK_ERROR_FILE, "%s: this output is also an input; choose another", path);
}

bool fk_shipment_add(fk_shipment *shipment, const char *path, fk_buffer *content) {
    bool ok = path && may_write(shipment, path) &&
              fk_outputs_add(&shipment->outputs, path, content) &&
              FK_PUSH(shipment->arena, &shipment->written, path);
    shipment->bytes += (int64_t)content->size;
    fk_buffer_free(content);
    return ok;
}

static bool ship_fkb(fk_shipment *shipment) {
    fk_buffer bytes = fk_buffer_start(&shipment->arena->allocator);
    bool ok = fk_fkb_write(&bytes, shipment->book, shipment->options->raw, shipment->arena->error);
    return fk_shipment_add(shipment, ok ? shipment->path : NULL, &bytes);
}

/* Escaped so that Make and Ninja both read it back. A drive's colon needs nothing. */
static void put_make_path(fk_buffer *out, const char *path) {
    for (const char *at = path; *at; at++) {
        if (strchr(" #", *at) || (*at == ':' && at != path + 1))
            fk_buffer_append(out, "\\", 1);
        fk_buffer_append(out, "$", *at == '$');
        fk_buffer_append(out, *at == '\\' ? "/" : at, 1);
    }
}

/* Make has no way to spell these, so a change to such a file shows only in its folder. */
static bool is_dependency(fk_shipment *shipment, const char *path) {
    return !strpbrk(path, "\n\r\t;=|") &&
           (shipment->options->load.files.open || fk_disk_look(path, NULL) != FK_ENTRY_MISSING);
}

static bool check_depfile(fk_shipment *shipment, const char *depfile) {
    const char *own = fk_path_tidy(shipment->arena, depfile);
    for (int i = 0; own && i < shipment->written.count; i++) {
        const char *other = fk_path_tidy(shipment->arena, shipment->written.items[i]);
        if (!other)
            return false;
        if (strcmp(own, other) == 0)
            return fk_fail(shipment->arena->error, FK_ERROR_FILE,
                           "%s: the depfile is also an output; choose another", depfile);
    }
    return own != NULL;
}

/* Folders are listed too, so that a new file is noticed; and each input gets an empty rule, so that
 * Make goes on when one is deleted. */
static bool ship_depfile(fk_shipment *shipment, const char *depfile) {
    const fk_listing *read = &shipment->inputs->read;
    fk_buffer text = fk_buffer_start(&shipment->arena->allocator), rules = text;
    put_make_path(&text, shipment->path);
    fk_buffer_print(&text, ":");
    for (int i = 0; i < read->count; i++) {
        if (!is_dependency(shipment, read->items[i]))
            continue;
        fk_buffer_print(&text, " \\\n  ");
        put_make_path(&text, read->items[i]);
        put_make_path(&rules, read->items[i]);
        fk_buffer_print(&rules, ":\n");
    }
    fk_buffer_print(&text, "\n\n");
    fk_buffer_append(&text, rules.bytes, rules.size);
    text.failed |= rules.failed;
    fk_buffer_free(&rules);
    return fk_shipment_add(shipment, check_depfile(shipment, depfile) ? depfile : NULL, &text);
}

static const output_form *form_of(const char *path, fk_error *error) {
    static const output_form forms[] = {
        {"fkb", false, ship_fkb}, {"c", false, fk_ship_c}, {"json", true, fk_ship_json}};
    for (int i = 0; path && i < FK_COUNT(forms); i++)
        if (fk_path_has_extension(path, forms[i].extension))
            return &forms[i];
    fk_fail(error, FK_ERROR_INVALID, "%s: the output must end in .fkb, .json or .c",
            path ? path : "");
    return NULL;
}

static bool ship(fk_gathering *inputs, const output_form *form, const char *output,
                 fk_pack_report *report) {
    const fk_pack_options *options = inputs->options;
    fk_error *error = inputs->arena.error;
    fk_pack_job job = {inputs->parts.items, inputs->parts.count, options, form->plain};
    fk_book *book = fk_pack_parts(&job, report, error);
    fk_gathering_drop_books(inputs);
    if (!book)
        return false;
    fk_shipment shipment = {.book = book,
                            .path = output,
                            .stem = fk_path_stem(&inputs->arena, output),
                            .options = options,
                            .inputs = inputs,
                            .outputs = fk_outputs_start(&options->load.allocator, error),
                            .arena = &inputs->arena};
    fk_pack_progress(options, "writing", 0, 1);
    bool ok = shipment.stem && form->ship(&shipment);
    report->bytes = shipment.bytes;
    ok = ok && (!options->depfile || ship_depfile(&shipment, options->depfile));
    fk_book_free(book);
    return fk_outputs_finish(&shipment.outputs, ok);
}

/* Packs `book` if there is one, and otherwise the inputs. */
static bool pack(const fk_book *book, const char *const *inputs, int count, const char *output,
                 const fk_pack_options *options, fk_pack_report *report, fk_error *error) {
    const fk_pack_options defaults = {0};
    fk_error failure = {0};
    fk_pack_report figures;
    fk_gathering gathering = {.options = options ? options : &defaults};
    gathering.arena = fk_arena_start(&gathering.options->load.allocator, &failure);
    const output_form *form = form_of(output, &failure);
    bool ok = form &&
              (book ? FK_PUSH(&gathering.arena, &gathering.parts, (fk_part){book, "", NULL})
                    : fk_gather(&gathering, inputs, FK_MAX(count, 0), output)) &&
              ship(&gathering, form, output, &figures);
    fk_gathering_free(&gathering);
    if (ok && report)
        *report = figures;
    if (!ok && error)
        *error = failure;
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
