/* A .flick that is being edited: its text, the book that the text loads to, and its history. It
 * needs no display. Only one thread may use it at a time.
 *
 * Any call that takes it without `const` may replace the book. Look at `revision` afterwards. Each
 * book, and every string that a call gave out with it, lives until the next editing_update. */
#ifndef FK_EDITOR_EDITING_H
#define FK_EDITOR_EDITING_H

#include "flick/edit.h"

#include <flickbook/watcher.h>

typedef struct editing editing;

/* Opens a .flick. For art or a folder, it opens the .flick that `init` would write: the one that is
 * there if it uses that art, and otherwise a draft, which is unsaved. With a `part`, it opens that
 * file of a folder. What `options` points to must outlive the result, and its `on_warning` hears
 * the warnings of each load from the disk. Its other callbacks, `files` and `allocator` are not
 * used. The caller frees the result with editing_close. */
editing *editing_open(const char *path, const char *part, const fk_load_options *options,
                      fk_error *error);
void editing_close(editing *e); /* NULL is allowed. */

typedef struct editing_state {
    const char *path; /* of the .flick, which need not exist yet */
    const fk_book *book;
    int revision;     /* It changes whenever the book does. */
    int art_revision; /* It changes only when the pages may have, so textures can be kept. */
    int file_count;   /* that the book was read from */
    const char *const *warnings;
    int warning_count;

    bool unsaved;  /* The text differs from that on the disk, or there is none there yet. */
    bool edited;   /* It has been changed, or deleted from the disk, so closing would lose work. */
    bool is_guess; /* It is an untouched draft for one sheet, so a new grid makes new clips. */

    /* It says why the files on the disk do not load, for as long as they do not. */
    fk_error problem;

    /* It is the path of a file with edits that another program has written, or NULL. Ask the user,
     * and call editing_resolve. */
    const char *conflict;

    const char *undo_label, *redo_label; /* such as "Move box"; NULL if there is nothing to do */

    /* These are about the latest edit, undo or redo. Clips may be renumbered by any of them. */
    int clip;           /* It is the clip that was changed or made, or FK_NONE. */
    const char *notice; /* It says who else is affected, or is NULL. */
} editing_state;

/* The pointer stays the same until editing_close. */
const editing_state *editing_get(const editing *e);

/* Changing it. A call that fails changes nothing, and its message is meant for the user. */

/* Makes an edit as one step of the history. An edit that changes nothing adds no step. */
bool editing_apply(editing *e, const fk_edit *edit, fk_error *error);

/* For a drag. Each preview REPLACES the one before it, so state each against the book as it was
 * when the drag began. Committing makes the last that succeeded one step of the history. Any other
 * change commits first. */
bool editing_preview(editing *e, const fk_edit *edit, fk_error *error);
void editing_commit(editing *e);
void editing_cancel(editing *e);

/* They fail if there is nothing to do, or if the art has changed so that the text cannot load. */
bool editing_undo(editing *e, fk_error *error);
bool editing_redo(editing *e, fk_error *error);

/* The disk. */

/* Writes each file that has changed, all or none. It fails and sets `conflict` rather than replace
 * text that it has not seen. */
bool editing_save(editing *e, fk_error *error);

/* Saves to another path, whose folder must exist, and goes on with that file. It replaces any file
 * that is there. The old files are not changed, so an included file with edits is copied too. */
bool editing_save_as(editing *e, const char *path, fk_error *error);

/* For a program that may be killed before the user can answer. It writes each edited text beside
 * its file, with ".unsaved" after the name, and returns one of those paths, or NULL. A save or
 * editing_close removes the copies. If they stay, the next editing_open gives a `notice` of them.
 */
const char *editing_rescue(editing *e, fk_error *error);

/* Call it once a frame. It loads again when the art has changed, or text with no unsaved edits. If
 * there are such edits, it sets `conflict` and keeps them. */
fk_reload editing_update(editing *e, fk_error *error);

/* Ends a conflict. Keeping the edits lets the next save replace the file. Taking the text on the
 * disk is a step that can be undone. */
bool editing_resolve(editing *e, bool keep_edits, fk_error *error);

/* What the text says, beyond the book. */

typedef struct editing_line {
    const char *path; /* It is NULL if there is no such line. */
    int number;       /* from 1 */
    const char *text; /* without its indentation and line end */
} editing_line;

/* For a rule or a clip that a source brought, these give the `source` line. */
editing_line editing_rule_line(const editing *e, int rule);
editing_line editing_clip_line(const editing *e, int clip);

typedef struct editing_source {
    const char *path; /* as it is written; NULL if there is no such source */
    int first_drawing, drawing_count;
    int page;          /* It is the sheet, or FK_NONE if the source is not one picture. */
    fk_grid grid;      /* It is zeroed if the line has no `cell`. */
    int columns, rows; /* They are 0 unless one sheet is cut by a grid. */
} editing_source;

int editing_source_count(const editing *e);
editing_source editing_source_get(const editing *e, int source);
int editing_source_of(const editing *e, int drawing); /* FK_NONE for a layer's drawing */

/* A clip as its author stated it, before direction and passes. */
int editing_position_count(const editing *e, int clip);
fk_playback editing_playback(const editing *e, int clip);

/* The book's first step of a clip that shows a position, or FK_NONE if it never plays. */
int editing_step_at(const editing *e, int clip, int position);

/* The whole text of the .flick as it would be saved. */
const char *editing_text(const editing *e, size_t *size);

#endif
