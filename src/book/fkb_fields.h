/* Takes a .fkb's fields one after another. Damage fails the builder, and from then on every field
 * is 0 or empty, so a record is read without a check after each. */
#ifndef FK_BOOK_FKB_FIELDS_H
#define FK_BOOK_FKB_FIELDS_H

#include "book/builder.h"

typedef struct fk_fields {
    const uint8_t *next;
    size_t left;
    fk_builder *builder;
} fk_fields;

/* Keeps an earlier failure, if there is one. */
void fk_fields_refuse(fk_fields *in, const char *why);

/* NULL if there are not that many. */
const uint8_t *fk_field_bytes(fk_fields *in, uint64_t size);

uint64_t fk_field_u64(fk_fields *in);
int fk_field_u8(fk_fields *in);
int32_t fk_field_i32(fk_fields *in);
bool fk_field_bool(fk_fields *in);
fk_vec2 fk_field_vec2(fk_fields *in);

/* Points into the file. */
const char *fk_field_name(fk_fields *in);

/* Refused unless the rest of the file can hold that many records of `least` bytes. */
int fk_field_count(fk_fields *in, size_t least);

#endif
