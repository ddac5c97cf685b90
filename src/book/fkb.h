/* What the reader and the writer of a .fkb agree on. docs/fkb.md specifies the form. */
#ifndef FK_BOOK_FKB_H
#define FK_BOOK_FKB_H

#include "book/builder.h"

#include <flickbook/fkb.h>

#define FK_FKB_SIGNATURE "\211FKB\r\n\032\n"

/* Version 2 is version 1 followed by sections. A book that needs none is written as version 1. */
enum { FK_FKB_PLAIN_VERSION = 1, FK_FKB_VERSION = 2 };

/* A section starts with a tag of four letters, whether it is needed, and its size. */
enum { FK_FKB_TAG_SIZE = 4, FK_FKB_SECTION_HEAD_SIZE = FK_FKB_TAG_SIZE + 1 + 8 };
#define FK_FKB_PART "PART"
#define FK_FKB_CLIP "CLIP"
#define FK_FKB_WEAR "WEAR"
#define FK_FKB_RULE "RULE"

/* What a layer goes with. */
enum { FK_FKB_OVER_DRAWINGS, FK_FKB_FOR_CLIP, FK_FKB_AT_POINT };

/* Shares a byte with a step's flip. */
#define FK_FKB_IN_TICKS 4

/* Where the header's fields start. The checksum covers all that comes after it. */
enum { FK_FKB_VERSION_AT = 8, FK_FKB_CHECKSUM_AT = 12, FK_FKB_SIZE_AT = 16, FK_FKB_BODY_AT = 24 };

typedef enum fk_fkb_storage { FK_FKB_NO_PIXELS, FK_FKB_RAW, FK_FKB_PNG } fk_fkb_storage;

bool fk_fkb_has_signature(const uint8_t *bytes, size_t size);

/* Checks the signature, version, size and checksum. */
bool fk_fkb_check_header(const uint8_t *bytes, size_t size, fk_error *error);

/* Fills in the header of a file whose body is complete, with the newest version. */
void fk_fkb_seal(uint8_t *bytes, size_t size);

static inline uint64_t fk_get_little(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static inline void fk_put_little(uint8_t *bytes, int size, uint64_t value) {
    for (int i = 0; i < size; i++, value >>= 8)
        bytes[i] = (uint8_t)value;
}

/* Takes a .fkb's fields one after another. Damage fails the builder, and from then on every field
 * is 0 or empty, so a record is read without a check after each. */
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
float fk_field_f32(fk_fields *in);
double fk_field_f64(fk_fields *in);
fk_vec2 fk_field_vec2(fk_fields *in);

/* Points into the file. */
const char *fk_field_name(fk_fields *in);

/* Refused unless the rest of the file can hold that many records of `least` bytes. */
int fk_field_count(fk_fields *in, size_t least);

/* One reading of a file, or of a part of it. */
typedef struct fk_fkb_reader {
    fk_fields in;
    fk_fkb_options options;
    bool has_sections; /* The version allows them. */
    bool unknown;      /* The failure is a needed section that this reader does not know. */

    /* Sections add to these records, so the builder gets them only when all have been read. */
    fk_arena lists;
    fk_clip_plan *clips;
    fk_input *inputs;
    fk_rule *rules;
    fk_layer_plan *layers;
    int clip_count, input_count, rule_count, layer_count;
    int amended_clip; /* the latest clip that a section has added to */
} fk_fkb_reader;

/* Reads a count, and gives room for that many items. When memory runs out, the count is 0. */
void *fk_fkb_start_list(fk_fkb_reader *r, size_t least, size_t size, int *count);

fk_time fk_fkb_read_time(fk_fkb_reader *r);
const int *fk_fkb_read_numbers(fk_fkb_reader *r, int *count);
fk_step *fk_fkb_read_steps(fk_fkb_reader *r, int *count);

/* Reads all that follows the drawings, which is also what a part holds. */
void fk_fkb_read_animation(fk_fkb_reader *r);

/* Takes all that is left of `r->in`. */
void fk_fkb_read_sections(fk_fkb_reader *r);

#endif
