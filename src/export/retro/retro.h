/* Converts a book for an 8-bit machine. Its clips become scripts, which show poses. The machine
 * cuts each pose into pieces, which share graphics. The demo plays the scripts as scenes. */
#ifndef FK_EXPORT_RETRO_RETRO_H
#define FK_EXPORT_RETRO_RETRO_H

#include "base/names.h"
#include "export/retro/pictures.h"

typedef struct fk_frame_rate {
    int frames, seconds;
} fk_frame_rate;

/* These are the words in which assemblers differ. */
typedef struct fk_assembler {
    const char *folder; /* of asm/, with the processor's player */
    const char *byte, *word, *equals;
    const char *low; /* goes before a byte that may be negative */
    const char *if_defined, *if_undefined, *otherwise, *end_if;
} fk_assembler;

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

    const fk_machine_colours *colours;

    int graphics_room, table_room; /* bytes; with no room of their own, tables share the other */
    const char *graphics_rule;
    int pose_bytes;   /* of tables for each pose, apart from its pieces */
    int graphic_size; /* bytes to each number of a tile or a block */

    bool turns, flips; /* Its full player can do so while the game runs. */

    /* Cuts the poses into pieces and graphics, prints their tables and picks the demo's colours. */
    bool (*convert)(fk_retro *retro);
} fk_machine_info;

extern const fk_assembler fk_ca65, fk_pasmo;
extern const fk_machine_info fk_c64, fk_nes, fk_zx;

static inline fk_frame_rate fk_machine_rate(const fk_machine_info *machine, fk_video video) {
    return video == FK_VIDEO_PAL ? machine->pal : machine->ntsc;
}

typedef enum fk_op_kind {
    FK_OP_SHOW,
    FK_OP_EVENT,
    FK_OP_MOVE,
    FK_OP_LOOP,
    FK_OP_THEN,
    FK_OP_STOP
} fk_op_kind;

/* An op is one command of a script. The fields that its kind does not use are 0. */
typedef struct fk_op {
    fk_op_kind kind;
    int pose, frames, step, view; /* of a SHOW */
    int event;                    /* of an EVENT */
    int dx, dy;                   /* of a MOVE */
    int target; /* the op that a LOOP goes back to, or the clip that a THEN starts */
} fk_op;

/* A script is a clip as the assembly plays it. The last op, and no other, is a LOOP, a THEN or a
 * STOP. */
typedef struct fk_clip_script {
    FK_LIST(fk_op) ops;
    int frames;
    int table_bytes, graphic_bytes; /* that no earlier clip had needed */
} fk_clip_script;

enum { FK_DIRECTIONS = 9, FK_MAP_BYTES = 16, FK_END_OF_SPRITES = 128 };

/* A point is a box with no size. */
typedef struct fk_cel_box {
    int name;
    fk_area area; /* from the character's position */
} fk_cel_box;

/* A cel is what a step shows from one side. */
typedef struct fk_cel {
    int pose;
    fk_retro_pixel axis; /* A flip turns the offset x into axis.x - x. */
    fk_cel_box *boxes;
    int box_count;
} fk_cel;

/* A view is a step's cel for each side. */
typedef struct fk_view {
    int cels[FK_DIRECTIONS];
    bool has_sides; /* They are not all the same. */
} fk_view;

typedef struct fk_cels {
    FK_LIST(fk_cel) all;
    FK_LIST(fk_view) views;
    int sides[FK_DIRECTIONS];                  /* for each direction */
    int directions[FK_DIRECTIONS], side_count; /* one for each side */
    FK_LIST(const char *) names;               /* the labels of the boxes and the points */
    fk_names box_numbers, point_numbers;
    int bytes;       /* that the full player's tables add */
    int last_warned; /* clip */
} fk_cels;

typedef struct fk_constant {
    const char *name;
    const char *usual_name; /* without the prefix; NULL if it is named after a thing in the book */
    const char *comment;
    int value;
    bool full; /* Only the full player has it. */
} fk_constant;

typedef struct fk_labels {
    const char *lower, *upper; /* the prefix, or else "fk" and "FK" */
    const char **clips, **events;
    FK_LIST(fk_constant) constants;
    fk_names taken;
    bool failed; /* Memory ran out. */
} fk_labels;

typedef struct fk_cycles {
    int tick, draw;
} fk_cycles;

/* The demo starts a clip at a place on the screen, and lets it play. */
typedef struct fk_scene {
    int clip, frames, x, y;
} fk_scene;

struct fk_retro {
    const fk_book *book;
    const fk_machine_info *machine;
    fk_retro_options options; /* with the video settled */
    fk_arena arena;           /* whose error is the conversion's */

    fk_pictures pictures;
    FK_LIST(fk_pose) poses;
    uint8_t *pose_numbers; /* for each drawing and flip: its latest pose plus one, or 0 */

    fk_clip_script *scripts; /* for each clip */
    int most_events;         /* that one tick can report */
    int table_bytes;
    fk_cels cels;
    fk_labels labels;

    FK_LIST(fk_graphic) graphics;
    fk_buffer graphic_bytes;
    const char *graphics_file;
    int64_t reuse_saved, mirroring_saved, mirroring_cost;
    int start_x; /* a clip starts where x % 8 is this; FK_NONE if any x will do */

    FK_LIST(fk_scene) scenes;
    int highest;   /* line that the demo's character reaches */
    int sky, hill; /* the demo's colours */

    /* The machine adds these to the generated source and to the report. */
    fk_buffer tables, limits;
};

/* In retro.c. Call fk_retro_free whether or not the conversion succeeds. */
bool fk_retro_convert(fk_retro *retro, const fk_book *book, fk_machine machine,
                      const fk_retro_options *options, fk_error *error);
void fk_retro_free(fk_retro *retro);

/* In options.c. */
bool fk_retro_settle_options(fk_retro *retro, fk_machine machine);

/* In files.c. */
bool fk_retro_write_files(const fk_retro *retro, const char *folder);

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

/* In scripts.c. */
bool fk_retro_write_scripts(fk_retro *retro);

/* Counts bytes of tables against the machine's room. */
bool fk_retro_count_table(fk_retro *retro, int clip, int bytes);

/* In demo.c. */
bool fk_retro_plan_scenes(fk_retro *retro);

/* In cels.c. This gives each SHOW its view, and adds the poses of the other facings. */
bool fk_retro_find_cels(fk_retro *retro);

/* Counts bytes that only the full player needs. They take room only if the book has a prefix. */
bool fk_retro_count_full_table(fk_retro *retro, int clip, int bytes);

/* In cycles.c. This gives the most that a call can take, with the instruction that calls it. The
 * plain player has one book. The full one has several, with their boxes, facings and flips. */
fk_cycles fk_retro_cycles(const fk_retro *retro, bool full);

/* In labels.c. The first checks the prefix and the segments, and labels the clips and events. */
bool fk_retro_start_labels(fk_retro *retro);
bool fk_retro_label_choices(fk_retro *retro);

/* Defines CLIP_WALK_LEFT for the kind "CLIP" and the name "walk left", and gives that label, or
 * NULL on failure. Names that come out alike are told apart by a number. */
const char *fk_retro_label(fk_retro *retro, const char *kind, const char *name, int value,
                           bool full);

/* The name starts with "FK", which the prefix replaces. Both strings are borrowed. */
void fk_retro_define(fk_retro *retro, const char *name, int value, const char *comment);

/* In c_interface.c. These print NAME_book.h, NAME_book.s and NAME_flipped.s. */
void fk_retro_print_header(const fk_retro *retro, fk_buffer *out);
void fk_retro_print_module(const fk_retro *retro, fk_buffer *out);
void fk_retro_print_flipped(const fk_retro *retro, fk_buffer *out);

/* In assembly.c. `usual` is a line such as ".code\n", and `name` may be NULL. */
void fk_retro_print_segment(const char *usual, const char *name, fk_buffer *out);
void fk_retro_print_addresses(const fk_retro *retro, const char *directive, const char *stem,
                              int count, fk_buffer *out);
void fk_retro_print_sprite(const fk_retro *retro, fk_piece piece, fk_buffer *out);
void fk_retro_print_pose_label(fk_retro *retro, int number);

/* Adds the poses' sprites to the tables, and gives the most that a pose has. */
int fk_retro_print_sprites(fk_retro *retro, const char *fields);

/* Adds `size` bytes of palettes to the tables, for the art and then for each choice. */
bool fk_retro_print_palettes(fk_retro *retro, int size, const char *comment);

void fk_retro_print_book(const fk_retro *retro, fk_buffer *out);
void fk_retro_print_scenes(const fk_retro *retro, fk_buffer *out);

#endif
