#include "editor/tree.h"

#include "editor/font.h"

#include <stdlib.h>
#include <string.h>

/* A book with more clips than this starts with its folders closed. */
enum { FEW_CLIPS = 60 };

/* Returns the new node, or 0 if memory runs out. */
static int add_node(tree *t, int parent, tree_node node) {
    node.parent = parent;
    node.depth = t->nodes.items[parent].depth + 1;
    if (!node.name || !FK_PUSH(&t->arena, &t->nodes, node))
        return 0;
    int added = t->nodes.count - 1;
    tree_node *above = &t->nodes.items[parent];
    *(above->last_child ? &t->nodes.items[above->last_child].next : &above->first_child) = added;
    return above->last_child = added;
}

static int folder_at(tree *t, const tree *old, const fk_book *book, int parent, const char *path,
                     const char *name) {
    int node = fk_names_find(&t->folders, path), before = fk_names_find(&old->folders, path);
    if (node != FK_NONE)
        return node;
    const char *kept = fk_arena_text(&t->arena, path, strlen(path));
    bool open =
        before == FK_NONE ? fk_clip_count(book) <= FEW_CLIPS : old->nodes.items[before].open;
    node = add_node(t, parent,
                    (tree_node){kept ? kept + (name - path) : NULL, .clip = FK_NONE,
                                .is_part = fk_book_part(book, path) != NULL, .open = open});
    return node && fk_names_set(&t->folders, &t->arena, kept, node) ? node : 0;
}

static bool add_clip(tree *t, const tree *old, const fk_book *book, int clip) {
    const char *whole = fk_clip_get(book, clip)->name;
    char *path = fk_arena_text(&t->arena, whole, strlen(whole)), *name = path;
    if (!path)
        return false;
    int parent = 0;
    for (char *slash; *name && (slash = strchr(name + 1, '/')) && slash[1]; name = slash + 1) {
        *slash = 0;
        parent = folder_at(t, old, book, parent, path, name);
        *slash = '/';
    }
    t->node_of[clip] = add_node(t, parent, (tree_node){name, path, .clip = clip});
    return t->node_of[clip] != 0;
}

bool tree_is_open(const tree *t, const tree_node *folder) {
    return t->query ? !folder->shut_in_search : folder->open;
}

/* The node after this one from the top down, which is 0 after the last. */
static int node_after(const tree *t, int node, bool enters) {
    if (enters && t->nodes.items[node].first_child)
        return t->nodes.items[node].first_child;
    while (node && !t->nodes.items[node].next)
        node = t->nodes.items[node].parent;
    return t->nodes.items[node].next;
}

static void list_rows(tree *t) {
    t->row_count = 0;
    for (int i = 0; i < t->nodes.count; i++)
        t->nodes.items[i].row = FK_NONE;
    for (int at = t->nodes.count ? node_after(t, 0, true) : 0; at;) {
        tree_node *node = &t->nodes.items[at];
        if (node->found)
            t->rows[node->row = t->row_count++] = at;
        at = node_after(t, at, node->found && tree_is_open(t, node));
    }
}

static const char *folded_name(tree *t, tree_node *node) {
    if (!node->folded) {
        char *folded = font_folded_copy(node->whole);
        node->folded = fk_arena_text(&t->arena, folded, strlen(folded));
        free(folded);
    }
    return node->folded ? node->folded : node->whole;
}

static bool holds_words(const char *name, char *words) {
    bool holds = true;
    for (char *word = words; holds && *word;) {
        char *end = word + strcspn(word, " "), after = *end;
        *end = 0;
        holds = strstr(name, word);
        *end = after;
        word = end + (after != 0);
    }
    return holds;
}

/* A folder comes before all that is in it, so one pass backwards adds up the matches. */
static void find_matches(tree *t) {
    char *words = font_folded_copy(t->query ? t->query : "");
    for (int i = 0; i < t->nodes.count; i++) {
        tree_node *node = &t->nodes.items[i];
        node->found = node->whole && (!*words || holds_words(folded_name(t, node), words));
        node->shut_in_search = false;
    }
    for (int i = t->nodes.count - 1; i > 0; i--)
        t->nodes.items[t->nodes.items[i].parent].found += t->nodes.items[i].found;
    free(words);
    list_rows(t);
}

void tree_build(tree *t, const fk_book *book) {
    tree old = *t;
    int count = fk_clip_count(book);
    *t = (tree){.arena = fk_arena_start(NULL, NULL), .query = old.query};
    t->node_of = fk_arena_take(&t->arena, (size_t)count + 1, sizeof(int));
    bool built = t->node_of && FK_PUSH(&t->arena, &t->nodes, (tree_node){.depth = -1});
    for (int clip = 0; built && clip < count; clip++)
        built = add_clip(t, &old, book, clip);
    t->rows = built ? fk_arena_take(&t->arena, (size_t)t->nodes.count, sizeof(int)) : NULL;
    if (!t->rows) {
        fk_arena_free(&t->arena);
        *t = (tree){.query = old.query};
    }
    fk_arena_free(&old.arena);
    find_matches(t);
}

void tree_free(tree *t) {
    fk_arena_free(&t->arena);
    free(t->query);
    *t = (tree){0};
}

void tree_search(tree *t, const char *query) {
    free(t->query);
    t->query = *query ? font_valid_copy(query) : NULL;
    find_matches(t);
}

static void set_open(const tree *t, tree_node *folder, bool open) {
    if (t->query)
        folder->shut_in_search = !open;
    else
        folder->open = open;
}

void tree_fold(tree *t, int node) {
    int first = node ? node : 1, end = node ? node + 1 : t->nodes.count;
    bool any_open = false;
    for (int i = first; i < end; i++) {
        const tree_node *folder = &t->nodes.items[i];
        any_open |= folder->first_child && folder->row != FK_NONE && tree_is_open(t, folder);
    }
    for (int i = first; i < end; i++)
        set_open(t, &t->nodes.items[i], !any_open);
    list_rows(t);
}

static const tree_node *matching_node(const tree *t, int clip) {
    const tree_node *node = t->row_count && clip >= 0 ? &t->nodes.items[t->node_of[clip]] : NULL;
    return node && node->found ? node : NULL;
}

int tree_reveal(tree *t, int clip) {
    const tree_node *node = matching_node(t, clip);
    if (node && node->row == FK_NONE) {
        for (int above = node->parent; above; above = t->nodes.items[above].parent)
            set_open(t, &t->nodes.items[above], true);
        list_rows(t);
    }
    return node ? node->row : FK_NONE;
}

/* Counts the matches from the top until it comes to a clip or to a count, and gives that node. */
static const tree_node *count_matches(const tree *t, int clip, int until, int *count) {
    *count = 0;
    for (int at = node_after(t, 0, true); at; at = node_after(t, at, true)) {
        const tree_node *node = &t->nodes.items[at];
        if (node->whole && node->found && (node->clip == clip || (*count)++ == until))
            return node;
    }
    return NULL;
}

int tree_walk(const tree *t, int clip, int by) {
    if (!t->row_count)
        return FK_NONE;
    int place = 0, last = t->nodes.items[0].found - 1;
    if (matching_node(t, clip) && count_matches(t, clip, FK_NONE, &place))
        place = FK_MAX(0, FK_MIN(place + by, last));
    const tree_node *node = count_matches(t, FK_NONE, place, &place);
    return node ? node->clip : FK_NONE;
}
