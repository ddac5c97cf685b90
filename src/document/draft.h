/* A draft is a book that can still be changed: a .flick amends what its sources bring. */
#ifndef FK_DOCUMENT_DRAFT_H
#define FK_DOCUMENT_DRAFT_H

#include "document/stock.h"

typedef struct fk_clip_draft {
    fk_clip_plan plan; /* but for `steps` */
    fk_step *steps;    /* one for each position */
    fk_clip_extras extras;
    int line; /* of the .flick that brought or defined it, or 0 */
} fk_clip_draft;

typedef struct fk_rule_draft {
    fk_rule rule;
    int line;
} fk_rule_draft;

typedef struct fk_draft {
    fk_loader *loader;
    FK_LIST(fk_stock *) stocks;
    FK_LIST(fk_clip_draft) clips; /* numbered as they will be in the book */
    FK_LIST(fk_rule_draft) rules;
    fk_names clip_names;
    int64_t steps; /* taken so far */
} fk_draft;

/* Adds a source's frames, and the clips that it names. NULL on failure. */
fk_stock *fk_draft_add_source(fk_draft *draft, const fk_source *source,
                              const fk_source_options *options);

/* In a rehearsal, counts the frames and pixels that adding the source would take. */
bool fk_draft_measure_source(fk_loader *loader, const fk_source *source,
                             const fk_source_options *options);

/* Adds what a file gets when it is opened directly: a clip for each row, and `all`. */
bool fk_draft_add_defaults(fk_draft *draft, fk_stock *stock);

/* Its name must be new. */
bool fk_draft_add_clip(fk_draft *draft, fk_clip_draft clip);

/* Zeroed steps, counted against the limit. NULL on failure. */
fk_step *fk_draft_take_steps(fk_draft *draft, int64_t count);

/* NULL on failure, with the loader's line at the cause. */
fk_book *fk_draft_build(fk_draft *draft);

/* In import.c, for a source that is a finished book: its frames, and then its clips and rules. */
bool fk_import_frames(fk_loader *loader, const fk_book *book, fk_source *source);
bool fk_import_clips(fk_draft *draft, const fk_stock *stock);

#endif
