/* A .flick that is being evaluated. Names may be used before they are defined, so it is gone
 * through several times: for the tick, then to declare everything, then to define clips, and last
 * for the rules. */
#ifndef FK_FLICK_SCRIPT_H
#define FK_FLICK_SCRIPT_H

#include "flick/flick.h"
#include "flick/values.h"

/* What a `clip` or a `step` line says about steps. */
typedef struct fk_step_changes {
    fk_time hold; /* 0 if unchanged */
    bool in_ticks;
    bool moves;
    int move_x, move_y;
    FK_LIST(int) events;
    FK_LIST(fk_box) boxes;
    FK_LIST(fk_point) points;
} fk_step_changes;

/* A clip's line, and how far it has got. */
typedef struct fk_definition {
    int statement;
    fk_words options; /* what follows the name */
    const fk_source *source;
    enum { FK_UNDEFINED, FK_BEING_DEFINED, FK_DEFINED } state;
    const struct fk_definition *liked; /* that of the clip it is `like`, if that has one */
    fk_step_changes every_step;
} fk_definition;

typedef struct fk_script {
    fk_context *context;
    fk_document *document;
    const fk_statements *statements;
    fk_flick_files files;
    bool has_tick;
    fk_source *source;           /* the latest */
    fk_definition **definitions; /* for each clip; NULL for one that only a source speaks of */
    int depth;                   /* of clips waiting for the one that they are like */
    int64_t changes;             /* made to steps so far */
} fk_script;

/* Takes the name of a clip that exists. FK_NONE on failure. */
int fk_script_take_clip(fk_script *script, fk_words *words);

/* In clips.c: carries out a clip's line and the `step` lines under it, once. */
bool fk_script_define_clip(fk_script *script, int clip);

/* In steps.c. fk_take_step_change takes what follows "box", "point" or "move". */
bool fk_take_step_change(fk_words *words, const char *keyword, fk_step_changes *changes);
bool fk_script_change_every_step(fk_script *script, fk_document_clip *clip,
                                 const fk_step_changes *changes);
bool fk_script_apply_step_lines(fk_script *script, fk_document_clip *clip, int clip_statement);

/* In rules.c. */
bool fk_script_declare_input(fk_script *script, fk_words *words);
bool fk_script_add_rule(fk_script *script, fk_words *words);

bool fk_script_warn_of_dead_rules(const fk_script *script);

#endif
