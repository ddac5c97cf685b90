/* Writes a book's inputs and rules as lines of the .flick that `unpack` makes. */
#ifndef FK_TOOL_UNPACK_RULES_H
#define FK_TOOL_UNPACK_RULES_H

#include "base/memory.h"

#include <flickbook/rules.h>

/* `names` has the name that the .flick gives to each clip. Rules depend on each other, so if one
 * cannot be written exactly, nothing is written and the result is false. */
bool cli_put_rules(fk_buffer *out, const fk_book *book, const char *const *names);

#endif
