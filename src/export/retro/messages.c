#include "base/text.h"
#include "export/retro/port.h"

#include <stdio.h>
#include <string.h>

fk_caption fk_caption_of(const char *name) {
    fk_caption caption = {{0}};
    size_t length = FK_MIN(strlen(name), sizeof caption.text - 1);
    memcpy(caption.text, name, fk_text_valid_length(name, length));
    fk_text_make_printable(caption.text);
    return caption;
}

bool fk_port_refuse(const fk_port *port, fk_status status, int drawing, int x, int y,
                    const char *rule, ...) {
    fk_error why;
    va_list arguments;
    va_start(arguments, rule);
    fk_error_set_list(&why, status, rule, arguments);
    va_end(arguments);

    char number[16];
    snprintf(number, sizeof number, "%d", drawing);
    const char *name = fk_drawing_get(port->book, drawing)->name;
    bool named = strcmp(name, number) != 0;
    return fk_fail(port->arena.error, status, "drawing %s%s%s%s, pixel %d,%d: %s", number,
                   named ? " ('" : "", named ? fk_caption_of(name).text : "", named ? "')" : "", x,
                   y, why.message);
}
