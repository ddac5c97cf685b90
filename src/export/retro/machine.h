/* What sets one machine apart from the others. */
#ifndef FK_EXPORT_RETRO_MACHINE_H
#define FK_EXPORT_RETRO_MACHINE_H

#include <flickbook/retro.h>

typedef struct fk_port fk_port;

/* So many frames in so many seconds. */
typedef struct fk_frame_rate {
    int frames, seconds;
} fk_frame_rate;

/* An assembler's words. */
typedef struct fk_dialect {
    const char *folder; /* of asm/, with the processor's player */
    const char *preamble, *byte, *word, *equals;
} fk_dialect;

/* Stands in a palette for a number that is not to be used. */
#define FK_NO_COLOUR 0xFF000000

typedef struct fk_machine_facts {
    const char *name;
    const char *folder; /* of asm/ */
    const fk_dialect *dialect;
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
    int pose_bytes; /* of tables for each pose, apart from its parts */

    /* Cuts the poses into parts and graphics, prints their tables and picks the demo's colours. */
    bool (*convert)(fk_port *port);
} fk_machine_facts;

extern const fk_dialect fk_ca65, fk_pasmo;
extern const fk_machine_facts fk_c64, fk_nes, fk_zx;

static inline fk_frame_rate fk_machine_rate(const fk_machine_facts *machine, fk_video video) {
    return video == FK_VIDEO_PAL ? machine->pal : machine->ntsc;
}

#endif
