/* The two forms of `info`. */
#ifndef FK_CLI_INFO_H
#define FK_CLI_INFO_H

#include "tool/cli.h"

/* The grid of the first page that was cut, or NULL. */
const fk_grid *cli_book_grid(const fk_book *book);

const char *cli_input_kind_name(fk_input_kind kind);

/* False if memory runs out. */
bool cli_print_json(const fk_book *book);

#endif
