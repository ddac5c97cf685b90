/* Making clips from the names of frames. */
#include "import/format.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

#define IMAGE_EXTENSIONS "png bmp gif jpg jpeg webp tga tif tiff psd svg ase aseprite"

typedef struct member {
    const char *number; /* the end of its name, from the number on */
    int frame;
} member;

typedef struct sequence {
    const char *name;
    FK_LIST(member) members;
} sequence;

typedef struct grouping {
    fk_names names;
    FK_LIST(sequence) sequences;
} grouping;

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

/* The length of the clip's name in a frame's: "walk" in "walk_01.png" or "walk (2)". A loose
 * image's name has lost its extension, but "01.png.png" is common enough to have another. */
static size_t split_name(const char *name, size_t width, const char **number) {
    size_t end = strlen(name);
    if (fk_path_has_extension(name, IMAGE_EXTENSIONS))
        end = (size_t)(fk_path_extension(name) - name);
    size_t digits_end = skip_back(name, end, ")"), digits = skip_back(name, digits_end, FK_DIGITS);
    if (width && digits + strspn(name + digits, "0") + width < digits_end)
        digits = digits_end - width;
    *number = digits < digits_end ? name + digits : NULL;
    return *number ? without_repeat(name, skip_back(name, digits, " _-./(")) : end;
}

static bool add_member(fk_arena *arena, grouping *groups, const char *name, member added) {
    int index = groups->sequences.items ? fk_names_find(&groups->names, name) : FK_NONE;
    if (index == FK_NONE) {
        index = groups->sequences.count;
        if (!fk_names_set(&groups->names, arena, name, index) ||
            !FK_PUSH(arena, &groups->sequences, (sequence){.name = name}))
            return false;
    }
    return FK_PUSH(arena, &groups->sequences.items[index].members, added);
}

static bool find_sequences(fk_arena *arena, const fk_document *document, int digits,
                           grouping *groups) {
    for (int i = 0; i < document->frames.count; i++) {
        const char *name = document->frames.items[i]->drawing.name, *number = NULL;
        size_t length = name ? split_name(name, (size_t)digits, &number) : 0;
        if (!length || (!number && !document->loose))
            continue;
        const char *clip = fk_arena_text(arena, name, length);
        if (!clip || !add_member(arena, groups, clip, (member){number, i}))
            return false;
    }
    return true;
}

/* Frames with no number go last. */
static int compare_members(const void *left, const void *right) {
    const member *a = left, *b = right;
    int order =
        a->number && b->number ? fk_natural_compare(a->number, b->number) : !a->number - !b->number;
    return order ? order : a->frame - b->frame;
}

static bool tag_sequence(fk_document *document, sequence *found) {
    member *members = found->members.items;
    int count = found->members.count;
    qsort(members, (size_t)count, sizeof *members, compare_members);
    while (count > 1 && !members[count - 1].number) /* Beside walk1.png, walk.png is no frame. */
        count--;
    if (count == 1 && !document->loose)
        return true;
    int *frames = fk_arena_take(&document->context->arena, (size_t)count, sizeof *frames);
    for (int i = 0; frames && i < count; i++)
        frames[i] = members[i].frame;
    return frames && fk_document_add_tag(
                         document, (fk_tag){.name = found->name, .frames = frames, .count = count});
}

bool fk_tag_sequences(fk_document *document, int digits) {
    grouping groups = {0};
    bool ok = find_sequences(&document->context->arena, document, digits, &groups);
    for (int i = 0; ok && i < groups.sequences.count; i++) {
        sequence *found = &groups.sequences.items[i];
        ok = fk_names_find(&document->clip_names, found->name) != FK_NONE ||
             tag_sequence(document, found);
    }
    return ok;
}
