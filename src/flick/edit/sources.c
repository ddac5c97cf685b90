/* Edits of `source` lines. */
#include "flick/edit/line.h"

#include "book/book.h"

static const fk_statement *source_statement(const fk_script *script, int source) {
    for (const fk_statement *s = script->statements.items; s < FK_END(script->statements); s++)
        if (s->kind == FK_STATEMENT_SOURCE && source-- == 0)
            return s;
    return NULL;
}

/* Options of a source are written with one space between them. */
static void store(fk_plan *plan, fk_line *line, const fk_statement *statement) {
    for (fk_clause *clause = line->clauses.items; clause < FK_END(line->clauses); clause++)
        if (!clause->words.all && clause->gap[0] == ' ')
            clause->gap = " ";
    line->gap = statement->words.count > 2 ? line->gap : " ";
    fk_line_store(plan, line, statement);
}

static bool has_beyond(fk_plan *plan, const fk_line *line, const char *keyword, int count) {
    fk_numbers numbers = fk_line_numbers(plan, line, keyword);
    for (int i = 0; i < numbers.count; i++)
        if (numbers.items[i] >= count)
            return true;
    return false;
}

static bool fits(fk_plan *plan, const fk_line *line, int columns, int rows) {
    bool across = fk_line_option(line, "row") || fk_line_option(line, "rows");
    bool down = fk_line_option(line, "column") || fk_line_option(line, "columns");
    return !has_beyond(plan, line, "row", rows) && !has_beyond(plan, line, "rows", rows) &&
           !has_beyond(plan, line, "column", columns) &&
           !has_beyond(plan, line, "columns", columns) &&
           !has_beyond(plan, line, "frames",
                       across ? columns
                       : down ? rows
                              : columns * rows);
}

/* Whether the line has only what `init` would have written, so that removing it loses no work. */
static bool is_plain(const fk_definition *definition, const fk_line *line) {
    for (const fk_clause *clause = line->clauses.items; clause < FK_END(line->clauses); clause++)
        if (clause->key.kind != FK_TRAIT_OPTION && clause->key.kind != FK_TRAIT_HOLD)
            return false;
    return !definition->has_step_lines && !definition->amendment;
}

static bool drop_clips_beyond(fk_plan *plan, const fk_source *source, int columns, int rows) {
    const fk_script *script = plan->script;
    int dropped = 0;
    for (int i = 0; i < script->document->clips.count; i++) {
        const fk_definition *definition = script->clips[i].first;
        if (!definition || definition->source != source)
            continue;
        const char *name = script->document->clips.items[i].plan.name;
        fk_line line = fk_line_read(plan, &script->statements.items[definition->statement]);
        if (fits(plan, &line, columns, rows))
            continue;
        if (!is_plain(definition, &line) || fk_plan_find_user(plan, name))
            return fk_plan_refuse(plan,
                                  "this grid has %d columns and %d rows, which is too few for '%s'",
                                  columns, rows, name);
        fk_plan_remove_lines(plan, i);
        plan->notice =
            dropped++
                ? fk_plan_print(plan, "%d clips lay outside this grid, and were removed.", dropped)
                : fk_plan_print(plan, "'%s' lay outside this grid, and was removed.", name);
    }
    return true;
}

static void set_number(fk_plan *plan, fk_line *line, const char *keyword, int old, int number) {
    if (number != old)
        fk_line_set(plan, line, keyword,
                    number ? fk_plan_print(plan, "%s %d", keyword, number) : NULL);
}

bool fk_plan_grid(fk_plan *plan) {
    const fk_statement *statement = source_statement(plan->script, plan->edit->source);
    if (!statement)
        return fk_plan_refuse(plan, "there is no such source");
    const fk_source *source = plan->script->sources.items[plan->edit->source];
    const fk_image *sheet = source->sheet.image;
    fk_grid grid = plan->edit->grid, old = source->options.grid;
    int columns, rows;
    if (sheet && grid.cell_width &&
        !(fk_grid_fit(grid, sheet->width, sheet->height, &columns, &rows, plan->arena->error) &&
          drop_clips_beyond(plan, source, columns, rows)))
        return false;
    fk_line line = fk_line_read(plan, statement);
    if (grid.cell_width != old.cell_width || grid.cell_height != old.cell_height)
        fk_line_set(plan, &line, "cell",
                    grid.cell_width
                        ? fk_plan_print(plan, "cell %dx%d", grid.cell_width, grid.cell_height)
                        : NULL);
    set_number(plan, &line, "margin", old.margin, grid.margin);
    set_number(plan, &line, "spacing", old.spacing, grid.spacing);
    store(plan, &line, statement);
    return true;
}

/* One place in pixels means nothing in art of another size, which is often another character. */
static bool takes_pivot(const fk_plan *plan, int number) {
    if (plan->edit->source != FK_NONE)
        return number == plan->edit->source;
    const fk_source *source = plan->script->sources.items[number];
    const fk_drawing *shown = fk_drawing_get(plan->book, plan->edit->drawing);
    for (int i = 0; shown && i < source->frame_count; i++) {
        const fk_drawing *drawing = fk_drawing_get(plan->book, source->first_frame + i);
        if (drawing->width == shown->width && drawing->height == shown->height)
            return true;
    }
    return false;
}

bool fk_plan_source_pivot(fk_plan *plan) {
    const fk_script *script = plan->script;
    int chosen = plan->edit->source, source = 0;
    fk_vec2 at;
    if (chosen != FK_NONE && !source_statement(script, chosen))
        return fk_plan_refuse(plan, "there is no such source");
    if (!fk_plan_take_point(plan, plan->edit->at, &at))
        return false;
    fk_trait pivot = {{FK_TRAIT_PIVOT, ""}, .rect = {.x = at.x, .y = at.y}};
    fk_clause clause = fk_clause_of_trait(plan, &pivot);
    for (const fk_statement *s = script->statements.items; s < FK_END(script->statements); s++) {
        if (s->kind != FK_STATEMENT_SOURCE || !takes_pivot(plan, source++))
            continue;
        fk_line line = fk_line_read(plan, s);
        fk_line_replace(plan, &line, pivot.key, &clause, 1);
        store(plan, &line, s);
    }
    return true;
}
