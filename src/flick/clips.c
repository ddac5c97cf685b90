/* The `clip` statement. Its options come in any order, so all are read before any is applied. */
#include "flick/script.h"

#include <limits.h>

enum { LONGEST_LIKE_CHAIN = 100 };

enum {
    ROW,
    ROWS,
    COLUMN,
    COLUMNS,
    FRAMES,
    STEPS,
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
    MOVE,
    SMOOTH,
    PIVOT,
    BOX,
    POINT,
    BEHIND
};
static const char *const names[] = {"row",  "rows",      "column",  "columns",  "frames", "steps",
                                    "hold", "fps",       "reverse", "pingpong", "passes", "once",
                                    "then", "loop-from", "forward", "loop",     "like",   "flip",
                                    "move", "smooth",    "pivot",   "box",      "point",  "behind"};

/* A mask with a bit for each option from `first` to `last`. */
#define OPTIONS(first, last) ((2U << (last)) - (1U << (first)))
#define FRAME_OPTIONS OPTIONS(ROW, FRAMES)
#define ORDER_OPTIONS OPTIONS(REVERSE, LOOP)

static const int contradictions[][2] = {
    {HOLD, FPS},        {ONCE, PASSES},    {LOOP, ONCE},  {LOOP, PASSES}, {LOOP, THEN},
    {FORWARD, REVERSE}, {ROW, ROWS},       {ROW, COLUMN}, {ROW, COLUMNS}, {ROWS, COLUMN},
    {ROWS, COLUMNS},    {COLUMN, COLUMNS}, {ROW, STEPS},  {ROWS, STEPS},  {COLUMN, STEPS},
    {COLUMNS, STEPS},   {FRAMES, STEPS}};

typedef struct clip_line {
    unsigned given; /* a bit for each option */
    int passes, loop_from, then, like;
    const char *pattern; /* what follows `like`, if it is a pattern and not one clip */
    fk_frame_choice choice;
    fk_ranges steps;
    fk_flip flip;
    fk_step_changes every_step;
} clip_line;

static bool has(const clip_line *line, int option) {
    return line->given >> option & 1;
}

static bool take_lines(fk_script *script, fk_words *words, int option, fk_frame_choice *choice) {
    choice->downwards = option == COLUMN || option == COLUMNS;
    choice->has_facings = option == ROWS || option == COLUMNS;
    if (choice->has_facings)
        return fk_script_take_list(script, words,
                                   choice->downwards ? "a column or a range such as 0-3"
                                                     : "a row or a range such as 0-3",
                                   &choice->lines);
    int line;
    if (!fk_take_integer(words, 0, INT_MAX, choice->downwards ? "the column" : "the row", &line))
        return false;
    return FK_PUSH(words->arena, &choice->lines, (fk_range){line, line});
}

static bool take_like(fk_script *script, fk_words *words, clip_line *line) {
    if (fk_script_at_pattern(script, words))
        return (line->pattern = fk_words_take_name(words, "a pattern")) != NULL;
    return (line->like = fk_script_take_clip(script, words)) != FK_NONE;
}

static bool take_flip(fk_words *words, fk_flip *flip) {
    static const char *const axes[] = {"x", "y", "xy"};
    int axis = fk_words_choose(words, axes, FK_COUNT(axes), "a flip direction");
    *flip = (fk_flip)(FK_FLIP_X + axis);
    return axis != FK_NONE;
}

static bool take_option(fk_script *script, fk_words *words, int option, clip_line *line) {
    switch (option) {
    case ROW:
    case ROWS:
    case COLUMN:
    case COLUMNS:
        return take_lines(script, words, option, &line->choice);
    case FRAMES:
        return fk_script_take_list(script, words, "a frame or a range such as 0-3",
                                   &line->choice.frames);
    case STEPS:
        return fk_script_take_list(script, words, "a position or a range such as 0-3",
                                   &line->steps);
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
        return take_like(script, words, line);
    case FLIP:
        return take_flip(words, &line->flip);
    default:
        return option < MOVE ||
               fk_script_take_change(script, words, names[option], &line->every_step);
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
        if (fk_words_peek(words)->value) {
            if (!fk_script_take_value(script, words, names, FK_COUNT(names), &line->every_step))
                return false;
            continue;
        }
        int option = fk_words_choose(words, names, FK_COUNT(names), "an option of a clip");
        if (option == FK_NONE ||
            (option < BOX && !fk_words_note_once(words, &line->given, option)) ||
            !take_option(script, words, option, line))
            return false;
    }
    for (int i = 0; i < FK_COUNT(contradictions); i++)
        if (has(line, contradictions[i][0]) && has(line, contradictions[i][1]))
            return fk_words_fail(words, "a clip cannot have both `%s` and `%s`",
                                 names[contradictions[i][0]], names[contradictions[i][1]]);
    return true;
}

bool fk_script_copy_clip(fk_script *script, int number, int liked) {
    fk_document_clip *clip = &script->document->clips.items[number];
    fk_clip_notes *notes = &script->clips[number];
    const fk_document_clip *original = &script->document->clips.items[liked];
    const char *name = clip->plan.name;
    clip->plan = original->plan;
    clip->plan.name = name;
    clip->extras = original->extras;
    clip->steps = original->steps;
    clip->shares_steps = true;
    notes->likes = (fk_numbers){0};
    notes->said = script->clips[liked].said;
    return (notes->strips = fk_script_strips(script, liked)) &&
           FK_PUSH(&script->context->arena, &notes->likes, liked) &&
           fk_document_admit_steps(script->document, fk_clip_step_total(clip));
}

static bool fail_long_chain(const fk_script *script) {
    return fk_past_limit(script->context, "this chain of `like` goes past the limit of %d clips",
                         LONGEST_LIKE_CHAIN);
}

/* A line that gives new frames keeps what the clip's earlier lines set for every step. */
static bool repeat_changes(fk_script *script, fk_document_clip *clip, const fk_definition *said) {
    const fk_definition *chain[LONGEST_LIKE_CHAIN];
    int length = 0;
    for (; said; said = said->behind) {
        if (length == LONGEST_LIKE_CHAIN)
            return fail_long_chain(script);
        chain[length++] = said;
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
        return fk_invalid(context,
                          "there is no position %d to loop from: the clip has positions 0-%d",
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

static bool start_from_like(fk_script *script, int number, const fk_definition *definition,
                            const clip_line *line) {
    if (!line->pattern)
        return fk_script_define_clip(script, line->like) &&
               fk_script_copy_clip(script, number, line->like);
    fk_gathering gathering = {.pattern = line->pattern,
                              .facings = definition->facings,
                              .has_hold = line->every_step.hold != 0,
                              .has_ending = has(line, THEN) || has(line, LOOP)};
    return fk_script_gather(script, number, &gathering);
}

static bool apply_line(fk_script *script, int number, fk_definition *definition, clip_line *line) {
    fk_document_clip *clip = &script->document->clips.items[number];
    fk_clip_notes *notes = &script->clips[number];
    fk_clip_plan *plan = &clip->plan;
    if (has(line, LIKE) && !start_from_like(script, number, definition, line))
        return false;
    if (definition->stages)
        definition->stages->offered = *plan;
    if (has(line, STEPS) && !fk_script_keep_steps(script, number, &line->steps))
        return false;
    bool has_new_frames = line->given & FRAME_OPTIONS || !plan->count;
    if (!has_new_frames && line->given & ORDER_OPTIONS && !prepare_order(script, clip, line))
        return false;
    if (definition->stages)
        definition->stages->inherited = *plan;
    int loop_from = has(line, LOOP_FROM) ? line->loop_from : fk_loop_position(plan);
    if (has_new_frames && (!fk_script_choose_frames(script, number, definition, &line->choice) ||
                           !repeat_changes(script, clip, notes->said)))
        return false;
    set_order(script, plan, line);
    fk_values values = line->every_step.values; /* These belong to the clip, not to its steps. */
    definition->every_step = line->every_step;
    definition->every_step.values = (fk_values){0};
    definition->behind = notes->said;
    notes->said = definition;
    return set_intro(script->context, plan, loop_from) &&
           fk_script_merge_values(script, &plan->values, values) &&
           fk_script_change_every_step(script, clip, &definition->every_step);
}

static void warn_of_lost_steps(fk_script *script, const fk_document_clip *clip) {
    script->context->at = clip->location;
    fk_context_warn(script->context, FK_WARNING_MISTAKE,
                    "with new frames, '%s' loses the `step` lines that were included; write them "
                    "again under this line",
                    clip->plan.name);
}

static bool apply_lines(fk_script *script, int number) {
    fk_document_clip *clip = &script->document->clips.items[number];
    bool had_step_lines = false;
    for (fk_definition *next = script->clips[number].first; next; next = next->amendment) {
        clip_line line = {0};
        script->context->at = clip->location = script->statements.items[next->statement].location;
        if ((next != script->clips[number].first &&
             !fk_script_search(script, 4 * (int64_t)fk_clip_step_total(clip))) ||
            !take_line(script, &next->options, &line) || !apply_line(script, number, next, &line) ||
            !fk_script_apply_step_lines(script, clip, next))
            return false;
        bool starts_afresh = line.given & FRAME_OPTIONS;
        if (had_step_lines && starts_afresh && !next->has_step_lines)
            warn_of_lost_steps(script, clip);
        had_step_lines = next->has_step_lines || (had_step_lines && !starts_afresh);
    }
    return true;
}

bool fk_script_define_clip(fk_script *script, int number) {
    fk_context *context = script->context;
    fk_clip_notes *notes = &script->clips[number];
    if (!notes->first || notes->state == FK_DEFINED)
        return true;
    if (notes->state == FK_BEING_DEFINED)
        return fk_invalid(
            context, "`like` leads in a circle, back to '%s'; a clip cannot be a copy of itself",
            script->document->clips.items[number].plan.name);
    if (++script->depth > LONGEST_LIKE_CHAIN)
        return fail_long_chain(script);

    fk_location asked_at = context->at;
    notes->state = FK_BEING_DEFINED;
    if (!apply_lines(script, number))
        return false;
    notes->state = FK_DEFINED;
    script->depth--;
    context->at = asked_at;
    return FK_PUSH(&context->arena, &script->defined, number);
}
