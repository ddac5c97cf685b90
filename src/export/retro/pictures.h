/* The pictures of a conversion: the machine's colours for the art, the poses, and the pieces and
 * graphics that they are cut into. */
#ifndef FK_EXPORT_RETRO_PICTURES_H
#define FK_EXPORT_RETRO_PICTURES_H

#include "base/memory.h"

#include <flickbook/retro.h>

typedef struct fk_retro fk_retro;

/* A master palette says how each of a machine's colours looks. */
typedef struct fk_master_palette {
    const char *name;
    const uint32_t *colours;
} fk_master_palette;

typedef struct fk_machine_colours {
    const fk_master_palette *masters; /* The first is the usual one. */
    int master_count;
    const char *const *names; /* may be NULL */
    int count;
    uint64_t unused;            /* a bit for each number that art is never given */
    int most;                   /* that the art may have */
    const char *rule;           /* says why */
    int palettes, in_a_palette; /* that sprites share */
} fk_machine_colours;

extern const fk_machine_colours fk_c64_colours, fk_nes_colours, fk_zx_colours;

/* The five highest values of a script's byte are its commands. */
enum { FK_MOST_POSES = 251, FK_MOST_ART_COLOURS = 16 };

/* This is added to the colour of a pixel that a C64's wide pixels cannot show. */
enum { FK_FINE = FK_MOST_ART_COLOURS };

typedef struct fk_retro_pixel {
    int x, y;
} fk_retro_pixel;

/* A piece is a hardware sprite or, on the Spectrum, one shifted copy. */
typedef struct fk_piece {
    int x, y; /* from the character's position */
    int graphic;
    int detail; /* the machine's own */
} fk_piece;

/* A pose is a drawing with a flip. Drawings that look the same and sit the same are one pose. */
typedef struct fk_pose {
    int drawing, clip; /* the first to show it */
    int drawing_count;
    fk_flip flip;
    bool mirrors; /* an earlier pose is the same picture, flipped otherwise */
    int width, height;
    int left, top;            /* of the flipped picture, from the character's position */
    uint8_t *pixels;          /* unflipped: 0 is clear, and the rest number the art's colours */
    fk_area bounds;           /* around those that are not clear */
    bool has_pairs;           /* Sprites with wide pixels may show it. */
    int pair_start;           /* Its pairs start where x % 2 is this. */
    FK_LIST(fk_piece) pieces; /* Where they overlap, the first is in front. */
} fk_pose;

typedef struct fk_graphic {
    int offset, size;
} fk_graphic;

/* A set has a bit for each of the art's colours. */
typedef uint64_t fk_colour_set;

/* Clear, which is 0, is in no set. */
static inline fk_colour_set fk_colour_bit(int colour) {
    return (fk_colour_set)(colour != 0) << colour;
}

typedef struct fk_art_colour {
    uint32_t rgb;
    int shown;   /* the machine's nearest */
    int drawing; /* in which it is first seen, and where */
    fk_retro_pixel at;
} fk_art_colour;

enum { FK_PALETTE_BYTES = 16, FK_MOST_RECOLOURINGS = 15 };

/* This is a choice of the book that changes nothing but colours, so it needs no graphics. */
typedef struct fk_recolouring {
    int slot, choice;                      /* of the wardrobe */
    uint32_t rgb[1 + FK_MOST_ART_COLOURS]; /* what each of the art's colours becomes */
    uint8_t shown[1 + FK_MOST_ART_COLOURS];
    uint8_t map[16]; /* replaces the low four bits of a sprite's detail */
    bool must_load;  /* The machine has no room for it beside the others, so it needs `palettes`. */
    uint8_t palettes[FK_PALETTE_BYTES];
} fk_recolouring;

typedef struct fk_pictures {
    fk_art_colour colours[1 + FK_MOST_ART_COLOURS]; /* from 1 */
    int colour_count;
    bool has_clear; /* among the pixels read so far */
    fk_master_palette master;

    /* These are the NES's bytes for $3F10. The C64 uses the first two, for $D025 and $D026. */
    uint8_t palettes[FK_PALETTE_BYTES];
    int palette_count, palette_sizes[4];
    const fk_book *wardrobe; /* the book as it was given, with its slots */
    fk_book *dressed;        /* NULL if no copy was needed */
    FK_LIST(fk_recolouring) recolourings;

    int sprite_width, sprite_height;
    int most_on_a_line;
    int grid_sprites; /* that all the poses would take */
    int overlaid_poses, first_overlaid_drawing;
} fk_pictures;

/* In c64_sprites.c. This gives each pose its pieces, and fills in the pictures. */
bool fk_c64_cut_sprites(fk_retro *retro);

/* In palette_files.c. This makes the file the conversion's master palette. */
bool fk_retro_read_master(fk_retro *retro, const char *path);

/* In colours.c. This gives the art's colours their numbers on the machine. Call it once all the
 * poses are read. */
bool fk_retro_match_colours(fk_retro *retro);

/* Warns of merged colours, and of a background that may have been left in. */
void fk_retro_warn_of_colours(const fk_retro *retro);

int fk_colour_distance(uint32_t a, uint32_t b);
int fk_nearest_colour(const fk_machine_colours *machine, const uint32_t *master, uint32_t rgb,
                      int first, int end);

/* Colours that the machine shows alike are kept apart while that costs nothing, since a game may
 * change one of them. This gives their pixels the first one's number. */
void fk_retro_merge_colours(fk_retro *retro);

/* Gives advice to add to a message, or "" if the art has clear pixels. */
const char *fk_retro_background_hint(const fk_retro *retro);

/* These take the machine's numbers. */
bool fk_retro_look_alike(const fk_retro *retro, int a, int b);
fk_colour_set fk_retro_colours_shown_by(const fk_retro *retro, int number);

/* Gives the first of the machine's `choices` that the art does not show, else the last. */
int fk_retro_spare_colour(const fk_retro *retro, const uint8_t *choices, int count);

/* In recolour.c. */
bool fk_retro_find_recolourings(fk_retro *retro);

/* In poses.c. Gives a step's pose, new or old, or FK_NONE on failure. */
int fk_retro_pose(fk_retro *retro, int clip, const fk_step *step);

static inline uint32_t fk_rgb_of(const uint8_t *bytes) {
    return (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
}

/* Gives a pixel of the unflipped picture, outside which all is clear. */
static inline int fk_pose_at(const fk_pose *pose, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < pose->width && y < pose->height;
    return inside ? pose->pixels[y * pose->width + x] : 0;
}

/* An area of the unflipped picture may reach past it, where all is clear. These give its pixel with
 * the area flipped in place, and where the pose's flip puts it from the character's position. */
int fk_pose_pixel(const fk_pose *pose, fk_area area, fk_flip flip, int x, int y);
fk_area fk_pose_place(const fk_pose *pose, fk_area area);

fk_colour_set fk_pose_colours(const fk_pose *pose, fk_area area);

/* Gives the area's first pixel that is not clear, or its corner if all are. */
fk_retro_pixel fk_pose_first_solid(const fk_pose *pose, fk_area area);

/* In graphics.c. These give the number of a graphic, and update the report's counts of bytes.
 * Finding gives FK_NONE if the graphic has not been stored, and adding gives FK_NONE on failure. */
int fk_retro_find_graphic(fk_retro *retro, const fk_pose *pose, const uint8_t *bytes, int size,
                          bool flipped);
int fk_retro_add_graphic(fk_retro *retro, const fk_pose *pose, fk_area area, const uint8_t *bytes,
                         int size);

/* Refuses an area whose distance from the pivot is more than a byte can say. */
bool fk_retro_check_reach(const fk_retro *retro, const fk_pose *pose, fk_area area);

/* Gives a pose a hardware sprite that shows that area. */
bool fk_retro_add_sprite(fk_retro *retro, fk_pose *pose, fk_area area, int graphic, int detail);

#endif
