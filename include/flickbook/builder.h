/** @file
 * Builds a book in code.
 *
 * Each call copies what it is given, and returns the number of the thing that it added. After the
 * first failure, every call returns FK_NONE and fk_builder_finish() reports that failure, so you
 * need to check only that call. Only one thread at a time may use a builder. */
#ifndef FLICKBOOK_BUILDER_H
#define FLICKBOOK_BUILDER_H

#include "outfit.h"
#include "rules.h"

FK_BEGIN_C

/** A book that is still being built. */
typedef struct fk_builder fk_builder;

/** A clip as an animator would describe it.
 *
 * The frames come from `steps` if that is given, or else from `drawings`, or else from `first`. The
 * clip loops unless it has `once`, `passes` or `then`. */
typedef struct fk_clip_plan {
    const char *name;     /**< The name of the clip. */
    int count;            /**< The number of frames in each facing. */
    const fk_step *steps; /**< Whole steps. The fields that the builder sets are ignored. */
    const int *drawings;  /**< The drawings to show, in any order. */
    int first;            /**< The first of a run of drawings with consecutive numbers. */
    fk_time hold;         /**< The hold of each frame that has none of its own. 0 means 100 ms. */
    fk_flip flip;         /**< Mirrors every frame. */
    bool reverse;         /**< Plays the frames from the last to the first. */
    bool pingpong;        /**< Plays there and back, and shows each turning frame once. */
    bool once;            /**< Plays one pass or, with `pingpong`, there and back once. */
    int passes;           /**< How many passes to play. With `pingpong`, each way is one pass. */
    int intro;            /**< How many frames at the start play only before the first pass. */
    const char *then;     /**< The name of the clip that follows, or NULL. */

    /** The angles of the sides from which the clip is drawn, in degrees clockwise from the right.
     * The plan then gives `count` frames for each facing in turn. All the facings take their holds,
     * events, movement and values from the first one. */
    const float *facings;

    int facing_count; /**< The number of facings, or 0 if all sides look the same. */
    fk_values values; /**< The clip's data for the game. */
} fk_clip_plan;

/** The pictures that one choice of a slot adds to a character.
 *
 * A choice may have several layers, and shows them all. A drawing whose size differs from the
 * character's is centred on the character. There are three kinds of layer:
 * - Usually, `count` drawings from `first` go with the same number of the character's drawings,
 *   from `over`.
 * - With `drawings`, the layer is for one clip only.
 * - With `point`, the drawing `first` is attached by its pivot to a point. If `count` is 0, it
 *   shows on every step that has the point. Otherwise it shows only on `count` of the character's
 *   drawings, from `over`. */
typedef struct fk_layer_plan {
    int slot;           /**< The slot, from fk_builder_slot(). */
    const char *choice; /**< The name of the choice. */
    int first;          /**< The layer's first drawing. */
    int count;          /**< The number of drawings or, with `drawings`, of positions. */
    int over;           /**< The character's drawing that `first` goes with. */

    /** A drawing or FK_NONE for each of `count` positions, for each of the clip's own facings in
     * turn. It is NULL unless the layer is for one clip. */
    const int *drawings;

    int clip;          /**< The clip that `drawings` is for. */
    const char *point; /**< The name of the point that the layer is attached to, or NULL. */
    bool behind;       /**< Puts the layer under the character in every facing. */

    /** Puts the layer under the character in the facings at these angles, and in their mirror
     * images. */
    const float *behind_angles;

    int behind_angle_count; /**< The length of `behind_angles`. */
} fk_layer_plan;

/** Starts a new book. Either argument may be NULL. It returns NULL if memory runs out, and the
 * other calls treat NULL as a builder that has failed. */
FK_API fk_builder *fk_builder_create(const fk_allocator *allocator, const fk_limits *limits);

/** Returns the finished book, or NULL if any call has failed. It frees the builder in both cases.
 * The caller frees the book with fk_book_free(). */
FK_API fk_book *fk_builder_finish(fk_builder *builder, fk_error *error);

/** Sets the length of the book's tick. The default is a 60th of a second. */
FK_API void fk_builder_tick(fk_builder *builder, fk_time tick);

/** Adds a page. */
FK_API int fk_builder_page(fk_builder *builder, const fk_page *page);

/** Adds a drawing. A size of 0 by 0 means that the drawing is not trimmed. A drawing with no name
 * is named after its number. */
FK_API int fk_builder_drawing(fk_builder *builder, const fk_drawing *drawing);

/** Adds a drawing for every cell of a page, row by row, and returns the number of the first.
 * `pivot` may be NULL. In a sheet with C columns, row R starts at the returned number plus `R * C`.
 */
FK_API int fk_builder_grid(fk_builder *builder, int page, fk_grid grid, const fk_vec2 *pivot);

/** Returns the number of a named event, for fk_step.events. The same name always gives the same
 * number. */
FK_API int fk_builder_event(fk_builder *builder, const char *name);

/** Adds a clip. Add its drawings first. The clip that `then` names may be added later. */
FK_API int fk_builder_clip(fk_builder *builder, const fk_clip_plan *plan);

/** Returns the number of a slot, such as "hat". The same name always gives the same number. */
FK_API int fk_builder_slot(fk_builder *builder, const char *name);

/** Adds a layer to a choice. Add its slot, drawings and clip first. It returns the index of the
 * choice in fk_slot.choices, which is one less than the number that an fk_outfit holds for it. */
FK_API int fk_builder_layer(fk_builder *builder, const fk_layer_plan *layer);

/** Adds an input for the rules to test. */
FK_API int fk_builder_input(fk_builder *builder, const char *name, fk_input_kind kind);

/** Gives a trigger a buffer, which may be up to FK_MAX_BUFFER long. */
FK_API void fk_builder_buffer(fk_builder *builder, int input, fk_time buffer);

/** Adds a rule. Add its clips and inputs first. When several rules match, the one that was added
 * first wins. */
FK_API int fk_builder_rule(fk_builder *builder, const fk_rule *rule);

FK_END_C
#endif
