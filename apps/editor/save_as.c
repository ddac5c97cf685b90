/* Save As: the question about the new name, and the one about a file that is in the way. */
#include "editor/panels.h"

#include "system/disk.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

static void ask_for_path(viewer *v, const char *text, const char *typed) {
    ask_for_text(v, "Save as", text, typed,
                 (answer[MOST_ANSWERS]){{"Save", ACTION_SAVE_AS, 0}, {"Cancel", ACTION_NONE, 0}});
}

static void start(viewer *v) {
    field_enter(v);
    ask_for_path(v,
                 "Type a name, or a path such as ~/hero.flick for your home folder. The new file "
                 "will use the same art, which is not copied.",
                 files_name(v));
}

static void save_to(viewer *v, const char *path, const char *typed) {
    fk_error error;
    if (document_save_as(&v->document, path, &error))
        files_tell_saved(v);
    else if (typed)
        ask_for_path(v, error.message, typed);
    else
        files_refuse_save(v, &error);
}

/* A plain name is that of a file, even if there is a folder of that name, as there often is. Every
 * name gets the extension, so that no art can be replaced. */
static const char *path_meant(const viewer *v, fk_arena *arena, const char *typed) {
    const char *home = getenv("HOME") ? getenv("HOME") : getenv("USERPROFILE");
    const char *path = home && *typed == '~' && strchr("/\\", typed[1])
                           ? fk_arena_print(arena, "%s%s", home, typed + 1)
                           : fk_path_beside(arena, files_state(v)->path, typed);
    bool is_plain = !strpbrk(typed, "/\\") && typed[strspn(typed, ".~")];
    if (path && !*fk_path_file_name(path))
        path = fk_arena_print(arena, "%s%s", path, files_name(v));
    else if (path && !is_plain && fk_disk_look(path, NULL) == FK_ENTRY_FOLDER)
        path = fk_arena_print(arena, "%s/%s", path, files_name(v));
    return path && !fk_path_has_extension(path, "flick") ? fk_arena_print(arena, "%s.flick", path)
                                                         : path;
}

void save_as_enter(viewer *v, const char *typed) {
    fk_arena arena = fk_arena_start(NULL, NULL);
    const char *path = path_meant(v, &arena, typed);
    free(v->replaced);
    v->replaced = path ? copy_of_path(path) : NULL;
    fk_arena_free(&arena);
    if (!v->replaced)
        return;
    if (fk_disk_look(v->replaced, NULL) != FK_ENTRY_FILE ||
        strcmp(v->replaced, files_state(v)->path) == 0) {
        save_to(v, v->replaced, typed);
        return;
    }
    ask(v, say("Replace %s?", file_name(v->replaced)).text,
        say("%s already exists. If you replace it, what it holds will be lost.", v->replaced).text,
        (answer[MOST_ANSWERS]){{"Replace", ACTION_REPLACE, 0}, {"Cancel", ACTION_NONE, 0}});
    v->widgets.question.chosen = 1;
}

void save_as_act(viewer *v, action what) {
    if (what == ACTION_SAVE_AS && v->document.editing)
        start(v);
    else if (what == ACTION_REPLACE)
        save_to(v, v->replaced, NULL);
}
