/* The parts of an advance. With `inputs` that are not NULL, it follows the rules. */
#ifndef FK_PLAY_ADVANCE_H
#define FK_PLAY_ADVANCE_H

#include "play/cursor.h"

/* What is to be reported of the step in which time begins to pass. */
typedef struct fk_entry {
    int from_clip;
    bool begins_clip; /* If it is false, the step was reported before. */
    bool quiet;
} fk_entry;

/* Does what comes before any time passes, for a player that has a clip. */
fk_entry fk_advance_begin(fk_player *player, fk_inputs *inputs, const fk_book *book);

/* A cursor for the rest of the advance, with no distance yet. */
fk_cursor fk_advance_cursor(const fk_player *player, const fk_inputs *inputs, const fk_book *book,
                            fk_entry entry);

/* Takes the rest by the general path, which every short cut must agree with. */
void fk_advance_end(fk_player *player, fk_inputs *inputs, const fk_cursor *start,
                    fk_events *events);

#endif
