/* The order of the work, and the files that it ends in. */
#include "book/book.h"
#include "export/retro/asm_files.h"
#include "export/retro/port.h"
#include "system/path.h"

#include <string.h>

static bool settle_options(fk_port *port, fk_machine machine) {
    static const fk_machine_facts *const machines[] = {&fk_c64, &fk_nes, &fk_zx};
    fk_retro_options *options = &port->options;
    fk_error *error = port->arena.error;
    if ((unsigned)machine > FK_MACHINE_ZX || (unsigned)options->video > FK_VIDEO_NTSC ||
        (unsigned)options->masks > FK_MASKS_NONE)
        return fk_fail(error, FK_ERROR_INVALID, "there is no such machine, video or kind of mask");
    port->machine = machines[machine];
    options->video = options->video ? options->video : port->machine->usual_video;
    if (!fk_machine_rate(port->machine, options->video).frames)
        return fk_fail(error, FK_ERROR_INVALID, "the %s is PAL only", port->machine->name);
    if (machine != FK_MACHINE_ZX && (options->masks || options->shifts))
        return fk_fail(error, FK_ERROR_INVALID, "only the Spectrum has masks and shifts");
    if (options->shifts < 0 || (options->shifts && 8 % options->shifts))
        return fk_fail(error, FK_ERROR_INVALID, "there can be 1, 2, 4 or 8 shifts, not %d",
                       options->shifts);
    return fk_clip_count(port->book) || fk_fail(error, FK_ERROR_INVALID, "it has no clips");
}

static void warn_of_what_is_left_out(const fk_port *port) {
    const fk_book *book = port->book;
    if (fk_rule_count(book) || fk_input_count(book))
        fk_port_warn(port, "the tables hold no rules or inputs, so they are left out; change clip "
                           "with fk_play");
    for (int clip = 0; clip < fk_clip_count(book); clip++) {
        const fk_step *steps = fk_clip_steps(book, clip);
        const char *box = NULL, *point = NULL;
        for (int i = fk_clip_get(book, clip)->step_count - 1; i >= 0; i--) {
            box = steps[i].box_count ? steps[i].boxes[0].name : box;
            point = steps[i].point_count ? steps[i].points[0].name : point;
        }
        fk_caption name = fk_caption_of(fk_clip_get(book, clip)->name);
        if (box)
            fk_port_warn(port,
                         "clip '%s': the tables hold no boxes, so '%s' and any others are "
                         "left out",
                         name.text, fk_caption_of(box).text);
        if (point)
            fk_port_warn(port,
                         "clip '%s': the tables hold no points, so '%s' and any others are "
                         "left out",
                         name.text, fk_caption_of(point).text);
    }
}

static void warn_of_merged_colours(const fk_port *port) {
    const fk_art_colour *colours = port->colours;
    for (int a = 1; a <= port->colour_count; a++)
        for (int b = a + 1; b <= port->colour_count; b++)
            if (colours[a].shown == colours[b].shown)
                fk_port_warn(port, "#%06x and #%06x are nearest to the same colour of the %s",
                             (unsigned)colours[a].rgb, (unsigned)colours[b].rgb,
                             port->machine->name);
}

bool fk_port_convert(fk_port *port, const fk_book *book, fk_machine machine,
                     const fk_retro_options *options, fk_error *error) {
    *port = (fk_port){.book = book, .start_x = FK_NONE};
    if (options)
        port->options = *options;
    port->arena = fk_arena_start(&port->options.allocator, error);
    port->graphic_bytes = port->constants = port->tables = port->limits =
        fk_buffer_start(&port->options.allocator);
    bool ok = settle_options(port, machine) && fk_port_write_scripts(port);
    for (int i = 0; ok && i < port->poses.count; i++)
        ok = fk_port_spend(port, port->poses.items[i].clip, port->machine->pose_bytes);
    if (!ok || !port->machine->convert(port) || !fk_port_plan_scenes(port))
        return false;
    if (port->machine->table_room)
        fk_port_note_limit(port, port->table_bytes, port->machine->table_room,
                           "bytes for tables beside the demo");
    warn_of_merged_colours(port);
    warn_of_what_is_left_out(port);
    return !(port->constants.failed || port->tables.failed || port->limits.failed) ||
           fk_fail_memory(error);
}

void fk_port_free(fk_port *port) {
    fk_buffer_free(&port->graphic_bytes);
    fk_buffer_free(&port->constants);
    fk_buffer_free(&port->tables);
    fk_buffer_free(&port->limits);
    fk_arena_free(&port->arena);
}

static bool add_file(fk_outputs *outputs, const char *folder, const char *name,
                     const fk_buffer *content) {
    const char *path = fk_arena_print(&outputs->arena, "%s/%s", folder, name);
    return path && fk_outputs_add(outputs, path, content);
}

/* Adds the files of one folder of asm/. */
static bool add_assembly(fk_outputs *outputs, const char *folder, const char *from) {
    for (const fk_asm_file *file = fk_asm_files; file->path; file++) {
        fk_buffer content = {.bytes = (uint8_t *)file->bytes, .size = file->size};
        if (strncmp(file->path, from, strlen(from)) == 0 &&
            !add_file(outputs, folder, file->path + strlen(from), &content))
            return false;
    }
    return true;
}

static bool write_files(fk_port *port, const char *folder) {
    const fk_machine_facts *machine = port->machine;
    fk_outputs outputs = fk_outputs_start(&port->options.allocator, port->arena.error);
    fk_buffer book = fk_buffer_start(&port->options.allocator), scenes = book;
    fk_port_print_scenes(port, &scenes);
    bool ok = fk_port_print_book(port, &book) && add_file(&outputs, folder, "book.inc", &book) &&
              add_file(&outputs, folder, "scenes.inc", &scenes) &&
              add_file(&outputs, folder, machine->graphics_file, &port->graphic_bytes) &&
              add_assembly(&outputs, folder, "all/") &&
              add_assembly(&outputs, folder, machine->dialect->folder) &&
              add_assembly(&outputs, folder, machine->folder);
    fk_buffer_free(&book);
    fk_buffer_free(&scenes);
    return fk_outputs_finish(&outputs, ok);
}

static bool save(fk_port *port, const char *folder) {
    fk_buffer report = fk_buffer_start(&port->options.allocator);
    fk_port_print_report(port, folder, &report);
    bool ok = report.failed ? fk_fail_memory(port->arena.error) : write_files(port, folder);
    if (ok && port->options.on_report)
        port->options.on_report(port->options.user, (const char *)report.bytes);
    fk_buffer_free(&report);
    return ok;
}

bool fk_save_retro(const fk_book *book, fk_machine machine, const char *folder,
                   const fk_retro_options *options, fk_error *error) {
    if (!book || !folder || !*folder)
        return fk_fail(error, FK_ERROR_INVALID, "a book and a folder are needed");
    fk_port port;
    bool ok = fk_port_convert(&port, book, machine, options, error) && save(&port, folder);
    fk_port_free(&port);
    return ok;
}
