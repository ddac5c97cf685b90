#include "export/choices.h"

#include <string.h>

enum { MOST_LISTED = 12 };

static void append_names(fk_error *text, const char *lead, const void *owner, int count,
                         fk_namer *name) {
    for (int i = 0; i < count && i < MOST_LISTED; i++)
        fk_error_set(text, text->status, "%s%s%s", text->message, i ? ", " : lead, name(owner, i));
    if (count > MOST_LISTED)
        fk_error_set(text, text->status, "%s...", text->message);
}

void fk_list_choices(fk_error *error, const void *owner, int count, fk_namer *name) {
    if (error)
        append_names(error, "; it has ", owner, count, name);
}

static const char *part_name(const void *book, int part) {
    return fk_part_name(book, part);
}

const fk_book *fk_choose_part(const fk_book *whole, const char *part, const char *path,
                              fk_error *error) {
    const fk_book *book = part ? fk_book_part(whole, part) : whole;
    if (book)
        return book;
    fk_fail(error, FK_ERROR_INVALID, "%s: there is no part named '%s'%s", path, part,
            fk_part_count(whole) ? "" : "; only a pack or a folder of several files has parts");
    fk_list_choices(error, whole, fk_part_count(whole), part_name);
    return NULL;
}

bool fk_is_about_whole(const char *warning) {
    return strstr(warning, FK_USE_PARTS) != NULL;
}

static const char *slot_name(const void *book, int slot) {
    return fk_slot_get(book, slot)->name;
}

static const char *choice_name(const void *slot, int choice) {
    return ((const fk_slot *)slot)->choices[choice];
}

static const char *facing_name(const void *clip, int facing) {
    return ((const fk_clip *)clip)->facings[facing].name;
}

/* A quoted name in a .flick may itself hold the sign, so the slots are tried in turn. */
static const fk_slot *slot_before_sign(const fk_book *book, const char *text) {
    const fk_slot *found = NULL;
    for (int i = 0; i < fk_slot_count(book); i++) {
        const fk_slot *slot = fk_slot_get(book, i);
        size_t length = strlen(slot->name);
        if (strncmp(text, slot->name, length) == 0 && text[length] == '=' &&
            (!found || length > strlen(found->name)))
            found = slot;
    }
    return found;
}

static bool fail_unknown_slot(const fk_book *book, const char *text, fk_error *error) {
    int length = (int)strcspn(text, "=");
    const char *advice = fk_slot_count(book) ? ""
                         : fk_part_count(book)
                             ? "; choose one character with --part"
                             : "; to make a slot, write a `layer` line in a .flick";
    if (text[length])
        fk_fail(error, FK_ERROR_INVALID, "there is no slot named '%.*s'%s", length, text, advice);
    else
        fk_fail(error, FK_ERROR_INVALID, "'%s' is not SLOT=CHOICE%s", text, advice);
    fk_list_choices(error, book, fk_slot_count(book), slot_name);
    return false;
}

bool fk_outfit_parse(const fk_book *book, const char *const *wear, int count, fk_outfit *outfit,
                     fk_error *error) {
    for (int i = 0; i < count; i++) {
        const fk_slot *slot = slot_before_sign(book, wear[i]);
        if (!slot)
            return fail_unknown_slot(book, wear[i], error);
        const char *choice = wear[i] + strlen(slot->name) + 1;
        if (!fk_outfit_wear(outfit, book, slot->name, *choice ? choice : NULL)) {
            fk_fail(error, FK_ERROR_INVALID, "slot '%s' has no choice named '%s'", slot->name,
                    choice);
            fk_list_choices(error, slot, slot->choice_count, choice_name);
            return false;
        }
    }
    return true;
}

bool fk_book_has_facings(const fk_book *book) {
    for (int i = 0; i < fk_clip_count(book); i++)
        if (fk_clip_get(book, i)->facing_count)
            return true;
    return false;
}

void fk_warn_of_facings(fk_listener listener, const fk_book *book, int clip) {
    const fk_clip *first = NULL;
    int count = 0;
    for (int i = 0; i < fk_clip_count(book); i++)
        if ((clip == FK_NONE || i == clip) && fk_clip_get(book, i)->facing_count > 1 && !count++)
            first = fk_clip_get(book, i);
    if (!first)
        return;
    fk_error text;
    fk_error_set(&text, FK_OK, "only the first facing of clip '%s'", first->name);
    if (count > 1)
        fk_error_set(&text, FK_OK, "%s and of %d more", text.message, count - 1);
    append_names(&text, " is written; use --facing to choose one of ", first, first->facing_count,
                 facing_name);
    fk_warn_listener(listener, FK_WARNING_LOSS, "%s", text.message);
}

void fk_warn_of_layers(fk_listener listener, const fk_book *book) {
    const fk_book *dressed = book;
    for (int i = 0; !fk_slot_count(dressed) && i < fk_part_count(book); i++)
        dressed = fk_book_part(book, fk_part_name(book, i));
    if (!fk_slot_count(dressed))
        return;
    fk_error text;
    fk_error_set(&text, FK_OK, "the character is written without its layers; %s--wear SLOT=CHOICE",
                 dressed == book ? "" : "--part with ");
    append_names(&text, " fills the slots ", dressed, fk_slot_count(dressed), slot_name);
    fk_warn_listener(listener, FK_WARNING_LOSS, "%s", text.message);
}
