/* The `facings` statement, and gathering several clips into one that has facings. */
#include "base/text.h"
#include "base/time.h"
#include "flick/script.h"

#include <string.h>

int fk_find_facing(const float *angles, int count, float angle) {
    for (int i = 0; i < count; i++)
        if (fk_angles_match(angles[i], angle))
            return i;
    return FK_NONE;
}

static bool take_evenly_spaced(fk_words *words, fk_angles *angles) {
    static const char *const turns[] = {"clockwise", "anticlockwise", "counterclockwise"};
    int count, turn = 0;
    float first;
    if (!fk_take_integer(words, 1, FK_MAX_FACINGS, "the number of facings", &count) ||
        !fk_words_accept(words, "from") || !fk_take_facing(words, &first))
        return false;
    if (fk_words_peek(words) && (turn = fk_words_choose(words, turns, FK_COUNT(turns),
                                                        "a direction of rotation")) == FK_NONE)
        return false;
    for (int i = 0; i < count; i++)
        if (!FK_PUSH(words->arena, angles, (float)(first + (turn ? -360.0 : 360.0) * i / count)))
            return false;
    return fk_words_end(words);
}

bool fk_script_set_facings(fk_script *script, fk_words *words) {
    fk_angles *angles = &script->facings;
    *angles = (fk_angles){0};
    fk_words after_first = *words;
    after_first.next++;
    if (fk_words_accept(&after_first, "from"))
        return take_evenly_spaced(words, angles);
    do {
        float angle;
        if (!fk_take_facing(words, &angle))
            return false;
        int same = fk_find_facing(angles->items, angles->count, angle);
        if (same != FK_NONE)
            return fk_words_fail(words, "'%s' is the same facing as '%s'",
                                 words->all[words->next - 1].text, words->all[same + 1].text);
        if (angles->count == FK_MAX_FACINGS)
            return fk_words_fail(words, "a clip has at most %d facings", FK_MAX_FACINGS);
        if (!FK_PUSH(words->arena, angles, angle))
            return false;
    } while (fk_words_peek(words));
    return true;
}

/* The clips that a pattern finds, in the order of the book. */
typedef struct matches {
    int count;
    int clips[FK_MAX_FACINGS];
    float angles[FK_MAX_FACINGS];
    int numbers[FK_MAX_FACINGS]; /* Each is FK_NONE unless the word is a small whole number. */
} matches;

/* Copies what a name has at the pattern's star, without the separators around it. A dash just after
 * a separator stays, as a minus sign. */
static bool word_at_star(const char *pattern, const char *name, char word[static 32]) {
    size_t before = strcspn(pattern, "*"), after = strlen(pattern + before + 1);
    size_t length = strlen(name);
    if (length <= before + after || strncmp(name, pattern, before) != 0 ||
        strcmp(name + length - after, pattern + before + 1) != 0)
        return false;
    const char *start = name + before, *end = name + length - after;
    while (start < end && strchr(FK_SEPARATORS, *start) &&
           !(*start == '-' && start > name && strchr(FK_SEPARATORS, start[-1])))
        start++;
    while (start < end && strchr(FK_SEPARATORS, end[-1]))
        end--;
    if (end - start >= 32)
        return false;
    memcpy(word, start, (size_t)(end - start));
    word[end - start] = 0;
    return true;
}

static bool find_matches(fk_script *script, int self, const char *pattern, matches *found) {
    fk_context *context = script->context;
    if (strchr(pattern, '*') != strrchr(pattern, '*'))
        return fk_invalid(context, "'%s' may have only one *, where the facing word is", pattern);
    for (int i = 0; i < script->document->clips.count; i++) {
        const char *name = script->document->clips.items[i].plan.name;
        char word[32];
        float angle;
        if (!fk_script_search(script, 2 + (int64_t)strlen(name) / 16))
            return false;
        if (i == self || !word_at_star(pattern, name, word) || !fk_facing_angle(word, &angle))
            continue;
        if (found->count == FK_MAX_FACINGS)
            return fk_invalid(
                context, "'%s' matches over %d clips, which is the limit of facings for one clip",
                pattern, FK_MAX_FACINGS);
        bool is_number = !word[strspn(word, FK_DIGITS)] && angle <= FK_MAX_FACINGS;
        found->clips[found->count] = i;
        found->numbers[found->count] = is_number ? (int)angle : FK_NONE;
        found->angles[found->count++] = angle;
    }
    return found->count ||
           fk_invalid(context, "no clip's name has a facing word, such as `down`, at the * of '%s'",
                      pattern);
}

/* Whether the matches are the numbers from `first` up, each once. */
static bool counts_from(const matches *found, int first) {
    uint64_t seen = 0;
    for (int i = 0; i < found->count; i++) {
        int place = found->numbers[i] - first;
        if (found->numbers[i] == FK_NONE || place < 0 || place >= found->count || seen >> place & 1)
            return false;
        seen |= (uint64_t)1 << place;
    }
    return true;
}

static bool settle_angles(fk_script *script, const fk_gathering *gathering, matches *found) {
    if (counts_from(found, 1))
        fk_context_warn(script->context, FK_WARNING_MISTAKE,
                        "the numbers in '%s' are read as degrees; to count through `facings`, "
                        "they must start at 0",
                        gathering->pattern);
    if (!counts_from(found, 0))
        return true;
    if (gathering->facings.count != found->count)
        return fk_invalid(script->context,
                          "'%s' finds the numbers 0-%d, so it needs an earlier line such as "
                          "`facings %d from down`",
                          gathering->pattern, found->count - 1, found->count);
    for (int i = 0; i < found->count; i++)
        found->angles[i] = gathering->facings.items[found->numbers[i]];
    return true;
}

/* Defines the clips, and copies each as its author stated it. */
static bool prepare_sides(fk_script *script, const matches *found, fk_document_clip *sides) {
    fk_context *context = script->context;
    for (int i = 0; i < found->count; i++) {
        if (!fk_script_define_clip(script, found->clips[i]))
            return false;
        sides[i] = script->document->clips.items[found->clips[i]];
        const fk_clip_plan *plan = &sides[i].plan;
        int same = fk_find_facing(found->angles, i, found->angles[i]);
        if (same != FK_NONE)
            return fk_invalid(context, "'%s' and '%s' are for the same facing; rename one",
                              sides[same].plan.name, plan->name);
        if (plan->facing_count)
            return fk_invalid(context,
                              "'%s' has facings itself, so it cannot be a facing of another clip",
                              plan->name);
        if (!fk_document_roll_up(script->document, &sides[i]))
            return false;
        if (plan->count != sides->plan.count)
            return fk_invalid(context,
                              "'%s' has %d steps and '%s' has %d, but facings share their timing; "
                              "make them equal with `steps`",
                              plan->name, plan->count, sides->plan.name, sides->plan.count);
    }
    return true;
}

/* A clip's step that plays when the first clip is at a position. */
static fk_step step_beside(const fk_document *document, const fk_document_clip *side,
                           const fk_document_clip *first, int position) {
    bool opposed = side->plan.reverse != first->plan.reverse;
    fk_step step =
        fk_document_clip_step(document, side, opposed ? side->plan.count - 1 - position : position);
    step.flip ^= side->plan.flip;
    step.hold = step.hold ? step.hold : side->plan.hold ? side->plan.hold : FK_DEFAULT_HOLD;
    return step;
}

static int passes_of(const fk_clip_plan *plan) {
    return plan->passes ? plan->passes : plan->once || plan->then ? 1 + plan->pingpong : 0;
}

/* In what two facings differ although they must share it, or NULL. */
static const char *difference(const fk_document *document, const fk_gathering *gathering,
                              const fk_document_clip *first, const fk_document_clip *side) {
    const fk_clip_plan *a = &first->plan, *b = &side->plan;
    for (int i = 0; i < a->count; i++) {
        fk_step shared = step_beside(document, first, first, i);
        fk_step own = step_beside(document, side, first, i);
        if (!gathering->has_hold && own.hold != shared.hold)
            return "timing";
        if (own.event_count != shared.event_count ||
            (own.event_count &&
             memcmp(own.events, shared.events, (size_t)own.event_count * sizeof(int)) != 0))
            return "events";
    }
    if (a->pingpong != b->pingpong || a->intro != b->intro)
        return "timing";
    bool same_next = a->then && b->then ? strcmp(a->then, b->then) == 0 : a->then == b->then;
    return gathering->has_ending || (same_next && passes_of(a) == passes_of(b)) ? NULL : "ending";
}

static bool join_steps(fk_script *script, fk_document_clip *clip, const fk_document_clip *sides,
                       int side_count) {
    int count = sides->plan.count;
    fk_step *steps = fk_document_take_steps(script->document, (int64_t)count * side_count);
    if (!steps)
        return false;
    for (int i = 0; i < count * side_count; i++)
        steps[i] = step_beside(script->document, &sides[i / count], sides, i % count);
    /* A player flips movement as the first facing is flipped, but it is to be as for the right. */
    for (int i = 0; i < count; i++)
        if (steps[i].flip & FK_FLIP_X)
            steps[i].move_x = -steps[i].move_x;
    const char *name = clip->plan.name;
    clip->plan = sides->plan;
    clip->plan.name = name;
    clip->plan.flip = FK_FLIP_NONE;
    clip->extras = sides->extras;
    clip->steps = steps;
    clip->shares_steps = false;
    return true;
}

static bool note_sides(fk_script *script, fk_clip_notes *notes, const matches *found) {
    fk_strip *strips = fk_context_take(script->context, found->count, sizeof *strips);
    notes->likes = (fk_numbers){0};
    notes->said = script->clips[found->clips[0]].said;
    notes->strips = strips;
    for (int i = 0; strips && i < found->count; i++) {
        const fk_strip *own = fk_script_strips(script, found->clips[i]);
        if (!own || !FK_PUSH(&script->context->arena, &notes->likes, found->clips[i]))
            return false;
        strips[i] = *own;
    }
    return strips != NULL;
}

bool fk_script_gather(fk_script *script, int number, const fk_gathering *gathering) {
    fk_context *context = script->context;
    fk_document_clip *clip = &script->document->clips.items[number];
    matches found = {0};
    if (!find_matches(script, number, gathering->pattern, &found) ||
        !settle_angles(script, gathering, &found))
        return false;
    fk_document_clip *sides = fk_context_take(context, found.count, sizeof *sides);
    if (!sides || !prepare_sides(script, &found, sides) ||
        !join_steps(script, clip, sides, found.count))
        return false;
    for (int i = 1; i < found.count; i++) {
        const char *what = difference(script->document, gathering, sides, &sides[i]);
        if (what)
            fk_context_warn(
                context, FK_WARNING_MISTAKE,
                "'%s' differs from '%s' in its %s; all facings use the settings of the first",
                sides[i].plan.name, sides->plan.name, what);
    }
    clip->plan.facing_count = found.count;
    clip->plan.facings =
        fk_arena_copy(&context->arena, found.angles, (size_t)found.count, sizeof(float));
    return clip->plan.facings && note_sides(script, &script->clips[number], &found);
}
