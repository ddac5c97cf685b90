/* Clean names for clips: "01-King/Sprites/king_run (78x58)" gives "King/run". */
#include "import/draft/draft.h"
#include "import/file_names.h"
#include "system/path.h"

#include <string.h>

#define SEPARATORS " _-."

/* Words that say what kind of file this is, and nothing of what it shows. */
static const char *const fillers[] = {
    "spritesheets", "spritesheet", "sprite sheets", "sprite sheet", "sprite_sheet",
    "sprites",      "sprite",      "sheets",        "sheet",        "strips",
    "strip",        "animations",  "animation",     "anim",         "frames",
    "frame",        "images",      "assets",        "png",          "pngs"};

static bool is_separator(char c) {
    return c && strchr(SEPARATORS, c);
}

static bool starts_alike(const char *text, const char *start, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (fk_lower(text[i]) != fk_lower(start[i]) &&
            !(is_separator(text[i]) && is_separator(start[i])))
            return false;
    return true;
}

/* Removes a part of a word, with the brackets round it and a separator beside it. */
static void erase(char *word, size_t start, size_t end) {
    if (start && strchr("([", word[start - 1]) && word[end] && strchr(")]", word[end])) {
        start--;
        end++;
    }
    while (start && is_separator(word[start - 1]))
        start--;
    end += start ? 0 : strspn(word + end, SEPARATORS);
    memmove(word + start, word + end, strlen(word + end) + 1);
}

static void erase_fillers(char *word) {
    for (int i = 0; i < FK_COUNT(fillers); i++) {
        size_t length = strlen(word), size = strlen(fillers[i]), start = length - size;
        if (length >= size && starts_alike(word + start, fillers[i], size) &&
            (!start || is_separator(word[start - 1]) ||
             (word[start] < 'a' && word[start - 1] >= 'a'))) {
            erase(word, start, length);
            i = -1;
        }
    }
}

/* Cleans one name of a path. It may leave nothing. */
static void clean_word(char *word) {
    fk_name_part part;
    int width, height;
    if (fk_name_size(word, &width, &height, &part))
        erase(word, (size_t)(part.start - word), (size_t)(part.end - word));
    if (fk_name_count(word, &part))
        erase(word, (size_t)(part.start - word), (size_t)(part.end - word));
    size_t order = strspn(word, FK_DIGITS), gap = strspn(word + order, SEPARATORS);
    if (gap && order <= 2 && word[order + gap] && !fk_is_digit(word[order + gap]))
        erase(word, 0, order); /* "01-King" is numbered only to keep its place in a list. */
    erase_fillers(word);
}

/* In "frog/idle/frog-idle", the last name repeats its folders. */
static const char *without_echoes(const char *folders, const char *word) {
    for (size_t length; *folders; folders += length + (folders[length] != 0)) {
        length = strcspn(folders, "/");
        if (strlen(word) >= length && starts_alike(word, folders, length) &&
            (!word[length] || (is_separator(word[length]) && !fk_is_digit(word[length + 1]))))
            word += length + strspn(word + length, SEPARATORS);
    }
    return word;
}

static const char *clean_path(fk_arena *arena, const char *path) {
    const char *clean = "";
    for (size_t length; clean && *path; path += length + (path[length] != 0)) {
        length = strcspn(path, "/");
        char *word = fk_arena_text(arena, path, length);
        if (!word)
            return NULL;
        clean_word(word);
        const char *rest = without_echoes(clean, word);
        if (*rest)
            clean = fk_arena_print(arena, "%s%s%s", clean, *clean ? "/" : "", rest);
    }
    return clean;
}

/* "Fall 01" with no "Fall 02" is an animation of one frame. */
static const char *plain_name(fk_arena *arena, const fk_entry *entry) {
    if (entry->role == FK_ROLE_FRAMES)
        return entry->numbered->name;
    size_t length = strlen(entry->stem), end = length;
    while (end && fk_is_digit(entry->stem[end - 1]))
        end--;
    const char *number = entry->stem + end;
    if (entry->numbered || entry->options.grid.cell_width || *number != '0' ||
        number[strspn(number, "0")] > '1' || strlen(number + strspn(number, "0")) > 1)
        return entry->stem;
    while (end && is_separator(entry->stem[end - 1]))
        end--;
    return fk_arena_text(arena, entry->stem, end);
}

static const char *wanted_name(fk_draft *draft, const fk_entry *entry, bool cleaned) {
    const char *name =
        cleaned || entry->role == FK_ROLE_FRAMES ? plain_name(draft->arena, entry) : entry->stem;
    const char *clean = name && cleaned ? clean_path(draft->arena, name) : name;
    if (!clean || *clean)
        return clean;
    return *name ? name : *draft->title ? draft->title : "all";
}

/* Where cleaning would make two names one, both keep what told them apart. */
bool fk_draft_names(fk_draft *draft) {
    fk_names uses = {0}, taken = {0};
    for (fk_entry *entry = draft->entries; entry < draft->end; entry++)
        if (!((entry->name = wanted_name(draft, entry, true)) &&
              fk_names_set(&uses, draft->arena, entry->name,
                           fk_names_find(&uses, entry->name) + 1)))
            return false;
    for (fk_entry *entry = draft->entries; entry < draft->end; entry++) {
        const char *name =
            fk_names_find(&uses, entry->name) ? wanted_name(draft, entry, false) : entry->name;
        if (!name || !(entry->name = fk_unique_name(&taken, draft->arena, name, '.')))
            return false;
    }
    return true;
}
