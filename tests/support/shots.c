#include "support/shots.h"

#include <math.h>

static uint8_t *shoot(fk_sprite sprite, fk_place place, fk_area area) {
    fk_canvas canvas = {.width = area.width, .height = area.height};
    canvas.pixels = calloc((size_t)area.width * area.height, 4);
    assert_non_null(canvas.pixels);
    place.x -= (float)area.x;
    place.y -= (float)area.y;
    assert_true(fk_canvas_draw(&canvas, sprite, place, NULL));
    return canvas.pixels;
}

bool assert_shown_alike(const char *label, fk_sprite a, fk_place a_place, fk_sprite b,
                        fk_place b_place) {
    fk_rect one = fk_sprite_bounds(a, a_place), other = fk_sprite_bounds(b, b_place);
    fk_area area = {.x = (int)fminf(one.x, other.x) - 2, .y = (int)fminf(one.y, other.y) - 2};
    area.width = (int)fmaxf(one.x + one.width, other.x + other.width) + 2 - area.x;
    area.height = (int)fmaxf(one.y + one.height, other.y + other.height) + 2 - area.y;
    uint8_t *first = shoot(a, a_place, area), *second = shoot(b, b_place, area);
    size_t size = (size_t)area.width * area.height * 4;
    bool shows = false;
    for (size_t at = 0; at < size; at++)
        shows |= first[at] != 0;
    if (memcmp(first, second, size) != 0)
        fail_msg("%s: the pictures differ", label);
    free(first);
    free(second);
    return shows;
}
