/* Rectangles waiting for a place, from which the longest that fits a gap is found in log time. */
#ifndef FK_PACK_RACK_H
#define FK_PACK_RACK_H

#include "base/memory.h"

/* A rack that favours height has the height as `length`; one that favours width, the width. */
typedef struct fk_rack_entry {
    int length, breadth;
    int id; /* from 0 to below the count */
} fk_rack_entry;

typedef struct fk_rack {
    fk_rack_entry *entries; /* the longest first, and of those the broadest */
    int *places;            /* in `entries`, by id */
    int *narrowest;         /* a binary tree over `entries`: the least breadth left below a node */
    int count, leaves;
} fk_rack;

/* Sorts and keeps `entries`. Fill the rack before using it. */
bool fk_rack_start(fk_rack *rack, fk_arena *arena, fk_rack_entry *entries, int count);

void fk_rack_fill(fk_rack *rack);
void fk_rack_remove(fk_rack *rack, int id);

/* The first entry left that is within both measures, or NULL. */
const fk_rack_entry *fk_rack_find(const fk_rack *rack, int length, int breadth);

#endif
