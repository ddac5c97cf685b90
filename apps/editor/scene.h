/* A display list: what the window shows, back to front, and what a click on each part means.
 * It counts in points, which a dense screen draws as several pixels. */
#ifndef FK_EDITOR_SCENE_H
#define FK_EDITOR_SCENE_H

#include "editor/area.h"
#include "editor/font.h"
#include "editor/icons.h"

#include <flickbook/sprite.h>

enum { SCENE_TEXT_SIZE = 160, CHECKER_SIDE = 16 };

typedef enum item_kind {
    ITEM_FILL,
    ITEM_ROUNDED,
    ITEM_CHECKER,
    ITEM_TEXT,
    ITEM_ICON,
    ITEM_SPRITE,
    ITEM_PAGE
} item_kind;

typedef struct item {
    item_kind kind;
    fk_area area;      /* it touches nothing outside this */
    int x, y;          /* where it starts, which may be outside the area */
    int colour, alpha; /* 0xRRGGBB, and 0 to 255 */
    union {
        int other_colour;
        icon icon;
        struct {
            int width, height, radius;
        };
        char text[SCENE_TEXT_SIZE];
        struct {
            fk_sprite sprite;
            fk_place place;
        };
        struct {
            const fk_page *page;
            double zoom;
        };
    };
} item;

typedef struct target {
    fk_area area;
    int action, value;
} target;

typedef enum note_kind { NOTE_TIP, NOTE_FIELD, NOTE_NUMBER, NOTE_SCROLLER } note_kind;

/* What a widget leaves in the scene for when an input reaches it. */
typedef struct annotation {
    note_kind kind;
    target target;
    bool in_sight;
    char *text;
} annotation;

/* Starts zeroed, and borrows from the book. If memory runs out, it shows less. */
typedef struct scene {
    fk_area bounds;
    fk_area clip; /* cuts whatever is added next */
    item *items;
    target *targets;
    annotation *notes;
    fk_area caret; /* of the open field, beside which an input method shows its choices */
    int item_count, item_capacity, target_count, target_capacity, note_count, note_capacity;
} scene;

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

void scene_begin(scene *s, fk_area bounds);
void scene_free(scene *s);

void scene_fill(scene *s, fk_area area, int colour);
void scene_wash(scene *s, fk_area area, int colour, int alpha);
void scene_rounded(scene *s, fk_area area, int colour);
void scene_shadow(scene *s, fk_area area);
void scene_outline(scene *s, fk_area area, int colour);
void scene_checker(scene *s, fk_area area, int colour, int other_colour);
void scene_page(scene *s, const fk_page *page, int x, int y, double zoom);

void scene_sprite(scene *s, fk_sprite sprite, fk_place place);

/* One line, centred in the box's height. If it is too long its middle is left out, because names
 * tend to differ at the end. Returns the width used. */
int scene_text(scene *s, fk_area box, alignment align, int colour, const char *text);

/* All of a line, starting at `left`, however much of it the clip cuts off. */
void scene_long_text(scene *s, int left, fk_area line, int colour, const char *text);

/* In the middle of the box. */
void scene_icon(scene *s, fk_area box, int colour, icon which);

/* Wraps text into as many lines as the box holds, and returns the height that they take. With no
 * scene it only measures. */
int scene_paragraph(scene *s, fk_area box, int colour, const char *text);

void scene_target(scene *s, fk_area area, int action, int value);

/* The topmost target at a point, or a zeroed one. */
target scene_target_at(const scene *s, int x, int y);

void scene_note(scene *s, note_kind kind, target about, const char *text);

/* The topmost note of a kind at a point, or NULL. */
const annotation *scene_note_at(const scene *s, note_kind kind, int x, int y);

#endif
