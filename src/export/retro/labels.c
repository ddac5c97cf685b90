/* Names what a conversion defines. A name from the book or from the options reaches assembly and C
 * only as letters, digits and underscores, or in a comment. */
#include "base/text.h"
#include "export/retro/retro.h"

#include <flickbook/outfit.h>

#include <string.h>

/* cc65 reads only 64 characters of a name, and a number may be added to tell two apart. */
enum { LONGEST_PREFIX = 16, LONGEST_LABEL = 59 };

static bool is_identifier(const char *text) {
    for (const char *at = text; *at; at++)
        if (!fk_is_letter(*at) && *at != '_' && (!fk_is_digit(*at) || at == text))
            return false;
    return *text;
}

static void make_constant(char *text) {
    for (char *at = text; *at; at++)
        if (!fk_is_digit(*at))
            *at = (char)(fk_is_letter(*at) ? fk_lower(*at) - 'a' + 'A' : '_');
}

/* With the prefixes "a" and "a_clip", a clip called "clips" would give A_CLIP_CLIPS twice. */
static bool check_prefix_words(fk_retro *retro) {
    static const char *const kept[] = {"_fk_", "_clip_", "_event_", "_box_", "_point_", "_choice_"};
    const char *words = fk_arena_print(&retro->arena, "_%s_", retro->labels.lower);
    for (int i = 0; words && i < FK_COUNT(kept); i++)
        if (strstr(words, kept[i]))
            return fk_fail(retro->arena.error, FK_ERROR_INVALID,
                           "a prefix cannot hold the word '%.*s', which the labels themselves use",
                           (int)strlen(kept[i]) - 2, kept[i] + 1);
    return words;
}

static bool settle_prefix(fk_retro *retro, const char *prefix) {
    if (!is_identifier(prefix) || !fk_is_letter(*prefix) || strlen(prefix) > LONGEST_PREFIX)
        return fk_fail(retro->arena.error, FK_ERROR_INVALID,
                       "a prefix is a letter and then up to %d letters, digits or underscores, "
                       "not '%s'",
                       LONGEST_PREFIX - 1, fk_safe_name_of(prefix).text);
    /* The labels put their own underscore after it. */
    size_t length = strlen(prefix) - (prefix[strlen(prefix) - 1] == '_');
    char *lower = fk_arena_text(&retro->arena, prefix, length);
    char *upper = fk_arena_text(&retro->arena, prefix, length);
    if (!lower || !upper)
        return false;
    for (char *at = lower; *at; at++)
        *at = (char)fk_lower(*at);
    make_constant(upper);
    retro->labels.lower = lower;
    retro->labels.upper = upper;
    return check_prefix_words(retro);
}

static bool check_segments(const fk_retro *retro) {
    const fk_retro_segments *given = &retro->options.segments;
    const char *names[] = {given->code, given->rodata, given->bss, given->zeropage,
                           given->graphics};
    for (int i = 0; i < FK_COUNT(names); i++) {
        if (names[i] && retro->machine->assembler != &fk_ca65)
            return fk_fail(retro->arena.error, FK_ERROR_INVALID,
                           "only the NES and the C64 have segments");
        if (names[i] && !is_identifier(names[i]))
            return fk_fail(retro->arena.error, FK_ERROR_INVALID,
                           "a segment's name is letters, digits and underscores, and does not "
                           "start with a digit, unlike '%s'",
                           fk_safe_name_of(names[i]).text);
    }
    return true;
}

const char *fk_retro_label(fk_retro *retro, const char *kind, const char *name, int value,
                           bool full) {
    fk_labels *labels = &retro->labels;
    bool prefixed = retro->options.label_prefix;
    char *label = fk_arena_print(&retro->arena, "%s%s%s_%s", prefixed ? labels->upper : "",
                                 prefixed ? "_" : "", kind, fk_safe_name_of(name).text);
    const char *comment = fk_arena_print(&retro->arena, "\"%s\"", fk_safe_name_of(name).text);
    if (!label || !comment)
        return NULL;
    make_constant(label);
    label[FK_MIN(strlen(label), LONGEST_LABEL)] = '\0';
    fk_constant constant = {fk_unique_name(&labels->taken, &retro->arena, label, '_'), NULL,
                            comment, value, full};
    if (!constant.name || !FK_PUSH(&retro->arena, &labels->constants, constant))
        return NULL;
    if (strcmp(constant.name, label) != 0)
        fk_warn(&retro->options, FK_WARNING_RENAMED,
                "'%s' has the label %s, because an earlier name has %s", fk_safe_name_of(name).text,
                constant.name, label);
    return constant.name;
}

void fk_retro_define(fk_retro *retro, const char *name, int value, const char *comment) {
    const char *own = fk_arena_print(&retro->arena, "%s%s", retro->labels.upper, name + 2);
    retro->labels.failed |= !own || !FK_PUSH(&retro->arena, &retro->labels.constants,
                                             (fk_constant){own, name, comment, value, false});
}

bool fk_retro_start_labels(fk_retro *retro) {
    const fk_book *book = retro->book;
    fk_labels *labels = &retro->labels;
    *labels = (fk_labels){.lower = "fk", .upper = "FK"};
    if (!check_segments(retro) ||
        (retro->options.label_prefix && !settle_prefix(retro, retro->options.label_prefix)))
        return false;
    labels->clips = fk_arena_take(&retro->arena, (size_t)fk_clip_count(book), sizeof(char *));
    labels->events = fk_arena_take(&retro->arena, (size_t)fk_event_count(book), sizeof(char *));
    bool ok = labels->clips && labels->events;
    for (int i = 0; ok && i < fk_clip_count(book); i++) {
        labels->clips[i] = fk_retro_label(retro, "CLIP", fk_clip_get(book, i)->name, i, false);
        ok = labels->clips[i];
    }
    for (int i = 0; ok && i < fk_event_count(book); i++) {
        labels->events[i] = fk_retro_label(retro, "EVENT", fk_event_name(book, i), i, false);
        ok = labels->events[i];
    }
    return ok;
}

/* A red hat and a red coat are CHOICE_HAT_RED and CHOICE_COAT_RED. */
static bool is_in_another_slot(const fk_pictures *pictures, const fk_recolouring *choice) {
    const char *name = fk_slot_get(pictures->wardrobe, choice->slot)->choices[choice->choice];
    for (int i = 0; i < pictures->recolourings.count; i++) {
        const fk_recolouring *other = &pictures->recolourings.items[i];
        const fk_slot *slot = fk_slot_get(pictures->wardrobe, other->slot);
        if (other->slot != choice->slot && strcmp(slot->choices[other->choice], name) == 0)
            return true;
    }
    return false;
}

bool fk_retro_label_choices(fk_retro *retro) {
    for (int i = 0; i < retro->pictures.recolourings.count; i++) {
        const fk_recolouring *choice = &retro->pictures.recolourings.items[i];
        const fk_slot *slot = fk_slot_get(retro->pictures.wardrobe, choice->slot);
        const char *name = slot->choices[choice->choice];
        if (is_in_another_slot(&retro->pictures, choice))
            name = fk_arena_print(&retro->arena, "%s=%s", slot->name, name);
        if (!name || !fk_retro_label(retro, "CHOICE", name, i + 1, true))
            return false;
    }
    return true;
}
