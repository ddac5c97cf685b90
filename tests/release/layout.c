/* The sizes, offsets and numbers that saved bytes, shaders and bindings rely on. */
#include "release.h"

#define AT(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #type "." #field)
#define IS(name, value) _Static_assert((name) == (value), #name)

IS(sizeof(fk_player), 24);
AT(fk_player, left, 0);
AT(fk_player, clip, 8);
AT(fk_player, step, 12);
AT(fk_player, speed, 16);
AT(fk_player, remainder, 20);
AT(fk_player, flags, 22);

IS(sizeof(fk_actor), 64);
AT(fk_actor, player, 0);
AT(fk_actor, inputs, 24);

IS(sizeof(fk_vertex), 20);
AT(fk_vertex, x, 0);
AT(fk_vertex, y, 4);
AT(fk_vertex, tint.r, 8);
AT(fk_vertex, tint.g, 9);
AT(fk_vertex, tint.b, 10);
AT(fk_vertex, tint.a, 11);
AT(fk_vertex, u, 12);
AT(fk_vertex, v, 16);

/* Other structs grow only at the end, so their last old fields stay where they were. */
AT(fk_place, depth, 32);
#if UINTPTR_MAX == UINT64_MAX
AT(fk_sprite, flip, 28);
AT(fk_step, start, 72);
AT(fk_clip, length, 24);
AT(fk_drawing, pivot, 56);
AT(fk_event, name, 32);
AT(fk_run, quad_count, 20);
AT(fk_mesh, run_count, 28);
AT(fk_canvas, clip, 32);
#endif

/* The last old value of an enum moves if a new one is put before it. */
IS(FK_ERROR_MEMORY, 4);
IS(FK_FLIP_XY, 3);
IS(FK_TURN_ANTICLOCKWISE, 2);
IS(FK_INPUT_TRIGGER, 2);
IS(FK_IS_MORE, 6);
IS(FK_BLEND_ADD, 1);
IS(FK_EVENT_FINISH, 3);
IS(FK_ORDER_PAGE, 2);
IS(FK_BGRA, 1);
IS(FK_PIVOT_BOTTOM, 3);
IS(FK_GUESS_ALWAYS, 2);
IS(FK_MACHINE_ZX, 2);
IS(FK_VIDEO_NTSC, 2);
IS(FK_MASKS_NONE, 2);

IS(FK_SECOND, 1000 * FK_MILLISECOND);
IS(FK_MAX_HOLD, 60963840000000);
_Static_assert(FK_MAX_INPUTS > 31 && FK_MAX_NUMBERS > 7 && FK_MAX_RULES > 1023, "rule limits");
_Static_assert(FK_MAX_MOVE > 32766 && FK_MAX_PAGE_SIZE > 32767 && FK_MAX_PADDING > 255, "limits");
