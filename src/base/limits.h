/* Holding a load to its limits. */
#ifndef FK_BASE_LIMITS_H
#define FK_BASE_LIMITS_H

#include <flickbook/base.h>

/* A copy with the defaults filled in. `limits` may be NULL. */
fk_limits fk_limits_resolve(const fk_limits *limits);

/* Whether an image of this size may be decoded after `*pixels` others, to which it is added. */
bool fk_limits_admit_image(const fk_limits *resolved, int64_t width, int64_t height,
                           int64_t *pixels, fk_error *error);

/* Ends each message about the limit of pixels. */
#define FK_RAISE_PIXELS "; raise it with --max-pixels, or with fk_limits.pixels in C"

#endif
