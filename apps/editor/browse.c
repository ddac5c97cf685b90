/* The Open menu, which lists a folder at a time. */
#include "editor/panels.h"

#include "import/format.h"
#include "system/disk.h"
#include "system/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The listed paths start with the folder itself and the one above it. */
enum { THIS_FOLDER, FOLDER_ABOVE, FIRST_ENTRY };

static void add_path(void *user, const char *name) {
    listing *l = user;
    const char *folder = l->paths.items[THIS_FOLDER];
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    const char *path =
        *name == '.' ? NULL : fk_arena_print(&l->arena, "%s%s%s", folder, slash, name);
    if (path)
        (void)FK_PUSH(&l->arena, &l->paths, path);
}

static int compare_paths(const void *a, const void *b) {
    return fk_natural_compare(*(const char *const *)a, *(const char *const *)b);
}

/* On failure the reason is in errno. */
static bool read_listing(listing *l, const char *folder) {
    const char *here = fk_disk_resolve(&l->arena, folder);
    const char *above = here ? fk_path_folder(&l->arena, here) : NULL;
    if (!above || !FK_PUSH(&l->arena, &l->paths, here) || !FK_PUSH(&l->arena, &l->paths, above) ||
        !fk_disk_list(here, add_path, l))
        return false;
    qsort((void *)(l->paths.items + FIRST_ENTRY), (size_t)l->paths.count - FIRST_ENTRY,
          sizeof *l->paths.items, compare_paths);
    return true;
}

static void open_menu(viewer *v) {
    const listing *l = &v->listing;
    menu_open_for(v, ACTION_BROWSE);
    menu_add(v, say("Open all of %s", file_name(l->paths.items[THIS_FOLDER])).text, ACTION_OPEN,
             THIS_FOLDER, false);
    menu_add(v, "../", ACTION_LIST, FOLDER_ABOVE, false);
    for (int i = FIRST_ENTRY; i < l->paths.count; i++)
        if (fk_disk_look(l->paths.items[i], NULL) == FK_ENTRY_FOLDER)
            menu_add(v, say("%s/", file_name(l->paths.items[i])).text, ACTION_LIST, i, false);
    for (int i = FIRST_ENTRY; i < l->paths.count; i++)
        if (fk_format_of_path(l->paths.items[i]) &&
            fk_disk_look(l->paths.items[i], NULL) == FK_ENTRY_FILE)
            menu_add(v, file_name(l->paths.items[i]), ACTION_OPEN, i, false);
}

static void list_folder(viewer *v, const char *folder) {
    listing next = {.arena = fk_arena_start(NULL, NULL)};
    if (!read_listing(&next, folder)) {
        fk_error error;
        fk_fail(&error, FK_ERROR_FILE, "%s: %s", folder, strerror(errno));
        files_refuse(v, "Cannot open", &error);
        fk_arena_free(&next.arena);
        return;
    }
    fk_arena_free(&v->listing.arena);
    v->listing = next;
    open_menu(v);
}

static void list_own_folder(viewer *v) {
    fk_arena arena = fk_arena_start(NULL, NULL);
    const char *folder = fk_path_folder(&arena, v->document.path);
    list_folder(v, folder && *folder ? folder : ".");
    fk_arena_free(&arena);
}

void browse_act(viewer *v, action what, int value) {
    if (what == ACTION_BROWSE)
        list_own_folder(v);
    else if (what == ACTION_LIST)
        list_folder(v, v->listing.paths.items[value]);
    else if (what == ACTION_OPEN)
        viewer_drop(v, v->listing.paths.items[value]);
}
