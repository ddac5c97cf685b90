/* Writes nested data as JSON, which Godot reads too, or as a Lua table. */
#ifndef FK_EXPORT_LITERAL_H
#define FK_EXPORT_LITERAL_H

#include "base/memory.h"

typedef enum fk_syntax { FK_SYNTAX_JSON, FK_SYNTAX_LUA } fk_syntax;

/* A tall table has a line for each item. */
typedef enum fk_table_kind { FK_OBJECT, FK_ARRAY, FK_TALL_OBJECT, FK_TALL_ARRAY } fk_table_kind;

/* Set the first three fields, and leave the others zeroed. */
typedef struct fk_literal {
    fk_buffer *out;
    fk_syntax syntax;
    bool in_functions; /* In Lua, each tall table is then built by a function of its own. */
    fk_table_kind open[12];
    int depth;
    bool has_items; /* whether the innermost table has any yet */
} fk_literal;

/* Each of these adds an item. The key is NULL in an array, and for the outermost table. */
void fk_literal_open(fk_literal *literal, const char *key, fk_table_kind kind);
void fk_literal_text(fk_literal *literal, const char *key, const char *text);
void fk_literal_number(fk_literal *literal, const char *key, double number);
void fk_literal_float(fk_literal *literal, const char *key, float number);
void fk_literal_bool(fk_literal *literal, const char *key, bool value);

void fk_literal_close(fk_literal *literal);

/* Appends a string with its quotes. */
void fk_put_quoted(fk_buffer *out, fk_syntax syntax, const char *text);

#endif
