#include "page.inc"

#include <assert.h>

int main(void) {
    fk_book *map = fk_load("tiled/map.tmx", NULL, NULL);
    assert(map);
    int water = clip_of_tile(map, 5);
    assert(water != FK_NONE && water == fk_clip_find(map, "tile5"));
    assert(clip_of_tile(map, 0x80000005) == water);
    assert(clip_of_tile(map, 1) == FK_NONE);
    fk_book_free(map);
    return 0;
}
