/* The controls that panels are made of. A `put_` function adds one to a scene. A click on it calls
 * viewer_act with its target's action and value, and text that is entered in it goes to
 * viewer_enter. A target with no action makes it dim and dead. Every text given here is copied. */
#ifndef FK_EDITOR_WIDGETS_H
#define FK_EDITOR_WIDGETS_H

#include "editor/scene.h"

typedef struct viewer viewer;

/* A short text that can be passed straight on: `say("%d", n).text`. */
typedef struct phrase {
    char text[512];
} phrase;

/* The width that suits a button with this label. */
int button_width(const char *label);

void put_button(scene *s, const viewer *v, target button, const char *label, bool lit);

/* With the label "", the icon is in the middle. */
void put_icon_button(scene *s, const viewer *v, target button, icon which, const char *label,
                     bool lit);

/* A box to tick, with its label on the right. */
void put_toggle(scene *s, const viewer *v, target button, const char *label, bool on);

/* Shows a choice. Its action should call menu_open_for. */
void put_dropdown(scene *s, const viewer *v, target button, const char *label);

/* Says what an area is for, once the pointer has rested on it. */
void put_tip(scene *s, fk_area area, const char *text);

/* A click or Tab opens a field, with all its text selected. Enter, Tab or a click elsewhere enters
 * the text if it has changed, and Escape drops it. `hint` shows while there is no text. */
void put_field(scene *s, const viewer *v, target box, const char *text, const char *hint);

/* A field that enters only a number, written with a point. Up and Down change it by 1, or with
 * Shift by 10. */
void put_number(scene *s, const viewer *v, target box, double number);

/* Opens a field without a click. If no panel puts a field with that action and value, it floats at
 * the target's area, and Enter enters its text even if that is unchanged. */
void field_open(viewer *v, target box, const char *text);

/* Opens an empty menu beside an area. Choosing an entry closes it, and then does the entry's
 * action. */
void menu_open(viewer *v, fk_area beside);

/* Opens it beside the control that has this action, or over the stage if that is out of sight. */
void menu_open_for(viewer *v, int what);

void menu_add(viewer *v, const char *label, int what, int value, bool ticked);

/* An answer's label must outlive the question. */
typedef struct answer {
    const char *label;
    int action, value;
} answer;

enum { MOST_ANSWERS = 3 };

/* Nothing else can be done until it is answered. Enter gives the first answer, and Escape the last
 * one that has a label. */
void ask(viewer *v, const char *title, const char *text, const answer answers[MOST_ANSWERS]);

/* The same, with a field that starts with `typed`. An answer with an action sends the field's text
 * to viewer_enter. */
void ask_for_text(viewer *v, const char *title, const char *text, const char *typed,
                  const answer answers[MOST_ANSWERS]);

enum scroller {
    LIST_CLIPS,
    LIST_RULES,
    LIST_CHARACTER,
    SCROLLER_INSPECTOR,
    SCROLLER_HELP,
    SCROLLER_COUNT
};

/* Returns where to lay out content of that height, which the wheel and a bar move within `window`.
 * It narrows `s->clip` to the window; the caller puts that back if it has more to add. */
fk_area scroll_begin(scene *s, const viewer *v, enum scroller which, fk_area window, int height);

/* The rest is for the viewer itself. */

typedef struct field {
    target box; /* Its action is 0 while no field is open. */
    char *text;
    size_t caret, anchor; /* The selection lies between them. */
    char composing[64];   /* what an input method has not yet settled */
    bool is_number, changed, refused;
} field;

typedef struct menu_entry {
    phrase label;
    int action, value;
    bool ticked;
} menu_entry;

typedef struct menu {
    fk_area beside;
    menu_entry *entries;
    int label_width;          /* of the widest */
    int count, chosen, first; /* It is open while it has entries. */
} menu;

typedef struct question {
    phrase title, text;
    answer answers[MOST_ANSWERS];
    int count, chosen; /* It is open while it has answers. */
    bool has_field;
} question;

/* `take` returns a copy for the caller to free, or NULL. Both are NULL where there is no window. */
typedef struct clipboard {
    void (*put)(const char *text);
    char *(*take)(void);
} clipboard;

typedef struct widgets {
    field field;
    menu menu;
    question question;
    clipboard clipboard;
    int scrolled[SCROLLER_COUNT]; /* in points */
    int grip;                     /* where the pointer holds a scroll bar, below its top */
    fk_time until_tip;
    bool tip_dismissed; /* by a click or a key, until the pointer moves */
} widgets;

void widgets_free(widgets *w);

/* Adds what floats above all the panels. */
void compose_widgets(scene *s, const viewer *v);

/* Each of these returns whether it has used the input up. */
bool widgets_key(viewer *v, const char *key);
bool widgets_press(viewer *v, const scene *shown);
bool widgets_wheel(viewer *v, int notches);
void widgets_move(viewer *v);

void draw_button(scene *s, fk_area area, const char *label, bool lit, bool pointed);

void compose_field(scene *s, const viewer *v);
bool field_key(viewer *v, const char *key);

/* Takes only the keys that change the text, its selection or its caret. */
void field_edit(viewer *v, const char *key);
void field_type(viewer *v, const char *text);
void field_press(viewer *v, const scene *shown);
void field_drag(viewer *v);

/* Enters the open field's text, if any, and closes it. If that is refused, it stays open. */
bool field_enter(viewer *v);
void field_close(field *f);

void compose_menu(scene *s, const viewer *v);
void menu_key(viewer *v, const char *key);
void menu_choose(viewer *v, int entry);
void menu_scroll(viewer *v, int rows);
void menu_point(viewer *v);

void compose_question(scene *s, const viewer *v);
void question_key(viewer *v, const char *key);
void question_answer(viewer *v, int number);
void question_close(viewer *v);
bool question_has_field(const viewer *v);

#endif
