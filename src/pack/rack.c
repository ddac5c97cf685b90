#include "pack/rack.h"

#include <limits.h>
#include <stdlib.h>

enum { GONE = INT_MAX };

static int compare_entries(const void *left, const void *right) {
    const fk_rack_entry *a = left, *b = right;
    if (a->length != b->length)
        return b->length - a->length;
    return a->breadth != b->breadth ? b->breadth - a->breadth : a->id - b->id;
}

bool fk_rack_start(fk_rack *rack, fk_arena *arena, fk_rack_entry *entries, int count) {
    *rack = (fk_rack){.entries = entries, .count = count, .leaves = 1};
    while (rack->leaves <= count) /* one spare, where a search for something too short starts */
        rack->leaves *= 2;
    rack->places = fk_arena_take(arena, (size_t)count, sizeof(int));
    rack->narrowest = fk_arena_take(arena, (size_t)rack->leaves * 2, sizeof(int));
    if (!rack->places || !rack->narrowest)
        return false;
    qsort(entries, (size_t)count, sizeof *entries, compare_entries);
    for (int i = 0; i < count; i++)
        rack->places[entries[i].id] = i;
    return true;
}

static int narrower_child(const fk_rack *rack, int node) {
    const int *children = &rack->narrowest[(size_t)node * 2];
    return FK_MIN(children[0], children[1]);
}

void fk_rack_fill(fk_rack *rack) {
    for (int i = 0; i < rack->leaves; i++)
        rack->narrowest[rack->leaves + i] = i < rack->count ? rack->entries[i].breadth : GONE;
    for (int node = rack->leaves - 1; node; node--)
        rack->narrowest[node] = narrower_child(rack, node);
}

void fk_rack_remove(fk_rack *rack, int id) {
    int node = rack->leaves + rack->places[id];
    rack->narrowest[node] = GONE;
    for (node /= 2; node && rack->narrowest[node] != narrower_child(rack, node); node /= 2)
        rack->narrowest[node] = narrower_child(rack, node);
}

static int first_within(const fk_rack *rack, int length) {
    int low = 0, high = rack->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (rack->entries[middle].length > length)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const fk_rack_entry *fk_rack_find(const fk_rack *rack, int length, int breadth) {
    int node = rack->leaves + first_within(rack, length);
    while (rack->narrowest[node] > breadth) { /* on to the next subtree to the right */
        while (node % 2)
            node /= 2;
        if (!node++)
            return NULL;
    }
    while (node < rack->leaves) {
        node *= 2;
        node += rack->narrowest[node] > breadth;
    }
    return &rack->entries[node - rack->leaves];
}
