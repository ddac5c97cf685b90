/* Adding, renaming and removing clips. */
#include "flick/edit/line.h"

#include "flick/write.h"

#include <string.h>

/* The line of the outermost file that leads to this one. */
static fk_location outermost(const fk_script *script, fk_location line) {
    for (int i = script->inclusions.count - 1; i >= 0; i--)
        if (script->inclusions.items[i].path == line.path)
            line = script->inclusions.items[i].line;
    return line;
}

static fk_location after_remarks(const fk_statement *statement) {
    return (fk_location){statement->location.path, statement->location.line + statement->remarks};
}

/* A new line goes into an included file only if a later source is in that file too. */
bool fk_plan_find_place(fk_plan *plan, const fk_source *source, fk_location *place) {
    const fk_script *script = plan->script;
    const fk_statement *next = script->statements.items, *end = FK_END(script->statements);
    while (!fk_statement_is_at(next, source->location))
        next++;
    *place = after_remarks(next);
    for (next++; next < end && next->kind != FK_STATEMENT_SOURCE; next++)
        if (next->kind == FK_STATEMENT_CLIP || next->kind == FK_STATEMENT_STEP ||
            next->kind == FK_STATEMENT_CUT || next->kind == FK_STATEMENT_RENAME)
            *place = after_remarks(next);
    if (next == end || outermost(script, next->location).line != outermost(script, *place).line)
        *place = outermost(script, *place);
    for (; next < end && next->kind != FK_STATEMENT_CLIP; next++)
        if (next->kind == FK_STATEMENT_STEP)
            return fk_plan_refuse(plan,
                                  "the `step` on line %d is apart from its clip, and a new clip "
                                  "would come between them; move it up",
                                  next->location.line);
    return true;
}

static bool check_new_name(fk_plan *plan) {
    const char *name = plan->edit->name;
    if (!fk_plan_check_name(plan, name, "a clip"))
        return false;
    plan->clip = name;
    if (fk_names_find(&plan->script->group_names, name) != FK_NONE)
        return fk_plan_refuse(plan, "there is a group named '%s' already", name);
    return fk_names_find(&plan->script->document->clip_names, name) == FK_NONE ||
           fk_plan_refuse(plan, "there is a clip named '%s' already", name);
}

static const fk_source *source_of_drawings(fk_plan *plan) {
    const fk_edit *edit = plan->edit;
    for (int i = 0; edit->drawing_count > 0 && i < plan->script->sources.count; i++) {
        const fk_source *source = plan->script->sources.items[i];
        int inside = 0;
        for (int k = 0; k < edit->drawing_count; k++)
            inside += edit->drawings[k] >= source->first_frame &&
                      edit->drawings[k] - source->first_frame < source->frame_count;
        if (inside == edit->drawing_count)
            return source;
    }
    fk_plan_refuse(plan, "a clip needs one or more drawings, all of one source");
    return NULL;
}

/* Cells of one row or one column are numbered along it. */
static void choose_frames(fk_plan *plan, const fk_source *source, int *numbers, fk_line *line) {
    int count = plan->edit->drawing_count, columns = FK_MAX(source->columns, 1);
    bool in_row = source->rows > 1, in_column = source->rows > 1 && columns > 1;
    for (int i = 0; i < count; i++) {
        numbers[i] = plan->edit->drawings[i] - source->first_frame;
        in_row &= numbers[i] / columns == numbers[0] / columns;
        in_column &= numbers[i] % columns == numbers[0] % columns;
    }
    if (in_row)
        fk_line_set(plan, line, "row", fk_plan_print(plan, "row %d", numbers[0] / columns));
    else if (in_column)
        fk_line_set(plan, line, "column", fk_plan_print(plan, "column %d", numbers[0] % columns));
    for (int i = 0; i < count; i++)
        numbers[i] = in_row ? numbers[i] % columns : in_column ? numbers[i] / columns : numbers[i];
    fk_line_set(plan, line, "frames", fk_plan_list(plan, "frames", numbers, count));
}

bool fk_plan_add_clip(fk_plan *plan) {
    const fk_edit *edit = plan->edit;
    const fk_source *source = check_new_name(plan) ? source_of_drawings(plan) : NULL;
    int *numbers =
        source ? fk_arena_take(plan->arena, (size_t)edit->drawing_count, sizeof(int)) : NULL;
    fk_location place;
    if (!numbers || (edit->hold && !fk_plan_check_hold(plan)) ||
        !fk_plan_find_place(plan, source, &place))
        return false;
    fk_line line = {
        .start = "clip ", .subject = fk_plan_word(plan, edit->name), .gap = "  ", .end = ""};
    choose_frames(plan, source, numbers, &line);
    if (edit->hold) {
        fk_buffer hold = fk_buffer_start(&plan->arena->allocator);
        if (edit->in_ticks)
            fk_flick_put_hold_in(&hold, edit->hold, plan->script->document->tick, "t");
        else
            fk_flick_put_hold(&hold, edit->hold, false);
        fk_line_set(plan, &line, "hold", fk_plan_keep(plan, &hold));
    }
    fk_plan_change(plan, (fk_line_change){place, .after = fk_line_write(plan, &line)});
    return true;
}

static bool word_is(const fk_statement *statement, int index, const char *keyword) {
    const fk_word *word = &statement->words.all[index];
    return !word->quoted && fk_is_keyword(word->text, keyword);
}

static bool follows_option(fk_plan *plan, const fk_statement *statement, int index) {
    fk_line line = fk_line_read(plan, statement);
    const fk_clause *like = fk_line_option(&line, "like"), *then = fk_line_option(&line, "then");
    return (like && like->words.next == index) || (then && then->words.next == index);
}

/* Whether a word stands for the clip of that name. */
static bool names_clip(fk_plan *plan, const fk_statement *statement, int index, const char *name) {
    if (strcmp(statement->words.all[index].text, name) != 0)
        return false;
    switch (statement->kind) {
    case FK_STATEMENT_CLIP:
        return index == 1 || follows_option(plan, statement, index);
    case FK_STATEMENT_RULE:
        for (int i = 1; i < index - 1; i++)
            if (word_is(statement, i, "->"))
                return false;
        return !word_is(statement, index, "->") && !(index == 1 && word_is(statement, 1, "any"));
    case FK_STATEMENT_LAYER:
        return index > 4 && word_is(statement, index - 1, "for");
    case FK_STATEMENT_GROUP:
    case FK_STATEMENT_RENAME:
        return index > 1;
    default:
        return false;
    }
}

const fk_statement *fk_plan_find_user(fk_plan *plan, const char *name) {
    const fk_statements *statements = &plan->script->statements;
    for (const fk_statement *s = statements->items; s < FK_END(*statements); s++) {
        bool is_own = s->kind == FK_STATEMENT_CLIP && strcmp(s->words.all[1].text, name) == 0;
        for (int i = 1; !is_own && i < s->words.count; i++)
            if (names_clip(plan, s, i, name))
                return s;
    }
    return NULL;
}

/* If the author has lined up a column with spaces, it stays lined up. */
static void rename_in(fk_plan *plan, const fk_statement *statement, const char *old,
                      const char *word) {
    fk_buffer out = fk_buffer_start(&plan->arena->allocator);
    const char *line = statement->line;
    int done = 0;
    for (int i = 1; i < statement->words.count; i++) {
        const fk_word *found = &statement->words.all[i];
        if (!names_clip(plan, statement, i, old))
            continue;
        fk_buffer_print(&out, "%.*s%s", found->start - done, line + done, word);
        done = found->end;
        int spaces = (int)strspn(line + done, " ");
        int growth = (int)strlen(word) - (found->end - found->start);
        if (spaces > 2) {
            fk_buffer_print(&out, "%*s", FK_MAX(spaces - growth, 2), "");
            done += spaces;
        }
    }
    if (!done)
        return;
    fk_buffer_print(&out, "%.*s", (int)strcspn(line + done, "\n"), line + done);
    fk_plan_change(plan, (fk_line_change){statement->location, .text = fk_plan_keep(plan, &out)});
}

/* The source that has a clip of this one's name, or NULL. A late clip that has given way to a line
 * counts, since it would come back if the name were free. */
static const fk_source *source_of_name(const fk_script *script, int number) {
    const fk_document_clip *clip = &script->document->clips.items[number];
    for (int i = 0; !clip->source && i < script->late_count; i++) {
        const fk_document_clip *late = &script->late_clips[i];
        if (late->source == script->clips[number].first->source &&
            strcmp(late->plan.name, clip->plan.name) == 0)
            return late->source;
    }
    return clip->source;
}

bool fk_plan_rename_clip(fk_plan *plan) {
    const fk_script *script = plan->script;
    const fk_source *source = source_of_name(script, plan->edit->steps.clip);
    const char *old = plan->clip, *name = plan->edit->name;
    if (!fk_plan_check_name(plan, name, "a clip") || strcmp(name, old) == 0)
        return plan->arena->error->status == FK_OK;
    if (!check_new_name(plan))
        return false;
    const char *word =
        fk_is_keyword(name, "any") ? fk_plan_print(plan, "\"%s\"", name) : fk_plan_word(plan, name);
    bool needs_line = source != NULL;
    const fk_statement *place = NULL; /* the source, or the last `rename` straight after it */
    for (const fk_statement *s = script->statements.items; s < FK_END(script->statements); s++) {
        bool is_rename = s->kind == FK_STATEMENT_RENAME && names_clip(plan, s, 2, old);
        needs_line &= !is_rename;
        if (needs_line && (fk_statement_is_at(s, source->location) ||
                           (place && place + 1 == s && s->kind == FK_STATEMENT_RENAME)))
            place = s;
        if (is_rename && strcmp(s->words.all[1].text, name) == 0)
            fk_line_remove(plan, s);
        else
            rename_in(plan, s, old, word);
    }
    if (needs_line && place)
        fk_plan_change(plan, (fk_line_change){place->location, .after = fk_plan_print(
                                                                   plan, "rename %s %s",
                                                                   fk_plan_word(plan, old), word)});
    return true;
}

void fk_plan_remove_lines(fk_plan *plan, int clip) {
    const fk_statements *statements = &plan->script->statements;
    for (const fk_definition *own = plan->script->clips[clip].first; own; own = own->amendment) {
        const fk_statement *s = &statements->items[own->statement];
        fk_line_remove(plan, s);
        while (++s < FK_END(*statements) && s->kind != FK_STATEMENT_CLIP)
            if (s->kind == FK_STATEMENT_STEP)
                fk_line_remove(plan, s);
    }
}

bool fk_plan_remove_clip(fk_plan *plan) {
    int number = plan->edit->steps.clip;
    const char *name = plan->clip;
    if (source_of_name(plan->script, number))
        return fk_plan_refuse(plan,
                              "'%s' comes with the art, and a .flick cannot remove it; remove its "
                              "tag or its files from the art",
                              name);
    const fk_statement *user = fk_plan_find_user(plan, name);
    if (user)
        return fk_plan_refuse(plan, "'%s' is used on line %d of %s; change that line first", name,
                              user->location.line, user->location.path);
    plan->clip = NULL;
    fk_plan_remove_lines(plan, number);
    return true;
}
