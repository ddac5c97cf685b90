/* A port is a book on its way to a machine. Its steps become scripts, which show poses; the machine
 * cuts each pose into parts, which share graphics; and the demo plays the scripts as scenes. */
#ifndef FK_EXPORT_RETRO_PORT_H
#define FK_EXPORT_RETRO_PORT_H

#include "export/retro/machine.h"
#include "system/output.h"

/* The five highest values of a script's byte are its commands. */
enum { FK_MOST_POSES = 251, FK_MOST_ART_COLOURS = 16 };

/* A hardware sprite or, on the Spectrum, one shifted copy. */
typedef struct fk_part {
    int x, y; /* from the character's position */
    int graphic;
    int detail; /* the machine's own */
} fk_part;

/* A drawing with a flip. Drawings that look the same and sit the same are one pose. */
typedef struct fk_pose {
    int drawing, clip; /* the first to show it */
    int drawing_count;
    fk_flip flip;
    bool mirrors; /* an earlier pose is the same picture, flipped otherwise */
    int width, height;
    int left, top;   /* of the flipped picture, from the character's position */
    uint8_t *pixels; /* unflipped: 0 is clear, and the rest number the port's colours */
    fk_area ink;     /* around those that are not clear */
    FK_LIST(fk_part) parts;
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

/* A clip as the assembly plays it. The last op, and no other, is a LOOP, a THEN or a STOP. */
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

/* A bit for each of the port's colours. */
typedef uint32_t fk_colour_set;

typedef struct fk_art_colour {
    uint32_t rgb;
    int shown; /* the machine's nearest */
} fk_art_colour;

struct fk_port {
    const fk_book *book;
    const fk_machine_facts *machine;
    fk_retro_options options; /* with the video settled */
    fk_arena arena;           /* whose error is the port's */

    fk_art_colour colours[1 + FK_MOST_ART_COLOURS]; /* from 1 */
    int colour_count;
    bool has_clear; /* among the pixels read so far */
    FK_LIST(fk_pose) poses;
    uint8_t *pose_numbers; /* for each drawing and flip: its pose plus one, or 0 */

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

    /* What the machine adds to the generated source and to the report. */
    fk_buffer constants, tables, limits;
};

/* In retro.c. The port needs fk_port_free whether or not the conversion succeeds. */
bool fk_port_convert(fk_port *port, const fk_book *book, fk_machine machine,
                     const fk_retro_options *options, fk_error *error);
void fk_port_free(fk_port *port);

#define fk_port_warn(port, ...)                                                                    \
    fk_tell((port)->options.on_warning, (port)->options.user, __VA_ARGS__)

/* In messages.c. A refusal names the drawing and the pixel before the rule, and gives false. */
bool fk_port_refuse(const fk_port *port, fk_status status, int drawing, int x, int y,
                    const char *rule, ...) FK_PRINTF(6, 7);

/* Text that is safe in a comment and on a terminal, cut short if need be. */
typedef struct fk_caption {
    char text[49];
} fk_caption;

fk_caption fk_caption_of(const char *name);

/* In colours.c. The first gives the number of a drawing's pixel, or FK_NONE if it is refused. */
int fk_port_colour(fk_port *port, const uint8_t *rgba, int drawing, int x, int y);
bool fk_port_refuse_colour(const fk_port *port, int drawing, int x, int y, uint32_t rgb);
int fk_colour_distance(uint32_t a, uint32_t b);
int fk_nearest_colour(const fk_machine_facts *machine, uint32_t rgb, int first, int end);

/* The first of the machine's `choices` that the art does not show, else the last. */
int fk_port_spare_colour(const fk_port *port, const uint8_t *choices, int count);

/* In poses.c. The first gives a step's pose, new or old, or FK_NONE on failure. */
int fk_port_pose(fk_port *port, int clip, const fk_step *step);

/* An area of the unflipped picture may reach past it, where all is clear. These give its pixel with
 * the area flipped in place, and where the pose's flip puts it from the character's position. */
int fk_pose_pixel(const fk_pose *pose, fk_area area, fk_flip flip, int x, int y);
fk_area fk_pose_place(const fk_pose *pose, fk_area area);

fk_colour_set fk_pose_colours(const fk_pose *pose, fk_area area);

/* Moves `*x` and `*y` to the area's first pixel that is not clear, or gives false. */
bool fk_pose_first_ink(const fk_pose *pose, fk_area area, int *x, int *y);

/* In scripts.c. */
bool fk_port_write_scripts(fk_port *port);

/* Counts bytes of tables against the machine's room. */
bool fk_port_spend(fk_port *port, int clip, int bytes);

/* In graphics.c. Each gives the number of a graphic for an area of a pose, or FK_NONE: the first if
 * it has not been stored, the second on failure. Both keep the accounts. */
int fk_port_reuse(fk_port *port, const fk_pose *pose, const uint8_t *bytes, int size, bool flipped);
int fk_port_store(fk_port *port, const fk_pose *pose, fk_area area, const uint8_t *bytes, int size);

/* Refuses an area whose distance from the pivot is more than a byte can say. */
bool fk_port_check_reach(const fk_port *port, const fk_pose *pose, fk_area area);

/* Gives a pose a hardware sprite that shows that area. */
bool fk_port_add_sprite(fk_port *port, fk_pose *pose, fk_area area, int graphic, int detail);

/* Adds the poses' sprites to the tables, and gives the most that a pose has. */
int fk_port_print_sprites(fk_port *port, const char *fields);

/* In scenes.c. */
bool fk_port_plan_scenes(fk_port *port);

/* In source.c. */
void fk_port_define(fk_port *port, const char *name, int value, const char *comment);
void fk_port_print_pose_label(fk_port *port, int number);
bool fk_port_print_book(fk_port *port, fk_buffer *out);
void fk_port_print_scenes(const fk_port *port, fk_buffer *out);

/* In report.c. */
void fk_port_note_limit(fk_port *port, int used, int most, const char *what);
void fk_port_print_report(const fk_port *port, const char *folder, fk_buffer *out);

#endif
