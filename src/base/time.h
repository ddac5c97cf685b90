/* Exact arithmetic on times. */
#ifndef FK_BASE_TIME_H
#define FK_BASE_TIME_H

#include <flickbook/base.h>

/* 200 years: the longest clip and the longest advance. Two such times add without overflow. */
#define FK_MAX_TIME (FK_SECOND * 60 * 60 * 24 * 365 * 200)

#define FK_DEFAULT_HOLD (100 * FK_MILLISECOND)
#define FK_DEFAULT_TICK (FK_SECOND / 60)

/* amount * part / whole, rounded down, for 0 <= part <= whole <= FK_MAX_TIME and 0 <= amount. */
int64_t fk_share(int64_t amount, int64_t part, int64_t whole);

/* The longest time that divides both. Neither may be negative. */
static inline fk_time fk_common_divisor(fk_time a, fk_time b) {
    return b ? fk_common_divisor(b, a % b) : a;
}

#endif
