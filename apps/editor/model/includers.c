/* Finds the other .flick files nearby that include a file, and so change with it. */
#include "editor/model/model.h"

#include "system/disk.h"
#include "system/output.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_SEARCH = 2, MOST_NAMED = 4 };

typedef struct search {
    fk_context context; /* It holds all that the search takes. */
    const char *wanted; /* It is the identity of the included file. */
    fk_names verdicts;  /* from an identity to whether that file leads to the wanted one */
    fk_names met;       /* It has the identities of the folders and files that have been visited. */
    fk_strings found;
} search;

static bool leads_there(search *s, const char *path);

static bool has_include_there(search *s, const char *path) {
    fk_context *context = &s->context;
    fk_old_file read = fk_old_file_read(&context->arena, path);
    fk_file file = {
        .path = path, .bytes = (const uint8_t *)read.bytes, .size = read.size, .context = context};
    const char *text =
        read.bytes && fk_flick_has_statement(&file, "include") ? fk_file_text(&file) : NULL;
    fk_statements statements = {0};
    if (!text || !fk_flick_parse(context, text, &statements))
        return false;
    for (const fk_statement *line = statements.items; line < FK_END(statements); line++)
        if (line->kind == FK_STATEMENT_INCLUDE && line->words.count > 1 &&
            leads_there(s, fk_path_beside(&context->arena, path, line->words.all[1].text)))
            return true;
    return false;
}

/* A file is taken for one that does not while it is being read, which ends any circle. */
static bool leads_there(search *s, const char *path) {
    fk_arena *arena = &s->context.arena;
    const char *identity =
        path && fk_disk_look(path, NULL) == FK_ENTRY_FILE ? fk_disk_resolve(arena, path) : NULL;
    if (!identity || strcmp(identity, s->wanted) == 0)
        return identity != NULL;
    int verdict = fk_names_find(&s->verdicts, identity);
    if (verdict != FK_NONE)
        return verdict;
    return fk_names_set(&s->verdicts, arena, identity, false) && has_include_there(s, path) &&
           fk_names_set(&s->verdicts, arena, identity, true);
}

static bool is_new(search *s, const char *path) {
    const char *identity = fk_disk_resolve(&s->context.arena, *path ? path : ".");
    return identity && fk_names_find(&s->met, identity) == FK_NONE &&
           fk_names_set(&s->met, &s->context.arena, identity, 0);
}

typedef struct visit {
    search *search;
    const char *folder; /* It ends in a slash, or is empty. */
    int depth;          /* of the folders under it that are searched too */
} visit;

static void search_folder(search *s, const char *folder, int depth);

static void visit_name(void *user, const char *name) {
    const visit *in = user;
    search *s = in->search;
    bool is_flick = fk_path_has_extension(name, "flick");
    if (*name == '.' || (!is_flick && (!in->depth || fk_format_of_path(name))))
        return;
    const char *path =
        fk_arena_print(&s->context.arena, "%s%s%s", in->folder, name, is_flick ? "" : "/");
    if (path && !is_flick)
        search_folder(s, path, in->depth - 1);
    else if (path && is_new(s, path) && leads_there(s, path))
        (void)FK_PUSH(&s->context.arena, &s->found, fk_path_base(path));
}

static void search_folder(search *s, const char *folder, int depth) {
    if (folder)
        fk_disk_list(*folder ? folder : ".", visit_name, &(visit){s, folder, depth});
}

static int compare_names(const void *a, const void *b) {
    return fk_natural_compare(*(const char *const *)a, *(const char *const *)b);
}

static const char *list_found(search *s, fk_arena *arena) {
    int count = s->found.count, named = count > MOST_NAMED ? MOST_NAMED - 1 : count;
    const char *list = "";
    if (count)
        qsort((void *)s->found.items, (size_t)count, sizeof *s->found.items, compare_names);
    for (int i = 0; list && i < named; i++)
        list = fk_arena_print(arena, "%s%s%s", list,
                              !i              ? ""
                              : i + 1 < count ? ", "
                                              : " and ",
                              s->found.items[i]);
    return list && named < count ? fk_arena_print(arena, "%s and %d more", list, count - named)
                                 : list;
}

/* Those who share a file are looked for around it, and around the file that was opened. */
static const char *find_includers(editing *e, int number) {
    const flick_file *file = &e->files.items[number];
    search s = {.wanted = file->identity};
    fk_context_start(&s.context, NULL);
    fk_arena *arena = &s.context.arena;
    is_new(&s, file->path);
    is_new(&s, e->state.path);
    search_folder(&s, fk_path_folder(arena, file->path), number ? DEEPEST_SEARCH : 0);
    if (number) {
        const char *home = fk_path_folder(arena, e->state.path);
        search_folder(&s, home, DEEPEST_SEARCH);
        if (home && strstr(file->path + FK_MIN(strlen(home), strlen(file->path)), "../"))
            search_folder(&s, fk_arena_print(arena, "%s../", home), DEEPEST_SEARCH);
    }
    const char *list = list_found(&s, &e->arena);
    fk_context_free(&s.context);
    return list;
}

const char *editing_name_affected(editing *e, int number, fk_arena *arena) {
    flick_file *file = &e->files.items[number];
    const char *name = fk_path_base(file->path);
    if (!file->includers)
        file->includers = find_includers(e, number);
    if (file->includers && *file->includers)
        return fk_arena_print(arena, "This changes %s, so it also affects %s.", name,
                              file->includers);
    return number ? fk_arena_print(arena, "This changes %s, which no other file nearby includes.",
                                   name)
                  : NULL;
}
