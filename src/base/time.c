#include "base/time.h"

#include <math.h>

fk_time fk_seconds(double seconds) {
    double flicks = round(seconds * (double)FK_SECOND);
    if (fabs(flicks) < (double)FK_MAX_TIME)
        return (fk_time)flicks;
    return flicks > 0 ? FK_MAX_TIME : flicks < 0 ? -FK_MAX_TIME : 0;
}

/* Long multiplication, a bit at a time and modulo `whole`, since C has no 128-bit product. */
int64_t fk_share(int64_t amount, int64_t part, int64_t whole) {
    if (amount <= INT32_MAX && part <= INT32_MAX)
        return amount * part / whole;
    uint64_t quotient = 0, rest = 0;
    for (int bit = 62; bit >= 0; bit--) {
        quotient *= 2;
        rest = rest * 2 + (amount >> bit & 1 ? (uint64_t)part : 0);
        for (; rest >= (uint64_t)whole; rest -= (uint64_t)whole)
            quotient++;
    }
    return (int64_t)quotient;
}
