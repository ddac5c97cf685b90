/* Finding clips by name or by pattern, and the `group` and `rename` statements. */
#include "base/text.h"
#include "flick/script.h"

#include <string.h>

bool fk_script_search(fk_script *script, int64_t work) {
    const long long most = 1 << 26;
    script->searched += work;
    return script->searched <= most ||
           fk_past_limit(
               script->context,
               "the file goes past the limit of %lld steps and names that its lines may process",
               most);
}

/* Says whether a name was typed without its quotes, and so became this word and the next. */
static bool starts_with_words(const char *name, const char *word, const fk_word *next) {
    size_t length = strlen(word);
    return next && strncmp(name, word, length) == 0 && name[length] == ' ' &&
           strncmp(name + length + 1, next->text, strlen(next->text)) == 0;
}

int fk_script_take_clip(fk_script *script, fk_words *words) {
    fk_suggestion suggestion = {.typed = fk_words_take_name(words, "a clip's name")};
    int clip = fk_names_find(&script->document->clip_names, suggestion.typed);
    if (clip != FK_NONE || !suggestion.typed)
        return clip;
    if (fk_names_find(&script->group_names, suggestion.typed) != FK_NONE) {
        fk_words_fail(words, "'%s' is a group, and one clip is needed here", suggestion.typed);
        return FK_NONE;
    }
    for (int i = 0; i < script->document->clips.count; i++) {
        const char *name = script->document->clips.items[i].plan.name;
        if (starts_with_words(name, suggestion.typed, fk_words_peek(words))) {
            fk_words_fail(words, "a name with a space needs quotes; did you mean \"%s\"?", name);
            return FK_NONE;
        }
        fk_suggest(&suggestion, name);
    }
    fk_words_fail_suggesting(words, "there is no clip named", suggestion);
    return FK_NONE;
}

bool fk_script_take_clips(fk_script *script, fk_words *words, fk_numbers *clips) {
    const fk_word *word = fk_words_peek(words);
    int group = word ? fk_names_find(&script->group_names, word->text) : FK_NONE;
    if (group == FK_NONE) {
        int clip = fk_script_take_clip(script, words);
        return clip != FK_NONE && FK_PUSH(words->arena, clips, clip);
    }
    words->next++;
    fk_numbers members = script->groups.items[group];
    bool ok = fk_context_spend(script->context, members.count * (int64_t)sizeof(int));
    for (int i = 0; ok && i < members.count; i++)
        ok = FK_PUSH(words->arena, clips, members.items[i]);
    return ok;
}

bool fk_script_at_pattern(const fk_script *script, const fk_words *words) {
    const fk_word *word = fk_words_peek(words);
    return word && strchr(word->text, '*') &&
           fk_names_find(&script->document->clip_names, word->text) == FK_NONE;
}

static bool take_matches(fk_script *script, fk_words *words, fk_numbers *clips) {
    const char *pattern = fk_words_take_name(words, "a pattern");
    int before = clips->count;
    for (int i = 0; i < script->document->clips.count; i++) {
        const char *name = script->document->clips.items[i].plan.name;
        if (!fk_script_search(script, (int64_t)(strlen(name) * strlen(pattern) / 8) + 1))
            return false;
        if (fk_glob(pattern, name) &&
            !(fk_context_spend(script->context, sizeof i) && FK_PUSH(words->arena, clips, i)))
            return false;
    }
    return clips->count > before || fk_words_fail(words, "no clip's name matches '%s'", pattern);
}

static bool drop_repeats(fk_script *script, fk_numbers *clips) {
    int count = clips->count, mark = ++script->mark;
    clips->count = 0;
    for (int i = 0; i < count; i++) {
        fk_clip_notes *notes = &script->clips[clips->items[i]];
        if (notes->mark != mark)
            clips->items[clips->count++] = clips->items[i];
        notes->mark = mark;
    }
    return fk_script_search(script, count);
}

/* Lines for one group add up, so that a character can add its own clips to a shared group. */
bool fk_script_add_group(fk_script *script, fk_words *words) {
    const char *name = fk_words_take_name(words, "a group's name");
    if (!name)
        return false;
    if (fk_is_keyword(name, "any") || fk_names_find(&script->document->clip_names, name) != FK_NONE)
        return fk_words_fail(words,
                             "'%s' already has a meaning in a rule%s; give the group another name",
                             name, fk_is_keyword(name, "any") ? "" : ", as a clip");
    int group = fk_names_find(&script->group_names, name);
    fk_numbers clips = group == FK_NONE ? (fk_numbers){0} : script->groups.items[group];
    do {
        if (!(fk_script_at_pattern(script, words) ? take_matches
                                                  : fk_script_take_clips)(script, words, &clips))
            return false;
    } while (fk_words_peek(words));
    if (!drop_repeats(script, &clips))
        return false;
    if (group == FK_NONE)
        return fk_names_set(&script->group_names, words->arena, name, script->groups.count) &&
               FK_PUSH(words->arena, &script->groups, clips);
    script->groups.items[group] = clips;
    return true;
}

fk_document_clip *fk_script_find_late(fk_script *script, fk_document_clip *clips, int count,
                                      const char *name) {
    script->searched += count;
    for (int i = 0; i < count; i++)
        if (strcmp(clips[i].plan.name, name) == 0)
            return &clips[i];
    return NULL;
}

/* Renaming a late clip makes it an ordinary clip. */
static bool settle_if_late(fk_script *script, const fk_words *words) {
    fk_document *document = script->document;
    const fk_word *word = fk_words_peek(words);
    if (!word || fk_names_find(&document->clip_names, word->text) != FK_NONE)
        return true;
    fk_document_clip *all = document->late_clips.items;
    fk_document_clip *late =
        fk_script_find_late(script, all, document->late_clips.count, word->text);
    if (!late)
        return true;
    fk_document_clip clip = *late;
    clip.late = false;
    memmove(late, late + 1, (size_t)(all + --document->late_clips.count - late) * sizeof *late);
    return fk_document_add_clip(document, clip);
}

static bool check_new_name(fk_script *script, const char *name, int clip) {
    int taken = fk_names_find(&script->document->clip_names, name);
    if (taken == FK_NONE || taken == clip)
        return *name || fk_invalid(script->context, "a clip needs a name");
    const fk_document_clip *other = &script->document->clips.items[taken];
    return fk_invalid(script->context, "%s has a clip named '%s' already%s",
                      fk_context_name_line(script->context, other->location).text, name,
                      other->source ? "" : "; put the `rename` before it");
}

bool fk_script_rename(fk_script *script, fk_words *words) {
    fk_document *document = script->document;
    int number = settle_if_late(script, words) ? fk_script_take_clip(script, words) : FK_NONE;
    const char *name = number == FK_NONE ? NULL : fk_words_take_name(words, "the new name");
    if (!name || !fk_words_end(words) || !check_new_name(script, name, number) ||
        !fk_script_search(script, document->clips.count))
        return false;
    const char *old = document->clips.items[number].plan.name;
    if (!document->clips.items[number].source)
        return fk_words_fail(words,
                             "`rename` is for a clip that comes from a source, but '%s' comes from "
                             "a `clip` line; change the name on that line",
                             old);
    for (int i = 0; i < document->clips.count; i++) {
        const char **then = &document->clips.items[i].plan.then;
        if (*then && strcmp(*then, old) == 0)
            *then = name;
    }
    document->clips.items[number].plan.name = name;
    return fk_names_set(&document->clip_names, words->arena, old, FK_NONE) &&
           fk_names_set(&document->clip_names, words->arena, name, number);
}
