/* Says what a viewer looks like, as a scene. Each panel is a function of the state alone. */
#ifndef FK_EDITOR_PANELS_H
#define FK_EDITOR_PANELS_H

#include "cli/arguments.h"
#include "editor/viewer.h"

void compose_viewer(scene *s, const viewer *v);

/* The drawing that the sheet shows at a point, or FK_NONE. */
int sheet_drawing_at(const viewer *v, int x, int y);

/* The state is zeroed while the file is only viewed. The name is that of the file that Save writes.
 */
const editing_state *files_state(const viewer *v);
const char *files_name(const viewer *v);
phrase files_title(const viewer *v);
void files_act(viewer *v, action what, int value);
void files_ask_about_conflict(viewer *v);

void save_as_act(viewer *v, action what);
void save_as_enter(viewer *v, const char *typed);

void browse_act(viewer *v, action what, int value);

/* Shows an error until it is dismissed or the book changes. The title must outlive it. */
void files_refuse(viewer *v, const char *title, const fk_error *error);
void files_refuse_save(viewer *v, const fk_error *error);
void files_tell_saved(viewer *v);

/* The rectangle, from the pivot, that the stage and the thumbnails of the clip are fitted to. */
fk_rect measure_clip(const viewer *v);

/* The stage shows the clip, or the sheet while the sheet tool is in use. */
fk_rect stage_extent(const viewer *v);
lens stage_lens(const viewer *v);
fk_area lens_area(lens l, fk_rect rect);
fk_vec2 lens_back(lens l, int x, int y);

/* Where the pointer is in the drawing's own pixels. It is empty off the stage. */
phrase say_cursor(const viewer *v);

/* These are about the timeline of a clip. The step is the nearest. */
int timeline_step_at(const viewer *v, int x);
double timeline_time_per_point(const viewer *v);
fk_area timeline_event_field(const viewer *v);

void toolbar_open_menu(viewer *v);

/* The panel of clips. Its list starts below the search field. */
fk_area clips_list_area(const viewer *v);
void clips_reveal(viewer *v);
void clips_act(viewer *v, action what, int value);
bool clips_key(viewer *v, const char *key);

/* Searches for what the search field holds, if it is open. */
void clips_follow_search(viewer *v);

/* The rest is shared by the panels. */

enum palette {
    COLOUR_LINE = 0x0E1014,
    COLOUR_WELL = 0x16181E,
    COLOUR_PANEL = 0x1E2129,
    COLOUR_RAISED = 0x2B2F3A,
    COLOUR_HOVER = 0x393F4D,
    COLOUR_CHOSEN = 0x2A4A78,
    COLOUR_ACCENT = 0x6CB2FF,
    COLOUR_BRIGHT = 0xF4F6FA,
    COLOUR_TEXT = 0xCDD2DD,
    COLOUR_QUIET = 0x9AA2B4,
    COLOUR_FAINT = 0x737C90,
    COLOUR_GOOD = 0x74D99A,
    COLOUR_EVENT = 0xFFCB5C,
    COLOUR_WARNING = 0x4A3B17,
    COLOUR_BAD = 0xFF8585,
    COLOUR_ERROR = 0x54202A
};

void compose_header(scene *s, const viewer *v, fk_area area);
void compose_clips(scene *s, const viewer *v, fk_area area);
void compose_character(scene *s, const viewer *v, fk_area area);
void compose_stage(scene *s, const viewer *v, fk_area area);
void compose_sheet(scene *s, const viewer *v, fk_area area);
void compose_details(scene *s, const viewer *v, fk_area area);
void compose_rules(scene *s, const viewer *v, fk_area area);
void compose_toolbar(scene *s, const viewer *v, fk_area area);
void compose_timeline(scene *s, const viewer *v, fk_area area);
void compose_notices(scene *s, const viewer *v, fk_area area);
void compose_help(scene *s, const viewer *v, fk_area area);

phrase say(const char *format, ...) FK_PRINTF(1, 2);
phrase say_count(int count, const char *noun);
phrase say_time(fk_time time);
phrase say_zoom(double zoom);

/* The last part of a path. */
const char *file_name(const char *path);

/* A box or a point keeps its colour from step to step, and from book to book. */
int colour_of_name(const char *name);

bool is_pointed_at(const viewer *v, fk_area area);

/* The ground of something that floats above the panels. */
void put_card(scene *s, fk_area area);

/* Fills a list's panel, below its heading, with the rows that are in sight. */
typedef void row_putter(scene *s, const viewer *v, fk_area row, int index);
void put_rows(scene *s, const viewer *v, fk_area area, enum scroller list, row_putter *put_row);

/* Puts a sprite in the viewer's outfit. */
void put_dressed(scene *s, const viewer *v, fk_sprite sprite, fk_place place);

/* Names the rules that fired last, in a corner of an area. */
void put_fired(scene *s, const viewer *v, fk_area area);

/* Fits a step of the present clip into an area. */
void put_thumbnail(scene *s, const viewer *v, fk_area room, int step);

void put_cross(scene *s, int x, int y, int colour);

/* Frames the present drawing. */
void put_mark(scene *s, fk_area area);

/* These put text at one end of a row, and take it and a gap off the row. */
void put_left(scene *s, fk_area *row, int colour, const char *text, int gap);
void put_right(scene *s, fk_area *row, int colour, const char *text, int gap);

/* Takes a heading off the top of a panel, and returns what is left of its row. */
fk_area put_heading(scene *s, fk_area *panel, const char *title);

/* The place that puts the middle of `extent` in the middle of `room`, on a whole point. */
fk_place place_within(fk_area room, fk_rect extent, double zoom, fk_flip flip);

#endif
