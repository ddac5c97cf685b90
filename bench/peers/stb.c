/* How stb_rect_pack places rectangles. It is compiled here, with the same flags as our packer. */
#include "pack/placer.h"

#include <stdlib.h>

#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

static bool place(fk_area *areas, int count, int width, int max_height, int heuristic) {
    stbrp_node *nodes = malloc((size_t)width * sizeof *nodes);
    stbrp_rect *rects = malloc((size_t)count * sizeof *rects);
    bool placed = nodes && rects;
    if (placed) {
        for (int i = 0; i < count; i++)
            rects[i] = (stbrp_rect){.w = areas[i].width, .h = areas[i].height};
        stbrp_context context;
        stbrp_init_target(&context, width, max_height, nodes, width);
        stbrp_setup_heuristic(&context, heuristic ? STBRP_HEURISTIC_Skyline_BF_sortHeight
                                                  : STBRP_HEURISTIC_Skyline_BL_sortHeight);
        placed = stbrp_pack_rects(&context, rects, count);
    }
    for (int i = 0; placed && i < count; i++) {
        areas[i].x = rects[i].x;
        areas[i].y = rects[i].y;
    }
    free(nodes);
    free(rects);
    return placed;
}

const pack_placer placer = {.heuristics = 2, .place = place};
