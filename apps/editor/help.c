/* The card that lists the keys. */
#include "editor/tools/tools.h"

typedef struct help_row {
    const char *keys, *meaning;
} help_row;

static const help_row viewing[] = {
    {"Space", "Play or pause"},
    {"← →", "Step back, step on"},
    {"↑ ↓", "Choose a clip"},
    {"Ctrl+F", "Search the clips"},
    {"/", "Close or open folders"},
    {"Home", "Restart the clip"},
    {"[ ] N", "Slower, faster, normal"},
    {"L", "Repeat clips that end"},
    {"1 – 9", "Change an input"},
    {"R", "Follow the rules"},
    {"A D", "Turn the character"},
    {"S", "Choose a slot"},
    {"Z C", "Change what it wears"},
    {"W", "Warnings"},
    {"− + 0", "Zoom out, in, to fit"},
    {"F V", "Flip across, down"},
    {"B", "Next background"},
    {"O", "Onion skin"},
    {"P X T", "Show pivot, boxes, points"},
    {"Drag", "Scrub, or move the view"},
    {"Wheel", "Zoom, scroll or step"},
    {"Ctrl+O", "Open another file"},
    {"Ctrl+E", "Edit what is being viewed"},
    {"Q", "Quit"},
};

static const help_row editing_keys[] = {
    {"E", "Select"},
    {"M I U", "Box, point, pivot"},
    {"G J", "Sheet, new clip"},
    {"K", "Add an event"},
    {"Y", "Edit all facings"},
    {"Arrows", "Move the selected shape"},
    {", .", "Step, keeping it selected"},
    {"Shift+← →", "Select steps"},
    {"Ctrl+A", "Select all steps"},
    {"Ctrl+← →", "Move the steps"},
    {"Ctrl+D", "Duplicate the steps"},
    {"Ctrl+C V", "Copy, paste a shape"},
    {"Ctrl+R", "Copy to the selected steps"},
    {"Ctrl+Shift+R", "Copy to all steps"},
    {"Ctrl+L", "Loop, stop or go on"},
    {"Ctrl+Shift+L", "Reverse or ping-pong"},
    {"Ctrl+U", "Choose what gets a pivot"},
    {"Ctrl+Delete", "Remove the clip"},
    {"F4", "Clips or inspector"},
    {"F2", "Rename"},
    {"Delete", "Delete what is selected"},
    {"Tab", "Next field"},
    {"Esc", "Cancel, or select less"},
    {"Ctrl+Z Y", "Undo, redo"},
    {"Ctrl+S", "Save"},
    {"Ctrl+Shift+S", "Save as"},
};

void compose_help(scene *s, const viewer *v, fk_area area) {
    enum { COLUMN = 280, KEYS = 96, MARGIN = 20 };
    if (!(v->options & OPTION_HELP))
        return;
    int own = is_editing(v) ? COUNT_OF(editing_keys) : 0, count = own + COUNT_OF(viewing);
    int columns = clamp((area.width - 2 * MARGIN) / COLUMN, 1, own ? 3 : 2);
    int rows = (count + columns - 1) / columns;
    fk_area card = area_inset(area, most(area.width - columns * COLUMN - 2 * MARGIN, 0) / 2,
                              most(area.height - rows * ROW - HEADING - MARGIN, 0) / 2);
    scene_wash(s, area, COLOUR_LINE, 170);
    scene_target(s, area, ACTION_DISMISS, 0);
    put_card(s, card);

    card = area_inset(card, MARGIN - PADDING, 6);
    fk_area heading = put_heading(s, &card, "KEYS");
    put_right(s, &heading, COLOUR_FAINT, "Esc closes", 0);
    card = scroll_begin(s, v, SCROLLER_HELP, card, rows * ROW);
    for (int i = 0; i < count; i++) {
        help_row help = i < own ? editing_keys[i] : viewing[i - own];
        fk_area row = {card.x + PADDING + i / rows * COLUMN, card.y + i % rows * ROW,
                       least(COLUMN, card.width - PADDING) - 6, ROW};
        scene_text(s, cut_left(&row, KEYS), ALIGN_LEFT, COLOUR_ACCENT, help.keys);
        scene_text(s, row, ALIGN_LEFT, COLOUR_TEXT, help.meaning);
    }
}
