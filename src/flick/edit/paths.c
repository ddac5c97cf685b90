/* Changes the paths in a file's lines, for a file that is saved in another place. */
#include "flick/edit/plan.h"

#include "base/text.h"

#include <string.h>

static bool is_recolour(const fk_word *word) {
    return !word->quoted &&
           (fk_is_keyword(word->text, "recolour") || fk_is_keyword(word->text, "recolor"));
}

/* A layer has its path after its slot and choice. Its `recolour` takes two more, or else pairs of
 * colours. */
static bool is_path(const fk_statement *statement, int word) {
    enum { LAYER_PATH = 3 };
    const fk_word *words = statement->words.all;
    if (statement->kind != FK_STATEMENT_LAYER)
        return word == 1 &&
               (statement->kind == FK_STATEMENT_SOURCE || statement->kind == FK_STATEMENT_INCLUDE);
    for (int first = word; first >= word - 1 && first - 1 > LAYER_PATH; first--)
        if (is_recolour(&words[first - 1]))
            return words[first].quoted || !strchr(words[first].text, '=');
    return word == LAYER_PATH;
}

static bool plan_line(fk_plan *plan, const fk_statement *statement, fk_path_changer change,
                      void *user) {
    const char *text = "";
    int copied = 0;
    for (int i = 1; i < statement->words.count; i++) {
        const fk_word *word = &statement->words.all[i];
        const char *path = is_path(statement, i) ? change(user, word->text) : word->text;
        if (!path)
            return false;
        if (strcmp(path, word->text) == 0)
            continue;
        if (strpbrk(path, "\r\n\\") || fk_text_valid_length(path, strlen(path)) != strlen(path))
            return fk_plan_refuse(plan, "the path '%s' cannot be written in a .flick", path);
        text = fk_plan_print(plan, "%s%.*s%s", text, word->start - copied, statement->line + copied,
                             fk_plan_word(plan, path));
        copied = word->end;
    }
    const char *rest = statement->line + copied;
    if (copied)
        fk_plan_change(plan,
                       (fk_line_change){.at = statement->location,
                                        .text = fk_plan_print(plan, "%s%.*s", text,
                                                              (int)strcspn(rest, "\n"), rest)});
    return true;
}

bool fk_plan_paths(fk_plan *plan, const fk_statements *statements, fk_path_changer change,
                   void *user) {
    for (const fk_statement *s = statements->items; s < FK_END(*statements); s++)
        if (!plan_line(plan, s, change, user))
            return false;
    return plan->arena->error->status == FK_OK;
}
