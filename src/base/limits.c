/* The library's version, and the limits on what a load may take. */
#include "base/limits.h"

#include "base/error.h"

const char *fk_version(void) {
    return FK_VERSION;
}

fk_limits fk_default_limits(void) {
    return (fk_limits){.image_side = 32768,
                       .drawings = 1 << 20,
                       .steps = 1 << 20,
                       .pixels = 1 << 28,
                       .text_bytes = 64 << 20};
}

fk_limits fk_limits_resolve(const fk_limits *limits) {
    fk_limits usual = fk_default_limits(), given = limits ? *limits : usual;
    return (fk_limits){
        .image_side = given.image_side > 0 ? given.image_side : usual.image_side,
        .drawings = given.drawings > 0 ? given.drawings : usual.drawings,
        .steps = given.steps > 0 ? given.steps : usual.steps,
        .pixels = given.pixels > 0 ? given.pixels : usual.pixels,
        .text_bytes = given.text_bytes > 0 ? given.text_bytes : usual.text_bytes,
    };
}

bool fk_limits_admit_image(const fk_limits *resolved, int64_t width, int64_t height,
                           int64_t *pixels, fk_error *error) {
    long long across = width, down = height;
    if (width <= 0 || height <= 0)
        return fk_fail(error, FK_ERROR_INVALID, "an image of %lldx%lld is empty", across, down);
    if (width > resolved->image_side || height > resolved->image_side)
        return fk_fail(error, FK_ERROR_LIMIT,
                       "an image of %lldx%lld is past the limit of %d pixels in width or height",
                       across, down, resolved->image_side);
    if (width * height > resolved->pixels - *pixels)
        return fk_fail(error, FK_ERROR_LIMIT,
                       "an image of %lldx%lld takes the load past the limit of %lld decoded "
                       "pixels" FK_RAISE_PIXELS,
                       across, down, (long long)resolved->pixels);
    *pixels += width * height;
    return true;
}
