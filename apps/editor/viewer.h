/* The viewer's state, and all that can change it. It knows of no window and no clock. */
#ifndef FK_EDITOR_VIEWER_H
#define FK_EDITOR_VIEWER_H

#include "editor/document.h"
#include "editor/firing.h"
#include "editor/tools/state.h"
#include "editor/tree.h"
#include "editor/widgets.h"

#include <flickbook/actor.h>
#include <flickbook/outfit.h>

enum { PADDING = 12, HEADING = 30, ROW = 22 };

/* This is where the panels go. As the window shrinks they give way to the stage, and become empty.
 */
typedef struct layout {
    fk_area window, header, clips, character, stage, sheet, details, rules, toolbar, timeline;
    fk_area tools, status, inspector, tabs; /* Only an editor has these. */
} layout;

/* A narrow editor has room for only one side panel, which its tabs choose. */
typedef enum layout_kind { LAYOUT_VIEWER, LAYOUT_CLIPS_TAB, LAYOUT_INSPECTOR_TAB } layout_kind;

/* The counts are how many rows the panels of the rules and of the character would like. */
layout layout_of(int width, int height, int rule_rows, int character_rows, layout_kind kind);

/* How many whole rows a panel has room for under its heading. */
static inline int rows_in(fk_area panel) {
    return most((panel.height - HEADING - 4) / ROW, 1);
}

/* The largest zoom that fits, as a whole number or one over a whole number: any other would make
 * some of the art's pixels wider than others. */
double zoom_to_fit(double width, double height, fk_area room);

typedef enum action {
    ACTION_NONE,
    ACTION_PLAY, /* or pause */
    ACTION_RESTART,
    ACTION_STEP,      /* by -1 or 1 */
    ACTION_CLIP,      /* that one */
    ACTION_NEXT_CLIP, /* that many further on */
    ACTION_DRAWING,   /* goes to a step that shows it */
    ACTION_SPEED,     /* by -1 or 1; 0 is normal */
    ACTION_ZOOM,      /* by -1 or 1; 0 fits */
    ACTION_FLIP,      /* an fk_flip */
    ACTION_BACKGROUND,
    ACTION_VIEW_MENU,
    ACTION_TOGGLE, /* one of the options */
    ACTION_INPUT,  /* turns a flag over, fires a trigger, takes a number past its next threshold */
    ACTION_RAISE,  /* that number, by 1 */
    ACTION_LOWER,
    ACTION_TURN, /* by 1 for clockwise, or -1 */
    ACTION_NEXT_SLOT,
    ACTION_CHOICE_ON, /* in that slot, or with FK_NONE in the present one */
    ACTION_CHOICE_BACK,
    ACTION_SEARCH,
    ACTION_END_SEARCH,
    ACTION_FOLD, /* that node of the tree */
    ACTION_DISMISS,
    ACTION_BROWSE, /* lists the folder of the present file, to open another */
    ACTION_LIST,   /* the folder that is that one of the listed paths */
    ACTION_OPEN,   /* that one of them */
    ACTION_EDIT,   /* what is only being viewed */
    ACTION_SAVE,
    ACTION_SAVE_AS, /* asks for a path */
    ACTION_REPLACE, /* the file that is at that path */
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_QUIT,    /* or asks about unsaved edits */
    ACTION_LEAVE,   /* answers that question: 1 saves them first */
    ACTION_RESOLVE, /* a conflict with the disk: 1 keeps the edits */
    /* These need the pointer's position, so they are controls.c's. */
    ACTION_SCRUB,
    ACTION_PAN,
    ACTION_PICK,
    /* These belong to the widgets. */
    ACTION_FIELD,
    ACTION_LABEL, /* stands for the field on its right, if there is one */
    ACTION_SCROLLER,
    ACTION_MENU,
    ACTION_ANSWER,
    ACTION_TOOLS = 100 /* The editing tools number theirs from here. */
} action;

enum option {
    OPTION_ONION = 1 << 0,
    OPTION_PIVOT = 1 << 1,
    OPTION_BOXES = 1 << 2,
    OPTION_POINTS = 1 << 3,
    OPTION_REPEAT = 1 << 4, /* plays a clip that ends again, unless rules are on */
    OPTION_RULES = 1 << 5,
    OPTION_WARNINGS = 1 << 6,
    OPTION_HELP = 1 << 7
};

enum button { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT };

/* The paths that the Open menu offers. */
typedef struct listing {
    fk_arena arena;
    FK_LIST(const char *) paths;
} listing;

struct viewer {
    document document;
    fk_error refusal; /* why a file was not opened or saved, or an edit was not made */
    const char *refusal_title;
    bool offers_save_as; /* in that refusal */
    char *replaced;      /* the path that Save As was last given, or NULL */
    fk_error remark;     /* Its message says whom else the latest edit affects, or is empty. */
    char *dropped;       /* the file to open once this one has been left, or NULL */
    int edition;         /* counts the books that there have been */
    fk_time notice;      /* how much longer the message is shown */
    phrase message;
    bool quit;

    fk_actor actor;
    fk_fired_rules fired; /* the rules that fired last */
    int drawing;          /* what a book with no clips shows */
    fk_time rested;       /* at the end of a clip that is to be repeated */
    char lost_clip[256];  /* one that a save took away, to return to if the next brings it back */

    fk_vec2 direction;
    fk_outfit outfit;
    int slot; /* It is the one that the keys change. */
    bool has_facings;

    listing listing;
    tree tree;
    layout layout;
    int options, background;
    fk_flip flip;
    double zoom; /* 0 fits */
    int pan_x, pan_y;
    int pointer_x, pointer_y;
    target held;           /* what the pointer is dragging, even outside the window */
    enum button button;    /* that was last pressed */
    int clicks;            /* 2 in a double click */
    bool shift, ctrl, alt; /* Command counts as Ctrl. */
    widgets widgets;
    tools tools;

    int revealed;   /* the clip whose row was last brought into sight */
    int measured;   /* the clip, or lone drawing, of which `extent` is known */
    fk_rect extent; /* around all of its drawings, from the pivot */
};

/* As document_open; on failure the reason is `document.error`. */
bool viewer_open(viewer *v, const char *path, const char *part, const fk_load_options *options);
bool viewer_edit(viewer *v, const char *path, const char *part, const fk_load_options *options);
void viewer_close(viewer *v);

/* Closes the document, and takes another over. */
void viewer_replace(viewer *v, const document *opened);

/* Takes up the book that is being edited, if it is another, keeping the place and the view. */
void viewer_take_book(viewer *v);

/* Call this with the result of each edit. It takes up the book, goes to the clip that was changed,
 * and shows the error or the model's notice. It returns `done`. */
bool viewer_take_edit(viewer *v, bool done, const fk_error *error);

/* Loads again after a save, keeping the place and the view. A failure keeps the book too. */
fk_reload viewer_watch(viewer *v);

/* Opens another input, after asking about unsaved edits. If that fails, the present one stays open.
 */
void viewer_drop(viewer *v, const char *path);

/* Quits as ACTION_QUIT does. Nobody may be there to answer, so it also copies any unsaved edits. */
void viewer_interrupt(viewer *v);

void viewer_resize(viewer *v, int width, int height);
void viewer_advance(viewer *v, fk_time time);
void viewer_act(viewer *v, action what, int value);

/* Takes the text of a field. False refuses it, and the field stays open. */
bool viewer_enter(viewer *v, int what, int value, const char *text);

/* Shows a message in the header, for long enough to read it. */
void viewer_tell(viewer *v, const char *message);

/* `way` is 1 or -1. A slot of FK_NONE means the present one. */
void viewer_turn(viewer *v, int way);
void viewer_change_choice(viewer *v, int slot, int way);
void viewer_next_slot(viewer *v);

/* Pauses at a time in the clip. */
void viewer_seek(viewer *v, fk_time time);

/* Scrolls a list as little as will bring a row into sight. */
void viewer_reveal(viewer *v, enum scroller list, int row);

/* However far the art is moved, some of it stays in sight. */
void viewer_pan(viewer *v, int x, int y);

/* How long it will look the same if it is left alone; INT64_MAX is for ever. */
fk_time viewer_time_unchanged(const viewer *v);

/* NULL in a book with no clips. */
const fk_clip *viewer_clip(const viewer *v);

/* The present step, or another of its clip, turned but not dressed. */
fk_sprite viewer_sprite(const viewer *v);
fk_sprite viewer_step_sprite(const viewer *v, int step);

/* NULL if the present clip is the same from every side. */
const fk_facing *viewer_facing(const viewer *v);

double viewer_zoom(const viewer *v);
bool viewer_is_playing(const viewer *v);
int viewer_row_count(const viewer *v, enum scroller list);
fk_area viewer_list_area(const viewer *v, enum scroller list);

/* These take keys and the pointer. Positions are in points, in the scene last shown. */

/* `key` is a character as typed, such as "f" or "?", or a key's name, such as "Left", "Shift+Tab"
 * or "Ctrl+Shift+Z". */
void control_key(viewer *v, const char *key);

/* Typed text goes to the open field, and otherwise counts as a key. */
void control_text(viewer *v, const char *text);

void control_move(viewer *v, int x, int y);
void control_press(viewer *v, const scene *shown);
void control_release(viewer *v);

/* Positive is away from the user. */
void control_wheel(viewer *v, int notches);

/* This is the only part that knows SDL. It shows the viewer until it is closed, and returns the
 * exit status. `density` is how many pixels make a point, or 0 to ask the screen. */
int window_run(viewer *v, const char *command, int density);

#endif
