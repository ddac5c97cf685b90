/* Covers poses with hardware sprites. A machine gives rules, and gets a layout for each pose. */
#ifndef FK_EXPORT_RETRO_SPRITES_H
#define FK_EXPORT_RETRO_SPRITES_H

#include "export/retro/pictures.h"

enum { FK_MOST_SPRITES = 64, FK_MOST_GRAPHIC_BYTES = 64 };

/* A C64 sprite is hires in some colour, or multicolour with some colour or none as its own. */
enum { FK_MOST_SPRITE_PALETTES = 2 * FK_MOST_ART_COLOURS + 1 };

/* This is one way to colour a sprite. */
typedef struct fk_sprite_palette {
    fk_colour_set slots[3]; /* the art's colours that the values 1 to 3 show */
    bool paired;            /* Its pixels are two wide, and line up with the pose's pairs. */
    int detail;             /* for its pieces */
} fk_sprite_palette;

typedef struct fk_sprite_rules {
    int width, height;
    int most;           /* for a pose */
    int most_on_a_line; /* 0 if a line can show them all */
    bool flips;
    int graphic_size, most_graphics;
    fk_sprite_palette palettes[FK_MOST_SPRITE_PALETTES]; /* Of equals, the first is used. */
    int palette_count;
    const char *overlay_rule; /* is added to a refusal if overlays are part of the cause */

    /* Adds to a graphic, which starts as zeros, a pixel whose value is from 1 to 3. */
    void (*plot)(uint8_t *graphic, const fk_sprite_palette *palette, int x, int y, int value);
} fk_sprite_rules;

/* A spot is a sprite's place on the unflipped picture. The sprite shows every pixel there that its
 * palette can, so it does not matter how sprites overlap. */
typedef struct fk_spot {
    int x, y, palette;
} fk_spot;

typedef struct fk_layout {
    int count; /* It may be more than `spots` can hold. */
    fk_spot spots[FK_MOST_SPRITES + 1];
    fk_area region; /* A sprite that cannot flip starts no further left or up than this. */
} fk_layout;

static inline fk_colour_set fk_palette_colours(const fk_sprite_palette *palette) {
    return palette->slots[0] | palette->slots[1] | palette->slots[2];
}

static inline int fk_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

/* There must be one. */
static inline int fk_lowest_bit(uint64_t bits) {
    return fk_count_bits(~bits & (bits - 1));
}

static inline int fk_layout_spots(const fk_layout *layout) {
    return FK_MIN(layout->count, FK_COUNT(layout->spots));
}

static inline int fk_palette_value(const fk_sprite_palette *palette, int colour) {
    for (int i = 0; colour && i < FK_COUNT(palette->slots); i++)
        if (palette->slots[i] >> colour & 1)
            return i + 1;
    return 0;
}

static inline void fk_layout_add(fk_layout *layout, fk_spot spot) {
    if (layout->count < FK_COUNT(layout->spots))
        layout->spots[layout->count] = spot;
    layout->count++;
}

/* In grid.c. A plain grid starts at the picture's corner, or at that of its solid pixels. */
typedef struct fk_sprite_grid {
    fk_area region;
    int width, height; /* of a cell */
    int columns, count;
} fk_sprite_grid;

fk_sprite_grid fk_pose_grid(const fk_pose *pose, const fk_sprite_rules *rules, bool trimmed);
fk_area fk_sprite_grid_cell(const fk_sprite_grid *grid, int cell);
int fk_count_solid_cells(const fk_pose *pose, const fk_sprite_grid *grid);

/* Gives each cell the fewest sprites that show its colours. */
fk_layout fk_grid_layout(const fk_pose *pose, const fk_sprite_rules *rules, bool trimmed);

/* In sprite_search.c. A board is a pose as rows of bits, turned so that a search from its top goes
 * one way across the picture. It lasts as long as the arena, and is NULL if memory runs out. */
typedef struct fk_board fk_board;
typedef enum fk_sweep { FK_SWEEP_DOWN, FK_SWEEP_UP, FK_SWEEP_RIGHT, FK_SWEEP_LEFT } fk_sweep;

fk_board *fk_board_make(fk_arena *arena, const fk_pose *pose, const fk_sprite_rules *rules,
                        fk_sweep sweep);

/* Lays sprites in strips that shift independently. The first strip overhangs by `offset`. Gives
 * false if the strips cannot start there. */
bool fk_board_strips(fk_board *board, int offset, fk_layout *layout);

/* Looks for few sprites, placed freely, with at most `on_a_row` on a row of the board. Gives false
 * if it finds no layout of at most `most`, which does not prove that there is none. */
bool fk_board_search(fk_board *board, int most, int on_a_row, fk_layout *layout);

/* In pieces.c. */
fk_area fk_spot_area(const fk_sprite_rules *rules, const fk_layout *layout, fk_spot spot);
int fk_layout_on_a_line(const fk_sprite_rules *rules, const fk_layout *layout);

/* Gives the first sprite that the machine has no room for, or FK_NONE. They must be in order. */
int fk_layout_first_too_many(const fk_sprite_rules *rules, const fk_layout *layout);

bool fk_retro_add_sprites(fk_retro *retro, const fk_sprite_rules *rules, fk_pose *pose,
                          const fk_layout *layout);

/* In layout.c. Chooses a layout for each pose, and gives it pieces and graphics. */
bool fk_retro_cut_sprites(fk_retro *retro, const fk_sprite_rules *rules);

/* In nes_palettes.c. Fills in the rules' palettes, and the pictures'. */
bool fk_nes_choose_palettes(fk_retro *retro, fk_sprite_rules *rules);

/* Finds palettes for the recolourings, once the poses have their pieces. */
void fk_nes_place_recolourings(fk_retro *retro, const fk_sprite_rules *rules);

#endif
