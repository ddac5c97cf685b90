/** @file
 * A book holds the drawings of an animation, their order and their timing.
 *
 * A book never changes after it is built, so any number of players and threads may share it. It
 * owns everything that these calls point to, and those pointers stay valid until fk_book_free(). */
#ifndef FLICKBOOK_BOOK_H
#define FLICKBOOK_BOOK_H

#include "geometry.h"

FK_BEGIN_C

/** Everything that was loaded from a file. Get one from load.h, fkb.h or builder.h. */
typedef struct fk_book fk_book;

/** How a sprite sheet is cut into cells. */
typedef struct fk_grid {
    int cell_width, cell_height; /**< The size of one cell in pixels. */
    int margin;                  /**< The number of pixels around all the cells. */
    int spacing;                 /**< The number of pixels between two cells. */
} fk_grid;

/** One image of a book. A game usually makes one texture from each page. */
typedef struct fk_page {
    const char *name;  /**< The file that the page came from, or "". */
    int width, height; /**< The size in pixels. */

    /** Rows of RGBA pixels with no gaps between them, or NULL if the game keeps its own texture. */
    const uint8_t *pixels;

    bool premultiplied; /**< Whether alpha is premultiplied. It never is in a loaded file. */
    fk_grid grid;       /**< How the page was cut. It is zeroed unless the page is a sheet. */
} fk_page;

/** The quarter turn that a packer gave to a picture. */
typedef enum fk_turn {
    FK_TURN_NONE,         /**< The picture is stored upright. */
    FK_TURN_CLOCKWISE,    /**< The picture was turned clockwise to store it. */
    FK_TURN_ANTICLOCKWISE /**< The picture was turned anticlockwise to store it. */
} fk_turn;

/** One picture, which is an area of a page.
 *
 * To store the picture, a packer may have trimmed its transparent edges, then mirrored it, and then
 * turned it. Coordinates in a drawing count from the top left of the untrimmed picture. */
typedef struct fk_drawing {
    const char *name;   /**< The name. Several drawings may have the same one. */
    int page;           /**< The page that holds the picture. */
    fk_area area;       /**< Where it is stored on the page. It is empty if all was trimmed away. */
    int width, height;  /**< The size of the untrimmed, upright picture. */
    int trim_x, trim_y; /**< Where the stored part belongs in the untrimmed picture. */
    fk_flip mirror;     /**< How the packer mirrored the picture. */
    fk_turn turn;       /**< How the packer turned the picture. */

    /** Whether `pivot` is set. A drawing with no pivot is placed by its top left corner, and covers
     * the same rectangle when it is flipped. */
    bool has_pivot;

    fk_vec2 pivot; /**< The point by which the drawing is placed, flipped and rotated. */
} fk_drawing;

/** A named number or text for the game, such as `damage=12` or `sound="thud.wav"` in a `.flick`. */
typedef struct fk_value {
    const char *name; /**< The word before the `=`. */
    const char *text; /**< The text, or NULL if the value is a number. */
    double number;    /**< The number, if `text` is NULL. */
} fk_value;

/** The values of one clip, step, event, box or point. */
typedef struct fk_values {
    const fk_value *items; /**< An array of values. */
    int count;             /**< The length of the array. */
} fk_values;

/** Returns the number with this name, or `otherwise` if the value is missing or is text. */
FK_API double fk_value_number(fk_values values, const char *name, double otherwise);

/** Returns the text with this name, or `otherwise` if the value is missing or is a number. */
FK_API const char *fk_value_text(fk_values values, const char *name, const char *otherwise);

/** A named rectangle on a step, such as a hit box. */
typedef struct fk_box {
    const char *name; /**< The name. A step may have several boxes with the same one. */
    fk_rect rect;     /**< Where the box is on the drawing. */
    fk_values values; /**< The box's data for the game. */
} fk_box;

/** A named point on a step, such as the hand that holds a gun. */
typedef struct fk_point {
    const char *name; /**< The name. */
    fk_vec2 at;       /**< Where the point is on the drawing. */

    /** The point's data for the game. The value `angle` aims the point, in degrees clockwise from
     * the right. */
    fk_values values;
} fk_point;

#define FK_MAX_HOLD (FK_SECOND * 60 * 60 * 24) /**< The longest time that a step can last. */
#define FK_MAX_MOVE 32767 /**< The most pixels that a step can move along each axis. */

/** A drawing that is shown for a time. The step's boxes, points and movement are given as they are
 * on the unflipped drawing. */
typedef struct fk_step {
    int drawing;        /**< The drawing to show. */
    fk_time hold;       /**< How long the step lasts. */
    fk_flip flip;       /**< How the drawing is mirrored. */
    int move_x, move_y; /**< The movement in pixels. It counts when the step ends, unless smooth. */

    /** Whether the hold was given in the book's ticks. An 8-bit machine keeps ticks as frames. */
    bool in_ticks;

    const int *events;      /**< The numbers of the named events that fire as the step begins. */
    const fk_box *boxes;    /**< The step's boxes. */
    const fk_point *points; /**< The step's points. */
    int event_count, box_count, point_count; /**< The lengths of `events`, `boxes` and `points`. */

    /** The step's place among the clip's frames as they were written, before the direction and the
     * passes were applied. The builder sets it. */
    int position;

    fk_time start; /**< The time from the start of the clip to this step. The builder sets it. */

    fk_values values;              /**< The step's data for the game. */
    const fk_values *event_values; /**< The values of each of `events`, or NULL. */
    fk_vec2 pivot;                 /**< A pivot that replaces the drawing's own. */
    bool has_pivot;                /**< Whether `pivot` is set. */
    bool smooth;     /**< Whether the movement is spread over the hold, not counted at its end. */
    uint16_t behind; /**< Bit N is set if slot N is drawn under the character in this step. */

    int clip, facing; /**< The clip and the facing that the step belongs to, set by the builder. */
    const fk_drawing *anchor; /**< The drawing whose pivot places the step, set by the builder. */
} fk_step;

/** The most facings that a clip can be given. */
#define FK_MAX_FACINGS 64

/** One side from which a clip is drawn. */
typedef struct fk_facing {
    const char *name;  /**< A word such as "down" or "up-left", or else the angle as text. */
    float angle;       /**< The angle in degrees clockwise from the right, from 0 to below 360. */
    fk_vec2 direction; /**< The same angle as a vector of length 1, with y pointing down. */
    int mirror_of;     /**< The facing that this one shows flipped, or FK_NONE. */
} fk_facing;

/** A named list of steps, such as "walk". Read its steps with fk_step_get(). */
typedef struct fk_clip {
    const char *name;         /**< The name. */
    int step_count;           /**< The number of steps. */
    int loop_from;            /**< The step that the clip loops back to, or FK_NONE. */
    int next;                 /**< The clip that follows this one, or FK_NONE. */
    fk_time length;           /**< The sum of the steps' holds. */
    const fk_facing *facings; /**< The clip's own facings, and then the mirrored ones. */
    int facing_count;         /**< The number of facings, or 0 if all sides look the same. */
    fk_values values;         /**< The clip's data for the game. */
} fk_clip;

/** Frees a book and everything that it owns. It does nothing if `book` is NULL or is a part. */
FK_API void fk_book_free(fk_book *book);

/** Returns the part with this name, or NULL if there is none. The whole book owns its parts.
 *
 * Each file that went into a pack is a part of it. For example, the clips "hero/walk" and
 * "hero/idle" come from the part "hero". A part is a book that behaves as its file would if it were
 * loaded alone, with the same names, numbers, inputs and rules. Only the pages are those of the
 * whole book, so the same textures serve all the parts. */
FK_API const fk_book *fk_book_part(const fk_book *book, const char *name);

/** Returns the book that a part belongs to. If `book` is not a part, it returns `book`. */
FK_API const fk_book *fk_book_whole(const fk_book *book);

/** Returns the number of parts. */
FK_API int fk_part_count(const fk_book *book);

/** Returns the name of a part, or NULL if the book has no such part. */
FK_API const char *fk_part_name(const fk_book *book, int part);

/** Returns the length of one tick, which is one update of a game with a fixed time step. */
FK_API fk_time fk_book_tick(const fk_book *book);

/** Returns the number of pages. */
FK_API int fk_page_count(const fk_book *book);

/** Returns a page, or NULL if the book has no such page. */
FK_API const fk_page *fk_page_get(const fk_book *book, int page);

/** Returns the number of drawings. */
FK_API int fk_drawing_count(const fk_book *book);

/** Returns a drawing, or NULL if the book has no such drawing. */
FK_API const fk_drawing *fk_drawing_get(const fk_book *book, int drawing);

/** Returns the number of the first drawing with this name, or FK_NONE. */
FK_API int fk_drawing_find(const fk_book *book, const char *name);

/** Returns the number of clips. */
FK_API int fk_clip_count(const fk_book *book);

/** Returns a clip, or NULL if the book has no such clip. */
FK_API const fk_clip *fk_clip_get(const fk_book *book, int clip);

/** Returns the number of the clip with this name, or FK_NONE. */
FK_API int fk_clip_find(const fk_book *book, const char *name);

/** Returns a step of a clip in its first facing, or NULL if the book has no such step. */
FK_API const fk_step *fk_step_get(const fk_book *book, int clip, int step);

/** Returns the number of different named events. */
FK_API int fk_event_count(const fk_book *book);

/** Returns the name of an event, or NULL if the book has no such event. */
FK_API const char *fk_event_name(const fk_book *book, int event);

/** Returns the number of the event with this name, or FK_NONE. */
FK_API int fk_event_find(const fk_book *book, const char *name);

/** Copies a page as RGBA with straight alpha. The caller's `rgba` must hold `width * height * 4`
 * bytes. It fails if the book has no such page, or if the page has no pixels. */
FK_API bool fk_page_read(const fk_book *book, int page, uint8_t *rgba, fk_error *error);

/** Copies a drawing, untrimmed and upright, as RGBA with straight alpha. The caller's `rgba` must
 * hold `width * height * 4` bytes. It fails if the book has no such drawing, or if the drawing's
 * page has no pixels. */
FK_API bool fk_drawing_read(const fk_book *book, int drawing, uint8_t *rgba, fk_error *error);

FK_END_C
#endif
