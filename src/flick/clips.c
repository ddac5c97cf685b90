/* The `clip` statement. Its options come in any order, so all are read before any is applied. */
#include "flick/script.h"

#include <limits.h>
#include <stdlib.h>

enum { LONGEST_LIKE_CHAIN = 100 };

enum {
    ROW,
    FRAMES,
    HOLD,
    FPS,
    REVERSE,
    PINGPONG,
    PASSES,
    ONCE,
    THEN,
    LOOP_FROM,
    FORWARD,
    LOOP,
    LIKE,
    FLIP,
    BOX,
    POINT,
    MOVE
};
static const char *const names[] = {"row",    "frames", "hold", "fps",       "reverse", "pingpong",
                                    "passes", "once",   "then", "loop-from", "forward", "loop",
                                    "like",   "flip",   "box",  "point",     "move"};

enum { ORDER_OPTIONS = (2 << LOOP) - (1 << REVERSE) }; /* a bit for each from REVERSE to LOOP */

static const int contradictions[][2] = {{HOLD, FPS},    {ONCE, PASSES}, {LOOP, ONCE},
                                        {LOOP, PASSES}, {LOOP, THEN},   {FORWARD, REVERSE}};

typedef struct clip_line {
    unsigned given; /* a bit for each option */
    int row, passes, loop_from, then, like;
    FK_LIST(fk_range) frames;
    fk_flip flip;
    fk_step_changes every_step;
} clip_line;

static bool has(const clip_line *line, int option) {
    return line->given >> option & 1;
}

int fk_script_take_clip(fk_script *script, fk_words *words) {
    fk_suggestion suggestion = {.typed = fk_words_take_name(words, "a clip's name")};
    int clip = fk_names_find(&script->document->clip_names, suggestion.typed);
    if (clip != FK_NONE || !suggestion.typed)
        return clip;
    for (int i = 0; i < script->document->clips.count; i++)
        fk_suggest(&suggestion, script->document->clips.items[i].plan.name);
    fk_words_fail_suggesting(words, "there is no clip named", suggestion);
    return FK_NONE;
}

static bool take_frames(fk_words *words, clip_line *line) {
    do {
        fk_range range;
        if (!fk_take_range(words, "a frame or a range such as 0-3", &range) ||
            !FK_PUSH(words->arena, &line->frames, range))
            return false;
    } while (fk_words_at_number(words));
    return true;
}

static bool take_flip(fk_words *words, fk_flip *flip) {
    static const char *const axes[] = {"x", "y", "xy"};
    int axis = fk_words_choose(words, axes, FK_COUNT(axes), "a way to flip");
    *flip = (fk_flip)(FK_FLIP_X + axis);
    return axis != FK_NONE;
}

static bool take_value(fk_script *script, fk_words *words, int option, clip_line *line) {
    switch (option) {
    case ROW:
        return fk_take_integer(words, 0, INT_MAX, "the row", &line->row);
    case FRAMES:
        return take_frames(words, line);
    case HOLD:
        return fk_take_hold(words, script->document->tick, &line->every_step.hold,
                            &line->every_step.in_ticks);
    case FPS:
        return fk_take_rate(words, &line->every_step.hold);
    case PASSES:
        return fk_take_integer(words, 1, INT_MAX, "the number of passes", &line->passes);
    case THEN:
        return (line->then = fk_script_take_clip(script, words)) != FK_NONE;
    case LOOP_FROM:
        return fk_take_integer(words, 0, INT_MAX, "the position to loop from", &line->loop_from);
    case LIKE:
        return (line->like = fk_script_take_clip(script, words)) != FK_NONE;
    case FLIP:
        return take_flip(words, &line->flip);
    default:
        return option < BOX || fk_take_step_change(words, names[option], &line->every_step);
    }
}

/* In "clip row 1", the option has been taken for the name. */
static bool lacks_name(fk_words words) {
    bool at_value = fk_words_at_number(&words);
    words.next--;
    return at_value && fk_words_find(&words, names, FK_COUNT(names)) != FK_NONE;
}

static bool take_line(fk_script *script, fk_words *words, clip_line *line) {
    if (lacks_name(*words))
        return fk_words_fail(words, "a clip's name must come before its options");
    while (fk_words_peek(words)) {
        int option = fk_words_choose(words, names, FK_COUNT(names), "an option of a clip");
        if (option == FK_NONE ||
            (option != BOX && option != POINT &&
             !fk_words_note_once(words, &line->given, option)) ||
            !take_value(script, words, option, line))
            return false;
    }
    for (int i = 0; i < FK_COUNT(contradictions); i++)
        if (has(line, contradictions[i][0]) && has(line, contradictions[i][1]))
            return fk_words_fail(words, "a clip cannot have both `%s` and `%s`",
                                 names[contradictions[i][0]], names[contradictions[i][1]]);
    return true;
}

static bool copy_liked(fk_script *script, fk_document_clip *clip, int liked) {
    if (!fk_script_define_clip(script, liked))
        return false;
    script->context->at = clip->location;
    const fk_document_clip *original = &script->document->clips.items[liked];
    const char *name = clip->plan.name;
    clip->plan = original->plan;
    clip->plan.name = name;
    clip->extras = original->extras;
    clip->steps = original->steps;
    clip->shares_steps = true;
    return fk_document_admit_steps(script->document, clip->plan.count);
}

static bool check_row(fk_context *context, const fk_source *source, int row) {
    if (!source->rows)
        return fk_invalid(context, "`row` needs a source that is one sheet with a `cell`");
    return row < source->rows || fk_invalid(context, "there is no row %d: the sheet has rows 0-%d",
                                            row, source->rows - 1);
}

static bool check_frame(fk_context *context, const clip_line *line, int frame, int available) {
    if (frame < available)
        return true;
    if (available == 1 && !has(line, ROW))
        return fk_invalid(context,
                          "there is no frame %d: the source has only one; a sheet needs a `cell`",
                          frame);
    return fk_invalid(context, "there is no frame %d: the %s has frames 0-%d", frame,
                      has(line, ROW) ? "row" : "source", available - 1);
}

/* How many frames the line lists, or FK_NONE if one is not among the `available`. */
static int64_t count_frames(fk_context *context, const clip_line *line, int available) {
    int64_t count = 0;
    for (int i = 0; i < line->frames.count; i++) {
        fk_range range = line->frames.items[i];
        if (!check_frame(context, line, FK_MAX(range.first, range.last), available))
            return FK_NONE;
        count += abs(range.last - range.first) + 1;
    }
    return count;
}

static bool choose_frames(fk_script *script, fk_document_clip *clip, const fk_source *source,
                          clip_line *line) {
    fk_context *context = script->context;
    if (has(line, ROW) && !check_row(context, source, line->row))
        return false;
    int base = source->first_frame + line->row * source->columns;
    int available = has(line, ROW) ? source->columns : source->frame_count;
    if (!has(line, FRAMES)) {
        int length = has(line, ROW) ? fk_document_row_length(script->document, source, line->row)
                                    : available;
        if (length == FK_NONE ||
            !FK_PUSH(&context->arena, &line->frames, (fk_range){0, length - 1}))
            return false;
    }
    int64_t count = count_frames(context, line, available);
    if (count == FK_NONE || !(clip->steps = fk_document_take_steps(script->document, count)))
        return false;
    clip->shares_steps = false;
    clip->extras = (fk_clip_extras){0};
    clip->plan.count = 0;
    for (int i = 0; i < line->frames.count; i++) {
        fk_range range = line->frames.items[i];
        int direction = range.last < range.first ? -1 : 1;
        for (int frame = range.first; frame != range.last + direction; frame += direction)
            clip->steps[clip->plan.count++] =
                fk_document_frame_step(script->document, base + frame);
    }
    return true;
}

static bool fail_long_chain(const fk_script *script) {
    return fk_past_limit(script->context, "past the limit of %d clips that are each like the next",
                         LONGEST_LIKE_CHAIN);
}

/* New frames still get what was said of every step of the clips that this one is like. */
static bool repeat_changes(fk_script *script, fk_document_clip *clip, const fk_definition *liked) {
    const fk_definition *chain[LONGEST_LIKE_CHAIN];
    int length = 0;
    for (; liked; liked = liked->liked) {
        if (length == LONGEST_LIKE_CHAIN)
            return fail_long_chain(script);
        chain[length++] = liked;
    }
    while (length--)
        if (!fk_script_change_every_step(script, clip, &chain[length]->every_step))
            return false;
    return true;
}

static void set_order(const fk_script *script, fk_clip_plan *plan, const clip_line *line) {
    if (has(line, FORWARD))
        plan->reverse = plan->pingpong = false;
    plan->reverse |= has(line, REVERSE);
    plan->pingpong |= has(line, PINGPONG);
    plan->flip ^= line->flip;
    if (has(line, LOOP) || has(line, ONCE) || has(line, PASSES)) {
        plan->once = has(line, ONCE);
        plan->passes = line->passes;
    }
    if (has(line, LOOP))
        plan->then = NULL;
    if (has(line, THEN))
        plan->then = script->document->clips.items[line->then].plan.name;
}

/* An introduction is counted from where play starts, but is stated, and kept, as a position. */
static bool set_intro(fk_context *context, fk_clip_plan *plan, int loop_from) {
    if (loop_from >= plan->count)
        return fk_invalid(context, "there is no position %d to loop from: the clip has 0-%d",
                          loop_from, plan->count - 1);
    if (loop_from != FK_NONE)
        plan->intro = plan->reverse ? plan->count - 1 - loop_from : loop_from;
    return true;
}

/* A clip from a .fkb is changed as its original would be. If it must stay unrolled, the position to
 * loop from becomes the first step that shows it. */
static bool prepare_order(fk_script *script, fk_document_clip *clip, clip_line *line) {
    if (!fk_document_roll_up(script->document, clip))
        return false;
    if (!clip->extras.own_positions)
        return true;
    if (has(line, FORWARD))
        fk_context_warn(script->context, FK_WARNING_MISTAKE,
                        "'%s' was packed with tags inside it, so `forward` cannot undo its "
                        "direction; list its `frames`",
                        clip->plan.name);
    if (!has(line, LOOP_FROM))
        return true;
    for (int i = 0; i < clip->plan.count; i++) {
        if (clip->steps[i].position == line->loop_from) {
            line->loop_from = i;
            return true;
        }
    }
    return fk_invalid(script->context, "there is no position %d to loop from", line->loop_from);
}

static bool apply_line(fk_script *script, fk_document_clip *clip, fk_definition *definition,
                       clip_line *line) {
    if (has(line, LIKE)) {
        if (!copy_liked(script, clip, line->like))
            return false;
        definition->liked = script->definitions[line->like];
    }
    fk_clip_plan *plan = &clip->plan;
    bool has_new_frames = has(line, ROW) || has(line, FRAMES) || !plan->count;
    if (!has_new_frames && line->given & ORDER_OPTIONS && !prepare_order(script, clip, line))
        return false;
    int loop_from = !plan->intro    ? FK_NONE
                    : plan->reverse ? plan->count - 1 - plan->intro
                                    : plan->intro;
    if (has_new_frames && (!choose_frames(script, clip, definition->source, line) ||
                           !repeat_changes(script, clip, definition->liked)))
        return false;
    set_order(script, plan, line);
    definition->every_step = line->every_step;
    return set_intro(script->context, plan, has(line, LOOP_FROM) ? line->loop_from : loop_from) &&
           fk_script_change_every_step(script, clip, &line->every_step);
}

bool fk_script_define_clip(fk_script *script, int number) {
    fk_definition *definition = script->definitions[number];
    fk_document_clip *clip = &script->document->clips.items[number];
    if (!definition || definition->state == FK_DEFINED)
        return true;
    if (definition->state == FK_BEING_DEFINED)
        return fk_invalid(script->context, "`like` leads in a circle, back to '%s'",
                          clip->plan.name);
    if (++script->depth > LONGEST_LIKE_CHAIN)
        return fail_long_chain(script);

    definition->state = FK_BEING_DEFINED;
    script->context->at = clip->location;
    clip_line line = {0};
    bool ok = take_line(script, &definition->options, &line) &&
              apply_line(script, clip, definition, &line) &&
              fk_script_apply_step_lines(script, clip, definition->statement);
    definition->state = FK_DEFINED;
    script->depth--;
    return ok;
}
