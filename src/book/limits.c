#include "base/error.h"
#include "book/book.h"

fk_limits fk_limits_resolve(const fk_limits *limits) {
    fk_limits given = limits ? *limits : (fk_limits){0};
    return (fk_limits){
        .image_side = given.image_side > 0 ? given.image_side : 32768,
        .drawings = given.drawings > 0 ? given.drawings : 1 << 20,
        .steps = given.steps > 0 ? given.steps : 1 << 20,
        .pixels = given.pixels > 0 ? given.pixels : 1 << 28,
        .text_bytes = given.text_bytes > 0 ? given.text_bytes : 64 << 20,
    };
}

bool fk_limits_admit_image(const fk_limits *resolved, int64_t width, int64_t height,
                           int64_t *pixels, fk_error *error) {
    long long across = width, down = height;
    if (width <= 0 || height <= 0)
        return fk_fail(error, FK_ERROR_INVALID, "an image of %lldx%lld is empty", across, down);
    if (width > resolved->image_side || height > resolved->image_side)
        return fk_fail(error, FK_ERROR_LIMIT,
                       "an image of %lldx%lld is past the limit of %d pixels a side", across, down,
                       resolved->image_side);
    if (width * height > resolved->pixels - *pixels)
        return fk_fail(error, FK_ERROR_LIMIT,
                       "an image of %lldx%lld takes the load past the limit of %lld decoded pixels",
                       across, down, (long long)resolved->pixels);
    *pixels += width * height;
    return true;
}
