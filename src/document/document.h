/* A document is the one editable form of an animation. A reader adds to one, a .flick edits one,
 * fk_document_append joins two, and fk_document_build makes a book.
 *
 * All that a document points to lasts as long as its context. A call that fails returns false, NULL
 * or FK_NONE, and leaves the reason in the context. */
#ifndef FK_DOCUMENT_DOCUMENT_H
#define FK_DOCUMENT_DOCUMENT_H

#include "book/builder.h"
#include "document/image.h"

/* A file that asks to be played more often than this means for ever. */
enum { FK_MOST_PLAYS = 255 };

/* A frame becomes the drawing that has its number. */
typedef struct fk_frame {
    fk_image *image;
    fk_drawing drawing; /* `page` is not used, and `name` may be NULL */
    fk_step step;       /* how the file shows it; a hold of 0 is unknown */
} fk_frame;

/* What one append brought into a document. */
typedef struct fk_source {
    fk_source_options options;
    fk_location location;
    int first_frame, frame_count, first_clip;
    fk_names clip_names; /* without the prefix, for fk_unique_name */
    fk_frame sheet;      /* the one picture that frames can be cut from, if it has an image */
    bool is_cut;         /* if not, the first cut replaces the whole picture */
    int columns, rows;   /* 0 unless it is one sheet that was cut by a grid */
    int *line_lengths;   /* a cache for fk_document_line_length: rows first, each plus 1 */
} fk_source;

/* A clip as its author stated it. Until it has steps of its own, it shows its frames as their file
 * does: those in `plan.drawings`, or else a run of them, counted in both cases from `plan.first`.
 */
typedef struct fk_document_clip {
    fk_clip_plan plan; /* `steps` is not used */
    fk_step *steps;    /* all the positions of each facing in turn, or NULL */
    bool shares_steps; /* `steps` belongs to the clip that this one is like */
    bool late;         /* See fk_document_add_late_clip. */
    fk_clip_extras extras;
    const fk_source *source; /* that brought it, or NULL */
    fk_location location;
} fk_document_clip;

/* A clip's sides are its facings, without the mirrored ones. A clip with no facings has one side. A
 * clip that has facings always has `steps`. */
static inline int fk_clip_sides(const fk_document_clip *clip) {
    return FK_MAX(clip->plan.facing_count, 1);
}

static inline int fk_clip_step_total(const fk_document_clip *clip) {
    return clip->plan.count * fk_clip_sides(clip);
}

typedef struct fk_document_slot {
    const char *name;
    fk_names choices;
    fk_location location;
} fk_document_slot;

typedef struct fk_document_layer {
    fk_layer_plan layer;
    fk_location location;
} fk_document_layer;

typedef struct fk_document_input {
    fk_input input;
    fk_location location;
} fk_document_input;

typedef struct fk_document_rule {
    fk_rule rule;            /* read it through fk_document_get_rule */
    const fk_source *source; /* that brought it, or NULL */
    fk_location location;
} fk_document_rule;

/* A file of a pack. Its frames are those of the whole document from `first_frame` on. */
typedef struct fk_document_part {
    const char *name;
    int first_frame;
    const struct fk_document *document;
} fk_document_part;

typedef struct fk_document {
    fk_context *context;
    fk_time tick;
    FK_LIST(fk_frame *) frames; /* A frame is large, so only pointers move as the list grows. */
    FK_LIST(fk_document_clip) clips;
    FK_LIST(fk_document_clip) late_clips; /* not yet among `clips` */
    FK_LIST(const char *) events;
    FK_LIST(fk_document_input) inputs;
    FK_LIST(fk_document_rule) rules;
    FK_LIST(fk_document_part) parts;
    FK_LIST(fk_document_slot) slots;
    FK_LIST(fk_document_layer) layers;
    fk_names clip_names, event_names, input_names, part_names, slot_names;
    int64_t step_count; /* counted against the limit so far */

    /* A reader sets those of these that are true of its file. */
    int plays;       /* how often all the frames play; 0 is for ever */
    bool plain;      /* it is one still image with nothing said about it, so it may be a sheet */
    bool loose;      /* its frames are separate images, each of which may be a sheet */
    bool is_atlas;   /* its frames have names, and each may be a strip */
    bool complete;   /* it is a .flick or a .fkb, which needs no default clips */
    bool has_layers; /* the reader has applied the `layers` option */
} fk_document;

/* Adding to a document (document.c). */

fk_document *fk_document_create(fk_context *context);

bool fk_document_add_frame(fk_document *document, fk_frame frame);

/* Adds a frame that shows all of an image. A NULL image is taken for an earlier failure. */
bool fk_document_add_image(fk_document *document, fk_image *image, fk_time hold);

/* A clip as a file names it: a list of frames if it has one, and otherwise a range. */
typedef struct fk_tag {
    const char *name;
    const int *frames;
    int count;
    fk_span span; /* with 0 passes it loops */
} fk_tag;

/* The frames must be there already. A name may repeat, and is made unique by the next append. */
bool fk_document_add_tag(fk_document *document, fk_tag tag);

/* A late clip is one that version 1.0.0 did not find in such a file. Adding it in its natural place
 * would renumber the other clips. So it is held back through every append, until
 * fk_document_settle_late_clips puts it after all the others. It is dropped if one of them has its
 * name. */
bool fk_document_add_late_clip(fk_document *document, fk_document_clip clip);
bool fk_document_settle_late_clips(fk_document *document);

/* Makes each range that lies inside another play within it. Call it after the last tag. */
bool fk_document_nest_tags(fk_document *document);

/* The name must be new. A clip with no location gets the current one. */
bool fk_document_add_clip(fk_document *document, fk_document_clip clip);

/* Gives the event's number, which is always the same for one name. */
int fk_document_add_event(fk_document *document, const char *name);

/* The builder checks inputs against each other, and against its limits. */
bool fk_document_add_input(fk_document *document, fk_document_input input);

/* Gives the slot's number, which is always the same for one name. The builder checks the limits of
 * slots and choices. */
int fk_document_add_slot(fk_document *document, const char *name);

/* Its slot must be there already. A layer with no location gets the current one. */
bool fk_document_add_layer(fk_document *document, fk_document_layer layer);

/* Counts steps against the limit. */
bool fk_document_admit_steps(fk_document *document, int64_t count);

/* Zeroed steps for a clip, counted against the limit. */
fk_step *fk_document_take_steps(fk_document *document, int64_t count);

/* The step that shows a frame as its file does, and a clip's step as `steps` counts them. */
fk_step fk_document_frame_step(const fk_document *document, int frame);
fk_step fk_document_clip_step(const fk_document *document, const fk_document_clip *clip,
                              int position);

/* Gives a clip steps of its own, so that they can be changed. */
bool fk_document_own_steps(fk_document *document, fk_document_clip *clip);

/* A rule as the book will have it. An `any` rule that a source brought applies to the clips of that
 * source and to those that no source brought. */
bool fk_document_get_rule(const fk_document *document, int number, fk_rule *rule);

/* Joining documents (append.c). */

/* Adds all of `added`, except its parts, as the options change it. `added` is left as it was. */
fk_source *fk_document_append(fk_document *document, const fk_document *added,
                              const fk_source_options *options);

/* Appends one file of a pack. The prefix, such as "hero/", goes before its frames' names too.
 * Unless the prefix is empty, the file becomes a part of that name. Its own parts come along under
 * it. */
bool fk_document_append_part(fk_document *document, const fk_document *added, const char *prefix);

/* Adds a clip to the latest source. It gets that source's prefix, and a name that is unique. */
bool fk_document_add_source_clip(fk_document *document, fk_source *source, fk_document_clip clip);

/* Sheets (cut.c). Each call takes the latest source, except for fk_document_line_length. */

/* Whether cells of this size use up a whole side of the sheet. */
bool fk_grid_divides(fk_grid grid, int length, int end_of_cells);

/* Whether the document is one whole picture, which can be cut. */
bool fk_document_is_sheet(const fk_document *document);

/* Whether the options ask to cut `added`, and the call that then does so for fk_document_append. */
bool fk_document_is_to_be_cut(const fk_document *added, const fk_source_options *options);
bool fk_document_cut_sheets(fk_document *document, fk_source *source, const fk_document *added);

/* Cuts one more frame from the source's sheet. `options` gives its pivot. */
bool fk_document_cut(fk_document *document, fk_source *source, fk_area area,
                     const fk_source_options *options);

void fk_frame_apply_options(fk_frame *frame, const fk_source_options *options);

/* The frame that shows one part of another, as that is seen. What lies outside it is clear. */
fk_frame fk_frame_part(fk_frame frame, fk_area part);

/* How many cells a row, or a column if `downwards`, has without the empty ones at its end. This
 * decodes the sheet. */
int fk_document_line_length(fk_document *document, const fk_source *source, int line,
                            bool downwards);

/* Adds what a file gets when it is opened directly: a clip for each row, and `all`. */
bool fk_document_add_default_clips(fk_document *document, fk_source *source, int plays);

/* Books (build.c and from_book.c). */

/* Unrolls the clips only to count their steps, so that too many are refused before they take any
 * memory. Unless it is NULL, `end_positions` gets the position at which each clip ends. */
int fk_document_count_steps(const fk_document *document, int *end_positions);

/* Decodes the images that the frames show, and hands them to the book, so a context can build only
 * once. The caller frees the book. On failure the context's location is that of the cause. */
fk_book *fk_document_build(const fk_document *document);

/* Fills an empty document from a book, whose pages are the given images. The book must last as long
 * as the context. */
bool fk_document_from_book(fk_document *document, const fk_book *book, fk_image *const *pages);

/* A book holds its clips unrolled. This finds the direction, passes and introduction that give the
 * same steps, so that those can be changed. A clip with tags inside it stays unrolled. */
bool fk_document_roll_up(fk_document *document, fk_document_clip *clip);

#endif
