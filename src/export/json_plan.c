#include "export/json_plan.h"

#include "base/time.h"

#include <stdio.h>

/* Over four hours, and the most that our own reader takes. */
#define LONGEST_HOLD ((1 << 24) * FK_MILLISECOND)

typedef enum loss {
    LOST_EVENTS,
    LOST_BOXES,
    LOST_POINTS,
    LOST_MOVEMENT,
    LOST_FLIP,
    LOST_TIMES,
    LOST_INTRO,
    LOST_ENDING,
    LOST_SEQUEL,
    LOST_PAGE,
    LOSS_COUNT
} loss;

static const char *const loss_words[LOSS_COUNT] = {
    [LOST_EVENTS] = "events",
    [LOST_BOXES] = "boxes",
    [LOST_POINTS] = "points",
    [LOST_MOVEMENT] = "movement",
    [LOST_FLIP] = "flips",
    [LOST_TIMES] = "two durations for one frame, or one of hours",
    [LOST_INTRO] = "an introduction before a loop",
    [LOST_ENDING] = "an ending for frames that are not a tag's",
    [LOST_SEQUEL] = "the clip that follows",
    [LOST_PAGE] = "an animation over several pages, but as names in the first file"};

static bool plan_frames(fk_json_plan *plan, const fk_book *book, fk_arena *arena) {
    fk_names uses = {0};
    int *listed = fk_arena_take(arena, (size_t)book->pages.count, sizeof *listed);
    if (!listed || !fk_names_set(&uses, arena, "__proto__", 1)) /* no key to JavaScript */
        return false;
    for (int i = 0; i < book->drawings.count; i++) {
        const fk_drawing *drawing = fk_drawing_get(book, i);
        plan->frames[i].index = listed[drawing->page]++;
        if (!(plan->frames[i].name = fk_unique_name(&uses, arena, drawing->name, '.')))
            return false;
    }
    for (int i = book->steps.count - 1; i >= 0; i--) /* the first use wins */
        plan->frames[book->steps.items[i].drawing].hold =
            FK_MIN(book->steps.items[i].hold, LONGEST_HOLD);
    return true;
}

/* The frame that a tag shows at a step, however long it plays. */
static int frame_at(fk_span tag, int step) {
    int length = tag.last - tag.first + 1, lap = FK_MAX(tag.pingpong ? 2 * length - 2 : length, 1);
    int along = step % lap < length ? step % lap : lap - step % lap;
    return tag.reverse ? tag.last - along : tag.first + along;
}

/* Sets the tag's passes, and says whether it then plays just as the clip does. */
static bool fit_tag(const fk_json_plan *plan, const fk_clip *clip, const fk_step *steps,
                    fk_span *tag) {
    int count = clip->step_count, pass = tag->last - tag->first + !tag->pingpong;
    if (!pass)
        return false;
    for (int i = 0; i < count; i++)
        if (plan->frames[steps[i].drawing].index != frame_at(*tag, i))
            return false;
    if (clip->loop_from != FK_NONE)
        return count == (tag->pingpong ? 2 * pass : pass);
    tag->passes = (count - tag->pingpong) / pass;
    return (count - tag->pingpong) % pass == 0;
}

static fk_json_clip plan_clip(const fk_json_plan *plan, const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number);
    const fk_step *steps = fk_clip_steps(book, number);
    int page = fk_drawing_get(book, steps->drawing)->page;
    int start = plan->frames[steps->drawing].index;
    fk_span tag = {.first = start, .last = start};
    for (int i = 1; i < clip->step_count; i++) {
        if (fk_drawing_get(book, steps[i].drawing)->page != page)
            return (fk_json_clip){.split = true};
        tag.first = FK_MIN(tag.first, plan->frames[steps[i].drawing].index);
        tag.last = FK_MAX(tag.last, plan->frames[steps[i].drawing].index);
    }
    tag.reverse = start != tag.first;
    bool tagged = fit_tag(plan, clip, steps, &tag);
    if (!tagged) {
        tag.pingpong = true;
        tag.passes = 0;
        tagged = fit_tag(plan, clip, steps, &tag);
    }
    return (fk_json_clip){.page = page, .tagged = tagged, .tag = tag};
}

/* Aseprite plays a tag that lies inside another in its own way, which would change the outer clip.
 * `ends` holds, by drawing, the least end of such a tag that starts there, counted from 1. */
static bool holds_odd_tag(const fk_json_plan *plan, const fk_book *book, int clip,
                          const int *ends) {
    fk_span tag = plan->clips[clip].tag;
    for (int i = 0; i < fk_clip_get(book, clip)->step_count; i++) {
        int drawing = fk_clip_steps(book, clip)[i].drawing;
        int last = plan->frames[drawing].index == tag.first ? tag.last - 1 : tag.last;
        if (ends[drawing] && ends[drawing] - 1 <= last)
            return true;
    }
    return false;
}

static bool drop_outer_tags(fk_json_plan *plan, const fk_book *book, fk_arena *arena) {
    int *odd_ends = fk_arena_take(arena, (size_t)book->drawings.count, sizeof(int));
    int *any_ends = fk_arena_take(arena, (size_t)book->drawings.count, sizeof(int));
    if (!odd_ends || !any_ends)
        return false;
    for (int i = 0; i < book->clips.count; i++) {
        fk_span tag = plan->clips[i].tag;
        if (!plan->clips[i].tagged)
            continue;
        int start = fk_clip_steps(book, i)[tag.reverse ? tag.last - tag.first : 0].drawing;
        bool odd = tag.reverse || tag.pingpong || tag.passes > 1;
        if (!any_ends[start] || tag.last < any_ends[start])
            any_ends[start] = tag.last + 1;
        if (odd && (!odd_ends[start] || tag.last < odd_ends[start]))
            odd_ends[start] = tag.last + 1;
    }
    for (int i = 0; i < book->clips.count; i++) {
        fk_json_clip *clip = &plan->clips[i];
        bool goes_back = clip->tag.reverse || clip->tag.pingpong; /* so a plain tag is odd to it */
        clip->tagged =
            clip->tagged && !holds_odd_tag(plan, book, i, goes_back ? any_ends : odd_ends);
    }
    return true;
}

static void find_losses(const fk_json_plan *plan, const fk_book *book, int number, bool *lost) {
    const fk_clip *clip = fk_clip_get(book, number);
    for (int i = 0; i < clip->step_count; i++) {
        const fk_step *step = &fk_clip_steps(book, number)[i];
        lost[LOST_EVENTS] |= step->event_count > 0;
        lost[LOST_BOXES] |= step->box_count > 0;
        lost[LOST_POINTS] |= step->point_count > 0;
        lost[LOST_MOVEMENT] |= step->move_x || step->move_y;
        lost[LOST_FLIP] |= step->flip != FK_FLIP_NONE;
        lost[LOST_TIMES] |= step->hold != plan->frames[step->drawing].hold;
    }
    lost[LOST_INTRO] = clip->loop_from > 0;
    lost[LOST_ENDING] = clip->loop_from == FK_NONE && !plan->clips[number].tagged;
    lost[LOST_SEQUEL] = clip->next != FK_NONE;
    lost[LOST_PAGE] = plan->clips[number].split;
}

static void warn_of_losses(const fk_json_plan *plan, const fk_shipment *shipment) {
    const fk_book *book = shipment->book;
    int counts[LOSS_COUNT] = {0}, first[LOSS_COUNT] = {0};
    for (int clip = 0; clip < book->clips.count; clip++) {
        bool lost[LOSS_COUNT] = {false};
        find_losses(plan, book, clip, lost);
        for (int kind = 0; kind < LOSS_COUNT; kind++)
            if (lost[kind] && !counts[kind]++)
                first[kind] = clip;
    }
    for (int kind = 0; kind < LOSS_COUNT; kind++) {
        char others[32] = "";
        if (counts[kind] > 1)
            snprintf(others, sizeof others, " and %d more", counts[kind] - 1);
        if (counts[kind])
            fk_pack_warn(shipment->options, "%s: JSON cannot hold %s: clip '%s'%s", shipment->path,
                         loss_words[kind], fk_clip_get(book, first[kind])->name, others);
    }
    if (book->inputs.count || book->rules.count)
        fk_pack_warn(shipment->options, "%s: JSON cannot hold inputs or rules", shipment->path);
    if (book->tick != FK_DEFAULT_TICK)
        fk_pack_warn(shipment->options, "%s: JSON cannot hold the tick", shipment->path);
}

bool fk_json_plan_make(fk_json_plan *plan, fk_shipment *shipment) {
    const fk_book *book = shipment->book;
    fk_arena *arena = shipment->arena;
    plan->frames = fk_arena_take(arena, (size_t)book->drawings.count, sizeof *plan->frames);
    plan->clips = fk_arena_take(arena, (size_t)book->clips.count, sizeof *plan->clips);
    if (!plan->frames || !plan->clips || !plan_frames(plan, book, arena))
        return false;
    for (int i = 0; i < book->clips.count; i++)
        plan->clips[i] = plan_clip(plan, book, i);
    if (!drop_outer_tags(plan, book, arena))
        return false;
    warn_of_losses(plan, shipment);
    return true;
}
