/* What the text says, beyond the book. */
#include "editor/model/model.h"

#include "flick/edit/traits.h"

const editing_state *editing_get(const editing *e) {
    return &e->state;
}

const char *editing_text(const editing *e, size_t *size) {
    const fk_buffer *text = edition_text(editing_shown(e), 0);
    *size = text->size;
    return text->size ? (const char *)text->bytes : "";
}

static const fk_script *script_of(const editing *e) {
    return &editing_shown(e)->script;
}

static editing_line line_at(const editing *e, fk_location at) {
    edition *shown = editing_shown(e);
    const fk_statements *statements = &shown->script.statements;
    for (const fk_statement *s = statements->items; s < FK_END(*statements); s++)
        if (s->location.line == at.line && s->location.path == at.path)
            return (editing_line){at.path, at.line, s->line + s->words.all[0].start};
    return (editing_line){0};
}

editing_line editing_rule_line(const editing *e, int rule) {
    const fk_document *document = script_of(e)->document;
    if (rule < 0 || rule >= document->rules.count)
        return (editing_line){0};
    const fk_document_rule *found = &document->rules.items[rule];
    return line_at(e, found->source ? found->source->location : found->location);
}

static const fk_document_clip *clip_at(const editing *e, int clip) {
    const fk_document *document = script_of(e)->document;
    return clip >= 0 && clip < document->clips.count ? &document->clips.items[clip] : NULL;
}

editing_line editing_clip_line(const editing *e, int clip) {
    const fk_document_clip *found = clip_at(e, clip);
    if (!found)
        return (editing_line){0};
    return line_at(e, script_of(e)->clips[clip].last ? found->location : found->source->location);
}

int editing_source_count(const editing *e) {
    return script_of(e)->sources.count;
}

editing_source editing_source_get(const editing *e, int source) {
    const fk_script *script = script_of(e);
    if (source < 0 || source >= script->sources.count)
        return (editing_source){.page = FK_NONE};
    const fk_source *found = script->sources.items[source];
    const fk_statement *statement = script->statements.items;
    while (statement->kind != FK_STATEMENT_SOURCE || source-- > 0)
        statement++;
    return (editing_source){.path = statement->words.all[1].text,
                            .first_drawing = found->first_frame,
                            .drawing_count = found->frame_count,
                            .page = found->sheet.image ? found->sheet.image->page : FK_NONE,
                            .grid = found->options.grid,
                            .columns = found->columns,
                            .rows = found->rows};
}

int editing_source_of(const editing *e, int drawing) {
    const fk_script *script = script_of(e);
    for (int i = 0; i < script->sources.count; i++) {
        const fk_source *source = script->sources.items[i];
        if (drawing >= source->first_frame && drawing - source->first_frame < source->frame_count)
            return i;
    }
    return FK_NONE;
}

int editing_position_count(const editing *e, int clip) {
    const fk_document_clip *found = clip_at(e, clip);
    return found ? fk_position_count(script_of(e)->document, *found) : 0;
}

fk_playback editing_playback(const editing *e, int clip) {
    const fk_document_clip *found = clip_at(e, clip);
    if (!found)
        return (fk_playback){.then = FK_NONE, .loop_from = FK_NONE};
    /* A packed clip takes memory to roll up, and a window asks in every frame. */
    fk_context scratch;
    fk_context_start(&scratch, &e->options);
    fk_document document = *script_of(e)->document;
    document.context = &scratch;
    fk_playback playback = fk_playback_of_clip(&document, *found);
    fk_context_free(&scratch);
    return playback;
}

int editing_step_at(const editing *e, int clip, int position) {
    const fk_step *step;
    for (int i = 0; (step = fk_step_get(e->state.book, clip, i)); i++)
        if (step->position == position)
            return i;
    return FK_NONE;
}
