/* Fields for a line of text or a number. One at a time is open, and holds its own copy of the text
 * until that is entered. */
#include "editor/panels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIELD_MARGIN = 6 };

static bool is_open_at(const field *f, target box) {
    return box.action && f->box.action == box.action && f->box.value == box.value;
}

static size_t selection_start(const field *f) {
    return f->caret < f->anchor ? f->caret : f->anchor;
}

static size_t selection_end(const field *f) {
    return f->caret < f->anchor ? f->anchor : f->caret;
}

/* Text that is too long slides left, to keep the caret in sight. */
static int text_left(const field *f, fk_area box) {
    int reach = font_caret_x(f->text, f->caret) + font_width(f->composing);
    return box.x + FIELD_MARGIN - most(reach - (box.width - 2 * FIELD_MARGIN), 0);
}

static void put_frame(scene *s, fk_area area, int colour) {
    scene_rounded(s, area, colour);
    scene_rounded(s, area_inset(area, 1, 1), COLOUR_WELL);
}

static void put_open_text(scene *s, const field *f, fk_area area) {
    fk_area outer = s->clip, line = area_inset(area, 0, (area.height - FONT_HEIGHT) / 2);
    int left = text_left(f, area), caret = left + font_caret_x(f->text, f->caret);
    int anchor = left + font_caret_x(f->text, f->anchor);
    s->clip = area_within(outer, area_inset(area, 2, 0));
    scene_fill(s, (fk_area){least(caret, anchor), line.y, abs(caret - anchor), line.height},
               COLOUR_CHOSEN);
    scene_long_text(s, left, line, COLOUR_BRIGHT, f->text);
    fk_area composing = {caret, line.y, font_width(f->composing), line.height};
    scene_fill(s, composing, COLOUR_HOVER);
    scene_text(s, composing, ALIGN_LEFT, COLOUR_BRIGHT, f->composing);
    s->caret = (fk_area){caret + composing.width, line.y, 1, line.height};
    scene_fill(s, s->caret, COLOUR_ACCENT);
    s->clip = outer;
}

static void put_box(scene *s, const viewer *v, note_kind kind, target box, const char *text) {
    const field *f = &v->widgets.field;
    if (is_open_at(f, box)) {
        put_frame(s, box.area, f->refused ? COLOUR_BAD : COLOUR_ACCENT);
        put_open_text(s, f, box.area);
    } else {
        bool pointed = box.action && is_pointed_at(v, box.area);
        put_frame(s, box.area, pointed ? COLOUR_FAINT : COLOUR_RAISED);
        scene_text(s, area_inset(box.area, FIELD_MARGIN, 0), ALIGN_LEFT,
                   box.action ? COLOUR_TEXT : COLOUR_FAINT, text);
    }
    if (box.action) {
        scene_target(s, box.area, ACTION_FIELD, s->note_count);
        scene_note(s, kind, box, text);
    }
}

void put_field(scene *s, const viewer *v, target box, const char *text, const char *hint) {
    const field *f = &v->widgets.field;
    put_box(s, v, NOTE_FIELD, box, text);
    if (is_open_at(f, box) ? !*f->text && !*f->composing : !*text)
        scene_text(s, area_inset(box.area, FIELD_MARGIN + 1, 0), ALIGN_LEFT, COLOUR_FAINT, hint);
}

void put_number(scene *s, const viewer *v, target box, double number) {
    put_box(s, v, NOTE_NUMBER, box, say("%.7g", number + 0.0).text);
}

static bool is_field(const annotation *n) {
    return n->kind == NOTE_FIELD || n->kind == NOTE_NUMBER;
}

static int find_note(const scene *s, target box) {
    for (int i = 0; i < s->note_count; i++)
        if (is_field(&s->notes[i]) && is_open_at(&(field){.box = box}, s->notes[i].target))
            return i;
    return FK_NONE;
}

void compose_field(scene *s, const viewer *v) {
    const field *f = &v->widgets.field;
    if (f->box.action && !question_has_field(v) && find_note(s, f->box) == FK_NONE)
        put_box(s, v, NOTE_FIELD, f->box, f->text);
}

void field_close(field *f) {
    free(f->text);
    *f = (field){0};
}

/* What is entered applies to the step that was in view, so the clip stops there. */
void field_open(viewer *v, target box, const char *text) {
    field *f = &v->widgets.field;
    char *copy = font_valid_copy(text);
    field_close(f);
    *f = (field){.box = box, .text = copy, .caret = strlen(copy), .changed = true};
    if (box.action >= ACTION_TOOLS)
        fk_player_pause(&v->actor.player, true);
}

static void open_note(viewer *v, const annotation *n) {
    field_open(v, n->target, n->text);
    v->widgets.field.is_number = n->kind == NOTE_NUMBER;
    v->widgets.field.changed = false;
}

/* Many countries write a decimal comma. */
static bool read_number(const char *text, double *number) {
    phrase copy = say("%s", text);
    char *comma = strchr(copy.text, ','), *rest;
    if (comma)
        *comma = '.';
    *number = strtod(copy.text, &rest);
    return rest != copy.text && !rest[strspn(rest, " ")] && isfinite(*number);
}

/* The field is taken out first, because what it leads to may open another. */
bool field_enter(viewer *v) {
    field f = v->widgets.field;
    double number = 0;
    v->widgets.field = (field){0};
    f.refused = f.changed && f.is_number && !read_number(f.text, &number);
    if (f.changed && !f.refused)
        f.refused = !viewer_enter(v, f.box.action, f.box.value,
                                  f.is_number ? say("%.10g", number).text : f.text);
    if (!f.refused) {
        field_close(&f);
        return true;
    }
    field_close(&v->widgets.field);
    v->widgets.field = f;
    return false;
}

/* Entering a text may change the others, so the field is looked for in a fresh scene. `way` is 0
 * for that very field, or -1 or 1 for its neighbour. */
static void go_to_field(viewer *v, target box, int way) {
    scene s = {0};
    compose_viewer(&s, v);
    int at = find_note(&s, box);
    if (at != FK_NONE && !way)
        open_note(v, &s.notes[at]);
    at = at == FK_NONE && way < 0 ? 0 : at;
    for (int i = 0; way && i < s.note_count && !v->widgets.field.box.action; i++) {
        at = (at + way + s.note_count) % s.note_count;
        if (is_field(&s.notes[at]) && s.notes[at].in_sight)
            open_note(v, &s.notes[at]);
    }
    scene_free(&s);
}

static void select_all(field *f) {
    f->anchor = 0;
    f->caret = strlen(f->text);
}

void field_drag(viewer *v) {
    field *f = &v->widgets.field;
    if (f->box.action)
        f->caret = font_caret_at(f->text, v->pointer_x - text_left(f, f->box.area));
}

void field_press(viewer *v, const scene *shown) {
    field *f = &v->widgets.field;
    const annotation *pressed =
        v->held.value < shown->note_count ? &shown->notes[v->held.value] : NULL;
    if (pressed && is_open_at(f, pressed->target) && v->clicks < 2 &&
        area_holds(pressed->target.area, v->pointer_x, v->pointer_y)) {
        f->box = pressed->target;
        field_drag(v);
        f->anchor = v->shift ? f->anchor : f->caret;
        return;
    }
    v->held = (target){0};
    if (pressed && is_open_at(f, pressed->target))
        select_all(f);
    else if (pressed && field_enter(v))
        go_to_field(v, pressed->target, 0);
}

/* A copied line often ends in a line break, which a field cannot hold. */
static void drop_controls(char *text) {
    char *kept = text;
    for (; *text; text++)
        if ((unsigned char)*text >= ' ' && *text != 0x7F)
            *kept++ = *text;
    *kept = 0;
}

void field_type(viewer *v, const char *text) {
    field *f = &v->widgets.field;
    char *typed = font_valid_copy(text);
    drop_controls(typed);
    size_t start = selection_start(f), size = strlen(f->text) + strlen(typed) + 1;
    char *joined = malloc(size);
    if (joined) {
        snprintf(joined, size, "%.*s%s%s", (int)start, f->text, typed, f->text + selection_end(f));
        free(f->text);
        f->text = joined;
        f->caret = f->anchor = start + strlen(typed);
        f->changed = true;
        f->refused = false;
        f->composing[0] = 0;
    }
    free(typed);
}

static void copy_selection(viewer *v) {
    field *f = &v->widgets.field;
    char *end = f->text + selection_end(f), after = *end;
    *end = 0;
    if (v->widgets.clipboard.put && f->caret != f->anchor)
        v->widgets.clipboard.put(f->text + selection_start(f));
    *end = after;
}

static void paste(viewer *v) {
    char *text = v->widgets.clipboard.take ? v->widgets.clipboard.take() : NULL;
    if (text)
        field_type(v, text);
    free(text);
}

static void count_on(viewer *v, int by) {
    field *f = &v->widgets.field;
    target box = f->box;
    double number;
    if (!f->is_number || !read_number(f->text, &number))
        return;
    select_all(f);
    field_type(v, say("%.10g", number + by).text);
    if (field_enter(v))
        go_to_field(v, box, 0);
}

static void move_caret(field *f, int way, bool by_word, bool selects) {
    if (f->caret != f->anchor && !selects)
        f->caret = way < 0 ? selection_start(f) : selection_end(f);
    else
        f->caret = font_move_caret(f->text, f->caret, way, by_word);
    f->anchor = selects ? f->anchor : f->caret;
}

static bool is(const char *key, const char *name) {
    return strcmp(key, name) == 0;
}

static bool take_prefix(const char **key, const char *prefix) {
    bool has = strncmp(*key, prefix, strlen(prefix)) == 0;
    *key += has ? strlen(prefix) : 0;
    return has;
}

/* Returns false for the keys with Ctrl that it has no use for, such as the one that saves. */
static bool edit_text(viewer *v, const char *key, bool ctrl, bool shift) {
    field *f = &v->widgets.field;
    if (is(key, "Left") || is(key, "Right")) {
        move_caret(f, *key == 'L' ? -1 : 1, ctrl, shift);
    } else if (is(key, "Home") || is(key, "End")) {
        f->caret = *key == 'H' ? 0 : strlen(f->text);
        f->anchor = shift ? f->anchor : f->caret;
    } else if (is(key, "Backspace") || is(key, "Delete")) {
        if (f->caret == f->anchor)
            move_caret(f, *key == 'B' ? -1 : 1, ctrl, true);
        field_type(v, "");
    } else if (is(key, "Up") || is(key, "Down")) {
        count_on(v, (*key == 'U' ? 1 : -1) * (shift ? 10 : 1));
    } else if (ctrl && is(key, "A")) {
        select_all(f);
    } else if (ctrl && (is(key, "C") || is(key, "X"))) {
        copy_selection(v);
        if (*key == 'X')
            field_type(v, "");
    } else if (ctrl && is(key, "V")) {
        paste(v);
    } else {
        return !ctrl;
    }
    return true;
}

void field_edit(viewer *v, const char *key) {
    bool ctrl = take_prefix(&key, "Ctrl+"), shift = take_prefix(&key, "Shift+");
    edit_text(v, key, ctrl, shift);
}

bool field_key(viewer *v, const char *key) {
    field *f = &v->widgets.field;
    target box = f->box;
    bool ctrl = take_prefix(&key, "Ctrl+"), shift = take_prefix(&key, "Shift+");
    if (*f->composing) /* The keys belong to the input method. */
        return true;
    if (is(key, "Tab")) {
        if (field_enter(v))
            go_to_field(v, box, shift ? -1 : 1);
    } else if (!box.action) {
        return false;
    } else if (is(key, "Return")) {
        field_enter(v);
    } else if (is(key, "Escape") || (ctrl && is(key, "Z") && f->changed)) {
        field_close(f);
    } else if (!edit_text(v, key, ctrl, shift)) {
        return !field_enter(v);
    }
    return true;
}
