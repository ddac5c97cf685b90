/* The bar at the top: Open, Save, Undo and Redo, the file's name, and how it stands. */
#include "editor/panels.h"

enum { BUTTON = 26, GAP = 4, ROOM_FOR_LABELS = 900 };

static void put_command(scene *s, const viewer *v, fk_area *row, action what, icon which,
                        const char *label, const char *tip) {
    bool labelled = v->layout.header.width >= ROOM_FOR_LABELS;
    int width = labelled ? font_width(label) + ICON_SIDE + 20 : BUTTON;
    if (row->width < width)
        return;
    target button = {cut_left(row, width), (int)what, 0};
    put_icon_button(s, v, button, which, labelled ? label : "",
                    what == ACTION_SAVE && files_state(v)->unsaved);
    put_tip(s, button.area, tip);
    cut_left(row, GAP);
}

static phrase say_step(const char *verb, const char *label, const char *keys) {
    return label ? say("%s: %s (%s)", verb, label, keys) : say("%s (%s)", verb, keys);
}

static void put_commands(scene *s, const viewer *v, fk_area *row) {
    const editing_state *state = files_state(v);
    put_command(s, v, row, ACTION_BROWSE, ICON_FOLDER, "Open",
                "Open another file or folder (Ctrl+O)");
    if (v->document.editing) {
        put_command(s, v, row, ACTION_SAVE, ICON_SAVE, "Save",
                    say("Save %s (Ctrl+S)", state->path).text);
        put_command(s, v, row, ACTION_SAVE_AS, ICON_SAVE_AS, "Save as",
                    "Save under another name, or in another folder (Ctrl+Shift+S)");
        put_command(s, v, row, state->undo_label ? ACTION_UNDO : ACTION_NONE, ICON_UNDO, "Undo",
                    say_step("Undo", state->undo_label, "Ctrl+Z").text);
        put_command(s, v, row, state->redo_label ? ACTION_REDO : ACTION_NONE, ICON_REDO, "Redo",
                    say_step("Redo", state->redo_label, "Ctrl+Shift+Z").text);
    } else {
        put_command(s, v, row, ACTION_EDIT, ICON_EDIT, "Edit",
                    "Change clips, boxes, points and events (Ctrl+E)");
    }
    cut_left(row, PADDING);
}

static fk_area room_for_label(fk_area *row, const char *label) {
    fk_area area = cut_right(row, button_width(label));
    cut_right(row, 8);
    return area;
}

static void put_help_and_warnings(scene *s, const viewer *v, fk_area *row) {
    target help = {room_for_label(row, "Help"), ACTION_TOGGLE, OPTION_HELP};
    put_button(s, v, help, "Help", v->options & OPTION_HELP);
    put_tip(s, help.area, "List the keys (F1)");
    if (!v->document.warnings.count)
        return;
    phrase label = say_count(v->document.warnings.count, "warning");
    fk_area chip = room_for_label(row, label.text);
    scene_rounded(s, chip, COLOUR_WARNING);
    scene_text(s, chip, ALIGN_CENTRE, COLOUR_EVENT, label.text);
    scene_target(s, chip, ACTION_TOGGLE, OPTION_WARNINGS);
    put_tip(s, chip, "Show or hide the warnings (W)");
}

static void put_status(scene *s, const viewer *v, fk_area *row) {
    if (v->document.error.status != FK_OK)
        put_right(s, row, COLOUR_BAD, "Last good version", PADDING);
    else if (v->notice)
        put_right(s, row, COLOUR_GOOD, v->message.text, PADDING);
    else if (v->document.file_count && row->width > 400)
        put_right(s, row, COLOUR_FAINT,
                  say("Watching %s", say_count(v->document.file_count, "file").text).text, PADDING);
}

void compose_header(scene *s, const viewer *v, fk_area area) {
    const fk_book *book = v->document.book;
    fk_area row = area_inset(area, 8, (area.height - BUTTON) / 2);
    put_help_and_warnings(s, v, &row);
    put_commands(s, v, &row);
    cut_right(&row, GAP);
    fk_area name = {row.x, row.y, row.width * 2 / 3, row.height};
    cut_left(&row, scene_text(s, name, ALIGN_LEFT, COLOUR_BRIGHT, files_name(v)) + 8);
    if (files_state(v)->unsaved)
        put_left(s, &row, COLOUR_EVENT, "• Not saved", 8);
    cut_left(&row, 6);
    if (row.width > 60)
        put_status(s, v, &row);
    phrase summary = say("%s  ·  %s  ·  %s", say_count(fk_clip_count(book), "clip").text,
                         say_count(fk_drawing_count(book), "drawing").text,
                         say_count(fk_page_count(book), "page").text);
    if (font_width(summary.text) <= row.width)
        put_left(s, &row, COLOUR_QUIET, summary.text, 0);
}
