/* Runs a fixed-step game, so that each example holds only its own rules.
 *
 *     GAME [ART]                       plays in a window, and reloads the art when it is saved
 *     GAME --script 40r 1rx 30         needs no display: holds buttons for so many ticks each
 *     GAME --film FILE.gif 40r 1rx 30  does the same, and saves what the window would show
 */
#ifndef EXAMPLES_HOST_H
#define EXAMPLES_HOST_H

#include "window.h"

enum { MOST_BUTTONS = 8, MOST_PARTS = 4 };

typedef struct host_button {
    char letter; /* It names the button in a script. */
    SDL_Scancode key, other_key;
    bool tapped; /* It counts for one tick as it goes down, and not while it is held. */
} host_button;

typedef struct host_game {
    const char *title;
    const char *art;               /* It is a file or an asset folder. */
    const char *parts[MOST_PARTS]; /* Art that lacks one of these is refused. */
    int width, height, zoom;
    host_button buttons[MOST_BUTTONS]; /* The first is bit 0 of a tick's buttons. */

    void (*start)(const fk_book *book);
    void (*tick)(const fk_book *book, unsigned buttons);
    void (*draw)(const fk_book *book, fk_batch *batch); /* The batch is drawn by depth. */
    void (*reload)(const fk_book *old_book, const fk_book *new_book);
    void (*report)(const fk_book *book); /* It prints how a script has left the game. */
} host_game;

/* Returns the program's exit status, and prints the reason for any failure. */
int host_run(const host_game *game, int argc, char **argv);

#endif
