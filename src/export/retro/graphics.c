/* Graphics, each stored once, and the hardware sprites that show them. */
#include "export/retro/port.h"

#include <stdlib.h>
#include <string.h>

enum { SPRITE_BYTES = 4, END_OF_SPRITES = 128 };

/* The machine's room keeps the list short enough to search. */
int fk_port_reuse(fk_port *port, const fk_pose *pose, const uint8_t *bytes, int size,
                  bool flipped) {
    for (int i = 0; i < port->graphics.count; i++) {
        fk_graphic old = port->graphics.items[i];
        if (old.size == size &&
            memcmp(port->graphic_bytes.bytes + old.offset, bytes, (size_t)size) == 0) {
            *(flipped || pose->mirrors ? &port->mirroring_saved : &port->reuse_saved) += size;
            port->reuse_saved += (int64_t)size * (pose->drawing_count - 1);
            return i;
        }
    }
    return FK_NONE;
}

int fk_port_store(fk_port *port, const fk_pose *pose, fk_area area, const uint8_t *bytes,
                  int size) {
    int old = fk_port_reuse(port, pose, bytes, size, false);
    if (old != FK_NONE)
        return old;
    fk_graphic graphic = {(int)port->graphic_bytes.size, size};
    int shared = port->machine->table_room ? 0 : port->table_bytes;
    if (graphic.offset + size + shared > port->machine->graphics_room) {
        fk_pose_first_ink(pose, area, &area.x, &area.y);
        fk_port_refuse(port, FK_ERROR_LIMIT, pose->drawing, area.x, area.y, "over budget: %s",
                       port->machine->graphics_rule);
        return FK_NONE;
    }
    fk_buffer_append(&port->graphic_bytes, bytes, (size_t)size);
    if (port->graphic_bytes.failed) {
        fk_fail_memory(port->arena.error);
        return FK_NONE;
    }
    port->scripts[pose->clip].graphic_bytes += size;
    port->mirroring_cost += pose->mirrors ? size : 0;
    port->reuse_saved += (int64_t)size * (pose->drawing_count - 1);
    return FK_PUSH(&port->arena, &port->graphics, graphic) ? port->graphics.count - 1 : FK_NONE;
}

bool fk_port_check_reach(const fk_port *port, const fk_pose *pose, fk_area area) {
    fk_area placed = fk_pose_place(pose, area);
    if (abs(placed.x) <= INT8_MAX && abs(placed.y) <= INT8_MAX)
        return true;
    fk_pose_first_ink(pose, area, &area.x, &area.y);
    return fk_port_refuse(port, FK_ERROR_LIMIT, pose->drawing, area.x, area.y,
                          "it is too far from the pivot: the tables reach %d pixels each way",
                          INT8_MAX);
}

bool fk_port_add_sprite(fk_port *port, fk_pose *pose, fk_area area, int graphic, int detail) {
    fk_area placed = fk_pose_place(pose, area);
    return fk_port_check_reach(port, pose, area) && fk_port_spend(port, pose->clip, SPRITE_BYTES) &&
           FK_PUSH(&port->arena, &pose->parts, (fk_part){placed.x, placed.y, graphic, detail});
}

int fk_port_print_sprites(fk_port *port, const char *fields) {
    int most = 0;
    fk_buffer_print(&port->tables, "\n; A pose's sprites are each %s. %d ends them.\n", fields,
                    END_OF_SPRITES);
    for (int i = 0; i < port->poses.count; i++) {
        const fk_pose *pose = &port->poses.items[i];
        fk_port_print_pose_label(port, i);
        for (int j = 0; j < pose->parts.count; j++) {
            fk_part part = pose->parts.items[j];
            fk_buffer_print(&port->tables, "    .byte <%d, <%d, %d, $%02X\n", part.x, part.y,
                            part.graphic, (unsigned)part.detail);
        }
        fk_buffer_print(&port->tables, "    .byte %d\n", END_OF_SPRITES);
        most = FK_MAX(most, pose->parts.count);
    }
    fk_port_define(port, "FK_SPRITES", most, "the most that a pose uses");
    return most;
}
