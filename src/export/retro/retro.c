/* Runs the stages of a conversion in order, and writes its files. */
#include "export/retro/retro.h"
#include "book/book.h"
#include "export/choices.h"
#include "system/output.h"
#include "system/path.h"

#include <limits.h>
#include <string.h>

static bool settle_options(fk_retro *retro, fk_machine machine) {
    static const fk_machine_info *const machines[] = {&fk_c64, &fk_nes, &fk_zx};
    fk_retro_options *options = &retro->options;
    fk_error *error = retro->arena.error;
    if ((unsigned)machine > FK_MACHINE_ZX || (unsigned)options->video > FK_VIDEO_NTSC ||
        (unsigned)options->masks > FK_MASKS_NONE)
        return fk_fail(error, FK_ERROR_INVALID, "there is no such machine, video or kind of mask");
    retro->machine = machines[machine];
    options->video = options->video ? options->video : retro->machine->usual_video;
    if (!fk_machine_rate(retro->machine, options->video).frames)
        return fk_fail(error, FK_ERROR_INVALID, "the %s is PAL only", retro->machine->name);
    if (machine != FK_MACHINE_ZX && (options->masks || options->shifts))
        return fk_fail(error, FK_ERROR_INVALID, "only the Spectrum has masks and shifts");
    if (options->first_graphic < 0 || options->first_graphic > UINT8_MAX)
        return fk_fail(error, FK_ERROR_INVALID, "the first tile or block is from 0 to 255, not %d",
                       options->first_graphic);
    if (options->max_graphics < 0)
        return fk_fail(error, FK_ERROR_INVALID, "the most tiles or blocks cannot be %d",
                       options->max_graphics);
    options->max_graphics = options->max_graphics ? options->max_graphics : INT_MAX;
    if (options->shifts < 0 || (options->shifts && 8 % options->shifts))
        return fk_fail(error, FK_ERROR_INVALID, "there can be 1, 2, 4 or 8 shifts, not %d",
                       options->shifts);
    return fk_clip_count(retro->book) || fk_fail(error, FK_ERROR_INVALID, "it has no clips");
}

static const char *first_value_name(const fk_step *step) {
    for (int i = 0; step->event_values && i < step->event_count; i++)
        if (step->event_values[i].count)
            return step->event_values[i].items->name;
    for (int i = 0; i < step->box_count; i++)
        if (step->boxes[i].values.count)
            return step->boxes[i].values.items->name;
    for (int i = 0; i < step->point_count; i++)
        if (step->points[i].values.count)
            return step->points[i].values.items->name;
    return step->values.count ? step->values.items->name : NULL;
}

static void warn_of_what_is_left_out(const fk_retro *retro) {
    const fk_book *book = retro->book;
    if (fk_rule_count(book) || fk_input_count(book))
        fk_warn(&retro->options, FK_WARNING_LOSS,
                "the tables hold no rules or inputs, so they are left out; change clip "
                "with fk_play");
    for (int clip = 0; clip < fk_clip_count(book); clip++) {
        const fk_step *steps = fk_clip_steps(book, clip);
        fk_values own = fk_clip_get(book, clip)->values;
        const char *value = own.count ? own.items->name : NULL;
        bool smooth = false;
        for (int i = fk_clip_get(book, clip)->step_count - 1; i >= 0; i--) {
            value = value ? value : first_value_name(&steps[i]);
            smooth |= steps[i].smooth && (steps[i].move_x || steps[i].move_y);
        }
        if (value)
            fk_warn(&retro->options, FK_WARNING_LOSS,
                    "clip '%s': the tables hold no values, so '%s' and any others are left out",
                    fk_safe_name_of(fk_clip_get(book, clip)->name).text,
                    fk_safe_name_of(value).text);
        if (smooth)
            fk_warn(&retro->options, FK_WARNING_LOSS,
                    "clip '%s': the tables hold no smooth movement, so it comes as each step ends",
                    fk_safe_name_of(fk_clip_get(book, clip)->name).text);
    }
    if (!retro->machine->turns)
        fk_warn_of_facings(FK_LISTENER(&retro->options), book, FK_NONE);
}

/* pasmo does not look for an included file beside the one that includes it. So the graphics of each
 * book need a name of their own. */
static bool name_graphics_file(fk_retro *retro) {
    const char *usual = retro->machine->graphics_file;
    retro->graphics_file = retro->options.label_prefix && retro->machine->assembler == &fk_pasmo
                               ? fk_arena_print(&retro->arena, "%s_%s", retro->labels.lower, usual)
                               : usual;
    return retro->graphics_file;
}

static bool add_choices(fk_retro *retro) {
    return fk_retro_label_choices(retro) &&
           fk_retro_count_full_table(retro, 0, FK_MAP_BYTES * retro->pictures.recolourings.count);
}

bool fk_retro_convert(fk_retro *retro, const fk_book *book, fk_machine machine,
                      const fk_retro_options *options, fk_error *error) {
    *retro = (fk_retro){.book = book, .start_x = FK_NONE};
    if (options)
        retro->options = *options;
    retro->arena = fk_arena_start(&retro->options.allocator, error);
    retro->graphic_bytes = retro->tables = retro->limits =
        fk_buffer_start(&retro->options.allocator);
    bool ok = settle_options(retro, machine) && fk_retro_check_picture_options(retro) &&
              fk_retro_dress(retro) && fk_retro_start_labels(retro) && name_graphics_file(retro) &&
              fk_retro_write_scripts(retro) && fk_retro_find_cels(retro) &&
              fk_retro_match_colours(retro);
    for (int i = 0; ok && i < retro->poses.count; i++)
        ok = fk_retro_count_table(retro, retro->poses.items[i].clip, retro->machine->pose_bytes);
    if (!ok || !retro->machine->convert(retro) || !add_choices(retro) ||
        !fk_retro_plan_scenes(retro))
        return false;
    if (retro->machine->table_room)
        fk_retro_note_limit(retro, retro->table_bytes, retro->machine->table_room,
                            "bytes for tables beside the demo");
    fk_retro_warn_of_colours(retro);
    warn_of_what_is_left_out(retro);
    return !(retro->labels.failed || retro->tables.failed || retro->limits.failed) ||
           fk_fail_memory(error);
}

void fk_retro_free(fk_retro *retro) {
    fk_buffer_free(&retro->graphic_bytes);
    fk_buffer_free(&retro->tables);
    fk_buffer_free(&retro->limits);
    fk_book_free(retro->pictures.dressed);
    fk_arena_free(&retro->arena);
}

static bool is_earlier_table(const fk_old_file *old) {
    const char *mark = strstr(old->bytes, "written by flickbook retro.");
    return mark && mark < old->bytes + strcspn(old->bytes, "\n");
}

/* Graphics have no header, so the tables beside them must speak for them. */
static bool is_earlier_graphics(const fk_old_file *old) {
    fk_old_file book =
        fk_old_file_read(old->arena, fk_path_beside(old->arena, old->path, "book.inc"));
    return book.bytes && is_earlier_table(&book);
}

/* A file of asm/ is known by its first line, which must therefore stay the same in every release.
 */
static bool is_earlier_assembly(const fk_old_file *old) {
    size_t length = strcspn(old->bytes, "\r\n");
    for (const fk_asm_file *file = fk_asm_files; file->path; file++)
        if (length < file->size && file->bytes[length] == '\n' && length &&
            memcmp(file->bytes, old->bytes, length) == 0)
            return true;
    return false;
}

typedef struct writer {
    const fk_retro *retro;
    const char *folder;
    fk_outputs outputs;
} writer;

static bool add_file(writer *w, const char *name, const fk_buffer *content,
                     fk_recogniser *is_earlier) {
    const char *path = name ? fk_arena_print(&w->outputs.arena, "%s/%s", w->folder, name) : NULL;
    return path && fk_outputs_add(&w->outputs, path, content, is_earlier);
}

static bool add_printed(writer *w, const char *name, void (*print)(const fk_retro *, fk_buffer *)) {
    fk_buffer content = fk_buffer_start(&w->retro->options.allocator);
    print(w->retro, &content);
    bool ok = add_file(w, name, &content, is_earlier_table);
    fk_buffer_free(&content);
    return ok;
}

/* Adds the files of one folder of asm/. */
static bool add_assembly(writer *w, const char *from) {
    bool ok = true;
    for (const fk_asm_file *file = fk_asm_files; ok && file->path; file++) {
        if (strncmp(file->path, from, strlen(from)) != 0)
            continue;
        fk_buffer content = fk_buffer_start(&w->retro->options.allocator);
        fk_retro_print_source(w->retro, file, &content);
        ok = add_file(w, file->path + strlen(from), &content, is_earlier_assembly);
        fk_buffer_free(&content);
    }
    return ok;
}

static bool add_files_for_c(writer *w) {
    fk_arena *arena = &w->outputs.arena;
    const char *book = w->retro->labels.lower;
    return add_printed(w, fk_arena_print(arena, "%s_book.h", book), fk_retro_print_header) &&
           add_printed(w, fk_arena_print(arena, "%s_book.s", book), fk_retro_print_module) &&
           (!w->retro->machine->flips ||
            add_printed(w, fk_arena_print(arena, "%s_flipped.s", book), fk_retro_print_flipped));
}

static bool write_files(const fk_retro *retro, const char *folder) {
    const fk_machine_info *machine = retro->machine;
    writer w = {retro, folder, fk_outputs_start(&retro->options.allocator, retro->arena.error)};
    w.outputs.force = retro->options.force;
    bool ok = add_printed(&w, "book.inc", fk_retro_print_book) &&
              add_printed(&w, "scenes.inc", fk_retro_print_scenes) &&
              add_file(&w, retro->graphics_file, &retro->graphic_bytes, is_earlier_graphics) &&
              (machine->assembler != &fk_ca65 || add_files_for_c(&w)) && add_assembly(&w, "all/") &&
              add_assembly(&w, machine->assembler->folder) && add_assembly(&w, machine->folder);
    return fk_outputs_finish(&w.outputs, ok);
}

static bool save(fk_retro *retro, const char *folder) {
    fk_buffer report = fk_buffer_start(&retro->options.allocator);
    fk_retro_print_report(retro, folder, &report);
    bool ok = report.failed ? fk_fail_memory(retro->arena.error) : write_files(retro, folder);
    if (ok && retro->options.on_report)
        retro->options.on_report(retro->options.user, (const char *)report.bytes);
    fk_buffer_free(&report);
    return ok;
}

bool fk_save_retro(const fk_book *book, fk_machine machine, const char *folder,
                   const fk_retro_options *options, fk_error *error) {
    if (!book || !folder || !*folder)
        return fk_fail(error, FK_ERROR_INVALID, "a book and a folder are needed");
    fk_retro retro;
    bool ok = fk_retro_convert(&retro, book, machine, options, error) && save(&retro, folder);
    fk_retro_free(&retro);
    return ok;
}
