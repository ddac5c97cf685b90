/* Saving, undoing, and leaving a file, with the questions that keep work from being lost. */
#include "editor/panels.h"

#include <stdlib.h>
#include <string.h>

const editing_state *files_state(const viewer *v) {
    static const editing_state only_viewed;
    return v->document.editing ? editing_get(v->document.editing) : &only_viewed;
}

const char *files_name(const viewer *v) {
    return file_name(v->document.editing ? files_state(v)->path : v->document.path);
}

phrase files_title(const viewer *v) {
    return say("%s%.400s - Flickbook", files_state(v)->unsaved ? "*" : "", files_name(v));
}

void files_refuse(viewer *v, const char *title, const fk_error *error) {
    v->refusal = *error;
    v->refusal_title = title;
    v->offers_save_as = false;
}

void files_refuse_save(viewer *v, const fk_error *error) {
    files_refuse(v, "Cannot save. Your edits are still here.", error);
    v->offers_save_as = true;
}

void files_tell_saved(viewer *v) {
    viewer_take_book(v);
    v->refusal.status = FK_OK;
    viewer_tell(v, "Saved");
}

/* Both Enter and Escape keep the edits, since the question may come up while a key is on its way.
 */
void files_ask_about_conflict(viewer *v) {
    if (!files_state(v)->conflict || v->widgets.question.count || v->held.action)
        return;
    ask(v, say("Another program has changed %s", file_name(files_state(v)->conflict)).text,
        "You also have edits that are not saved. If you keep them, saving will replace what the "
        "other program wrote. If you load the file, Undo can bring your edits back.",
        (answer[MOST_ANSWERS]){{"Save as…", ACTION_SAVE_AS, 0},
                               {"Load the file", ACTION_RESOLVE, false},
                               {"Keep my edits", ACTION_RESOLVE, true}});
    v->widgets.question.chosen = 2;
}

static void resolve(viewer *v, bool keep_edits) {
    fk_error error;
    if (!editing_resolve(v->document.editing, keep_edits, &error))
        files_refuse(v, "Cannot load", &error);
    viewer_take_book(v);
}

static bool save(viewer *v) {
    fk_error error;
    bool saved = editing_save(v->document.editing, &error);
    viewer_take_book(v);
    if (saved)
        files_tell_saved(v);
    else if (files_state(v)->conflict)
        files_ask_about_conflict(v);
    else
        files_refuse_save(v, &error);
    return saved;
}

static void undo_or_redo(viewer *v, bool undoes) {
    const char *label = undoes ? files_state(v)->undo_label : files_state(v)->redo_label;
    if (!label || v->held.action >= ACTION_TOOLS) /* A drag is not yet a step of the history. */
        return;
    phrase told = say("%s: %s", undoes ? "Undone" : "Redone", label);
    fk_error error;
    if (viewer_take_edit(v, (undoes ? editing_undo : editing_redo)(v->document.editing, &error),
                         &error))
        viewer_tell(v, told.text);
}

/* If that fails, the present input stays open. */
static void open_instead(viewer *v, const char *path, bool edits) {
    fk_load_options options = v->document.options;
    bool is_same = strcmp(path, v->document.path) == 0;
    if (!is_same) /* A cell size, a key or a part was meant for the first file alone. */
        options.source = (fk_source_options){.guess = FK_GUESS_LONE_IMAGE};
    document opened;
    if (document_open(&opened, path, is_same ? v->document.part : NULL, &options, edits))
        viewer_replace(v, &opened);
    else
        files_refuse(v, "Cannot open", &opened.error);
}

/* It leaves for the dropped file if there is one, and otherwise quits. */
static void leave(viewer *v, bool saves) {
    if (saves && !save(v))
        return;
    if (v->dropped)
        open_instead(v, v->dropped, v->document.editing);
    else
        v->quit = true;
}

static void ask_to_leave(viewer *v, const char *dropped) {
    free(v->dropped);
    v->dropped = dropped ? copy_of_path(dropped) : NULL;
    if (dropped && !v->dropped)
        return;
    question_close(v);
    field_enter(v);
    if (!files_state(v)->edited) {
        leave(v, false);
        return;
    }
    phrase before = dropped ? say("opening %s", file_name(dropped)) : say("closing");
    ask(v, say("Save %s before %s?", files_name(v), before.text).text,
        "If you do not save, your edits will be lost.",
        (answer[MOST_ANSWERS]){{"Save", ACTION_LEAVE, true},
                               {"Don't save", ACTION_LEAVE, false},
                               {"Cancel", ACTION_NONE, 0}});
}

void viewer_drop(viewer *v, const char *path) {
    ask_to_leave(v, path);
}

void viewer_interrupt(viewer *v) {
    ask_to_leave(v, NULL);
    if (v->quit)
        return;
    fk_error error = {0};
    const char *copy = editing_rescue(v->document.editing, &error);
    if (copy)
        cli_bad_input("%s: it has unsaved edits, so the window is asking about them; until you "
                      "save or close it, there is a copy in %s",
                      files_state(v)->path, copy);
    else if (error.status != FK_OK)
        cli_bad_input("%s", error.message);
}

static void start_editing(viewer *v) {
    phrase clip = say("%s", viewer_clip(v) ? viewer_clip(v)->name : "");
    open_instead(v, v->document.path, true);
    viewer_act(v, ACTION_CLIP, fk_clip_find(v->document.book, clip.text));
}

void files_act(viewer *v, action what, int value) {
    if (what == ACTION_QUIT)
        ask_to_leave(v, NULL);
    else if (what == ACTION_LEAVE)
        leave(v, value);
    else if (what == ACTION_EDIT && !v->document.editing)
        start_editing(v);
    else if (what == ACTION_SAVE && v->document.editing)
        save(v);
    else if (what == ACTION_UNDO || what == ACTION_REDO)
        undo_or_redo(v, what == ACTION_UNDO);
    else if (what == ACTION_RESOLVE)
        resolve(v, value);
    else
        save_as_act(v, what);
}
