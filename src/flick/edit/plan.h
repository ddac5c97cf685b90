/* Turns an edit into changes to lines, and checks the result.
 *
 * A plan is made from a script that has kept its stages. The caller puts the changes into the text,
 * runs that, and has the plan check it. So no edit can leave text that means something else. */
#ifndef FK_FLICK_EDIT_PLAN_H
#define FK_FLICK_EDIT_PLAN_H

#include "flick/edit.h"
#include "flick/edit/traits.h"

/* Each text is one line, without its end. Several changes may be for one line. */
typedef struct fk_line_change {
    fk_location at;
    bool removes;
    const char *text;  /* replaces the line, unless it is NULL */
    const char *after; /* is added after the line, unless it is NULL */
} fk_line_change;

typedef struct fk_plan {
    /* The caller sets these fields. The arena must have an error, where any refusal is reported. */
    fk_arena *arena;
    const fk_script *script;
    const fk_book *book;
    const fk_edit *edit;

    /* How many `clip` lines to go back from the clip's last one. An amended clip has several lines,
     * and a later line cannot remove what an earlier one adds. */
    int attempt;

    FK_LIST(fk_line_change) changes;
    const char *clip;   /* the name that the edited clip will have, or NULL */
    const char *notice; /* a side effect to tell the user about, or NULL */
    bool has_next_attempt;
    fk_clip_traits wanted; /* has no cells if the edit does not change a clip's steps */
} fk_plan;

bool fk_plan_edit(fk_plan *plan);

/* Checks that the changed text gives what the edit asked for. If it does not, the error says
 * why. */
bool fk_plan_check(fk_plan *plan, const fk_script *result);

/* Appends the text of a file with the changes that are for `path`, as a statement's location spells
 * it. All else stays as it is, and new lines end as the file's do. */
void fk_plan_rewrite(const fk_plan *plan, const char *path, const char *text, size_t size,
                     fk_buffer *out);

/* Gives what a written path must become, or NULL on failure. */
typedef const char *(*fk_path_changer)(void *user, const char *written);

/* Plans a change to each path in the statements of one file. The plan needs only its arena. */
bool fk_plan_paths(fk_plan *plan, const fk_statements *statements, fk_path_changer change,
                   void *user);

/* What follows is for the files of this folder. */

#define fk_plan_refuse(plan, ...) fk_fail((plan)->arena->error, FK_ERROR_INVALID, __VA_ARGS__)

static inline bool fk_statement_is_at(const fk_statement *statement, fk_location location) {
    return statement->location.line == location.line && statement->location.path == location.path;
}

/* When memory runs out, these give "" or do nothing, and fk_plan_edit fails at its end. The second
 * frees the buffer. */
const char *fk_plan_print(fk_plan *plan, const char *format, ...) FK_PRINTF(2, 3);
const char *fk_plan_keep(fk_plan *plan, fk_buffer *buffer);
const char *fk_plan_word(fk_plan *plan, const char *word);
void fk_plan_change(fk_plan *plan, fk_line_change change);

/* `what` is such as "a box". */
bool fk_plan_check_name(fk_plan *plan, const char *name, const char *what);
bool fk_plan_take_point(fk_plan *plan, fk_vec2 given, fk_vec2 *rounded);
bool fk_plan_check_hold(fk_plan *plan);

/* The line after which a new `clip` line takes its frames from that source. */
bool fk_plan_find_place(fk_plan *plan, const fk_source *source, fk_location *place);

/* One line that uses a clip's name, other than the clip's own, or NULL. */
const fk_statement *fk_plan_find_user(fk_plan *plan, const char *name);

/* Removes a clip's lines, and keeps their comments. */
void fk_plan_remove_lines(fk_plan *plan, int clip);

/* After the edit's clip has new positions, this changes the other lines that count them. Position i
 * was `from[i]` before, or is new if that is FK_NONE. */
bool fk_plan_renumber(fk_plan *plan, fk_numbers from);

/* Each plans some kinds of edit. */
bool fk_plan_traits(fk_plan *plan);
bool fk_plan_clip_value(fk_plan *plan);
bool fk_plan_order(fk_plan *plan);
bool fk_plan_playback(fk_plan *plan);
bool fk_plan_add_clip(fk_plan *plan);
bool fk_plan_rename_clip(fk_plan *plan);
bool fk_plan_remove_clip(fk_plan *plan);
bool fk_plan_grid(fk_plan *plan);
bool fk_plan_source_pivot(fk_plan *plan);

#endif
