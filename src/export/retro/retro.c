/* Runs the stages of a conversion in order, and warns of what the tables leave out. */
#include "export/retro/retro.h"
#include "book/book.h"
#include "export/choices.h"

#include <flickbook/copy.h>

#include <string.h>

static bool wears_anything(const fk_retro *retro) {
    return memcmp(&retro->options.outfit, &(fk_outfit){{0}}, sizeof(fk_outfit)) != 0;
}

/* Replaces the conversion's book with a copy that wears the outfit, and faces the way that the
 * options say. */
static bool dress(fk_retro *retro) {
    fk_flatten_options options = {.outfit = retro->options.outfit,
                                  .direction = retro->options.direction,
                                  .allocator = retro->options.allocator};
    retro->pictures.wardrobe = retro->book;
    if (!wears_anything(retro) && options.direction.x == 0 && options.direction.y == 0)
        return true;
    retro->book = retro->pictures.dressed =
        fk_book_flatten(retro->book, &options, retro->arena.error);
    return retro->book != NULL;
}

/* A choice that only recolours is in the tables, so it is no loss. */
static void warn_of_layers(const fk_retro *retro) {
    const fk_book *book = retro->pictures.wardrobe;
    int choices = 0;
    for (int slot = 0; slot < fk_slot_count(book); slot++)
        choices += fk_slot_get(book, slot)->choice_count;
    if (!wears_anything(retro) && (!choices || choices > retro->pictures.recolourings.count))
        fk_warn_of_layers(FK_LISTENER(&retro->options), book);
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
    bool ok = fk_retro_settle_options(retro, machine) && dress(retro) &&
              fk_retro_start_labels(retro) && name_graphics_file(retro) &&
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
    warn_of_layers(retro);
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

static bool save(fk_retro *retro, const char *folder) {
    fk_buffer report = fk_buffer_start(&retro->options.allocator);
    fk_retro_print_report(retro, folder, &report);
    bool ok =
        report.failed ? fk_fail_memory(retro->arena.error) : fk_retro_write_files(retro, folder);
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
