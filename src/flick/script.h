/* A .flick being read. Names may be used before they are defined, so it is gone through several
 * times: for the tick, then to declare everything, then to define clips, and last for the rules. */
#ifndef FK_FLICK_SCRIPT_H
#define FK_FLICK_SCRIPT_H

#include "document/draft.h"
#include "flick/values.h"

typedef enum fk_statement_kind {
    FK_STATEMENT_SOURCE,
    FK_STATEMENT_CUT,
    FK_STATEMENT_TICK,
    FK_STATEMENT_CLIP,
    FK_STATEMENT_STEP,
    FK_STATEMENT_INPUT,
    FK_STATEMENT_RULE
} fk_statement_kind;

typedef struct fk_statement {
    fk_statement_kind kind;
    fk_words words; /* those not yet taken */
    int line;
} fk_statement;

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
    const fk_stock *stock;
    enum { FK_UNDEFINED, FK_BEING_DEFINED, FK_DEFINED } state;
    const struct fk_definition *liked; /* that of the clip it is `like`, if that has one */
    fk_step_changes every_step;
} fk_definition;

typedef struct fk_script {
    fk_loader *loader;
    fk_draft draft;
    FK_LIST(fk_statement) statements;
    fk_time tick;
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
bool fk_script_change_every_step(fk_script *script, fk_clip_draft *clip,
                                 const fk_step_changes *changes);
bool fk_script_apply_step_lines(fk_script *script, fk_clip_draft *clip, int clip_statement);

/* In rules.c. */
bool fk_script_declare_input(fk_script *script, fk_words *words);
bool fk_script_add_rule(fk_script *script, fk_words *words);

/* In dead_rules.c. False if memory runs out. */
bool fk_script_warn_of_dead_rules(const fk_script *script, const fk_book *book);

#endif
