#include "base/names.h"

#include <string.h>

typedef struct fk_name_slot {
    const char *name;
    int number;
} fk_name_slot;

uint64_t fk_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

/* The table uses only the low bits, so the high ones are folded into them. */
static size_t hash_name(const char *name) {
    uint64_t hash = fk_hash_bytes(FK_FIRST_HASH, name, strlen(name));
    return (size_t)(hash ^ hash >> 32);
}

/* Where the name is, or the free slot where it would go. */
static fk_name_slot *slot_for(const fk_names *names, const char *name) {
    size_t mask = names->capacity - 1, at = hash_name(name) & mask;
    while (names->slots[at].name && strcmp(names->slots[at].name, name) != 0)
        at = (at + 1) & mask;
    return &names->slots[at];
}

static bool grow_names(fk_names *names, fk_arena *arena) {
    fk_names grown = {.count = names->count, .capacity = FK_MAX(names->capacity * 2, 8)};
    grown.slots = fk_arena_take(arena, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < names->capacity; i++)
        if (names->slots[i].name)
            *slot_for(&grown, names->slots[i].name) = names->slots[i];
    *names = grown;
    return true;
}

int fk_names_find(const fk_names *names, const char *name) {
    const fk_name_slot *slot = name && names->count ? slot_for(names, name) : NULL;
    return slot && slot->name ? slot->number : FK_NONE;
}

bool fk_names_set(fk_names *names, fk_arena *arena, const char *name, int number) {
    if (names->count * 2 >= names->capacity && !grow_names(names, arena))
        return false;
    fk_name_slot *slot = slot_for(names, name);
    names->count += !slot->name;
    *slot = (fk_name_slot){name, number};
    return true;
}

/* The table holds the last number tried for each name, so that a name that repeats often is still
 * quick. */
const char *fk_unique_name(fk_names *taken, fk_arena *arena, const char *name, char separator) {
    const char *unique = name;
    int count = FK_MAX(fk_names_find(taken, name), 1);
    while (unique && fk_names_find(taken, unique) != FK_NONE)
        unique = fk_arena_print(arena, "%s%c%d", name, separator, ++count);
    bool noted =
        unique && fk_names_set(taken, arena, unique, 1) && fk_names_set(taken, arena, name, count);
    return noted ? unique : NULL;
}
