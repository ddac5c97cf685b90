#include "draw/transform.h"

#include "base/memory.h"

#include <math.h>

/* The cosine and sine, by a series of our own: libm's differ in the last bit between platforms, and
 * miss the exact 0 and 1 at the quarter turns. */
static fk_vec2 direction_of(float degrees) {
    double turns = isfinite(degrees) ? (double)degrees / 360 : 0;
    double quarters = (turns - floor(turns)) * 4, nearest = floor(quarters + 0.5);
    double angle = (quarters - nearest) * 1.5707963267948966, cosine = 1, sine = 1;
    for (int n = 12; n > 0; n -= 2) {
        cosine = 1 - cosine * angle * angle / (n * (n - 1));
        sine = 1 - sine * angle * angle / (n * (n + 1));
    }
    fk_vec2 direction = {(float)cosine, (float)(sine * angle)};
    for (int quarter = 0; quarter < (int)nearest; quarter++)
        direction = (fk_vec2){-direction.y, direction.x};
    return direction;
}

/* Flips, then scales, then rotates, all about the origin. */
static fk_transform orientation(fk_place place, fk_flip flip) {
    fk_vec2 scale = fk_flipped_scale(&place, flip);
    fk_vec2 turn = place.rotation == 0 ? (fk_vec2){1, 0} : direction_of(place.rotation);
    return (fk_transform){.right = {turn.x * scale.x, turn.y * scale.x},
                          .down = {-turn.y * scale.y, turn.x * scale.y}};
}

fk_transform fk_sprite_transform(fk_sprite sprite, fk_place place) {
    fk_flip flip = sprite.flip ^ place.flip;
    fk_vec2 pivot = fk_anchor_pivot(sprite.anchor, flip);
    fk_transform transform = orientation(place, flip);
    transform.origin = (fk_vec2){place.x, place.y};
    transform.origin = fk_transform_point(&transform, -pivot.x, -pivot.y);
    return transform;
}

fk_vec2 fk_place_vector(fk_place place, fk_vec2 vector) {
    fk_transform transform = orientation(place, place.flip);
    return fk_transform_point(&transform, vector.x, vector.y);
}

void fk_transform_corners(const fk_transform *transform, fk_rect rect, fk_vec2 corners[4]) {
    float right = rect.x + rect.width, bottom = rect.y + rect.height;
    corners[0] = fk_transform_point(transform, rect.x, rect.y);
    corners[1] = fk_transform_point(transform, right, rect.y);
    corners[2] = fk_transform_point(transform, right, bottom);
    corners[3] = fk_transform_point(transform, rect.x, bottom);
}

bool fk_transform_invert(const fk_transform *transform, fk_transform *inverse) {
    fk_vec2 right = transform->right, down = transform->down;
    float area = right.x * down.y - right.y * down.x;
    if (!isnormal(area))
        return false;
    *inverse = (fk_transform){.right = {down.y / area, -right.y / area},
                              .down = {-down.x / area, right.x / area}};
    inverse->origin = fk_transform_point(inverse, -transform->origin.x, -transform->origin.y);
    return isfinite(inverse->origin.x) && isfinite(inverse->origin.y);
}

fk_rect fk_corners_bounds(const fk_vec2 corners[4]) {
    fk_vec2 low = corners[0], high = corners[0];
    for (int i = 1; i < 4; i++) {
        low = (fk_vec2){FK_MIN(low.x, corners[i].x), FK_MIN(low.y, corners[i].y)};
        high = (fk_vec2){FK_MAX(high.x, corners[i].x), FK_MAX(high.y, corners[i].y)};
    }
    return (fk_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}
