/* A hash table from names to numbers. A zeroed one is empty. */
#ifndef FK_BASE_NAMES_H
#define FK_BASE_NAMES_H

#include "base/memory.h"

typedef struct fk_names {
    struct fk_name_slot *slots;
    size_t count, capacity;
} fk_names;

/* FK_NONE if the name is absent or NULL. */
int fk_names_find(const fk_names *names, const char *name);

/* Adds the name, which it borrows, or changes its number. False when memory runs out. */
bool fk_names_set(fk_names *names, fk_arena *arena, const char *name, int number);

/* Gives `name` itself the first time, and then "name.2", "name.3" and so on, if the separator is a
 * dot. Use `taken` for nothing else. NULL when memory runs out. */
const char *fk_unique_name(fk_names *taken, fk_arena *arena, const char *name, char separator);

/* Adds bytes to a hash (FNV-1a) that starts as FK_FIRST_HASH. */
#define FK_FIRST_HASH UINT64_C(0xCBF29CE484222325)
uint64_t fk_hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
