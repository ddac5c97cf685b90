/* Edits, and their history. A step of the history holds only the bytes that it changed. */
#include "editor/model/model.h"

#include "flick/edit/plan.h"

#include <stdlib.h>
#include <string.h>

static bool same_pages(const fk_book *a, const fk_book *b) {
    for (int i = 0; a && i < fk_page_count(a) && i < fk_page_count(b); i++) {
        const fk_page *p = fk_page_get(a, i), *q = fk_page_get(b, i);
        if (p->width != q->width || p->height != q->height ||
            (p->pixels != q->pixels &&
             memcmp(p->pixels, q->pixels, (size_t)p->width * (size_t)p->height * 4) != 0))
            return false;
    }
    return a && fk_page_count(a) == fk_page_count(b);
}

void editing_refresh(editing *e) {
    const edition *shown = editing_shown(e);
    editing_state *state = &e->state;
    if (state->book != shown->book) {
        state->revision++;
        state->art_revision += !same_pages(state->book, shown->book);
    }
    state->book = shown->book;
    state->file_count = shown->art.store->file_count + shown->readings.count;
    state->warnings = shown->warnings.items;
    state->warning_count = shown->warnings.count;
    state->edited = false;
    for (int i = 0; i < e->files.count; i++)
        state->edited |= e->files.items[i].is_gone ||
                         !texts_equal(edition_text(shown, i), &e->files.items[i].seen);
    state->unsaved = state->edited || !e->files.items[0].exists;
    state->is_guess = e->sheet && !e->files.items[0].exists &&
                      (!e->done || e->history.items[e->done - 1].is_draft);
    state->undo_label = e->done ? e->history.items[e->done - 1].label : NULL;
    state->redo_label = e->done < e->history.count ? e->history.items[e->done].label : NULL;
    state->clip = shown->clip ? fk_clip_find(shown->book, shown->clip) : FK_NONE;
    state->notice = shown->notice;
}

static void retire(editing *e, edition **place) {
    if (*place) {
        (*place)->older = e->retired;
        e->retired = *place;
    }
    *place = NULL;
}

static const char *keep_name(editing *e, const char *name) {
    return name ? fk_arena_text(&e->arena, name, strlen(name)) : NULL;
}

bool splice_between(fk_arena *arena, int file, const fk_buffer *before, const fk_buffer *after,
                    text_splice *splice) {
    const fk_buffer *sides[2] = {before, after};
    size_t shorter = FK_MIN(sides[0]->size, sides[1]->size), front = 0, back = 0;
    while (front < shorter && sides[0]->bytes[front] == sides[1]->bytes[front])
        front++;
    while (back < shorter - front &&
           sides[0]->bytes[sides[0]->size - 1 - back] == sides[1]->bytes[sides[1]->size - 1 - back])
        back++;
    *splice = (text_splice){.file = file, .offset = front};
    for (int i = 0; i < 2; i++) {
        size_t size = splice->sizes[i] = sides[i]->size - front - back;
        splice->bytes[i] = size ? fk_arena_copy(arena, sides[i]->bytes + front, size, 1) : "";
    }
    return splice->bytes[0] && splice->bytes[1];
}

fk_buffer splice_apply(const text_splice *splice, int side, const fk_buffer *text) {
    size_t rest = splice->offset + splice->sizes[!side];
    fk_buffer result = text_copy(text->bytes, splice->offset);
    fk_buffer_append(&result, splice->bytes[side], splice->sizes[side]);
    if (rest < text->size)
        fk_buffer_append(&result, text->bytes + rest, text->size - rest);
    return result;
}

static bool record(editing *e, const edition *made) {
    history_step step = {.label = made->label,
                         .clips = {keep_name(e, e->clip_before), keep_name(e, made->clip)},
                         .is_draft = made->is_draft};
    for (const new_text *to = made->texts.items; to < FK_END(made->texts); to++) {
        text_splice splice;
        if (!splice_between(&e->arena, to->file, &e->files.items[to->file].text, &to->text,
                            &splice) ||
            !FK_PUSH(&e->arena, &step.splices, splice))
            return false;
    }
    if (!FK_RESERVE(&e->arena, &e->history, 1))
        return false;
    e->history.items[e->done++] = step;
    e->history.count = e->done;
    return true;
}

bool editing_adopt(editing *e, edition *made, fk_error *error) {
    bool ok = !made->label || !made->texts.count || record(e, made);
    for (; ok && made->texts.count; made->texts.count--) {
        const new_text *changed = &made->texts.items[made->texts.count - 1];
        fk_buffer_free(&e->files.items[changed->file].text);
        e->files.items[changed->file].text = changed->text;
    }
    retire(e, ok ? &e->current : &made);
    e->current = ok ? made : e->current;
    e->clip_before = NULL;
    editing_refresh(e);
    return ok || fk_fail_memory(error);
}

static const char *label_of(const fk_edit *edit) {
    static const char *const of_items[][3] = {
        [FK_EDIT_ADD] = {"Add box", "Add point", "Add event"},
        [FK_EDIT_PLACE] = {"Change box", "Move point", "Move event"},
        [FK_EDIT_RENAME] = {"Rename box", "Rename point", "Rename event"},
        [FK_EDIT_REMOVE] = {"Remove box", "Remove point", "Remove event"}};
    static const char *const labels[] = {
        [FK_EDIT_SET_VALUE] = "Set value",       [FK_EDIT_REMOVE_VALUE] = "Remove value",
        [FK_EDIT_PIVOT] = "Place pivot",         [FK_EDIT_REMOVE_PIVOT] = "Remove pivot",
        [FK_EDIT_HOLD] = "Change hold",          [FK_EDIT_MOVEMENT] = "Change movement",
        [FK_EDIT_COPY] = "Copy to steps",        [FK_EDIT_MOVE_STEPS] = "Move steps",
        [FK_EDIT_REPEAT_STEPS] = "Repeat steps", [FK_EDIT_REMOVE_STEPS] = "Remove steps",
        [FK_EDIT_ADD_STEPS] = "Add steps",       [FK_EDIT_PLAYBACK] = "Change playback",
        [FK_EDIT_RENAME_CLIP] = "Rename clip",   [FK_EDIT_REMOVE_CLIP] = "Remove clip",
        [FK_EDIT_ADD_CLIP] = "Add clip",         [FK_EDIT_GRID] = "Change grid",
        [FK_EDIT_SOURCE_PIVOT] = "Place pivot"};
    return edit->kind <= FK_EDIT_REMOVE ? of_items[edit->kind][edit->item.kind]
                                        : labels[edit->kind];
}

static void add_notice(edition *made, const char *notice) {
    if (notice)
        made->notice =
            fk_arena_print(&made->context.arena, "%s%s%s", made->notice ? made->notice : "",
                           made->notice ? " " : "", notice);
}

static bool run_changed(edition *made, fk_error *error) {
    for (int i = 0; i < made->texts.count; i++)
        add_notice(made, editing_name_affected(made->owner, made->texts.items[i].file,
                                               &made->context.arena));
    return edition_run(made, error);
}

static bool rewrite_files(edition *made, const fk_plan *plan, fk_error *error) {
    const editing *e = made->owner;
    for (int i = 0; i < e->current->readings.count; i++) {
        file_reading reading = e->current->readings.items[i];
        const fk_buffer *old = &e->files.items[reading.file].text;
        fk_buffer text = fk_buffer_start(NULL);
        if (!old->size || edition_text(made, reading.file) != old)
            continue;
        fk_plan_rewrite(plan, reading.path, (const char *)old->bytes, old->size, &text);
        if (!edition_set_text(made, reading.file, text, error))
            return false;
    }
    return true;
}

/* The line that a load names is one of a text that the user has not seen, so it is left out. */
static bool explain_failure(const edition *made, fk_error *error) {
    const char *message = error->message;
    for (int i = 0; i < made->readings.count; i++) {
        size_t length = strlen(made->readings.items[i].path);
        if (strncmp(message, made->readings.items[i].path, length) == 0 && message[length] == ':')
            message += length +
                       strspn(message + length, ":"
                                                "0123456789") +
                       1;
    }
    return fk_fail(error, error->status, "the file would not load after that: %s", message);
}

static edition *try_plan(editing *e, fk_plan *plan, fk_error *error) {
    edition *made = fk_plan_edit(plan) ? edition_create(e, e->art, error) : NULL;
    bool ok = made && rewrite_files(made, plan, error) &&
              (run_changed(made, error) || explain_failure(made, error)) &&
              fk_plan_check(plan, &made->script);
    if (!ok) {
        edition_free(made);
        return NULL;
    }
    made->clip = plan->clip ? fk_arena_print(&made->context.arena, "%s", plan->clip) : NULL;
    add_notice(made, plan->notice);
    return made;
}

/* If every attempt fails, the first has the best reason. */
static edition *try_edit(editing *e, const fk_edit *edit, fk_error *error) {
    edition *made = NULL;
    bool goes_on = true;
    for (int attempt = 0; !made && goes_on; attempt++) {
        fk_error failure = {0};
        fk_arena arena = fk_arena_start(NULL, &failure);
        fk_plan plan = {&arena, &e->current->script, e->current->book, edit, .attempt = attempt};
        made = try_plan(e, &plan, &failure);
        goes_on = plan.has_next_attempt;
        fk_arena_free(&arena);
        if (!made && !attempt && error)
            *error = failure;
    }
    return made;
}

/* The clips of a draft are only its rows, so they follow the grid. */
static edition *redraft(editing *e, fk_grid grid, fk_error *error) {
    fk_load_options options = {.source = e->options.source, .limits = e->options.limits};
    options.source.grid = grid;
    options.source.guess = FK_GUESS_NEVER;
    options.source.whole = !grid.cell_width;
    char *text = fk_draft_flick(e->sheet, e->state.path, &options, error);
    edition *made = text ? edition_create(e, e->art, error) : NULL;
    bool ok = made && edition_set_text(made, 0, text_copy(text, strlen(text)), error) &&
              edition_run(made, error);
    free(text);
    if (!ok) {
        edition_free(made);
        return NULL;
    }
    made->is_draft = true;
    return made;
}

bool editing_preview(editing *e, const fk_edit *edit, fk_error *error) {
    edition *made = e->state.is_guess && edit->kind == FK_EDIT_GRID && edit->source == 0
                        ? redraft(e, edit->grid, error)
                        : try_edit(e, edit, error);
    if (!made)
        return false;
    const fk_clip *clip =
        edit->kind < FK_EDIT_ADD_CLIP ? fk_clip_get(e->current->book, edit->steps.clip) : NULL;
    made->label = label_of(edit);
    retire(e, &e->preview);
    e->preview = made;
    e->clip_before = clip ? clip->name : NULL;
    editing_refresh(e);
    return true;
}

static bool commit(editing *e, fk_error *error) {
    edition *made = e->preview;
    e->preview = NULL;
    return !made || editing_adopt(e, made, error);
}

void editing_commit(editing *e) {
    commit(e, NULL);
}

void editing_cancel(editing *e) {
    retire(e, &e->preview);
    e->clip_before = NULL;
    editing_refresh(e);
}

bool editing_apply(editing *e, const fk_edit *edit, fk_error *error) {
    return commit(e, error) && editing_preview(e, edit, error) && commit(e, error);
}

/* `side` is 0 to go to the text before the step, and 1 to go to that after it. */
static bool travel(editing *e, const history_step *step, int side, fk_error *error) {
    edition *made = edition_create(e, e->art, error);
    bool ok = made != NULL;
    for (const text_splice *splice = step->splices.items; ok && splice < FK_END(step->splices);
         splice++) {
        fk_buffer text = splice_apply(splice, side, &e->files.items[splice->file].text);
        ok = edition_set_text(made, splice->file, text, error);
    }
    if (!ok || !run_changed(made, error)) {
        edition_free(made);
        return false;
    }
    made->clip = step->clips[side];
    e->done += side ? 1 : -1;
    return editing_adopt(e, made, error);
}

bool editing_undo(editing *e, fk_error *error) {
    return commit(e, error) &&
           (e->done ? travel(e, &e->history.items[e->done - 1], 0, error)
                    : fk_fail(error, FK_ERROR_INVALID, "there is nothing to undo"));
}

bool editing_redo(editing *e, fk_error *error) {
    return commit(e, error) && (e->done < e->history.count
                                    ? travel(e, &e->history.items[e->done], 1, error)
                                    : fk_fail(error, FK_ERROR_INVALID, "there is nothing to redo"));
}
