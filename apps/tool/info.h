/* What the two forms of `flickbook info` share. */
#ifndef FK_CLI_INFO_H
#define FK_CLI_INFO_H

#include "base/memory.h"

#include <flickbook/rules.h>

typedef struct info_layer {
    const char *name;
    bool visible;
} info_layer;

typedef FK_LIST(info_layer) info_layers;

/* Gives the grid of the first page that was cut, or NULL. */
const fk_grid *info_grid(const fk_book *book);

const char *info_input_kind(fk_input_kind kind);

/* Returns the exit status. `layers` are those of an Aseprite file. */
int info_print_json(const fk_book *book, const info_layers *layers);

#endif
