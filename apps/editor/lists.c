/* The panels at the sides: the clips, the inputs and rules, and the details of the step. */
#include "editor/panels.h"

static void put_input(scene *s, const viewer *v, fk_area row, int index) {
    const fk_input *input = fk_input_get(v->document.book, index);
    int32_t value = fk_actor_get(&v->actor, v->document.book, index);
    scene_target(s, row, ACTION_INPUT, index);
    row = area_inset(row, PADDING - 4, 2);
    fk_area key = cut_left(&row, 17);
    if (index < 9) {
        scene_rounded(s, key, COLOUR_WELL);
        scene_text(s, key, ALIGN_CENTRE, COLOUR_QUIET, say("%d", index + 1).text);
    }
    cut_left(&row, 8);
    if (input->kind == FK_INPUT_NUMBER) {
        phrase number = say("%ld", (long)value);
        put_button(s, v, (target){cut_right(&row, 19), ACTION_RAISE, index}, "+", false);
        scene_text(s, cut_right(&row, most(font_width(number.text) + 10, 26)), ALIGN_CENTRE,
                   COLOUR_BRIGHT, number.text);
        put_button(s, v, (target){cut_right(&row, 19), ACTION_LOWER, index}, "−", false);
    } else {
        const char *label = input->kind == FK_INPUT_TRIGGER ? "Fire" : value ? "On" : "Off";
        put_button(s, v, (target){cut_right(&row, 64), ACTION_INPUT, index}, label, value);
    }
    cut_right(&row, 8);
    put_left(s, &row, COLOUR_TEXT, input->name, 0);
}

static phrase say_test(const fk_book *book, const fk_test *test) {
    static const char *const signs[] = {[FK_IS_LESS] = "<",
                                        [FK_IS_AT_MOST] = "<=",
                                        [FK_IS_EQUAL] = "=",
                                        [FK_IS_AT_LEAST] = ">=",
                                        [FK_IS_MORE] = ">"};
    const char *name = fk_input_get(book, test->input)->name;
    if (signs[test->is])
        return say("%s %s %ld", name, signs[test->is], (long)test->value);
    return say("%s%s", test->is == FK_IS_CLEAR ? "not " : "", name);
}

/* The rule's own name for where it starts: the present clip if that is among several. */
static phrase say_origin(const viewer *v, const fk_rule *rule, bool *applies) {
    *applies = rule_starts_from(rule, v->actor.player.clip);
    if (rule->any || !rule->from_count)
        return say("any");
    const char *name =
        fk_clip_get(v->document.book, *applies ? v->actor.player.clip : rule->from[0])->name;
    return rule->from_count > 1 ? say("%s +%d", name, rule->from_count - 1) : say("%s", name);
}

/* Rules are often lined up in columns, which means nothing for one alone. */
static phrase with_single_spaces(const char *text) {
    phrase kept = say("%s", text);
    char *end = kept.text;
    for (const char *c = kept.text; *c; c++)
        if (*c != ' ' || c[1] != ' ')
            *end++ = *c;
    *end = 0;
    return kept;
}

/* The author's own line is best, but a file that is only viewed has none to give. */
static phrase say_rule(const viewer *v, int index) {
    const fk_book *book = v->document.book;
    const fk_rule *rule = fk_rule_get(book, index);
    editing_line line =
        v->document.editing ? editing_rule_line(v->document.editing, index) : (editing_line){0};
    if (line.path)
        return say("%s (%s:%d)", with_single_spaces(line.text).text, file_name(line.path),
                   line.number);
    bool applies;
    phrase text =
        say("%s → %s", say_origin(v, rule, &applies).text, fk_clip_get(book, rule->to)->name);
    for (int i = 0; i < rule->test_count; i++)
        text = say("%s %s %s", text.text, i ? "and" : "if", say_test(book, &rule->tests[i]).text);
    return text;
}

void put_fired(scene *s, const viewer *v, fk_area area) {
    area = area_inset(area, 4, 4);
    for (int i = 0; i < v->fired.count && area.height >= 2 * ROW; i++) {
        phrase text = say("Fired: %s", say_rule(v, v->fired.rules[i]).text);
        fk_area plate = cut_top(&area, ROW);
        plate = cut_left(&plate, font_width(text.text) + 12);
        scene_wash(s, plate, COLOUR_LINE, 210);
        scene_text(s, area_inset(plate, 6, 0), ALIGN_LEFT, COLOUR_GOOD, text.text);
    }
}

/* A rule that could leave the present clip is bright, and each condition that holds is green. */
static void put_rule(scene *s, const viewer *v, fk_area row, int index) {
    const fk_book *book = v->document.book;
    const fk_rule *rule = fk_rule_get(book, index);
    bool applies;
    phrase origin = say_origin(v, rule, &applies);
    applies = applies && v->options & OPTION_RULES;
    int plain = applies ? COLOUR_QUIET : COLOUR_FAINT;
    if (has_fired(&v->fired, index)) {
        scene_wash(s, row, COLOUR_GOOD, 40);
        plain = COLOUR_TEXT;
    }
    put_tip(s, row, say_rule(v, index).text);
    row = area_inset(row, PADDING - 4, 0);
    fk_area change = cut_left(&row, row.width * 3 / 5);
    cut_left(&change,
             scene_text(s, change, ALIGN_LEFT, applies ? COLOUR_BRIGHT : plain,
                        say("%s → %s", origin.text, fk_clip_get(book, rule->to)->name).text) +
                 10);
    row = (fk_area){change.x, row.y, change.width + row.width, row.height};
    for (int i = 0; i < rule->test_count; i++) {
        phrase test = say("%s %s", i ? "and" : "if", say_test(book, &rule->tests[i]).text);
        put_left(s, &row, test_holds(&v->actor, book, &rule->tests[i]) ? COLOUR_GOOD : plain,
                 test.text, 5);
    }
    if (rule->during) {
        const fk_step *step = viewer_sprite(v).step;
        bool holds =
            applies && step && step->position >= rule->first && step->position <= rule->last;
        phrase last = rule->last > rule->first ? say("-%d", rule->last) : (phrase){""};
        put_left(s, &row, holds ? COLOUR_GOOD : plain,
                 say("during %d%s", rule->first, last.text).text, 5);
    }
    if (rule->at_end)
        put_left(s, &row, plain, "at-end", 5);
    if (rule->has_chance)
        put_left(s, &row, plain, say("chance %d%%", rule->chance).text, 5);
}

static void put_input_or_rule(scene *s, const viewer *v, fk_area row, int index) {
    int inputs = fk_input_count(v->document.book);
    if (index < inputs)
        put_input(s, v, row, index);
    else
        put_rule(s, v, row, index - inputs);
}

void compose_rules(scene *s, const viewer *v, fk_area area) {
    fk_area heading = area_inset(put_heading(s, &area, "INPUTS"), 0, 6);
    bool on = v->options & OPTION_RULES;
    if (fk_rule_count(v->document.book))
        put_button(s, v, (target){cut_right(&heading, 64), ACTION_TOGGLE, OPTION_RULES},
                   on ? "Rules on" : "Rules off", on);
    put_rows(s, v, area, LIST_RULES, put_input_or_rule);
}

static void put_fact(scene *s, fk_area *area, const char *label, int colour, phrase value) {
    if (area->height < ROW)
        return;
    fk_area row = area_inset(cut_top(area, ROW), PADDING, 0);
    put_right(s, &row, COLOUR_TEXT, value.text, PADDING);
    put_left(s, &row, colour, label, 0);
}

static phrase say_vec2(fk_vec2 at) {
    return say("%g, %g", at.x, at.y);
}

static phrase say_rect(fk_rect rect) {
    return say("%g×%g at %g, %g", rect.width, rect.height, rect.x, rect.y);
}

static void put_values(scene *s, fk_area *area, fk_values values) {
    for (int i = 0; i < values.count; i++) {
        const fk_value *value = &values.items[i];
        put_fact(s, area, say("   %s", value->name).text, COLOUR_FAINT,
                 value->text ? say("%s", value->text) : say("%g", value->number));
    }
}

void compose_details(scene *s, const viewer *v, fk_area area) {
    fk_area heading = put_heading(s, &area, "DRAWING");
    fk_sprite sprite = viewer_sprite(v);
    const fk_drawing *drawing = sprite.anchor;
    const fk_step *step = sprite.step;
    if (!drawing)
        return;
    put_right(s, &heading, COLOUR_QUIET, drawing->name, 0);
    put_fact(s, &area, "Size", COLOUR_QUIET, say("%d×%d", drawing->width, drawing->height));
    put_fact(s, &area, "Pivot", COLOUR_QUIET,
             drawing->has_pivot ? say_vec2(drawing->pivot) : say("none"));
    if (!step)
        return;
    if (step->move_x || step->move_y)
        put_fact(s, &area, "Move", COLOUR_QUIET,
                 say("%d, %d%s", step->move_x, step->move_y, step->smooth ? ", smooth" : ""));
    for (int i = 0; i < step->box_count; i++) {
        const fk_box *box = &step->boxes[i];
        put_fact(s, &area, box->name, colour_of_name(box->name), say_rect(box->rect));
        put_values(s, &area, box->values);
    }
    for (int i = 0; i < step->point_count; i++) {
        const fk_point *point = &step->points[i];
        put_fact(s, &area, point->name, colour_of_name(point->name), say_vec2(point->at));
        put_values(s, &area, point->values);
    }
}
