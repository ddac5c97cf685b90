/* Small pictures for buttons. They are paths, so that they are sharp at any density and look the
 * same whatever fonts there are. */
#ifndef FK_EDITOR_ICONS_H
#define FK_EDITOR_ICONS_H

#include <stdint.h>

enum { ICON_SIDE = 16 };

typedef enum icon {
    ICON_EDIT,
    ICON_SAVE,
    ICON_SAVE_AS,
    ICON_UNDO,
    ICON_REDO,
    ICON_SEARCH,
    ICON_CLOSE,
    ICON_CHECK,
    ICON_DOWN,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_PLUS,
    ICON_MINUS,
    ICON_FOLDER,
    ICON_PART,
    ICON_LOOP,
    ICON_ONCE,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_STEP_BACK,
    ICON_STEP_ON,
    ICON_SELECT,
    ICON_BOX,
    ICON_POINT,
    ICON_PIVOT,
    ICON_GRID,
    ICON_EVENT,
    ICON_COPY,
    ICON_BIN
} icon;

/* Draws into a zeroed square of ICON_SIDE * density bytes a side. */
void icon_draw(icon which, int density, uint8_t *coverage);

#endif
