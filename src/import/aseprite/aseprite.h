/* An Aseprite file as it is stored, before its layers are flattened, and the reading of its chunks.
 * All of it but the pixels is in the context's arena. */
#ifndef FK_IMPORT_ASEPRITE_ASEPRITE_H
#define FK_IMPORT_ASEPRITE_ASEPRITE_H

#include "import/aseprite/blend.h"
#include "import/aseprite/marks.h"
#include "import/format.h"

enum { FK_ASE_COLOURS = 256, FK_ASE_MAX_DEPTH = 128 };

/* Rows of pixels or of tiles, which are inflated only if they come to be drawn. */
typedef struct fk_ase_data {
    int width, height, count; /* `count` such rectangles, one after another */
    int unit;                 /* bytes in a pixel or a tile */
    size_t offset, size;      /* in the file */
    bool compressed;
    bool first_is_empty;  /* Tile 0 stands for no tile, whatever its pixels are. */
    bool counted;         /* against the limit of pixels */
    const uint8_t *bytes; /* NULL until it is drawn */
} fk_ase_data;

/* What a cel shows. Linked cels share one. */
typedef struct fk_ase_picture {
    fk_ase_data data;
    int frame; /* that stores it */
    bool linked, tiled;
    uint32_t id_mask, flip_x_mask, flip_y_mask, transpose_mask; /* of a tile */
    const char *text;
} fk_ase_picture;

typedef struct fk_ase_cel {
    int layer, x, y, z_index, opacity;
    fk_ase_picture *picture;
} fk_ase_cel;

typedef struct fk_ase_layer {
    const char *name;
    int parent, depth; /* FK_NONE and 0 outside any group */
    int place;         /* among the layers of its group, from the back */
    bool visible, background, reference, group, tiled;
    bool shown; /* see fk_ase_choose_layers */
    fk_ase_mode mode;
    int opacity;
    uint32_t tileset_id;
    fk_ase_data *tiles; /* NULL if the file does not hold them */
} fk_ase_layer;

typedef struct fk_ase_tileset {
    uint32_t id;
    fk_ase_data tiles; /* none if they are in another file */
} fk_ase_tileset;

typedef struct fk_ase_frame {
    fk_time hold;
    const fk_colour *palette;
    FK_LIST(fk_ase_cel) cels; /* in the order of their layers */
} fk_ase_frame;

typedef struct fk_ase_sprite {
    fk_context *context;
    int width, height;
    int pixel_size; /* 4 for RGBA, 2 for grey, 1 for indexed */
    int clear_index;
    bool has_opacity, composes_groups;
    FK_LIST(fk_ase_frame) frames;
    FK_LIST(fk_ase_layer) layers; /* from the back, each group before what is in it */
    FK_LIST(fk_ase_tileset) tilesets;
    FK_LIST(fk_tag) tags;
    fk_marks marks;
    fk_warned warned;
} fk_ase_sprite;

/* chunks.c. Fills in a sprite that is zeroed but for its context. */
bool fk_ase_recognise(const fk_file *file);
bool fk_ase_parse(fk_ase_sprite *sprite, const fk_file *file);

/* layers.c. Sets `shown`, and leaves the frames only the cels that will be drawn. */
bool fk_ase_choose_layers(fk_ase_sprite *sprite, const fk_source_options *options);

/* Tells `on_layer` of each. A layer in a hidden group is hidden too. */
void fk_ase_report_layers(const fk_ase_sprite *sprite, const char *path);

/* composite.c. Adds the frames, which are flattened only when their pixels are needed. */
bool fk_ase_add_frames(fk_ase_sprite *sprite, const fk_file *file, fk_document *document);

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

/* Gives NULL only when memory runs out. */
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

/* Call the first after a frame's last chunk, and the second after the file's. */
bool fk_ase_sort_cels(fk_ase_parser *parser);
bool fk_ase_find_tiles(fk_ase_sprite *sprite);

#endif
