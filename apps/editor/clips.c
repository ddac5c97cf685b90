/* The panel of clips: the search field, and the tree under it. */
#include "editor/tools/tools.h"

#include <string.h>

enum { SEARCH_HEIGHT = 30, INDENT = 12 };

fk_area clips_list_area(const viewer *v) {
    fk_area area = v->layout.clips;
    cut_top(&area, area.height >= HEADING + SEARCH_HEIGHT + 3 * ROW ? SEARCH_HEIGHT : 0);
    return area;
}

void clips_reveal(viewer *v) {
    int row = tree_reveal(&v->tree, viewer_clip(v) ? v->actor.player.clip : FK_NONE);
    if (!area_is_empty(v->layout.clips)) /* Scrolling for no room would hide the rows above. */
        viewer_reveal(v, LIST_CLIPS, most(row, 0));
}

static void search_for(viewer *v, const char *query) {
    tree_search(&v->tree, query);
    v->widgets.scrolled[LIST_CLIPS] = 0;
    clips_reveal(v);
}

void clips_follow_search(viewer *v) {
    const field *f = &v->widgets.field;
    if (f->box.action == ACTION_SEARCH && strcmp(f->text, v->tree.query ? v->tree.query : "") != 0)
        search_for(v, f->text);
}

void clips_act(viewer *v, action what, int value) {
    if (what == ACTION_FOLD) {
        tree_fold(&v->tree, value);
    } else if (what == ACTION_SEARCH) {
        fk_area window = v->layout.window; /* It floats here if the panel has no room for it. */
        field_open(v, (target){area_inset(cut_top(&window, 40), 8, 8), ACTION_SEARCH, 0},
                   v->tree.query ? v->tree.query : "");
    } else if (what == ACTION_END_SEARCH) {
        if (v->widgets.field.box.action == ACTION_SEARCH)
            field_close(&v->widgets.field);
        search_for(v, "");
    }
}

/* The arrows walk through the matches while the field stays open. */
bool clips_key(viewer *v, const char *key) {
    const widgets *w = &v->widgets;
    if (w->field.box.action != ACTION_SEARCH || *w->field.composing || w->question.count)
        return false;
    int clip = v->actor.player.clip;
    if (strcmp(key, "Escape") == 0) {
        clips_act(v, ACTION_END_SEARCH, 0);
    } else if (strcmp(key, "Up") == 0 || strcmp(key, "Down") == 0) {
        viewer_act(v, ACTION_NEXT_CLIP, *key == 'U' ? -1 : 1);
    } else {
        if (strcmp(key, "Return") == 0 && tree_walk(&v->tree, clip, 0) != clip)
            viewer_act(v, ACTION_NEXT_CLIP, 0);
        return false;
    }
    return true;
}

static void put_folder(scene *s, const viewer *v, fk_area row, const tree_node *node) {
    scene_icon(s, cut_left(&row, ICON_SIDE), COLOUR_QUIET,
               tree_is_open(&v->tree, node) ? ICON_DOWN : ICON_RIGHT);
    scene_icon(s, cut_left(&row, ICON_SIDE), node->is_part ? COLOUR_ACCENT : COLOUR_QUIET,
               node->is_part ? ICON_PART : ICON_FOLDER);
    cut_left(&row, 4);
    put_right(s, &row, COLOUR_FAINT, say("%d", node->found).text, 8);
    put_left(s, &row, COLOUR_TEXT, node->name, 0);
}

static void put_clip(scene *s, const viewer *v, fk_area row, const tree_node *node, bool chosen) {
    const fk_clip *clip = fk_clip_get(v->document.book, node->clip);
    int quiet = chosen ? COLOUR_ACCENT : COLOUR_FAINT;
    phrase length = say_time(clip->length);
    scene_icon(s, cut_left(&row, ICON_SIDE), quiet,
               clip->loop_from == FK_NONE ? ICON_ONCE : ICON_LOOP);
    cut_left(&row, 4);
    if (font_width(node->name) + font_width(length.text) + 8 <= row.width)
        put_right(s, &row, quiet, length.text, 8);
    if (font_width(node->name) > row.width)
        put_tip(s, row, clip->name);
    put_left(s, &row, chosen ? COLOUR_BRIGHT : COLOUR_TEXT, node->name, 0);
}

static void put_node(scene *s, const viewer *v, fk_area row, int index) {
    int number = v->tree.rows[index];
    const tree_node *node = &v->tree.nodes.items[number];
    bool is_folder = node->clip == FK_NONE,
         chosen = !is_folder && node->clip == v->actor.player.clip;
    if (chosen || is_pointed_at(v, row))
        scene_rounded(s, row, chosen ? COLOUR_CHOSEN : COLOUR_RAISED);
    scene_target(s, row, is_folder ? ACTION_FOLD : ACTION_CLIP, is_folder ? number : node->clip);
    row = area_inset(row, 5, 0);
    cut_left(&row, least(node->depth * INDENT, row.width / 3));
    if (is_folder)
        put_folder(s, v, row, node);
    else
        put_clip(s, v, row, node, chosen);
}

static void put_search(scene *s, const viewer *v, fk_area row) {
    const char *query = v->tree.query;
    if (query) {
        fk_area clear = cut_right(&row, row.height);
        put_icon_button(s, v, (target){clear, ACTION_END_SEARCH, 0}, ICON_CLOSE, "", false);
        put_tip(s, clear, "Show all clips (Esc)");
        cut_right(&row, 3);
    }
    put_field(s, v, (target){row, ACTION_SEARCH, 0}, query ? query : "", "Search");
    put_tip(s, row, "Search the clips (Ctrl+F)");
    if (!query)
        scene_icon(s, cut_right(&row, row.height), COLOUR_FAINT, ICON_SEARCH);
}

void compose_clips(scene *s, const viewer *v, fk_area area) {
    const tree *t = &v->tree;
    int count = fk_clip_count(v->document.book), found = t->row_count ? t->nodes.items[0].found : 0;
    fk_area heading = put_heading(s, &area, "CLIPS");
    heading.width += heading.width ? PADDING - 8 : 0;
    if (is_editing(v)) {
        fk_area button = area_inset(cut_right(&heading, 22), 0, 4);
        put_icon_button(s, v, (target){button, DO_NEW_CLIP, 0}, ICON_PLUS, "", false);
        put_tip(s, button, "Make a clip from cells of the sheet (J)");
        cut_right(&heading, 4);
    }
    if (t->folders.count) {
        fk_area button = area_inset(cut_right(&heading, 22), 0, 4);
        put_icon_button(s, v, (target){button, ACTION_FOLD, 0}, ICON_FOLDER, "", false);
        put_tip(s, button, "Close or open all folders (/)");
        cut_right(&heading, 4);
    }
    put_left(s, &heading, COLOUR_FAINT,
             t->query ? say("%d of %d", found, count).text : say("%d", count).text, 0);
    if (clips_list_area(v).y > v->layout.clips.y) {
        fk_area row = area_inset(cut_top(&area, SEARCH_HEIGHT), 8, 0);
        put_search(s, v, cut_top(&row, 24));
    }
    if (!found)
        scene_text(s, area_inset(cut_top(&area, ROW), PADDING, 0), ALIGN_LEFT, COLOUR_FAINT,
                   count ? "No clip matches" : "No clips");
    put_rows(s, v, area, LIST_CLIPS, put_node);
}
