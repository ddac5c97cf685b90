/* The table of clips that goes beside an engine's own animations. It holds what the engine has no
 * field for: events, boxes, points, movement, values and the clip that follows. */
#ifndef FK_EXPORT_CLIP_TABLE_H
#define FK_EXPORT_CLIP_TABLE_H

#include "export/literal.h"
#include "export/writer.h"

/* A writer that puts the table keeps these. Its times are in milliseconds, so it needs no tick. */
#define FK_CLIP_TABLE_FEATURES                                                                     \
    (FK_FEATURE_EVENTS | FK_FEATURE_BOXES | FK_FEATURE_POINTS | FK_FEATURE_MOVEMENT |              \
     FK_FEATURE_VALUES | FK_FEATURE_NEXT_CLIP | FK_FEATURE_TICK)

/* A writer may add fields of its own. Either call may be NULL. */
typedef struct fk_clip_fields {
    void (*of_clip)(fk_literal *literal, const void *user, int clip);
    void (*of_step)(fk_literal *literal, const void *user, const fk_step *step);
    const void *user;
} fk_clip_fields;

/* Adds an object that has each clip of a baked book under its name. */
void fk_put_clip_table(fk_literal *literal, const char *key, const fk_book *book,
                       fk_clip_fields fields);

/* A clip that follows itself counts as a loop, since engines do not restart the current clip. */
static inline bool fk_clip_repeats(const fk_book *book, int clip) {
    return fk_clip_get(book, clip)->loop_from != FK_NONE || fk_clip_get(book, clip)->next == clip;
}

/* The pivot, or the top left of a drawing that has none. */
static inline fk_vec2 fk_drawing_origin(const fk_drawing *drawing) {
    return drawing->has_pivot ? drawing->pivot : (fk_vec2){0, 0};
}

#endif
