/* A book: drawings, an order and a timing. It never changes once built, so any number of players
 * and threads may share it. Every pointer that it hands out lives until fk_book_free. */
#ifndef FLICKBOOK_BOOK_H
#define FLICKBOOK_BOOK_H

#include "geometry.h"

FK_BEGIN_C

typedef struct fk_book fk_book;

/* How a sheet is cut: `margin` pixels around the cells, and `spacing` between them. */
typedef struct fk_grid {
    int cell_width, cell_height, margin, spacing;
} fk_grid;

/* One image of the book. */
typedef struct fk_page {
    const char *name; /* the file that it came from, or "" */
    int width, height;
    const uint8_t *pixels; /* RGBA rows with no gaps; NULL if the game keeps its own texture */
    bool premultiplied;    /* loaded files never are */
    fk_grid grid;          /* zeroed unless the page was cut as a sheet */
} fk_page;

/* The quarter turn that a packer gave a picture. */
typedef enum fk_turn { FK_TURN_NONE, FK_TURN_CLOCKWISE, FK_TURN_ANTICLOCKWISE } fk_turn;

/* One picture: a view of a page. To store it, a packer may have trimmed its clear edges, then
 * mirrored it, then turned it. Coordinates count from the top left of the untrimmed picture. */
typedef struct fk_drawing {
    const char *name;
    int page;
    fk_area area;       /* on the page, as stored; empty if nothing was left after trimming */
    int width, height;  /* untrimmed and upright */
    int trim_x, trim_y; /* where the stored part belongs */
    fk_flip mirror;
    fk_turn turn;
    bool has_pivot; /* without one, it is placed by its top left and flips in place */
    fk_vec2 pivot;
} fk_drawing;

/* Data for the game, written as `damage=12` or `sound="thud.wav"` in a .flick. */
typedef struct fk_value {
    const char *name;
    const char *text; /* It is NULL if the value is a number. */
    double number;
} fk_value;

typedef struct fk_values {
    const fk_value *items;
    int count;
} fk_values;

/* Each gives `otherwise` if there is no value of that name and kind. */
FK_API double fk_value_number(fk_values values, const char *name, double otherwise);
FK_API const char *fk_value_text(fk_values values, const char *name, const char *otherwise);

typedef struct fk_box {
    const char *name;
    fk_rect rect;
    fk_values values;
} fk_box;

typedef struct fk_point {
    const char *name;
    fk_vec2 at;
    fk_values values; /* The value `angle` aims the point, in degrees clockwise from the right. */
} fk_point;

#define FK_MAX_HOLD (FK_SECOND * 60 * 60 * 24)
#define FK_MAX_MOVE 32767

/* A drawing held for a time. Boxes, points and movement are as on the unflipped drawing. */
typedef struct fk_step {
    int drawing;
    fk_time hold;
    fk_flip flip;
    int move_x, move_y; /* pixels, counted when the step ends */
    bool in_ticks;      /* the hold counts the book's ticks; 8-bit machines keep them as frames */
    const int *events;
    const fk_box *boxes;
    const fk_point *points;
    int event_count, box_count, point_count;
    int position;  /* in the clip's frames as written, before direction and passes */
    fk_time start; /* from the start of the clip */

    fk_values values;
    const fk_values *event_values; /* It has an entry for each event, or is NULL. */
    fk_vec2 pivot;                 /* With `has_pivot`, it replaces the drawing's. */
    bool has_pivot;
    bool smooth;     /* The movement is spread over the hold, and not counted at its end. */
    uint16_t behind; /* It has a bit for each slot that is drawn under the character here. */

    /* The builder fills these in, as it does `position` and `start`. */
    int clip, facing;
    const fk_drawing *anchor; /* as in fk_sprite */
} fk_step;

#define FK_MAX_FACINGS 64

/* One side from which a clip is drawn. */
typedef struct fk_facing {
    const char *name;  /* It is a word such as "down" or "up-left", or else the angle as text. */
    float angle;       /* It is in degrees clockwise from the right, from 0 to below 360. */
    fk_vec2 direction; /* It has length 1, with y downwards. */
    int mirror_of;     /* It is the facing that this one shows flipped, or FK_NONE. */
} fk_facing;

typedef struct fk_clip {
    const char *name;
    int step_count;
    int loop_from; /* the step that it loops back to, or FK_NONE */
    int next;      /* the clip that follows, or FK_NONE */
    fk_time length;
    const fk_facing *facings; /* The clip's own come first, and then those that are mirrored. */
    int facing_count;         /* It is 0 for a clip that is the same from every side. */
    fk_values values;
} fk_clip;

/* Frees the book and all that it owns. NULL is allowed, and freeing a part does nothing. */
FK_API void fk_book_free(fk_book *book);

/* Each file that went into a pack is a part of it, such as "hero" for the clips "hero/walk" and
 * "hero/idle". A part is a book that behaves as its file loaded alone would, with the same names,
 * numbers, inputs and rules. Only its pages are the whole book's, so one texture serves all parts.
 * The whole book owns it. NULL if there is no part of that name. */
FK_API const fk_book *fk_book_part(const fk_book *book, const char *name);

/* The book that a part belongs to. Any other book is its own whole. */
FK_API const fk_book *fk_book_whole(const fk_book *book);

/* The name is NULL for a number that the book lacks. */
FK_API int fk_part_count(const fk_book *book);
FK_API const char *fk_part_name(const fk_book *book, int part);

/* The length of one tick: an update of a fixed-step game. */
FK_API fk_time fk_book_tick(const fk_book *book);

/* Each _get gives NULL for a number that the book lacks, and each _find FK_NONE for a name. */

FK_API int fk_page_count(const fk_book *book);
FK_API const fk_page *fk_page_get(const fk_book *book, int page);

FK_API int fk_drawing_count(const fk_book *book);
FK_API const fk_drawing *fk_drawing_get(const fk_book *book, int drawing);
FK_API int fk_drawing_find(const fk_book *book, const char *name); /* the first of that name */

FK_API int fk_clip_count(const fk_book *book);
FK_API const fk_clip *fk_clip_get(const fk_book *book, int clip);
FK_API int fk_clip_find(const fk_book *book, const char *name);
FK_API const fk_step *fk_step_get(const fk_book *book, int clip, int step);

FK_API int fk_event_count(const fk_book *book);
FK_API const char *fk_event_name(const fk_book *book, int event);
FK_API int fk_event_find(const fk_book *book, const char *name);

/* Copy a page, or a drawing whole and upright, into the caller's width * height * 4 bytes, as RGBA
 * with straight alpha. They fail if there is no such thing, or the page has no pixels. */
FK_API bool fk_page_read(const fk_book *book, int page, uint8_t *rgba, fk_error *error);
FK_API bool fk_drawing_read(const fk_book *book, int drawing, uint8_t *rgba, fk_error *error);

FK_END_C
#endif
