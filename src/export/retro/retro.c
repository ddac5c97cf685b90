/* Runs the stages of a conversion in order, and writes its files. */
#include "export/retro/retro.h"
#include "book/book.h"
#include "export/choices.h"
#include "export/retro/asm_files.h"
#include "system/output.h"
#include "system/path.h"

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
    if (options->shifts < 0 || (options->shifts && 8 % options->shifts))
        return fk_fail(error, FK_ERROR_INVALID, "there can be 1, 2, 4 or 8 shifts, not %d",
                       options->shifts);
    return fk_clip_count(retro->book) || fk_fail(error, FK_ERROR_INVALID, "it has no clips");
}

static void warn_of_missing(const fk_retro *retro, int clip, const char *what, const char *first) {
    if (first)
        fk_warn(&retro->options, FK_WARNING_LOSS,
                "clip '%s': the tables hold no %s, so '%s' and any others are left out",
                fk_safe_name_of(fk_clip_get(retro->book, clip)->name).text, what,
                fk_safe_name_of(first).text);
}

static const char *first_value_name(const fk_step *step) {
    for (int i = 0; step->event_values && i < step->event_count; i++)
        if (step->event_values[i].count)
            return step->event_values[i].items->name;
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
        const char *box = NULL, *point = NULL, *value = own.count ? own.items->name : NULL;
        bool smooth = false;
        for (int i = fk_clip_get(book, clip)->step_count - 1; i >= 0; i--) {
            box = steps[i].box_count ? steps[i].boxes[0].name : box;
            point = steps[i].point_count ? steps[i].points[0].name : point;
            value = value ? value : first_value_name(&steps[i]);
            smooth |= steps[i].smooth && (steps[i].move_x || steps[i].move_y);
        }
        warn_of_missing(retro, clip, "boxes", box);
        warn_of_missing(retro, clip, "points", point);
        warn_of_missing(retro, clip, "values", value);
        if (smooth)
            fk_warn(&retro->options, FK_WARNING_LOSS,
                    "clip '%s': the tables hold no smooth movement, so it comes as each step ends",
                    fk_safe_name_of(fk_clip_get(book, clip)->name).text);
    }
    fk_warn_of_facings(FK_LISTENER(&retro->options), book, FK_NONE);
}

bool fk_retro_convert(fk_retro *retro, const fk_book *book, fk_machine machine,
                      const fk_retro_options *options, fk_error *error) {
    *retro = (fk_retro){.book = book, .start_x = FK_NONE};
    if (options)
        retro->options = *options;
    retro->arena = fk_arena_start(&retro->options.allocator, error);
    retro->graphic_bytes = retro->constants = retro->tables = retro->limits =
        fk_buffer_start(&retro->options.allocator);
    bool ok = settle_options(retro, machine) && fk_retro_check_picture_options(retro) &&
              fk_retro_write_scripts(retro) && fk_retro_match_colours(retro);
    for (int i = 0; ok && i < retro->poses.count; i++)
        ok = fk_retro_count_table(retro, retro->poses.items[i].clip, retro->machine->pose_bytes);
    if (!ok || !retro->machine->convert(retro) || !fk_retro_plan_scenes(retro))
        return false;
    if (retro->machine->table_room)
        fk_retro_note_limit(retro, retro->table_bytes, retro->machine->table_room,
                            "bytes for tables beside the demo");
    fk_retro_warn_of_colours(retro);
    warn_of_what_is_left_out(retro);
    return !(retro->constants.failed || retro->tables.failed || retro->limits.failed) ||
           fk_fail_memory(error);
}

void fk_retro_free(fk_retro *retro) {
    fk_buffer_free(&retro->graphic_bytes);
    fk_buffer_free(&retro->constants);
    fk_buffer_free(&retro->tables);
    fk_buffer_free(&retro->limits);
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

static bool add_file(fk_outputs *outputs, const char *folder, const char *name,
                     const fk_buffer *content, fk_recogniser *is_earlier) {
    const char *path = fk_arena_print(&outputs->arena, "%s/%s", folder, name);
    return path && fk_outputs_add(outputs, path, content, is_earlier);
}

/* Adds the files of one folder of asm/. */
static bool add_assembly(fk_outputs *outputs, const char *folder, const char *from) {
    for (const fk_asm_file *file = fk_asm_files; file->path; file++) {
        fk_buffer content = {.bytes = (uint8_t *)file->bytes, .size = file->size};
        if (strncmp(file->path, from, strlen(from)) == 0 &&
            !add_file(outputs, folder, file->path + strlen(from), &content, is_earlier_assembly))
            return false;
    }
    return true;
}

static bool write_files(fk_retro *retro, const char *folder) {
    const fk_machine_info *machine = retro->machine;
    fk_outputs outputs = fk_outputs_start(&retro->options.allocator, retro->arena.error);
    outputs.force = retro->options.force;
    fk_buffer book = fk_buffer_start(&retro->options.allocator), scenes = book;
    fk_retro_print_scenes(retro, &scenes);
    bool ok = fk_retro_print_book(retro, &book) &&
              add_file(&outputs, folder, "book.inc", &book, is_earlier_table) &&
              add_file(&outputs, folder, "scenes.inc", &scenes, is_earlier_table) &&
              add_file(&outputs, folder, machine->graphics_file, &retro->graphic_bytes,
                       is_earlier_graphics) &&
              add_assembly(&outputs, folder, "all/") &&
              add_assembly(&outputs, folder, machine->assembler->folder) &&
              add_assembly(&outputs, folder, machine->folder);
    fk_buffer_free(&book);
    fk_buffer_free(&scenes);
    return fk_outputs_finish(&outputs, ok);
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
