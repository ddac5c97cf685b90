/* An Aseprite file as it is stored, before its layers are flattened. All of it but the pixels is in
 * the context's arena. */
#ifndef FK_IMPORT_ASEPRITE_SPRITE_H
#define FK_IMPORT_ASEPRITE_SPRITE_H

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

/* composite.c. Adds the frames, which are flattened only when their pixels are needed. */
bool fk_ase_add_frames(fk_ase_sprite *sprite, const fk_file *file, fk_document *document);

#endif
