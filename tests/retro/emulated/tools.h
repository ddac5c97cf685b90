/* Running the tool, the assemblers and MAME, all in the scratch folder. */
#ifndef TESTS_RETRO_EMULATED_TOOLS_H
#define TESTS_RETRO_EMULATED_TOOLS_H

#include "retro/converting.h"

#define HERE PROJECT_DIR "/tests/retro/emulated/"

/* Where everything is built. Its name is a trial for the command that the tool prints. */
#define FOLDER "-it's a $demo"

/* Converts a file into FOLDER. Gives the build command, which lasts until the tool's next run. */
const char *convert(const char *path, const char *flags);

/* Fails the test if the command does. */
void run_shell(const char *command);

/* These run in FOLDER, and are closed with pclose. MAME's stream is the script's descriptor 3. */
FILE *read_command(const char *command);
FILE *read_mame(const char *arguments, const char *script, const char *keys);

/* A character of the full player, as the C library would have it. */
typedef struct figure {
    const fk_book *book;
    reference model; /* whose own book the caller frees */
    fk_place place;
    fk_vec2 direction; /* zero until it is turned */
    fk_outfit outfit;
} figure;

figure figure_of(const fk_book *book, double frames_a_second);
void figure_reset(figure *c);
void figure_start(figure *c, int clip);
void figure_tick(figure *c);
fk_sprite figure_sprite(const figure *c);
void figure_draw(const figure *c, const fk_canvas *canvas);

#endif
