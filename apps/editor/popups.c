/* Menus and questions, which take all input until they are closed. */
#include "editor/panels.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MENU_MARGIN = 4, MENU_TICK = 24 };

void menu_open(viewer *v, fk_area beside) {
    free(v->widgets.menu.entries);
    v->widgets.menu = (menu){.beside = beside, .chosen = FK_NONE};
}

void menu_open_for(viewer *v, int what) {
    fk_area beside = {v->layout.stage.x + PADDING, v->layout.stage.y, 0, 0};
    scene s = {0};
    compose_viewer(&s, v);
    for (int i = 0; i < s.target_count; i++)
        if (s.targets[i].action == what)
            beside = s.targets[i].area;
    scene_free(&s);
    menu_open(v, beside);
}

static int rows_shown(const viewer *v) {
    const menu *m = &v->widgets.menu;
    int room = most(m->beside.y, v->layout.window.height - m->beside.y - m->beside.height);
    return clamp((room - 4 * MENU_MARGIN) / ROW, 1, m->count);
}

static void mark_entry(viewer *v, int entry) {
    menu *m = &v->widgets.menu;
    m->chosen = entry;
    m->first = clamp(m->first, entry - rows_shown(v) + 1, entry);
}

void menu_add(viewer *v, const char *label, int what, int value, bool ticked) {
    menu *m = &v->widgets.menu;
    menu_entry *entries = realloc(m->entries, ((size_t)m->count + 1) * sizeof *entries);
    if (!entries)
        return;
    m->entries = entries;
    entries[m->count++] = (menu_entry){say("%s", label), what, value, ticked};
    m->label_width = most(m->label_width, font_width(label));
    if (ticked && m->chosen == FK_NONE)
        mark_entry(v, m->count - 1);
}

static fk_area menu_rows(const viewer *v) {
    const menu *m = &v->widgets.menu;
    int width = most(m->beside.width, m->label_width + 2 * MENU_TICK + 2 * MENU_MARGIN);
    fk_area card = area_beside(area_inset(m->beside, 0, -2), width,
                               rows_shown(v) * ROW + 2 * MENU_MARGIN, v->layout.window);
    return area_inset(card, MENU_MARGIN, MENU_MARGIN);
}

void compose_menu(scene *s, const viewer *v) {
    const menu *m = &v->widgets.menu;
    if (!m->count)
        return;
    fk_area rows = menu_rows(v);
    scene_target(s, s->bounds, ACTION_NONE, 0);
    put_card(s, area_inset(rows, -MENU_MARGIN, -MENU_MARGIN));
    for (int i = m->first; i < m->count && rows.height; i++) {
        const menu_entry *entry = &m->entries[i];
        fk_area row = cut_top(&rows, ROW);
        if (i == m->chosen && entry->action)
            scene_rounded(s, row, COLOUR_CHOSEN);
        scene_target(s, row, ACTION_MENU, i);
        fk_area tick = cut_left(&row, MENU_TICK), more = cut_right(&row, MENU_TICK);
        if (entry->ticked)
            scene_icon(s, tick, COLOUR_ACCENT, ICON_CHECK);
        if (!rows.height && i + 1 < m->count)
            scene_icon(s, more, COLOUR_QUIET, ICON_DOWN);
        scene_text(s, row, ALIGN_LEFT, entry->action ? COLOUR_BRIGHT : COLOUR_FAINT,
                   entry->label.text);
    }
}

void menu_point(viewer *v) {
    fk_area rows = menu_rows(v);
    if (area_holds(rows, v->pointer_x, v->pointer_y))
        v->widgets.menu.chosen = v->widgets.menu.first + (v->pointer_y - rows.y) / ROW;
}

void menu_scroll(viewer *v, int rows) {
    menu *m = &v->widgets.menu;
    m->first = clamp(m->first + rows, 0, m->count - rows_shown(v));
    menu_point(v);
}

void menu_choose(viewer *v, int entry) {
    const menu *m = &v->widgets.menu;
    menu_entry chosen = entry >= 0 && entry < m->count ? m->entries[entry] : (menu_entry){0};
    menu_open(v, (fk_area){0});
    viewer_act(v, (action)chosen.action, chosen.value);
}

/* Marks the next entry that starts with a letter, in either case. */
static void mark_initial(viewer *v, unsigned char letter) {
    const menu *m = &v->widgets.menu;
    for (int i = 1; i <= m->count; i++) {
        int entry = (m->chosen + i) % m->count;
        if (tolower((unsigned char)*m->entries[entry].label.text) == tolower(letter)) {
            mark_entry(v, entry);
            return;
        }
    }
}

void menu_key(viewer *v, const char *key) {
    const menu *m = &v->widgets.menu;
    if (strcmp(key, "Down") == 0)
        mark_entry(v, (m->chosen + 1) % m->count);
    else if (strcmp(key, "Up") == 0)
        mark_entry(v, (m->chosen > 0 ? m->chosen : m->count) - 1);
    else if (strcmp(key, "Return") == 0)
        menu_choose(v, m->chosen);
    else if (strcmp(key, "Escape") == 0)
        menu_choose(v, FK_NONE);
    else if (strlen(key) == 1)
        mark_initial(v, (unsigned char)*key);
}

void ask(viewer *v, const char *title, const char *text, const answer answers[MOST_ANSWERS]) {
    question *q = &v->widgets.question;
    *q = (question){.title = say("%s", title), .text = say("%s", text)};
    for (; q->count < MOST_ANSWERS && answers[q->count].label; q->count++)
        q->answers[q->count] = answers[q->count];
    menu_open(v, (fk_area){0});
}

void ask_for_text(viewer *v, const char *title, const char *text, const char *typed,
                  const answer answers[MOST_ANSWERS]) {
    ask(v, title, text, answers);
    field_open(v, (target){.action = answers->action, .value = answers->value}, typed);
    v->widgets.question.has_field = true;
}

bool question_has_field(const viewer *v) {
    return v->widgets.question.count && v->widgets.question.has_field;
}

void compose_question(scene *s, const viewer *v) {
    enum { WIDEST = 460, MARGIN = 20, BUTTON = 28 };
    const question *q = &v->widgets.question;
    if (!q->count)
        return;
    fk_area card = area_inset(s->bounds, most(s->bounds.width - WIDEST, 0) / 2, 0);
    int height = scene_paragraph(NULL, area_inset(card, MARGIN, 0), 0, q->text.text);
    height += q->has_field ? BUTTON + 8 : 0;
    card = area_inset(card, 0, most(card.height - height - HEADING - BUTTON - 3 * MARGIN, 0) / 2);
    scene_wash(s, s->bounds, COLOUR_LINE, 170);
    scene_target(s, s->bounds, ACTION_NONE, 0);
    put_card(s, card);
    card = area_inset(card, MARGIN, MARGIN - 4);
    fk_area row = cut_bottom(&card, BUTTON);
    scene_text(s, cut_top(&card, HEADING), ALIGN_LEFT, COLOUR_BRIGHT, q->title.text);
    cut_top(&card, scene_paragraph(s, card, COLOUR_QUIET, q->text.text) + 8);
    const field *f = &v->widgets.field;
    if (q->has_field)
        put_field(s, v, (target){cut_top(&card, BUTTON), f->box.action, f->box.value}, f->text, "");
    for (int i = q->count - 1; i >= 0; i--, cut_right(&row, 8)) {
        fk_area area = cut_right(&row, most(button_width(q->answers[i].label) + 8, 80));
        draw_button(s, area, q->answers[i].label, i == q->chosen,
                    area_holds(area, v->pointer_x, v->pointer_y));
        scene_target(s, area, ACTION_ANSWER, i);
    }
}

void question_close(viewer *v) {
    if (question_has_field(v))
        field_close(&v->widgets.field);
    v->widgets.question.count = 0;
}

/* The text is taken out first, because the answer may lead to another question. */
void question_answer(viewer *v, int number) {
    answer given = v->widgets.question.answers[number];
    char *typed = question_has_field(v) ? font_valid_copy(v->widgets.field.text) : NULL;
    question_close(v);
    if (typed && given.action)
        viewer_enter(v, given.action, given.value, typed);
    else
        viewer_act(v, (action)given.action, given.value);
    free(typed);
}

void question_key(viewer *v, const char *key) {
    question *q = &v->widgets.question;
    if (q->has_field && *v->widgets.field.composing) /* The keys belong to the input method. */
        return;
    if (q->has_field && strcmp(key, "Return") != 0 && strcmp(key, "Escape") != 0)
        field_edit(v, key);
    else if (strcmp(key, "Right") == 0 || strcmp(key, "Tab") == 0)
        q->chosen = (q->chosen + 1) % q->count;
    else if (strcmp(key, "Left") == 0 || strcmp(key, "Shift+Tab") == 0)
        q->chosen = (q->chosen + q->count - 1) % q->count;
    else if (strcmp(key, "Return") == 0)
        question_answer(v, q->chosen);
    else if (strcmp(key, "Escape") == 0)
        question_answer(v, q->count - 1);
}
