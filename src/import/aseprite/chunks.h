/* Reading the chunks of an Aseprite file. */
#ifndef FK_IMPORT_ASEPRITE_CHUNKS_H
#define FK_IMPORT_ASEPRITE_CHUNKS_H

#include "import/aseprite/sprite.h"

/* Little-endian fields, named as in the specification. Past the end they read as 0 and set `cut`,
 * so that a chunk need be checked only once. */
typedef struct fk_ase_fields {
    const uint8_t *at;
    size_t left;
    bool cut;
} fk_ase_fields;

/* Passes over `size` bytes, and returns them. */
static inline fk_ase_fields fk_ase_take(fk_ase_fields *in, size_t size) {
    in->cut |= size > in->left;
    fk_ase_fields part = {in->at, in->cut ? 0 : size, in->cut};
    in->at += part.left;
    in->left -= part.left;
    return part;
}

static inline uint32_t fk_ase_unsigned(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static inline uint32_t fk_ase_field(fk_ase_fields *in, size_t size) {
    fk_ase_fields field = fk_ase_take(in, size);
    return fk_ase_unsigned(field.at, field.left);
}

static inline uint8_t fk_ase_byte(fk_ase_fields *in) {
    return (uint8_t)fk_ase_field(in, 1);
}

static inline int fk_ase_word(fk_ase_fields *in) {
    return (int)fk_ase_field(in, 2);
}

static inline int fk_ase_short(fk_ase_fields *in) {
    return (fk_ase_word(in) ^ 0x8000) - 0x8000;
}

static inline uint32_t fk_ase_dword(fk_ase_fields *in) {
    return fk_ase_field(in, 4);
}

static inline int64_t fk_ase_long(fk_ase_fields *in) {
    return (int64_t)(fk_ase_dword(in) ^ 0x80000000U) - 0x80000000LL;
}

/* NULL only when memory runs out. */
static inline char *fk_ase_string(fk_ase_fields *in, fk_arena *arena) {
    fk_ase_fields text = fk_ase_take(in, (size_t)fk_ase_word(in));
    return fk_arena_text(arena, (const char *)text.at, text.left);
}

typedef struct fk_ase_parser {
    fk_ase_sprite *sprite;
    fk_context *context;
    const uint8_t *start;    /* of the file */
    fk_ase_frame *frame;     /* the latest, which is being read */
    fk_ase_picture *subject; /* that user data would belong to, or NULL */
    fk_colour *own_palette;  /* if this frame has changed it */
    bool has_new_palette, has_old_palette;
} fk_ase_parser;

#define fk_ase_warn(sprite, ...)                                                                   \
    fk_context_warn_once((sprite)->context, &(sprite)->warned, __VA_ARGS__)

/* Each reads the body of one chunk. The caller finds out whether it was cut. */
bool fk_ase_read_layer(fk_ase_parser *parser, fk_ase_fields *in);
bool fk_ase_read_cel(fk_ase_parser *parser, fk_ase_fields *in);
bool fk_ase_read_tileset(fk_ase_parser *parser, fk_ase_fields *in);
bool fk_ase_read_palette(fk_ase_parser *parser, fk_ase_fields *in);
bool fk_ase_read_old_palette(fk_ase_parser *parser, fk_ase_fields *in);
bool fk_ase_read_six_bit_palette(fk_ase_parser *parser, fk_ase_fields *in);
bool fk_ase_read_profile(fk_ase_parser *parser, fk_ase_fields *in);

/* After a frame's last chunk, and after the file's. */
bool fk_ase_sort_cels(fk_ase_parser *parser);
bool fk_ase_find_tiles(fk_ase_sprite *sprite);

#endif
