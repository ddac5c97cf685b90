#include "draw/sort.h"

#include <string.h>

static void rank_by_byte(const fk_ranked *from, fk_ranked *to, int count, int shift) {
    int next[257] = {0};
    for (int i = 0; i < count; i++)
        next[(from[i].key >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        next[byte] += next[byte - 1];
    for (int i = 0; i < count; i++)
        to[next[from[i].key >> shift & 255]++] = from[i];
}

void fk_rank(fk_ranked *ranks, int count) {
    uint64_t varying = 0;
    for (int i = 0; i < count; i++)
        varying |= ranks[i].key ^ ranks[0].key;

    fk_ranked *from = ranks, *to = ranks + count;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 255))
            continue;
        rank_by_byte(from, to, count, shift);
        fk_ranked *spent = from;
        from = to;
        to = spent;
    }
    if (from != ranks)
        memcpy(ranks, from, (size_t)count * sizeof *ranks);
}
