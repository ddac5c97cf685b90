/* The statements of a .flick, and the order in which they are carried out. */
#include "flick/flick.h"

#include "base/time.h"
#include "flick/options.h"
#include "flick/script.h"
#include "import/read.h"
#include "system/path.h"

#include <limits.h>
#include <string.h>

static const char *const statement_names[] = {"source", "cut",   "tick", "clip",
                                              "step",   "input", "rule"};

static bool split_statements(fk_script *script, const char *text) {
    fk_loader *loader = script->loader;
    for (loader->line = 1; *text; loader->line++) {
        fk_statement statement = {.line = loader->line};
        if (!fk_words_split(&loader->arena, text, true, &statement.words))
            return false;
        text += strcspn(text, "\n");
        text += *text != 0;
        if (!statement.words.count)
            continue;
        int kind = fk_words_choose(&statement.words, statement_names, FK_COUNT(statement_names),
                                   "a statement");
        statement.kind = (fk_statement_kind)kind;
        if (kind == FK_NONE || !FK_PUSH(&loader->arena, &script->statements, statement))
            return false;
    }
    return true;
}

static bool set_tick(fk_script *script, fk_words *words) {
    if (script->tick)
        return fk_words_fail(words, "`tick` is for the whole file, and has been given already");
    if (fk_words_accept(words, "pal"))
        script->tick = FK_SECOND / 50;
    else if (fk_words_accept(words, "ntsc"))
        script->tick = FK_SECOND / 60;
    else if (!fk_take_rate(words, &script->tick))
        return false;
    return fk_words_end(words);
}

static bool add_source(fk_script *script, fk_words *words) {
    fk_loader *loader = script->loader;
    fk_source_options options = {0};
    const char *written = fk_words_take_name(words, "a path");
    if (!written || !fk_take_source_options(words, script->tick, &options))
        return false;
    if (options.guess)
        return fk_words_fail(words, "a stored file must not depend on `cell auto`; "
                                    "`flickbook init` writes down what it guesses");
    const char *path = fk_path_beside(&loader->arena, loader->path, written);
    fk_source *loose;
    if (!path || !fk_read_loose(loader, path, &loose))
        return false;
    if (loose && loose->numbered) /* its one sequence is for a `clip` line to name */
        loose->group_by_name = false;
    const fk_source *source = loose ? loose : fk_read_file(loader, path, &options);
    if (source && loader->measuring)
        return fk_draft_measure_source(loader, source, &options);
    return source && fk_draft_add_source(&script->draft, source, &options);
}

static fk_stock *latest_stock(const fk_script *script, fk_words *words) {
    if (script->draft.stocks.count)
        return script->draft.stocks.items[script->draft.stocks.count - 1];
    fk_words_fail(words, "a `source` must come first");
    return NULL;
}

static bool add_cut(fk_script *script, fk_words *words) {
    static const char *const pivot[] = {"pivot"};
    fk_stock *stock = latest_stock(script, words);
    fk_area area;
    if (!stock || !fk_take_integer(words, 0, INT_MAX, "a cut's X", &area.x) ||
        !fk_take_integer(words, 0, INT_MAX, "a cut's Y", &area.y) ||
        !fk_take_integer(words, 1, INT_MAX, "a cut's width", &area.width) ||
        !fk_take_integer(words, 1, INT_MAX, "a cut's height", &area.height))
        return false;
    fk_source_options options = stock->options;
    if (fk_words_peek(words) &&
        (fk_words_choose(words, pivot, 1, "an option of a cut") == FK_NONE ||
         !fk_take_pivot(words, &options)))
        return false;
    return fk_words_end(words) && fk_stock_cut(script->loader, stock, area, &options);
}

typedef struct declaration {
    int clip;
    fk_definition definition;
} declaration;

typedef FK_LIST(declaration) declarations;

static bool declare_clip(fk_script *script, int statement, declarations *declared) {
    fk_words *words = &script->statements.items[statement].words;
    fk_draft *draft = &script->draft;
    const fk_stock *stock = latest_stock(script, words);
    const char *name = stock ? fk_words_take_name(words, "a clip's name") : NULL;
    if (!name || (fk_names_find(&draft->clip_names, name) == FK_NONE &&
                  !fk_draft_add_clip(draft, (fk_clip_draft){.plan.name = name})))
        return false;
    declaration added = {fk_names_find(&draft->clip_names, name),
                         {.statement = statement, .stock = stock}};
    return FK_PUSH(words->arena, declared, added);
}

static bool declare(fk_script *script, int index, declarations *declared) {
    fk_statement *statement = &script->statements.items[index];
    script->loader->line = statement->line;
    switch (statement->kind) {
    case FK_STATEMENT_SOURCE:
        return add_source(script, &statement->words);
    case FK_STATEMENT_CUT:
        return add_cut(script, &statement->words);
    case FK_STATEMENT_CLIP:
        return declare_clip(script, index, declared);
    case FK_STATEMENT_STEP:
        return declared->count ||
               fk_words_fail(&statement->words, "a `step` must come under a `clip`");
    case FK_STATEMENT_INPUT:
        return fk_script_declare_input(script, &statement->words);
    default:
        return true;
    }
}

static bool index_definitions(fk_script *script, const declarations *declared) {
    fk_loader *loader = script->loader;
    script->definitions =
        fk_arena_take(&loader->arena, (size_t)script->draft.clips.count, sizeof(fk_definition *));
    for (int i = 0; script->definitions && i < declared->count; i++) {
        declaration *found = &declared->items[i];
        fk_clip_draft *clip = &script->draft.clips.items[found->clip];
        loader->line = script->statements.items[found->definition.statement].line;
        if (script->definitions[found->clip])
            return fk_loader_fail(loader, "clip '%s' is on line %d already", clip->plan.name,
                                  clip->line);
        script->definitions[found->clip] = &found->definition;
        clip->line = loader->line;
    }
    return script->definitions != NULL;
}

static bool declare_and_define(fk_script *script) {
    declarations declared = {0};
    for (int i = 0; i < script->statements.count; i++)
        if (!declare(script, i, &declared))
            return false;
    script->loader->line = 0;
    if (!script->draft.stocks.count)
        return fk_loader_fail(script->loader, "it has no `source`");
    if (!index_definitions(script, &declared))
        return false;
    for (int i = 0; i < declared.count; i++)
        if (!fk_script_define_clip(script, declared.items[i].clip))
            return false;
    return true;
}

static bool for_each(fk_script *script, fk_statement_kind kind,
                     bool (*carry_out)(fk_script *, fk_words *)) {
    for (int i = 0; i < script->statements.count; i++) {
        fk_statement *statement = &script->statements.items[i];
        script->loader->line = statement->line;
        if (statement->kind == kind && !carry_out(script, &statement->words))
            return false;
    }
    return true;
}

static bool start_script(fk_script *script, fk_loader *loader, const fk_file *file) {
    *script = (fk_script){.loader = loader, .draft.loader = loader};
    const char *text = fk_file_text(loader, file);
    if (!text || !split_statements(script, text) || !for_each(script, FK_STATEMENT_TICK, set_tick))
        return false;
    script->tick = script->tick ? script->tick : FK_DEFAULT_TICK;
    fk_builder_tick(loader->builder, script->tick);
    return true;
}

bool fk_flick_measure(fk_loader *loader, const fk_file *file) {
    fk_script script;
    return start_script(&script, loader, file) &&
           for_each(&script, FK_STATEMENT_SOURCE, add_source);
}

fk_book *fk_flick_read(fk_loader *loader, const fk_file *file) {
    fk_script script;
    if (!start_script(&script, loader, file) || !declare_and_define(&script) ||
        !for_each(&script, FK_STATEMENT_RULE, fk_script_add_rule))
        return NULL;
    fk_book *book = fk_draft_build(&script.draft);
    if (book && fk_script_warn_of_dead_rules(&script, book))
        return book;
    fk_book_free(book);
    return NULL;
}

/* Without its extension, a .flick is known by the first word that is not in a comment. */
static bool recognise(const fk_file *file) {
    if (*fk_path_extension(file->path) && !fk_path_has_extension(file->path, "txt"))
        return fk_path_has_extension(file->path, "flick");
    const char *at = (const char *)file->bytes, *end = at + file->size;
    for (bool in_comment = false; at < end; at++) {
        in_comment = *at == '#' || (in_comment && *at != '\n' && *at != '\r');
        if (!in_comment && !strchr(" \t\r\n\xEF\xBB\xBF", *at))
            break;
    }
    char word[8] = {0};
    for (size_t i = 0; i < sizeof word - 1 && at + i < end && at[i] != ' ' && at[i] != '\t'; i++)
        word[i] = at[i];
    return fk_is_keyword(word, "source") || fk_is_keyword(word, "tick") ||
           fk_is_keyword(word, "input");
}

static bool refuse_as_source(fk_loader *loader, const fk_file *file,
                             const fk_source_options *options, fk_source *source) {
    (void)file, (void)options, (void)source;
    return fk_loader_fail(loader, "a .flick cannot be the source of another");
}

const fk_format fk_format_flick = {
    .name = ".flick",
    .extensions = "flick",
    .is_text = true,
    .recognise = recognise,
    .read = refuse_as_source,
};
