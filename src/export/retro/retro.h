/* Converts a book for an 8-bit machine. Its clips become scripts, which show poses. The machine
 * cuts each pose into pieces, which share graphics. The demo plays the scripts as scenes. */
#ifndef FK_EXPORT_RETRO_RETRO_H
#define FK_EXPORT_RETRO_RETRO_H

#include "base/memory.h"

#include <flickbook/retro.h>

typedef struct fk_retro fk_retro;

typedef struct fk_frame_rate {
    int frames, seconds;
} fk_frame_rate;

/* These are the words in which assemblers differ. */
typedef struct fk_assembler {
    const char *folder; /* of asm/, with the processor's player */
    const char *preamble, *byte, *word, *equals;
} fk_assembler;

/* This stands in a palette for a number that is not to be used. */
#define FK_NO_COLOUR 0xFF000000

/* This is what sets one machine apart from the others. */
typedef struct fk_machine_info {
    const char *name;
    const char *folder; /* of asm/ */
    const fk_assembler *assembler;
    const char *graphics_file;
    const char *build; /* run in the output's folder */

    fk_video usual_video;
    fk_frame_rate pal, ntsc; /* zeroed if there is no such model */
    int width, height;       /* of the screen */
    int ground;              /* the line that the demo's character stands on */

    const uint32_t *palette;
    const char *const *colour_names; /* may be NULL */
    int palette_size, most_colours;
    const char *colour_rule;

    int graphics_room, table_room; /* bytes; with no room of their own, tables share the other */
    const char *graphics_rule;
    int pose_bytes; /* of tables for each pose, apart from its pieces */

    /* Cuts the poses into pieces and graphics, prints their tables and picks the demo's colours. */
    bool (*convert)(fk_retro *retro);
} fk_machine_info;

extern const fk_assembler fk_ca65, fk_pasmo;
extern const fk_machine_info fk_c64, fk_nes, fk_zx;

static inline fk_frame_rate fk_machine_rate(const fk_machine_info *machine, fk_video video) {
    return video == FK_VIDEO_PAL ? machine->pal : machine->ntsc;
}

/* The five highest values of a script's byte are its commands. */
enum { FK_MOST_POSES = 251, FK_MOST_ART_COLOURS = 16 };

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
    int left, top;   /* of the flipped picture, from the character's position */
    uint8_t *pixels; /* unflipped: 0 is clear, and the rest number the art's colours */
    fk_area bounds;  /* around those that are not clear */
    FK_LIST(fk_piece) pieces;
} fk_pose;

typedef enum fk_op_kind {
    FK_OP_SHOW,  /* pose `a`, for `b` frames */
    FK_OP_EVENT, /* event `a` */
    FK_OP_MOVE,  /* by `a` across and `b` down */
    FK_OP_LOOP,  /* back to op `a` */
    FK_OP_THEN,  /* on to clip `a` */
    FK_OP_STOP
} fk_op_kind;

typedef struct fk_op {
    fk_op_kind kind;
    int a, b;
} fk_op;

/* A script is a clip as the assembly plays it. The last op, and no other, is a LOOP, a THEN or a
 * STOP. */
typedef struct fk_clip_script {
    FK_LIST(fk_op) ops;
    int frames;
    int table_bytes, graphic_bytes; /* that no earlier clip had needed */
} fk_clip_script;

typedef struct fk_graphic {
    int offset, size;
} fk_graphic;

/* The demo starts a clip at a place on the screen, and lets it play. */
typedef struct fk_scene {
    int clip, frames, x, y;
} fk_scene;

/* A set has a bit for each of the art's colours. */
typedef uint32_t fk_colour_set;

typedef struct fk_art_colour {
    uint32_t rgb;
    int shown; /* the machine's nearest */
} fk_art_colour;

struct fk_retro {
    const fk_book *book;
    const fk_machine_info *machine;
    fk_retro_options options; /* with the video settled */
    fk_arena arena;           /* whose error is the conversion's */

    fk_art_colour colours[1 + FK_MOST_ART_COLOURS]; /* from 1 */
    int colour_count;
    bool has_clear; /* among the pixels read so far */
    FK_LIST(fk_pose) poses;
    uint8_t *pose_numbers; /* for each drawing and flip: its latest pose plus one, or 0 */

    fk_clip_script *scripts; /* for each clip */
    int most_events;         /* that one tick can report */
    int table_bytes;

    FK_LIST(fk_graphic) graphics;
    fk_buffer graphic_bytes;
    int64_t reuse_saved, mirroring_saved, mirroring_cost;
    int start_x; /* a clip starts where x % 8 is this; FK_NONE if any x will do */

    FK_LIST(fk_scene) scenes;
    int highest;   /* line that the demo's character reaches */
    int sky, hill; /* the demo's colours */

    /* The machine adds these to the generated source and to the report. */
    fk_buffer constants, tables, limits;
};

/* In retro.c. Call fk_retro_free whether or not the conversion succeeds. */
bool fk_retro_convert(fk_retro *retro, const fk_book *book, fk_machine machine,
                      const fk_retro_options *options, fk_error *error);
void fk_retro_free(fk_retro *retro);

/* In report.c. A refusal names the drawing and the pixel before the rule, and gives false. */
bool fk_retro_refuse(const fk_retro *retro, fk_status status, int drawing, fk_retro_pixel at,
                     const char *rule, ...) FK_PRINTF(5, 6);

/* This names the first pixel of the area that is not clear, and fails with FK_ERROR_LIMIT. */
#define fk_retro_refuse_area(retro, pose, area, ...)                                               \
    fk_retro_refuse(retro, FK_ERROR_LIMIT, (pose)->drawing, fk_pose_first_solid(pose, area),       \
                    __VA_ARGS__)

/* This text is safe in a comment and on a terminal. A long name is cut short. */
typedef struct fk_safe_name {
    char text[49];
} fk_safe_name;

fk_safe_name fk_safe_name_of(const char *name);

void fk_retro_note_limit(fk_retro *retro, int used, int most, const char *what);
void fk_retro_print_report(const fk_retro *retro, const char *folder, fk_buffer *out);

/* In poses.c. */
bool fk_retro_refuse_colour(const fk_retro *retro, int drawing, fk_retro_pixel at, uint32_t rgb);
int fk_colour_distance(uint32_t a, uint32_t b);
int fk_nearest_colour(const fk_machine_info *machine, uint32_t rgb, int first, int end);

/* Gives the first of the machine's `choices` that the art does not show, else the last. */
int fk_retro_spare_colour(const fk_retro *retro, const uint8_t *choices, int count);

/* Gives a step's pose, new or old, or FK_NONE on failure. */
int fk_retro_pose(fk_retro *retro, int clip, const fk_step *step);

/* An area of the unflipped picture may reach past it, where all is clear. These give its pixel with
 * the area flipped in place, and where the pose's flip puts it from the character's position. */
int fk_pose_pixel(const fk_pose *pose, fk_area area, fk_flip flip, int x, int y);
fk_area fk_pose_place(const fk_pose *pose, fk_area area);

fk_colour_set fk_pose_colours(const fk_pose *pose, fk_area area);

/* Gives the area's first pixel that is not clear, or its corner if all are. */
fk_retro_pixel fk_pose_first_solid(const fk_pose *pose, fk_area area);

/* Each gives the number of a graphic for an area of a pose, or FK_NONE: the first if
 * it has not been stored, the second on failure. Both keep the accounts. */
int fk_retro_find_graphic(fk_retro *retro, const fk_pose *pose, const uint8_t *bytes, int size,
                          bool flipped);
int fk_retro_add_graphic(fk_retro *retro, const fk_pose *pose, fk_area area, const uint8_t *bytes,
                         int size);

/* Refuses an area whose distance from the pivot is more than a byte can say. */
bool fk_retro_check_reach(const fk_retro *retro, const fk_pose *pose, fk_area area);

/* Gives a pose a hardware sprite that shows that area. */
bool fk_retro_add_sprite(fk_retro *retro, fk_pose *pose, fk_area area, int graphic, int detail);

/* Adds the poses' sprites to the tables, and gives the most that a pose has. */
int fk_retro_print_sprites(fk_retro *retro, const char *fields);

/* In scripts.c. */
bool fk_retro_write_scripts(fk_retro *retro);

/* Counts bytes of tables against the machine's room. */
bool fk_retro_count_table(fk_retro *retro, int clip, int bytes);

/* In demo.c. */
bool fk_retro_plan_scenes(fk_retro *retro);

/* In assembly.c. */
void fk_retro_define(fk_retro *retro, const char *name, int value, const char *comment);
void fk_retro_print_pose_label(fk_retro *retro, int number);
bool fk_retro_print_book(fk_retro *retro, fk_buffer *out);
void fk_retro_print_scenes(const fk_retro *retro, fk_buffer *out);

#endif
