/* The statements of a .flick, and the order in which they are carried out. */
#include "flick/flick.h"

#include "base/time.h"
#include "flick/script.h"

#include <limits.h>
#include <string.h>

static const char *const statement_names[] = {"source", "cut",     "tick",  "clip",
                                              "step",   "input",   "rule",  "facings",
                                              "layer",  "include", "group", "rename"};

/* Comments that run up to a blank line are about the statement above them, and not the next. */
static int count_remarks(const char *text) {
    for (int count = 0;; count++) {
        text += strspn(text, " \t");
        if (*text != '#')
            return *text && *text != '\n' ? 0 : count;
        text += strcspn(text, "\n");
        text += *text != 0;
    }
}

bool fk_flick_parse(fk_context *context, const char *text, fk_statements *statements) {
    for (context->at.line = 1; *text; context->at.line++) {
        fk_statement statement = {.location = context->at, .line = text};
        if (!fk_words_split(&context->arena, text, true, &statement.words))
            return false;
        text += strcspn(text, "\n");
        text += *text != 0;
        if (!statement.words.count)
            continue;
        int kind = fk_words_choose(&statement.words, statement_names, FK_COUNT(statement_names),
                                   "a statement");
        statement.kind = (fk_statement_kind)kind;
        statement.remarks = count_remarks(text);
        if (kind == FK_NONE || !FK_PUSH(&context->arena, statements, statement))
            return false;
    }
    context->at.line = 0;
    return true;
}

static bool set_tick(fk_script *script, fk_words *words) {
    fk_time tick = FK_SECOND / 60;
    if (fk_words_accept(words, "pal"))
        tick = FK_SECOND / 50;
    else if (!fk_words_accept(words, "ntsc") && !fk_take_rate(words, &tick))
        return false;
    if (script->tick_line.line && tick != script->document->tick)
        return fk_words_fail(words, "`tick` is for the whole file, and %s gives a different one",
                             fk_context_name_line(script->context, script->tick_line).text);
    script->tick_line = script->context->at;
    script->document->tick = tick;
    return fk_words_end(words);
}

static bool add_source(fk_script *script, fk_words *words) {
    fk_source_options options = {0};
    const char *written = fk_words_take_name(words, "a path");
    if (!written || !fk_take_source_options(words, script->document->tick, &options) ||
        !fk_check_no_guess(words, &options))
        return false;
    const fk_document *added = script->files.read_source(script->files.user, written, &options);
    return added && (script->source = fk_document_append(script->document, added, &options)) &&
           FK_PUSH(words->arena, &script->sources, script->source);
}

static bool check_source(const fk_script *script, fk_words *words) {
    return script->source ||
           fk_words_fail(
               words,
               "a `source` must come first; add a line such as `source hero.png` above this one");
}

static bool add_cut(fk_script *script, fk_words *words) {
    static const char *const pivot[] = {"pivot"};
    fk_source *source = script->source;
    fk_area area;
    if (!check_source(script, words) || !fk_take_integer(words, 0, INT_MAX, "a cut's X", &area.x) ||
        !fk_take_integer(words, 0, INT_MAX, "a cut's Y", &area.y) ||
        !fk_take_integer(words, 1, INT_MAX, "a cut's width", &area.width) ||
        !fk_take_integer(words, 1, INT_MAX, "a cut's height", &area.height))
        return false;
    fk_source_options options = source->options;
    if (fk_words_peek(words) &&
        (fk_words_choose(words, pivot, 1, "an option of a cut") == FK_NONE ||
         !fk_take_pivot(words, &options)))
        return false;
    return fk_words_end(words) && fk_document_cut(script->document, source, area, &options);
}

typedef struct declaration {
    int clip;
    fk_definition definition;
} declaration;

typedef FK_LIST(declaration) declarations;

static bool declare_clip(fk_script *script, int statement, fk_words *words,
                         declarations *declared) {
    fk_document *document = script->document;
    const char *name =
        check_source(script, words) ? fk_words_take_name(words, "a clip's name") : NULL;
    if (!name || (fk_names_find(&document->clip_names, name) == FK_NONE &&
                  !fk_document_add_clip(document, (fk_document_clip){.plan.name = name})))
        return false;
    declaration added = {fk_names_find(&document->clip_names, name),
                         {.statement = statement,
                          .options = *words,
                          .source = script->source,
                          .facings = script->facings}};
    if (script->keeps_stages &&
        !(added.definition.stages = fk_arena_take(words->arena, 1, sizeof(fk_clip_stages))))
        return false;
    return FK_PUSH(words->arena, declared, added);
}

static bool declare(fk_script *script, int index, declarations *declared) {
    fk_statement statement = script->statements.items[index];
    script->context->at = statement.location;
    switch (statement.kind) {
    case FK_STATEMENT_SOURCE:
        return add_source(script, &statement.words);
    case FK_STATEMENT_CUT:
        return add_cut(script, &statement.words);
    case FK_STATEMENT_CLIP:
        return declare_clip(script, index, &statement.words, declared);
    case FK_STATEMENT_STEP:
        return declared->count ||
               fk_words_fail(&statement.words, "a `step` must come under a `clip`");
    case FK_STATEMENT_INPUT:
        return fk_script_declare_input(script, &statement.words);
    case FK_STATEMENT_FACINGS:
        return fk_script_set_facings(script, &statement.words);
    case FK_STATEMENT_LAYER:
        return check_source(script, &statement.words) &&
               fk_script_declare_layer(script, &statement.words);
    case FK_STATEMENT_RENAME:
        return check_source(script, &statement.words) && fk_script_rename(script, &statement.words);
    default:
        return true;
    }
}

/* A second line for a clip amends it, if an `include` has brought the first. */
static bool note_definition(fk_script *script, declaration *found) {
    fk_context *context = script->context;
    fk_clip_notes *notes = &script->clips[found->clip];
    fk_document_clip *clip = &script->document->clips.items[found->clip];
    int statement = found->definition.statement;
    context->at = script->statements.items[statement].location;
    if (notes->last && script->file_ends.items[notes->last->statement] > statement)
        return fk_invalid(context, "clip '%s' is already defined on %s%s", clip->plan.name,
                          fk_context_name_line(context, clip->location).text,
                          clip->location.path == context->at.path
                              ? ""
                              : "; to change an included clip, put that line after the `include`");
    *(notes->last ? &notes->last->amendment : &notes->first) = &found->definition;
    notes->last = &found->definition;
    clip->location = context->at;
    return true;
}

static bool define_clips(fk_script *script, const declarations *declared) {
    fk_arena *arena = &script->context->arena;
    const fk_document *document = script->document;
    size_t count = (size_t)document->clips.count;
    bool ok = (script->clips = fk_arena_take(arena, count, sizeof *script->clips)) != NULL;
    if (ok && document->layers.count)
        ok = (script->brought = fk_arena_copy(arena, document->clips.items, count,
                                              sizeof *script->brought)) != NULL;
    for (int i = 0; ok && i < declared->count; i++)
        ok = note_definition(script, &declared->items[i]);
    for (int i = 0; ok && i < declared->count; i++)
        ok = fk_script_define_clip(script, declared->items[i].clip);
    return ok;
}

static bool declare_and_define(fk_script *script) {
    declarations declared = {0};
    for (int i = 0; i < script->statements.count; i++)
        if (!declare(script, i, &declared))
            return false;
    script->context->at = script->file;
    if (!script->source)
        return fk_invalid(script->context,
                          "it has no `source`; add a line such as `source hero.png`");
    script->late_clips = script->document->late_clips.items;
    script->late_count = script->document->late_clips.count;
    return fk_document_settle_late_clips(script->document) && define_clips(script, &declared);
}

static bool for_each(fk_script *script, fk_statement_kind kind,
                     bool (*evaluate)(fk_script *, fk_words *)) {
    for (int i = 0; i < script->statements.count; i++) {
        fk_statement statement = script->statements.items[i];
        script->context->at = statement.location;
        if (statement.kind == kind && !evaluate(script, &statement.words))
            return false;
    }
    return true;
}

bool fk_script_run(fk_script *script, const fk_statements *statements) {
    script->context = script->document->context;
    script->file = script->context->at;
    script->document->complete = true;
    bool ok = fk_script_include_all(script, statements) &&
              for_each(script, FK_STATEMENT_TICK, set_tick) && declare_and_define(script) &&
              fk_script_add_layers(script) &&
              for_each(script, FK_STATEMENT_GROUP, fk_script_add_group) &&
              for_each(script, FK_STATEMENT_RULE, fk_script_add_rule) &&
              fk_script_warn_of_dead_rules(script);
    if (ok)
        script->context->at = script->file;
    else
        fk_script_leave_includes(script);
    return ok;
}

bool fk_flick_evaluate(fk_document *document, const fk_statements *statements,
                       fk_flick_files files) {
    return fk_script_run(&(fk_script){.document = document, .files = files}, statements);
}
