/* The `step` statement, and the options that a `clip` shares with it. */
#include "flick/script.h"

#include <string.h>

/* Each change copies a step's lists, so a file may make only so many for each step it may have. */
enum { CHANGES_A_STEP = 4 };

static bool take_box(fk_words *words, fk_step_changes *changes) {
    fk_vec2 corner, size;
    const char *name = fk_words_take(words, "a box's name");
    if (!name || !fk_take_point(words, &corner) || !fk_take_point(words, &size))
        return false;
    if (size.x < 0 || size.y < 0)
        return fk_words_fail(words, "box '%s' has a negative size", name);
    changes->latest = FK_LATEST_BOX;
    return FK_PUSH(words->arena, &changes->boxes,
                   (fk_box){.name = name, .rect = {corner.x, corner.y, size.x, size.y}});
}

static bool take_named_point(fk_words *words, fk_step_changes *changes) {
    fk_point point = {.name = fk_words_take(words, "a point's name")};
    changes->latest = FK_LATEST_POINT;
    return point.name && fk_take_point(words, &point.at) &&
           FK_PUSH(words->arena, &changes->points, point);
}

static bool take_event(fk_script *script, fk_words *words, fk_step_changes *changes) {
    const char *name = fk_words_take_name(words, "an event's name");
    int event = name ? fk_document_add_event(script->document, name) : FK_NONE;
    changes->latest = FK_LATEST_EVENT;
    return event != FK_NONE && FK_PUSH(words->arena, &changes->events, event) &&
           FK_PUSH(words->arena, &changes->event_values, (fk_values){0});
}

/* A shared clip may name a slot that only some of the characters have. */
static bool take_behind(fk_script *script, fk_words *words, fk_step_changes *changes) {
    const fk_document *document = script->document;
    fk_suggestion suggestion = {.typed = fk_words_take_name(words, "a slot's name")};
    int slot = fk_names_find(&document->slot_names, suggestion.typed);
    if (slot != FK_NONE && slot < FK_MAX_SLOTS)
        changes->behind |= (uint16_t)(1U << slot);
    if (slot != FK_NONE || !suggestion.typed)
        return slot != FK_NONE;
    for (int i = 0; i < document->slots.count; i++)
        fk_suggest(&suggestion, document->slots.items[i].name);
    return (!suggestion.best && script->context->at.path != script->file.path) ||
           fk_words_fail_suggesting(words, "no `layer` line has the slot", suggestion);
}

static bool take_move(fk_words *words, fk_step_changes *changes) {
    changes->moves = true;
    return fk_take_integer(words, -FK_MAX_MOVE, FK_MAX_MOVE, "a move's DX", &changes->move_x) &&
           fk_take_integer(words, -FK_MAX_MOVE, FK_MAX_MOVE, "a move's DY", &changes->move_y);
}

static bool take_pivot(fk_words *words, fk_step_changes *changes) {
    fk_source_options options = {0};
    bool ok = fk_take_pivot(words, &options);
    changes->pivot_kind = options.pivot_kind;
    changes->pivot = options.pivot;
    return ok;
}

bool fk_script_take_change(fk_script *script, fk_words *words, const char *keyword,
                           fk_step_changes *changes) {
    if (strcmp(keyword, "box") == 0)
        return take_box(words, changes);
    if (strcmp(keyword, "point") == 0)
        return take_named_point(words, changes);
    if (strcmp(keyword, "behind") == 0)
        return take_behind(script, words, changes);
    if (strcmp(keyword, "pivot") == 0)
        return take_pivot(words, changes);
    if (strcmp(keyword, "move") == 0)
        return take_move(words, changes);
    changes->smooth = true;
    return true;
}

static bool spend_changes(fk_script *script, int64_t count) {
    long long most = (long long)script->context->options.limits.steps * CHANGES_A_STEP;
    script->changes += count;
    return script->changes <= most ||
           fk_past_limit(script->context, "the file goes past the limit of %lld changes to steps",
                         most);
}

bool fk_script_merge_values(fk_script *script, fk_values *values, fk_values added) {
    if (!added.count)
        return true;
    fk_value *items =
        spend_changes(script, (int64_t)(values->count + 1) * added.count)
            ? fk_context_take(script->context, values->count + added.count, sizeof *items)
            : NULL;
    if (!items)
        return false;
    int count = values->count;
    for (int i = 0; i < count; i++)
        items[i] = values->items[i];
    for (int i = 0; i < added.count; i++) {
        int at = 0;
        while (at < values->count && strcmp(items[at].name, added.items[i].name) != 0)
            at++;
        items[at < values->count ? at : count++] = added.items[i];
    }
    *values = (fk_values){items, count};
    return true;
}

static fk_values *latest_values(fk_step_changes *changes) {
    switch (changes->latest) {
    case FK_LATEST_EVENT:
        return &changes->event_values.items[changes->event_values.count - 1];
    case FK_LATEST_BOX:
        return &changes->boxes.items[changes->boxes.count - 1].values;
    case FK_LATEST_POINT:
        return &changes->points.items[changes->points.count - 1].values;
    default:
        return &changes->values;
    }
}

/* In "hold=5t" an option was probably meant, and nothing else would say that it has no effect. */
static void warn_if_option(fk_script *script, const char *name, const char *const *options,
                           int count) {
    for (int i = 0; i < count; i++)
        if (fk_is_keyword(name, options[i]))
            fk_context_warn(script->context, FK_WARNING_MISTAKE,
                            "'%s=' only gives a value to the game; to use the option `%s`, write "
                            "it without the =",
                            name, options[i]);
}

bool fk_script_take_value(fk_script *script, fk_words *words, const char *const *options, int count,
                          fk_step_changes *changes) {
    fk_value value;
    fk_values *values = latest_values(changes);
    int before = values->count;
    if (!fk_take_value(words, &value) ||
        !fk_script_merge_values(script, values, (fk_values){&value, 1}))
        return false;
    if (changes->latest == FK_LATEST_NONE)
        warn_if_option(script, value.name, options, count);
    if (changes->latest == FK_LATEST_POINT && value.text && strcmp(value.name, "angle") == 0)
        return fk_words_fail(words, "a point's angle is a number of degrees, not '%s'", value.text);
    return values->count > before || fk_words_fail(words, "'%s' is given twice", value.name);
}

static bool names_box(const fk_step_changes *changes, const char *name) {
    for (int i = 0; i < changes->boxes.count; i++)
        if (strcmp(changes->boxes.items[i].name, name) == 0)
            return true;
    return false;
}

/* The last `*own` of the step's boxes came from `step` lines, and stay. Of the others, those whose
 * name comes again are replaced. */
static bool add_boxes(fk_script *script, fk_step *step, const fk_step_changes *changes, int *own) {
    int added = changes->boxes.count, count = 0;
    if (!spend_changes(script, (int64_t)(step->box_count + 1) * added))
        return false;
    fk_box *boxes = fk_context_take(script->context, step->box_count + added, sizeof *boxes);
    if (!boxes)
        return false;
    for (int i = 0; i < step->box_count; i++)
        if (i >= step->box_count - *own || !names_box(changes, step->boxes[i].name))
            boxes[count++] = step->boxes[i];
    memcpy(boxes + count, changes->boxes.items, (size_t)added * sizeof *boxes);
    step->boxes = boxes;
    step->box_count = count + added;
    *own += added;
    return true;
}

static bool set_point(fk_script *script, fk_step *step, fk_point point) {
    fk_point *points = spend_changes(script, step->point_count + 1)
                           ? fk_context_take(script->context, step->point_count + 1, sizeof *points)
                           : NULL;
    if (!points)
        return false;
    int count = 0;
    for (int i = 0; i < step->point_count; i++)
        if (strcmp(step->points[i].name, point.name) != 0)
            points[count++] = step->points[i];
    points[count] = point;
    step->points = points;
    step->point_count = count + 1;
    return true;
}

static bool add_event_values(fk_script *script, fk_step *step, const fk_step_changes *changes) {
    bool any = step->event_values != NULL;
    for (int i = 0; i < changes->events.count; i++)
        any |= changes->event_values.items[i].count > 0;
    if (!any)
        return true;
    int old = step->event_count;
    fk_values *values =
        fk_context_take(script->context, old + changes->events.count, sizeof *values);
    if (!values)
        return false;
    if (step->event_values)
        memcpy(values, step->event_values, (size_t)old * sizeof *values);
    memcpy(values + old, changes->event_values.items,
           (size_t)changes->events.count * sizeof *values);
    step->event_values = values;
    return true;
}

static bool add_events(fk_script *script, fk_step *step, const fk_step_changes *changes) {
    int count = step->event_count + changes->events.count;
    int *events = spend_changes(script, count) && add_event_values(script, step, changes)
                      ? fk_context_take(script->context, count, sizeof *events)
                      : NULL;
    if (!events)
        return false;
    for (int i = 0; i < count; i++)
        events[i] =
            i < step->event_count ? step->events[i] : changes->events.items[i - step->event_count];
    step->events = events;
    step->event_count = count;
    return true;
}

/* Changes what the facings share, which the first of them holds. A player flips movement as that
 * facing is flipped, and so it is flipped here too, to stay as it was written. */
static bool change_shared(fk_script *script, const fk_document_clip *clip, fk_step *step,
                          const fk_step_changes *changes) {
    if (changes->hold) {
        step->hold = changes->hold;
        step->in_ticks = changes->in_ticks;
    }
    if (changes->moves) {
        bool flipped = clip->plan.facing_count && step->flip & FK_FLIP_X;
        step->move_x = flipped ? -changes->move_x : changes->move_x;
        step->move_y = changes->move_y;
    }
    if (changes->moves || changes->smooth)
        step->smooth = changes->smooth;
    return fk_script_merge_values(script, &step->values, changes->values);
}

/* Changes what each facing has of its own. */
static bool change_shapes(fk_script *script, fk_step *step, const fk_step_changes *changes,
                          int *own_boxes) {
    if (changes->pivot_kind != FK_PIVOT_OWN) {
        fk_frame frame = *script->document->frames.items[step->drawing];
        fk_frame_apply_options(&frame, &(fk_source_options){.pivot_kind = changes->pivot_kind,
                                                            .pivot = changes->pivot});
        step->has_pivot = true;
        step->pivot = frame.drawing.pivot;
    }
    step->behind |= changes->behind;
    for (int i = 0; i < changes->points.count; i++)
        if (!set_point(script, step, changes->points.items[i]))
            return false;
    return !changes->boxes.count || add_boxes(script, step, changes, own_boxes);
}

static bool changes_shared(const fk_step_changes *changes) {
    return changes->hold || changes->moves || changes->smooth || changes->events.count ||
           changes->values.count;
}

bool fk_script_change_every_step(fk_script *script, fk_document_clip *clip,
                                 const fk_step_changes *changes) {
    if (!changes_shared(changes) && !changes->boxes.count && !changes->points.count &&
        !changes->behind && changes->pivot_kind == FK_PIVOT_OWN)
        return true;
    if (!fk_document_own_steps(script->document, clip))
        return false;
    for (int i = 0; i < fk_clip_step_total(clip); i++)
        if ((i < clip->plan.count && !change_shared(script, clip, &clip->steps[i], changes)) ||
            !change_shapes(script, &clip->steps[i], changes, &(int){0}))
            return false;
    return true;
}

typedef struct step_line {
    fk_range range;
    int facing; /* FK_NONE for a line that all facings share */
    fk_step_changes changes;
    fk_location location;
} step_line;

typedef FK_LIST(step_line) step_lines;

static bool take_own_facing(fk_words *words, const fk_document_clip *clip, int *facing) {
    const fk_clip_plan *plan = &clip->plan;
    float angle;
    if (!fk_take_facing(words, &angle))
        return false;
    const char *word = words->all[words->next - 1].text;
    if ((*facing = fk_find_facing(plan->facings, plan->facing_count, angle)) != FK_NONE)
        return true;
    if (fk_find_facing(plan->facings, plan->facing_count, 180 - angle) != FK_NONE)
        return fk_words_fail(words,
                             "clip '%s' faces '%s' only as a mirror image; write the line for "
                             "the other side",
                             plan->name, word);
    return fk_words_fail(
        words, "clip '%s' has no facing '%s'%s", plan->name, word,
        plan->facing_count ? "" : "; it gets facings from `rows`, `columns` or `like` with a *");
}

static bool take_option(fk_script *script, fk_words *words, const fk_document_clip *clip,
                        step_line *line, unsigned *given) {
    enum { HOLD, FACING, MOVE, SMOOTH, PIVOT, EVENT };
    static const char *const names[] = {"hold",  "facing", "move",  "smooth", "pivot",
                                        "event", "box",    "point", "behind"};
    fk_step_changes *changes = &line->changes;
    const fk_word *next = fk_words_peek(words);
    if (next && next->value)
        return fk_script_take_value(script, words, names, FK_COUNT(names), changes);
    int option = fk_words_choose(words, names, FK_COUNT(names), "an option of a step");
    if (option == FK_NONE || (option < EVENT && !fk_words_note_once(words, given, option)))
        return false;
    switch (option) {
    case HOLD:
        return fk_take_hold(words, script->document->tick, &changes->hold, &changes->in_ticks);
    case FACING:
        return take_own_facing(words, clip, &line->facing);
    case EVENT:
        return take_event(script, words, changes);
    default:
        return fk_script_take_change(script, words, names[option], changes);
    }
}

static bool take_line(fk_script *script, fk_words *words, const fk_document_clip *clip,
                      step_line *line) {
    if (!fk_take_range(words, "a position or a range such as 2-3", &line->range))
        return false;
    if (fk_words_at_number(words))
        return fk_words_fail(words, "a `step` takes one position or range: write a line for each");
    unsigned given = 0;
    do {
        if (!take_option(script, words, clip, line, &given))
            return false;
    } while (fk_words_peek(words));
    return line->facing == FK_NONE || !changes_shared(&line->changes) ||
           fk_words_fail(words, "all facings share a step's `event`, `hold`, `move` and values; "
                                "put those on a line without `facing`");
}

static bool change_position(fk_script *script, fk_document_clip *clip, int index,
                            const step_line *line, int *own_boxes) {
    for (int side = 0; side < fk_clip_sides(clip); side++) {
        int at = side * clip->plan.count + index;
        if ((line->facing == FK_NONE || line->facing == side) &&
            !change_shapes(script, &clip->steps[at], &line->changes, &own_boxes[at]))
            return false;
    }
    return change_shared(script, clip, &clip->steps[index], &line->changes);
}

static bool apply_line(fk_script *script, fk_document_clip *clip, const step_line *line,
                       int *own_boxes) {
    fk_range range = line->range;
    int low = FK_MIN(range.first, range.last), high = FK_MAX(range.first, range.last);
    bool unrolled = clip->extras.own_positions; /* then a position may be at several steps */
    int start = unrolled ? 0 : low,
        end = unrolled ? clip->plan.count - 1 : FK_MIN(high, clip->plan.count - 1);
    int last = unrolled ? 0 : clip->plan.count - 1;
    script->context->at = line->location;
    if (!spend_changes(script, (int64_t)FK_MAX(end - start + 1, 0) * fk_clip_sides(clip)))
        return false;
    for (int i = start; i <= end; i++) {
        fk_step *step = &clip->steps[i];
        int position = unrolled ? step->position : i;
        last = FK_MAX(last, position);
        if (position >= low && position <= high &&
            !change_position(script, clip, i, line, own_boxes))
            return false;
        if (position == range.first && line->changes.events.count &&
            !add_events(script, step, &line->changes))
            return false;
    }
    return high <= last ||
           fk_invalid(script->context, "there is no step %d: clip '%s' has steps 0-%d", high,
                      clip->plan.name, last);
}

static bool apply_lines(fk_script *script, fk_document_clip *clip, const step_lines *lines) {
    if (!lines->count)
        return true;
    int *own_boxes = fk_context_take(script->context, fk_clip_step_total(clip), sizeof *own_boxes);
    bool ok = own_boxes && fk_document_own_steps(script->document, clip);
    for (int i = 0; ok && i < lines->count; i++)
        ok = apply_line(script, clip, &lines->items[i], own_boxes);
    return ok;
}

/* The lines for one facing go last, so that they replace shared ones wherever they are written. */
bool fk_script_apply_step_lines(fk_script *script, fk_document_clip *clip,
                                fk_definition *definition) {
    step_lines shared = {0}, facings = {0};
    for (int i = definition->statement + 1; i < script->statements.count; i++) {
        fk_statement statement = script->statements.items[i];
        if (statement.kind == FK_STATEMENT_CLIP)
            break;
        if (statement.kind != FK_STATEMENT_STEP)
            continue;
        step_line line = {.facing = FK_NONE, .location = statement.location};
        script->context->at = statement.location;
        if (!take_line(script, &statement.words, clip, &line))
            return false;
        step_lines *lines = line.facing == FK_NONE ? &shared : &facings;
        if (!FK_PUSH(&script->context->arena, lines, line))
            return false;
    }
    definition->has_step_lines = shared.count || facings.count;
    if (definition->stages) {
        definition->stages->bare = *clip;
        clip->shares_steps = true;
    }
    return apply_lines(script, clip, &shared) && apply_lines(script, clip, &facings);
}
