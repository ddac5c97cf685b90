/* The frames' names are the only guide, and their pattern is the user's choice. They may hold the
 * tag, as in "cat #run 0.aseprite" or "run_0", or only the sprite, as in "cat 4.aseprite". */
#include "import/aseprite/sheet_tags.h"

#include "system/path.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 160 };

/* A frame's name has a stem, and then perhaps a number. */
typedef struct label {
    const char *name;
    size_t stem;
    int number; /* or FK_NONE */
    int tag;    /* the first tag of the name that it holds, or FK_NONE */
} label;

/* Frames in a row that have one stem and count upwards: a sprite, or one of its tags. */
typedef struct run {
    int first, count;
    bool is_taken;
} run;

typedef struct place {
    int first, count; /* A tag with a count of 0 has not been found. */
} place;

typedef struct search {
    fk_context *context;
    const fk_tag *tags;
    int tag_count, frame_count;
    label *labels;
    place *places;
    FK_LIST(run) runs;
    fk_warned warned;
} search;

#define doubt(s, ...) fk_context_warn_once((s)->context, &(s)->warned, __VA_ARGS__)

static int length_of(const fk_tag *tag) {
    return tag->span.last - tag->span.first + 1;
}

/* Names. */

static bool is_letter(char c) {
    return fk_is_letter(c) || (unsigned char)c >= 0x80;
}

static bool has_default_form(const char *name) {
    return fk_path_has_extension(name, "aseprite ase");
}

static label label_of(const char *name) {
    size_t whole = has_default_form(name) ? (size_t)(fk_path_extension(name) - name) : strlen(name);
    size_t end = whole;
    while (end && !fk_is_digit(name[end - 1]))
        end--;
    size_t stem = end;
    while (stem && fk_is_digit(name[stem - 1]))
        stem--;
    if (!end || end - stem > 7)
        return (label){name, whole, FK_NONE, FK_NONE};
    return (label){name, stem, (int)strtol(name + stem, NULL, 10), FK_NONE};
}

/* The number of the longest of `names` that the text holds as whole words, or FK_NONE. */
static int find_within(search *s, const fk_names *names, const char *text) {
    char words[LONGEST_NAME + 1];
    size_t size = strlen(text), longest = 0;
    int found = FK_NONE;
    text += size - FK_MIN(size, LONGEST_NAME);
    for (const char *start = text; *start; start++) {
        if (start > text && (is_letter(start[-1]) || fk_is_digit(start[-1])))
            continue;
        for (size_t length = strlen(start); length > longest; length--) {
            if (is_letter(start[length]) || !fk_context_spend(s->context, 1))
                continue;
            memcpy(words, start, length);
            words[length] = '\0';
            int number = fk_names_find(names, words);
            if (number != FK_NONE) {
                found = number;
                longest = length;
            }
        }
    }
    return found;
}

static bool find_tags_in_names(search *s) {
    fk_names names = {0};
    for (int i = s->tag_count - 1; i >= 0; i--)
        if (!fk_names_set(&names, &s->context->arena, s->tags[i].name, i))
            return false;
    for (label *l = s->labels; l < s->labels + s->frame_count; l++) {
        const char *mark = strstr(l->name, " #");
        l->tag = find_within(s, &names, mark ? mark : l->name);
    }
    return !fk_context_is_exhausted(s->context);
}

static bool follows(const label *before, const label *next) {
    return before->stem == next->stem && memcmp(before->name, next->name, next->stem) == 0 &&
           before->tag == next->tag &&
           (next->number > before->number || strcmp(before->name, next->name) == 0);
}

static bool find_runs(search *s) {
    for (int i = 0; i < s->frame_count; i++) {
        if (i && follows(&s->labels[i - 1], &s->labels[i]))
            s->runs.items[s->runs.count - 1].count++;
        else if (!FK_PUSH(&s->context->arena, &s->runs, (run){.first = i, .count = 1}))
            return false;
    }
    return true;
}

/* When the names hold the tags. */

/* Takes the first free run that is named after the tag, and is as long or else shorter. */
static bool take_run(search *s, int tag, bool exact) {
    int length = length_of(&s->tags[tag]);
    if (!fk_context_spend(s->context, s->runs.count / 16))
        return false;
    for (run *r = s->runs.items; r != FK_END(s->runs); r++) {
        int owner = s->labels[r->first].tag;
        if (r->is_taken || owner == FK_NONE || (exact ? r->count != length : r->count > length) ||
            strcmp(s->tags[owner].name, s->tags[tag].name) != 0)
            continue;
        r->is_taken = true;
        s->places[tag] = (place){r->first, r->count};
        return true;
    }
    return false;
}

/* Where tags overlap, a frame is named after only one of them, which shows where the other lies. */
static void place_beside(search *s, int tag, int other) {
    fk_span own = s->tags[tag].span, known = s->tags[other].span;
    int first = s->places[other].first + own.first - known.first, length = length_of(&s->tags[tag]);
    if (s->places[tag].count || !s->places[other].count || own.last < known.first ||
        own.first > known.last || first < 0 || first + length > s->frame_count ||
        !fk_context_spend(s->context, length / 16))
        return;
    for (int i = first; i < first + length; i++)
        if (s->labels[i].tag == FK_NONE)
            return;
    s->places[tag] = (place){first, length};
    for (run *r = s->runs.items; r != FK_END(s->runs); r++)
        r->is_taken |= r->first >= first && r->first < first + length;
}

/* A sprite may have a tag's name by chance, so most tags or all frames must be accounted for. */
static bool place_by_tag_names(search *s) {
    int tags = 0, frames = 0;
    for (int i = 0; i < s->tag_count; i++) {
        tags += take_run(s, i, true);
        frames += s->places[i].count;
    }
    bool all_named = true;
    for (int i = 0; i < s->frame_count; i++)
        all_named &= s->labels[i].tag != FK_NONE;
    if (2 * tags <= s->tag_count && frames < s->frame_count && !(all_named && s->runs.count > 1)) {
        memset(s->places, 0, (size_t)s->tag_count * sizeof *s->places);
        return false;
    }
    for (int i = s->tag_count - 2; i >= 0; i--)
        place_beside(s, i, i + 1);
    for (int i = 1; i < s->tag_count; i++)
        place_beside(s, i, i - 1);
    for (int i = 0; i < s->tag_count; i++)
        if (!s->places[i].count)
            take_run(s, i, false);
    return true;
}

/* When they hold only the sprites. */

/* What the count starts from. A first frame that is left out looks the same as counting from 1. */
static int base_of(const search *s, const run *sprite, int last_needed) {
    int first = s->labels[sprite->first].number;
    return first == 1 && s->labels[sprite->first + sprite->count - 1].number > last_needed;
}

static int frame_in_sprite(const search *s, const run *sprite, int index, int base) {
    const label *labels = s->labels + sprite->first;
    bool counts = sprite->count > 1 && labels[1].number > labels[0].number;
    return counts ? labels[index].number - base : index;
}

/* Tags that are taken to be those of one sprite. */
typedef struct group {
    int first, count, last_frame;
    int earliest, latest; /* the runs that it can be */
} group;

static int last_frame_of(const search *s, const run *sprite, const group *tags) {
    return frame_in_sprite(s, sprite, sprite->count - 1, base_of(s, sprite, tags->last_frame));
}

static void place_in_sprite(search *s, const group *tags, const run *sprite) {
    int base = base_of(s, sprite, tags->last_frame);
    if (base && has_default_form(s->labels[sprite->first].name))
        doubt(s, FK_WARNING_GUESS,
              "the frame numbers are assumed to start at '%s'; if earlier frames were left out, "
              "the tags will show the wrong frames",
              s->labels[sprite->first].name);
    for (int tag = tags->first; tag < tags->first + tags->count; tag++) {
        fk_span span = s->tags[tag].span;
        place *found = &s->places[tag];
        if (span.last > last_frame_of(s, sprite, tags) ||
            !fk_context_spend(s->context, sprite->count / 16))
            continue;
        for (int i = 0; i < sprite->count; i++) {
            int frame = frame_in_sprite(s, sprite, i, base);
            if (frame >= span.first && frame <= span.last && !found->count++)
                found->first = sprite->first + i;
        }
    }
}

/* A tag's name may hold its sprite's, as "cat-run" does. Gives false unless every one does. */
static bool place_by_titles(search *s) {
    fk_names titles = {0};
    for (int i = s->runs.count - 1; i >= 0; i--) {
        const label *first = &s->labels[s->runs.items[i].first];
        size_t length = first->stem;
        while (length && strchr(" _-./:", first->name[length - 1]))
            length--;
        const char *title = fk_arena_text(&s->context->arena, first->name, length);
        if (!title || !fk_names_set(&titles, &s->context->arena, title, i))
            return false;
    }
    for (int i = 0; i < s->tag_count; i++)
        if (find_within(s, &titles, s->tags[i].name) == FK_NONE)
            return false;
    for (int i = 0; i < s->tag_count; i++) {
        int sprite = find_within(s, &titles, s->tags[i].name);
        if (sprite != FK_NONE)
            place_in_sprite(s, &(group){i, 1, s->tags[i].span.last, 0, 0}, &s->runs.items[sprite]);
    }
    return true;
}

/* A sprite's tags are listed by their first frame, so one that goes back starts another sprite.
 * One that starts where the last did is in doubt, and is taken to start another if `eager`. */
static int find_groups(const search *s, bool eager, group *groups) {
    int count = 0;
    for (int i = 0; i < s->tag_count; i++) {
        fk_span span = s->tags[i].span;
        if (!i || span.first < s->tags[i - 1].span.first + eager)
            groups[count++] = (group){.first = i};
        groups[count - 1].count++;
        groups[count - 1].last_frame = FK_MAX(groups[count - 1].last_frame, span.last);
    }
    return count;
}

static bool fits(const search *s, const group *tags, int sprite, bool exact) {
    int last = last_frame_of(s, &s->runs.items[sprite], tags);
    return exact ? last == tags->last_frame : last >= tags->last_frame;
}

/* Groups and sprites are in the same order, but sprites with no tag may lie between. */
static bool match_groups(const search *s, group *groups, int count, bool exact) {
    for (int i = 0, sprite = 0; i < count; i++) {
        while (sprite < s->runs.count && !fits(s, &groups[i], sprite, exact))
            sprite++;
        if (sprite == s->runs.count)
            return false;
        groups[i].earliest = sprite++;
    }
    for (int i = count - 1, sprite = s->runs.count - 1; i >= 0; i--) {
        while (!fits(s, &groups[i], sprite, exact))
            sprite--;
        groups[i].latest = sprite--;
    }
    return true;
}

/* The layers of one sprite are exported as "cat (body) 0.aseprite", and have the same tags. */
static bool is_layer(const label *frame) {
    return frame->stem >= 2 && memcmp(frame->name + frame->stem - 2, ") ", 2) == 0;
}

static bool place_by_order(search *s) {
    group *groups = fk_context_take(s->context, s->tag_count, sizeof *groups);
    for (int attempt = 0; groups && attempt < 4; attempt++) {
        bool exact = attempt < 2;
        int count = find_groups(s, attempt % 2 == 0, groups);
        if (!match_groups(s, groups, count, exact))
            continue;
        if (count < s->runs.count || !exact)
            doubt(s, FK_WARNING_GUESS,
                  "the frame numbers start again at '%s', so tags are matched to sprites by their "
                  "order and length; to be sure, export with {tag} in the frames' names",
                  s->labels[s->runs.items[1].first].name);
        for (const group *g = groups; g < groups + count; g++) {
            const run *sprite = &s->runs.items[g->earliest];
            if (g->earliest == g->latest || is_layer(&s->labels[sprite->first]))
                place_in_sprite(s, g, sprite);
        }
        return true;
    }
    return false;
}

/* When one tag is exported, the file still lists all the tags, with the ranges that they had. */
static void place_in_only_sprite(search *s) {
    group all = {.count = s->tag_count};
    int matches = 0, match = 0;
    for (int i = 0; i < s->tag_count; i++) {
        all.last_frame = FK_MAX(all.last_frame, s->tags[i].span.last);
        if (length_of(&s->tags[i]) == s->frame_count && !matches++)
            match = i;
    }
    int last = last_frame_of(s, s->runs.items, &all);
    if (all.last_frame > last && last == s->frame_count - 1 && matches) {
        doubt(s, FK_WARNING_GUESS, "its %d frames seem to belong to one tag%s%s", s->frame_count,
              matches == 1 ? ", " : "", matches == 1 ? s->tags[match].name : "");
        s->places[match].count = matches == 1 ? s->frame_count : 0;
        return;
    }
    if (all.last_frame > last)
        doubt(s, FK_WARNING_MISTAKE,
              "not every frame was exported, so tags may show the wrong frames");
    place_in_sprite(s, &all, s->runs.items);
}

/* Choosing among those ways. */

static void place_as_stated(search *s) {
    for (int i = 0; i < s->tag_count; i++)
        if (s->tags[i].span.last < s->frame_count)
            s->places[i] = (place){s->tags[i].span.first, length_of(&s->tags[i])};
}

static bool all_in_range(const search *s) {
    for (int i = 0; i < s->tag_count; i++)
        if (s->tags[i].span.last >= s->frame_count)
            return false;
    return true;
}

static bool counts_straight_through(const search *s) {
    for (int i = 0; i < s->frame_count; i++)
        if (s->labels[i].number != i)
            return false;
    return true;
}

/* Whether the tags follow one another to the very end of the list, as one sprite's would. */
static bool cover_the_list(const search *s) {
    int last = 0;
    for (int i = 0; i < s->tag_count; i++) {
        if (i && s->tags[i].span.first < s->tags[i - 1].span.first)
            return false;
        last = FK_MAX(last, s->tags[i].span.last);
    }
    return last == s->frame_count - 1;
}

static bool place_tags(search *s, const char *app) {
    bool is_aseprite = has_default_form(s->labels[0].name) ||
                       (app && (strstr(app, "aseprite") || strstr(app, "LibreSprite") ||
                                strstr(app, "libresprite")));
    if ((app && (strcmp(app, "Flickbook") == 0 || !is_aseprite)) ||
        (all_in_range(s) && counts_straight_through(s))) {
        place_as_stated(s);
        return true;
    }
    if (!find_tags_in_names(s) || !find_runs(s))
        return false;
    if (place_by_tag_names(s))
        return true;
    for (int i = 0; i < s->frame_count; i++)
        s->labels[i].tag = FK_NONE;
    s->runs.count = 0;
    if (!find_runs(s))
        return false;
    if (s->runs.count == 1) {
        place_in_only_sprite(s);
    } else if (cover_the_list(s)) {
        place_as_stated(s);
    } else if (!place_by_titles(s) && !place_by_order(s) && all_in_range(s)) {
        doubt(s, FK_WARNING_GUESS,
              "the frames' names do not show where each tag starts, so tags may show the wrong "
              "frames; export with {tag} in the names");
        place_as_stated(s);
    }
    return true;
}

static bool add_tag(fk_document *document, fk_sheet_tags *sheet, fk_tag tag, place found) {
    fk_context *context = document->context;
    if (!found.count) {
        fk_context_warn(context, FK_WARNING_SKIPPED,
                        "tag '%s' is left out, because its frames %d to %d cannot be found among "
                        "the %d that are listed; export every frame, with {tag} in the names",
                        tag.name, tag.span.first, tag.span.last, sheet->count);
        return true;
    }
    if (found.count < length_of(&tag))
        fk_context_warn(context, FK_WARNING_SKIPPED,
                        "tag '%s' has only %d of its %d frames; export without \"Ignore Empty\"",
                        tag.name, found.count, length_of(&tag));
    sheet->moved |= found.first != tag.span.first;
    tag.span.first = sheet->first + found.first;
    tag.span.last = tag.span.first + found.count - 1;
    return fk_document_add_tag(document, tag);
}

bool fk_sheet_tags_add(fk_document *document, fk_sheet_tags *sheet) {
    fk_context *context = document->context;
    if (!sheet->tags.count)
        return true;
    search s = {.context = context,
                .tags = sheet->tags.items,
                .tag_count = sheet->tags.count,
                .frame_count = sheet->count,
                .labels = fk_context_take(context, sheet->count, sizeof(label)),
                .places = fk_context_take(context, sheet->tags.count, sizeof(place))};
    if (!s.labels || !s.places)
        return false;
    for (int i = 0; i < s.frame_count; i++)
        s.labels[i] = label_of(document->frames.items[sheet->first + i]->drawing.name);
    bool ok = (!s.frame_count || place_tags(&s, sheet->app)) && !fk_context_is_exhausted(context);
    for (int i = 0; ok && i < s.tag_count; i++)
        ok = add_tag(document, sheet, s.tags[i], s.places[i]);
    return ok;
}
