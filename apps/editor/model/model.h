/* The inside of `editing`. */
#ifndef FK_EDITOR_MODEL_H
#define FK_EDITOR_MODEL_H

#include "editor/model/art.h"
#include "editor/model/editing.h"
#include "flick/script.h"
#include "system/output.h"

/* The .flick that was opened, which is the first, or one that has been included. */
typedef struct flick_file {
    const char *path, *identity;
    fk_buffer text;
    fk_buffer seen;        /* It is the text as it was last read, written or drafted. */
    bool exists;           /* The disk had it then. */
    bool is_gone;          /* It is in use, and has been deleted since. */
    const char *rescued;   /* It is the copy that editing_rescue has made, or NULL. */
    const char *includers; /* It names the other files that include it. It is NULL until needed. */
} flick_file;

typedef struct new_text {
    int file;
    fk_buffer text;
} new_text;

typedef struct file_reading {
    const char *path; /* as the locations of its lines spell it */
    int file;
} file_reading;

/* One run of the text, and the book that it gave. */
typedef struct edition {
    editing *owner;
    fk_context context;
    art_loan art;
    FK_LIST(new_text) texts; /* They stand in for the files' own until they are adopted. */
    FK_LIST(file_reading) readings;
    fk_script script;
    fk_book *book;
    fk_strings warnings;

    /* These tell of the change that led to it. */
    const char *label, *clip, *notice;
    bool is_draft; /* The text is still just what `init` would write. */

    struct edition *older; /* among those that wait to be freed */
} edition;

typedef struct text_splice {
    int file;
    size_t offset;
    const char *bytes[2]; /* before and after */
    size_t sizes[2];
} text_splice;

typedef struct history_step {
    const char *label;
    const char *clips[2]; /* They name the edited clip before and after, or are NULL. */
    bool is_draft;
    FK_LIST(text_splice) splices;
} history_step;

struct editing {
    editing_state state;
    fk_load_options options;
    fk_arena arena;    /* It holds the paths and the history. */
    const char *sheet; /* It is the one picture that a draft was made for, or NULL. */
    fk_strings draft_warnings;
    FK_LIST(fk_grid) drafted_grids; /* It has the grid that each source had at first. */
    FK_LIST(flick_file) files;
    fk_watch text_watch, art_watch;
    art_store *art;
    bool is_art_stale; /* The art has changed on the disk, and has not loaded since. */

    edition *current;
    edition *preview; /* It is shown in place of `current`, unless it is NULL. */
    edition *retired;
    const char *clip_before; /* It is the name of the previewed edit's clip, in `current`. */

    FK_LIST(history_step) history;
    int done; /* It counts the steps that have not been undone. */
};

static inline edition *editing_shown(const editing *e) {
    return e->preview ? e->preview : e->current;
}

/* Editions (edition.c). */

/* An edition must not move. Give it its new texts, and then run it. It takes each buffer, even if
 * it fails. */
edition *edition_create(editing *e, art_store *art, fk_error *error);
bool edition_set_text(edition *made, int file, fk_buffer text, fk_error *error);
bool edition_run(edition *made, fk_error *error);
const fk_buffer *edition_text(const edition *made, int file);
void edition_free(edition *made); /* NULL is allowed. */

/* The history (editing.c). */

/* Makes an edition the current one, with its texts. With a label, that is a step of the history.
 * If memory runs out, it frees the edition. */
bool editing_adopt(editing *e, edition *made, fk_error *error);

bool splice_between(fk_arena *arena, int file, const fk_buffer *before, const fk_buffer *after,
                    text_splice *splice);

/* `side` is 0 for the text before the splice, and 1 for that after it. `text` is the other one. */
fk_buffer splice_apply(const text_splice *splice, int side, const fk_buffer *text);

/* Brings the public state up to date. */
void editing_refresh(editing *e);

/* Files (storage.c). */

bool texts_equal(const fk_buffer *a, const fk_buffer *b);
fk_buffer text_copy(const void *bytes, size_t size);

/* Whether closing would lose its text. */
bool file_has_work(const flick_file *file);

/* The stem and the extension, with "-2" or a later number between them if that path is taken. */
const char *unused_path(fk_arena *arena, const char *stem, const char *extension);

/* As fk_outputs_add, but it refuses a file that is marked as read-only. */
bool add_output(fk_outputs *outputs, const char *path, const fk_buffer *text);

/* The number of a file that has been read, under any of its names, or FK_NONE. */
int editing_known_file(const editing *e, const char *path);

/* The number of a file, which is read if it is new. A failure's message does not name it. */
int editing_find_file(editing *e, const char *path, fk_error *error);

/* Adds a file that is not on the disk yet. */
bool editing_add_draft(editing *e, const char *path, const char *text, fk_error *error);

/* Loads after the files have moved. A failure becomes the state's `problem`. */
void editing_load_again(editing *e);

void editing_remove_rescued(editing *e);

/* Gives the caller's `on_warning` those of the current edition. */
void editing_tell_warnings(const editing *e);

/* Says which other files a change to this one affects (includers.c), or gives NULL for none. */
const char *editing_name_affected(editing *e, int number, fk_arena *arena);

#endif
