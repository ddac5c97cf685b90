/* Edits of which steps a clip has, and of the order in which it plays them. */
#include "flick/edit/block.h"

#include <string.h>

static void push_run(fk_plan *plan, fk_numbers *list, int first, int last) {
    for (int p = first; p <= last; p++)
        (void)FK_PUSH(plan->arena, list, p);
}

/* Lists, for each new position, the old one that it shows, or FK_NONE for an added drawing. */
static bool list_order(fk_plan *plan, int count, fk_numbers *from) {
    const fk_edit *edit = plan->edit;
    int first = edit->steps.first, last = edit->steps.last, to = edit->to;
    fk_numbers kept = {0}, put = {0};
    bool takes_out = edit->kind == FK_EDIT_MOVE_STEPS || edit->kind == FK_EDIT_REMOVE_STEPS;
    push_run(plan, &kept, 0, takes_out ? first - 1 : count - 1);
    push_run(plan, &kept, takes_out ? last + 1 : count, count - 1);
    if (edit->kind == FK_EDIT_ADD_STEPS)
        for (int i = 0; i < edit->drawing_count; i++)
            (void)FK_PUSH(plan->arena, &put, FK_NONE);
    else if (edit->kind != FK_EDIT_REMOVE_STEPS)
        push_run(plan, &put, first, last);
    to = edit->kind == FK_EDIT_REPEAT_STEPS   ? last + 1
         : edit->kind == FK_EDIT_REMOVE_STEPS ? 0
                                              : to;
    if (to < 0 || to > kept.count)
        return fk_plan_refuse(plan, "there is no position %d to put the steps at", to);
    for (int i = 0; i < kept.count + put.count; i++)
        (void)FK_PUSH(plan->arena, from,
                      i < to               ? kept.items[i]
                      : i < to + put.count ? put.items[i - to]
                                           : kept.items[i - put.count]);
    return plan->arena->error->status == FK_OK &&
           (from->count || fk_plan_refuse(plan, "a clip needs at least one step"));
}

static int first_played(fk_playback playback, int count) {
    return playback.reverse ? count - 1 : 0;
}

/* The loop starts at the same step as before, or at the next that is left. */
static int moved_loop(fk_playback playback, int old_count, fk_numbers from) {
    int direction = playback.reverse ? -1 : 1, start = first_played(playback, from.count);
    for (int old = playback.loop_from; old >= 0 && old < old_count; old += direction)
        for (int p = start; p >= 0 && p < from.count; p += direction)
            if (from.items[p] == old)
                return p == start ? FK_NONE : p;
    return FK_NONE;
}

static bool reorder_table(fk_plan *plan, const fk_clip_traits *old, fk_numbers from) {
    fk_clip_traits *wanted = &plan->wanted;
    wanted->count = from.count;
    wanted->playback.loop_from = moved_loop(old->playback, old->count, from);
    wanted->cells =
        fk_arena_take(plan->arena, (size_t)from.count * (size_t)old->sides, sizeof(fk_cell));
    for (int side = 0; wanted->cells && side < old->sides; side++)
        for (int p = 0; p < from.count; p++)
            *fk_cell_at(wanted, side, p) = from.items[p] == FK_NONE
                                               ? (fk_cell){.drawing = FK_NONE}
                                               : *fk_cell_at(old, side, from.items[p]);
    return wanted->cells != NULL;
}

/* `steps` can only choose among the frames that a clip has. So for a drawing to be added to a clip
 * of the art, all its frames are listed. */
static bool chooses_frames(const fk_block *block) {
    static const char *const options[] = {"frames", "row", "rows", "column", "columns"};
    for (int i = 0; i < FK_COUNT(options); i++)
        if (fk_line_option(&block->head, options[i]))
            return true;
    if (block->plan->edit->kind == FK_EDIT_ADD_STEPS && block->clip->source &&
        !fk_line_option(&block->head, "like"))
        return true;
    return block->definition && !block->definition->stages->inherited.count;
}

/* The number by which `frames` knows a drawing of one of the strips, or FK_NONE. */
static int frame_number(const fk_strip *strips, int count, int drawing) {
    for (const fk_strip *strip = strips; strip < strips + count; strip++) {
        int offset = drawing - strip->origin;
        if (offset >= 0 && offset % strip->stride == 0 && offset / strip->stride <= strip->highest)
            return offset / strip->stride;
    }
    return FK_NONE;
}

static bool number_frames(const fk_block *block, fk_numbers from, const fk_strip *strips, int sides,
                          int *numbers) {
    const int *added = block->plan->edit->drawings;
    for (int p = 0; p < from.count; p++) {
        numbers[p] = from.items[p] == FK_NONE
                         ? frame_number(strips, sides, *added++)
                         : frame_number(strips, 1, fk_cell_at(&block->plan->wanted, 0, p)->drawing);
        if (numbers[p] == FK_NONE)
            return false;
    }
    return true;
}

/* A clip that gets a drawing from outside its row counts through the whole source instead. */
static bool list_frames(fk_block *block, fk_numbers from, int *numbers) {
    fk_plan *plan = block->plan;
    const fk_source *source = block->definition ? block->definition->source : block->clip->source;
    const fk_strip *strips = plan->script->clips[plan->edit->steps.clip].strips;
    const fk_strip whole = {source->first_frame, 1, 0, source->frame_count - 1, false};
    if (!strips || !strips->is_line ||
        !number_frames(block, from, strips, plan->wanted.sides, numbers)) {
        if (block->clip->plan.facing_count)
            return fk_plan_refuse(
                plan, "'%s' has facings, so it can take only cells of its own rows or columns",
                plan->clip);
        if (!number_frames(block, from, &whole, 1, numbers))
            return fk_plan_refuse(plan, "'%s' can take only drawings of its own source",
                                  plan->clip);
        fk_line_set(plan, &block->head, "row", NULL);
        fk_line_set(plan, &block->head, "column", NULL);
    }
    fk_line_set(plan, &block->head, "steps", NULL);
    fk_line_set(plan, &block->head, "frames", fk_plan_list(plan, "frames", numbers, from.count));
    return true;
}

static bool list_steps(fk_block *block, fk_numbers from, int *numbers) {
    fk_plan *plan = block->plan;
    fk_numbers old =
        block->definition ? fk_line_numbers(plan, &block->head, "steps") : (fk_numbers){0};
    if (plan->edit->kind == FK_EDIT_ADD_STEPS)
        return fk_plan_refuse(plan,
                              "'%s' has its frames from another line, so here they can only be "
                              "moved, repeated or removed",
                              plan->clip);
    bool keeps_all = block->definition && from.count == block->definition->stages->offered.count;
    for (int p = 0; p < from.count; p++) {
        numbers[p] = old.count ? old.items[from.items[p]] : from.items[p];
        keeps_all &= numbers[p] == p;
    }
    fk_line_set(plan, &block->head, "steps",
                keeps_all ? NULL : fk_plan_list(plan, "steps", numbers, from.count));
    return true;
}

static void set_loop_from(fk_block *block, bool must_be_said) {
    fk_plan *plan = block->plan;
    fk_playback wanted = plan->wanted.playback;
    int position =
        wanted.loop_from == FK_NONE ? first_played(wanted, plan->wanted.count) : wanted.loop_from;
    fk_line_set(plan, &block->head, "loop-from",
                must_be_said ? fk_plan_print(plan, "loop-from %d", position) : NULL);
}

bool fk_plan_order(fk_plan *plan) {
    fk_block block;
    fk_clip_traits old;
    fk_numbers from = {0};
    if (!fk_block_read(plan, &block, &old) || !list_order(plan, old.count, &from))
        return false;
    plan->has_next_attempt = false;
    bool is_same = from.count == old.count;
    for (int p = 0; p < from.count; p++)
        is_same &= from.items[p] == p;
    if (is_same)
        return true;
    if (old.is_tangled)
        return fk_plan_refuse(plan,
                              "'%s' has tags inside it that play in their own way, which a list of "
                              "steps cannot say; change it in the art",
                              plan->clip);
    int *numbers = fk_arena_take(plan->arena, (size_t)from.count, sizeof *numbers);
    if (!numbers || !reorder_table(plan, &old, from) ||
        !(chooses_frames(&block) ? list_frames : list_steps)(&block, from, numbers))
        return false;
    bool inherits_loop = block.definition ? block.definition->stages->offered.intro
                                          : old.playback.loop_from != FK_NONE;
    set_loop_from(&block, inherits_loop || plan->wanted.playback.loop_from != FK_NONE);
    fk_block_reorder(&block, from.items, from.count);
    return fk_block_store(&block) && fk_plan_renumber(plan, from);
}

/* A packed clip is rolled up only for a line that has an option of this kind. */
static fk_clip_plan inherited_plan(const fk_block *block) {
    fk_document_clip clip = block->definition ? block->definition->stages->bare : *block->clip;
    if (block->definition && !clip.extras.own_positions)
        return block->definition->stages->inherited;
    return fk_document_roll_up(block->plan->script->document, &clip) ? clip.plan
                                                                     : block->clip->plan;
}

static bool set_direction(fk_block *block, fk_playback had, fk_playback wanted) {
    fk_plan *plan = block->plan;
    bool undoes = (had.reverse && !wanted.reverse) || (had.pingpong && !wanted.pingpong);
    if (undoes && wanted.reverse)
        return fk_plan_refuse(plan,
                              "'%s' has its ping-pong from the art or from another clip, and one "
                              "line cannot both undo that and reverse it",
                              plan->clip);
    fk_line_set(plan, &block->head, "forward", undoes ? "forward" : NULL);
    fk_line_set(plan, &block->head, "reverse", wanted.reverse && !had.reverse ? "reverse" : NULL);
    fk_line_set(plan, &block->head, "pingpong",
                wanted.pingpong && (undoes || !had.pingpong) ? "pingpong" : NULL);
    return true;
}

static bool set_ending(fk_block *block, fk_clip_plan unsaid, fk_playback wanted) {
    fk_plan *plan = block->plan;
    const fk_document *document = plan->script->document;
    fk_line *head = &block->head;
    const char *then = wanted.then == FK_NONE ? NULL : document->clips.items[wanted.then].plan.name;
    if (wanted.passes && unsaid.then && !then)
        return fk_plan_refuse(plan,
                              "'%s' has `then %s` from another line; it can loop or lead to "
                              "another clip, but not stop",
                              plan->clip, unsaid.then);
    bool says_then = then && (!unsaid.then || strcmp(unsaid.then, then) != 0);
    fk_line_set(plan, head, "then",
                says_then ? fk_plan_print(plan, "then %s", fk_plan_word(plan, then)) : NULL);
    unsaid.then = then ? then : unsaid.then;
    unsaid.pingpong = wanted.pingpong;
    bool differs = fk_playback_of_plan(document, &unsaid).passes != wanted.passes;
    bool is_once = wanted.passes == 1 + wanted.pingpong;
    fk_line_set(plan, head, "loop", differs && !wanted.passes ? "loop" : NULL);
    fk_line_set(plan, head, "once", differs && is_once ? "once" : NULL);
    fk_line_set(plan, head, "passes",
                differs && wanted.passes && !is_once
                    ? fk_plan_print(plan, "passes %d", wanted.passes)
                    : NULL);
    return true;
}

bool fk_plan_playback(fk_plan *plan) {
    const fk_document *document = plan->script->document;
    fk_playback wanted = plan->edit->playback;
    fk_block block;
    fk_clip_traits old;
    if (!fk_block_read(plan, &block, &old))
        return false;
    if (wanted.then < FK_NONE || wanted.then >= document->clips.count || wanted.passes < 0 ||
        wanted.loop_from < FK_NONE || wanted.loop_from >= old.count)
        return fk_plan_refuse(plan, "there is no such clip, step or number of passes");
    if (wanted.then != FK_NONE && !wanted.passes)
        wanted.passes = 1 + wanted.pingpong;
    int start = first_played(wanted, old.count);
    wanted.loop_from = wanted.loop_from == start ? FK_NONE : wanted.loop_from;
    plan->wanted.playback = wanted;

    fk_clip_plan inherited = inherited_plan(&block);
    fk_playback had = fk_playback_of_plan(document, &inherited), was = old.playback;
    bool turns = wanted.reverse != was.reverse, bounces = wanted.pingpong != was.pingpong;
    if (((turns || bounces) && !set_direction(&block, had, wanted)) ||
        ((bounces || wanted.passes != was.passes || wanted.then != was.then) &&
         !set_ending(&block, inherited, wanted)))
        return false;
    if (turns || wanted.loop_from != was.loop_from)
        set_loop_from(&block,
                      wanted.loop_from != (had.loop_from == start ? FK_NONE : had.loop_from));
    return fk_block_store(&block);
}
