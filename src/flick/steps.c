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
    return FK_PUSH(words->arena, &changes->boxes,
                   (fk_box){.name = name, .rect = {corner.x, corner.y, size.x, size.y}});
}

static bool take_named_point(fk_words *words, fk_step_changes *changes) {
    fk_point point = {.name = fk_words_take(words, "a point's name")};
    return point.name && fk_take_point(words, &point.at) &&
           FK_PUSH(words->arena, &changes->points, point);
}

bool fk_take_step_change(fk_words *words, const char *keyword, fk_step_changes *changes) {
    if (strcmp(keyword, "box") == 0)
        return take_box(words, changes);
    if (strcmp(keyword, "point") == 0)
        return take_named_point(words, changes);
    changes->moves = true;
    return fk_take_integer(words, -FK_MAX_MOVE, FK_MAX_MOVE, "a move's DX", &changes->move_x) &&
           fk_take_integer(words, -FK_MAX_MOVE, FK_MAX_MOVE, "a move's DY", &changes->move_y);
}

static bool spend_changes(fk_script *script, int64_t count) {
    long long most = (long long)script->context->options.limits.steps * CHANGES_A_STEP;
    script->changes += count;
    return script->changes <= most ||
           fk_past_limit(script->context, "past the limit of %lld changes to steps", most);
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

static bool add_events(fk_script *script, fk_step *step, const fk_step_changes *changes) {
    int count = step->event_count + changes->events.count;
    int *events = spend_changes(script, count)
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

static bool change_step(fk_script *script, fk_step *step, const fk_step_changes *changes,
                        int *own_boxes) {
    if (changes->hold) {
        step->hold = changes->hold;
        step->in_ticks = changes->in_ticks;
    }
    if (changes->moves) {
        step->move_x = changes->move_x;
        step->move_y = changes->move_y;
    }
    for (int i = 0; i < changes->points.count; i++)
        if (!set_point(script, step, changes->points.items[i]))
            return false;
    return !changes->boxes.count || add_boxes(script, step, changes, own_boxes);
}

bool fk_script_change_every_step(fk_script *script, fk_document_clip *clip,
                                 const fk_step_changes *changes) {
    if (!changes->hold && !changes->moves && !changes->boxes.count && !changes->points.count)
        return true;
    if (!fk_document_own_steps(script->document, clip))
        return false;
    for (int i = 0; i < clip->plan.count; i++)
        if (!change_step(script, &clip->steps[i], changes, &(int){0}))
            return false;
    return true;
}

static bool take_event(fk_script *script, fk_words *words, fk_step_changes *changes) {
    const char *name = fk_words_take_name(words, "an event's name");
    int event = name ? fk_document_add_event(script->document, name) : FK_NONE;
    return event != FK_NONE && FK_PUSH(words->arena, &changes->events, event);
}

static bool take_changes(fk_script *script, fk_words *words, fk_step_changes *changes) {
    enum { HOLD, MOVE, EVENT };
    static const char *const names[] = {"hold", "move", "event", "box", "point"};
    unsigned given = 0;
    bool ok = true;
    do {
        int option = fk_words_choose(words, names, FK_COUNT(names), "an option of a step");
        if (option == FK_NONE || (option < EVENT && !fk_words_note_once(words, &given, option)))
            return false;
        if (option == HOLD)
            ok = fk_take_hold(words, script->document->tick, &changes->hold, &changes->in_ticks);
        else if (option == EVENT)
            ok = take_event(script, words, changes);
        else
            ok = fk_take_step_change(words, names[option], changes);
    } while (ok && fk_words_peek(words));
    return ok;
}

static bool take_positions(fk_words *words, fk_range *range) {
    return fk_take_range(words, "a position or a range such as 2-3", range) &&
           (!fk_words_at_number(words) ||
            fk_words_fail(words, "a `step` takes one position or range: write a line for each"));
}

static bool apply_step_line(fk_script *script, fk_words *words, fk_document_clip *clip,
                            int *own_boxes) {
    fk_range range;
    fk_step_changes changes = {0};
    if (!take_positions(words, &range) || !take_changes(script, words, &changes) ||
        !fk_document_own_steps(script->document, clip))
        return false;
    int low = FK_MIN(range.first, range.last), high = FK_MAX(range.first, range.last);
    bool unrolled = clip->extras.own_positions; /* then a position may be at several steps */
    int start = unrolled ? 0 : low,
        end = unrolled ? clip->plan.count - 1 : FK_MIN(high, clip->plan.count - 1);
    int last = unrolled ? 0 : clip->plan.count - 1;
    if (!spend_changes(script, FK_MAX(end - start + 1, 0)))
        return false;
    for (int i = start; i <= end; i++) {
        fk_step *step = &clip->steps[i];
        int position = unrolled ? step->position : i;
        last = FK_MAX(last, position);
        if (position >= low && position <= high &&
            !change_step(script, step, &changes, &own_boxes[i]))
            return false;
        if (position == range.first && changes.events.count && !add_events(script, step, &changes))
            return false;
    }
    return high <= last || fk_words_fail(words, "there is no step %d: clip '%s' has 0-%d", high,
                                         clip->plan.name, last);
}

bool fk_script_apply_step_lines(fk_script *script, fk_document_clip *clip, int clip_statement) {
    int *own_boxes =
        fk_arena_take(&script->context->arena, (size_t)clip->plan.count, sizeof *own_boxes);
    for (int i = clip_statement + 1; own_boxes && i < script->statements->count; i++) {
        fk_statement statement = script->statements->items[i];
        if (statement.kind == FK_STATEMENT_CLIP)
            break;
        script->context->at = statement.location;
        if (statement.kind == FK_STATEMENT_STEP &&
            !apply_step_line(script, &statement.words, clip, own_boxes))
            return false;
    }
    return own_boxes != NULL;
}
