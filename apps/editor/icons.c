#include "editor/icons.h"

#include <cairo.h>

#include <stdlib.h>

/* As in SVG, M moves, L draws a line, C a curve, and Z closes. F fills what came before it. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): a long path takes two lines */
static const char *const paths[] = {
    [ICON_EDIT] = "M2.5 13.5 L3.5 10 L11 2.5 L13.5 5 L6 12.5 Z M9.5 4 L12 6.5",
    [ICON_SAVE] = "M2.5 2.5 L11 2.5 L13.5 5 L13.5 13.5 L2.5 13.5 Z M5.5 2.5 L5.5 5.5 L9.5 5.5 "
                  "M5.5 13.5 L5.5 9.5 L10.5 9.5 L10.5 13.5",
    [ICON_SAVE_AS] = "M5.5 13.5 L2.5 13.5 L2.5 2.5 L11 2.5 L12.5 4 M5.5 2.5 L5.5 5.5 L9.5 5.5 "
                     "M8 14 L8.5 11.5 L13 7 L15 9 L10.5 13.5 Z",
    [ICON_UNDO] = "M5.5 3.5 L2.5 6.5 L5.5 9.5 M2.5 6.5 L10 6.5 C14.5 6.5 14.5 12.5 10 12.5 L7 12.5",
    [ICON_REDO] = "M10.5 3.5 L13.5 6.5 L10.5 9.5 M13.5 6.5 L6 6.5 C1.5 6.5 1.5 12.5 6 12.5 L9 12.5",
    [ICON_SEARCH] = "M3 7 C3 1.7 11 1.7 11 7 C11 12.3 3 12.3 3 7 M10 10 L13.5 13.5",
    [ICON_CLOSE] = "M4.5 4.5 L11.5 11.5 M11.5 4.5 L4.5 11.5",
    [ICON_CHECK] = "M4 8.5 L7 11.5 L12 5",
    [ICON_DOWN] = "M4.5 6.5 L8 10 L11.5 6.5",
    [ICON_LEFT] = "M9.5 4.5 L6 8 L9.5 11.5",
    [ICON_RIGHT] = "M6.5 4.5 L10 8 L6.5 11.5",
    [ICON_PLUS] = "M3.5 7.5 L11.5 7.5 M7.5 3.5 L7.5 11.5",
    [ICON_MINUS] = "M3.5 7.5 L11.5 7.5",
    [ICON_FOLDER] = "M2.5 3.5 L6.5 3.5 L8 5.5 L13.5 5.5 L13.5 12.5 L2.5 12.5 Z",
    [ICON_PART] = "M8 2 L13.5 5 L13.5 11 L8 14 L2.5 11 L2.5 5 Z M2.5 5 L8 8 L13.5 5 M8 8 L8 14",
    [ICON_LOOP] = "M3.5 8 C3.5 5.5 4.5 5.5 6 5.5 L12.5 5.5 L10.5 3.5 "
                  "M12.5 8 C12.5 10.5 11.5 10.5 10 10.5 L3.5 10.5 L5.5 12.5",
    [ICON_ONCE] = "M3 8.5 L10 8.5 M7.5 6 L10 8.5 L7.5 11 M12.5 5 L12.5 12",
    [ICON_PLAY] = "M4.5 2.5 L13.5 8 L4.5 13.5 F",
    [ICON_PAUSE] = "M4 3 L7 3 L7 13 L4 13 M9 3 L12 3 L12 13 L9 13 F",
    [ICON_STEP_BACK] = "M3 4 L5 4 L5 12 L3 12 M12 3.5 L5.5 8 L12 12.5 F",
    [ICON_STEP_ON] = "M11 4 L13 4 L13 12 L11 12 M4 3.5 L10.5 8 L4 12.5 F",
    [ICON_SELECT] = "M4.5 2.5 L12.5 9 L8.5 9.7 L5.5 13 Z",
    [ICON_BOX] = "M2.5 3.5 L13.5 3.5 L13.5 12.5 L2.5 12.5 Z",
    [ICON_POINT] = "M7.5 2.5 L7.5 5.5 M7.5 9.5 L7.5 12.5 M2.5 7.5 L5.5 7.5 M9.5 7.5 L12.5 7.5",
    [ICON_PIVOT] = "M2.5 12.5 L12.5 12.5 M7.5 2.5 L7.5 12 M4.5 8.5 L7.5 12 L10.5 8.5",
    [ICON_GRID] = "M2.5 2.5 L12.5 2.5 L12.5 12.5 L2.5 12.5 Z M7.5 2.5 L7.5 12.5 M2.5 7.5 L12.5 7.5",
    [ICON_EVENT] = "M8 3.5 L12.5 8 L8 12.5 L3.5 8 F",
    [ICON_COPY] = "M5.5 5.5 L13.5 5.5 L13.5 13.5 L5.5 13.5 Z M2.5 10.5 L2.5 2.5 L10.5 2.5",
    [ICON_BIN] = "M2.5 4.5 L13.5 4.5 M6.5 2.5 L9.5 2.5 M4 4.5 L4.7 13.5 L11.3 13.5 L12 4.5",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static void follow(cairo_t *pen, const char *path) {
    while (*path) {
        char command = *path++, *end;
        double n[6];
        for (int i = 0; i < 6; i++, path = end)
            n[i] = strtod(path, &end);
        if (command == 'M')
            cairo_move_to(pen, n[0], n[1]);
        else if (command == 'L')
            cairo_line_to(pen, n[0], n[1]);
        else if (command == 'C')
            cairo_curve_to(pen, n[0], n[1], n[2], n[3], n[4], n[5]);
        else if (command == 'Z')
            cairo_close_path(pen);
        else if (command == 'F')
            cairo_fill(pen);
    }
}

void icon_draw(icon which, int density, uint8_t *coverage) {
    int side = ICON_SIDE * density;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(coverage, CAIRO_FORMAT_A8, side, side, side);
    cairo_t *pen = cairo_create(surface);
    cairo_scale(pen, density, density);
    cairo_set_line_width(pen, 1.2);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    follow(pen, paths[which]);
    cairo_stroke(pen);
    cairo_destroy(pen);
    cairo_surface_destroy(surface);
}
