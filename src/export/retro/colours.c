/* The art's colours, and the machine's nearest. */
#include "export/retro/port.h"

#include <limits.h>

static int channel_gap(uint32_t a, uint32_t b, int shift) {
    return (int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF);
}

/* In a television's terms: brightness, and two colour differences that count about double. These
 * palettes are muted, and plain RGB trades hue for brightness: it makes pure red a C64's orange. */
int fk_colour_distance(uint32_t a, uint32_t b) {
    int64_t red = channel_gap(a, b, 16), green = channel_gap(a, b, 8), blue = channel_gap(a, b, 0);
    int64_t y = 299 * red + 587 * green + 114 * blue; /* these three in thousandths */
    int64_t u = 1000 * blue - y, v = 1000 * red - y;
    return (int)((y * y + u * u * 5 / 8 + v * v) / 1000000);
}

int fk_nearest_colour(const fk_machine_facts *machine, uint32_t rgb, int first, int end) {
    int nearest = first, least = INT_MAX;
    for (int i = first; i < end; i++) {
        int distance = fk_colour_distance(rgb, machine->palette[i]);
        if (machine->palette[i] != FK_NO_COLOUR && distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

bool fk_port_refuse_colour(const fk_port *port, int drawing, int x, int y, uint32_t rgb) {
    return fk_port_refuse(
        port, FK_ERROR_INVALID, drawing, x, y, "#%06x is one colour too many: %s%s", (unsigned)rgb,
        port->machine->colour_rule,
        port->has_clear ? "" : "; if one is a background, make it clear with `key`");
}

int fk_port_colour(fk_port *port, const uint8_t *rgba, int drawing, int x, int y) {
    const fk_machine_facts *machine = port->machine;
    port->has_clear |= !rgba[3];
    if (!rgba[3])
        return 0;
    if (rgba[3] != 255) {
        fk_port_refuse(port, FK_ERROR_INVALID, drawing, x, y,
                       "its alpha is %d, but on the %s a pixel is either clear or solid", rgba[3],
                       machine->name);
        return FK_NONE;
    }
    uint32_t rgb = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    for (int i = 1; i <= port->colour_count; i++)
        if (port->colours[i].rgb == rgb)
            return i;
    if (port->colour_count == machine->most_colours) {
        fk_port_refuse_colour(port, drawing, x, y, rgb);
        return FK_NONE;
    }
    port->colours[++port->colour_count] =
        (fk_art_colour){rgb, fk_nearest_colour(machine, rgb, 0, machine->palette_size)};
    return port->colour_count;
}

static bool art_shows(const fk_port *port, int colour) {
    for (int i = 1; i <= port->colour_count; i++)
        if (port->colours[i].shown == colour)
            return true;
    return false;
}

int fk_port_spare_colour(const fk_port *port, const uint8_t *choices, int count) {
    int choice = 0;
    while (choice < count - 1 && art_shows(port, choices[choice]))
        choice++;
    return choices[choice];
}
