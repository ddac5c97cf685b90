/* "Did you mean...?" */
#include "flick/words.h"
#include "system/path.h"

#include <string.h>

enum { MOST_EDITS = 2 };

/* Whether `edits` slips of the finger lead from one text to the other: a letter added, dropped or
 * changed, or two swapped. */
static bool is_within(const char *a, const char *b, int edits) {
    while (*a && fk_lower(*a) == fk_lower(*b)) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= (size_t)edits;
    if (!edits--)
        return false;
    bool swapped = fk_lower(a[0]) == fk_lower(b[1]) && fk_lower(a[1]) == fk_lower(b[0]);
    return is_within(a + 1, b, edits) || is_within(a, b + 1, edits) ||
           is_within(a + 1, b + 1, edits) || (swapped && is_within(a + 2, b + 2, edits));
}

void fk_suggest(fk_suggestion *suggestion, const char *candidate) {
    int most = (int)FK_MIN((strlen(candidate) + 1) / 3, MOST_EDITS);
    if (suggestion->best)
        most = FK_MIN(most, suggestion->distance - 1);
    for (int edits = 0; edits <= most; edits++) {
        if (is_within(suggestion->typed, candidate, edits)) {
            suggestion->best = candidate;
            suggestion->distance = edits;
            return;
        }
    }
}

bool fk_words_fail_suggesting(fk_words *words, const char *problem, fk_suggestion suggestion) {
    if (suggestion.best)
        return fk_words_fail(words, "%s '%s'; did you mean '%s'?", problem, suggestion.typed,
                             suggestion.best);
    return fk_words_fail(words, "%s '%s'", problem, suggestion.typed);
}
