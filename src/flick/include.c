/* The `include` statement, which puts another file's lines in its place. */
#include "flick/script.h"

#include <string.h>

enum { DEEPEST_INCLUDE = 32, MOST_INCLUDES = 4096 };

/* A file whose lines are being taken, and the one that included it. */
typedef struct open_file {
    const char *identity;
    const struct open_file *outer;
    int depth;
} open_file;

static bool add_statements(fk_script *script, const fk_statements *statements,
                           const open_file *file);

static bool check_include(fk_script *script, const char *written, const open_file *file) {
    fk_context *context = script->context;
    for (const open_file *outer = file->outer; outer; outer = outer->outer)
        if (strcmp(outer->identity, file->identity) == 0)
            return fk_invalid(context, "'%s' includes itself", written);
    if (file->depth > DEEPEST_INCLUDE)
        return fk_past_limit(context,
                             "this line goes past the limit of %d includes within includes",
                             DEEPEST_INCLUDE);
    return script->inclusions.count < MOST_INCLUDES ||
           fk_past_limit(context, "this line goes past the limit of %d includes", MOST_INCLUDES);
}

/* A file is read again each time that it is included, so the memory that it takes is counted. */
static bool include(fk_script *script, fk_words *words, const open_file *outer) {
    fk_context *context = script->context;
    size_t before = context->arena.taken;
    fk_flick_text found;
    const char *written = fk_words_take_name(words, "a path");
    if (!written || !fk_words_end(words) ||
        !script->files.read_included(script->files.user, written, &found))
        return false;
    open_file file = {found.identity, outer, outer->depth + 1};
    if (!check_include(script, written, &file) ||
        !FK_PUSH(&context->arena, &script->inclusions, (fk_inclusion){found.path, context->at}))
        return false;
    fk_statements statements = {0};
    context->at = (fk_location){found.path, 0};
    return fk_flick_parse(context, found.text, &statements) &&
           fk_context_spend(context, (int64_t)(context->arena.taken - before)) &&
           add_statements(script, &statements, &file);
}

static bool add_statements(fk_script *script, const fk_statements *statements,
                           const open_file *file) {
    fk_arena *arena = &script->context->arena;
    int first = script->statements.count;
    for (int i = 0; i < statements->count; i++) {
        fk_statement statement = statements->items[i];
        script->context->at = statement.location;
        bool ok = statement.kind == FK_STATEMENT_INCLUDE
                      ? include(script, &statement.words, file)
                      : FK_PUSH(arena, &script->statements, statement) &&
                            FK_PUSH(arena, &script->file_ends, 0);
        if (!ok)
            return false;
    }
    for (int i = first; i < script->statements.count; i++)
        if (!script->file_ends.items[i])
            script->file_ends.items[i] = script->statements.count;
    return true;
}

bool fk_script_include_all(fk_script *script, const fk_statements *statements) {
    return add_statements(script, statements, &(open_file){.identity = script->files.identity});
}

/* The files in between are left out, to leave room in the message for what is wrong. */
void fk_script_leave_includes(fk_script *script) {
    fk_location line = script->context->at;
    for (int i = script->inclusions.count - 1; i >= 0; i--)
        if (script->inclusions.items[i].path == line.path)
            line = script->inclusions.items[i].line;
    if (line.path != script->context->at.path)
        fk_context_leave(script->context, line, false);
}
