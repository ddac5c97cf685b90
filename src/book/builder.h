/* The inside of the builder, and the ways into it that only the library's own readers need. */
#ifndef FK_BOOK_BUILDER_H
#define FK_BOOK_BUILDER_H

#include "base/error.h"
#include "book/book.h"
#include "book/unroll.h"

#include <flickbook/builder.h>

/* The clip that follows another may not have been added yet, so it is kept by name. */
typedef struct fk_next_clip {
    int clip;
    const char *name;
} fk_next_clip;

struct fk_builder {
    fk_book *book;    /* as far as it has been built; may be read */
    fk_arena scratch; /* holds this struct, and the book's lists while they grow */
    fk_limits limits;
    fk_error error; /* the first failure */
    int64_t pixels;
    int64_t details;       /* see fk_builder_admit_details */
    int64_t part_drawings; /* over all parts */
    FK_LIST(fk_next_clip) next_clips;
    FK_LIST(const char *) labels; /* names that many steps or clips repeat */
    fk_names label_names;
};

static inline bool fk_builder_ok(const fk_builder *builder) {
    return builder && builder->error.status == FK_OK;
}

#define fk_builder_fail(builder, ...) fk_fail(&(builder)->error, FK_ERROR_INVALID, __VA_ARGS__)

/* Frees the builder and the unfinished book. NULL is allowed. */
void fk_builder_discard(fk_builder *builder);

/* The book's own copy of a name, as sound UTF-8. NULL is taken for "". */
const char *fk_builder_name(fk_builder *builder, const char *name);

/* The same for a name that many steps or layers repeat, which the book keeps only once. */
const char *fk_builder_shared_name(fk_builder *builder, const char *name);

/* The book's own copy of a list. An empty list gives NULL, as a failure does. */
void *fk_builder_copy(fk_builder *builder, const void *items, int count, size_t size);

/* Counts small things, such as boxes, against a limit that follows from the limit of steps. */
bool fk_builder_admit_details(fk_builder *builder, int64_t count);

/* The plan that builds a book's clip again, if its steps keep their own positions. It points into
 * the book, and to `angles`, which needs room for each facing that is not a mirror image. */
fk_clip_plan fk_plan_of_clip(const fk_book *book, int number, float *angles);

/* Adds a page without copying its pixels. They must be in `holder`, all of which the book takes. */
int fk_builder_adopt_page(fk_builder *builder, const fk_page *page, fk_arena *holder);

/* Fails if the drawings overlap or spread too much. A painter or a packer visits every drawing, and
 * would otherwise handle far more pixels than the limit allows. */
bool fk_builder_check_coverage(fk_builder *builder);

/* Adds an input with its buffer. */
int fk_builder_copy_input(fk_builder *builder, const fk_input *input);

/* Gives buffers and chances the numbers that they need, and fails if there are none left. */
bool fk_builder_reserve_numbers(fk_builder *builder);

/* Works out the tables of a book that is otherwise complete. It fails if memory runs out. */
bool fk_build_tables(fk_book *book);

/* What a file can say of a clip beyond fk_clip_plan. */
typedef struct fk_clip_extras {
    fk_nesting nesting;
    bool own_positions; /* the steps were unrolled before, and keep their `position` */
} fk_clip_extras;

int fk_builder_clip_with(fk_builder *builder, const fk_clip_plan *plan, fk_clip_extras extras);

/* Starts a part, whose drawings are `count` of the builder's from `first`, with "name/" taken off
 * their names. Give the part's builder its tick, events, clips, inputs and rules, and hand it to
 * fk_builder_end_part, which frees it. Do not use `whole` in between. On failure the part is NULL,
 * which every call takes as a builder that has failed. */
fk_builder *fk_builder_begin_part(fk_builder *whole, const char *name, int first, int count);
bool fk_builder_end_part(fk_builder *whole, fk_builder *part);

/* Gives a new builder all that a book has but its pages and drawings, and so its parts too. The
 * builder must have as many drawings already. */
bool fk_builder_copy_animation(fk_builder *builder, const fk_book *book);

/* The same, but `edit` may first change the steps of each clip's own facings, in the book and then
 * in its parts. What it takes from the arena lasts until the clip has been added. */
typedef void fk_steps_editor(void *user, fk_arena *arena, const fk_book *book, int clip,
                             fk_step *steps);
bool fk_builder_copy_edited_animation(fk_builder *builder, const fk_book *book,
                                      fk_steps_editor *edit, void *user);

/* Whether a coordinate is a number, and small enough for a float to hold every whole pixel. */
static inline bool fk_is_coordinate(float value) {
    return value >= -0x1p24F && value <= 0x1p24F;
}

#endif
