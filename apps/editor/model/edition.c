/* Runs the text that is being edited, as a load from the disk would. */
#include "editor/model/model.h"

#include "system/path.h"

#include <string.h>

static void hear_warning(void *user, const char *message) {
    edition *made = user;
    const char *copy = fk_arena_text(&made->context.arena, message, strlen(message));
    if (copy)
        (void)FK_PUSH(&made->context.arena, &made->warnings, copy);
}

edition *edition_create(editing *e, art_store *art, fk_error *error) {
    edition *made = fk_allocate(NULL, 1, sizeof *made, error);
    if (!made)
        return NULL;
    fk_context_start(
        &made->context,
        &(fk_load_options){.limits = e->options.limits, .on_warning = hear_warning, .user = made});
    made->owner = e;
    made->art = (art_loan){.store = art, .context = &made->context};
    art->users++;
    return made;
}

void edition_free(edition *made) {
    if (!made)
        return;
    art_store *art = made->art.store;
    for (int i = 0; i < made->texts.count; i++)
        fk_buffer_free(&made->texts.items[i].text);
    fk_book_free(made->book);
    fk_context_free(&made->context);
    fk_release(NULL, made);
    art_store_release(art);
}

bool edition_set_text(edition *made, int file, fk_buffer text, fk_error *error) {
    bool is_new = !text.failed && !texts_equal(&text, edition_text(made, file));
    if (is_new && FK_PUSH(&made->context.arena, &made->texts, (new_text){file, text}))
        return true;
    bool ok = !text.failed && !is_new;
    fk_buffer_free(&text);
    return ok || fk_fail_memory(error);
}

const fk_buffer *edition_text(const edition *made, int file) {
    for (int i = made->texts.count - 1; i >= 0; i--)
        if (made->texts.items[i].file == file)
            return &made->texts.items[i].text;
    return &made->owner->files.items[file].text;
}

static const char *read_text(edition *made, const char *path, int file) {
    const fk_buffer *text = edition_text(made, file);
    fk_file bytes = {
        .path = path, .bytes = text->bytes, .size = text->size, .context = &made->context};
    return FK_PUSH(&made->context.arena, &made->readings, (file_reading){path, file})
               ? fk_file_text(&bytes)
               : NULL;
}

static const fk_document *read_source(void *user, const char *written,
                                      const fk_source_options *options) {
    return art_loan_read(&((edition *)user)->art, written, options);
}

static bool read_included(void *user, const char *written, fk_flick_text *found) {
    edition *made = user;
    fk_context *context = &made->context;
    if (!(found->path = fk_path_beside(&context->arena, context->at.path, written)))
        return false;
    fk_location outer = fk_context_enter(context, found->path);
    int file = editing_find_file(made->owner, found->path, &context->error);
    if (file == FK_NONE)
        return fk_context_leave(context, outer, false);
    found->identity = made->owner->files.items[file].identity;
    return fk_context_leave(context, outer,
                            (found->text = read_text(made, found->path, file)) != NULL);
}

static bool add_warnings(edition *made, const fk_strings *warnings) {
    for (int i = 0; i < warnings->count; i++)
        if (!FK_PUSH(&made->context.arena, &made->warnings, warnings->items[i]))
            return false;
    return true;
}

/* The edition owns this copy of the text, so each line can be made a string where it lies. */
static bool end_lines(const fk_statements *statements) {
    for (const fk_statement *s = statements->items; s < FK_END(*statements); s++)
        ((char *)s->line)[strcspn(s->line, "\n")] = 0;
    return true;
}

static bool same_grid(fk_grid a, fk_grid b) {
    return a.cell_width == b.cell_width && a.cell_height == b.cell_height && a.margin == b.margin &&
           a.spacing == b.spacing;
}

/* A doubt about a sheet, such as that its grid was guessed, ends when the user sets the grid. */
static bool is_settled(const edition *made, const char *doubt) {
    const editing *e = made->owner;
    for (int i = 0; i < e->drafted_grids.count && i < made->script.sources.count; i++) {
        const fk_source *source = made->script.sources.items[i];
        if (!source->sheet.image || same_grid(source->options.grid, e->drafted_grids.items[i]))
            continue;
        const char *name = fk_path_base(source->sheet.image->name), *found = strstr(doubt, name);
        if (found && found[strlen(name)] == ':' &&
            (found == doubt || strchr(FK_SLASHES, found[-1])))
            return true;
    }
    return false;
}

static bool add_doubts(edition *made) {
    const editing *e = made->owner;
    for (int i = 0; !e->files.items[0].exists && i < e->draft_warnings.count; i++)
        if (!is_settled(made, e->draft_warnings.items[i]) &&
            !FK_PUSH(&made->context.arena, &made->warnings, e->draft_warnings.items[i]))
            return false;
    return true;
}

bool edition_run(edition *made, fk_error *error) {
    fk_context *context = &made->context;
    const editing *e = made->owner;
    const char *path = e->files.items[0].path;
    context->at = (fk_location){path, 0};
    made->script =
        (fk_script){.document = fk_document_create(context),
                    .files = {read_source, read_included, e->files.items[0].identity, made},
                    .keeps_stages = true};
    const char *text = made->script.document ? read_text(made, path, 0) : NULL;
    fk_statements statements = {0};
    bool ok = text && fk_flick_parse(context, text, &statements) &&
              fk_script_run(&made->script, &statements) && end_lines(&made->script.statements) &&
              (made->book = fk_document_build(made->script.document)) &&
              add_warnings(made, &made->art.store->warnings) && add_doubts(made);
    if (!fk_context_leave(context, context->at, ok) && error)
        *error = context->error;
    return ok;
}
