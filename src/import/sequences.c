/* Making clips from the names of frames. First, frames whose names differ only in a final number
 * make one. What is left over may be numbered elsewhere in its name, or else is a pose. */
#include "import/file_names.h"
#include "import/format.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

#define IMAGE_EXTENSIONS "png bmp gif jpg jpeg webp tga tif tiff psd svg ase aseprite"
#define SEPARATORS " _-./("

enum { MOST_NUMBERS = 6 }; /* that are tried in one name */

/* A name, and one number in it that may count frames. */
typedef struct member {
    const char *name, *number; /* The number is NULL if there is none. */
    int frame;
} member;

typedef struct sequence {
    const char *name; /* of its clip */
    const char *tail; /* what follows an inner number */
    FK_LIST(member) members;
} sequence;

typedef struct grouping {
    fk_names keys;
    FK_LIST(sequence) sequences;
} grouping;

typedef struct tagger {
    fk_document *document;
    fk_arena *arena;
    int digits;
    bool *placed; /* for each frame, whether it needs no further clip */
    fk_warned warned;
} tagger;

static size_t skip_back(const char *name, size_t length, const char *characters) {
    while (length && strchr(characters, name[length - 1]))
        length--;
    return length;
}

/* "hero/walk/walk" says no more than "hero/walk". */
static size_t without_repeat(const char *name, size_t length) {
    size_t base = length;
    while (base && name[base - 1] != '/')
        base--;
    size_t echo = length - base;
    bool repeats = base > echo && memcmp(name + base - 1 - echo, name + base, echo) == 0 &&
                   (base == echo + 1 || name[base - echo - 2] == '/');
    return repeats ? base - 1 : length;
}

/* A loose image's name has lost its extension, but "01.png.png" is common enough. */
static size_t stem_length(const char *name) {
    return fk_path_has_extension(name, IMAGE_EXTENSIONS) ? (size_t)(fk_path_extension(name) - name)
                                                         : strlen(name);
}

/* The length of the clip's name in a frame's: "walk" in "walk_01.png" or "walk (2)". */
static size_t split_name(const char *name, size_t width, const char **number) {
    size_t end = stem_length(name);
    size_t digits_end = skip_back(name, end, ")"), digits = skip_back(name, digits_end, FK_DIGITS);
    if (width && digits + strspn(name + digits, "0") + width < digits_end)
        digits = digits_end - width;
    *number = digits < digits_end ? name + digits : NULL;
    return *number ? without_repeat(name, skip_back(name, digits, SEPARATORS)) : end;
}

/* Gives the sequence, which is named by its key if it is new, or NULL. */
static sequence *add_member(fk_arena *arena, grouping *groups, const char *key, member added) {
    int index = groups->sequences.items ? fk_names_find(&groups->keys, key) : FK_NONE;
    if (index == FK_NONE) {
        index = groups->sequences.count;
        if (!key || !fk_names_set(&groups->keys, arena, key, index) ||
            !FK_PUSH(arena, &groups->sequences, (sequence){.name = key}))
            return NULL;
    }
    sequence *found = &groups->sequences.items[index];
    return FK_PUSH(arena, &found->members, added) ? found : NULL;
}

/* Frames with no number go last. */
static int compare_members(const void *left, const void *right) {
    const member *a = left, *b = right;
    int order =
        a->number && b->number ? fk_natural_compare(a->number, b->number) : !a->number - !b->number;
    return order ? order : a->frame - b->frame;
}

/* A pack may have each frame as both run1.png and run1.bmp. The clip shows it once. */
static int drop_twins(tagger *t, member *members, int count) {
    fk_frame *const *frames = t->document->frames.items;
    int kept = 1;
    for (int i = 1; i < count; i++) {
        member *last = &members[kept - 1];
        const char *one = frames[last->frame]->image->name;
        const char *other = frames[members[i].frame]->image->name;
        if (strcmp(last->name, members[i].name) != 0) {
            members[kept++] = members[i];
            continue;
        }
        bool swaps = fk_path_has_extension(other, "png");
        fk_context_warn_once(t->document->context, &t->warned, FK_WARNING_SKIPPED,
                             "'%s' seems to be a copy of '%s', so it and other such copies are "
                             "left out of the named clips",
                             swaps ? one : other, swaps ? other : one);
        *last = swaps ? members[i] : *last;
    }
    return kept;
}

/* Puts a sequence in order, and gives its frames as a tag. They are NULL if memory ran out. */
static fk_tag tag_of(tagger *t, sequence *found) {
    member *members = found->members.items;
    int count = found->members.count;
    qsort(members, (size_t)count, sizeof *members, compare_members);
    while (count > 1 && !members[count - 1].number) /* Beside walk1.png, walk.png is no frame. */
        count--;
    found->members.count = count = t->document->loose ? drop_twins(t, members, count) : count;
    int *frames = fk_arena_take(t->arena, (size_t)count, sizeof *frames);
    for (int i = 0; frames && i < count; i++)
        frames[i] = members[i].frame;
    return (fk_tag){.name = found->name, .frames = frames, .count = count};
}

static bool add_late(tagger *t, fk_tag tag) {
    fk_clip_plan plan = {.name = tag.name, .count = tag.count, .drawings = tag.frames};
    return tag.name && tag.frames &&
           fk_document_add_late_clip(t->document, (fk_document_clip){.plan = plan});
}

/* Whether the numbers count frames, so that some are consecutive. Sizes, as in walk_1_32 and
 * walk_1_64, are not. */
static bool has_neighbours(const sequence *found) {
    const member *members = found->members.items;
    for (int i = 1; i < found->members.count; i++)
        if (strtoull(members[i].number, NULL, 10) - strtoull(members[i - 1].number, NULL, 10) <= 1)
            return true;
    return false;
}

static bool is_in_size(const char *name, const char *number) {
    int width, height;
    fk_name_part size;
    return fk_name_size(name, &width, &height, &size) && number >= size.start && number < size.end;
}

/* The last number of "Idle (32x32)" counts nothing, so each such image is a clip of its own. */
static bool tag_sizes(tagger *t, const sequence *found, fk_tag all) {
    for (int i = 0; t->document->loose && i < all.count; i++) {
        const char *name = found->members.items[i].name;
        fk_tag one = {fk_arena_text(t->arena, name, stem_length(name)), &all.frames[i], 1, {0}};
        if (!one.name || !(i ? add_late(t, one) : fk_document_add_tag(t->document, one)))
            return false;
    }
    return true;
}

static bool tag_by_final_number(tagger *t, sequence *found) {
    fk_tag tag = tag_of(t, found);
    if (!tag.frames)
        return false;
    const member *first = found->members.items;
    bool counts = has_neighbours(found);
    for (int i = 0; i < tag.count; i++)
        t->placed[tag.frames[i]] = counts;
    if (fk_names_find(&t->document->clip_names, found->name) != FK_NONE)
        return true;
    if (first->number && !counts && is_in_size(first->name, first->number) &&
        (t->document->loose || tag.count == 1))
        return tag_sizes(t, found, tag);
    return (tag.count == 1 && !t->document->loose) || fk_document_add_tag(t->document, tag);
}

static bool tag_final_numbers(tagger *t) {
    grouping groups = {0};
    for (int i = 0; i < t->document->frames.count; i++) {
        member added = {.name = t->document->frames.items[i]->drawing.name, .frame = i};
        size_t length = added.name ? split_name(added.name, (size_t)t->digits, &added.number) : 0;
        t->placed[i] = !length;
        if (length && (added.number || t->document->loose) &&
            !add_member(t->arena, &groups, fk_arena_text(t->arena, added.name, length), added))
            return false;
    }
    for (int i = 0; i < groups.sequences.count; i++)
        if (!tag_by_final_number(t, &groups.sequences.items[i]))
            return false;
    return true;
}

/* Numbers inside a name. */

/* The next number that is not a size, a scale or a delay. `after` is NULL to get the first. */
static const char *next_number(const char *name, const char *after) {
    fk_name_part delay = {0};
    fk_name_delay(name, &delay);
    const char *at = after ? after + strspn(after, FK_DIGITS) : fk_path_base(name);
    for (; *(at += strcspn(at, FK_DIGITS)); at += strspn(at, FK_DIGITS)) {
        const char *sign = strchr(fk_path_base(name), '@');
        bool is_scale = sign && sign < at && at[strspn(at, FK_DIGITS ".")] == 'x';
        if (delay.start && at > delay.start)
            return NULL;
        if (!is_scale && !is_in_size(name, at))
            return at;
    }
    return NULL;
}

/* What follows a number, without a delay or an extension. */
static char *tail_of(fk_arena *arena, const char *name, const char *number) {
    fk_name_part delay = {.start = name + stem_length(name)};
    fk_name_delay(name, &delay);
    const char *tail = number + strspn(number, FK_DIGITS);
    return fk_arena_text(arena, tail, tail < delay.start ? (size_t)(delay.start - tail) : 0);
}

/* The names of one sequence are equal but for this number, which a line break stands for. */
static const char *key_of(tagger *t, member frame, const char **tail) {
    *tail = tail_of(t->arena, frame.name, frame.number);
    return *tail ? fk_context_print(t->document->context, "%.*s\n%s",
                                    (int)(frame.number - frame.name), frame.name, *tail)
                 : NULL;
}

/* "attack2 0000" is the first frame of attack2, and not the second of attack. */
static bool starts_a_count(const char *name) {
    const char *number;
    split_name(name, 0, &number);
    return number && strtoull(number, NULL, 10) <= 1;
}

/* With no `earlier`, adds the frame to a group for each of its numbers. Otherwise adds it only for
 * the number that had the largest group there. */
static bool group_by_inner_number(tagger *t, int frame, const grouping *earlier, grouping *groups) {
    member best = {0},
           tried = {.name = t->document->frames.items[frame]->drawing.name, .frame = frame};
    const char *key, *tail;
    int most = 2;
    for (int i = 0; i < MOST_NUMBERS && (tried.number = next_number(tried.name, tried.number));
         i++) {
        if (!(key = key_of(t, tried, &tail)))
            return false;
        if (!tail[*tail == ')'] && !fk_name_delay(tried.name, NULL))
            break; /* A final number has had its turn. */
        if (!earlier && !add_member(t->arena, groups, key, tried))
            return false;
        int size = earlier
                       ? earlier->sequences.items[fk_names_find(&earlier->keys, key)].members.count
                       : 0;
        if (size >= most) {
            most = size;
            best = tried;
        }
    }
    if (!best.name)
        return true;
    sequence *found = add_member(t->arena, groups, key_of(t, best, &tail), best);
    if (found)
        found->tail = tail;
    return found != NULL;
}

/* "walk" for walk_03@2x, and for 0_walk. With `in_full`, the first is "walk@2x". */
static const char *name_inner(tagger *t, const sequence *found, bool in_full) {
    member first = found->members.items[0];
    size_t before = (size_t)(first.number - first.name);
    size_t head = skip_back(first.name, before, " _-.(");
    const char *tail = found->tail + (*found->tail == ')');
    const char *word = tail + strspn(tail, SEPARATORS);
    char *name = first.name + head == fk_path_base(first.name) && *word && *word != '@'
                     ? fk_arena_print(t->arena, "%.*s%s", (int)head, first.name, word)
                     : fk_arena_print(t->arena, "%.*s%s", (int)skip_back(first.name, head, "/"),
                                      first.name, in_full ? tail : "");
    if (name)
        name[without_repeat(name, strlen(name))] = 0;
    return name;
}

/* p1_jump and p2_jump may be two frames, or two players' poses. They are given both clips. */
static bool is_surely_frame(member frame) {
    return frame.number == frame.name || strchr(SEPARATORS, frame.number[-1]) ||
           fk_is_digit(frame.number[1]) || frame.number[1] == '@';
}

static bool tag_inner_groups(tagger *t, const grouping *groups) {
    fk_names uses = {0};
    const sequence *end = groups->sequences.items + groups->sequences.count;
    for (sequence *found = groups->sequences.items; found < end; found++)
        if (!(found->name = name_inner(t, found, false)) ||
            !fk_names_set(&uses, t->arena, found->name, fk_names_find(&uses, found->name) + 1))
            return false;
    for (sequence *found = groups->sequences.items; found < end; found++) {
        bool shared = fk_names_find(&uses, found->name) > 0 ||
                      fk_names_find(&t->document->clip_names, found->name) != FK_NONE;
        fk_tag tag = tag_of(t, found);
        tag.name = shared ? name_inner(t, found, true) : found->name;
        if (tag.count < 2 || (tag.name && !*tag.name))
            continue;
        if (!add_late(t, tag))
            return false;
        for (int i = 0; i < tag.count; i++)
            t->placed[tag.frames[i]] = is_surely_frame(found->members.items[i]);
    }
    return true;
}

static bool tag_inner_numbers(tagger *t) {
    grouping all = {0}, chosen = {0};
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < t->document->frames.count; i++)
            if (!t->placed[i] && !starts_a_count(t->document->frames.items[i]->drawing.name) &&
                !group_by_inner_number(t, i, pass ? &all : NULL, pass ? &chosen : &all))
                return false;
    return !chosen.sequences.count || tag_inner_groups(t, &chosen);
}

/* "jump0000" is the pose "jump". A number that is a size stays in the name. */
static bool tag_poses(tagger *t) {
    for (int i = 0; i < t->document->frames.count; i++) {
        if (t->placed[i])
            continue;
        const char *name = t->document->frames.items[i]->drawing.name, *number;
        size_t length = split_name(name, (size_t)t->digits, &number);
        if (number && is_in_size(name, number))
            length = stem_length(name);
        fk_tag pose = {fk_arena_text(t->arena, name, length),
                       fk_arena_copy(t->arena, &i, 1, sizeof i),
                       1,
                       {0}};
        if (!add_late(t, pose))
            return false;
    }
    return true;
}

bool fk_tag_sequences(fk_document *document, int digits) {
    tagger t = {.document = document, .arena = &document->context->arena, .digits = digits};
    t.placed = fk_arena_take(t.arena, (size_t)document->frames.count, sizeof *t.placed);
    return t.placed && tag_final_numbers(&t) && tag_inner_numbers(&t) &&
           (document->loose || tag_poses(&t));
}
