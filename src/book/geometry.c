#include <flickbook/geometry.h>

bool fk_rect_contains(fk_rect rect, fk_vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static bool spans_overlap(float a, float a_length, float b, float b_length) {
    return a_length > 0 && b_length > 0 && a < b + b_length && b < a + a_length;
}

bool fk_rect_intersects(fk_rect a, fk_rect b) {
    return spans_overlap(a.x, a.width, b.x, b.width) && spans_overlap(a.y, a.height, b.y, b.height);
}

fk_vec2 fk_rect_centre(fk_rect rect) {
    return (fk_vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}
