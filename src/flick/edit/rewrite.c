/* Puts a plan's changes into the bytes of a file. */
#include "base/text.h"
#include "flick/edit/plan.h"

#include <stdlib.h>
#include <string.h>

typedef struct sorted_change {
    const fk_line_change *change;
} sorted_change;

/* Changes to one line stay in the order in which they were made. */
static int compare_changes(const void *left, const void *right) {
    const fk_line_change *a = ((const sorted_change *)left)->change;
    const fk_line_change *b = ((const sorted_change *)right)->change;
    return a->at.line != b->at.line ? a->at.line - b->at.line : (a > b) - (a < b);
}

typedef struct span {
    const char *start;
    size_t size;
} span;

/* A line's end is written only when another line follows, so the last may go without one. */
typedef struct writer {
    fk_buffer *out;
    span owed;
} writer;

static span find_line_end(const char *at, const char *end) {
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    return (span){at, at == end ? 0 : *at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1};
}

static void put_line(writer *w, span line, span ending) {
    fk_buffer_append(w->out, w->owed.start, w->owed.size);
    fk_buffer_append(w->out, line.start, line.size);
    w->owed = ending;
}

static void put_changed_line(writer *w, span line, span ending, const sorted_change *first,
                             const sorted_change *end) {
    bool removes = false;
    for (const sorted_change *next = first; next < end; next++) {
        removes |= next->change->removes;
        if (next->change->text)
            line = (span){next->change->text, strlen(next->change->text)};
    }
    if (!removes)
        put_line(w, line, ending);
    for (const sorted_change *next = first; next < end; next++)
        if (next->change->after)
            put_line(w, (span){next->change->after, strlen(next->change->after)}, ending);
}

void fk_plan_rewrite(const fk_plan *plan, const char *path, const char *text, size_t size,
                     fk_buffer *out) {
    sorted_change *changes =
        fk_arena_take(plan->arena, (size_t)plan->changes.count + 1, sizeof *changes);
    sorted_change *last = changes;
    if (!changes) {
        out->failed = true;
        return;
    }
    for (const fk_line_change *change = plan->changes.items; change < FK_END(plan->changes);
         change++)
        if (strcmp(change->at.path, path) == 0)
            last++->change = change;
    qsort(changes, (size_t)(last - changes), sizeof *changes, compare_changes);

    const char *end = text + size;
    size_t mark = fk_text_mark_length(text, size);
    writer w = {out, {text, mark}};
    span usual = {"\n", 1}, ending = usual;
    text += mark;
    for (int number = 1; text < end; number++, text = ending.start + ending.size) {
        const sorted_change *first = changes;
        while (changes < last && changes->change->at.line == number)
            changes++;
        ending = find_line_end(text, end);
        usual = ending.size ? ending : usual;
        put_changed_line(&w, (span){text, (size_t)(ending.start - text)}, usual, first, changes);
    }
    if (ending.size)
        fk_buffer_append(out, w.owed.start, w.owed.size);
}
