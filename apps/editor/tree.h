/* A book's clips as a tree, in which each "/" of a name makes a folder, and a search of them.
 * Clips and folders keep the order in which the book first names them. */
#ifndef FK_EDITOR_TREE_H
#define FK_EDITOR_TREE_H

#include "base/names.h"

#include <flickbook/book.h>

typedef struct tree_node {
    const char *name;                          /* after the last slash */
    const char *whole;                         /* a clip's whole name, or NULL for a folder */
    const char *folded;                        /* that name as it is searched, once it has been */
    int clip;                                  /* FK_NONE for a folder */
    int parent, first_child, last_child, next; /* Each is 0, the root, where there is none. */
    int depth;
    int found; /* how many clips at or below it match the search */
    int row;   /* FK_NONE while it is hidden */
    bool is_part, open;
    bool shut_in_search; /* A search opens every folder, without changing `open`. */
} tree_node;

/* A zeroed tree is empty. It borrows nothing from the book. */
typedef struct tree {
    fk_arena arena;
    FK_LIST(tree_node) nodes;
    fk_names folders; /* from a whole path to its node */
    int *node_of;     /* each clip */
    int *rows;        /* the nodes that are shown */
    int row_count;
    char *query; /* as it was typed, or NULL */
} tree;

/* Keeps the search, and which folders are open. If memory runs out, the tree is empty. */
void tree_build(tree *t, const fk_book *book);
void tree_free(tree *t);

/* Keeps the clips whose names hold each word of the query, in any case. "" keeps them all. */
void tree_search(tree *t, const char *query);

bool tree_is_open(const tree *t, const tree_node *folder);

/* Opens or closes a folder. For the root, it closes them all, or opens them if all are closed. */
void tree_fold(tree *t, int node);

/* Opens the folders above a clip, and returns its row, or FK_NONE if the search leaves it out. */
int tree_reveal(tree *t, int clip);

/* The match that is so many after a clip, or before it, stopping at the ends. From a clip that does
 * not match, it is the first. FK_NONE if nothing matches. */
int tree_walk(const tree *t, int clip, int by);

#endif
