/* Which frames a clip shows: `row`, `rows`, `column`, `columns`, `frames` and `steps`. */
#include "base/text.h"
#include "flick/script.h"

#include <stdlib.h>

/* "5 -1" may be a range with a stray space, or the author may have meant -1 as a frame. So it is
 * accepted only if it rises, and "0 -1" is not accepted among other numbers. */
static bool check_dash(fk_script *script, fk_words *words, fk_range range, bool is_first) {
    const char *last = words->all[words->next - 1].text;
    if (last[0] != '-' || !fk_is_digit(last[1]))
        return true;
    bool is_alone = is_first && !fk_words_at_number(words);
    if (range.first >= range.last || (range.last == 1 && !is_alone))
        return fk_words_fail(words,
                             "'%s' is negative, but numbers count from 0; for a range, "
                             "leave out the space before the dash",
                             last);
    fk_context_warn(script->context, FK_WARNING_MISTAKE,
                    "'%d %s' is read as the range %d-%d; leave out the space", range.first, last,
                    range.first, range.last);
    return true;
}

bool fk_script_take_list(fk_script *script, fk_words *words, const char *expected,
                         fk_ranges *list) {
    fk_range range;
    do {
        if (!fk_take_range(words, expected, &range) ||
            !check_dash(script, words, range, !list->count) || !FK_PUSH(words->arena, list, range))
            return false;
    } while (fk_words_at_number(words));
    return true;
}

static int64_t list_length(const fk_ranges *list) {
    int64_t count = 0;
    for (int i = 0; i < list->count; i++)
        count += (int64_t)abs(list->items[i].last - list->items[i].first) + 1;
    return count;
}

/* The first end of a range that is not below `count`, or FK_NONE. */
static int first_beyond(const fk_ranges *list, int count) {
    for (int i = 0; i < list->count; i++) {
        int highest = FK_MAX(list->items[i].first, list->items[i].last);
        if (highest >= count)
            return highest;
    }
    return FK_NONE;
}

/* Writes out the numbers of a list. Check its length against a limit first. */
static int *expand(fk_script *script, const fk_ranges *list) {
    int *numbers = fk_arena_take(&script->context->arena, (size_t)list_length(list), sizeof(int));
    for (int i = 0, count = 0; numbers && i < list->count; i++) {
        fk_range range = list->items[i];
        int direction = range.last < range.first ? -1 : 1;
        for (int number = range.first; number != range.last + direction; number += direction)
            numbers[count++] = number;
    }
    return numbers;
}

static const char *line_word(const fk_frame_choice *choice) {
    return choice->downwards ? "column" : "row";
}

static bool check_lines(fk_context *context, const fk_definition *definition,
                        const fk_frame_choice *choice) {
    const fk_source *source = definition->source;
    const char *word = line_word(choice);
    int available = choice->downwards ? source->columns : source->rows;
    int beyond = first_beyond(&choice->lines, available), facings = definition->facings.count;
    long long count = list_length(&choice->lines);
    if (!source->rows)
        return fk_invalid(context, "`%s%s` needs a source that is one sheet with a `cell`", word,
                          choice->has_facings ? "s" : "");
    if (beyond != FK_NONE)
        return fk_invalid(context, "there is no %s %d: the sheet has %ss 0-%d", word, beyond, word,
                          available - 1);
    if (choice->has_facings && !facings)
        return fk_invalid(context,
                          "`%ss` needs an earlier line such as `facings down left right up`; "
                          "for one %s, write `%s`",
                          word, word, word);
    return !choice->has_facings || count == facings ||
           fk_invalid(context, "there are %d facings, so `%ss` must list %d, not %lld", facings,
                      word, facings, count);
}

/* The strips of the chosen rows or columns. `*longest` gets the most frames that one of them has.
 */
static fk_strip *find_lines(fk_script *script, const fk_source *source,
                            const fk_frame_choice *choice, int *longest) {
    int count = (int)list_length(&choice->lines);
    int *lines = expand(script, &choice->lines);
    fk_strip *strips = lines ? fk_context_take(script->context, count, sizeof *strips) : NULL;
    for (int i = 0; strips && i < count; i++) {
        bool down = choice->downwards;
        strips[i] =
            (fk_strip){.origin = source->first_frame + lines[i] * (down ? 1 : source->columns),
                       .stride = down ? source->columns : 1,
                       .highest = (down ? source->rows : source->columns) - 1,
                       .is_line = true};
        int length = choice->frames.count
                         ? 0
                         : fk_document_line_length(script->document, source, lines[i], down);
        if (length == FK_NONE)
            return NULL;
        *longest = FK_MAX(*longest, length);
    }
    return strips;
}

static bool check_frames(fk_context *context, const fk_frame_choice *choice, int available) {
    int frame = first_beyond(&choice->frames, available);
    if (frame == FK_NONE)
        return true;
    if (available == 1 && !choice->lines.count)
        return fk_invalid(context,
                          "there is no frame %d: the source has only one; a sheet needs a `cell`",
                          frame);
    return fk_invalid(context, "there is no frame %d: the %s has frames 0-%d", frame,
                      choice->lines.count ? line_word(choice) : "source", available - 1);
}

/* `frames` counts through the whole source, which surprises whoever meant to shorten a clip. */
static bool warn_of_other_frames(fk_script *script, const fk_document_clip *old,
                                 const fk_document_clip *clip) {
    fk_context *context = script->context;
    const fk_document *document = script->document;
    if (!script->frame_marks &&
        !(script->frame_marks =
              fk_arena_take(&context->arena, (size_t)document->frames.count, sizeof(int))))
        return false;
    int mark = ++script->mark;
    bool keeps_any = !old->source || !old->plan.count;
    for (int i = 0; i < clip->plan.count; i++)
        script->frame_marks[clip->steps[i].drawing] = mark;
    for (int i = 0; !keeps_any && i < fk_clip_step_total(old); i++)
        keeps_any = script->frame_marks[fk_document_clip_step(document, old, i).drawing] == mark;
    if (!keeps_any || old->plan.facing_count)
        fk_context_warn(context, FK_WARNING_MISTAKE,
                        "`frames` counts through the whole source, so '%s' %s; to count within "
                        "the clip, use `steps`",
                        clip->plan.name,
                        keeps_any ? "loses its facings" : "shows none of its own frames");
    return true;
}

static bool fill_steps(fk_script *script, fk_document_clip *clip, const fk_strip *strips, int sides,
                       const fk_ranges *list) {
    int64_t count = list_length(list);
    fk_step *steps = fk_document_take_steps(script->document, count * sides);
    const int *frames = steps ? expand(script, list) : NULL;
    if (!frames)
        return false;
    clip->steps = steps;
    clip->shares_steps = false;
    clip->extras = (fk_clip_extras){0};
    clip->plan.count = (int)count;
    for (int side = 0; side < sides; side++)
        for (int i = 0; i < count; i++)
            *steps++ = fk_document_frame_step(
                script->document, strips[side].origin + frames[i] * strips[side].stride);
    return true;
}

/* The strips of a clip whose frames are numbered through a whole source. */
static const fk_strip *find_strips(fk_script *script, const fk_document_clip *clip, int origin) {
    fk_strip *strips =
        fk_arena_take(&script->context->arena, (size_t)fk_clip_sides(clip), sizeof *strips);
    for (int i = 0; strips && i < fk_clip_step_total(clip); i++) {
        int frame = fk_document_clip_step(script->document, clip, i).drawing - origin;
        fk_strip *strip = &strips[i / clip->plan.count];
        if (!strip->stride)
            *strip = (fk_strip){origin, 1, frame, frame, false};
        strip->lowest = FK_MIN(strip->lowest, frame);
        strip->highest = FK_MAX(strip->highest, frame);
    }
    return strips;
}

const fk_strip *fk_script_strips(fk_script *script, int number) {
    const fk_document_clip *clip = &script->document->clips.items[number];
    fk_clip_notes *notes = &script->clips[number];
    if (!notes->strips)
        notes->strips = find_strips(script, clip, clip->source->first_frame);
    return notes->strips;
}

bool fk_script_choose_frames(fk_script *script, int number, const fk_definition *definition,
                             fk_frame_choice *choice) {
    fk_context *context = script->context;
    const fk_source *source = definition->source;
    fk_document_clip *clip = &script->document->clips.items[number], old = *clip;
    const fk_strip whole = {source->first_frame, 1, 0, source->frame_count - 1, false};
    const fk_strip *strips = &whole;
    int longest = 0;
    if (choice->lines.count && !(check_lines(context, definition, choice) &&
                                 (strips = find_lines(script, source, choice, &longest))))
        return false;
    fk_range all = {0, longest ? longest - 1 : strips->highest};
    if (!choice->frames.count && !FK_PUSH(&context->arena, &choice->frames, all))
        return false;
    fk_angles facings =
        strips != &whole && choice->has_facings ? definition->facings : (fk_angles){0};
    clip->plan.facings = facings.items;
    clip->plan.facing_count = facings.count;
    if (!check_frames(context, choice, strips->highest + 1) ||
        !fill_steps(script, clip, strips, FK_MAX(facings.count, 1), &choice->frames))
        return false;
    script->clips[number].strips =
        choice->lines.count ? strips : find_strips(script, clip, source->first_frame);
    return script->clips[number].strips &&
           (choice->lines.count || warn_of_other_frames(script, &old, clip));
}

/* Gives a clip that had to stay unrolled one step for each position, as far as they all occur. */
static bool order_by_position(fk_script *script, fk_document_clip *clip) {
    int count = 0, unrolled = clip->plan.count, sides = fk_clip_sides(clip);
    fk_step *steps = fk_document_take_steps(script->document, fk_clip_step_total(clip));
    if (!steps)
        return false;
    for (int i = 0; i < unrolled; i++)
        if (clip->steps[i].position < unrolled)
            steps[clip->steps[i].position].hold = 1;
    while (count < unrolled && steps[count].hold)
        count++;
    for (int i = 0; i < unrolled * sides; i++)
        if (clip->steps[i].position < count)
            steps[i / unrolled * count + clip->steps[i].position] = clip->steps[i];
    clip->plan.intro = clip->plan.intro ? clip->steps[clip->plan.intro].position : 0;
    clip->plan.count = count;
    clip->steps = steps;
    return true;
}

/* The introduction lasts until the first kept step that was not in it. */
static int kept_intro(const fk_clip_plan *plan, const int *positions, int count) {
    int loop_from = fk_loop_position(plan);
    for (int i = 0; loop_from != FK_NONE && i < count; i++)
        if (plan->reverse ? positions[count - 1 - i] <= loop_from : positions[i] >= loop_from)
            return i;
    return 0;
}

bool fk_script_keep_steps(fk_script *script, int number, const fk_ranges *positions) {
    fk_document *document = script->document;
    fk_document_clip *clip = &document->clips.items[number];
    const fk_document_clip *late =
        clip->plan.count
            ? NULL
            : fk_script_find_late(script, script->late_clips, script->late_count, clip->plan.name);
    if (late) {
        clip->plan = late->plan;
        clip->source = late->source;
    }
    if (!clip->plan.count)
        return fk_invalid(script->context, "`steps` needs `like`, or a clip that comes from a "
                                           "source or an `include`; for a new clip, use `frames`");
    if (!fk_script_strips(script, number) || !fk_document_roll_up(document, clip) ||
        (clip->extras.own_positions && !order_by_position(script, clip)))
        return false;
    int beyond = first_beyond(positions, clip->plan.count);
    if (beyond != FK_NONE)
        return fk_invalid(script->context, "there is no step %d to keep: the clip has steps 0-%d",
                          beyond, clip->plan.count - 1);
    int64_t count = list_length(positions);
    fk_step *steps = fk_document_take_steps(document, count * fk_clip_sides(clip));
    const int *kept = steps ? expand(script, positions) : NULL;
    if (!kept)
        return false;
    for (int side = 0; side < fk_clip_sides(clip); side++)
        for (int i = 0; i < count; i++)
            steps[side * count + i] =
                fk_document_clip_step(document, clip, side * clip->plan.count + kept[i]);
    clip->plan.intro = kept_intro(&clip->plan, kept, (int)count);
    clip->plan.count = (int)count;
    clip->steps = steps;
    clip->shares_steps = false;
    clip->extras = (fk_clip_extras){0};
    return true;
}
