/* A .flick that is being evaluated. Names may be used before they are defined, so it is gone
 * through several times: for its includes, for the tick, to declare everything, to define clips,
 * for the layers, and last for the groups and rules. A call that fails says why in the context. */
#ifndef FK_FLICK_SCRIPT_H
#define FK_FLICK_SCRIPT_H

#include "flick/flick.h"
#include "flick/values.h"

typedef FK_LIST(int) fk_numbers;
typedef FK_LIST(float) fk_angles;

/* What a `clip` or a `step` line says about steps. */
typedef struct fk_step_changes {
    fk_time hold; /* 0 if unchanged */
    bool in_ticks;
    bool moves, smooth;
    int move_x, move_y;
    fk_pivot_kind pivot_kind;
    fk_vec2 pivot;
    uint16_t behind;
    fk_numbers events;
    FK_LIST(fk_values) event_values;
    FK_LIST(fk_box) boxes;
    FK_LIST(fk_point) points;
    fk_values values;

    /* The next value on the line belongs to this. */
    enum { FK_LATEST_NONE, FK_LATEST_EVENT, FK_LATEST_BOX, FK_LATEST_POINT } latest;
} fk_step_changes;

/* A clip at each stage of applying one of its lines. The editor uses these to write only what a
 * line must add. */
typedef struct fk_clip_stages {
    fk_clip_plan offered;   /* after `like`; `steps` chooses from this */
    fk_clip_plan inherited; /* after `steps`, and before the other options */
    fk_document_clip bare;  /* before the `step` lines */
} fk_clip_stages;

/* One `clip` line. */
typedef struct fk_definition {
    int statement;
    fk_words options; /* what follows the name */
    const fk_source *source;
    fk_angles facings;
    fk_step_changes every_step;
    bool has_step_lines;
    fk_clip_stages *stages;             /* NULL unless the script keeps stages */
    struct fk_definition *amendment;    /* the next line for the same clip */
    const struct fk_definition *behind; /* the line that this one amends, or is like */
} fk_definition;

/* How the frames of one facing were numbered. Frame C is the drawing `origin + C * stride`. */
typedef struct fk_strip {
    int origin, stride;
    int lowest, highest;
    bool is_line; /* a row or a column; otherwise frames count through the source */
} fk_strip;

/* What the script knows of a clip, beyond the document. */
typedef struct fk_clip_notes {
    fk_definition *first, *last; /* NULL for a clip that has no `clip` line */
    const fk_definition *said;   /* the latest line that has changed the clip */
    enum { FK_UNDEFINED, FK_BEING_DEFINED, FK_DEFINED } state;
    fk_numbers likes;       /* the clips that this one copied or gathered */
    const fk_strip *strips; /* Read it through fk_script_strips. */
    int mark;
} fk_clip_notes;

typedef struct fk_inclusion {
    const char *path;
    fk_location line;
} fk_inclusion;

typedef struct fk_script {
    fk_context *context;
    fk_document *document;
    fk_flick_files files;
    bool keeps_stages;
    fk_location file;

    fk_statements statements; /* The lines of included files are among them. */
    fk_numbers file_ends;     /* For each statement, it has the first that comes after its file. */
    FK_LIST(fk_inclusion) inclusions;

    fk_location tick_line;
    FK_LIST(fk_source *) sources;
    fk_source *source; /* the latest */
    fk_angles facings; /* the latest */

    fk_clip_notes *clips;
    fk_numbers defined; /* the clips that have lines, each after those that it is like */
    const fk_document_clip *brought; /* If sources have layers, it has their clips unchanged. */
    fk_document_clip *late_clips;    /* including those that a `clip` line has replaced */
    int late_count;
    int depth; /* of clips waiting for the one that they are like */

    FK_LIST(struct fk_layer_line *) layers;
    FK_LIST(fk_numbers) groups;
    fk_names group_names;

    /* A search takes a new mark, and puts it on the clips or the frames that it has met. */
    int mark;
    int *frame_marks;

    int64_t changes;  /* made to steps so far */
    int64_t searched; /* see fk_script_search */
} fk_script;

/* As fk_flick_evaluate, for a caller who wants to keep the script. Set `document`, `files` and
 * `keeps_stages`, and leave the rest zeroed. */
bool fk_script_run(fk_script *script, const fk_statements *statements);

/* Included files (include.c). */

/* Fills the script's statements from those of its file. */
bool fk_script_include_all(fk_script *script, const fk_statements *statements);

/* After a failure in an included file, this names the `include` line that led there. */
void fk_script_leave_includes(fk_script *script);

/* The names of clips (clip_names.c). */

/* One short line can go through every clip or step. Such work is counted here, against a limit. */
bool fk_script_search(fk_script *script, int64_t work);

/* Takes the name of a clip that exists. FK_NONE on failure. */
int fk_script_take_clip(fk_script *script, fk_words *words);

/* Takes the name of a clip or a group, and appends the clips that it stands for. */
bool fk_script_take_clips(fk_script *script, fk_words *words, fk_numbers *clips);

/* Whether the next word has a `*`, and is not the name of a clip. */
bool fk_script_at_pattern(const fk_script *script, const fk_words *words);

/* Finds the late clip with this name, or returns NULL. So that old files keep their meaning, only
 * syntax that is newer than version 1.0.0 may change one. */
fk_document_clip *fk_script_find_late(fk_script *script, fk_document_clip *clips, int count,
                                      const char *name);

bool fk_script_add_group(fk_script *script, fk_words *words);
bool fk_script_rename(fk_script *script, fk_words *words);

/* Clips (clips.c). */

/* Carries out a clip's lines and the `step` lines under them, once. */
bool fk_script_define_clip(fk_script *script, int number);

/* Makes a clip a copy of one that has been defined. */
bool fk_script_copy_clip(fk_script *script, int number, int liked);

/* The position that a clip loops back to after its introduction, or FK_NONE if it has none. */
static inline int fk_loop_position(const fk_clip_plan *plan) {
    if (!plan->intro)
        return FK_NONE;
    return plan->reverse ? plan->count - 1 - plan->intro : plan->intro;
}

/* A clip's frames (frames.c). */

/* What a line says with `row`, `rows`, `column`, `columns` and `frames`. */
typedef struct fk_frame_choice {
    fk_ranges lines, frames;
    bool downwards;   /* The lines are columns. */
    bool has_facings; /* There is a line for each facing. */
} fk_frame_choice;

/* Takes numbers and ranges up to the next word. */
bool fk_script_take_list(fk_script *script, fk_words *words, const char *expected, fk_ranges *list);

bool fk_script_choose_frames(fk_script *script, int number, const fk_definition *definition,
                             fk_frame_choice *choice);

/* Carries out `steps`. */
bool fk_script_keep_steps(fk_script *script, int number, const fk_ranges *positions);

/* Gives a strip for each of a clip's facings, or NULL on failure. */
const fk_strip *fk_script_strips(fk_script *script, int number);

/* Facings (facings.c). */

bool fk_script_set_facings(fk_script *script, fk_words *words);

/* The place of an angle in a list, or FK_NONE. */
int fk_find_facing(const float *angles, int count, float angle);

/* What a line with `like PATTERN` says. The clips need not agree in what the line replaces. */
typedef struct fk_gathering {
    const char *pattern;
    fk_angles facings;
    bool has_hold, has_ending;
} fk_gathering;

bool fk_script_gather(fk_script *script, int number, const fk_gathering *gathering);

/* Steps (steps.c). */

/* Takes what follows "box", "point", "behind", "pivot", "move" or "smooth". */
bool fk_script_take_change(fk_script *script, fk_words *words, const char *keyword,
                           fk_step_changes *changes);

/* Takes NAME=VALUE, which must be next. The options are those that the line may have. */
bool fk_script_take_value(fk_script *script, fk_words *words, const char *const *options, int count,
                          fk_step_changes *changes);

/* Replaces a list with a copy, in which the added values take the place of any of the same name. */
bool fk_script_merge_values(fk_script *script, fk_values *values, fk_values added);

bool fk_script_change_every_step(fk_script *script, fk_document_clip *clip,
                                 const fk_step_changes *changes);
bool fk_script_apply_step_lines(fk_script *script, fk_document_clip *clip,
                                fk_definition *definition);

/* Layers (layers.c and clip_layers.c). */

/* A `layer` line declares its slot at once. Its pictures are added after all the clips. */
bool fk_script_declare_layer(fk_script *script, fk_words *words);
bool fk_script_add_layers(fk_script *script);

/* Adds a layer for `layer.clip`, and for each clip that is like it. Its drawings start at
 * `layer.first`, and have a row of `columns` for each facing. */
bool fk_script_add_clip_layer(fk_script *script, fk_layer_plan layer, int columns);

/* Fits the layers that sources brought for their clips to what the script has made of those. */
bool fk_script_refit_clip_layers(fk_script *script);

/* Inputs and rules (rules.c). */

bool fk_script_declare_input(fk_script *script, fk_words *words);
bool fk_script_add_rule(fk_script *script, fk_words *words);

bool fk_script_warn_of_dead_rules(const fk_script *script);

#endif
