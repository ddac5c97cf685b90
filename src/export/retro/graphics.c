/* Stores each graphic that the poses are cut into once, and gives the poses their sprites. */
#include "export/retro/retro.h"

#include <stdlib.h>
#include <string.h>

enum { SPRITE_BYTES = 4 };

/* The machine's room keeps the list short enough to search. */
int fk_retro_find_graphic(fk_retro *retro, const fk_pose *pose, const uint8_t *bytes, int size,
                          bool flipped) {
    for (int i = 0; i < retro->graphics.count; i++) {
        fk_graphic old = retro->graphics.items[i];
        if (old.size == size &&
            memcmp(retro->graphic_bytes.bytes + old.offset, bytes, (size_t)size) == 0) {
            *(flipped || pose->mirrors ? &retro->mirroring_saved : &retro->reuse_saved) += size;
            retro->reuse_saved += (int64_t)size * (pose->drawing_count - 1);
            return i;
        }
    }
    return FK_NONE;
}

int fk_retro_add_graphic(fk_retro *retro, const fk_pose *pose, fk_area area, const uint8_t *bytes,
                         int size) {
    int old = fk_retro_find_graphic(retro, pose, bytes, size, false);
    if (old != FK_NONE)
        return old;
    fk_graphic graphic = {(int)retro->graphic_bytes.size, size};
    int shared = retro->machine->table_room ? 0 : retro->table_bytes;
    if (graphic.offset + size + shared > retro->machine->graphics_room) {
        fk_retro_refuse_area(retro, pose, area, "over budget: %s", retro->machine->graphics_rule);
        return FK_NONE;
    }
    fk_buffer_append(&retro->graphic_bytes, bytes, (size_t)size);
    if (retro->graphic_bytes.failed) {
        fk_fail_memory(retro->arena.error);
        return FK_NONE;
    }
    retro->scripts[pose->clip].graphic_bytes += size;
    retro->mirroring_cost += pose->mirrors ? size : 0;
    retro->reuse_saved += (int64_t)size * (pose->drawing_count - 1);
    return FK_PUSH(&retro->arena, &retro->graphics, graphic) ? retro->graphics.count - 1 : FK_NONE;
}

bool fk_retro_check_reach(const fk_retro *retro, const fk_pose *pose, fk_area area) {
    fk_area placed = fk_pose_place(pose, area);
    if (abs(placed.x) <= INT8_MAX && abs(placed.y) <= INT8_MAX)
        return true;
    return fk_retro_refuse_area(retro, pose, area,
                                "it is too far from the pivot: the tables reach %d pixels each way",
                                INT8_MAX);
}

bool fk_retro_add_sprite(fk_retro *retro, fk_pose *pose, fk_area area, int graphic, int detail) {
    fk_area placed = fk_pose_place(pose, area);
    return fk_retro_check_reach(retro, pose, area) &&
           fk_retro_count_table(retro, pose->clip, SPRITE_BYTES) &&
           FK_PUSH(&retro->arena, &pose->pieces, (fk_piece){placed.x, placed.y, graphic, detail});
}
