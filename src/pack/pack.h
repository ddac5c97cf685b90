/* Packs one book, or several into one. */
#ifndef FK_PACK_PACK_H
#define FK_PACK_PACK_H

#include "book/builder.h"

#include <flickbook/pack.h>

typedef struct fk_part {
    const fk_book *book;
    const char *prefix; /* goes before its clips' and drawings' names */
    const char *origin; /* the file, for messages; may be NULL */
} fk_part;

typedef struct fk_pack_job {
    const fk_part *parts;
    int part_count;
    const fk_pack_options *options;
    bool plain; /* see fk_pictures */
} fk_pack_job;

/* Fills in `report`, but for its `bytes`. */
fk_book *fk_pack_parts(const fk_pack_job *job, fk_pack_report *report, fk_error *error);

/* Adds all of the parts but their pages and drawings, which must be there already, in order. */
bool fk_pack_join(const fk_pack_job *job, fk_builder *builder);

/* The part's prefix and a name, in the builder's scratch memory. NULL when that runs out. */
const char *fk_part_name(fk_builder *builder, const fk_part *part, const char *name);

/* Puts the part's file before the builder's failure, and returns false. */
bool fk_part_blame(fk_builder *builder, const fk_part *part);

static inline void fk_pack_progress(const fk_pack_options *options, const char *task, int done,
                                    int total) {
    if (options->on_progress)
        options->on_progress(options->load.user, task, done, total);
}

#endif
